package replay

import (
	"slices"

	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// scriptMapSide has one mapper for each worker, as a worker keeps its copy of the table from split to split.
func (s *Script) scriptMapSide() {
	var mapperOf []int
	for _, split := range s.Splits {
		worker := s.worker(report.Map, spec.Left.Table(), split.First)
		mapper := slices.IndexFunc(s.Mappers, func(t Task) bool { return t.Worker == worker })
		if mapper < 0 {
			mapper, s.Mappers = len(s.Mappers), append(s.Mappers, Task{Worker: worker})
		}
		mapperOf = append(mapperOf, mapper)
		s.Mappers[mapper].Rows = append(s.Mappers[mapper].Rows, s.Select(spec.Left, split.First)...)
	}
	s.add(Frame{Phase: Split}, "%s is cut into %s for %s. %s will be copied whole.",
		s.opening(spec.Left), human.Count(len(mapperOf), "split"), human.Count(len(s.Mappers), "mapper"), s.Name(spec.Right))

	total := s.Counters
	for number := range s.Mappers {
		s.Mappers[number].Filled = s.next()
		s.counted.BroadcastBytes, s.counted.HeldBytes = min(s.counted.BroadcastBytes+total.HeldBytes, total.BroadcastBytes), total.HeldBytes
		s.add(Frame{Phase: Broadcast, Line: holdRight, Rows: s.Select(spec.Right, WholeTable), Task: number},
			"Mapper %d gets its own copy of %s and loads it into %s. Encoded as records, each with its lengths and a hash, its %s %s.", number, s.Name(spec.Right),
			searchOf(s.Join).heldAs, human.Count(s.Right.Rows, "row"), map[bool]string{true: "takes ", false: "take "}[s.Right.Rows == 1]+human.Size(total.HeldBytes))
	}
	for _, i := range s.Select(spec.Left, WholeTable) {
		row := &s.Rows[i]
		row.Mapped = s.next()
		s.counted.MapInputRecords++
		mapper := mapperOf[row.Split]
		s.add(Frame{Phase: Probe, Line: lookUp, Rows: []int{i}, Task: mapper},
			"Mapper %d reads %s and looks up the key %s in its own memory.", mapper, Quote(row.Cells), Key(row.Record))
		s.decide(Probe, i, mapper, row.Split)
	}
	s.counted = total
	rows := human.Count(s.JoinedRows, "row")
	mappers, themselves := "mappers", "themselves"
	if len(s.Mappers) == 1 {
		mappers, themselves = "mapper", "itself"
	}
	if s.MakesResult() {
		s.add(Frame{Phase: Output}, "The %s wrote the result %s: %s. Nothing was partitioned, shuffled or sorted.", mappers, themselves, rows)
	} else {
		s.add(Frame{Phase: Output}, "The %s made %s, and the join needed no shuffle.%s", mappers, rows, s.onward())
	}
}
