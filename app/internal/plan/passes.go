package plan

import (
	"slices"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/spec"
)

// Pass is one of a join's, as it is in force.
type Pass struct {
	key.Pass
	// Index counts from 0.
	Index int
	Pairs []key.Pair

	join *Step
}

func (s *Step) readPasses(layouts []key.Layout) {
	s.Key.Passes = nil
	for index, pass := range key.PassesOf(&s.InForce, layouts) {
		s.Key.Passes = append(s.Key.Passes, &Pass{Pass: pass, Index: index, Pairs: pass.Pairs(s.In[spec.Left]), join: s})
	}
}

// FirstPass is the only one of most joins.
func (s *Step) FirstPass() *Pass { return s.Key.Passes[0] }

// HasPasses reports whether a join has more than one.
func (s *Step) HasPasses() bool { return len(s.Or) > 0 }

// Pairs lists those of all passes.
func (k *Key) Pairs() []key.Pair {
	return slices.Concat(lists.Map(k.Passes, func(pass *Pass) []key.Pair { return pass.Pairs })...)
}

// IsWhole reports whether the pass has all its columns.
func (p *Pass) IsWhole() bool {
	return len(p.Pairs) > 0 && !slices.ContainsFunc(p.Pairs, key.Pair.IsHalf)
}

// editPasses starts from the key in force, so a suggested one becomes the user's.
func (s *Step) editPasses(edit func([]key.Pass) []key.Pass, staysGuess bool) Edit {
	left := s.In[spec.Left]
	pairsOf := func(passes []key.Pass) []key.Pair {
		return slices.Concat(lists.Map(passes, func(pass key.Pass) []key.Pair { return pass.Pairs(left) })...)
	}
	return func(d *document.Document) {
		chosen := d.Step(s.ID)
		passes := key.PassesOf(&chosen.Options, chosen.Layouts)
		old := pairsOf(passes)
		if s.Key.Suggested {
			passes[0].SetPairs(s.FirstPass().Pairs, left)
		}
		passes = edit(passes)
		chosen.Layouts = key.SetPasses(&chosen.Options, passes)
		now := pairsOf(passes)
		key.DropCombined(&chosen.Options, old, now)
		if key.Has(now, key.AddsUp) {
			chosen.Match = spec.MatchOnce
		}
		chosen.IsGuess = staysGuess && s.Key.InDoubt
		chosen.RestoreGuard()
	}
}

// AddPass ends the join with one whose columns are yet to be chosen.
func (s *Step) AddPass() Edit {
	var added key.Pass
	added.SetPairs([]key.Pair{{}}, nil)
	return s.editPasses(func(passes []key.Pass) []key.Pass { return append(passes, added) }, true)
}

// Remove takes the pass out of a join that has others.
func (p *Pass) Remove() Edit {
	return p.join.editPasses(func(passes []key.Pass) []key.Pass { return lists.Without(passes, p.Index) }, p.Index > 0)
}

// Move has it change places with the pass before it, for -1, or with the one after it, for 1.
func (p *Pass) Move(by int) Edit {
	return p.join.editPasses(func(passes []key.Pass) []key.Pass {
		return slices.Insert(lists.Without(passes, p.Index), p.Index+by, passes[p.Index])
	}, min(p.Index, p.Index+by) > 0)
}

// Choose changes the options that the pass has of its own. edit replaces a list, and does not write into it.
func (p *Pass) Choose(edit func(*spec.Options)) Edit {
	return p.join.Choose(func(o *spec.Options) { edit(o.Pass(p.Index)) })
}

// SetKey makes the user's choice of key.
func (p *Pass) SetKey(pairs []key.Pair) Edit {
	return p.join.editPasses(func(passes []key.Pass) []key.Pass {
		passes[p.Index].SetPairs(pairs, p.join.In[spec.Left])
		return passes
	}, p.Index > 0)
}

// EditPair changes one pair of the key, which may be a new one.
func (p *Pass) EditPair(index int, edit func(*key.Pair)) Edit {
	return p.SetKey(key.Edited(p.Pairs, index, edit))
}

// TakeKey makes a runner-up the key, under the rules by which it was rated.
func (p *Pass) TakeKey(on []spec.KeyPair) Edit {
	rated := key.Pass{Options: spec.Options{On: on, Keys: p.Keys, Rules: p.Rules}}
	return p.SetKey(rated.Pairs(p.join.In[spec.Left]))
}

// Combine has one side of a pair be several columns, joined by a space.
func (p *Pass) Combine(index int, side spec.Side, refs []string) Edit {
	made := spec.Combination{Name: strings.Join(refs, " + "), Columns: refs}
	for p.join.In[side].Index(made.Name) >= 0 {
		made.Name += "'"
	}
	return func(d *document.Document) {
		chosen := d.Step(p.join.ID)
		combinations := [2]*[]spec.Combination{&chosen.LeftCombine, &chosen.RightCombine}[side]
		*combinations = append(lists.Only(*combinations, func(other spec.Combination) bool { return other.Name != made.Name }), made)
		p.EditPair(index, func(pair *key.Pair) { pair.SetColumn(side, made.Name) })(d)
	}
}

// PickColumn gives a column to the first pass that lacks one, or else to the last.
func (s *Step) PickColumn(side spec.Side, ref string) Edit {
	passes := s.Key.Passes
	pass := passes[len(passes)-1]
	if at := slices.IndexFunc(passes, func(pass *Pass) bool { return !pass.IsWhole() }); at >= 0 {
		pass = passes[at]
	}
	return pass.SetKey(key.WithColumn(pass.Pairs, side, ref))
}

// Untried lists the suggested pairs whose columns no pass has.
func (s *Step) Untried() (untried []spec.KeyPair) {
	for _, candidate := range s.Key.Candidates {
		isTried := func(pair key.Pair) bool {
			return !pair.IsHalf() && (pair.Left == candidate.Pair.Left || pair.Right == candidate.Pair.Right)
		}
		if !slices.ContainsFunc(s.Key.Pairs(), isTried) {
			untried = append(untried, candidate.Pair)
		}
	}
	return untried
}
