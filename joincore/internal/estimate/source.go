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
	surveyed map[input.Inquiry]*input.Evidence
}

func newSource(t *table.Table, j *Join) *source {
	s := &source{Table: t, Join: j, surveyed: map[input.Inquiry]*input.Evidence{}}
	s.Plan.SkipBad = j.Options.BadRows == spec.SkipBadRows
	return s
}

// splits are short, as the budget is small.
func (s *source) splits() []*table.Split { return s.Table.CutEvenly(&s.Budget) }

// newKey makes one half of a key out of the source's own columns, from which those of the side all come.
func (s *source) newKey(of *side, half keys.Spec, seed uint64) key {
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
	}
	return made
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

// survey returns the evidence on one of the source's columns, or on a hidden one.
func (s *source) survey(inquiry input.Inquiry) (*input.Evidence, error) {
	if seen, isSurveyed := s.surveyed[inquiry]; isSurveyed {
		return seen, nil
	}
	whole := input.Table{Table: s.Table, Named: s.Table.Columns, Plan: input.Plan{Combine: s.Plan.Combine}}
	for _, parts := range s.Plan.Combine {
		whole.Named = whole.Named.With("", []table.Origin{{Table: s.Table, Column: parts[0], IsPart: true}})
	}
	evidence, err := whole.Survey(s.Runner, []input.Inquiry{inquiry})
	if err != nil {
		return nil, err
	}
	s.surveyed[inquiry] = &evidence[0]
	return &evidence[0], nil
}

// settle fills in the forms of a key's two halves. It leaves it to the run to ask about a column that does not settle its notation.
func settle(options *spec.Options, sources [2]*source, halves [2]key) error {
	for part := range halves[spec.Left].Columns {
		forms := [2]*keys.Form{&halves[spec.Left].Forms[part], &halves[spec.Right].Forms[part]}
		var seen [2]*input.Evidence
		for side, s := range sources {
			inquiry, ok := input.InquiryFor(halves[side].Columns[part], forms[side])
			if !ok {
				break
			}
			evidence, err := s.survey(inquiry)
			if err != nil {
				return err
			}
			seen[side] = evidence
		}
		if seen[spec.Left] != nil && !input.Fill(forms, seen, options) {
			return errUnknown
		}
	}
	return nil
}
