package parquetfile

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"reflect"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/internal/format/codec"
)

// A band has about so many leaves, and a row group of a wide file ends after so many bytes of text.
const (
	bandLeaves    = 64
	wideGroupSize = 32 << 20
)

// wideWriter is for tables of more than wideFrom leaves, as parquet-go takes some 30 KB for each leaf that it has open.
// It holds a row group as text, has parquet-go write one band of columns after another, and joins their pages and footers.
type wideWriter struct {
	out   *bufio.Writer
	bands []band
	// rows and size count within the row group.
	rows, size int
	// offset counts the bytes of the file so far.
	offset int64
	footer wideFooter
	// scratch has the file of one band.
	scratch bytes.Buffer
}

// band is neighbouring columns.
type band struct {
	types []dataType
	// held has their cells row by row. Each follows a varint of twice its length, plus one if it is null.
	held []byte
}

// wideFooter is format.FileMetaData with encoded row groups, which take a tenth of the memory.
type wideFooter struct {
	Version   int32                  `thrift:"1,required"`
	Schema    []format.SchemaElement `thrift:"2,required"`
	Rows      int64                  `thrift:"3,required"`
	RowGroups []encodedStruct        `thrift:"4,required"`
	Entries   []format.KeyValue      `thrift:"5,optional"`
	CreatedBy string                 `thrift:"6,optional"`
	Orders    []format.ColumnOrder   `thrift:"7,optional"`
}

// encodedStruct is written as it is, and never read.
type encodedStruct struct{ data []byte }

var _ thrift.Value = encodedStruct{}

func (encodedStruct) NullFunc() thrift.NullFunc { return func(reflect.Value) bool { return false } }

func (encodedStruct) Type() thrift.Type { return thrift.STRUCT }

func (encodedStruct) DecodeFunc(thrift.DecodeFuncCache) thrift.DecodeFunc { return nil }

func (encodedStruct) EncodeFunc(thrift.EncodeFuncCache) thrift.EncodeFunc {
	return func(w thrift.Writer, v reflect.Value, _ thrift.Flags) error {
		_, err := w.Writer().Write(v.Field(0).Bytes())
		return err
	}
}

func newWideWriter(out io.Writer, types []dataType) *wideWriter {
	w := &wideWriter{out: bufio.NewWriterSize(out, writeBuffer), offset: int64(len(magic))}
	_, _ = w.out.WriteString(magic) // A bufio.Writer keeps its error.
	if slices.ContainsFunc(types, needsArrow) {
		w.footer.Entries = []format.KeyValue{{Key: arrowSchemaKey, Value: writeArrowSchema(arrowFieldsOf(types))}}
	}
	var first, leaves int
	for i := range types {
		leaves += countLeaves(types[i : i+1])
		if leaves >= bandLeaves || i == len(types)-1 {
			w.bands = append(w.bands, band{types: types[first : i+1]})
			first = i + 1
			leaves = 0
		}
	}
	return w
}

func countLeaves(types []dataType) (leaves int) {
	for i := range types {
		leaves += max(countLeaves(types[i].Fields), 1)
	}
	return leaves
}

func (w *wideWriter) addRow(cells [][]byte, kinds []codec.Kind) error {
	for i := range w.bands {
		b := &w.bands[i]
		before := len(b.held)
		for j, cell := range cells[:len(b.types)] {
			head := uint64(2 * len(cell))
			if kinds[j] == codec.Null {
				head++
			}
			b.held = append(binary.AppendUvarint(b.held, head), cell...)
		}
		w.size += len(b.held) - before
		cells = cells[len(b.types):]
		kinds = kinds[len(b.types):]
	}
	w.rows++
	if w.size < wideGroupSize && w.rows < groupRows {
		return nil
	}
	return w.endGroup()
}

// endGroup writes the rows that are held. The first call also learns the schema, with or without rows.
func (w *wideWriter) endGroup() error {
	isFirst := w.footer.Schema == nil
	group := format.RowGroup{NumRows: int64(w.rows), FileOffset: w.offset, Ordinal: int16(len(w.footer.RowGroups))}
	for i := range w.bands {
		written, err := w.bands[i].write(&w.scratch)
		if err != nil {
			return err
		}
		if isFirst {
			w.footer.addColumns(written)
		}
		for _, part := range written.RowGroups {
			if err := w.addChunks(&group, part.Columns); err != nil {
				return err
			}
		}
	}
	if w.rows == 0 {
		return nil
	}
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), &group)
	w.footer.RowGroups = append(w.footer.RowGroups, encodedStruct{encoded})
	w.footer.Rows += group.NumRows
	w.rows = 0
	w.size = 0
	return err
}

// write makes a file of one row group from the cells that are held, and lets go of those.
func (b *band) write(file *bytes.Buffer) (*format.FileMetaData, error) {
	file.Reset()
	w := newBareWriter(file, b.types)
	w.batch = batchText / 16 // Its buffers serve only once, so they should not grow far.
	cells := make([][]byte, len(b.types))
	kinds := make([]codec.Kind, len(b.types))
	for rest := b.held; len(rest) > 0; {
		for i := range cells {
			head, n := binary.Uvarint(rest)
			cells[i] = rest[n:][:head/2]
			rest = rest[n+len(cells[i]):]
			kinds[i] = codec.String
			if head%2 == 1 {
				kinds[i] = codec.Null
			}
		}
		if err := w.shred(cells, kinds); err != nil {
			return nil, err
		}
	}
	b.held = nil
	if err := w.close(); err != nil {
		return nil, err
	}
	return w.file.File().Metadata(), nil
}

func (f *wideFooter) addColumns(band *format.FileMetaData) {
	if f.Schema == nil {
		f.Version = band.Version
		f.CreatedBy = band.CreatedBy
		f.Schema = append(f.Schema, band.Schema[0])
	} else {
		f.Schema[0].NumChildren.V += band.Schema[0].NumChildren.V
	}
	f.Schema = append(f.Schema, band.Schema[1:]...)
	f.Orders = append(f.Orders, band.ColumnOrders...)
}

// addChunks copies the pages of the band in scratch. Its page indexes, which are optional, stay behind.
func (w *wideWriter) addChunks(group *format.RowGroup, chunks []format.ColumnChunk) error {
	for i := range chunks {
		chunk := chunks[i].MetaData
		if _, err := w.out.Write(w.scratch.Bytes()[chunk.DataPageOffset:][:chunk.TotalCompressedSize]); err != nil {
			return err
		}
		chunk.DataPageOffset = w.offset
		w.offset += chunk.TotalCompressedSize
		group.Columns = append(group.Columns, format.ColumnChunk{MetaData: chunk})
		group.TotalByteSize += chunk.TotalUncompressedSize
		group.TotalCompressedSize += chunk.TotalCompressedSize
	}
	return nil
}

func (w *wideWriter) close() error {
	if w.rows > 0 || w.footer.Schema == nil {
		if err := w.endGroup(); err != nil {
			return err
		}
	}
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), &w.footer)
	if err != nil {
		return err
	}
	_, err = w.out.Write(append(binary.LittleEndian.AppendUint32(encoded, uint32(len(encoded))), magic...))
	return cmp.Or(err, w.out.Flush())
}
