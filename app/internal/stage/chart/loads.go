package chart

import (
	"fmt"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// AtScale lists the charts of a run that is too large to show row by row.
func AtScale(r *report.Report, t *report.Trace) []Chart {
	return []Chart{Flows(r, t, 0), loads(r, t), heavyKeys(t), Timeline("Tasks on each worker", t.Spans)}
}

func loads(r *report.Report, t *report.Trace) Chart {
	var bars []Bar
	add := func(lane end, amount int64) {
		bars = append(bars, Bar{Label: lane.label(), Value: amount, Figure: human.Number(amount), Paint: lane.paint})
	}
	if r.Plan.Strategy == spec.MapSide {
		for _, split := range t.Splits {
			if split.Side == spec.Left {
				add(end{"split", split.First, split.Count, picture.LeftTable}, split.Rows)
			}
		}
		return Bars("Rows in each split", "Splits are cut by size and not by key, so a hot key cannot overload a mapper.", bars)
	}
	var most int64
	for _, reducer := range t.Reducers {
		add(end{"reducer", reducer.First, reducer.Count, picture.Accent}, reducer.Records)
		most = max(most, reducer.Records)
	}
	return Bars("Records for each reducer", fmt.Sprintf("The longest bar has %d%% of the records; an even share would be %d%%.",
		100*most/max(r.Counters.ReduceInputRecords, 1), 100/len(bars)), bars)
}

func heavyKeys(t *report.Trace) Chart {
	var bars []Bar
	for _, key := range t.Heavy[:min(len(t.Heavy), 8)] {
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
	return Bars("The heaviest keys", "Left rows + right rows of each key.", bars)
}
