package workbook

import (
	"io"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

func readSheet(blob storage.Blob, name string, w io.Writer, found *codec.Contents) (width int, err error) {
	opened, err := open(blob)
	if err != nil {
		return 0, book.AsFault(err, fault.Input)
	}
	for _, sheet := range opened.Sheets() {
		found.Sheets = append(found.Sheets, sheet.Name)
	}
	sheet, err := opened.Find(name)
	if err != nil {
		return 0, book.AsFault(err, fault.Input)
	}
	found.Sheet = sheet.Name
	text := sheetText{w: w, numbers: map[codec.Style]int{plainString: scan.PlainString}}
	findings, err := opened.Rows(sheet, text.writeRow)
	found.Warning = findings.Warning
	found.Shape = findings.Shape
	found.Styles = text.uses
	return len(text.uses), book.AsFault(err, fault.Input)
}

var plainString = codec.Style{Kind: kind.Text, IsString: true}

// sheetText writes a sheet as plain rows with notes, and counts the styles of each column.
type sheetText struct {
	w    io.Writer
	line []byte
	// rows and size say how much has been written.
	rows int
	size int64

	numbers map[codec.Style]int
	uses    [][]codec.StyleUse
}

func (t *sheetText) writeRow(row *book.Row) error {
	for len(t.uses) < len(row.Cells) {
		t.uses = append(t.uses, nil)
	}
	line := t.line[:0]
	// Empty rows become blank lines, so that rows to skip count as in Excel.
	for ; t.rows < row.Number-1; t.rows++ {
		line = append(line, '\n')
	}
	start := t.size + int64(len(line))
	for column, cell := range row.Cells {
		if isBlank(cell) {
			line = scan.AppendStyle(line, scan.PlainString, true)
			continue
		}
		use := t.useOf(column, &row.Styles[column])
		use.Count++
		use.Last = start
		line = scan.AppendStyle(line, use.Number, use.Kind == kind.Text)
	}
	line = scan.EndStyles(line)
	for _, cell := range row.Cells {
		line = append(scan.AppendCell(line, cell, ','), ',')
	}
	line[len(line)-1] = '\n'
	t.line = line
	t.rows++
	t.size += int64(len(line))
	_, err := t.w.Write(line)
	return err
}

func isBlank(cell []byte) bool {
	for _, c := range cell {
		if c != ' ' && c != '\t' {
			return false
		}
	}
	return true
}

// Past these bounds, a cell keeps its type but not its format.
const (
	maxColumnStyles = 256
	maxSheetStyles  = scan.MaxStyles / 2
)

func (t *sheetText) useOf(column int, style *codec.Style) *codec.StyleUse {
	uses := t.uses[column]
	// The newest is the likeliest, as the first is the header's.
	for i := len(uses) - 1; i >= 0; i-- {
		if uses[i].Style == *style {
			return &uses[i]
		}
	}
	isFull := len(uses) >= maxColumnStyles || len(t.numbers) >= maxSheetStyles
	if isFull && style.NumberFormat != (codec.NumberFormat{}) {
		style.NumberFormat = codec.NumberFormat{}
		return t.useOf(column, style)
	}
	number, isKnown := t.numbers[*style]
	if !isKnown {
		number = len(t.numbers)
		t.numbers[*style] = number
	}
	t.uses[column] = append(uses, codec.StyleUse{Style: *style, Number: number})
	return &t.uses[column][len(uses)]
}
