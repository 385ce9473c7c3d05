package workspace

import (
	"context"
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Column returns the index of the previewed column that a run would take ref to name, or -1.
func (s *Slot) Column(ref string) int {
	if s.Preview == nil || ref == "" {
		return -1
	}
	column, failure := s.Preview.Find(ref)
	if failure != nil {
		return -1
	}
	return column
}

// IsCombined reports whether ref names one of a side's combined columns, which no preview has.
func (w *Workspace) IsCombined(side spec.Side, ref string) bool {
	return engine.NamesCombined(&w.Options, side, ref)
}

func (w *Workspace) hasColumn(side spec.Side, ref string) bool {
	return w.IsCombined(side, ref) || w.Slots[side].Column(ref) >= 0
}

// KeyTrouble is the failure that a run would have with the key's columns, or nil.
func (w *Workspace) KeyTrouble() *fault.Error {
	if !w.BothRead() || w.keyPending {
		return nil
	}
	for _, pair := range w.Options.On {
		for _, side := range spec.Sides {
			if ref := pair.Of(side); ref != "" && !w.hasColumn(side, ref) {
				_, failure := w.Slots[side].Preview.Find(ref)
				return failure
			}
		}
	}
	return nil
}

// BothRead reports whether both tables' columns are known.
func (w *Workspace) BothRead() bool {
	return w.Slots[spec.Left].Readable() && w.Slots[spec.Right].Readable()
}

func (w *Workspace) keyFits() bool {
	return len(w.Options.On) > 0 && !slices.ContainsFunc(w.Options.On, func(pair spec.KeyPair) bool {
		return !w.hasColumn(spec.Left, pair.Left) || !w.hasColumn(spec.Right, pair.Right)
	})
}

// Ready reports whether the join can start.
func (w *Workspace) Ready() bool {
	return w.BothRead() && w.keyFits() && !w.keyPending && w.Activity == nil
}

// Suggesting reports whether the key is still being looked for.
func (w *Workspace) Suggesting() bool { return w.keyPending }

// KeyInDoubt reports whether the key is a suggestion that the command would not take unasked.
func (w *Workspace) KeyInDoubt() bool {
	return w.Suggested && !w.keyPending && len(w.Candidates) > 0 && !report.Obvious(w.Candidates)
}

// settleKey keeps a chosen key that still fits, and otherwise takes the best suggestion.
func (w *Workspace) settleKey() {
	if !w.BothRead() {
		return
	}
	if w.Recipe == "" {
		w.Options.Select = slices.DeleteFunc(slices.Clone(w.Options.Select), w.isMissing)
	}
	// A recipe's key is never replaced in silence: the screen shows what is missing.
	w.keyPending = w.Suggested || len(w.Options.On) == 0 || !w.keyFits() && w.Recipe == ""
	w.suggesting++
	request, job, left, right := w.suggesting, w.job(), w.Slots[spec.Left].Preview, w.Slots[spec.Right].Preview
	w.host.Background(func() func() {
		// Without suggestions the user picks the key, and the run reports what is wrong.
		candidates, _ := w.host.Engine.Suggest(context.Background(), job, left, right)
		return func() {
			if request != w.suggesting {
				return
			}
			w.Candidates = candidates
			if w.keyPending {
				w.Options.On, w.Suggested, w.keyPending = nil, len(candidates) > 0, false
				if w.Suggested {
					w.Options.On = []spec.KeyPair{candidates[0].Pair}
				}
			}
			w.startWantedRun()
		}
	})
}

func (w *Workspace) isMissing(selector string) bool {
	side, ref, _ := spec.CutSide(selector)
	return !isStar(selector) && !w.hasColumn(side, ref)
}

// isStar reports whether a selector stands for all columns of its side.
func isStar(selector string) bool {
	_, ref, _ := spec.CutSide(selector)
	return ref == "*"
}

// SetKey makes the user's choice of key. A pair may still lack a column.
func (w *Workspace) SetKey(pairs []spec.KeyPair) {
	w.Options.On, w.Suggested, w.keyPending = pairs, false, false
}

// SetRule switches a key rule on or off. Exact excludes the others.
func (w *Workspace) SetRule(rule spec.Rule, on bool) {
	rules := slices.DeleteFunc(slices.Clone(w.Options.Keys), func(r spec.Rule) bool {
		return r == rule || on && (r == spec.Exact || rule == spec.Exact)
	})
	if on {
		rules = append(rules, rule)
	}
	w.Options.Keys = rules
}

// SetKind chooses the kind of join, and drops what it cannot go with.
func (w *Workspace) SetKind(kind spec.Kind) {
	w.Options.How = kind
	if kind.Filters() {
		w.Options.Select = slices.DeleteFunc(slices.Clone(w.Options.Select), func(selector string) bool {
			side, _, _ := spec.CutSide(selector)
			return side == spec.Right && !isStar(selector)
		})
	}
}
