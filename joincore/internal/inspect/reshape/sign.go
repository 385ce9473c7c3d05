package reshape

import (
	"slices"
	"strings"

	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// signings looks for an amount on each side, of which one or both have their sign apart from the figure.
func (s *search) signings() []proposal {
	isCombined := len(s.options.LeftCombine)+len(s.options.RightCombine) > 0
	repeats := s.told.Left.RepeatedKeys > 0 && s.told.Right.RepeatedKeys > 0
	if !s.missesMany() && !isCombined && !repeats {
		return nil
	}
	lefts := s.amounts(spec.Left)
	if lefts == nil {
		return nil
	}
	rights := s.amounts(spec.Right)
	var best [2]amount
	most := 0
	for _, left := range lefts {
		for _, right := range rights {
			if fit := s.fit([2]amount{left, right}); fit > most {
				best = [2]amount{left, right}
				most = fit
			}
		}
	}
	if most == 0 {
		return nil
	}
	return s.eitherWay(best)
}

// fit is 0 for two amounts that need no step, or have too little in common.
func (s *search) fit(pair [2]amount) int {
	left, right := pair[spec.Left], pair[spec.Right]
	if left.formulas == nil && right.formulas == nil || slices.Contains(s.keyColumns(spec.Left), left.mark) {
		return 0
	}
	shared := 0
	for size := range left.sizes {
		if right.sizes[size] {
			shared++
		}
	}
	if s.partFor(pair) >= 0 {
		return shared + len(left.sizes)
	}
	// A key without amounts is in doubt only if it finds nothing, or too much.
	isInDoubt := s.told.Left.Matched == 0 || s.told.ExtraRows > 0
	if !isInDoubt || shared < 2 || 2*shared < min(len(left.sizes), len(right.sizes)) {
		return 0
	}
	return shared
}

// partFor returns the pair of the key that holds figures of both amounts, or -1.
func (s *search) partFor(pair [2]amount) int {
	for part := range s.options.On {
		if s.holds(spec.Left, part, pair[spec.Left]) && s.holds(spec.Right, part, pair[spec.Right]) {
			return part
		}
	}
	return -1
}

func (s *search) holds(side spec.Side, part int, a amount) bool {
	t := s.Tables[side]
	column := s.keyColumns(side)[part]
	if combined := column - (t.Named.Count - len(t.Combine)); combined >= 0 {
		return slices.Equal(slices.Sorted(slices.Values(t.Combine[combined])), a.columns)
	}
	return slices.Contains(a.columns, column)
}

// eitherWay leaves the direction to the trials, as a bank's credit is its customer's debit.
func (s *search) eitherWay(pair [2]amount) (proposals []proposal) {
	turned := spec.Right
	if pair[spec.Right].formulas == nil {
		turned = spec.Left
	}
	for direction := range pair[turned].formulas {
		var directions [2]int
		directions[turned] = direction
		proposals = append(proposals, s.signing(pair, directions))
	}
	return proposals
}

func (s *search) signing(pair [2]amount, directions [2]int) proposal {
	var refs [2]string
	var words, formulas []string
	p := proposal{examples: []report.Pair{}, judge: s.judgeSigning}
	for _, side := range spec.Sides {
		a := pair[side]
		refs[side] = s.ref(side, a.columns[0])
		if a.formulas == nil {
			continue
		}
		refs[side] = s.freeName(side, "Signed amount")
		added := spec.Addition{Name: refs[side], Formula: a.formulas[directions[side]]}
		p.remedy.Before = append(p.remedy.Before, s.preparation(side, spec.Options{Add: []spec.Addition{added}}))
		words = append(words, a.words)
		formulas = append(formulas, added.Formula)
	}
	p.options = s.withKey(s.keyWithAmounts(pair, spec.KeyPair{Left: refs[spec.Left], Right: refs[spec.Right]}))
	p.options.Rules = s.withRules(p.options.Rules, refs[spec.Left], []spec.Rule{spec.Amount})
	p.words = strings.Join(words, " ") + " Make one signed amount, as " + strings.Join(formulas, " and as ") + ", and join on it."
	before := p.remedy.Before
	p.remedy = spec.RemedyFor("Make one signed amount", &p.options, s.changed(&p.options)...)
	p.remedy.Before = before
	return p
}

// keyWithAmounts puts them in the place of their figures, or else beside a key that finds something.
func (s *search) keyWithAmounts(pair [2]amount, signed spec.KeyPair) []spec.KeyPair {
	on := slices.Clone(s.options.On)
	if part := s.partFor(pair); part >= 0 {
		on[part] = signed
		return on
	}
	if s.told.Left.Matched == 0 {
		return []spec.KeyPair{signed}
	}
	return append(on, signed)
}

// judgeSigning also speaks where pairs would go, as those are of a payment and its refund, or of different amounts.
func (s *search) judgeSigning(p *proposal, tried *report.Step) (isWorth bool, loss string) {
	was, matched := s.told.Left.Matched, tried.Left.Matched
	keeps, err := s.keepsPairs(p)
	switch {
	case err != nil:
		return false, ""
	case keeps:
		return matched > was, ""
	}
	return 4*matched >= 3*was, "As it is, the join pairs rows whose signed amounts differ, such as a payment and its refund."
}
