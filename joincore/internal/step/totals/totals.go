// Package totals makes one row of each group of rows, in order of first appearance.
//
// Its mappers are those of the step before it. Each holds a combiner, which adds
// rows up as they are made and shuffles one record for each group that it saw.
// Reducers add those up. A second, small shuffle puts the groups back in order.
// All sums are exact decimals, so the result does not depend on who added what.
package totals

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Plan is what the combiners and the reducers share.
type Plan struct {
	// GroupBy ends with so many Twins of its other columns. In a finished row, those follow the totals.
	GroupBy []int
	Twins   int `json:",omitempty"`
	// GroupRules has the rules by which the cells of each such column are told apart.
	GroupRules [][]spec.Rule
	// BlankWords count as blank cells.
	BlankWords []string `json:",omitempty"`
	Totals     []Total
	Reducers   int
	Seed       uint64
	// Traced has the combiners and the reducers tell what they did with each record.
	Traced bool `json:",omitempty"`
}

// Total is a spec.Total with its column found.
type Total struct {
	Op     spec.Operation
	Column int
	// Twin, if not 0, is the column whose cells are read in place of its own.
	Twin int `json:",omitempty"`
	// Rules tell the values of a distinct total apart.
	Rules []spec.Rule `json:",omitempty"`
	// Decimal is "" until a value has been met that needs it.
	Decimal spec.Decimal `json:",omitempty"`
}

func (t *Total) readsAmounts() bool { return t.Op != spec.Count && t.Op != spec.Distinct }

// Mappers is a step whose last tasks can hand their rows to a Combiner.
type Mappers interface {
	// Columns describes those rows.
	Columns() *table.Columns
	// TestsOn returns the tests that a row of a file must have passed to be part of those rows.
	TestsOn(*table.Table) filter.Filter
	// Combine runs the step, and calls take with what each of those tasks combined, in the order of their rows.
	Combine(c *step.Context, in *table.Table, plan *Plan, take func(*Partial) error) error
}

// Step is planned totals.
type Step struct {
	// Mappers make the rows.
	Mappers Mappers

	plan    Plan
	groupBy []string
	columns *table.Columns
}

// New checks the groups and totals against the columns of the rows.
func New(options *spec.Options, rows *table.Columns) (*Step, error) {
	s := &Step{columns: rows.Derive(), plan: Plan{BlankWords: options.BlankKeys}}
	for _, ref := range options.GroupBy {
		column, err := rows.FindFor(ref, "to group by")
		if err != nil {
			return nil, err
		}
		s.plan.GroupBy = append(s.plan.GroupBy, column)
		s.groupBy = append(s.groupBy, rows.Ref(column))
		s.columns.Add(rows.Name(column), rows.Origins[column]...)
	}
	for _, total := range options.Totals {
		if err := s.addTotal(total, rows); err != nil {
			return nil, err
		}
	}
	// Cells that are spelled alike but mean different things are different groups.
	for place, column := range s.plan.GroupBy {
		if twin := rows.TwinOf(column); twin != 0 {
			s.plan.GroupBy = append(s.plan.GroupBy, twin)
			s.plan.Twins++
			s.columns.Add(rows.Name(twin), rows.Origins[twin]...)
			s.columns.SetTwin(place, s.columns.Count-1)
		}
	}
	for _, column := range s.plan.GroupBy {
		s.plan.GroupRules = append(s.plan.GroupRules, rulesFor(rows, column))
	}
	return s, nil
}

// rulesFor makes 10.50 and 10.5 one value in a column of numbers.
func rulesFor(rows *table.Columns, column int) []spec.Rule {
	if !rows.IsVaried(column) {
		return nil
	}
	return table.ValueRules(rows.KindsOf(column))
}

func (s *Step) addTotal(total spec.Total, rows *table.Columns) error {
	planned := Total{Op: total.Op}
	name := string(total.Op)
	if total.Op != spec.Count {
		column, err := rows.FindFor(total.Column, "to total")
		if err != nil {
			return err
		}
		planned.Column = column
		planned.Rules = rulesFor(rows, column)
		name += "_" + rows.Name(column)
	}
	if planned.readsAmounts() {
		planned.Twin = rows.TwinOf(planned.Column)
		if !rows.KindsOf(planned.Column).Has(kind.Text) {
			planned.Decimal = spec.DecimalPoint
		}
	}
	s.plan.Totals = append(s.plan.Totals, planned)
	s.columns.Add(name)
	return nil
}

// Columns implements step.Step.
func (s *Step) Columns() *table.Columns { return s.columns }

