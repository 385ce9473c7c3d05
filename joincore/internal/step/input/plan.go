package input

import (
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// NewPlan checks one side's tests and combined columns against its table's. The
// plan has no key yet. Its columns are among named, which has the combined ones too.
func NewPlan(options *spec.Step, side spec.Side, columns *table.Columns) (plan Plan, named *table.Columns, err error) {
	where, err := filter.New(options.InputTests(side), options.BlankKeys, columns)
	if err != nil {
		return Plan{}, nil, err
	}
	plan = Plan{Where: where}
	named = columns
	for _, combination := range options.Combinations(side) {
		if named.Has(combination.Name) {
			return Plan{}, nil, fault.New(fault.Column, "a combined column cannot be named %s, as %s has such a column", human.Quote(combination.Name), columns.Label).
				Try("Choose another name.")
		}
		var parts []int
		var origins []table.Origin
		for _, ref := range combination.Columns {
			column, err := columns.FindFor(strings.TrimSpace(ref), "to combine")
			if err != nil {
				return Plan{}, nil, err
			}
			parts, origins = append(parts, column), slices.Concat(origins, columns.Origins[column])
		}
		for i := range origins {
			origins[i].IsPart = true
		}
		id := table.ID{Role: table.Combined, Maker: options.Stage, Index: len(plan.Combine)*len(spec.Sides) + int(side)}
		plan.Combine = append(plan.Combine, parts)
		named = named.With(id, combination.Name, origins)
	}
	return plan, named, nil
}
