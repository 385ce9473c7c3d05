package record

import (
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// putAliases gives each row of the batch the key that it stands for.
func (s *Reader) putAliases() {
	for i := range s.Rows {
		span := &s.spans[i]
		alias, has := s.aliases[string(s.Buf[span.Start:span.End])]
		s.chances[i] = spec.Certain
		if has {
			start := len(s.Buf)
			s.Buf = append(s.Buf, alias.Key...)
			*span, s.chances[i] = keys.Span{Start: uint32(start), End: uint32(len(s.Buf))}, alias.Chance
		}
	}
	s.Buf = word.Room(s.Buf, 0)
}

// addScores ends each value of the batch with the chance of its alias.
func (s *Reader) addScores() {
	for i := range s.Batch {
		start := len(s.Buf)
		s.Buf = append(append(s.Buf, s.Batch[i].ValueIn(s.Buf)...), ',')
		if s.aliases == nil || s.chances[i] == spec.Certain {
			s.Buf = append(s.Buf, '1')
		} else {
			s.Buf = append(s.Buf, s.chances[i].String()...)
		}
		s.Batch[i].Value = keys.Span{Start: uint32(start), End: uint32(len(s.Buf))}
	}
	s.Buf = word.Room(s.Buf, 0)
}

// IsSimilar reports whether a row of the batch has another key than its own, and by similarity alone.
func (s *Reader) IsSimilar(row int) bool {
	return s.chances[row] < spec.Certain && !alike.IsRuledOut(s.Batch[row].KeyIn(s.Buf))
}
