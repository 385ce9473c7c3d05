package record

import (
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// putAliases gives each row of the batch the key that it stands for.
func (s *Reader) putAliases() {
	for i := range s.Rows {
		span := &s.spans[i]
		alias := s.aliases[string(s.Buf[span.Start:span.End])]
		s.chances[i] = spec.Certain
		if alias != nil && alias.Rows > 0 {
			alias.Rows--
			start := len(s.Buf)
			s.Buf = append(s.Buf, alias.Key...)
			*span = keys.Span{Start: uint32(start), End: uint32(len(s.Buf))}
			s.chances[i] = alias.Chance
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
