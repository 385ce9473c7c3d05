package workspace

import (
	"context"
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Key tells where a join's key came from.
type Key struct {
	// Candidates ranks the pairs that could be the key. Suggested says that the key is the first, not the user's.
	Candidates []report.Candidate
	Suggested  bool
}

// InDoubt reports whether the key is a suggestion that the command would not take unasked.
func (k *Key) InDoubt() bool { return k.Suggested && !report.Obvious(k.Candidates) }

type suggestion struct {
	candidates []report.Candidate
	answered   bool
}

// IsCombined reports whether ref names one of a side's combined columns, which no heading has.
func (j *PlannedJoin) IsCombined(side spec.Side, ref string) bool {
	return engine.NamesCombined(&j.Options, side, ref)
}

// IsPlain reports whether only equal keys match.
func (j *PlannedJoin) IsPlain() bool {
	return j.Options.Pairs == nil && !slices.ContainsFunc(j.Pairs, func(pair Pair) bool { return pair.Is != Equal })
}

// RelationsFor lists those that one pair can have beside the others.
func (j *PlannedJoin) RelationsFor(index int) []Relation {
	others := without(j.Pairs, index)
	switch {
	case slices.ContainsFunc(others, Pair.IsCondition):
		return []Relation{Equal}
	case slices.ContainsFunc(others, func(pair Pair) bool { return pair.Is == Similar }):
		return []Relation{Equal, Similar}
	}
	return Relations
}

func (j *PlannedJoin) keyFits() bool {
	for _, pair := range j.Pairs {
		for _, side := range spec.Sides {
			lacks := func(ref string) bool { return ref != "" && !j.IsCombined(side, ref) && j.Tables[side].Index(ref) < 0 }
			if slices.ContainsFunc(pair.Of(side), lacks) {
				return false
			}
		}
	}
	return len(j.Pairs) > 0
}

// settleKey keeps a chosen key that still fits, and otherwise takes the best suggestion.
func (w *Workspace) settleKey(p *Plan, number int) {
	planned := &p.Joins[number]
	found := w.suggest(p, number)
	planned.Key.Candidates = found.candidates
	// A recipe's key is never replaced in silence: the fault says what is missing.
	if planned.keyFits() || p.Recipe != "" && len(planned.Pairs) > 0 {
		return
	}
	dropKey(&planned.Options)
	planned.waiting = !found.answered
	if len(found.candidates) > 0 {
		planned.Options.On, planned.Key.Suggested = []spec.KeyPair{found.candidates[0].Pair}, true
	}
	planned.Pairs = pairsOf(&planned.Options, conditionLine{}, planned.Tables[spec.Left])
}

// suggest asks once for each two tables, whatever is chosen for their join.
func (w *Workspace) suggest(p *Plan, number int) *suggestion {
	job := p.job(number + 1)
	step := job.Options.Step(number)
	*step = spec.Options{Left: step.Left, Right: step.Right, LeftFiles: step.LeftFiles, RightFiles: step.RightFiles, BadRows: step.BadRows, Then: step.Then}
	signature := p.sign(job.Options)
	if found := w.suggestions[signature]; found != nil {
		return found
	}
	found := &suggestion{}
	w.suggestions[signature] = found
	w.host.Background(func() func() {
		// Without suggestions the user picks the key, and the run reports what is wrong.
		candidates, _ := w.host.Engine.SuggestKeys(context.Background(), job, number)
		return func() {
			*found = suggestion{candidates, true}
			w.settle()
		}
	})
	return found
}

// SetKey makes the user's choice of key.
func (w *Workspace) SetKey(number int, pairs []Pair) {
	w.change(func(s *state) { w.setKey(s, number, pairs) })
}

// TakeKey makes a runner-up the key, under the rules by which it was rated.
func (w *Workspace) TakeKey(number int, on []spec.KeyPair) {
	planned := &w.Plan.Joins[number]
	w.SetKey(number, pairsOf(&spec.Options{On: on, Keys: planned.Options.Keys, Rules: planned.Options.Rules}, conditionLine{}, planned.Tables[spec.Left]))
}

func (w *Workspace) setKey(s *state, number int, pairs []Pair) {
	s.Joins[number].setPairs(pairs, w.Plan.Joins[number].Tables[spec.Left])
	s.Joins[number].restoreGuard()
}

// withEdit returns a join's key with one pair changed, which may be a new one.
func (j *PlannedJoin) withEdit(index int, edit func(*Pair)) []Pair {
	pairs := slices.Clone(j.Pairs)
	if index >= len(pairs) {
		index, pairs = len(pairs), append(pairs, Pair{})
	}
	edit(&pairs[index])
	return pairs
}

// EditPair changes one pair of the key.
func (w *Workspace) EditPair(number, index int, edit func(*Pair)) {
	w.SetKey(number, w.Plan.Joins[number].withEdit(index, edit))
}

// SetRelation changes what must hold within a pair, which keeps the rules that it can still follow.
func (w *Workspace) SetRelation(number, index int, is Relation) {
	w.EditPair(number, index, func(pair *Pair) {
		if is != Between {
			pair.High = ""
		}
		pair.Is, pair.Rules = is, only(pair.Rules, is.Takes)
	})
}

// SetColumn sets a pair's left column or its first right one.
func (p *Pair) SetColumn(side spec.Side, ref string) { *[2]*string{&p.Left, &p.Right}[side] = ref }

// PickKeyColumn gives a column to the first pair that lacks one on its side, or else to the last pair.
func (w *Workspace) PickKeyColumn(number int, side spec.Side, ref string) {
	pairs := w.Plan.Joins[number].Pairs
	having := func(ref string) int {
		return slices.IndexFunc(pairs, func(pair Pair) bool { return slices.Contains(pair.Of(side), ref) })
	}
	if having(ref) >= 0 {
		w.SetKey(number, pairs)
		return
	}
	index := having("")
	if index < 0 {
		index = max(len(pairs)-1, 0)
	}
	w.EditPair(number, index, func(pair *Pair) {
		if side == spec.Right && pair.Is == Between && pair.Right != "" && pair.High == "" {
			pair.High = ref
		} else {
			pair.SetColumn(side, ref)
		}
	})
}

// Combine has one side of a pair be several columns, joined by a space.
func (w *Workspace) Combine(number, index int, side spec.Side, refs []string) {
	planned := &w.Plan.Joins[number]
	made := spec.Combination{Name: strings.Join(refs, " + "), Columns: refs}
	for planned.Tables[side].Index(made.Name) >= 0 {
		made.Name += "'"
	}
	w.change(func(s *state) {
		j := &s.Joins[number]
		combinations := [2]*[]spec.Combination{&j.LeftCombine, &j.RightCombine}[side]
		*combinations = append(only(*combinations, func(other spec.Combination) bool { return other.Name != made.Name }), made)
		w.setKey(s, number, planned.withEdit(index, func(pair *Pair) { pair.SetColumn(side, made.Name) }))
	})
}
