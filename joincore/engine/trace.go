package engine

import (
	"slices"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func (r *run) chooseTracing() {
	if r.job.Untraced || r.variant.quiet {
		return
	}
	r.plan.TraceAll = max(r.tables[spec.Left].size, r.tables[spec.Right].size) <= report.SmallTable
	r.plan.TraceFirst = report.SampledRows
}

// trace gathers what the tasks reported. It decides nothing itself.
func (r *run) trace() report.Trace {
	t := report.Trace{Spans: r.Spans, Complete: r.plan.TraceAll, Records: r.tracedRecords()}
	lanes := map[*split]int{}
	for side, in := range r.tables {
		for column := range in.Count {
			t.Columns[side] = append(t.Columns[side], in.Name(column))
		}
		t.KeyColumns[side] = r.plan.Keys[side].Columns
		for i, s := range in.splits {
			if i%laneWidth(len(in.splits)) == 0 {
				t.Splits = append(t.Splits, report.Split{Side: in.side, First: i})
			}
			lanes[s] = len(t.Splits) - 1
			lane, read := &t.Splits[lanes[s]], s.result.Read
			lane.Count, lane.Bytes, lane.Rows = lane.Count+1, lane.Bytes+read.End-read.Begin, lane.Rows+read.Rows
		}
	}
	for _, heavy := range r.tally.Heavy {
		switch {
		case r.plan.Reducers == 0:
			heavy.Reducer = report.NoReducer
		case slices.Contains(r.plan.HotKeys, heavy.Key):
			heavy.Reducer = report.AllReducers
		default:
			heavy.Reducer = keys.Reducer([]byte(heavy.Key), r.plan.Reducers)
		}
		heavy.Key = keys.Show(heavy.Key)
		t.Heavy = append(t.Heavy, heavy)
	}
	if r.plan.Reducers > 0 {
		r.traceShuffle(&t, lanes)
	}
	return t
}

func laneWidth(count int) int { return (count + report.MaxLanes - 1) / report.MaxLanes }

func (r *run) traceShuffle(t *report.Trace, lanes map[*split]int) {
	width := laneWidth(r.plan.Reducers)
	for i, result := range r.reducers {
		if i%width == 0 {
			t.Reducers = append(t.Reducers, report.Reducer{First: i})
		}
		t.Reducers[i/width].Count++
		t.Reducers[i/width].Output += result.Part.Rows
	}
	grid := make([]report.Flow, len(t.Splits)*len(t.Reducers))
	r.eachFlow(func(from *split, reducer int, segment shuffle.Segment) {
		flow, lane := &grid[lanes[from]*len(t.Reducers)+reducer/width], &t.Reducers[reducer/width]
		*flow = report.Flow{From: lanes[from], To: reducer / width, Records: flow.Records + segment.Records, Bytes: flow.Bytes + segment.Size}
		lane.Records, lane.Bytes = lane.Records+segment.Records, lane.Bytes+segment.Size
	})
	t.Flows = slices.DeleteFunc(grid, func(flow report.Flow) bool { return flow.Records == 0 })
}

func (r *run) tracedRecords() []report.Record {
	splits := slices.Concat(r.tables[spec.Left].splits, r.tables[spec.Right].splits)
	var records []report.Record
	places := map[uint64]int{}
	var ways []*task.Way
	for _, s := range splits {
		for _, origin := range s.result.Origins {
			_, row := task.SplitOf(origin.ID)
			places[origin.ID] = len(records)
			records = append(records, report.Record{Side: s.Side, Row: s.row + row, Line: s.line + origin.Line, Split: s.index,
				Cells: origin.Cells, Key: keys.Show(origin.Key), Blank: origin.Key == "" && !r.options.MatchBlank,
				Hash: keys.HadoopHash([]byte(origin.Key)), Reducer: origin.Reducer, Spread: origin.Spread})
		}
		ways = append(ways, s.result.Ways...)
	}
	for _, result := range r.reducers {
		ways = append(ways, result.Ways...)
	}
	for _, way := range append(ways, r.ways...) {
		record := &records[places[way.ID]]
		record.Matched, record.Met, record.Wrote = record.Matched || way.Matched, record.Met+way.Met, record.Wrote+way.Wrote
		for _, meeting := range way.Meetings[:min(len(way.Meetings), report.MaxMeetings-len(record.Meetings))] {
			partner := int64(-1)
			if meeting.Partner != 0 {
				partner = records[places[uint64(meeting.Partner)]].Row
			}
			meeting.Partner = partner
			record.Meetings = append(record.Meetings, meeting)
		}
	}
	return records
}