// Inputs returns the places of the column indexes that the totals read, for a plan to move them.
func (s *Step) Inputs() []*int {
	var indexes []*int
	for i := range s.plan.GroupBy {
		indexes = append(indexes, &s.plan.GroupBy[i])
	}
	for i := range s.plan.Totals {
		total := &s.plan.Totals[i]
		if total.Op != spec.Count {
			indexes = append(indexes, &total.Column)
		}
		if total.Twin != 0 {
			indexes = append(indexes, &total.Twin)
		}
	}
	return indexes
}

// Run implements step.Step. in is the table that Mappers take.
func (s *Step) Run(c *step.Context, in *table.Table, out *table.Collector) error {
	for _, total := range s.plan.Totals {
		if !total.readsAmounts() {
			continue
		}
		if err := notation.ShowOwnCurrencies(s.Mappers.Columns(), total.Column); err != nil {
			return err
		}
	}
	plan := s.plan
	plan.Totals, plan.Seed, plan.Reducers = slices.Clone(plan.Totals), rand.Uint64(), cmp.Or(c.Options.Reducers, c.Workers)
	if len(plan.GroupBy) == 0 {
		plan.Reducers = 1
	}
	plan.Traced = !c.Untraced && in.Size <= report.SmallTable
	mappers := c.Within("map")
	partials, err := s.combine(mappers, in, &plan)
	if err != nil {
		return err
	}
	s.noteBookings(&c.Log, partials)
	defer mappers.Remove(task.Rows)
	return s.reduce(c, &plan, partials, out)
}

// combine runs the mappers. Few columns hold a value such as 1.200, so none is surveyed
// for its decimal mark until one is met. The mappers then start again.
func (s *Step) combine(c *step.Context, in *table.Table, plan *Plan) ([]*Partial, error) {
	for {
		var partials []*Partial
		before := c.Log
		err := s.Mappers.Combine(c, in, plan, func(partial *Partial) error {
			if partial.Stop != nil {
				return partial.Stop
			}
			partials = append(partials, partial)
			return nil
		})
		stop, stopped := errors.AsType[*Stop](err)
		if !stopped {
			return partials, err
		}
		c.Remove(task.Everything)
		c.Log = before
		column := plan.Totals[stop.Total].Column
		if !stop.Unsettled {
			return nil, s.explain(c, stop)
		}
		mark, err := notation.Decimal(c, s.Mappers.Columns(), column)
		if err != nil {
			return nil, err
		}
		for i := range plan.Totals {
			if plan.Totals[i].Column == column {
				plan.Totals[i].Decimal = mark
			}
		}
	}
}

func (s *Step) reduce(c *step.Context, plan *Plan, partials []*Partial, out *table.Collector) error {
	summary := &report.Totals{GroupBy: s.groupBy, Reducers: plan.Reducers}
	var combined []shuffle.Segment
	var mappers []step.Mapper
	for _, partial := range partials {
		combined = append(combined, partial.Segments...)
		mappers = append(mappers, step.Mapper{Rows: partial.Rows, Segments: partial.Segments})
		summary.CombineInputRecords += partial.Rows
	}
	summary.ReduceShuffleBytes, summary.CombineOutputRecords = shuffle.Total(combined)

	// Many groups are put in order by several tasks, each for the rows of some of the mappers.
	const bytesPerPart = 8 << 20
	parts, last := int(min(summary.ReduceShuffleBytes/bytesPerPart+1, int64(len(partials)), 64)), partials[len(partials)-1].Mapper
	results, calls := make([]reduceResult, plan.Reducers), make([]*task.Call, plan.Reducers)
	for i, segments := range shuffle.ByPartition(plan.Reducers, combined) {
		args := reduceArgs{Partition: sorting.Partition{Segments: segments}, Plan: plan, Mappers: last + 1, Parts: parts}
		calls[i] = reduceOp.Call(task.Numbered(report.Total, "total", fault.NoTable, i), task.Reduced, args, &results[i])
	}
	if err := c.Run(calls...); err != nil {
		return err
	}
	if clash := firstClash(results); clash != nil {
		return s.explainClash(c, clash, partials)
	}
	var groups []shuffle.Segment
	written := make([]int64, plan.Reducers)
	for i, result := range results {
		_, written[i] = shuffle.Total(result.Segments)
		groups = append(groups, result.Segments...)
		summary.Groups, summary.SpilledRecords = summary.Groups+written[i], summary.SpilledRecords+result.Spilled
	}
	_, spilled, err := sorting.WriteInOrder(c.Runner, report.Total, "order groups", shuffle.ByPartition(parts, groups), out)
	summary.SpilledRecords += spilled
	c.Report.Totals, c.Trace.Totals = summary, step.TraceShuffle(written, mappers)
	c.Trace.Calls = traceCalls(c, partials, results)
	return err
}
