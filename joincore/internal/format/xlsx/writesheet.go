package xlsx

import (
	"fmt"
	"io"
	"strconv"
)

const (
	// Rows gather up to this size. The first batch also sets the column widths,
	// which the file needs before any row.
	batchBytes = 64 << 10

	// In a narrower column, Excel would round a number that it has to show whole.
	minColumnWidth = len("-") + generalWidth
	maxColumnWidth = 60
	columnMargin   = 2
)

type sheetWriter struct {
	output    io.Writer
	hasHeader bool
	started   bool
	rowCount  int
	widths    []int
	batch     []byte
}

func (s *sheetWriter) writeRow(cells [][]byte, isHeader bool, figures, marked []bool) error {
	s.rowCount++
	var scratch [8]byte
	number := strconv.AppendInt(scratch[:0], int64(s.rowCount), 10)
	s.batch = append(append(append(s.batch, `<row r="`...), number...), `">`...)
	for column, text := range cells {
		role := plainCell
		switch {
		case isHeader:
			role = headerCell
		case column < len(marked) && marked[column]:
			role = markedCell
		case column < len(figures) && figures[column]:
			role = figureCell
		}
		if len(text) > 0 || role == markedCell {
			s.batch = appendCell(s.batch, column, number, text, role)
		}
	}
	s.batch = append(s.batch, `</row>`...)
	if !s.started {
		s.widen(cells)
	}
	if len(s.batch) < batchBytes {
		return nil
	}
	return s.flush()
}

func (s *sheetWriter) widen(cells [][]byte) {
	for column, text := range cells {
		if column == len(s.widths) {
			s.widths = append(s.widths, minColumnWidth)
		}
		s.widths[column] = max(s.widths[column], displayWidth(text))
	}
}

// displayWidth estimates in digit widths; East Asian scripts and emoji take two.
func displayWidth(text []byte) int {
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
	if s.hasHeader {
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
	s.batch = append(s.batch, `</sheetData></worksheet>`...)
	return s.flush()
}
