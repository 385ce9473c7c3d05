package step

import (
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Mapper is what one map task read, and the segments that it sent to the reducers.
type Mapper struct {
	Bytes, Rows int64
	Segments    []shuffle.Segment
}

// TraceShuffle adds up a shuffle in lanes: runs of neighbouring mappers, or
// reducers, that the picture draws as one. written has each reducer's rows.
func TraceShuffle(written []int64, mappers ...[]Mapper) *report.Shuffle {
	traced := &report.Shuffle{}
	width := laneWidth(len(written))
	for i, rows := range written {
		if i%width == 0 {
			traced.Reducers = append(traced.Reducers, report.Reducer{First: i})
		}
		traced.Reducers[i/width].Count++
		traced.Reducers[i/width].Output += rows
	}
	for side, ofSide := range mappers {
		first := 0
		for lane := range slices.Chunk(ofSide, laneWidth(len(ofSide))) {
			addLane(traced, report.Split{Side: spec.Side(side), First: first, Count: len(lane)}, lane, len(written))
			first += len(lane)
		}
	}
	return traced
}

func laneWidth(count int) int { return max((count+report.MaxLanes-1)/report.MaxLanes, 1) }

func addLane(traced *report.Shuffle, split report.Split, mappers []Mapper, reducers int) {
	flows := make([]report.Flow, len(traced.Reducers))
	for _, mapper := range mappers {
		split.Bytes, split.Rows = split.Bytes+mapper.Bytes, split.Rows+mapper.Rows
		for _, segment := range mapper.Segments {
			first, end := segment.Reducers(reducers)
			for reducer := first; reducer < end; reducer++ {
				flow := &flows[reducer/laneWidth(reducers)]
				flow.Records, flow.Bytes = flow.Records+segment.Records, flow.Bytes+segment.Size
			}
		}
	}
	for to, flow := range flows {
		if flow.Records == 0 {
			continue
		}
		flow.From, flow.To = len(traced.Splits), to
		traced.Flows = append(traced.Flows, flow)
		traced.Reducers[to].Records += flow.Records
		traced.Reducers[to].Bytes += flow.Bytes
	}
	traced.Splits = append(traced.Splits, split)
}
