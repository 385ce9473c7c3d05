// Package estimate tells what share of a join's left rows would find a partner, without joining.
//
// One pass draws left rows at random, and keeps the hashes of their keys. Another reads the right table
// for the rows that have those hashes. Every task is short, holds little, and stores nothing.
package estimate

import (
	"slices"

	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Unknown returns so many rates that cannot be told.
func Unknown(count int) []report.Rate { return slices.Repeat([]report.Rate{{Share: -1}}, count) }

// Rates estimates the rate of a join on each of some keys. Its tables are files, and their tests are settled.
func Rates(c *step.Context, tables [2]*input.Table, candidates [][]spec.KeyPair) ([]report.Rate, error) {
	var sides [2]*side
	for i, t := range tables {
		sides[i] = &side{Table: t, Runner: c.Runner, surveyed: map[input.Inquiry]*input.Evidence{}}
	}
	rates := Unknown(len(candidates))
	var asked []*report.Rate
	for i, pairs := range candidates {
		isAdded, err := addKey(c.Options, sides, pairs)
		if err != nil {
			return nil, err
		}
		if isAdded {
			asked = append(asked, &rates[i])
		}
	}
	if asked == nil {
		return rates, nil
	}
	drawn, err := sides[spec.Left].sample()
	if err != nil || len(drawn.weights) == 0 {
		return rates, err
	}
	isFound, err := sides[spec.Right].lookUp(drawn.hashes)
	for key, rate := range asked {
		*rate = report.Rate{Share: drawn.shareOf(key, isFound), Exact: drawn.isWhole}
	}
	return rates, err
}

// side is one table of the join, with its half of each key that is asked about.
type side struct {
	*input.Table
	*task.Runner
	halves []key
	// surveyed has the evidence on columns, as keys often share one.
	surveyed map[input.Inquiry]*input.Evidence
}

// reading returns the arguments of a task that hashes the keys of a split.
func (s *side) reading(split *table.Split) reading {
	var columns []int
	for _, half := range s.halves {
		columns = append(columns, half.AllColumns()...)
	}
	return reading{s.ForKeys(split.Input, columns...), s.halves}
}

// addKey leaves it to the run to ask about a column that does not settle its notation. Such a key is not added.
func addKey(options *spec.Options, sides [2]*side, pairs []spec.KeyPair) (isAdded bool, _ error) {
	named := [2]*table.Columns{sides[spec.Left].Named, sides[spec.Right].Named}
	own, err := input.FindOwnRules(options, named[spec.Left])
	if err != nil {
		return false, err
	}
	halves, err := input.PlanKey(options, pairs, own, named)
	if err != nil {
		return false, err
	}
	for part := range pairs {
		forms := [2]*keys.Form{&halves[spec.Left].Forms[part], &halves[spec.Right].Forms[part]}
		var seen [2]*input.Evidence
		for i, s := range sides {
			if inquiry, ok := input.InquiryFor(halves[i].Columns[part], forms[i]); ok {
				if seen[i], err = s.survey(inquiry); err != nil {
					return false, err
				}
			}
		}
		if seen[spec.Left] != nil && !input.Fill(forms, seen, options) {
			return false, nil
		}
	}
	for i, s := range sides {
		s.halves = append(s.halves, key{Spec: halves[i], Seed: uint64(len(s.halves) + 1)})
	}
	return true, nil
}

func (s *side) survey(inquiry input.Inquiry) (*input.Evidence, error) {
	if s.surveyed[inquiry] == nil {
		evidence, err := s.Survey(s.Runner, []input.Inquiry{inquiry})
		if err != nil {
			return nil, err
		}
		s.surveyed[inquiry] = &evidence[0]
	}
	return s.surveyed[inquiry], nil
}
