package workspace

import (
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// SetKind chooses which rows a join keeps. The choices that only a comparison has go when it does.
func (w *Workspace) SetKind(number int, kind spec.Kind) {
	planned := &w.Plan.Joins[number]
	w.Choose(number, func(o *spec.Options) {
		if kind == spec.Compare {
			o.Match = ""
		} else if o.How == spec.Compare {
			o.Ignore, o.Changed, o.Rules = nil, "", only(o.Rules, planned.isForKey)
			o.Where = only(o.Where, func(test spec.Test) bool { return !planned.testsChange(test) })
		}
		o.How = kind
	})
}

// HasSameColumns reports whether a join's tables look like two versions of one.
func (j *PlannedJoin) HasSameColumns() bool {
	old, current := j.Tables[spec.Left], j.Tables[spec.Right]
	return old != nil && current != nil && old.HasHeader() && current.HasHeader() && len(old.Columns) == len(current.Columns) &&
		!slices.Contains(old.Partners(current, [2][]int{}), -1)
}

// Comparable lists the columns that both tables have beside the equal keys, as each table names them.
func (j *PlannedJoin) Comparable() (both []spec.KeyPair) {
	var key [2][]int
	for _, side := range spec.Sides {
		for _, pair := range j.Options.On {
			key[side] = append(key[side], indexesIn(j.Tables[side], []string{pair.Of(side)})...)
		}
	}
	old, current := j.Tables[spec.Left], j.Tables[spec.Right]
	if old == nil || current == nil {
		return nil
	}
	for column, partner := range old.Partners(current, key) {
		if partner >= 0 {
			both = append(both, spec.KeyPair{Left: old.Columns[column].Ref, Right: current.Columns[partner].Ref})
		}
	}
	return both
}

// naming returns the test for a choice that names the same left column as ref.
func (j *PlannedJoin) naming(ref string) func(string) bool {
	return func(other string) bool { return sameColumn(j.Tables[spec.Left], ref, other) }
}

// Ignores reports whether a left column is left out of the comparison.
func (j *PlannedJoin) Ignores(ref string) bool {
	return slices.ContainsFunc(j.Options.Ignore, j.naming(ref))
}

// RulesOf returns the rules by which a left column is compared.
func (j *PlannedJoin) RulesOf(ref string) []spec.Rule {
	for _, given := range j.Options.Rules {
		if j.naming(ref)(given.Column) {
			return given.Rules
		}
	}
	return nil
}

func (j *PlannedJoin) isForKey(given spec.PairRules) bool {
	return namesLeft(j.Pairs, j.Tables[spec.Left], given.Column)
}

func (j *PlannedJoin) compares(ref string) bool {
	return j.Options.How == spec.Compare && !j.Ignores(ref) &&
		slices.ContainsFunc(j.Comparable(), func(pair spec.KeyPair) bool { return j.naming(ref)(pair.Left) })
}

// pauseIdleRules leaves out the choices for columns that are not there, or are not compared.
func (j *PlannedJoin) pauseIdleRules() {
	o := &j.Options
	o.Ignore = only(o.Ignore, func(ref string) bool {
		return max(j.Tables[spec.Left].Index(ref), j.Tables[spec.Right].Index(ref)) >= 0
	})
	o.Rules = only(o.Rules, func(given spec.PairRules) bool { return j.isForKey(given) || j.compares(given.Column) })
	if o.Changed != "" && !j.compares(o.Changed) {
		o.Changed = ""
	}
}

// SetIgnored leaves a left column out of a comparison, or takes it in again.
func (w *Workspace) SetIgnored(number int, ref string, on bool) {
	isThis := w.Plan.Joins[number].naming(ref)
	w.Choose(number, func(o *spec.Options) {
		o.Ignore = only(o.Ignore, func(other string) bool { return !isThis(other) })
		if on {
			o.Ignore = append(o.Ignore, ref)
		}
	})
}

// SetComparedRules gives a compared column its rules.
func (w *Workspace) SetComparedRules(number int, ref string, rules []spec.Rule) {
	isThis := w.Plan.Joins[number].naming(ref)
	w.Choose(number, func(o *spec.Options) {
		o.Rules = only(o.Rules, func(given spec.PairRules) bool { return !isThis(given.Column) })
		if len(rules) > 0 {
			o.Rules = append(o.Rules, spec.PairRules{Column: ref, Rules: rules})
		}
	})
}

// Focus is one count of a comparison: a kind of change, or a column that changed. The zero Focus is all changes.
type Focus struct{ Change, Column string }

// roleOf returns that of the column which a test on the joined rows reads, if this join has worked it out.
func (j *PlannedJoin) roleOf(test spec.Test) (role engine.Role) {
	if index := j.Joined.Index(test.Column); index >= 0 && j.Joined.Columns[index].Index < 0 {
		role = j.Joined.Columns[index].Role
	}
	return role
}

func (j *PlannedJoin) testsChange(test spec.Test) bool {
	return j.roleOf(test) == engine.ChangeRole || j.roleOf(test) == engine.ChangedColumnsRole
}

func (j *PlannedJoin) picksChange(test spec.Test) bool {
	return j.roleOf(test) == engine.ChangeRole && test.Is == spec.Equal
}

// Focus returns the count whose rows a comparison keeps.
func (j *PlannedJoin) Focus() Focus {
	if index := j.Tables[spec.Left].Index(j.Options.Changed); index >= 0 {
		return Focus{Column: j.Tables[spec.Left].Columns[index].Ref}
	}
	if i := slices.IndexFunc(j.Options.Where, j.picksChange); i >= 0 {
		return Focus{Change: j.Options.Where[i].Value}
	}
	return Focus{}
}

// FocusOn has a comparison keep the rows of one count, in place of another's. It is a step like any other filter.
func (w *Workspace) FocusOn(number int, focus Focus) {
	planned := &w.Plan.Joins[number]
	if planned.Joined == nil || planned.Options.How != spec.Compare {
		return
	}
	w.Choose(number, func(o *spec.Options) {
		o.Changed, o.Where = focus.Column, only(o.Where, func(test spec.Test) bool { return !planned.picksChange(test) })
		if focus.Change != "" {
			o.Where = append(o.Where, spec.Test{Column: planned.Joined.Columns[0].Ref, Is: spec.Equal, Value: focus.Change})
		}
	})
}
