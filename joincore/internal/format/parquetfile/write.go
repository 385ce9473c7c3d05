package parquetfile

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
)

// A row group ends after so many rows or bytes of text, and values are handed to the writer in batches of so many bytes.
const (
	groupRows = 1 << 17
	groupSize = 64 << 20
	batchText = 256 << 10
)

const writeBuffer = 1 << 20

// Write writes a task's first sheet. Its header has a different name for each column.
func Write(task *codec.Task, files *shuffle.Files, reader *scan.Reader, result *codec.Result) error {
	sheet := &task.Sheets[0]
	types, lost, err := settleTypes(sheet, files, reader)
	if err != nil {
		return err
	}
	if lost != nil {
		result.Warnings = []string{fmt.Sprintf("These columns were written as strings, as not all their cells fit the type that they had in Parquet: %s.", human.List(lost))}
	}
	out := files.Create(task.Blob)
	w := writerFor(out, types)
	err = sheet.EachValue(files, reader, w.addRow)
	if err == nil {
		err = w.close()
	}
	result.Size = out.Size
	return cmp.Or(files.Err(), err)
}

type rowWriter interface {
	addRow(cells [][]byte, kinds []codec.Kind) error
	close() error
}

func writerFor(out io.Writer, types []dataType) rowWriter {
	if countLeaves(types) > wideFrom {
		return newWideWriter(out, types)
	}
	return newWriter(out, types)
}

type writer struct {
	file   *parquet.Writer //nolint:staticcheck // GenericWriter would link 3 MB of wasm for writing Go's values.
	row    *shredder
	leaves []*shredder
	// rows and size count within the row group, and held within the batch.
	rows, size, held int
	// batch is how much is held before it is handed over.
	batch int
}

func newWriter(out io.Writer, types []dataType) *writer {
	w := newBareWriter(out, types, parquet.WriteBufferSize(writeBuffer))
	if slices.ContainsFunc(types, needsArrow) {
		w.file.SetKeyValueMetadata(arrowSchemaKey, writeArrowSchema(arrowFieldsOf(types)))
	}
	return w
}

// compression is shared, as it keeps its encoders for the next page.
var compression = &zstd.Codec{Level: zstd.SpeedFastest}

// newBareWriter leaves out Arrow's schema.
func newBareWriter(out io.Writer, types []dataType, options ...parquet.WriterOption) *writer {
	w := &writer{batch: batchText}
	w.row = newShredder(&dataType{Kind: structKind, Fields: types}, 0, 0, &w.leaves)
	// Pages of the first version, in the plain encoding, are those that every reader takes.
	w.file = parquet.NewWriter(out, append(options, parquet.NewSchema("schema", w.row.node), parquet.Compression(compression),
		parquet.DataPageVersion(1), parquet.DataPageStatistics(false), parquet.PageBufferSize(min(256<<10, groupSize/4/len(w.leaves))))...)
	return w
}

func (w *writer) addRow(cells [][]byte, kinds []codec.Kind) error {
	if err := w.shred(cells, kinds); err != nil || w.rows < groupRows && w.size < groupSize {
		return err
	}
	w.rows, w.size = 0, 0
	return w.file.Flush()
}

// shred is addRow, but never ends the row group.
func (w *writer) shred(cells [][]byte, kinds []codec.Kind) error {
	for i, column := range w.row.parts {
		if isNull(column.dataType, cells[i], kinds[i]) {
			column.addAbsent(0, 0)
		} else if !column.addCell(cells[i], 0) {
			return fault.New(fault.Value, "%s does not fit the type that the column %s has in its Parquet file", human.Quote(string(cells[i])), human.Quote(column.Name)).
				Try("Save the result as CSV or JSON.")
		}
		w.held += len(cells[i]) + 8
	}
	w.rows++
	if w.held < w.batch && w.rows != groupRows {
		return nil
	}
	return w.handOver()
}

func (w *writer) close() error {
	if err := w.handOver(); err != nil {
		return err
	}
	return w.file.Close()
}

// isNull takes any blank for null in a type that has no empty value.
func isNull(t *dataType, text []byte, k codec.Kind) bool {
	return len(text) == 0 && (k == codec.Null || t.Kind != stringKind && (t.Kind != binaryKind || t.Bits > 0))
}

func (w *writer) handOver() error {
	for i, column := range w.file.ColumnWriters() {
		if _, err := column.WriteRowValues(w.leaves[i].values); err != nil {
			return err
		}
	}
	forget(w.leaves)
	w.size, w.held = w.size+w.held, 0
	return nil
}

func forget(leaves []*shredder) {
	for _, leaf := range leaves {
		leaf.values, leaf.plain = leaf.values[:0], leaf.plain[:0]
	}
}
