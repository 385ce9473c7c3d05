package keys

import (
	"bytes"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
)

// Excel keeps so many digits of a number, and turns the rest into zeros. Longer ids than longestID are not looked at.
const excelDigits, longestID = 15, 24

// noteLongID takes in a key cell, if it is an id that Excel could not hold.
func (s *Stats) noteLongID(text []byte, row scan.Row) {
	if len(text) <= excelDigits || len(text) > longestID || s.HasWholeID || text[0] == '0' {
		return
	}
	if _, rest := value.CutDigits(text); len(rest) > 0 {
		return
	}
	if len(bytes.TrimRight(text, "0")) > excelDigits {
		s.HasWholeID = true
	} else {
		s.Cut.Note(text, row)
	}
}

// noteLongIDs takes in the keys of a batch that are their cells as they stand.
func (s *Stats) noteLongIDs(buf []byte, rows []scan.Row, spans []Span) {
	for i := nextLongID(buf, spans, 0); i < len(spans) && !s.HasWholeID; i = nextLongID(buf, spans, i+1) {
		s.noteLongID(buf[spans[i].Start:spans[i].End], rows[i])
	}
}

// nextLongID finds a span that has such a length and starts with eight digits. It calls nothing, so wasm keeps its variables in registers.
func nextLongID(buf []byte, spans []Span, from int) int {
	for i := from; i < len(spans); i++ {
		if size := spans[i].End - spans[i].Start; size > excelDigits && size <= longestID &&
			word.Load(buf, int(spans[i].Start))&(word.Ones*0xf0) == word.Ones*'0' {
			return i
		}
	}
	return len(spans)
}
