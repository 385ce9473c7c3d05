package join

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// reduceSide is the state of a join that shuffles both tables.
type reduceSide struct {
	*run
	found  findings
	mapped [2][]mapResult
	// hotLefts counts the left rows of each hot key.
	hotLefts []int64
	// These have an entry for each reducer.
	args    []reduceArgs
	calls   []*task.Call
	reduced []reduceResult
}

func joinReduceSide(r *run) (*findings, error) {
	j := &reduceSide{run: r}
	for _, phase := range []func() error{j.settleLeft, j.mapBoth, j.reduce, j.checkAndRerun, j.deliverRows} {
		if err := phase(); err != nil {
			return nil, err
		}
	}
	j.noteReducersRows()
	return &j.found, nil
}

func (j *reduceSide) mapBoth() (err error) {
	left, skew := j.tables[spec.Left], j.Options.Skew
	spreads := skew == spec.SkewSpread || skew == spec.SkewAuto && left.Size >= skewFrom
	if skew == spec.SkewSpread && !j.plan.IsPlain() {
		j.Note("Hot keys were not spread, as only rows that match by an equal key alone can be.")
	}
	if spreads && j.plan.IsPlain() && j.plan.Order == spec.InputOrder && j.plan.Reducers > 1 {
		j.plan.HotKeys, err = findHotKeys(j.Runner, left, j.plan.Reducers)
		if err != nil {
			return err
		}
	}
	j.Report.Plan.MappersRun = len(left.Splits) + len(j.tables[spec.Right].Splits)
	j.Expect(report.Map, j.Report.Plan.MappersRun)
	j.mapped[spec.Left], err = j.mapTable(spec.Left, report.Map, "map", nil)
	if err != nil {
		return err
	}
	j.plan.HotKeys, j.hotLefts = confirmHotKeys(j.plan.HotKeys, j.mapped[spec.Left])
	for _, key := range j.plan.HotKeys {
		j.Report.Plan.HotKeys = append(j.Report.Plan.HotKeys, keys.Show(key))
	}
	j.mapped[spec.Right], err = j.mapTable(spec.Right, report.Map, "map", nil)
	return err
}

// reduce begins with the shuffle: it hands each reducer its segments of every mapper's output, in input order.
func (j *reduceSide) reduce() error {
	reducers := j.plan.Reducers
	shares := [2][][]share{make([][]share, reducers), make([][]share, reducers)}
	for _, side := range spec.Sides {
		for i, split := range j.tables[side].Splits {
			mapped := &j.mapped[side][i]
			j.found.noteSplit(side, &mapped.SplitResult, mapped.Segments)
			for _, segment := range mapped.Segments {
				first, end := segment.Reducers(reducers)
				for reducer := first; reducer < end; reducer++ {
					shares[side][reducer] = append(shares[side][reducer], share{segment, split.Number})
				}
			}
		}
	}
	j.args, j.calls, j.reduced = make([]reduceArgs, reducers), make([]*task.Call, reducers), make([]reduceResult, reducers)
	for i := range reducers {
		j.args[i] = reduceArgs{Plan: &j.plan, Left: shares[spec.Left][i], Right: shares[spec.Right][i], Unguarded: j.unguarded, Sweeps: j.sweeps()}
		if j.plan.Order == spec.KeyOrder {
			j.args[i].Fused = new(j.out.Numbered(i))
		}
		j.calls[i] = j.reduceCall(i)
	}
	return j.Run(j.calls...)
}

// sweeps reports whether every reducer does a secondary sort, however few its rows are.
func (r *run) sweeps() bool {
	return r.plan.Reducers > 0 && r.plan.HasCondition() && (r.SecondarySort || r.plan.Match == spec.MatchOnce)
}

func (j *reduceSide) reduceCall(reducer int) *task.Call {
	folder := task.Reduced
	if j.plan.Order == spec.KeyOrder {
		folder = task.Rows
	}
	return reduceOp.Call(task.Numbered(report.Reduce, "reduce", fault.NoTable, reducer), folder, j.args[reducer], &j.reduced[reducer])
}

