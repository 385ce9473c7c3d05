package parquetfile

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// shredder turns the text of one column, or of a part of one, into the values of its leaves. All of them may be null, but for a map's keys.
type shredder struct {
	*dataType
	parts []*shredder
	// def is the level of a value that is not null, and rep that of a list's or a map's further items.
	def, rep int

	// The rest is for a leaf. size is that of its plain values, or 0, and plain is scratch for one.
	physical format.Type
	size     int
	plain    []byte
	// It gives its values to chunk or, in a trial, spells them again.
	chunk *chunkWriter
	again *speller
}

// newShredder opens a chunk for each leaf. Without an encoder it is a trial, and takes only the texts which would be read back just as they are.
func newShredder(t *dataType, def, rep int, e *encoder) *shredder {
	s := &shredder{dataType: t, def: def, rep: rep}
	if t.Kind == listKind || t.Kind == mapKind {
		s.rep, def = rep+1, def+1
	}
	for i := range t.Fields {
		if t.Kind == mapKind && i == 0 {
			s.parts = append(s.parts, newShredder(&t.Fields[i], def, s.rep, e))
		} else {
			s.parts = append(s.parts, newShredder(&t.Fields[i], def+1, s.rep, e))
		}
	}
	if t.isNested() {
		return s
	}
	stored := leafNode(t).Type()
	s.physical = *stored.PhysicalType()
	s.size = plainSize(s.physical, stored.Length())
	if e != nil {
		s.chunk = e.openChunk(s)
	} else {
		s.again = &speller{dataType: t, append: appenderOf(t, s.physical == format.FixedLenByteArray)}
	}
	return s
}

func newTrial(t *dataType) *shredder { return newShredder(t, 1, 0, nil) }

// isWord reports whether a leaf's values are numbers of four bytes or eight.
func (s *shredder) isWord() bool {
	return s.physical != format.FixedLenByteArray && (s.size == 4 || s.size == 8)
}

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
	s.plain, ok = appendParsed(s.plain[:0], s.dataType, s.size, text)
	if !ok || s.again != nil {
		return ok && s.readsBack(text)
	}
	s.chunk.addLevels(rep, s.def)
	s.chunk.addValue(s.plain)
	return true
}

// addAbsent gives each leaf the entry for a value that is null or empty at a level.
func (s *shredder) addAbsent(rep, def int) {
	for _, part := range s.parts {
		part.addAbsent(rep, def)
	}
	if s.chunk != nil {
		s.chunk.addLevels(rep, def)
	}
}

// endRows lets the leaves end their pages.
func (s *shredder) endRows() error {
	for _, part := range s.parts {
		if err := part.endRows(); err != nil {
			return err
		}
	}
	if s.isNested() {
		return nil
	}
	return s.chunk.endRows()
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

func (s *shredder) readsBack(text []byte) bool {
	if s.Kind == jsonKind {
		return json.Valid(text)
	}
	s.plain = word.Room(s.plain, 0)
	cell, err := s.again.spell(nil, s.plain)
	return err == nil && bytes.Equal(scan.AppendText(nil, cell), text)
}
