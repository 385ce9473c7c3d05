package workspace

import (
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Chosen returns a join's choices as the user made them, paused ones too.
func (w *Workspace) Chosen(number int) spec.Options { return w.state.Joins[number].Options }

// Choose changes a join's choices. edit replaces a list, and does not write into it.
func (w *Workspace) Choose(number int, edit func(*spec.Options)) {
	w.change(func(s *state) { edit(&s.Joins[number].Options) })
}

// SetFilter replaces one of a join's tests, or for an index of -1 adds one.
func (w *Workspace) SetFilter(number, index int, test spec.Test) {
	w.Choose(number, func(o *spec.Options) {
		o.Where = slices.Clone(o.Where)
		if index >= 0 && index < len(o.Where) {
			o.Where[index] = test
		} else if !slices.Contains(o.Where, test) {
			o.Where = append(o.Where, test)
		}
	})
}

// SetTotals replaces a join's groups and totals. A choice of columns was made for other ones, and goes.
func (w *Workspace) SetTotals(number int, groupBy []string, totals []spec.Total) {
	w.change(func(s *state) {
		j := &s.Joins[number]
		if !slices.Equal(j.GroupBy, groupBy) || !slices.Equal(j.Totals, totals) {
			j.setTotals(groupBy, totals)
		}
	})
}

// SortBy makes a column the result's only sort key, or its last one.
func (w *Workspace) SortBy(key spec.SortKey, afterOthers bool) {
	w.Choose(len(w.Plan.Joins)-1, func(o *spec.Options) {
		others := only(o.Sort, func(other spec.SortKey) bool { return afterOthers && other.Column != key.Column })
		o.Sort = append(others, key)
	})
}

// AddJoin joins the result with one more table, which may be nil for now.
func (w *Workspace) AddJoin(table *Table) {
	w.View, w.Editing = TablesView, len(w.state.Joins)
	w.change(func(s *state) {
		s.Joins, s.Places = append(s.Joins, join{}), append(s.Places, nil)
		s.use(len(s.Places)-1, table)
	})
}

// RemoveJoin takes a join out, and leaves its right table on hand. What followed it follows the join before, if there is one.
func (w *Workspace) RemoveJoin(number int) {
	w.change(func(s *state) {
		s.use(number+1, nil)
		s.moveSources(func(column source) source {
			if column.place == number+1 {
				column.place = Nowhere
			} else if column.place > number+1 {
				column.place--
			}
			return column
		})
		removed := s.Joins[number]
		s.Joins, s.Places = without(s.Joins, number), without(s.Places, number+1)
		if len(s.Joins) == 0 {
			s.Joins, s.Places, s.Recipe = make([]join, 1), append(s.Places, nil), ""
			return
		}
		if number > 0 {
			s.Joins[number-1].adopt(&removed)
			return
		}
		for _, option := range spec.AllOptions {
			if option.Scope == spec.WholeJob {
				option.Copy(&s.Joins[0].Options, &removed.Options)
			}
		}
		s.Joins[0].adopt(&removed)
	})
}

// adopt takes on the filters of a removed join, and each of its other steps where it has none of that kind.
func (j *join) adopt(removed *join) {
	j.shareMeanings(removed)
	j.Where = slices.Concat(j.Where, removed.Where)
	if j.Rename == nil {
		j.Rename = removed.Rename
	}
	if j.GroupBy == nil && j.Totals == nil {
		j.GroupBy, j.Totals = removed.GroupBy, removed.Totals
		j.Untotalled = removed.Untotalled
	}
	if j.Sort == nil {
		j.Sort = removed.Sort
	}
	if j.Keep == nil && removed.Seen != nil {
		j.Keep, j.Seen = removed.Keep, removed.Seen
	} else if j.Seen != nil {
		// A column that the removed join hid must not pass for a new one.
		hidden := arrangement{removed.Keep, removed.Seen}.hidden()
		j.Seen = slices.Concat(j.Seen, only(hidden, func(ref string) bool { return !slices.Contains(j.Seen, ref) }))
	}
}

// Swap exchanges the first two tables, with the choices that belong to each.
func (w *Workspace) Swap() {
	planned := &w.Plan.Joins[0]
	partners := planned.keyPartners()
	w.change(func(s *state) {
		s.Places[0], s.Places[1] = s.Places[1], s.Places[0]
		s.moveSources(func(column source) source {
			if partner, isKey := partners[column.ref]; isKey && column.place == 0 {
				// Only the left key is in the result, so its partner takes over its choices.
				column.ref = partner
			} else if column.ref != "" && (column.place == 0 || column.place == 1) {
				column.place = 1 - column.place
			}
			return column
		})
		j := &s.Joins[0]
		j.LeftWhere, j.RightWhere = j.RightWhere, j.LeftWhere
		j.LeftCombine, j.RightCombine = j.RightCombine, j.LeftCombine
		turnKey(&j.Options, planned.Pairs, planned.Tables[spec.Left])
		j.Verdicts = changed(j.Verdicts, (*verdicts).turn)
		turnKey(&j.Example, pairsOf(&j.Example, conditionLine{}, nil), nil)
		if j.Expect != "" {
			j.Expect = j.Expect[2:] + ":" + j.Expect[:1]
		}
		// These speak of the right table, which is now another.
		j.Select, j.Preset.Match = nil, ""
		if j.Match != spec.MatchOnce {
			j.Match = ""
		}
	})
}

// turnKey has each pair's columns change sides, and its rules go by the new left one. A range loses its upper end.
func turnKey(o *spec.Options, pairs []Pair, left *engine.Heading) {
	o.On, o.Similar, o.Between = changed(o.On, turnPair), changed(o.Similar, turnPair), spec.Range{Value: o.Between.Low, Low: o.Between.Value}
	turnPair(&o.Nearest)
	turnPair(&o.Contains)
	o.Rules = changed(o.Rules, func(given *spec.PairRules) {
		if i := slices.IndexFunc(pairs, func(pair Pair) bool { return sameColumn(left, pair.Left, given.Column) }); i >= 0 {
			given.Column = pairs[i].Right
		}
	})
}

func turnPair(pair *spec.KeyPair) { pair.Left, pair.Right = pair.Right, pair.Left }

// keyPartners has the Ref of each right key column, by that of the left one.
func (j *PlannedJoin) keyPartners() map[string]string {
	partners := map[string]string{}
	left, right := j.Tables[spec.Left], j.Tables[spec.Right]
	for _, pair := range j.Options.On {
		if from, to := left.Index(pair.Left), right.Index(pair.Right); from >= 0 && to >= 0 {
			partners[left.Columns[from].Ref] = right.Columns[to].Ref
		}
	}
	return partners
}
