package engine

import (
	"slices"
	"strconv"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// skewFrom is the size of a left table from which a hot key costs more than looking for one.
const skewFrom = 4 << 20

func (r *run) joinReduceSide() error {
	if err := r.findHotKeys(); err != nil {
		return err
	}
	r.Expect(report.Map, len(r.tables[spec.Left].splits)+len(r.tables[spec.Right].splits))
	for _, in := range r.tables {
		if err := r.read(in, pass{template: task.Task{Op: task.Map}, phase: report.Map, verb: "map", folder: mapped}); err != nil {
			return err
		}
		if in.side == spec.Left {
			r.confirmHotKeys()
		}
	}
	r.plan.RightTraits = r.tables[spec.Right].traits()
	tasks := r.reduceTasks()
	var err error
	if r.reducers, err = r.All(r.ctx, tasks...); err != nil {
		return err
	}
	if !slices.ContainsFunc(r.reducers, func(result *task.Result) bool { return result.HeldBack }) {
		r.remove(mapped)
	}
	if err := r.check(r.countReduced(tasks)); err != nil {
		return err
	}
	if err := r.rerunHeldBack(tasks); err != nil {
		return err
	}
	if r.remove(mapped); r.plan.Order == spec.InputOrder {
		return r.weave()
	}
	err = r.beginDelivery(len(r.reducers))
	for i := 0; err == nil && i < len(r.reducers); i++ {
		err = r.deliver(i, r.reducers[i].Part)
	}
	return err
}

// findHotKeys samples the largest left file for keys whose rows are better dealt out to all reducers.
func (r *run) findHotKeys() error {
	left := r.tables[spec.Left]
	wanted := r.options.Skew == spec.SkewSpread || r.options.Skew == spec.SkewAuto && left.size >= skewFrom
	if !wanted || r.plan.Order != spec.InputOrder || r.plan.Reducers == 1 {
		return nil
	}
	file := slices.MaxFunc(left.files, func(a, b *inputFile) int { return int(a.Size - b.Size) })
	whole := task.Input{Blob: file.Blob, Layout: file.Layout, Split: scan.Split{From: file.Layout.Start, To: file.Size}}
	results, err := r.All(r.ctx, r.task(task.Task{Op: task.FindHot, Plan: &r.plan, Input: &whole}, report.Prepare, "sample left", scratch))
	if err == nil {
		r.plan.HotKeys = results[0].Keys
	}
	return err
}

func (in *input) hotRows(key int) (rows int64) {
	for _, s := range in.splits {
		if s.result.HotRows != nil {
			rows += s.result.HotRows[key]
		}
	}
	return rows
}

// confirmHotKeys drops a key that the sample saw only inside a quoted cell.
// Every hot key then has left rows, so no reducer need ask whether its copies are unmatched.
func (r *run) confirmHotKeys() {
	left := r.tables[spec.Left]
	for i := len(r.plan.HotKeys) - 1; i >= 0; i-- {
		if left.hotRows(i) > 0 {
			r.report.Plan.HotKeys = slices.Insert(r.report.Plan.HotKeys, 0, keys.Show(r.plan.HotKeys[i]))
			continue
		}
		r.plan.HotKeys = slices.Delete(r.plan.HotKeys, i, i+1)
		for _, s := range left.splits {
			if s.result.HotRows != nil {
				s.result.HotRows = slices.Delete(s.result.HotRows, i, i+1)
			}
		}
	}
}

// eachFlow calls visit with every segment and a reducer that gets it, in input order.
func (r *run) eachFlow(visit func(from *split, reducer int, segment shuffle.Segment)) {
	for _, in := range r.tables {
		for _, s := range in.splits {
			for _, segment := range s.result.Segments {
				if segment.Part < r.plan.Reducers {
					visit(s, segment.Part, segment)
					continue
				}
				for reducer := range r.plan.Reducers {
					visit(s, reducer, segment)
				}
			}
		}
	}
}

// reduceTasks is the shuffle: it hands each reducer its segment of every mapper's output.
func (r *run) reduceTasks() []*task.Task {
	folder := reduced
	if r.plan.Order == spec.KeyOrder {
		folder = delivered
	}
	tasks := make([]*task.Task, r.plan.Reducers)
	for i := range tasks {
		tasks[i] = r.task(task.Task{Op: task.Reduce, Plan: &r.plan, Unguarded: r.unguarded()}, report.Reduce, "reduce "+strconv.Itoa(i), folder)
	}
	r.eachFlow(func(from *split, reducer int, segment shuffle.Segment) {
		segment.Part = from.Number
		if t := tasks[reducer]; from.Side == spec.Left {
			t.Left = append(t.Left, segment)
		} else {
			t.Right = append(t.Right, segment)
		}
	})
	return tasks
}

// countReduced adds up the reducers' counts and returns their unmatched keys.
func (r *run) countReduced(tasks []*task.Task) (misses []shuffle.Segment) {
	counters := &r.report.Counters
	for i, result := range r.reducers {
		size, records := shuffle.Total(slices.Concat(tasks[i].Left, tasks[i].Right))
		counters.ReduceShuffleBytes += size
		counters.ReduceInputRecords += records
		counters.SpilledRecords += result.Spilled
		counters.HeldBytes = max(counters.HeldBytes, result.Held)
		r.report.ResultRows += result.Part.Rows
		r.tally.Merge(&result.Tally)
		misses = append(misses, result.Misses...)
	}
	counters.MapOutputRecords, counters.ReduceOutputRecords = counters.ReduceInputRecords, r.report.ResultRows
	for i, key := range r.plan.HotKeys {
		if right := r.tables[spec.Right].hotRows(i); right > 0 {
			r.tally.Add([]byte(key), r.tables[spec.Left].hotRows(i), right)
		}
	}
	return misses
}

func (r *run) rerunHeldBack(tasks []*task.Task) error {
	var again []*task.Task
	for i, result := range r.reducers {
		if result.HeldBack {
			r.Discard(result.Attempt)
			tasks[i].Unguarded = true
			again = append(again, tasks[i])
		}
	}
	results, err := r.All(r.ctx, again...)
	for i, t := range again {
		r.reducers[slices.Index(tasks, t)] = results[i]
	}
	return err
}

// weave makes one part for each left split, then one for each right split's unmatched rows.
func (r *run) weave() error {
	splits := r.tables[spec.Left].splits
	if r.plan.How.KeepsUnmatched(spec.Right) {
		splits = slices.Concat(splits, r.tables[spec.Right].splits)
	}
	tasks := make([]*task.Task, len(splits))
	for i, s := range splits {
		tasks[i] = r.splitTask(&pass{template: task.Task{Op: task.Weave, Right: s.result.Route}, phase: report.Merge, verb: "merge", folder: delivered}, s)
	}
	for reducer, result := range r.reducers {
		for _, segment := range result.Segments {
			t := tasks[segment.Part]
			segment.Part = reducer
			t.Left = append(t.Left, segment)
		}
	}
	if err := r.beginDelivery(len(tasks)); err != nil {
		return err
	}
	return r.Run(r.ctx, tasks, func(t *task.Task, result *task.Result) ([]*task.Task, error) {
		if result.Fault != nil {
			return nil, result.Fault
		}
		return nil, r.deliver(t.Input.Number, result.Part)
	})
}
