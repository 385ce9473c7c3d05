package parquetfile

import (
	"slices"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// A row group of a wide file ends after so many bytes of text, which are held in blocks of about wideBlockSize.
const (
	wideGroupSize = 32 << 20
	wideBlockSize = 1 << 20
)

// wideWriter is for tables of more than wideFrom leaves, whose open pages would take too much.
// It holds a row group as text, and writes one column after another.
type wideWriter struct {
	*piece
	blocks     []*block
	rows, size int
	// quoted is scratch for the cells of a row.
	quoted [][]byte
}

// block is a batch of plain rows, which have their tags first and then the kept cells.
type block struct {
	buf  []byte
	rows []scan.Row
	tags tagCells
}

func (w *wideWriter) add(buf []byte, rows []scan.Row) error {
	for _, row := range rows {
		w.hold(buf[row.Start:row.End])
		if w.size < wideGroupSize {
			continue
		}
		if err := w.endGroup(); err != nil {
			return err
		}
	}
	return nil
}

func (w *wideWriter) hold(row []byte) {
	b := w.blockFor(len(row) + 1)
	start := len(b.buf)
	w.quoted = scan.Cells(w.quoted[:0], row)
	for _, tag := range w.quoted[w.sheet.Columns-w.sheet.TagColumns:] {
		b.buf = append(append(b.buf, tag...), ',')
	}
	for _, column := range w.sheet.Keep {
		b.buf = append(append(b.buf, w.quoted[column]...), ',')
	}
	b.buf = word.Room(b.buf, 0)
	b.rows = append(b.rows, scan.Row{Start: uint32(start), End: uint32(len(b.buf) - 1)})
	w.rows++
	w.size += len(b.buf) - start
}

// blockFor returns one that has room for a further row.
func (w *wideWriter) blockFor(size int) *block {
	if len(w.blocks) > 0 {
		last := w.blocks[len(w.blocks)-1]
		if len(last.rows) < scan.BatchSize && len(last.buf)+size+word.Slack <= cap(last.buf) {
			return last
		}
	}
	rows := min(max(wideBlockSize/size, 1), scan.BatchSize)
	w.blocks = append(w.blocks, &block{buf: word.Room(nil, rows*size)})
	return w.blocks[len(w.blocks)-1]
}

func (w *wideWriter) endGroup() error {
	if w.rows == 0 {
		return nil
	}
	for _, b := range w.blocks {
		b.tags = tagCells{cells: make([]scan.Cell, len(b.rows)*w.sheet.TagColumns), stride: len(b.rows)}
		for cells := range slices.Chunk(b.tags.cells, len(b.rows)) {
			cutCells(cells, b.buf, b.rows)
		}
	}
	var scratch [scan.BatchSize]scan.Cell
	for i := range w.types {
		w.encoder.plan(w.rows, w.room/countLeaves(w.types[i:i+1]))
		column := newColumnWriter(&w.types[i], &w.sheet.Types[i], w.encoder)
		for _, b := range w.blocks {
			cells := scratch[:len(b.rows)]
			cutCells(cells, b.buf, b.rows)
			if err := column.add(b.buf, cells, b.tags); err != nil {
				return err
			}
		}
		if err := w.writeChunks(); err != nil {
			return err
		}
	}
	rows := w.rows
	*w = wideWriter{piece: w.piece}
	return w.noteGroup(rows)
}
