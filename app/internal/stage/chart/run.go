package chart

import (
	"slices"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/ran"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// The paints of the steps after a join, in their own charts and on the timeline.
var totalsPaint, sortPaint = picture.KeyPaint(2), picture.KeyPaint(4)

// AtScale lists the charts of a join that is too large to show row by row, and of what followed it.
func AtScale(j ran.Join) []Chart {
	charts := []Chart{rowCounts(j), joinFlows(j.Step, j.Trace, 0)}
	shares, keys := loads(j), heavyKeys(j.Trace)
	keys.Wide = len(shares) == 0
	return slices.Concat(charts, shares, []Chart{keys}, BeyondJoin(j))
}

// Program lists the charts of a user's program that is too large to show row by row.
func Program(j ran.Join) []Chart {
	rows := func(label string, count int64, paint picture.Paint) Bar {
		return Bar{Label: label, Value: count, Figure: human.Number(count), Paint: paint}
	}
	bars := []Bar{rows("read by map", j.Counters.MapInputRecords, picture.LeftTable), rows("emitted", j.Counters.MapOutputRecords, picture.LeftTable),
		rows("shuffled", j.Counters.ReduceInputRecords, totalsPaint), rows("written", j.ResultRows, picture.Accent)}
	if j.MapSide() {
		counts := Bars("Rows in and out", "Nothing was shuffled.", []Bar{bars[0], bars[3]})
		counts.Wide = true
		return []Chart{counts, jobTimeline(j)}
	}
	flows := joinFlows(j.Step, j.Trace, 0)
	flows.Heading = "The shuffle"
	return []Chart{Bars("Rows in and out", "How many rows or records there were at each point.", bars), flows, jobTimeline(j)}
}

// BeyondJoin lists the charts of what the row-by-row picture leaves out: the later shuffles, and the times.
func BeyondJoin(j ran.Join) []Chart {
	var charts []Chart
	for _, stage := range append([]ran.Join{j}, j.Others()...) {
		if stage.Trace.Totals != nil {
			charts = append(charts, TotalsFlows(stage.Totals, stage.Trace.Totals))
		}
		if stage.Trace.Sort != nil {
			charts = append(charts, sortFlows(stage.Sort, stage.Trace.Sort))
		}
	}
	return append(charts, jobTimeline(j))
}

func rowCounts(j ran.Join) Chart {
	var bars []Bar
	add := func(label string, rows int64, paint picture.Paint) {
		bars = append(bars, Bar{Label: label, Value: rows, Figure: human.Number(rows), Paint: paint})
	}
	for _, side := range spec.Sides {
		table := j.Table(side)
		add(side.String()+" table", table.Rows+table.FilteredRows, sidePaints[side])
		if table.FilteredRows > 0 {
			add(side.String()+", filtered", table.Rows, sidePaints[side])
		}
	}
	add("joined", j.JoinedRows, picture.Accent)
	if j.Where != nil {
		add("joined, filtered", j.Where.KeptRows, picture.Accent)
	}
	if j.Totals != nil {
		add("totals", j.Totals.Groups, totalsPaint)
	}
	return Bars("Rows in and out", "How many rows there were at each point.", bars)
}
