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
	"mrjoin/joincore/spec"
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
	r.plan.Reducers = 1
	r.plan.Slices = 1
	hasManyValues := mappers.Size() > table.MinSplit && slices.ContainsFunc(r.plan.Totals, func(t Total) bool { return t.Op == spec.Distinct })
	if len(r.plan.GroupBy) > 0 || hasManyValues {
		r.plan.Reducers = cmp.Or(c.Options.Reducers, c.Workers)
		r.plan.Slices = sorting.Slices(mappers.Size(), r.plan.Reducers, sorting.SmallBufferSize(c.TaskMemory))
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

	args := reduceArgs{Plan: plan, Order: r.planOrder(partials, summary.ReduceShuffleBytes), PassesOn: plan.spreads()}
	results, groups, err := r.runReducers("total", args, shuffle.ByPartition(plan.Reducers, combined), summary)
	if err == nil && args.PassesOn {
		args.PassesOn = false
		results, groups, err = r.runReducers("total counts", args, [][]shuffle.Segment{groups}, summary)
	}
	if err != nil {
		return err
	}
	if clash := firstClash(results); clash != nil {
		return r.explainClash(clash, partials)
	}
	written := make([]int64, plan.Reducers)
	for i, result := range results {
		_, written[i] = shuffle.Total(result.Segments)
		summary.Groups += written[i]
	}
	_, spilled, err := sorting.WriteInOrder(r.Runner, report.Total, "order groups", shuffle.ByPartition(args.Order.Parts, groups), out)
	summary.SpilledRecords += spilled
	r.Report.Totals = summary
	r.Tell(summary.Sentence())
	r.Trace.Totals = step.TraceShuffle(written, mappers)
	r.Trace.Calls = traceCalls(r.Context, partials, results)
	return err
}

// runReducers also returns all that they wrote, and counts what they spilled.
func (r *run) runReducers(verb string, args reduceArgs, partitions [][]shuffle.Segment, summary *report.Totals) ([]reduceResult, []shuffle.Segment, error) {
	results := make([]reduceResult, len(partitions))
	calls := make([]*task.Call, len(partitions))
	for i, segments := range partitions {
		args.Segments = segments
		calls[i] = reduceOp.Call(task.Numbered(report.Total, verb, fault.NoTable, i), task.Reduced, args, &results[i])
	}
	err := r.Context.Run(calls...)
	var written []shuffle.Segment
	for _, result := range results {
		written = append(written, result.Segments...)
		summary.SpilledRecords += result.Spilled
	}
	return results, written, err
}

// planOrder has many groups put in order by several tasks. It goes by the bytes that the mappers shuffled.
func (r *run) planOrder(partials []*Partial, shuffled int64) order {
	const bytesPerPart, mostParts = 8 << 20, 64
	o := order{Parts: int(min(shuffled/bytesPerPart+1, int64(len(partials)), mostParts))}
	o.Slices = sorting.Slices(shuffled, o.Parts, sorting.SmallBufferSize(r.TaskMemory))
	o.Before = make([]int64, partials[len(partials)-1].Mapper+1)
	var rows int64
	for _, partial := range partials {
		o.Before[partial.Mapper] = rows
		rows += partial.Rows
	}
	o.RowsEach = rows/int64(o.Parts*o.Slices) + 1
	return o
}
