package replay

import (
	"fmt"
	"slices"

	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// WayThroughCalls tells what the functions made of a row, given as an index into Rows.
func (s *Script) WayThroughCalls(index int) []Stop {
	row := s.Rows[index]
	read := Stop{"Read", fmt.Sprintf("Line %s of %s.", human.Number(row.Line), s.Name(row.Side)), []string{show(row.Cells)}}
	if s.Cached && row.Side == spec.Right {
		return []Stop{read, {Name: "Setup", Sentence: "Every mapper got it, with the rest of its table."}}
	}
	way := []Stop{read}
	for _, function := range []report.Function{report.MapFunction, report.CombineFunction, report.ReduceFunction} {
		stop, calls := Stop{Name: map[report.Function]string{report.MapFunction: "Map", report.CombineFunction: "Combine", report.ReduceFunction: "Reduce"}[function]}, 0
		for _, call := range s.Calls.Calls {
			if call.Function == function && (function == report.MapFunction && call.Row == index || slices.Contains(s.rowsOf(call.Took), index)) {
				calls++
				for _, made := range call.Made {
					stop.Rows = append(stop.Rows, showMade(s.Calls.Made[made]))
				}
			}
		}
		stop.Sentence = fmt.Sprintf("It was part of %s of %s, which made:", human.Count(calls, "call"), function)
		if stop.Rows == nil {
			stop.Sentence = fmt.Sprintf("It was part of %s of %s, which made nothing.", human.Count(calls, "call"), function)
		}
		if calls > 0 {
			way = append(way, stop)
		}
	}
	return way
}

func showMade(made report.Made) string {
	if made.Cells != nil {
		return show(made.Cells)
	}
	return human.Clip(made.Key+" → "+made.Value, longestValue)
}
