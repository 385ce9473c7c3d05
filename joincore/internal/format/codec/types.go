package codec

import (
	"bytes"
	"encoding/json"
	"slices"

	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// Type says what the texts of a column may stand for.
type Type struct {
	// Kinds has those of its cells.
	Kinds kind.Set `json:",omitempty"`
	// Literals are numbers, true, false, arrays and objects. Lookalikes are strings that are spelled like those.
	Literals, Lookalikes bool `json:",omitempty"`
	// Varied says that an equal value may be spelled otherwise, as 10.50 is beside 10.5.
	Varied bool `json:",omitempty"`
	// Nulls and Empties are the two kinds of blank cell: no value, and a string without text.
	Nulls, Empties bool `json:",omitempty"`
	// Parquet lists the column's different types in the words of that codec. "" is for cells from any other format.
	Parquet []string `json:",omitempty"`
}

// MadeType stands among the Parquet types for that of a formula's cells, which only they can tell.
const MadeType = "made"

// TextType is that of a column in a file without types.
var TextType = Type{Kinds: kind.Text, Lookalikes: true, Empties: true, Parquet: []string{""}}

// Add takes in the type of further cells.
func (t *Type) Add(other Type) {
	t.Kinds |= other.Kinds
	t.Varied = t.Varied || other.Varied
	t.Literals, t.Lookalikes = t.Literals || other.Literals, t.Lookalikes || other.Lookalikes
	t.Nulls, t.Empties = t.Nulls || other.Nulls, t.Empties || other.Empties
	for _, parquet := range other.Parquet {
		if !slices.Contains(t.Parquet, parquet) {
			t.Parquet = append(slices.Clip(t.Parquet), parquet)
		}
	}
}

// IsAllNull reports whether the column is known to have no value.
func (t *Type) IsAllNull() bool { return t.Parquet == nil }

// IsInDoubt reports whether a text could stand for two values.
func (t *Type) IsInDoubt(text []byte) bool {
	if len(text) == 0 {
		return t.Nulls && t.Empties
	}
	return t.Literals && t.Lookalikes && IsLiteral(text)
}

// Kind is what a cell's text stands for.
type Kind uint8

// The kinds of value.
const (
	String Kind = iota
	Null
	Literal
)

// Typing tells the kinds of one column of a sheet.
type Typing struct {
	Type
	// Tags says where a row may have the tag of the row that its cell came from. The first that is there counts.
	Tags []Tag `json:",omitempty"`
}

// Tag is the place of a table's tag among those of a row, and a column of that table.
type Tag struct {
	At, Column int
	// IsText says that the column has no literals.
	IsText bool `json:",omitempty"`
}

// EachTagged is EachRow, with the tags that follow each row.
func (sheet *Sheet) EachTagged(files *shuffle.Files, reader *scan.Reader, visit func(cells, tags [][]byte) error) error {
	count := len(sheet.Keep)
	whole := *sheet
	whole.Keep = slices.Clone(sheet.Keep)
	for column := sheet.Columns - sheet.TagColumns; column < sheet.Columns; column++ {
		whole.Keep = append(whole.Keep, column)
	}
	return whole.EachRow(files, reader, func(cells [][]byte) error { return visit(cells[:count], cells[count:]) })
}

// EachValue is EachRow, with the kind of each cell.
func (sheet *Sheet) EachValue(files *shuffle.Files, reader *scan.Reader, visit func(cells [][]byte, kinds []Kind) error) error {
	kinds := make([]Kind, len(sheet.Keep))
	return sheet.EachTagged(files, reader, func(cells, tags [][]byte) error {
		for i, text := range cells {
			cells[i] = sheet.Types[i].AsLiteral(text)
			kinds[i] = sheet.Types[i].KindOf(cells[i], tags)
		}
		return visit(cells, kinds)
	})
}

// KindOf tells what a text stands for in a row with these tags.
func (t *Typing) KindOf(text []byte, tags [][]byte) Kind {
	looks := t.kindOf(text)
	if looks != String && t.isTaggedAsString(tags, looks) {
		return String
	}
	return looks
}

func (t *Typing) isTaggedAsString(tags [][]byte, looks Kind) bool {
	for _, place := range t.Tags {
		if tag, ok := scan.ReadTag(tags[place.At]); ok {
			return !tag.IsRecord() || place.IsText && looks == Literal || tag.IsOddString(place.Column)
		}
	}
	return false
}

var madeTruths = map[string][]byte{"TRUE": []byte("true"), "FALSE": []byte("false")}

// HasMadeTruths reports whether AsLiteral changes any text.
func (t *Type) HasMadeTruths() bool {
	return t.Kinds.Has(kind.Truth) && slices.Contains(t.Parquet, MadeType)
}

// AsLiteral spells a formula's truth value as JSON does. Any other text stays as it is.
func (t *Type) AsLiteral(text []byte) []byte {
	if t.HasMadeTruths() && madeTruths[string(text)] != nil {
		return madeTruths[string(text)]
	}
	return text
}

// kindOf takes a text that is in doubt for no string.
func (t *Type) kindOf(text []byte) Kind {
	switch {
	case len(text) == 0 && (t.Nulls || !t.Empties):
		return Null
	case t.Literals && IsLiteral(text):
		return Literal
	}
	return String
}

// IsLiteral reports whether a text is JSON for anything but a string or null, on one line.
func IsLiteral(text []byte) bool {
	if len(text) == 0 {
		return false
	}
	switch last := text[len(text)-1]; text[0] {
	case 't', 'f':
		return string(text) == "true" || string(text) == "false"
	case '[', '{':
		return last == text[0]+2 && !bytes.ContainsAny(text, "\r\n") && json.Valid(text)
	}
	return NumberEnd(text, 0) == len(text)
}

// MayStartLiteral spares most texts a call of IsLiteral.
func MayStartLiteral(c byte) bool { return c <= '9' || c == 't' || c == 'f' || c|0x20 == '{' }

// NumberEnd returns the end of the JSON number at text[i], or -1 if there is none.
func NumberEnd(text []byte, i int) int {
	if i < len(text) && text[i] == '-' {
		i++
	}
	end := digitsEnd(text, i)
	if end < 0 || text[i] == '0' && end > i+1 {
		return -1
	}
	if end < len(text) && text[end] == '.' {
		end = digitsEnd(text, end+1)
	}
	if end < 0 || end == len(text) || text[end]|0x20 != 'e' {
		return end
	}
	end++
	if end < len(text) && (text[end] == '+' || text[end] == '-') {
		end++
	}
	return digitsEnd(text, end)
}

func digitsEnd(text []byte, start int) int {
	i := start
	for i < len(text) && word.Byte(text, i)-'0' <= 9 {
		i++
	}
	if i == start {
		return -1
	}
	return i
}

// AppendString appends UTF-8 text as a string of JSON.
func AppendString(dst, text []byte) []byte {
	const controls, letters, hex = "\"\\\n\r\t", `"\nrt`, "0123456789abcdef"
	dst = append(dst, '"')
	start := 0
	for i, c := range text {
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		dst, start = append(append(dst, text[start:i]...), '\\'), i+1
		if at := bytes.IndexByte([]byte(controls), c); at >= 0 {
			dst = append(dst, letters[at])
		} else {
			dst = append(dst, 'u', '0', '0', hex[c>>4], hex[c&15])
		}
	}
	return append(append(dst, text[start:]...), '"')
}

// MaxDepth is how many lists and objects a value may lie in, its row included.
const MaxDepth = 64
