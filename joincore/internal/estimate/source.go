package estimate

import (
	"slices"

	"mrjoin/joincore/internal/step/join/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// source is a table of files, with the join that opened it and all that is wanted of its rows.
type source struct {
	Table *table.Table
	*Join
	reading
	// surveyed has the evidence on columns, as keys often share one.
	surveyed map[input.Inquiry]input.Evidence
}

func newSource(t *table.Table, j *Join) *source {
	s := &source{Table: t, Join: j, surveyed: map[input.Inquiry]input.Evidence{}}
	s.Plan.SkipBad = j.Options.BadRows == spec.SkipBadRows
	return s
}

// splits are short, as the budget is small.
func (s *source) splits() []*table.Split { return s.Table.CutEvenly(&s.Budget) }

// newKey makes one half of j's key out of the source's own columns, from which those of the side all come.
func (s *source) newKey(j *Join, of *side, half keys.Spec, seed uint64) (key, error) {
	made := key{Spec: half.Clone(), Seed: seed}
	for i, column := range half.Columns {
		var parts []int
		for _, part := range of.parts(column) {
			parts = append(parts, of.columns.Origins[part][0].Column)
		}
		own := parts[0]
		if column >= of.columns.Count {
			own = s.combine(parts)
		}
		made.Columns[i] = own
		if err := s.settle(j, own, &made.Forms[i], of.named.Origins[column]); err != nil {
			return key{}, err
		}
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

// settle leaves it to the run to ask about a column that does not settle its notation.
func (s *source) settle(j *Join, column int, form *keys.Form, origins []table.Origin) error {
	inquiry, ok := input.InquiryFor(column, form)
	if !ok {
		return nil
	}
	if _, isSurveyed := s.surveyed[inquiry]; !isSurveyed {
		whole := input.Table{Table: s.Table, Plan: input.Plan{Combine: s.Plan.Combine}}
		evidence, err := whole.Survey(s.Runner, []input.Inquiry{inquiry})
		if err != nil {
			return err
		}
		s.surveyed[inquiry] = evidence[0]
	}
	seen := s.surveyed[inquiry]
	if !seen.Fill(form, j.Options, origins) {
		return errUnknown
	}
	return nil
}
