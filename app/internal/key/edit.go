package key

import (
	"slices"

	"mrjoin/joincore/spec"
)

// Edited returns the pairs with one changed, which may be a new one.
func Edited(pairs []Pair, index int, edit func(*Pair)) []Pair {
	pairs = slices.Clone(pairs)
	if index >= len(pairs) {
		index = len(pairs)
		pairs = append(pairs, Pair{})
	}
	edit(&pairs[index])
	return pairs
}

// WithColumn gives a column to the first pair that lacks one on its side, or else to the last pair.
func WithColumn(pairs []Pair, side spec.Side, ref string) []Pair {
	having := func(ref string) int {
		return slices.IndexFunc(pairs, func(pair Pair) bool { return slices.Contains(pair.Of(side), ref) })
	}
	if having(ref) >= 0 {
		return pairs
	}
	index := having("")
	if index < 0 {
		index = max(len(pairs)-1, 0)
	}
	return Edited(pairs, index, func(pair *Pair) {
		if slices.Index(pair.Of(side), "") == 1 {
			pair.Second[side] = ref
		} else {
			pair.SetColumn(side, ref)
		}
	})
}
