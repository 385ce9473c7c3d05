package sums

import (
	"cmp"
	"slices"
	"strconv"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/text/value"
)

const (
	// mostSteps bounds the sets that one search looks at.
	mostSteps = 50_000
	// mostChance is the greatest chance, of some set hitting an amount by accident, at which the one that hits it is taken.
	mostChance = 0.01
	// fewRows have so few sets that anyone would take the one that fits, however round its amounts are.
	fewRows = 4
	// setsShown is how many a doubt names.
	setsShown = 3
)

// part is an amount in whole units, and its place among those given.
type part struct {
	units  int64
	number int
}

// search goes through the sets whose sum may come near a target.
type search struct {
	// parts are in rising order. The target is positive.
	parts          []part
	target, margin int64

	chosen []int
	fits   [][]int
	// near counts the sets that miss the target by no more than the margin.
	near, steps int
}

// findSet returns the places of the amounts that add up to a target, or the doubt that keeps them from being taken, or neither.
func findSet(target value.Amount, amounts []value.Amount) ([]int, *Doubt) {
	s, ok := newSearch(target, amounts)
	if ok {
		s.extend(0, 0)
	}
	doubt := &Doubt{InReach: len(amounts)}
	isSum := func(set []int) bool { return len(set) > 1 }
	switch chance := float64(s.near) / float64(2*s.margin); {
	case len(s.fits) > 1 && slices.ContainsFunc(s.fits, isSum):
		doubt.Cause = SeveralFit
	case !ok || s.steps > mostSteps:
		doubt.Cause = TooMany
		return nil, doubt
	case !slices.ContainsFunc(s.fits, isSum):
		return nil, nil
	case chance > mostChance && len(s.parts) > fewRows:
		doubt.Cause = ByChance
	default:
		return s.fits[0], nil
	}
	for _, set := range s.fits {
		var named []value.Amount
		for _, number := range set {
			named = append(named, amounts[number])
		}
		doubt.Sets = append(doubt.Sets, spell(named))
	}
	return nil, doubt
}

// newSearch counts in the greatest unit that all the amounts are multiples of. It fails for amounts of too many digits.
func newSearch(target value.Amount, amounts []value.Amount) (s search, ok bool) {
	all := append(slices.Clone(amounts), target)
	places := slices.MaxFunc(all, func(a, b value.Amount) int { return a.Places() - b.Places() }).Places()
	var unit int64
	for number, amount := range all {
		digits := slices.DeleteFunc(amount.Round(places).Append(nil), func(c byte) bool { return c == '.' })
		units, err := strconv.ParseInt(string(digits), 10, 60) // Sums of them must not overflow.
		if err != nil {
			return s, false
		}
		s.parts = append(s.parts, part{units * int64(target.Sign()), number})
		unit = commonDivisor(unit, max(units, -units))
	}
	for i := range s.parts {
		s.parts[i].units /= unit
	}
	s.target = s.parts[len(amounts)].units
	s.margin = max(s.target/10, 5)
	s.parts = s.parts[:len(amounts)]
	few.Sort(s.parts, func(a, b part) int { return cmp.Compare(a.units, b.units) })
	// Unless credit notes could make up for it, an amount above the target is in no set.
	for len(s.parts) > 0 && s.parts[0].units > 0 && s.parts[len(s.parts)-1].units > s.target {
		s.parts = s.parts[:len(s.parts)-1]
	}
	return s, true
}

func commonDivisor(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// extend adds each part from one on to those chosen, which have a sum.
func (s *search) extend(from int, sum int64) {
	for i := from; i < len(s.parts) && s.steps <= mostSteps && len(s.fits) < setsShown; i++ {
		with := sum + s.parts[i].units
		if with > s.target+s.margin {
			return
		}
		s.steps++
		s.chosen = append(s.chosen, s.parts[i].number)
		// One row with the same amount is no sum, but it is a rival to any.
		if with == s.target {
			s.fits = append(s.fits, slices.Clone(s.chosen))
		} else if with >= s.target-s.margin && len(s.chosen) > 1 {
			s.near++
		}
		if room := int64(MostParts - len(s.chosen)); room > 0 && with+room*max(s.parts[len(s.parts)-1].units, 0) >= s.target-s.margin {
			s.extend(i+1, with)
		}
		s.chosen = s.chosen[:len(s.chosen)-1]
	}
}
