package parquetfile

import (
	"encoding/binary"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
)

// piece is the row groups that one task writes.
type piece struct {
	sheet *codec.Sheet
	types []dataType
	// room is how many bytes of finished pages a row group may hold. Its open pages and dictionaries take as much again.
	room    int
	encoder *encoder
	// notes gets the metadata of each row group after its length, with offsets that count within out.
	out, notes *shuffle.File
	// chunks are those of the row group so far.
	chunks []format.ColumnChunk
}

func (p *piece) newWriter() groupWriter {
	if countLeaves(p.types) > wideFrom {
		return &wideWriter{piece: p}
	}
	groups := max((p.sheet.Rows+codec.GroupRows/2)/codec.GroupRows, 1)
	return &narrowWriter{piece: p, groupRows: int(p.sheet.Rows/groups) + 1}
}

// writeChunks ends the chunks of the columns that the encoder has open.
func (p *piece) writeChunks() error {
	for _, chunk := range p.encoder.takeChunks() {
		metadata, err := chunk.writeTo(p.out)
		if err != nil {
			return err
		}
		p.chunks = append(p.chunks, format.ColumnChunk{MetaData: metadata})
	}
	return nil
}

// noteGroup ends a row group whose chunks are written.
func (p *piece) noteGroup(rows int) error {
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), &format.RowGroup{Columns: p.chunks, NumRows: int64(rows)})
	p.notes.Put(append(binary.LittleEndian.AppendUint32(nil, uint32(len(encoded))), encoded...))
	p.chunks = p.chunks[:0]
	return err
}

// narrowWriter has all columns open, and gives each its cells of a batch in turn.
type narrowWriter struct {
	*piece
	columns         []*columnWriter
	rows, groupRows int
	// cells has those of the batch, column by column.
	cells []scan.Cell
}

func (w *narrowWriter) add(buf []byte, rows []scan.Row) error {
	if w.columns == nil {
		w.encoder.plan(w.groupRows, w.room/countLeaves(w.types))
		for i := range w.types {
			w.columns = append(w.columns, newColumnWriter(&w.types[i], &w.sheet.Types[i], w.encoder))
		}
	}
	count := len(rows)
	w.cells = slices.Grow(w.cells[:0], count*w.sheet.Columns)[:count*w.sheet.Columns]
	for rest := w.cells; len(rest) > 0; rest = rest[count:] {
		cutCells(rest[:count], buf, rows)
	}
	tags := tagCells{cells: w.cells[count*(w.sheet.Columns-w.sheet.TagColumns):], stride: count}
	for i, column := range w.sheet.Keep {
		if err := w.columns[i].add(buf, w.cells[count*column:][:count], tags); err != nil {
			return err
		}
	}
	w.rows += count
	if w.rows < w.groupRows && w.encoder.held() < w.room {
		return nil
	}
	return w.endGroup()
}

func (w *narrowWriter) endGroup() error {
	if w.rows == 0 {
		return nil
	}
	if err := w.writeChunks(); err != nil {
		return err
	}
	rows := w.rows
	w.rows = 0
	w.columns = nil
	return w.noteGroup(rows)
}
