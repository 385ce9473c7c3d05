package sweep

import (
	"bytes"

	"mrjoin/joincore/internal/step/join/partner"
)

func (s *sweep) findNearest() {
	ruler := s.rule.Ruler()
	// lower and higher are the right runs around the left one. If higher is equal to it and does not count, beyond stands in.
	var left, lower, higher, beyond run
	stepUp := func() {
		if lower.isThere() {
			s.close(&lower)
		}
		lower, higher, beyond = higher, beyond, lower
		s.right.next(&beyond)
	}
	s.right.next(&higher)
	s.right.next(&beyond)
	for s.left.next(&left) {
		for higher.isThere() && bytes.Compare(higher.key, left.key) < 0 {
			stepUp()
		}
		above := &higher
		if isEqual := higher.isThere() && bytes.Equal(higher.key, left.key); isEqual && ruler.ExcludeEqual {
			above = &beyond
		} else if isEqual {
			stepUp()
		}
		chosen := above
		switch ruler.Choose(lower.tailBeside(&left), left.tail(), above.tailBeside(&left)) {
		case partner.Lower:
			chosen = &lower
		case partner.Neither:
			continue
		case partner.Higher:
		}
		chosen.lefts += left.size()
		s.matched(&left, chosen.size())
		s.pairRuns(&left, chosen)
	}
	for lower.isThere() || higher.isThere() {
		stepUp()
	}
}
