package duplicates

import (
	"slices"

	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// tie is a verdict with the keys that each of its sides names.
type tie struct {
	keys [2][]uint32
	yes  bool
}

// register finds the keys that verdicts name, in any letter case.
type register struct {
	book *alike.Book
	// parts has each choice of columns that some verdicts are on.
	parts    [][]int
	verdicts []namedVerdict
	named    map[name][]uint32
}

// name is a key's cells in one choice of columns.
type name struct {
	choice int
	cells  string
}

type namedVerdict struct {
	names [2]name
	yes   bool
}

func newRegister(key keys.Spec, sets []alike.VerdictSet) *register {
	r := &register{book: alike.NewBook([2]keys.Spec{key, key}), named: map[name][]uint32{}}
	places := map[[2]name]int{}
	for _, set := range sets {
		choice := r.choiceOf(set.Parts)
		for _, verdict := range set.Verdicts {
			left := r.nameOf(choice, r.book.Spread(set.Parts, verdict.Left))
			right := r.nameOf(choice, r.book.Spread(set.Parts, verdict.Right))
			pair := [2]name{{choice, min(left.cells, right.cells)}, {choice, max(left.cells, right.cells)}}
			if _, isKnown := places[pair]; !isKnown {
				places[pair] = len(r.verdicts)
				r.verdicts = append(r.verdicts, namedVerdict{names: pair})
			}
			r.verdicts[places[pair]].yes = verdict.Yes
			r.named[left] = nil
			r.named[right] = nil
		}
	}
	return r
}

func (r *register) choiceOf(parts []int) int {
	parts = slices.Compact(slices.Sorted(slices.Values(parts)))
	if at := slices.IndexFunc(r.parts, func(known []int) bool { return slices.Equal(known, parts) }); at >= 0 {
		return at
	}
	r.parts = append(r.parts, parts)
	return len(r.parts) - 1
}

func (r *register) nameOf(choice int, cells []string) name {
	forms := r.book.Forms(spec.Left, cells)
	var own []string
	for _, part := range r.parts[choice] {
		own = append(own, alike.Folded(forms[part]))
	}
	return name{choice, keys.JoinParts(own)}
}

// see notes a key of the table, and reports whether a verdict names it.
func (r *register) see(cells []string, key uint32) (isNamed bool) {
	for choice := range r.parts {
		own := r.nameOf(choice, cells)
		if earlier, isKnown := r.named[own]; isKnown {
			r.named[own] = append(earlier, key)
			isNamed = true
		}
	}
	return isNamed
}

// ties comes once all keys have been seen, in any order.
func (r *register) ties() []tie {
	for _, named := range r.named {
		slices.Sort(named)
	}
	ties := make([]tie, len(r.verdicts))
	for i, verdict := range r.verdicts {
		ties[i] = tie{[2][]uint32{r.named[verdict.names[0]], r.named[verdict.names[1]]}, verdict.yes}
	}
	return ties
}
