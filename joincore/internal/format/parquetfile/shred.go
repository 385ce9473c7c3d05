package parquetfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/parquet-go/parquet-go"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// shredder turns the text of one column, or of a part of one, into the values of its leaves. All of them may be null, but for a map's keys.
type shredder struct {
	*dataType
	node  parquet.Node
	parts []*shredder
	// def is the level of a value that is not null, and rep that of a list's or a map's further items.
	def, rep int

	// A leaf gathers its values, whose bytes are in plain.
	leaf     int
	physical parquet.Kind
	size     int
	values   []parquet.Value
	plain    []byte
	// again is set in a trial.
	again *speller
}

// newShredder adds the type's leaves to leaves.
func newShredder(t *dataType, def, rep int, leaves *[]*shredder) *shredder {
	s := &shredder{dataType: t, def: def, rep: rep}
	if t.Kind == listKind || t.Kind == mapKind {
		s.rep, def = rep+1, def+1
	}
	for i := range t.Fields {
		if t.Kind == mapKind && i == 0 {
			s.parts = append(s.parts, newShredder(&t.Fields[i], def, s.rep, leaves))
		} else {
			s.parts = append(s.parts, newShredder(&t.Fields[i], def+1, s.rep, leaves))
		}
	}
	switch t.Kind {
	case listKind:
		s.node = parquet.List(parquet.Optional(s.parts[0].node))
	case mapKind:
		s.node = parquet.Map(s.parts[0].node, parquet.Optional(s.parts[1].node))
	case structKind:
		group := orderedGroup{Group: parquet.Group{}}
		for _, part := range s.parts {
			group.Group[part.Name] = parquet.Optional(part.node)
			group.fields = append(group.fields, namedNode{parquet.Optional(part.node), part.Name})
		}
		s.node = group
	default:
		s.node, s.leaf = parquet.Encoded(leafNode(t), &parquet.Plain), len(*leaves)
		s.physical, *leaves = s.node.Type().Kind(), append(*leaves, s)
		s.size = map[parquet.Kind]int{parquet.Boolean: 1, parquet.Int32: 4, parquet.Int64: 8, parquet.Int96: 12, parquet.Float: 4, parquet.Double: 8,
			parquet.FixedLenByteArray: s.node.Type().Length()}[s.physical]
	}
	return s
}

// orderedGroup keeps its fields in their order, where parquet.Group sorts them by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

type namedNode struct {
	parquet.Node
	name string
}

func (n namedNode) Name() string { return n.name }

// Value is for writing Go's structs, which mrjoin does not.
func (namedNode) Value(reflect.Value) reflect.Value { return reflect.Value{} }

// addCell reports whether a cell's text is one of the type.
func (s *shredder) addCell(text []byte, rep int) bool {
	if !s.isNested() {
		return s.addLeaf(text, rep)
	}
	tokens := json.NewDecoder(bytes.NewReader(text))
	tokens.UseNumber()
	return s.addJSON(tokens, rep) && tokens.InputOffset() == int64(len(text))
}

func (s *shredder) addLeaf(text []byte, rep int) (ok bool) {
	start := len(s.plain)
	s.plain, ok = appendParsed(s.plain, s.dataType, s.size, text)
	if ok && s.again != nil {
		ok = s.readsBack(s.plain[start:], text)
	}
	if ok {
		s.values = append(s.values, s.physical.Value(s.plain[start:]).Level(rep, s.def, s.leaf))
	}
	return ok
}

// addAbsent gives each leaf the entry for a value that is null or empty at a level.
func (s *shredder) addAbsent(rep, def int) {
	for _, part := range s.parts {
		part.addAbsent(rep, def)
	}
	if !s.isNested() {
		s.values = append(s.values, parquet.NullValue().Level(rep, def, s.leaf))
	}
}

func (s *shredder) addJSON(tokens *json.Decoder, rep int) bool {
	token, err := tokens.Token()
	opener, isOpener := token.(json.Delim)
	switch {
	case err != nil:
		return false
	case token == nil:
		s.addAbsent(rep, s.def-1)
		return true
	case !s.isNested():
		_, isString := token.(string)
		gainsQuotes := s.again != nil && !isString && !s.isBare()
		return !isOpener && !gainsQuotes && s.addLeaf(fmt.Append(nil, token), rep)
	case !isOpener || byte(opener) != bracketsOf(s.Kind)[0]:
		return false
	case s.Kind == structKind:
		for _, part := range s.parts {
			if name, _ := tokens.Token(); name != part.Name || !part.addJSON(tokens, rep) {
				return false
			}
		}
	case !tokens.More():
		s.addAbsent(rep, s.def)
	default:
		for ; tokens.More(); rep = s.rep {
			if !s.addItem(tokens, rep) {
				return false
			}
		}
	}
	closer, _ := tokens.Token()
	return closer == opener+2
}

func (s *shredder) addItem(tokens *json.Decoder, rep int) bool {
	if s.Kind == listKind {
		return s.parts[0].addJSON(tokens, rep)
	}
	token, _ := tokens.Token()
	key, ok := token.(string)
	return ok && s.parts[0].addCell([]byte(key), rep) && s.parts[1].addJSON(tokens, rep)
}

// newTrial returns a shredder that takes only the texts which would be read back just as they are.
func newTrial(t *dataType, leaves *[]*shredder) *shredder {
	first := len(*leaves)
	s := newShredder(t, 1, 0, leaves)
	for _, leaf := range (*leaves)[first:] {
		leaf.again = &speller{dataType: leaf.dataType, append: appenderOf(leaf.dataType, leaf.physical == parquet.FixedLenByteArray)}
	}
	return s
}

func (s *shredder) readsBack(value, text []byte) bool {
	if s.Kind == jsonKind {
		return json.Valid(text)
	}
	cell, err := s.again.spell(nil, word.Room(value, 0))
	return err == nil && bytes.Equal(scan.AppendText(nil, cell), text)
}
