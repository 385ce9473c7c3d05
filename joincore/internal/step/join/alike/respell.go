package alike

import (
	"slices"

	"mrjoin/joincore/spec"
)

// respell gives each yes whose right key is not among those present the first that folds alike.
func (b *Book) respell(sets []VerdictSet, present [][]string) (respelt []VerdictSet) {
	for _, set := range sets {
		exact := chapter{parts: slices.Compact(slices.Sorted(slices.Values(set.Parts))), foldedFrom: b.parts()}
		folded := chapter{parts: exact.parts, foldedFrom: b.similarFrom}
		isPresent := map[string]bool{}
		spellings := map[string][]string{}
		for _, cells := range slices.Backward(present) {
			forms := b.Forms(spec.Right, cells)
			isPresent[exact.keyOf(forms)] = true
			spellings[folded.keyOf(forms)] = cells
		}
		set.Verdicts = slices.Clone(set.Verdicts)
		for i, verdict := range set.Verdicts {
			forms := b.Forms(spec.Right, b.Spread(set.Parts, verdict.Right))
			if cells := spellings[folded.keyOf(forms)]; cells != nil && !isPresent[exact.keyOf(forms)] {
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
