package parquetfile

import (
	"cmp"
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/text/scan"
)

// schema has the table's columns, and the leaves that hold their values.
type schema struct {
	columns []column
	leaves  []*element
	root    *node
	// doubt is a sentence on metadata that could not be read, or "".
	doubt string
}

// column is a leaf, a list or a map. Structs around it are in its name.
type column struct {
	name string
	*node
}

// element is an entry of the file's schema, in its tree.
type element struct {
	*schemaElement
	children []*element
	// def and rep are the levels that its own values have.
	def, rep uint32
	// first and end enclose the numbers of its leaves.
	first, end int
}

func (e *element) isRepeated() bool { return e.RepetitionType.V == format.Repeated }

// node is a value, whatever elements it is spread over.
type node struct {
	dataType
	parts []*node
	// unspelled names its type if that reads only as it is stored, whichever metadata states it.
	unspelled string
	// hasTwoUnits says that pandas gives a duration another unit than Parquet does.
	hasTwoUnits bool
	// Below the level def it is null, and below items.def an empty list or map.
	def        uint32
	items      *element
	first, end int
}

func readSchema(foot *footer) (s schema, err error) {
	root, rest, err := s.tree(foot.Schema, nil, 0)
	if err != nil {
		return s, err
	}
	if len(rest) > 0 || len(root.children) == 0 && foot.Rows != 0 {
		return s, damaged("its list of columns cannot be read")
	}
	if len(s.leaves) > scan.MaxColumns {
		return s, fault.New(fault.Limit, "the table has %s, and the limit is %s", human.Count(len(s.leaves), "column"), human.Number(scan.MaxColumns)).
			Try("Save fewer columns.")
	}
	s.root = structOf(root)
	s.doubt = restoreTypes(s.root, foot)
	s.flatten("", s.root)
	return s, nil
}

// tree takes the first element and those below it.
func (s *schema) tree(flat []schemaElement, parent *element, depth int) (e *element, rest []schemaElement, err error) {
	if len(flat) == 0 {
		return nil, nil, damaged("its list of columns cannot be read")
	}
	e, rest = &element{schemaElement: &flat[0], first: len(s.leaves)}, flat[1:]
	e.Name = strings.ToValidUTF8(e.Name, "\ufffd")
	if parent != nil {
		e.def, e.rep = parent.def, parent.rep
		if e.RepetitionType.V != format.Required {
			e.def++
		}
		if e.isRepeated() {
			e.rep++
		}
	}
	switch physical := e.Type.V; {
	case depth > codec.MaxDepth:
		return nil, nil, fault.New(fault.Limit, "a column is nested deeper than the limit of %d levels", codec.MaxDepth).Try("Flatten it, or leave it out of the file.")
	case e.NumChildren.V > 0 || !e.Type.Valid || parent == nil:
	case physical < format.Boolean || physical > format.FixedLenByteArray || physical == format.FixedLenByteArray && e.TypeLength.V <= 0:
		return nil, nil, damaged("the column " + human.Quote(e.Name) + " has an unknown type")
	default:
		s.leaves = append(s.leaves, e)
	}
	// The repeated group within a list or a map is no level that a user knows of.
	if !e.isRepeated() || !parent.isCollection() || parent.isRepeated() {
		depth++
	}
	for range e.NumChildren.V {
		var child *element
		child, rest, err = s.tree(rest, e, depth)
		if err != nil {
			return nil, nil, err
		}
		if child.end > child.first {
			e.children = append(e.children, child)
		}
	}
	e.end = len(s.leaves)
	return e, rest, nil
}

func (e *element) isCollection() bool { return e != nil && (e.isList() || e.isMap()) }

func (e *element) isList() bool {
	_, is := e.logical().(*format.ListType)
	return is || e.ConvertedType.V == deprecated.List
}

func (e *element) isMap() bool {
	_, is := e.logical().(*format.MapType)
	return is || e.ConvertedType.V == deprecated.Map || e.ConvertedType.V == deprecated.MapKeyValue
}

func (s *schema) flatten(prefix string, n *node) {
	for i, part := range n.parts {
		part.Foreign = cmp.Or(n.Foreign, part.Foreign)
		if name := prefix + n.Fields[i].Name; part.Kind == structKind {
			s.flatten(name+".", part)
		} else {
			s.columns = append(s.columns, column{name, part})
		}
	}
}

// fieldOf returns the value that an element gives its parent.
func fieldOf(e *element) *node {
	if e.isRepeated() {
		return collection(listKind, e.def-1, e, valueOf(e))
	}
	return valueOf(e)
}

// valueOf returns one value of an element. It follows the format's rules for the lists of older writers.
func valueOf(e *element) *node {
	switch {
	case e.children == nil:
		t := leafType(e.schemaElement)
		return &node{dataType: t, unspelled: t.Foreign, def: e.def, first: e.first, end: e.end}
	case !e.isCollection() || len(e.children) > 1 || !e.children[0].isRepeated():
		return structOf(e)
	}
	items := e.children[0]
	switch inner := items.children; {
	case e.isMap() && len(inner) == 2:
		return collection(mapKind, e.def, items, fieldOf(inner[0]), fieldOf(inner[1]))
	case len(inner) != 1 || inner[0].isRepeated() || items.Name == "array" || items.Name == e.Name+"_tuple":
		return collection(listKind, e.def, items, valueOf(items))
	default:
		return collection(listKind, e.def, items, valueOf(inner[0]))
	}
}

func collection(k typeKind, def uint32, items *element, parts ...*node) *node {
	n := &node{dataType: dataType{Kind: k}, parts: parts, def: def, items: items, first: items.first, end: items.end}
	for _, part := range parts {
		n.Fields = append(n.Fields, part.dataType)
	}
	return n
}

func structOf(e *element) *node {
	foreign := foreignType(e.schemaElement)
	n := &node{dataType: dataType{Kind: structKind, Foreign: foreign}, unspelled: foreign, def: e.def, first: e.first, end: e.end}
	for i, child := range e.children {
		n.parts = append(n.parts, fieldOf(child))
		n.Fields = append(n.Fields, n.parts[i].dataType)
		n.Fields[i].Name = child.Name
	}
	return n
}
