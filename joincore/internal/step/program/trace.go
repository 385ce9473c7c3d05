package program

import (
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// tell fills in the report and the trace from what the tasks reported.
func (r *run) tell(writers []Result) {
	told, counters := &r.Report, &r.Report.Counters
	var mappers [2][]step.Mapper
	for side, t := range r.tables {
		told.Table(spec.Side(side)).Name, r.Trace.Columns[side] = t.Label, r.sources()[side].Columns
		for _, result := range r.mapped[side] {
			mappers[side] = append(mappers[side], step.Mapper{Bytes: result.Read.End - result.Read.Begin, Rows: result.Read.Rows, Segments: result.Segments})
			size, records := shuffle.Total(result.Segments)
			told.Table(spec.Side(side)).Rows += result.Read.Rows
			counters.MapInputRecords += result.Read.Rows
			counters.MapOutputRecords += result.Emitted + result.Part.Rows
			counters.ReduceShuffleBytes += size
			counters.ReduceInputRecords += records
			counters.BroadcastBytes += result.CachedBytes
			counters.HeldBytes = max(counters.HeldBytes, result.CachedBytes)
			told.Right.Rows = max(told.Right.Rows, result.CachedRows)
		}
	}
	var written []int64
	for _, result := range r.reduced {
		written = append(written, result.Part.Rows)
		counters.ReduceInputGroups += result.Groups
		counters.ReduceOutputRecords += result.Part.Rows
	}
	for _, result := range writers {
		told.JoinedRows += result.Part.Rows
	}
	told.ResultRows = told.JoinedRows
	told.Plan.Strategy, told.Plan.Order = spec.ReduceSide, spec.KeyOrder
	if r.plan.Reducers == 0 {
		told.Plan.Strategy, told.Plan.Order = spec.MapSide, spec.InputOrder
	}
	told.Plan.Mappers, told.Plan.MappersRun, told.Plan.Reducers = r.Workers, len(mappers[spec.Left])+len(mappers[spec.Right]), r.plan.Reducers
	shuffled := step.TraceShuffle(written, mappers[:]...)
	r.Trace.Splits, r.Trace.Reducers, r.Trace.Flows = shuffled.Splits, shuffled.Reducers, shuffled.Flows
	if !slices.ContainsFunc(slices.Concat(r.mapped[spec.Left], r.mapped[spec.Right], r.reduced), func(result Result) bool { return result.Log == nil }) {
		r.Trace.Complete, r.Trace.Calls = true, &report.Calls{Cached: r.cached, Shuffle: shuffled}
		r.traceCalls()
	}
}

// traceCalls puts the tasks' logs together.
func (r *run) traceCalls() {
	calls, places := r.Trace.Calls, map[int]int{}
	add := func(log *Log, number, firstRow int, place func(took int) int) {
		for _, call := range log.Calls.Calls {
			made := make([]report.Made, len(call.Made))
			for i, own := range call.Made {
				made[i] = log.Made[own]
			}
			for i, took := range call.Took {
				call.Took[i] = place(took)
			}
			call.Task, call.Row, call.Made = number, firstRow+call.Row, nil
			calls.Add(call, made...)
		}
	}
	for _, side := range spec.Sides {
		for i, split := range r.splits[side] {
			log, first := r.mapped[side][i].Log, len(calls.Made)
			add(log, split.Number, len(r.Trace.Records), func(took int) int { return first + took })
			for own := range log.Made {
				places[RecordID(split.Number, own)] = first + own
			}
			for _, row := range log.Rows {
				row.Side, row.Row, row.Line, row.Split = side, split.Row+row.Row, split.Line+row.Line, i
				r.Trace.Records = append(r.Trace.Records, row)
			}
		}
	}
	r.Trace.Records = append(r.Trace.Records, r.mapped[spec.Left][0].Log.Cache...)
	for number, result := range r.reduced {
		add(result.Log, number, 0, func(took int) int { return places[took] })
	}
}
