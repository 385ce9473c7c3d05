package sorting

import (
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
)

// Key is a column to sort by.
type Key struct {
	Column     int
	Descending bool
	BlankWords []string `json:",omitempty"`
	// Scale and Twin, which if not 0 is read in place of the column, are settled by the survey.
	value.Scale
	Twin int `json:",omitempty"`
}

// encoder spells cells as bytes that sort as the cells should. No spelling is
// the start of another, so those of several cells can stand one after another.
type encoder struct {
	blanks   *keys.Normalizer
	collator *collator
	unquoter scan.Unquoter
}

func newEncoder(by []Key) *encoder {
	return &encoder{blanks: blanksOf(by), collator: newCollator()}
}

// blanksOf knows the words for a blank, which all keys share.
func blanksOf(by []Key) *keys.Normalizer { return keys.Form{}.Normalizer(by[0].BlankWords) }

// The first byte of a spelling. It is never inverted, so that blanks come last either way.
const (
	filled = iota
	blank
)

// fill makes the keys of a batch, which has a column for each part of them.
func (e *encoder) fill(made *scan.Column, by []Key, columns []scan.Column) {
	buf, cells := made.Buf[:0], made.Cells[:0]
	for row := range columns[0].Cells {
		start := len(buf)
		for i := range by {
			buf = e.append(buf, &by[i], e.unquoter.Text(columns[i].At(row)))
		}
		cells = append(cells, scan.Cell{Start: uint32(start), End: uint32(len(buf))})
	}
	*made = scan.Column{Buf: word.Room(buf, 0), Cells: cells}
}

func (e *encoder) append(dst []byte, key *Key, text []byte) []byte {
	start := len(dst)
	dst = append(dst, filled)
	switch {
	case e.blanks.IsBlankWord(text):
	case key.Kind == report.Text:
		dst = e.collator.append(dst, text)
	default:
		dst, _ = key.AppendSortKey(dst, text)
	}
	if len(dst) == start+1 {
		dst[start] = blank
	}
	for i := start + 1; key.Descending && i < len(dst); i++ {
		dst[i] = ^dst[i]
	}
	return dst
}
