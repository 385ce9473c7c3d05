package xlsx

import (
	"fmt"
	"io"
	"strconv"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/numfmt"
)

const (
	// Rows gather up to this size. The first batch also widens the columns,
	// whose widths the file needs before any row.
	batchBytes = 64 << 10

	// In a narrower column, Excel would round a number in the General format.
	minColumnWidth = len("-") + numfmt.GeneralWidth
	maxColumnWidth = 60
	columnMargin   = 2
	// filterWidth is what a header's bold type and its filter's button take.
	filterWidth = 3
)

type sheetWriter struct {
	name   string
	output io.Writer
	styles *styleTable
	// headerWidth counts the header's cells.
	headerWidth int
	started     bool
	rowCount    int
	widths      []int
	batch       []byte
}

func (s *sheetWriter) writeRow(cells []Cell) error {
	isHeader := s.rowCount == 0 && s.headerWidth > 0
	s.rowCount++
	var scratch [8]byte
	number := strconv.AppendInt(scratch[:0], int64(s.rowCount), 10)
	s.batch = append(append(append(s.batch, `<row r="`...), number...), `">`...)
	for column := range cells {
		cell := &cells[column]
		if len(cell.Text) == 0 && !cell.IsMarked {
			continue
		}
		style := cell.style()
		if isHeader {
			style = headerStyle
		}
		s.batch = appendCell(s.batch, column, number, cell, s.styles.numberFor(column, style, cell.Code))
	}
	s.batch = append(s.batch, `</row>`...)
	for column := 0; column < len(cells) && !s.started; column++ {
		switch cell := &cells[column]; {
		case isHeader:
			s.widen(column, DisplayWidth(cell.Text)+filterWidth)
		case cell.Type == String:
			s.widen(column, DisplayWidth(cell.Text))
		}
	}
	if len(s.batch) < batchBytes {
		return nil
	}
	return s.flush()
}

func (s *sheetWriter) widen(column, width int) {
	for len(s.widths) <= column {
		s.widths = append(s.widths, minColumnWidth)
	}
	s.widths[column] = max(s.widths[column], min(width, maxColumnWidth))
}

// filterRange returns the cells under the header, with a mark before each part of their names.
func (s *sheetWriter) filterRange(mark string) string {
	return fmt.Sprintf("%[1]sA%[1]s1:%[1]s%[2]s%[1]s%[3]d", mark, book.AppendColumnName(nil, s.headerWidth-1), s.rowCount)
}

// DisplayWidth estimates in digit widths; East Asian scripts and emoji take two.
func DisplayWidth(text []byte) int {
	const firstWideCharacter = 0x2E80
	width := 0
	for _, character := range string(text) {
		width++
		if character >= firstWideCharacter {
			width++
		}
		if width >= maxColumnWidth {
			return maxColumnWidth
		}
	}
	return width
}

func (s *sheetWriter) flush() error {
	if !s.started {
		s.started = true
		if _, err := s.output.Write(s.opening()); err != nil {
			return err
		}
	}
	_, err := s.output.Write(s.batch)
	s.batch = s.batch[:0]
	return err
}

func (s *sheetWriter) opening() []byte {
	text := []byte(xmlDeclaration + `<worksheet xmlns="` + mainNamespace + `">`)
	if s.headerWidth > 0 {
		text = append(text, `<sheetViews><sheetView workbookViewId="0">`+
			`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>`+
			`</sheetView></sheetViews>`...)
	}
	if len(s.widths) > 0 {
		text = append(text, `<cols>`...)
		for column, width := range s.widths {
			text = fmt.Appendf(text, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, column+1, width+columnMargin)
		}
		text = append(text, `</cols>`...)
	}
	return append(text, `<sheetData>`...)
}

func (s *sheetWriter) finish() error {
	s.batch = append(s.batch, `</sheetData>`...)
	if s.headerWidth > 0 {
		s.batch = fmt.Appendf(s.batch, `<autoFilter ref="%s"/>`, s.filterRange(""))
	}
	s.batch = append(s.batch, `</worksheet>`...)
	return s.flush()
}
