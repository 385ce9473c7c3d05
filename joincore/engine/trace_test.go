package engine_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// checkWay compares a traced record with what the oracle did with its row.
func (r *rig) checkWay(o *oracle, plan report.Plan, got report.Record) {
	r.t.Helper()
	side, row := got.Side, int(got.Row)
	key := o.keys[side][row]
	want := report.Record{Side: side, Row: got.Row, Line: o.tables[side].lines[row], Split: got.Split, Cells: o.tables[side].rows[row],
		Key: keys.Show(key), Blank: key == "" && !o.options.MatchBlank, Hash: keys.HadoopHash([]byte(key)), Reducer: report.NoReducer,
		Matched: o.partners(side, row) != nil, Meetings: got.Meetings}
	switch hot := slices.Contains(plan.HotKeys, want.Key); {
	case plan.Strategy == spec.MapSide:
	case hot && side == spec.Right:
		want.Spread, want.Reducer = true, report.AllReducers
	case hot || want.Blank && plan.Order == spec.InputOrder:
		want.Spread, want.Reducer = true, got.Reducer
	default:
		want.Reducer = int(want.Hash&0x7fffffff) % plan.Reducers
	}
	// outputs has the result row, if any, for each partner that the row met.
	outputs := map[int][]string{}
	for _, partner := range o.partners(side, row) {
		pair := [2]int{row, partner}
		if side == spec.Right {
			pair = [2]int{partner, row}
		}
		if slices.Contains(o.used(o.partners(spec.Left, pair[0])), pair[1]) {
			outputs[partner] = nil
			want.Met++
		}
	}
	for _, pair := range o.pairs {
		if pair[side] == row {
			outputs[pair[side.Other()]] = o.cells(pair)
			want.Wrote++
		}
	}
	r.same(o.sample, "record", got, want)
	meetings := min(want.Met, report.MaxMeetings)
	if !want.Matched {
		meetings = 1
	}
	r.same(o.sample, "meetings", int64(len(got.Meetings)), meetings)
	for _, meeting := range got.Meetings {
		possible := meeting.Alone && slices.Equal(meeting.Output, outputs[-1])
		for partner, output := range outputs {
			possible = possible || slices.Equal(meeting.Output, output) && (meeting.Partner < 0 || meeting.Partner == int64(partner))
		}
		if !possible || meeting.Alone == want.Matched {
			r.t.Fatalf("%v: %s row %d never had the meeting %+v", o.sample, side, row, meeting)
		}
	}
}

func TestTraceIsTheWayThatRowsWent(t *testing.T) {
	for seed := range uint64(400) {
		r, s := newRig(t), newSample(seed, 30)
		if seed%4 == 0 && s.options.Strategy == spec.ReduceSide {
			r.Memory = 4 << 10
		}
		result, o := r.check(s, false)
		trace, plan := result.Trace, result.Report.Plan
		r.same(s, "records", []any{trace.Complete, len(trace.Records)}, []any{true, len(o.keys[0]) + len(o.keys[1])})

		splitRows, flows, outputs := make([]int64, len(trace.Splits)), map[[2]int]int64{}, make([]int64, len(trace.Reducers))
		for _, record := range trace.Records {
			r.checkWay(o, plan, record)
			if slices.ContainsFunc(record.Meetings, func(m report.Meeting) bool { return !m.Alone && m.Partner < 0 }) {
				t.Fatalf("%v: a complete trace lacks a partner of %+v", s, record)
			}
			from := slices.IndexFunc(trace.Splits, func(lane report.Split) bool { return lane.Side == record.Side && record.Split < lane.First+lane.Count })
			splitRows[from]++
			for to, lane := range trace.Reducers {
				if record.Reducer == report.AllReducers {
					flows[[2]int{from, to}] += int64(lane.Count)
				} else if record.Reducer >= lane.First && record.Reducer < lane.First+lane.Count {
					if flows[[2]int{from, to}]++; record.Side == spec.Left || !record.Matched {
						outputs[to] += record.Wrote
					}
				}
			}
		}
		for i, lane := range trace.Splits {
			r.same(s, "rows of a split", lane.Rows, splitRows[i])
		}
		drawn := map[[2]int]int64{}
		for _, flow := range trace.Flows {
			drawn[[2]int{flow.From, flow.To}] = flow.Records
		}
		r.same(s, "flows", drawn, flows)
		var records, bytes int64
		for i, lane := range trace.Reducers {
			r.same(s, "output of a reducer", lane.Output, outputs[i])
			records, bytes = records+lane.Records, bytes+lane.Bytes
		}
		r.same(s, "load", []int64{records, bytes}, []int64{result.Report.Counters.ReduceInputRecords, result.Report.Counters.ReduceShuffleBytes})
		for _, heavy := range trace.Heavy {
			var rows [2]int64
			for _, record := range trace.Records {
				if record.Key == heavy.Key {
					rows[record.Side]++
				}
			}
			r.same(s, "rows of a heavy key", [2]int64{heavy.Left, heavy.Right}, rows)
		}
	}
}

