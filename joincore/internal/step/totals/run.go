package totals

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// Mappers is the work whose last tasks hand their rows to a Combiner.
type Mappers interface {
	// Size counts the bytes that they read, apart from a right table.
	Size() int64
	// Combine does that work, and calls take with what each task combined, in the order of their rows. If take fails, it can start again.
	Combine(r *task.Runner, plan *Plan, take func(*Partial) error) error
	// TestsOn returns the tests that a row of a file must have passed to be part of those rows.
	TestsOn(*table.Table) filter.Filter
	// FilledBy returns the stage of a join that gave missing cells a text, if one did.
	FilledBy(text string) (stage int, found bool)
}

// run is a Step at work.
type run struct {
	*Step
	*step.Context
	mappers Mappers
	// plan is the step's, with what the run has settled.
	plan Plan
}

// Run adds the totals' parts to out, in order.
func (s *Step) Run(c *step.Context, mappers Mappers, out *table.Collector) error {
	for _, total := range s.Plan.Totals {
		if !total.readsAmounts() {
			continue
		}
		if err := notation.ShowOwnCurrencies(s.rows, total.Column); err != nil {
			return err
		}
	}
	r := &run{Step: s, Context: c, mappers: mappers, plan: s.Plan}
	r.plan.Totals = slices.Clone(r.plan.Totals)
	r.plan.Seed = rand.Uint64()
	r.plan.Reducers = cmp.Or(c.Options.Reducers, c.Workers)
	if len(r.plan.GroupBy) == 0 {
		r.plan.Reducers = 1
	}
	r.plan.Traced = !c.Untraced && mappers.Size() <= report.SmallTable
	mapping := c.Within("map")
	partials, err := r.combine(mapping)
	if err != nil {
		return err
	}
	r.noteBookings(partials)
	defer mapping.Remove(task.Rows)
	return r.reduce(partials, out)
}

// combine runs the mappers. Few columns hold a value such as 1.200, so none is surveyed
// for its notation until one is met. The mappers then start again, as they do at the first date of a min or a max.
func (r *run) combine(mapping *task.Runner) ([]*Partial, error) {
	for {
		var partials []*Partial
		err := r.mappers.Combine(mapping, &r.plan, func(partial *Partial) error {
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
		mapping.Remove(task.Everything)
		if err := r.settle(stop); err != nil {
			return nil, err
		}
	}
}

// settle changes the plan so that the combiners can take the cell that stopped them, or says why they cannot.
func (r *run) settle(stop *Stop) error {
	stopped := r.plan.Totals[stop.Total]
	var err error
	switch {
	case stop.Unsettled && stopped.FirstDate != "":
		stopped.DateOrder, err = notation.DateOrder(r.Context, r.rows, stopped.Column)
		if err == nil && stopped.DateOrder == "" {
			return r.explain(stop) // No file has that text, so none can settle it.
		}
	case stop.Unsettled:
		stopped.Decimal, err = notation.Decimal(r.Context, r.rows, stopped.Column)
	case stopped.isExtreme() && stopped.FirstDate == "" && isDate(stop.Start):
		stopped.FirstDate = string(stop.Start)
	default:
		return r.explain(stop)
	}
	for i := range r.plan.Totals {
		total := &r.plan.Totals[i]
		if total.Column != stopped.Column {
			continue
		}
		total.Decimal = stopped.Decimal
		if total.isExtreme() {
			total.FirstDate = stopped.FirstDate
			total.DateOrder = stopped.DateOrder
		}
	}
	return err
}

func (r *run) reduce(partials []*Partial, out *table.Collector) error {
	plan := &r.plan
	summary := &report.Totals{GroupBy: r.groupBy, Reducers: plan.Reducers}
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
	if err := r.Context.Run(calls...); err != nil {
		return err
	}
	if clash := firstClash(results); clash != nil {
		return r.explainClash(clash, partials)
	}
	var groups []shuffle.Segment
	written := make([]int64, plan.Reducers)
	for i, result := range results {
		_, written[i] = shuffle.Total(result.Segments)
		groups = append(groups, result.Segments...)
		summary.Groups, summary.SpilledRecords = summary.Groups+written[i], summary.SpilledRecords+result.Spilled
	}
	_, spilled, err := sorting.WriteInOrder(r.Runner, report.Total, "order groups", shuffle.ByPartition(parts, groups), out)
	summary.SpilledRecords += spilled
	r.Report.Totals = summary
	r.Tell(summary.Sentence())
	r.Trace.Totals = step.TraceShuffle(written, mappers)
	r.Trace.Calls = traceCalls(r.Context, partials, results)
	return err
}
