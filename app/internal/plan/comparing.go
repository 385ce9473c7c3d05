package plan

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Comparison is a join, for what it has to do with two versions of a table.
type Comparison struct{ *Step }

// SetKind chooses which rows a join keeps. The choices that only a comparison has go when it does.
func (s *Step) SetKind(kind spec.Kind) Edit {
	return func(d *document.Document) {
		chosen := d.Step(s.ID)
		chosen.How = kind
		switch {
		case kind == spec.Compare:
			chosen.Match = ""
		case s.How == spec.Compare:
			if key.Has(s.Key.Pairs(), key.AddsUp) {
				chosen.Match = spec.MatchOnce
			}
			chosen.Ignore = nil
			chosen.Changed = ""
			chosen.Tolerance = ""
			chosen.Rules = lists.Only(chosen.Rules, s.isForKey)
			for _, filter := range (Comparison{s}).filtersOn(engine.ChangeRole, engine.ChangedColumnsRole) {
				d.Remove(filter.ID)
			}
		}
	}
}

// HasSameColumns reports whether the tables look like two versions of one.
func (c Comparison) HasSameColumns() bool {
	old, current := c.In[spec.Left], c.In[spec.Right]
	return old != nil && current != nil && old.HasHeader() && current.HasHeader() && len(old.Columns) == len(current.Columns) &&
		!slices.Contains(old.Partners(current, [2][]int{}), -1)
}

// Columns lists those that both tables have beside the equal keys, as each table names them.
func (c Comparison) Columns() (both []spec.KeyPair) {
	old, current := c.In[spec.Left], c.In[spec.Right]
	if old == nil || current == nil {
		return nil
	}
	var keys [2][]int
	for _, side := range spec.Sides {
		keys[side] = IndexesIn(c.In[side], lists.Map(c.InForce.On, func(pair spec.KeyPair) string { return pair.Of(side) }))
	}
	for column, partner := range old.Partners(current, keys) {
		if partner >= 0 {
			both = append(both, spec.KeyPair{Left: old.Columns[column].Ref, Right: current.Columns[partner].Ref})
		}
	}
	return both
}

// goesByWholeRows reports whether the engine would, if no key were named. A tolerance or a changed column needs a row to keep its partner.
func (c Comparison) goesByWholeRows() bool {
	return c.How == spec.Compare && !report.Obvious(c.Key.Candidates) && c.Changed == "" && c.Tolerance == "" && c.wholeRows() != nil
}

// wholeRows is the key that the engine then takes.
func (c Comparison) wholeRows() []spec.KeyPair {
	return lists.Only(c.Columns(), func(pair spec.KeyPair) bool { return !c.Ignores(pair.Left) })
}

// naming returns the test for a choice that names the same left column as ref.
func (s *Step) naming(ref string) func(string) bool {
	return func(other string) bool { return key.SameColumn(s.In[spec.Left], ref, other) }
}

// Ignores reports whether a left column is left out.
func (c Comparison) Ignores(ref string) bool {
	return slices.ContainsFunc(c.InForce.Ignore, c.naming(ref))
}

// RulesOf returns those by which a left column is compared.
func (c Comparison) RulesOf(ref string) []spec.Rule {
	for _, given := range c.InForce.Rules {
		if c.naming(ref)(given.Column) {
			return given.Rules
		}
	}
	return nil
}

func (s *Step) compares(ref string) bool {
	c := Comparison{s}
	return s.How == spec.Compare && !c.Ignores(ref) && slices.ContainsFunc(c.Columns(), func(pair spec.KeyPair) bool { return s.naming(ref)(pair.Left) })
}

// SetIgnored leaves a left column out, or takes it in again.
func (c Comparison) SetIgnored(ref string, on bool) Edit {
	return c.Choose(func(o *spec.Options) {
		o.Ignore = lists.Only(o.Ignore, func(other string) bool { return !c.naming(ref)(other) })
		if on {
			o.Ignore = append(o.Ignore, ref)
		}
	})
}

// SetRules gives a compared column its own.
func (c Comparison) SetRules(ref string, rules []spec.Rule) Edit {
	return c.Choose(func(o *spec.Options) {
		o.Rules = lists.Only(o.Rules, func(given spec.PairRules) bool { return !c.naming(ref)(given.Column) })
		if len(rules) > 0 {
			o.Rules = append(o.Rules, spec.PairRules{Column: ref, Rules: rules})
		}
	})
}

// Focus is one count of a comparison: a kind of change, or a column that changed. The zero Focus is all changes.
type Focus struct{ Change, Column string }

// filtersOn lists the later steps that only test a column which the comparison has worked out.
func (c Comparison) filtersOn(roles ...engine.Role) []*Step {
	return lists.Only(c.Branch.Steps[c.Index():], func(s *Step) bool {
		if len(s.Where) != 1 {
			return false
		}
		column := s.Meant[spec.Left][s.Where[0].Column]
		return column.Maker == int(c.ID) && slices.Contains(roles, column.Role)
	})
}

func (c Comparison) focusFilters() []*Step {
	return lists.Only(c.filtersOn(engine.ChangeRole), func(s *Step) bool { return s.Where[0].Is == spec.Equal })
}

// Focus returns the count whose rows are kept.
func (c Comparison) Focus() Focus {
	if index := c.In[spec.Left].Index(c.InForce.Changed); index >= 0 {
		return Focus{Column: c.In[spec.Left].Columns[index].Ref}
	}
	if filters := c.focusFilters(); filters != nil {
		return Focus{Change: filters[0].Where[0].Value}
	}
	return Focus{}
}

// FocusOn keeps the rows of one count, in place of another's. It is a step like any other filter.
func (c Comparison) FocusOn(focus Focus) Edit {
	return func(d *document.Document) {
		if c.Out == nil || c.How != spec.Compare {
			return
		}
		d.Step(c.ID).Changed = focus.Column
		for _, filter := range c.focusFilters() {
			d.Remove(filter.ID)
		}
		if focus.Change != "" {
			test := spec.Test{Column: c.Out.Columns[0].Ref, Is: spec.Equal, Value: focus.Change}
			d.Insert(d.After(c.ID), spec.FilterStep, spec.Options{Where: []spec.Test{test}})
		}
	}
}