func TestFollowRowsThatWereNotTraced(t *testing.T) {
	for seed, followed := uint64(0), 0; followed < 14; seed++ {
		r, s := newRig(t), newSample(seed, 700)
		if len(strings.Join(s.tables[seed%2].files, "")) < report.SmallTable+1000 {
			continue
		}
		followed++
		s.options.SplitSize *= 10
		result, o := r.check(s, false)
		r.same(s, "complete", result.Trace.Complete, false)
		for _, record := range result.Trace.Records {
			r.checkWay(o, result.Report.Plan, record)
		}
		for _, side := range spec.Sides {
			rows := result.Report.Table(side).Rows
			if _, err := result.Follow(t.Context(), side, rows); err == nil {
				t.Errorf("%v: followed a row past the last", s)
			}
			if rows > 0 {
				row := s.Int64N(rows)
				record := must(result.Follow(t.Context(), side, row))(t)
				r.same(s, "followed row", []any{record.Side, record.Row}, []any{side, row})
				r.checkWay(o, result.Report.Plan, record)
			}
		}
		if len(o.pairs) > 0 {
			row, sources := s.IntN(len(o.pairs)), [2]int{-1, -1}
			for _, record := range must(result.FollowOutput(t.Context(), int64(row)))(t) {
				sources[record.Side] = int(record.Row)
				r.checkWay(o, result.Report.Plan, record)
			}
			r.same(s, "sources", sources, o.pairs[row])
		}
		result.Close()
		r.wantEmptyStore()
	}
}

func TestFollowWhenTheBroadcastTableBarelyFits(t *testing.T) {
	r := newRig(t)
	right := lines("k", 13_000, func(i int) string { return fmt.Sprint(i) })
	result := r.run(r.job("k\n12345\n", right, spec.Options{Strategy: spec.MapSide, Memory: 1 << 20}))
	if records := must(result.FollowOutput(t.Context(), 0))(t); records[1].Row != 12345 {
		t.Errorf("got %+v", records)
	}
}

func TestTraceStaysBounded(t *testing.T) {
	r := newRig(t)
	table := lines("k,v", 20_000, func(i int) string { return fmt.Sprint(i%10_000*min(i%100, 1), ",", i) })
	trace := r.run(r.job(table, table, spec.Options{Reducers: 70, SplitSize: 250})).Trace
	if len(trace.Spans) != report.MaxSpans || len(trace.Splits) > 2*report.MaxLanes || len(trace.Reducers) > report.MaxLanes ||
		len(trace.Heavy) != report.HeavyKeys || len(trace.Records) != report.SampledRows || len(trace.Records[0].Meetings) != report.MaxMeetings {
		t.Errorf("%d spans, %d splits, %d reducers, %d keys, %d records", len(trace.Spans), len(trace.Splits), len(trace.Reducers), len(trace.Heavy), len(trace.Records))
	}
	if size := len(must(json.Marshal(trace))(t)); size > 512<<10 {
		t.Errorf("the trace takes %d bytes", size)
	}
}
