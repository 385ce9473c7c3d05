package workspace

import (
	"context"
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Key tells where a join's key came from.
type Key struct {
	// Candidates ranks the pairs that could be the key. Suggested says that the key is the first, not the user's.
	Candidates []report.Candidate
	Suggested  bool
	// Pending says that the key is still being looked for.
	Pending bool
}

// InDoubt reports whether the key is a suggestion that the command would not take unasked.
func (k *Key) InDoubt() bool { return k.Suggested && !report.Obvious(k.Candidates) }

type suggestion struct {
	candidates []report.Candidate
	answered   bool
}

func isHalf(pair spec.KeyPair) bool { return pair.Left == "" || pair.Right == "" }

// IsCombined reports whether ref names one of a side's combined columns, which no heading has.
func (j *PlannedJoin) IsCombined(side spec.Side, ref string) bool {
	return engine.NamesCombined(&j.Options, side, ref)
}

func (j *PlannedJoin) keyFits() bool {
	lacks := func(side spec.Side, ref string) bool {
		return ref != "" && !j.IsCombined(side, ref) && j.Tables[side].Index(ref) < 0
	}
	return len(j.Options.On) > 0 && !slices.ContainsFunc(j.Options.On, func(pair spec.KeyPair) bool {
		return lacks(spec.Left, pair.Left) || lacks(spec.Right, pair.Right)
	})
}

// settleKey keeps a chosen key that still fits, and otherwise takes the best suggestion.
func (w *Workspace) settleKey(p *Plan, number int) {
	planned := &p.Joins[number]
	found := w.suggest(p, number)
	planned.Key.Candidates = found.candidates
	// A recipe's key is never replaced in silence: the fault says what is missing.
	if planned.keyFits() || p.Recipe != "" && len(planned.Options.On) > 0 {
		return
	}
	planned.Options.On = nil
	planned.Key.Pending, planned.waiting = !found.answered, !found.answered
	if len(found.candidates) > 0 {
		planned.Options.On, planned.Key.Suggested = []spec.KeyPair{found.candidates[0].Pair}, true
	}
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

// SetKey makes the user's choice of key. A pair may still lack a column.
func (w *Workspace) SetKey(number int, pairs []spec.KeyPair) {
	w.change(func(s *state) {
		s.Joins[number].On = pairs
		s.Joins[number].restoreGuard()
	})
}

// SetKeyColumn changes one side of one pair of the key, which may be a new pair.
func (w *Workspace) SetKeyColumn(number, pair int, side spec.Side, ref string) {
	pairs := slices.Clone(w.Plan.Joins[number].Options.On)
	if pair >= len(pairs) {
		pair, pairs = len(pairs), append(pairs, spec.KeyPair{})
	}
	*[2]*string{&pairs[pair].Left, &pairs[pair].Right}[side] = ref
	w.SetKey(number, pairs)
}

// PickKeyColumn is SetKeyColumn for the first pair that lacks this side, or else the last.
func (w *Workspace) PickKeyColumn(number int, side spec.Side, ref string) {
	pairs := w.Plan.Joins[number].Options.On
	if slices.ContainsFunc(pairs, func(pair spec.KeyPair) bool { return pair.Of(side) == ref }) {
		w.SetKey(number, pairs)
		return
	}
	pair := slices.IndexFunc(pairs, func(pair spec.KeyPair) bool { return pair.Of(side) == "" })
	if pair < 0 {
		pair = max(len(pairs)-1, 0)
	}
	w.SetKeyColumn(number, pair, side, ref)
}

// SetRule switches a key rule on or off. Exact excludes the others.
func (w *Workspace) SetRule(number int, rule spec.Rule, on bool) {
	w.Choose(number, func(o *spec.Options) {
		o.Keys = only(o.Keys, func(other spec.Rule) bool {
			return other != rule && (!on || other != spec.Exact && rule != spec.Exact)
		})
		if on {
			o.Keys = append(o.Keys, rule)
		}
	})
}
