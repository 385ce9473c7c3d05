package codec

import (
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
)

// Cells says what the texts of one column become in a workbook.
type Cells struct {
	// Tagged is set where only a row's tag tells the source of its cell. The first table whose tag is there counts.
	Tagged []TaggedSources `json:",omitempty"`
	// Untagged is the source of all other cells.
	Untagged Source
	// TextAs is what the cells from files of text become: Words, Decimal or Day.
	TextAs Spelling `json:",omitempty"`
	// Width is how many digits the widest cell takes, or 0 if that is not known.
	Width int `json:",omitempty"`
}

// TaggedSources has the source of a column in each file of a table.
type TaggedSources struct {
	Tag
	Files []Source
}

// Source is where some cells came from.
type Source struct {
	From Provenance `json:",omitempty"`
	// Decimal and DateOrder settle the cells from text that read in two ways.
	Decimal   spec.Decimal   `json:",omitempty"`
	DateOrder spec.DateOrder `json:",omitempty"`
	// Styles are those that its cells have. One with any other spelling is a string.
	Styles []StyleUse `json:",omitempty"`
}

// Provenance is the sort of a source.
type Provenance uint8

// The sorts of source.
const (
	// FromFigures is for what mrjoin has worked out, such as totals.
	FromFigures Provenance = iota
	FromText
	FromSheet
	// FromRecords is for JSON and Parquet.
	FromRecords
)

// Of returns the source of a cell that is not empty. style is nil for a plain string, and for a cell from text.
func (c *Cells) Of(text []byte, tags [][]byte) (source *Source, style *Style) {
	for i := range c.Tagged {
		table := &c.Tagged[i]
		tag, ok := scan.ReadTag(tags[table.At])
		if !ok || tag.File >= len(table.Files) {
			continue
		}
		source = &table.Files[tag.File]
		switch {
		case source.From == FromSheet:
			return source, source.styleNumbered(tag.Style(table.Column), text)
		case tag.IsOddString(table.Column):
			return source, nil
		}
		return source, source.styleSpelling(text)
	}
	return &c.Untagged, c.Untagged.styleSpelling(text)
}

func (s *Source) styleNumbered(number int, text []byte) *Style {
	for i := range s.Styles {
		if s.Styles[i].Number == number && s.Styles[i].Spelling == SpellingOf(text) {
			return &s.Styles[i].Style
		}
	}
	return nil
}

func (s *Source) styleSpelling(text []byte) *Style {
	if len(s.Styles) == 0 {
		return nil
	}
	spelling := SpellingOf(text)
	for i := range s.Styles {
		if s.Styles[i].Spelling == spelling {
			return &s.Styles[i].Style
		}
	}
	return nil
}
