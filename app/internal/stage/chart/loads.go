package chart

import (
	"fmt"
	"slices"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/ran"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// loads charts how the join's work was shared out, unless one task had all of it.
func loads(j ran.Join) []Chart {
	var bars []Bar
	var most int64
	add := func(lane end, amount int64) {
		bars = append(bars, Bar{Label: lane.label(), Value: amount, Figure: human.Number(amount), Paint: lane.paint})
		most = max(most, amount)
	}
	if j.MapSide() {
		for _, split := range leftSplits(j.Trace) {
			add(end{"split", split.First, split.Count, picture.LeftTable}, split.Rows)
		}
	}
	for _, reducer := range j.Trace.Reducers {
		add(end{"reducer", reducer.First, reducer.Count, picture.Accent}, reducer.Records)
	}
	switch {
	case len(bars) < 2:
		return nil
	case j.MapSide():
		return []Chart{Bars("Left rows in each split", "Splits are cut by size and not by key, so a hot key cannot overload a mapper.", bars)}
	}
	return []Chart{Bars("Records for each reducer", fmt.Sprintf("The longest bar has %d%% of the records; an even share would be %d%%.",
		100*most/max(j.Counters.ReduceInputRecords, 1), 100/len(bars)), bars)}
}

func leftSplits(t *report.Trace) []report.Split {
	return slices.DeleteFunc(slices.Clone(t.Splits), func(s report.Split) bool { return s.Side != spec.Left })
}

func heavyKeys(t *report.Trace) Chart {
	var bars []Bar
	for _, key := range t.Heavy[:min(len(t.Heavy), 5)] {
		figure := human.Number(key.Left) + " + " + human.Number(key.Right)
		if key.Reducer == report.AllReducers {
			figure += ", spread"
		} else if key.Reducer != report.NoReducer {
			figure += fmt.Sprint(", reducer ", key.Reducer)
		}
		bars = append(bars, Bar{Label: human.Visible(key.Key), Value: key.Left + key.Right, Figure: figure, Paint: picture.Edge})
	}
	if len(bars) == 0 {
		return Bars("The heaviest keys", "The tables have no keys.", nil)
	}
	return Bars("The heaviest keys", "Left rows + right rows of each key that can match.", bars)
}
