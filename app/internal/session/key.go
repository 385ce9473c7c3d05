package session

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/engine"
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
func (s *Session) BothRead() bool {
	return s.Slots[spec.Left].Readable() && s.Slots[spec.Right].Readable()
}

func (s *Session) keyFits() bool {
	return len(s.Options.On) > 0 && !slices.ContainsFunc(s.Options.On, func(pair spec.KeyPair) bool {
		return s.Slots[spec.Left].Column(pair.Left) < 0 || s.Slots[spec.Right].Column(pair.Right) < 0
	})
}

// Ready reports whether the join can start.
func (s *Session) Ready() bool {
	return s.BothRead() && s.keyFits() && !s.keyPending && s.Activity == nil
}

// Suggesting reports whether the key is still being looked for.
func (s *Session) Suggesting() bool { return s.keyPending }

// settleKey keeps a chosen key that still fits, and otherwise takes the best suggestion.
func (s *Session) settleKey() {
	if !s.BothRead() {
		return
	}
	if s.Recipe == "" {
		s.Options.Select = slices.DeleteFunc(slices.Clone(s.Options.Select), s.isMissing)
	}
	// A recipe's key is never replaced in silence: the screen shows what is missing.
	s.keyPending = s.Suggested || len(s.Options.On) == 0 || !s.keyFits() && s.Recipe == ""
	s.suggesting++
	request, job, left, right := s.suggesting, s.job(), s.Slots[spec.Left].Preview, s.Slots[spec.Right].Preview
	s.host.Background(func() func() {
		// Without suggestions the user picks the key, and the run reports what is wrong.
		candidates, _ := s.host.Engine.Suggest(context.Background(), job, left, right)
		return func() {
			if request != s.suggesting {
				return
			}
			if s.Candidates = candidates; s.keyPending {
				s.Options.On, s.Suggested, s.keyPending = nil, len(candidates) > 0, false
				if s.Suggested {
					s.Options.On = []spec.KeyPair{candidates[0].Pair}
				}
			}
		}
	})
}

func (s *Session) isMissing(selector string) bool {
	side, ref, _ := strings.Cut(selector, ".")
	if side == spec.Left.String() {
		return s.Slots[spec.Left].Column(ref) < 0
	}
	return s.Slots[spec.Right].Column(ref) < 0
}

// SetKey makes the user's choice of key. A pair may still lack a column.
func (s *Session) SetKey(pairs []spec.KeyPair) {
	s.Options.On, s.Suggested, s.keyPending = pairs, false, false
}

// SetRule switches a key rule on or off. Exact excludes the others.
func (s *Session) SetRule(rule spec.Rule, on bool) {
	rules := slices.DeleteFunc(slices.Clone(s.Options.Keys), func(r spec.Rule) bool {
		return r == rule || on && (r == spec.Exact || rule == spec.Exact)
	})
	if on {
		rules = append(rules, rule)
	}
	s.Options.Keys = rules
}

// SetKind chooses the kind of join, and drops what it cannot go with.
func (s *Session) SetKind(kind spec.Kind) {
	if s.Options.How = kind; kind.Filters() {
		s.Options.Select = slices.DeleteFunc(slices.Clone(s.Options.Select), func(c string) bool { return strings.HasPrefix(c, "right.") })
	}
}
