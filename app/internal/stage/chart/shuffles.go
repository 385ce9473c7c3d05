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

var sidePaints = [2]picture.Paint{picture.LeftTable, picture.RightTable}

// Flows charts the bytes that moved between the tasks of a job's last join. Charts
// that are given the same full volume, no less than their own, share a scale.
func Flows(r *report.Report, t *report.Trace, full int64) Chart {
	return joinFlows(ran.Last(r, t).Step, t, full)
}

func joinFlows(step *report.Step, t *report.Trace, full int64) Chart {
	if step.Plan.Strategy == spec.MapSide {
		return broadcast(step, full)
	}
	mappers := [2]end{{name: "map left", paint: picture.LeftTable}, {name: "map right", paint: picture.RightTable}}
	moved := shuffled(&report.Shuffle{Splits: t.Splits, Reducers: t.Reducers, Flows: t.Flows}, mappers[:], picture.Accent)
	sentence := fmt.Sprintf("%s went from mappers to reducers. A wider ribbon carried more.", human.Size(step.Counters.ReduceShuffleBytes))
	return moved.chart("The join’s shuffle", sentence, full)
}

func broadcast(step *report.Step, full int64) Chart {
	size, copies := step.Counters.HeldBytes, step.Plan.MappersRun
	moved := traffic{sources: []end{{name: "right table", paint: picture.RightTable}}, cargo: human.Count(step.Right.Rows, "row")}
	for n := range copies {
		moved.targets = gather(moved.targets, end{"mapper", n, 1, picture.Accent}, n, copies, maxTargets)
	}
	for _, target := range moved.targets {
		moved.volumes = append(moved.volumes, int64(target.count)*size)
	}
	sentence := fmt.Sprintf("The right table (%s as records) went whole to %s. Left rows were joined where they were read.", human.Size(size), human.Count(copies, "mapper"))
	return moved.chart("The join’s broadcast", sentence, full)
}

// TotalsFlows charts what the combiners sent to the reducers.
func TotalsFlows(totals *report.Totals, s *report.Shuffle) Chart {
	sentence := fmt.Sprintf("The join’s last tasks combined %s into %s (%s), for %s to add up.", human.Count(totals.CombineInputRecords, "row"),
		human.Count(totals.CombineOutputRecords, "record"), human.Size(totals.ReduceShuffleBytes), human.Count(totals.Reducers, "reducer"))
	return shuffled(s, []end{{name: "task", paint: totalsPaint}}, totalsPaint).chart("The totals’ shuffle", sentence, 0)
}

func sortFlows(sorting *report.Sorting, s *report.Shuffle) Chart {
	size := human.Size(sorting.ReduceShuffleBytes)
	sentence := fmt.Sprintf("%s went to %d reducers, each of which sorted one range of the order.", size, sorting.Reducers)
	if sorting.Reducers == 1 {
		sentence = size + " went to one reducer, which sorted it all."
	}
	return shuffled(s, []end{{name: "mapper", paint: sortPaint}}, sortPaint).chart("The sort’s shuffle", sentence, 0)
}

// shuffled adds a shuffle up into few enough ends. mappers has the name and paint of each side's.
func shuffled(s *report.Shuffle, mappers []end, reducerPaint picture.Paint) traffic {
	var moved traffic
	var sourceOf, targetOf []int
	for side, mapper := range mappers {
		lanes := slices.DeleteFunc(slices.Clone(s.Splits), func(split report.Split) bool { return int(split.Side) != side })
		for n, split := range lanes {
			moved.sources = gather(moved.sources, end{mapper.name, split.First, split.Count, mapper.paint}, n, len(lanes), maxSources)
			sourceOf = append(sourceOf, len(moved.sources)-1)
		}
	}
	for n, reducer := range s.Reducers {
		moved.targets = gather(moved.targets, end{"reducer", reducer.First, reducer.Count, reducerPaint}, n, len(s.Reducers), maxTargets)
		targetOf = append(targetOf, len(moved.targets)-1)
	}
	moved.volumes = make([]int64, len(moved.sources)*len(moved.targets))
	var records int64
	for _, flow := range s.Flows {
		moved.volumes[sourceOf[flow.From]*len(moved.targets)+targetOf[flow.To]] += flow.Bytes
		records += flow.Records
	}
	moved.cargo = human.Count(records, "record")
	return moved
}
