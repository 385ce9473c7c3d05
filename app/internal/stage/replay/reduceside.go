package replay

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func (s *Script) scriptReduceSide(keys int) {
	s.add(Frame{Phase: Split}, "The tables are cut into %s of about %s. A row is never cut in two, and each split gets a mapper of its own.",
		human.Count(len(s.Trace.Splits), "split"), human.Size(s.Plan.SplitSize))
	s.mapRows()
	s.partition(keys)
	s.shuffle()
	s.group()
	for number := range s.Reducers {
		s.reduce(number)
	}
	s.counted = s.Counters
	rows := human.Count(s.JoinedRows, "row")
	switch {
	case s.Sorted() && s.MakesResult():
		s.add(Frame{Phase: Output}, "The result is %s in %s, one for each reducer. Keys are in order within a part, not across parts.",
			rows, human.Count(len(s.Reducers), "part"))
	case s.Sorted():
		s.add(Frame{Phase: Output}, "The reducers made %s, each in the order of its own keys.%s", rows, s.onward())
	case s.MakesResult():
		s.add(Frame{Phase: Output}, "A last pass merges the reducers' %s back into the order of the input. Hadoop would leave them in parts.", rows)
	default:
		s.add(Frame{Phase: Output}, "A pass merges the reducers' %s back into the order of the input.%s", rows, s.onward())
	}
}

func (s *Script) mapRows() {
	for number, split := range s.Trace.Splits {
		mapper := Task{Worker: s.worker(report.Map, split.Side.Table(), split.First), Rows: s.Select(split.Side, split.First)}
		s.Mappers = append(s.Mappers, mapper)
		for _, i := range mapper.Rows {
			row := &s.Rows[i]
			row.Mapped = s.next()
			s.counted.MapInputRecords++
			s.counted.MapOutputRecords++
			s.add(Frame{Phase: Map, Line: [2]Action{emitLeft, emitRight}[row.Side], Rows: []int{i}},
				"Mapper %d reads %s and emits the key %s with the value %s.", number, Quote(row.Cells), Key(row.Record), Quote([]string{Value(s.Trace, row.Record)}))
		}
	}
}

func (s *Script) partition(keys int) {
	for key := range keys {
		for _, rows := range s.alike(key) {
			for _, i := range rows {
				s.Rows[i].Addressed = s.next()
			}
			first, line := s.Rows[rows[0]], chooseReducer
			if first.Spread && first.Blank {
				line = 0
			} else if first.Spread {
				line = spreadKey
			}
			s.add(Frame{Phase: Partition, Line: line, Rows: rows}, "%s", Route(&s.Plan, first.Record))
		}
	}
	s.counted.MapOutputRecords = s.Counters.MapOutputRecords
	s.add(Frame{Phase: Partition, Line: chooseReducer}, "Each mapper has filed its records in partitions, one for each reducer. No mapper had to ask another.")
}

// alike divides a key's rows into those that were sent by the same rule.
func (s *Script) alike(key int) [][]int {
	rows := s.where(func(row Row) bool { return row.KeyNumber == key })
	if s.Rows[rows[0]].Spread {
		return s.runs(rows, func(a, b Row) bool { return a.Side == b.Side })
	}
	return [][]int{rows}
}

// runs cuts rows wherever two neighbours do not belong together.
func (s *Script) runs(rows []int, together func(a, b Row) bool) [][]int {
	var runs [][]int
	for n, i := range rows {
		if n == 0 || !together(s.Rows[rows[n-1]], s.Rows[i]) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], i)
	}
	return runs
}

func (s *Script) shuffle() {
	for number, load := range s.Trace.Reducers {
		rows := s.where(func(row Row) bool { return row.Reducer == number || row.Reducer == report.AllReducers })
		s.Reducers = append(s.Reducers, Task{Worker: s.worker(report.Reduce, fault.NoTable, number), Rows: rows, Filled: s.next()})
		s.counted.ReduceShuffleBytes += load.Bytes
		s.counted.ReduceInputRecords += load.Records
		frame := Frame{Phase: Shuffle, Rows: rows, Task: number}
		if len(rows) == 0 {
			s.add(frame, "No key chose reducer %d, so it fetches nothing and stays idle.", number)
		} else {
			s.add(frame, "Reducer %d fetches its partition from every mapper: %s, %s.", number, human.Count(load.Records, "record"), human.Size(load.Bytes))
		}
	}
}

func (s *Script) group() {
	for i := range s.Reducers {
		rows := slices.Clone(s.Reducers[i].Rows)
		slices.SortStableFunc(rows, func(a, b int) int {
			rightFirst := int(s.Rows[b].Side - s.Rows[a].Side)
			if s.Sorted() {
				return cmp.Or(strings.Compare(s.Rows[a].Key, s.Rows[b].Key), rightFirst)
			}
			return rightFirst
		})
		s.Reducers[i].Groups = s.runs(rows, func(a, b Row) bool { return s.Sorted() && a.Key == b.Key || !s.Sorted() && a.Side == b.Side })
	}
	if s.Sorted() {
		s.add(Frame{Phase: Group}, "Each reducer sorts its records by key, so the values of a key lie together, with those tagged b first.")
		return
	}
	s.counted.ReduceInputGroups = s.Counters.ReduceInputGroups
	frame := Frame{Phase: Group, Line: holdRight}
	switch {
	case s.Plan.Condition == nil:
		s.add(frame, "Each reducer files its b values by key in a hash table. The a values will stream past it, so nothing needs sorting.")
	case s.Plan.PairsOff:
		s.add(frame, "Each reducer sorts all its records by the whole key, though only the equal part chose the reducer. After this secondary sort, partners lie side by side.")
	default:
		s.add(frame, "Each reducer files its b values in %s. The a values will stream past.", searchOf(s.Join).heldAs)
	}
}

func (s *Script) reduce(number int) {
	groups := s.Reducers[number].Groups
	if !s.Sorted() {
		groups = [][]int{s.Reducers[number].Rows}
	}
	for _, group := range groups {
		held := slices.DeleteFunc(slices.Clone(group), func(i int) bool { return s.Rows[i].Side == spec.Left })
		if s.Sorted() {
			s.counted.ReduceInputGroups = min(s.counted.ReduceInputGroups+1, s.Counters.ReduceInputGroups)
			s.add(Frame{Phase: Reduce, Line: holdRight, Rows: group, Task: number}, "Reducer %d takes the key %s. Its list B holds %s.",
				number, Key(s.Rows[group[0]].Record), human.Count(len(held), "value"))
		}
		for _, i := range group {
			if s.Rows[i].Side == spec.Left {
				s.decide(Reduce, i, number, number)
			}
		}
		for _, i := range held {
			if !s.Rows[i].Matched {
				s.decide(Reduce, i, number, number)
			}
		}
	}
}
