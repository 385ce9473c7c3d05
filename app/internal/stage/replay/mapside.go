package replay

import (
	"fmt"
	"slices"

	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// scriptMapSide has one mapper for each worker, as a worker keeps its copy of the table from split to split.
func (s *Script) scriptMapSide() {
	mapperOf := s.assignMappers()
	s.add(Frame{Phase: Split}, "%s is cut into %s for %s.",
		s.opening(spec.Left), human.Count(s.splitCount(), "split"), human.Count(s.mappersRun(), "mapper"))
	for number := range s.Mappers {
		s.broadcast(number)
	}
	for _, i := range s.Select(spec.Left, WholeTable) {
		row := &s.Rows[i]
		row.Mapped = s.next()
		s.counted.MapInputRecords++
		part := slices.IndexFunc(s.Splits, func(split report.Split) bool { return split.First == row.Split })
		mapper := mapperOf[part]
		s.add(Frame{Phase: Probe, Line: lookUp, Rows: []int{i}, Task: mapper},
			"%s reads %s and looks up the key %s in its own memory.", s.Mappers[mapper].Name, Quote(row.Cells), Key(row.Record))
		s.decide(Probe, i, mapper, part)
	}
	if rest := s.JoinedRows - int64(len(s.Written)); rest+s.Undrawn(spec.Left) > 0 {
		s.add(Frame{Phase: Probe, Line: lookUp, Task: NoTask}, "The mappers look up their %s in this way, and write %s.",
			human.Count(s.Left.Rows, "left row"), human.Count(rest, "more row"))
	}
	s.counted = s.Counters
	rows := human.Count(s.JoinedRows, "row")
	mappers, themselves := "mappers", "themselves"
	if s.mappersRun() == 1 {
		mappers, themselves = "mapper", "itself"
	}
	if s.MakesResult() {
		s.add(Frame{Phase: Output}, "The %s wrote the result %s: %s. Nothing was partitioned, shuffled or sorted.", mappers, themselves, rows)
	} else {
		s.add(Frame{Phase: Output}, "The %s made %s, and the join needed no shuffle.%s", mappers, rows, s.onward())
	}
}

// assignMappers returns the mapper of each split.
func (s *Script) assignMappers() (mapperOf []int) {
	for _, split := range s.Splits {
		worker := s.worker(report.Map, spec.Left.Table(), split.First)
		number := slices.IndexFunc(s.Mappers, func(t Task) bool { return t.Worker == worker && worker != Unknown })
		if number < 0 {
			number = len(s.Mappers)
			s.Mappers = append(s.Mappers, Task{Name: mapperName(number, worker, split), Worker: worker})
		}
		mapper := &s.Mappers[number]
		mapper.Rows = append(mapper.Rows, s.Select(spec.Left, split.First)...)
		mapper.Load += split.Rows
		mapperOf = append(mapperOf, number)
	}
	return mapperOf
}

func mapperName(number, worker int, split report.Split) string {
	switch {
	case split.First == Others:
		return "For " + human.Count(split.Count, "other split")
	case worker == Unknown:
		return fmt.Sprint("The mapper of split ", split.First)
	}
	return fmt.Sprint("Mapper ", number)
}

func (s *Script) mappersRun() int {
	if s.IsSample {
		return s.Plan.MappersRun
	}
	return len(s.Mappers)
}

func (s *Script) broadcast(number int) {
	mapper, total := &s.Mappers[number], &s.Counters
	mapper.Filled = s.next()
	s.counted.BroadcastBytes = min(s.counted.BroadcastBytes+total.HeldBytes, total.BroadcastBytes)
	s.counted.HeldBytes = total.HeldBytes
	frame := Frame{Phase: Broadcast, Line: holdRight, Rows: s.Select(spec.Right, WholeTable), Task: number}
	if number == len(s.Mappers)-1 && s.Splits[len(s.Splits)-1].First == Others {
		s.add(frame, "Each mapper loads %s once, for all the splits that it reads. That makes %s in all.", s.Name(spec.Right), human.Size(total.BroadcastBytes))
		return
	}
	s.add(frame, "%s gets its own copy of all of %s and loads it into %s. Encoded as records, each with its lengths and a hash, its %s %s.", mapper.Name, s.Name(spec.Right),
		searchOf(s.Join).heldAs, human.Count(s.Right.Rows, "row"), map[bool]string{true: "takes ", false: "take "}[s.Right.Rows == 1]+human.Size(total.HeldBytes))
}
