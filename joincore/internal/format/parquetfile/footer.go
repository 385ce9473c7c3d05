package parquetfile

import (
	"encoding/binary"
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

// magic starts and ends a file.
const magic = "PAR1"

// footer is format.FileMetaData without most of the statistics.
type footer struct {
	Schema     []schemaElement       `thrift:"2"`
	Rows       int64                 `thrift:"3"`
	RowGroups  []rowGroup            `thrift:"4"`
	Entries    []entry               `thrift:"5"`
	CreatedBy  string                `thrift:"6"`
	Encryption thrift.Null[struct{}] `thrift:"8"`
}

// entry is metadata of the writer's own.
type entry struct {
	Key   string `thrift:"1"`
	Value []byte `thrift:"2"`
}

// entry is nil for a key that the footer lacks.
func (f *footer) entry(key string) []byte {
	for _, e := range f.Entries {
		if e.Key == key {
			return e.Value
		}
	}
	return nil
}

// schemaElement is format.SchemaElement, but tells a logical type that is unknown from none.
type schemaElement struct {
	Type           thrift.Null[format.Type]                `thrift:"1"`
	TypeLength     thrift.Null[int32]                      `thrift:"2"`
	RepetitionType thrift.Null[format.FieldRepetitionType] `thrift:"3"`
	Name           string                                  `thrift:"4,required"`
	NumChildren    thrift.Null[int32]                      `thrift:"5"`
	ConvertedType  thrift.Null[deprecated.ConvertedType]   `thrift:"6"`
	Scale          thrift.Null[int32]                      `thrift:"7"`
	Precision      thrift.Null[int32]                      `thrift:"8"`
	LogicalType    *format.LogicalType                     `thrift:"10"`
}

func (e *schemaElement) logical() format.LogicalTypeValue {
	if e.LogicalType == nil {
		return nil
	}
	return e.LogicalType.Value
}

type rowGroup struct {
	Chunks []struct {
		OtherFile string `thrift:"1"`
		Chunk     chunk  `thrift:"3"`
	} `thrift:"1"`
	Rows int64 `thrift:"3"`
}

func (g *rowGroup) hasValues() bool {
	for _, column := range g.Chunks {
		if column.Chunk.Values != 0 {
			return true
		}
	}
	return false
}

// chunk is the pages of one leaf in one row group.
type chunk struct {
	Codec            format.CompressionCodec `thrift:"4"`
	Values           int64                   `thrift:"5"`
	Size             int64                   `thrift:"7"`
	DataOffset       int64                   `thrift:"9"`
	DictionaryOffset int64                   `thrift:"11"`
	Statistics       struct {
		Nulls int64  `thrift:"3"`
		Least []byte `thrift:"6"`
	} `thrift:"12"`
}

// start is the offset of its first page. Some writers give 0 for a page that is not there.
func (c *chunk) start() int64 {
	if c.DictionaryOffset > 0 && (c.DictionaryOffset < c.DataOffset || c.DataOffset == 0) {
		return c.DictionaryOffset
	}
	return c.DataOffset
}

// end is the offset after its last page. Old writers fall short of that by the header of the dictionary.
func (c *chunk) end() int64 { return c.start() + c.Size }

// file is one whose footer has been checked.
type file struct {
	blob   storage.Blob
	groups []rowGroup
	schema
	rows      int64
	createdBy string
	// index is set if a column has its values.
	index *rangeIndex
}

func openFile(blob storage.Blob) (*file, error) {
	foot, err := readFooter(blob)
	if err != nil {
		return nil, err
	}
	f := &file{blob: blob, createdBy: foot.CreatedBy}
	f.schema, err = readSchema(foot)
	if err != nil {
		return nil, err
	}
	for _, group := range foot.RowGroups {
		if group.Rows == 0 && !group.hasValues() {
			continue
		}
		if err := f.check(&group); err != nil {
			return nil, err
		}
		f.groups, f.rows = append(f.groups, group), f.rows+group.Rows
	}
	// Some old writers leave the count at 0.
	if f.rows != foot.Rows && foot.Rows != 0 {
		return nil, miscounted(foot.Rows, f.rows)
	}
	doubt := f.addRangeIndex(foot.entry(pandasKey))
	if f.doubt != "" && doubt != "" {
		f.doubt += " Also, "
	}
	f.doubt += doubt
	return f, nil
}

// lacksEmptyValues reports whether the statistics prove that a leaf has none. Its blank cells are then known
// to be null, and an export need not run the job again to tell.
func (f *file) lacksEmptyValues(leaf int) bool {
	// That library easily takes an empty bound for none, so the files of its many versions are not relied on.
	if strings.Contains(f.createdBy, "parquet-go") {
		return false
	}
	for _, group := range f.groups {
		chunk := &group.Chunks[leaf].Chunk
		if len(chunk.Statistics.Least) == 0 && chunk.Statistics.Nulls != chunk.Values {
			return false
		}
	}
	return true
}

func readFooter(blob storage.Blob) (*footer, error) {
	var tail [8]byte
	if err := readFull(blob, tail[:], blob.Size()-8); err != nil {
		return nil, err
	}
	size := int64(binary.LittleEndian.Uint32(tail[:]))
	switch {
	case string(tail[4:]) == "PARE":
		return nil, encrypted()
	case string(tail[4:]) != magic || size > blob.Size()-12:
		return nil, damaged("its footer is missing")
	case size > MaxFooter:
		return nil, tooLarge("the footer of the Parquet file takes", MaxFooter)
	}
	data := make([]byte, size)
	if err := readFull(blob, data, blob.Size()-8-size); err != nil {
		return nil, err
	}
	foot := &footer{}
	if _, err := unmarshal(data, foot); err != nil {
		return nil, damaged("its footer cannot be read")
	}
	if foot.Encryption.Valid {
		return nil, encrypted()
	}
	return foot, nil
}

func (f *file) check(group *rowGroup) error {
	const mostRows = 1 << 40
	if group.Rows <= 0 || group.Rows > mostRows-f.rows || len(group.Chunks) != len(f.leaves) || len(f.leaves) == 0 {
		return damaged("its footer contradicts itself")
	}
	for i, column := range group.Chunks {
		switch c := &column.Chunk; {
		case column.OtherFile != "":
			return fault.New(fault.Input, "this Parquet file only lists the rows of other files").Try("Use the folder that holds those.")
		case inflaters[c.Codec] == nil:
			name := "an unknown codec"
			if c.Codec == format.LZO {
				name = "the codec LZO"
			}
			return fault.New(fault.Input, "the Parquet file is compressed with %s, which mrjoin lacks", name).Try(rewrite + "with zstd, snappy or gzip.")
		case c.start() < 0 || c.start() > f.blob.Size() || c.Values < group.Rows || f.leaves[i].rep == 0 && c.Values != group.Rows:
			return damaged("its footer contradicts itself")
		}
	}
	return nil
}

func readFull(blob storage.Blob, p []byte, offset int64) error {
	if offset < 0 || offset > blob.Size()-int64(len(p)) {
		return damaged("it ends too soon")
	}
	return scan.ReadFull(blob, p, offset)
}
