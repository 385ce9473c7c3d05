package parquetfile

import (
	"math"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"
)

// newSchema is that of a file to write. orders and paths have an entry for each leaf.
type newSchema struct {
	elements []format.SchemaElement
	orders   []format.ColumnOrder
	paths    [][]string
}

func schemaFor(types []dataType) *newSchema {
	s := &newSchema{elements: []format.SchemaElement{{Name: "schema"}}}
	s.elements[0].NumChildren.Set(int32(len(types)))
	for i := range types {
		s.add(&types[i], []string{types[i].Name}, format.Optional)
	}
	return s
}

// add appends the elements of a value, whose own name is the last of path.
func (s *newSchema) add(t *dataType, path []string, repetition format.FieldRepetitionType) {
	below := func(names ...string) []string { return slices.Concat(path, names) }
	e := format.SchemaElement{Name: path[len(path)-1]}
	e.RepetitionType.Set(repetition)
	switch t.Kind {
	case listKind:
		e.LogicalType.Value = &format.ListType{}
		e.ConvertedType.Set(deprecated.List)
		s.addCollection(e, "list", 1)
		s.add(&t.Fields[0], below("list", "element"), format.Optional)
	case mapKind:
		e.LogicalType.Value = &format.MapType{}
		e.ConvertedType.Set(deprecated.Map)
		s.addCollection(e, "key_value", 2)
		s.add(&t.Fields[0], below("key_value", "key"), format.Required)
		s.add(&t.Fields[1], below("key_value", "value"), format.Optional)
	case structKind:
		e.NumChildren.Set(int32(len(t.Fields)))
		s.elements = append(s.elements, e)
		for i := range t.Fields {
			s.add(&t.Fields[i], below(t.Fields[i].Name), format.Optional)
		}
	default:
		s.addLeaf(e, leafNode(t).Type())
		s.paths = append(s.paths, path)
	}
}

// addCollection appends a list or a map, and the group that it repeats.
func (s *newSchema) addCollection(e format.SchemaElement, name string, parts int32) {
	e.NumChildren.Set(1)
	items := format.SchemaElement{Name: name}
	items.RepetitionType.Set(format.Repeated)
	items.NumChildren.Set(parts)
	s.elements = append(s.elements, e, items)
}

func (s *newSchema) addLeaf(e format.SchemaElement, t parquet.Type) {
	e.Type.Set(*t.PhysicalType())
	if t.Length() > 0 {
		e.TypeLength.Set(int32(t.Length()))
	}
	if logical := t.LogicalType(); logical != nil {
		e.LogicalType = *logical
	}
	if decimal, ok := e.LogicalType.Value.(*format.DecimalType); ok {
		e.Scale.Set(decimal.Scale)
		e.Precision.Set(decimal.Precision)
	}
	if converted := t.ConvertedType(); converted != nil {
		e.ConvertedType.Set(*converted)
	}
	s.elements = append(s.elements, e)
	s.orders = append(s.orders, *t.ColumnOrder())
}

// leafNode is the schema of a type that is not nested.
func leafNode(t *dataType) parquet.Node {
	unit := map[int]parquet.TimeUnit{3: parquet.Millisecond, 6: parquet.Microsecond, 9: parquet.Nanosecond}[t.Scale]
	switch {
	case t.Kind == boolKind:
		return parquet.Leaf(parquet.BooleanType)
	case t.isWideInt():
		return parquet.Leaf(parquet.FixedLenByteArrayType(wideBits / 8))
	case t.Kind == durationKind, t.Kind == periodKind:
		return parquet.Leaf(parquet.Int64Type)
	case t.Kind == intKind:
		return parquet.Int(t.Bits)
	case t.Kind == uintKind:
		return parquet.Uint(t.Bits)
	case t.Kind == floatKind && t.Bits == 32:
		return parquet.Leaf(parquet.FloatType)
	case t.Kind == floatKind:
		return parquet.Leaf(parquet.DoubleType)
	case t.Kind == decimalKind:
		return parquet.Decimal(t.Scale, t.Precision, decimalStorage(t.Precision))
	case t.Kind == dateKind:
		return parquet.Date()
	case t.Kind == timeKind:
		return parquet.TimeAdjusted(unit, t.UTC)
	case t.Kind == timestampKind:
		return parquet.TimestampAdjusted(unit, t.UTC)
	case t.Kind == int96Kind:
		return parquet.Leaf(parquet.Int96Type)
	case t.Kind == intervalKind:
		return parquet.IntervalNode()
	case t.Kind == uuidKind:
		return parquet.UUID()
	case t.Kind == jsonKind:
		return parquet.JSON()
	case t.Kind == binaryKind && t.Bits > 0:
		return parquet.Leaf(parquet.FixedLenByteArrayType(t.Bits / 8))
	case t.Kind == binaryKind:
		return parquet.Leaf(parquet.ByteArrayType)
	}
	return parquet.String()
}

func decimalStorage(precision int) parquet.Type {
	switch {
	case precision <= 9:
		return parquet.Int32Type
	case precision <= 18:
		return parquet.Int64Type
	}
	return parquet.FixedLenByteArrayType(int(math.Ceil((float64(precision)*math.Log2(10) + 1) / 8)))
}
