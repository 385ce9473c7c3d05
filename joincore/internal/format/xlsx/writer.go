package xlsx

import (
	"archive/zip"
	"bufio"
	"errors"
	"io"
	"time"

	"mrjoin/joincore/internal/format/book"

	"github.com/klauspost/compress/flate"
)

var (
	errNoSheet = errors.New("xlsx: WriteRow before AddSheet")
	errClosed  = errors.New("xlsx: the writer is closed")
)

// A fixed date gives the same rows the same bytes.
var partDate = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Writer streams a workbook, one sheet after another. Its first error is
// final, so a workbook that lacks a row is never completed.
type Writer struct {
	archive  *zip.Writer
	buffered *bufio.Writer
	styles   *styleTable
	// sheets ends with the current one.
	sheets []*sheetWriter
	err    error
}

// NewWriter starts a workbook on w. It is whole only after Close.
func NewWriter(w io.Writer) *Writer {
	buffered := bufio.NewWriterSize(w, batchBytes)
	archive := zip.NewWriter(buffered)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	return &Writer{archive: archive, buffered: buffered, styles: newStyleTable()}
}

// AddSheet ends the current sheet and starts another. A header, if there is one, is its first row: bold,
// frozen, with a filter, and always text. widths has the least that each column needs, in digits.
func (w *Writer) AddSheet(name string, header []string, widths ...int) error {
	if w.err == nil {
		w.err = w.addSheet(name, header, widths)
	}
	return w.err
}

// WriteCells adds a row to the current sheet. cells is not kept.
func (w *Writer) WriteCells(cells []Cell) error {
	if w.err == nil {
		w.err = w.writeRow(cells)
	}
	return w.err
}

// WriteRow is WriteCells for a row of strings.
func (w *Writer) WriteRow(texts [][]byte) error {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	return w.WriteCells(cells)
}

// Close completes the workbook. It does not close the underlying writer.
func (w *Writer) Close() error {
	if w.err != nil {
		return w.err
	}
	w.err = w.finish()
	if w.err != nil {
		return w.err
	}
	w.err = errClosed
	return nil
}

func (w *Writer) addSheet(name string, header []string, widths []int) error {
	var taken []string
	for _, sheet := range w.sheets {
		taken = append(taken, sheet.name)
	}
	if err := checkSheetName(name, taken); err != nil {
		return err
	}
	if len(w.sheets) > 0 {
		if err := w.current().finish(); err != nil {
			return err
		}
	}
	output, err := w.createPart("xl/" + sheetPartName(len(w.sheets)+1))
	if err != nil {
		return err
	}
	sheet := &sheetWriter{name: name, output: output, styles: w.styles, headerWidth: len(header)}
	w.sheets = append(w.sheets, sheet)
	for column, width := range widths {
		sheet.widen(column, width)
	}
	if len(header) == 0 {
		return nil
	}
	cells := make([]Cell, len(header))
	for i, title := range header {
		cells[i].Text = []byte(title)
	}
	return w.writeRow(cells)
}

func (w *Writer) current() *sheetWriter { return w.sheets[len(w.sheets)-1] }

func (w *Writer) writeRow(cells []Cell) error {
	if len(w.sheets) == 0 {
		return errNoSheet
	}
	if w.current().rowCount == book.MaxRows {
		return errTooManyRows
	}
	if err := checkRow(cells); err != nil {
		return err
	}
	return w.current().writeRow(cells)
}

func (w *Writer) finish() error {
	// Excel opens no workbook without a sheet.
	if len(w.sheets) == 0 {
		if err := w.addSheet("Sheet1", nil, nil); err != nil {
			return err
		}
	}
	if err := w.current().finish(); err != nil {
		return err
	}
	for _, part := range closingParts(w.sheets, w.styles) {
		output, err := w.createPart(part.name)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(output, xmlDeclaration+part.xml); err != nil {
			return err
		}
	}
	if err := w.archive.Close(); err != nil {
		return err
	}
	return w.buffered.Flush()
}

func (w *Writer) createPart(name string) (io.Writer, error) {
	return w.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: partDate})
}
