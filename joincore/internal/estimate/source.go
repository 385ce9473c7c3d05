package estimate

import (
	"slices"

	"mrjoin/joincore/internal/step/join/input"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// source is a table of files, with the join that opened it and all that is wanted of its rows.
type source struct {
	Table *table.Table
	*Join
	reading
	// dates has the evidence on the columns that have been surveyed, as keys often share one.
	dates map[int]keys.DateEvidence
}

func newSource(t *table.Table, j *Join) *source {
	s := &source{Table: t, Join: j, dates: map[int]keys.DateEvidence{}}
	s.Plan.SkipBad = j.Options.BadRows == spec.SkipBadRows
	return s
}

// splits are short, as the budget is small.
func (s *source) splits() []*table.Split { return s.Table.CutEvenly(&s.Budget) }

// newKey makes one half of j's key out of the source's own columns, from which those of the side all come.
func (s *source) newKey(j *Join, of *side, columns []int, seed uint64) (key, error) {
	made := key{Spec: of.Key, Seed: seed}
	for _, column := range columns {
		var parts []int
		for _, part := range of.parts(column) {
			parts = append(parts, of.columns.Origins[part][0].Column)
		}
		own := parts[0]
		if column >= of.columns.Count {
			own = s.combine(parts)
		}
		made.Columns = append(made.Columns, own)
		if !slices.Contains(made.Rules, spec.Date) {
			continue
		}
		order, err := s.dateOrder(own, notation.AskedOrder(j.Options.DateOrder, of.named.Origins[column]))
		if err != nil {
			return key{}, err
		}
		made.DateOrders = append(made.DateOrders, order)
	}
	return made, nil
}

// combine returns the hidden column that is made of some others.
func (s *source) combine(parts []int) int {
	at := slices.IndexFunc(s.Plan.Combine, func(known []int) bool { return slices.Equal(known, parts) })
	if at < 0 {
		at = len(s.Plan.Combine)
		s.Plan.Combine = append(s.Plan.Combine, parts)
	}
	return s.Table.Count + at
}

// dateOrder leaves it to the run to ask about a column that does not settle its order.
func (s *source) dateOrder(column int, asked spec.DateOrder) (spec.DateOrder, error) {
	if _, isSurveyed := s.dates[column]; !isSurveyed {
		surveyed := input.Table{Table: s.Table, Plan: input.Plan{Combine: s.Plan.Combine, Key: keys.Spec{Columns: []int{column}}}}
		evidence, err := surveyed.DateEvidence(s.Runner)
		if err != nil {
			return "", err
		}
		s.dates[column] = evidence[0]
	}
	seen := s.dates[column]
	order, ok := seen.Order(asked)
	if !ok {
		return "", errUnknown
	}
	return order, nil
}
