package alike

import (
	"slices"

	"mrjoin/joincore/spec"
)

// respell gives each yes whose right key is not among those present the first that differs from it only in letter case.
func (b *Book) respell(sets []VerdictSet, present [][]string) (respelt []VerdictSet) {
	for _, set := range sets {
		exact := chapter{parts: slices.Compact(slices.Sorted(slices.Values(set.Parts))), caselessFrom: b.parts()}
		caseless := chapter{parts: exact.parts, caselessFrom: b.similarFrom}
		isPresent := map[string]bool{}
		spellings := map[string][]string{}
		for _, cells := range slices.Backward(present) {
			forms := b.Forms(spec.Right, cells)
			isPresent[exact.keyOf(forms)] = true
			spellings[caseless.keyOf(forms)] = cells
		}
		set.Verdicts = slices.Clone(set.Verdicts)
		for i, verdict := range set.Verdicts {
			forms := b.Forms(spec.Right, b.Spread(set.Parts, verdict.Right))
			if cells := spellings[caseless.keyOf(forms)]; cells != nil && !isPresent[exact.keyOf(forms)] {
				set.Verdicts[i].Right = nil
				for _, part := range set.Parts {
					set.Verdicts[i].Right = append(set.Verdicts[i].Right, cells[part])
				}
			}
		}
		respelt = append(respelt, set)
	}
	return respelt
}