func (j *reduceSide) checkAndRerun() error {
	defer j.Remove(task.Mapped)
	if !slices.ContainsFunc(j.reduced, func(result reduceResult) bool { return result.HeldBack }) {
		j.Remove(task.Mapped)
	}
	j.noteReducersCounts()
	if err := j.check(&j.found); err != nil {
		return err
	}
	var again []*task.Call
	for i := range j.reduced {
		if j.reduced[i].HeldBack {
			j.Discard(j.calls[i])
			j.args[i].Unguarded = true
			again = append(again, j.reduceCall(i))
		}
	}
	return j.Run(again...)
}

func (j *reduceSide) noteReducersCounts() {
	found, counters := &j.found, &j.found.counters
	for i := range j.reduced {
		result := &j.reduced[i]
		size, records := shuffle.Total(segmentsOf(slices.Concat(j.args[i].Left, j.args[i].Right)))
		counters.ReduceShuffleBytes += size
		counters.ReduceInputRecords += records
		counters.SpilledRecords += result.Spilled
		counters.HeldBytes = max(counters.HeldBytes, result.Held)
		found.noteTask(&result.Summary, result.Misses, result.Unmatched)
		found.reducers = append(found.reducers, report.Reducer{First: i, Count: 1, Records: records, Bytes: size, Output: result.Rows})
		found.tally.Merge(&result.Tally)
	}
	counters.MapOutputRecords, counters.ReduceOutputRecords = counters.ReduceInputRecords, found.rows
	for i, rights := range hotRows(j.mapped[spec.Right], len(j.plan.HotKeys)) {
		if rights > 0 {
			found.tally.Add([]byte(j.plan.HotKeys[i]), j.hotLefts[i], rights)
		}
	}
}

// noteReducersRows takes what is known of single rows from the attempts that count in the end.
func (j *reduceSide) noteReducersRows() {
	for _, side := range spec.Sides {
		j.found.unmatched[side] = make([][]record.Stretch, len(j.tables[side].Splits))
	}
	for reducer, result := range j.reduced {
		j.found.histories = append(j.found.histories, result.Histories...)
		j.found.doubts = append(j.found.doubts, result.Doubts...)
		for side, shares := range [2][]share{j.args[reducer].Left, j.args[reducer].Right} {
			var place int64
			for _, share := range shares {
				// The copies of a hot key's right rows are all matched, whatever one reducer saw.
				if share.Partition == reducer {
					ofSplit := &j.found.unmatched[side][share.Split-j.tables[side].Splits[0].Number]
					*ofSplit = append(*ofSplit, record.StretchOf(reducer, result.Unmatched[side], place, share.Records)...)
				}
				place += share.Records
			}
		}
	}
}

func (j *reduceSide) deliverRows() error {
	if j.discards {
		return nil
	}
	if j.plan.Order == spec.InputOrder {
		return j.weave()
	}
	for i := range j.reduced {
		if err := j.out.Deliver(&j.reduced[i].Written); err != nil {
			return err
		}
	}
	return nil
}

// weave makes one part for each left split, then one for each right split's unmatched rows.
func (j *reduceSide) weave() error {
	splits, mapped := j.tables[spec.Left].Splits, j.mapped[spec.Left]
	if j.plan.How.KeepsUnmatched(spec.Right) {
		splits, mapped = slices.Concat(splits, j.tables[spec.Right].Splits), slices.Concat(mapped, j.mapped[spec.Right])
	}
	rows := make([][]shuffle.Segment, len(splits))
	for reducer := range j.reduced {
		for _, framed := range j.reduced[reducer].Framed {
			framed.Partition = reducer
			rows[framed.Split] = append(rows[framed.Split], framed.Segment)
		}
	}
	for i := range splits {
		j.found.framed = append(j.found.framed, woven{Reducers: j.plan.Reducers, Rows: rows[i], Route: mapped[i].Route})
	}
	if j.plan.IsFramed {
		return nil // The merge of all passes weaves them.
	}
	results, calls := make([]fused.Written, len(splits)), make([]*task.Call, len(splits))
	inOrder := task.NewInOrder(len(splits), func(i int) error { return j.out.Deliver(&results[i]) })
	for i, s := range splits {
		args := weaveArgs{j.found.framed[i], j.out.Numbered(i)}
		calls[i] = inOrder.After(weaveOp.Call(task.Numbered(report.Merge, "merge", s.Role, s.Index), task.Rows, args, &results[i]), i)
	}
	return j.Run(calls...)
}
