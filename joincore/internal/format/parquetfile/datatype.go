package parquetfile

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
)

type typeKind string

const (
	boolKind      typeKind = "bool"
	intKind       typeKind = "int"
	uintKind      typeKind = "uint"
	floatKind     typeKind = "float"
	decimalKind   typeKind = "decimal"
	dateKind      typeKind = "date"
	timeKind      typeKind = "time"
	timestampKind typeKind = "timestamp"
	int96Kind     typeKind = "int96"
	durationKind  typeKind = "duration"
	periodKind    typeKind = "period"
	intervalKind  typeKind = "interval"
	uuidKind      typeKind = "uuid"
	stringKind    typeKind = "string"
	jsonKind      typeKind = "json"
	binaryKind    typeKind = "binary"
	// nullKind is that of a column which never had a value to take a type from.
	nullKind   typeKind = "null"
	listKind   typeKind = "list"
	mapKind    typeKind = "map"
	structKind typeKind = "struct"
)

// dataType is what it takes to write a value back as it was read. As JSON, it is an entry of codec.Type.Parquet.
type dataType struct {
	Kind typeKind
	// Name is set for the field of a struct.
	Name string `json:",omitempty"`
	// Bits is the width of a number, or of binary values that all have the same.
	Bits int `json:",omitempty"`
	// Scale counts the digits after the point, of a decimal or of a second.
	Scale, Precision int  `json:",omitempty"`
	UTC              bool `json:",omitempty"`
	// Zone is a timestamp's as the file names it, unless that is "UTC". HasOffset says that it reads in that zone.
	Zone      string `json:",omitempty"`
	HasOffset bool   `json:",omitempty"`
	// Frequency is a period's, as pandas names it.
	Frequency string `json:",omitempty"`
	// IsBareNumber says that Parquet's own schema calls a time or a timestamp an integer.
	IsBareNumber bool `json:",omitempty"`
	// IsRangeIndex says that the values are not stored, but counted from an index of pandas.
	IsRangeIndex bool `json:",omitempty"`
	// Foreign names the type of Parquet that the value has or is part of, if it reads only as it is stored.
	Foreign string `json:",omitempty"`
	// Fields are a struct's, or a list's item, or a map's key and value.
	Fields []dataType `json:",omitempty"`
}

func (t *dataType) isNested() bool { return t.Fields != nil }

// isBare reports whether JSON has the text without quotes.
func (t *dataType) isBare() bool {
	return t.Kind == boolKind || t.Kind == intKind || t.Kind == uintKind || t.Kind == floatKind || t.Kind == decimalKind
}

func (t *dataType) cellKind() kind.Set {
	switch t.Kind {
	case intKind, uintKind, floatKind, decimalKind:
		return kind.Number
	case dateKind:
		return kind.Date
	case timestampKind, int96Kind:
		return kind.Timestamp
	case timeKind, durationKind:
		return kind.Time
	case intervalKind:
		return kind.Time | kind.Text
	case periodKind:
		// No other period is spelled as a kind is.
		if p, _ := periodOf(t.Frequency); p.isDay() {
			return kind.Date
		}
	case boolKind:
		return kind.Truth
	}
	return kind.Text
}

func (t *dataType) describe(hasNulls bool) codec.Type {
	if t.Kind == nullKind {
		return codec.Type{Nulls: true}
	}
	encoded, _ := json.Marshal(t) // It has only strings and whole numbers.
	return codec.Type{Kinds: t.cellKind(), Varied: t.Kind == decimalKind && t.Scale > 0 || t.HasOffset,
		Literals: t.isBare() || t.isNested() || t.Kind == jsonKind, Nulls: hasNulls,
		Empties: t.Kind == stringKind || t.Kind == binaryKind, Parquet: []string{string(encoded)}}
}

// sizeOf is the bytes that a plain value takes, or 0 if each says so itself. A boolean is widened to one.
func sizeOf(e *schemaElement) int { return plainSize(e.Type.V, int(e.TypeLength.V)) }

func plainSize(physical format.Type, fixedLength int) int {
	return map[format.Type]int{format.Boolean: 1, format.Int32: 4, format.Int64: 8, format.Int96: 12, format.Float: 4, format.Double: 8,
		format.FixedLenByteArray: fixedLength}[physical]
}

