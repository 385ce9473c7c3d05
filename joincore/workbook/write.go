package workbook

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/sheetcell"
	"mrjoin/joincore/internal/format/xlsx"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/scan"
)

// write makes a workbook of the task's sheets. The last is the summary, to which it adds what was cut.
func write(t *codec.Task, files *shuffle.Files, reader *scan.Reader, result *codec.Result) error {
	for _, sheet := range t.Sheets {
		if rows := sheet.Rows + int64(min(len(sheet.Header), 1)); rows > book.MaxRows {
			return fault.New(fault.Limit, "the sheet %s would have %s, and Excel holds %s",
				human.Quote(sheet.Name), human.Count(rows, "row"), human.Number(book.MaxRows)).Try("Save the result as CSV instead.")
		}
	}
	out := files.Create(t.Blob)
	buffered := bufio.NewWriterSize(out, files.Chunk)
	writer := xlsx.NewWriter(buffered)
	for i, sheet := range t.Sheets {
		w := sheetWriter{book: writer, sheet: &sheet}
		if err := w.writeAll(files, reader); err != nil {
			return book.AsFault(err, fault.Limit)
		}
		if w.cut > 0 {
			result.Cuts = append(result.Cuts, codec.Cut{Sheet: i, Warning: w.warning()})
		}
	}
	for _, cut := range result.Cuts {
		if err := writer.WriteRow([][]byte{[]byte("Cut"), []byte(cut.Warning)}); err != nil {
			return book.AsFault(err, fault.Limit)
		}
	}
	if err := writer.Close(); err != nil {
		return book.AsFault(err, fault.Limit)
	}
	err := buffered.Flush()
	result.Size = out.Size
	return book.AsFault(err, fault.Limit)
}

// sheetWriter writes one sheet, and cuts or refuses the cells that Excel cannot hold.
type sheetWriter struct {
	book  *xlsx.Writer
	sheet *codec.Sheet
	// columns and cells have an entry for each kept column.
	columns []sheetcell.Column
	cells   []xlsx.Cell
	// row is the current row's number, as Excel shows it.
	row int
	// cut counts the cells that were cut, and firstCut says where the first is.
	cut      int
	firstCut string
}

func (w *sheetWriter) writeAll(files *shuffle.Files, reader *scan.Reader) error {
	header := slices.Clone(w.sheet.Header)
	w.row = min(len(header), 1)
	for column, name := range header {
		fitted, err := w.fit(column, []byte(name))
		if err != nil {
			return err
		}
		header[column] = string(fitted)
	}
	var widths []int
	for i := range w.sheet.Cells {
		w.columns = append(w.columns, sheetcell.Column{Cells: &w.sheet.Cells[i]})
		widths = append(widths, w.sheet.Cells[i].Width)
	}
	w.cells = make([]xlsx.Cell, len(w.columns))
	if err := w.book.AddSheet(w.sheet.Name, header, widths...); err != nil {
		return err
	}
	whole := *w.sheet
	if w.sheet.Changes != nil {
		// The columns that tell of the changes need not be among the kept ones.
		whole.Keep = slices.Concat(w.sheet.Keep, table.Every(w.sheet.Columns))
	}
	return whole.EachTagged(files, reader, w.writeRow)
}

// writeRow takes a row's kept cells and, in a comparison, then all of them.
func (w *sheetWriter) writeRow(texts, tags [][]byte) error {
	w.row++
	for i := range w.columns {
		fitted, err := w.fit(i, texts[i])
		if err != nil {
			return err
		}
		w.cells[i] = w.columns[i].Cell(fitted, tags)
	}
	if w.sheet.Changes != nil {
		w.markChanges(texts[len(w.columns):])
	}
	return w.book.WriteCells(w.cells)
}

func (w *sheetWriter) markChanges(all [][]byte) {
	hasChanged := make([]bool, w.sheet.Columns)
	for _, versions := range w.sheet.Changes.In(all) {
		for _, column := range []int{versions.Old, versions.New} {
			if column >= 0 {
				hasChanged[column] = true
			}
		}
	}
	for i, column := range w.sheet.Keep {
		w.cells[i].IsMarked = hasChanged[column]
	}
}

func (w *sheetWriter) fit(column int, text []byte) ([]byte, error) {
	length, tooLong := xlsx.IsTooLong(text)
	if !tooLong {
		return text, nil
	}
	if w.sheet.WholeCells == "" {
		return nil, fault.New(fault.Limit, "in the result, %s has %s, and Excel holds %s in a cell", w.place(column), human.Count(length, "character"),
			human.Number(xlsx.MaxCellLength)).Try("Leave that column out, or save the result as CSV instead.").Offer(fault.Ask("Choose the columns", "select"))
	}
	w.cut++
	w.firstCut = cmp.Or(w.firstCut, w.place(column))
	return xlsx.CutToFit(text, "… [cut from "+human.Count(length, "character")+"]"), nil
}

func (w *sheetWriter) place(column int) string {
	if w.sheet.Header == nil {
		return fmt.Sprintf("row %d of column %d", w.row, column+1)
	}
	return fmt.Sprintf("row %d of the column %s", w.row, human.Quote(w.sheet.Header[column]))
}

func (w *sheetWriter) warning() string {
	return fmt.Sprintf("The sheet %s has %s cut to Excel's %s characters, first in %s. %s",
		human.Quote(w.sheet.Name), human.Count(w.cut, "cell"), human.Number(xlsx.MaxCellLength), w.firstCut, w.sheet.WholeCells)
}
