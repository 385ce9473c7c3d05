package parquetfile

import (
	"encoding/binary"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/storage"
)

// newFooter is format.FileMetaData with encoded row groups, which take a tenth of the memory.
type newFooter struct {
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

// createdBy has the form that Parquet's Java library parses.
const createdBy = "mrjoin version 1.0.0 (build )"

func writeFooter(env *task.Env, columns json.RawMessage, pieces []codec.Piece) error {
	var types []dataType
	if err := json.Unmarshal(columns, &types); err != nil {
		return err
	}
	s := schemaFor(types)
	foot := newFooter{Version: 2, Schema: s.elements, Orders: s.orders, CreatedBy: createdBy}
	if slices.ContainsFunc(types, needsArrow) {
		foot.Entries = []format.KeyValue{{Key: arrowSchemaKey, Value: writeArrowSchema(arrowFieldsOf(types))}}
	}
	var offset int64
	for _, piece := range pieces {
		if piece.Notes != "" {
			notes, err := env.Open(piece.Notes)
			if err != nil {
				return err
			}
			if err := foot.addGroups(notes, offset, s.paths); err != nil {
				return err
			}
		}
		offset += piece.Size
	}
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), &foot)
	env.Create(env.Out).Put(append(binary.LittleEndian.AppendUint32(encoded, uint32(len(encoded))), magic...))
	return err
}

// addGroups takes the notes of a piece that starts at an offset.
func (f *newFooter) addGroups(notes storage.Blob, offset int64, paths [][]string) error {
	next := offset
	for at := int64(0); at < notes.Size(); {
		var length [4]byte
		if err := readFull(notes, length[:], at); err != nil {
			return err
		}
		note := make([]byte, binary.LittleEndian.Uint32(length[:]))
		if err := readFull(notes, note, at+4); err != nil {
			return err
		}
		at += 4 + int64(len(note))
		var group format.RowGroup
		if err := thrift.Unmarshal(new(thrift.CompactProtocol), note, &group); err != nil {
			return err
		}
		group.FileOffset = next
		group.Ordinal = int16(len(f.RowGroups))
		for i := range group.Columns {
			chunk := &group.Columns[i].MetaData
			chunk.PathInSchema = paths[i]
			chunk.DataPageOffset += offset
			if chunk.DataPageOffset > next {
				chunk.DictionaryPageOffset = next
			}
			next += chunk.TotalCompressedSize
			group.TotalByteSize += chunk.TotalUncompressedSize
		}
		group.TotalCompressedSize = next - group.FileOffset
		encoded, err := thrift.Marshal(new(thrift.CompactProtocol), &group)
		if err != nil {
			return err
		}
		f.RowGroups = append(f.RowGroups, encodedStruct{encoded})
		f.Rows += group.NumRows
	}
	return nil
}
