package parquetfile

import (
	"encoding/base64"
	"errors"
	"strings"

	flatbuffers "github.com/google/flatbuffers/go"

	"mrjoin/joincore/internal/format/codec"
)

var errNotArrow = errors.New("these bytes are no schema of Arrow")

// readArrowSchema takes the value of arrowSchemaKey.
func readArrowSchema(encoded []byte) (fields []arrowField, err error) {
	data, err := base64.StdEncoding.AppendDecode(nil, encoded)
	if err != nil {
		return nil, err
	}
	// The library checks no offset, so a damaged one panics at the bounds of data.
	defer survive(&err, "its Arrow schema")
	if flatbuffers.GetUint32(data) == continuationMark {
		data = data[4:]
	}
	data = data[4:len(data):len(data)]
	message := flatTable{flatbuffers.Table{Bytes: data, Pos: flatbuffers.GetUOffsetT(data)}}
	if message.GetByteSlot(slot(messageHeaderType), 0) != schemaHeader {
		return nil, errNotArrow
	}
	r := arrowReader{budget: 4 * len(data)}
	return r.fields(message.table(messageHeader), schemaFields, 0), nil
}

// arrowReader panics where a schema is damaged.
type arrowReader struct {
	// budget counts down the bytes that are read, as offsets may lead to the same ones again and again.
	budget int
}

func (r *arrowReader) spend(size int) {
	r.budget -= size
	if r.budget < 0 {
		panic(errNotArrow)
	}
}

func (r *arrowReader) fields(parent flatTable, id, depth int) (fields []arrowField) {
	// A map takes two levels here.
	if depth > 2*codec.MaxDepth+1 {
		panic(errNotArrow)
	}
	for _, table := range r.tables(parent, id) {
		field := arrowField{name: r.text(table, fieldName), id: arrowType(table.GetByteSlot(slot(fieldTypeID), 0))}
		r.parameters(&field, table)
		for _, entry := range r.tables(table, fieldMetadata) {
			switch r.text(entry, entryKey) {
			case extensionNameKey:
				field.extension = r.text(entry, entryValue)
			case extensionMetadataKey:
				field.extensionMetadata = r.text(entry, entryValue)
			}
		}
		field.children = r.fields(table, fieldChildren, depth+1)
		fields = append(fields, field)
	}
	return fields
}

// parameters reads those that Parquet's own schema may lack.
func (r *arrowReader) parameters(field *arrowField, table flatTable) {
	const second, millisecond = 0, 1
	switch field.id {
	case arrowInt:
		of := table.table(fieldType)
		field.bits = int(of.GetInt32Slot(slot(0), 0))
		field.isSigned = of.GetBoolSlot(slot(1), false)
	case arrowTimestamp:
		of := table.table(fieldType)
		field.scale = unitScales[of.GetInt16Slot(slot(0), second)]
		field.zone = r.text(of, 1)
	case arrowDate, arrowTime, arrowDuration:
		of := table.table(fieldType)
		field.scale = unitScales[of.GetInt16Slot(slot(0), millisecond)]
	}
}

func (r *arrowReader) text(t flatTable, id int) string {
	at := t.place(id)
	if at == 0 {
		return ""
	}
	text := t.ByteVector(t.Pos + at)
	r.spend(len(text))
	return strings.ToValidUTF8(string(text), "\ufffd")
}

func (r *arrowReader) tables(t flatTable, id int) (tables []flatTable) {
	const leastTableSize = 16
	at := t.place(id)
	if at == 0 {
		return nil
	}
	for i := range t.VectorLen(at) {
		r.spend(leastTableSize)
		tables = append(tables, t.follow(t.Vector(at)+flatbuffers.UOffsetT(i*flatbuffers.SizeUOffsetT)))
	}
	return tables
}

type flatTable struct{ flatbuffers.Table }

// slot is where a table's directory has the field with this id.
func slot(id int) flatbuffers.VOffsetT {
	return flatbuffers.VOffsetT((flatbuffers.VtableMetadataFields + id) * flatbuffers.SizeVOffsetT)
}

// place is where a field lies within the table, or 0 if it is not set.
func (t *flatTable) place(id int) flatbuffers.UOffsetT {
	return flatbuffers.UOffsetT(t.Offset(slot(id)))
}

func (t *flatTable) table(id int) flatTable {
	at := t.place(id)
	if at == 0 {
		panic(errNotArrow)
	}
	return t.follow(t.Pos + at)
}

func (t *flatTable) follow(offset flatbuffers.UOffsetT) flatTable {
	return flatTable{flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(offset)}}
}
