package parquetfile

import (
	"encoding/base64"
	"encoding/binary"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
)

// needsArrow reports whether Parquet's own schema cannot say all of a type.
func needsArrow(t dataType) bool {
	return t.Kind == durationKind || t.Kind == periodKind || t.Zone != "" || t.isWideInt() || slices.ContainsFunc(t.Fields, needsArrow)
}

// arrowFieldsOf must agree with leafNode in every type, as Polars reads a file by this schema alone.
func arrowFieldsOf(types []dataType) (fields []arrowField) {
	for _, t := range types {
		f := arrowField{name: t.Name, bits: t.Bits, scale: t.Scale, precision: t.Precision, zone: t.Zone, children: arrowFieldsOf(t.Fields)}
		f.id = arrowTypes[t.Kind]
		switch t.Kind {
		case intKind:
			f.isSigned = true
		case timestampKind:
			if t.UTC && t.Zone == "" {
				f.zone = "UTC"
			}
		case int96Kind:
			f.scale = 9
		case periodKind:
			f = periodField(t.Name, t.Frequency)
		case intervalKind:
			f.bits = 96
		case uuidKind:
			f.bits = 128
			f.extension = uuidExtension
		case jsonKind:
			f.extension = jsonExtension
		case binaryKind:
			if t.Bits > 0 {
				f.id = arrowFixedBinary
			}
		case listKind:
			f.children[0].name = "element"
		case mapKind:
			f.children[0].name = "key"
			f.children[0].isRequired = true
			f.children[1].name = "value"
			f.children = []arrowField{{name: "key_value", id: arrowStruct, isRequired: true, children: f.children}}
		}
		fields = append(fields, f)
	}
	return fields
}

var arrowTypes = map[typeKind]arrowType{
	boolKind: arrowBool, intKind: arrowInt, uintKind: arrowInt, floatKind: arrowFloat, decimalKind: arrowDecimal,
	dateKind: arrowDate, timeKind: arrowTime, timestampKind: arrowTimestamp, int96Kind: arrowTimestamp, durationKind: arrowDuration,
	intervalKind: arrowFixedBinary, uuidKind: arrowFixedBinary, binaryKind: arrowBinary,
	stringKind: arrowString, jsonKind: arrowString, nullKind: arrowString,
	listKind: arrowList, mapKind: arrowMap, structKind: arrowStruct,
}

// writeArrowSchema gives the value of arrowSchemaKey.
func writeArrowSchema(fields []arrowField) string {
	const version5 = 4
	w := arrowWriter{flatbuffers.NewBuilder(0)}
	list := w.fields(fields)
	w.StartObject(schemaFields + 1)
	w.PrependUOffsetTSlot(schemaFields, list, 0)
	header := w.EndObject()
	w.StartObject(messageHeader + 1)
	w.PrependInt16Slot(messageVersion, version5, 0)
	w.PrependByteSlot(messageHeaderType, schemaHeader, 0)
	w.PrependUOffsetTSlot(messageHeader, header, 0)
	w.Finish(w.EndObject())

	message := w.FinishedBytes()
	padding := make([]byte, -len(message)&7)
	prefix := binary.LittleEndian.AppendUint32(nil, continuationMark)
	prefix = binary.LittleEndian.AppendUint32(prefix, uint32(len(message)+len(padding)))
	return base64.StdEncoding.EncodeToString(slices.Concat(prefix, message, padding))
}

// arrowWriter builds what a table refers to before the table.
type arrowWriter struct{ *flatbuffers.Builder }

func (w arrowWriter) fields(fields []arrowField) flatbuffers.UOffsetT {
	var tables []flatbuffers.UOffsetT
	for _, f := range fields {
		name := w.CreateString(f.name)
		parameters := w.parameters(&f)
		children := w.fields(f.children)
		var metadata flatbuffers.UOffsetT
		if f.extension != "" {
			metadata = w.vector(w.entry(extensionNameKey, f.extension), w.entry(extensionMetadataKey, f.extensionMetadata))
		}
		w.StartObject(fieldMetadata + 1)
		w.PrependUOffsetTSlot(fieldName, name, 0)
		w.PrependBoolSlot(fieldNullable, !f.isRequired, false)
		w.PrependByteSlot(fieldTypeID, byte(f.id), 0)
		w.PrependUOffsetTSlot(fieldType, parameters, 0)
		w.PrependUOffsetTSlot(fieldChildren, children, 0)
		w.PrependUOffsetTSlot(fieldMetadata, metadata, 0)
		tables = append(tables, w.EndObject())
	}
	return w.vector(tables...)
}

// parameters writes the table of a field's type, whose fields are in the order of Schema.fbs.
func (w arrowWriter) parameters(f *arrowField) flatbuffers.UOffsetT {
	// The builder leaves out a value that is the default, and none is this one.
	const always = -1
	const mostParameters, day, widestDecimal128 = 3, 0, 38
	var zone flatbuffers.UOffsetT
	if f.zone != "" {
		zone = w.CreateString(f.zone)
	}
	unit := int16(f.scale / 3)
	w.StartObject(mostParameters)
	switch f.id {
	case arrowInt:
		w.PrependInt32Slot(0, int32(f.bits), always)
		w.PrependBoolSlot(1, f.isSigned, false)
	case arrowFloat:
		w.PrependInt16Slot(0, int16(f.bits/32), always)
	case arrowDecimal:
		w.PrependInt32Slot(0, int32(f.precision), always)
		w.PrependInt32Slot(1, int32(f.scale), always)
		if f.precision > widestDecimal128 {
			w.PrependInt32Slot(2, 256, always)
		}
	case arrowDate:
		w.PrependInt16Slot(0, day, always)
	case arrowTime:
		w.PrependInt16Slot(0, unit, always)
		if f.scale > 3 {
			w.PrependInt32Slot(1, 64, always)
		}
	case arrowTimestamp:
		w.PrependInt16Slot(0, unit, always)
		w.PrependUOffsetTSlot(1, zone, 0)
	case arrowDuration:
		w.PrependInt16Slot(0, unit, always)
	case arrowFixedBinary:
		w.PrependInt32Slot(0, int32(f.bits/8), always)
	}
	return w.EndObject()
}

func (w arrowWriter) entry(key, value string) flatbuffers.UOffsetT {
	keyAt := w.CreateString(key)
	valueAt := w.CreateString(value)
	w.StartObject(entryValue + 1)
	w.PrependUOffsetTSlot(entryKey, keyAt, 0)
	w.PrependUOffsetTSlot(entryValue, valueAt, 0)
	return w.EndObject()
}

func (w arrowWriter) vector(tables ...flatbuffers.UOffsetT) flatbuffers.UOffsetT {
	w.StartVector(flatbuffers.SizeUOffsetT, len(tables), flatbuffers.SizeUOffsetT)
	for _, table := range slices.Backward(tables) {
		w.PrependUOffsetT(table)
	}
	return w.EndVector(len(tables))
}
