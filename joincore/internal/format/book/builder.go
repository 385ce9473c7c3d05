package book

import "mrjoin/joincore/internal/format/codec"

// Builder makes a sheet's rows from its cells, one row at a time.
type Builder struct {
	// Sheet is the sheet's name.
	Sheet    string
	Date1904 bool
	// IsUncalculated says that the writer left the formulas for a spreadsheet to calculate.
	IsUncalculated bool
	// HasResults says that some formula has a saved value that is no placeholder.
	HasResults bool
	ShapeFinder

	// Number and IsHidden are those of the current row.
	Number   int
	IsHidden bool

	text  []byte // of all cells in the row
	spans []span // into text, by column
	row   Row

	// blankFormulas counts the formulas whose saved value is 0 or empty.
	blankFormulas     int
	firstBlankFormula string
}

type span struct{ start, end int }

// Start begins an empty row.
func (b *Builder) Start(number int) {
	b.Number = number
	b.IsHidden = false
	b.text = b.text[:0]
	b.spans = b.spans[:0]
	b.row.Styles = b.row.Styles[:0]
}

// Add puts a cell into the row. stored is its value as the file has it, in UTF-8.
func (b *Builder) Add(c *Cell, stored []byte) error {
	if c.HasFormula {
		if err := b.checkFormula(c, stored); err != nil {
			return err
		}
	}
	if len(stored) == 0 {
		return nil
	}
	start := len(b.text)
	text, reading := c.appendText(b.text, stored, b.Date1904)
	b.text = text
	if len(text) > MaxRowBytes {
		return ErrRowTooLarge
	}
	for len(b.spans) <= c.Column {
		b.spans = append(b.spans, span{})
		b.row.Styles = append(b.row.Styles, codec.Style{})
	}
	b.row.Styles[c.Column] = c.styleOf(text[start:], reading)
	b.spans[c.Column] = span{start, len(text)}
	return nil
}

// Size is about how many bytes the row takes as a line. It is 0 for an empty row.
func (b *Builder) Size() int { return len(b.text) + len(b.spans) }

// Hand gives the row to each, unless it is empty.
func (b *Builder) Hand(each func(*Row) error) error {
	if len(b.spans) == 0 {
		return nil
	}
	b.row.Number = b.Number
	b.row.Cells = b.row.Cells[:0]
	for _, s := range b.spans {
		b.row.Cells = append(b.row.Cells, b.text[s.start:s.end:s.end])
	}
	b.see(&b.row, b.IsHidden)
	return each(&b.row)
}

// Findings is called after the last row.
func (b *Builder) Findings() Findings { return Findings{b.Shape, b.placeholderWarning()} }
