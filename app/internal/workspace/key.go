package workspace

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Column finds a key column in a side's preview as the engine would, or returns -1.
func (s *Slot) Column(ref string) int {
	if s.Preview == nil || ref == "" {
		return -1
	}
	columns := s.Preview.Columns
	if i := slices.IndexFunc(columns, func(c engine.Column) bool { return c.Ref == ref }); i >= 0 {
		return i
	}
	if i := slices.IndexFunc(columns, func(c engine.Column) bool {
		return s.Preview.HasHeader && strings.EqualFold(strings.TrimSpace(c.Name), strings.TrimSpace(ref))
	}); i >= 0 {
		return i
	}
	if position, err := strconv.Atoi(ref); err == nil && position >= 1 && position <= len(columns) {
		return position - 1
	}
	return -1
}

// BothRead reports whether both tables' columns are known.
func (w *Workspace) BothRead() bool {
	return w.Slots[spec.Left].Readable() && w.Slots[spec.Right].Readable()
}

func (w *Workspace) keyFits() bool {
	return len(w.Options.On) > 0 && !slices.ContainsFunc(w.Options.On, func(pair spec.KeyPair) bool {
		return w.Slots[spec.Left].Column(pair.Left) < 0 || w.Slots[spec.Right].Column(pair.Right) < 0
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
			if w.Candidates = candidates; w.keyPending {
				w.Options.On, w.Suggested, w.keyPending = nil, len(candidates) > 0, false
				if w.Suggested {
					w.Options.On = []spec.KeyPair{candidates[0].Pair}
				}
			}
		}
	})
}

func (w *Workspace) isMissing(selector string) bool {
	side, ref, _ := strings.Cut(selector, ".")
	if side == spec.Left.String() {
		return w.Slots[spec.Left].Column(ref) < 0
	}
	return w.Slots[spec.Right].Column(ref) < 0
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
	if w.Options.How = kind; kind.Filters() {
		w.Options.Select = slices.DeleteFunc(slices.Clone(w.Options.Select), func(c string) bool { return strings.HasPrefix(c, "right.") })
	}
}
