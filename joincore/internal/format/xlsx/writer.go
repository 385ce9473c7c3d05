package xlsx

import (
	"archive/zip"
	"bufio"
	"compress/flate"
	"errors"
	"io"
	"time"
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
	// Figures says which columns of the rows to come hold results, such as sums. Their decimals become
	// numbers wherever Excel can hold them, shown with as many places as they have.
	Figures []bool
	// Marked says which cells of the rows to come get a coloured ground, blank ones too.
	Marked []bool

	archive    *zip.Writer
	buffered   *bufio.Writer
	sheetNames []string
	sheet      *sheetWriter
	err        error
}

// NewWriter starts a workbook on w. It is whole only after Close.
func NewWriter(w io.Writer) *Writer {
	buffered := bufio.NewWriterSize(w, batchBytes)
	archive := zip.NewWriter(buffered)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	return &Writer{archive: archive, buffered: buffered}
}

// AddSheet ends the current sheet and starts another. A header, if there is
// one, is its first row: bold, frozen and always text.
func (w *Writer) AddSheet(name string, header []string) error {
	if w.err == nil {
		w.err = w.addSheet(name, header)
	}
	return w.err
}

// WriteRow adds a row to the current sheet. A cell becomes a number only if
// Excel would show the same text, and never a formula. cells is not kept.
func (w *Writer) WriteRow(cells [][]byte) error {
	if w.err == nil {
		w.err = w.writeRow(cells, false)
	}
	return w.err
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

func (w *Writer) addSheet(name string, header []string) error {
	if err := checkSheetName(name, w.sheetNames); err != nil {
		return err
	}
	if w.sheet != nil {
		if err := w.sheet.finish(); err != nil {
			return err
		}
	}
	w.sheetNames = append(w.sheetNames, name)
	output, err := w.createPart("xl/" + sheetPartName(len(w.sheetNames)))
	if err != nil {
		return err
	}
	w.sheet = &sheetWriter{output: output, hasHeader: len(header) > 0}
	if !w.sheet.hasHeader {
		return nil
	}
	cells := make([][]byte, len(header))
	for i, title := range header {
		cells[i] = []byte(title)
	}
	return w.writeRow(cells, true)
}

func (w *Writer) writeRow(cells [][]byte, isHeader bool) error {
	if w.sheet == nil {
		return errNoSheet
	}
	if w.sheet.rowCount == MaxRows {
		return errTooManyRows
	}
	if err := CheckRow(cells); err != nil {
		return err
	}
	return w.sheet.writeRow(cells, isHeader, w.Figures, w.Marked)
}

func (w *Writer) finish() error {
	// Excel opens no workbook without a sheet.
	if w.sheet == nil {
		if err := w.addSheet("Sheet1", nil); err != nil {
			return err
		}
	}
	if err := w.sheet.finish(); err != nil {
		return err
	}
	for _, part := range closingParts(w.sheetNames) {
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