// leafType takes the physical type where the annotation is unknown, or does not suit it.
func leafType(e *schemaElement) dataType {
	size, physical := sizeOf(e), e.Type.V
	isWhole, isBytes := physical == format.Int32 || physical == format.Int64, physical == format.ByteArray || physical == format.FixedLenByteArray
	t := annotation(e)
	switch {
	case t.Kind == nullKind,
		t.Kind == decimalKind && (isWhole || isBytes) && t.Scale >= 0 && t.Scale <= t.Precision && t.Precision <= maxPrecision && t.Precision > 0,
		(t.Kind == intKind || t.Kind == uintKind) && isWhole && max(t.Bits, 32) == 8*size && t.Bits >= 8 && t.Bits&(t.Bits-1) == 0,
		t.Kind == dateKind && physical == format.Int32,
		t.Kind == timeKind && isWhole && t.Scale > 0,
		t.Kind == timestampKind && physical == format.Int64 && t.Scale > 0,
		(t.Kind == stringKind || t.Kind == jsonKind) && isBytes,
		isBytes && size > 0 && size == map[typeKind]int{uuidKind: 16, intervalKind: 12, floatKind: 2}[t.Kind]:
		return t
	}
	stored := storedType(e)
	switch {
	case t.Kind == "":
		stored.Foreign = foreignType(e)
	case t.Kind == decimalKind:
		stored.Foreign = fmt.Sprintf("decimal of %d digits and the scale %d", t.Precision, t.Scale)
	case t.Kind != stored.Kind:
		stored.Foreign = fmt.Sprintf("%s stored as %s", t.Kind, physical)
	}
	return stored
}

func storedType(e *schemaElement) dataType {
	bits := 8 * sizeOf(e)
	switch e.Type.V {
	case format.ByteArray, format.FixedLenByteArray:
		return dataType{Kind: binaryKind, Bits: bits}
	case format.Int32, format.Int64:
		return dataType{Kind: intKind, Bits: bits}
	case format.Boolean:
		return dataType{Kind: boolKind}
	case format.Int96:
		return dataType{Kind: int96Kind}
	}
	return dataType{Kind: floatKind, Bits: bits}
}

// foreignType names an annotation that mrjoin has no spelling for. Else it is "".
func foreignType(e *schemaElement) string {
	switch e.logical().(type) {
	case *format.VariantType:
		return "variant"
	case *format.GeometryType:
		return "geometry"
	case *format.GeographyType:
		return "geography"
	case *format.BsonType:
		return "BSON"
	}
	switch converted, isSet := e.ConvertedType.Get(); {
	case isSet && converted == deprecated.Bson:
		return "BSON"
	case isSet && converted > deprecated.Interval, !isSet && e.LogicalType != nil && e.logical() == nil:
		return "an unknown logical type"
	}
	return ""
}

// maxPrecision is that of Arrow's widest decimal.
const maxPrecision = 76

func annotation(e *schemaElement) dataType {
	switch logical := e.logical().(type) {
	case *format.StringType, *format.EnumType:
		return dataType{Kind: stringKind}
	case *format.JsonType:
		return dataType{Kind: jsonKind}
	case *format.UUIDType:
		return dataType{Kind: uuidKind}
	case *format.DateType:
		return dataType{Kind: dateKind}
	case *format.Float16Type:
		return dataType{Kind: floatKind, Bits: 32}
	case *format.NullType:
		// DuckDB also marks its intervals so.
		if !e.ConvertedType.Valid {
			return dataType{Kind: nullKind}
		}
	case *format.DecimalType:
		return dataType{Kind: decimalKind, Scale: int(logical.Scale), Precision: int(logical.Precision)}
	case *format.TimeType:
		return dataType{Kind: timeKind, Scale: digitsOf(logical.Unit), UTC: logical.IsAdjustedToUTC}
	case *format.TimestampType:
		return dataType{Kind: timestampKind, Scale: digitsOf(logical.Unit), UTC: logical.IsAdjustedToUTC}
	case *format.IntType:
		if logical.IsSigned {
			return dataType{Kind: intKind, Bits: int(logical.BitWidth)}
		}
		return dataType{Kind: uintKind, Bits: int(logical.BitWidth)}
	}
	switch converted, isSet := e.ConvertedType.Get(); {
	case !isSet:
		return dataType{}
	case converted == deprecated.Decimal:
		return dataType{Kind: decimalKind, Scale: int(e.Scale.V), Precision: int(e.Precision.V)}
	default:
		return convertedTypes[converted]
	}
}

// convertedTypes are the annotations of older writers.
var convertedTypes = map[deprecated.ConvertedType]dataType{
	deprecated.UTF8: {Kind: stringKind}, deprecated.Enum: {Kind: stringKind}, deprecated.Json: {Kind: jsonKind},
	deprecated.Date: {Kind: dateKind}, deprecated.Interval: {Kind: intervalKind},
	deprecated.TimeMillis: {Kind: timeKind, Scale: 3, UTC: true}, deprecated.TimeMicros: {Kind: timeKind, Scale: 6, UTC: true},
	deprecated.TimestampMillis: {Kind: timestampKind, Scale: 3, UTC: true}, deprecated.TimestampMicros: {Kind: timestampKind, Scale: 6, UTC: true},
	deprecated.Int8: {Kind: intKind, Bits: 8}, deprecated.Int16: {Kind: intKind, Bits: 16},
	deprecated.Uint8: {Kind: uintKind, Bits: 8}, deprecated.Uint16: {Kind: uintKind, Bits: 16},
	deprecated.Uint32: {Kind: uintKind, Bits: 32}, deprecated.Uint64: {Kind: uintKind, Bits: 64},
}

func digitsOf(unit format.TimeUnit) int {
	if unit.Value == nil {
		return 0
	}
	return 9 - int(math.Round(math.Log10(float64(unit.Value.Duration()))))
}
