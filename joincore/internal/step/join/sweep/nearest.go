package sweep

import (
	"bytes"

	"mrjoin/joincore/internal/step/join/partner"
)

// findNearest merges the two sides, and gives each left run the nearer of the right runs on either side of it.
func (s *sweep) findNearest() {
	ruler := s.rule.Ruler()
	// lower and higher are the right runs around the left one. beyond follows higher, and takes its part when
	// higher equals the left value and equal values are excluded.
	var left, lower, higher, beyond run
	stepUp := func() {
		if lower.exists() {
			s.close(&lower)
		}
		lower, higher, beyond = higher, beyond, lower
		s.right.next(&beyond)
	}
	s.right.next(&higher)
	s.right.next(&beyond)
	for s.left.next(&left) {
		for higher.exists() && bytes.Compare(higher.key, left.key) < 0 {
			stepUp()
		}
		above := &higher
		if isEqual := higher.exists() && bytes.Equal(higher.key, left.key); isEqual && ruler.ExcludeEqual {
			above = &beyond
		} else if isEqual {
			stepUp()
		}
		chosen := above
		switch ruler.Choose(lower.tailIfSameGroup(&left), left.tail(), above.tailIfSameGroup(&left)) {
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
	for lower.exists() || higher.exists() {
		stepUp()
	}
}
