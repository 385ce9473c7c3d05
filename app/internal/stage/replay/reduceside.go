package replay

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func (s *Script) scriptReduceSide(keys int) {
	s.split()
	s.mapRows()
	s.partition(keys)
	s.shuffle(s.Trace.Reducers, report.Reduce)
	s.group()
	for number := range s.Reducers {
		s.reduce(number)
	}
	s.counted = s.Counters
	rows := human.Count(s.JoinedRows, "row")
	switch {
	case s.InParts() && s.MakesResult():
		s.add(Frame{Phase: Output}, "The result is %s in %s, one for each reducer. Keys are in order within a part, not across parts.",
			rows, human.Count(len(s.Reducers), "part"))
	case s.InParts():
		s.add(Frame{Phase: Output}, "The reducers made %s, each in the order of its own keys.%s", rows, s.onward())
	case s.MakesResult():
		s.add(Frame{Phase: Output}, "A last pass merges the reducers' %s back into the order of the input. Hadoop would leave them in parts.", rows)
	default:
		s.add(Frame{Phase: Output}, "A pass merges the reducers' %s back into the order of the input.%s", rows, s.onward())
	}
}

func (s *Script) split() {
	what := "The tables are"
	if s.Cached || s.Right.Name == "" {
		what = s.opening(spec.Left) + " is"
	}
	s.add(Frame{Phase: Split}, "%s cut into %s of about %s. A row is never cut in two, and each split gets a mapper of its own.",
		what, human.Count(len(s.Splits), "split"), human.Size(s.Plan.SplitSize))
}

func (s *Script) mapRows() {
	s.Pairs = make([]Pair, len(s.Rows))
	for number, split := range s.Splits {
		mapper := Task{Worker: s.worker(report.Map, split.Side.Table(), split.First), Rows: s.Select(split.Side, split.First)}
		mapper.Pairs = mapper.Rows
		s.Mappers = append(s.Mappers, mapper)
		for _, i := range mapper.Rows {
			row := &s.Rows[i]
			row.Mapped = s.next()
			s.Pairs[i] = Pair{Key: row.Key, Value: Value(s.Trace, row.Record), KeyNumber: row.KeyNumber, Reducer: row.Reducer, Rows: []int{i}, Emitted: row.Mapped}
			s.counted.MapInputRecords++
			s.counted.MapOutputRecords++
			s.add(Frame{Phase: Map, Line: [2]Action{emitLeft, emitRight}[row.Side], Rows: []int{i}},
				"Mapper %d reads %s and emits the key %s with the value %s.", number, Quote(row.Cells), Key(row.Record), Quote([]string{s.Pairs[i].Value}))
		}
	}
}

func (s *Script) partition(keys int) {
	for key := range keys {
		for _, rows := range s.alike(key) {
			for _, i := range rows {
				s.Pairs[i].Addressed = s.next()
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

func (s *Script) shuffle(loads []report.Reducer, phase report.Phase) {
	for number, load := range loads {
		var pairs []int
		for i, pair := range s.Pairs {
			if pair.Combined == 0 && (pair.Reducer == number || pair.Reducer == report.AllReducers) {
				pairs = append(pairs, i)
			}
		}
		s.Reducers = append(s.Reducers, Task{Worker: s.worker(phase, fault.NoTable, number), Pairs: pairs, Filled: s.next()})
		s.counted.ReduceShuffleBytes += load.Bytes
		s.counted.ReduceInputRecords += load.Records
		frame := Frame{Phase: Shuffle, Task: number}
		if len(pairs) == 0 {
			s.add(frame, "No record was addressed to reducer %d, so it fetches nothing and stays idle.", number)
		} else {
			s.add(frame, "Reducer %d fetches its partition from every mapper: %s, %s.", number, human.Count(load.Records, "record"), human.Size(load.Bytes))
		}
	}
}

func (s *Script) group() {
	for i := range s.Reducers {
		rows := slices.Clone(s.Reducers[i].Pairs)
		few.Sort(rows, func(a, b int) int {
			rightFirst := int(s.Rows[b].Side - s.Rows[a].Side)
			switch {
			case s.Trace.Swept:
				return cmp.Or(s.Rows[a].Rank-s.Rows[b].Rank, rightFirst)
			case s.Sorted():
				return cmp.Or(strings.Compare(s.Rows[a].Key, s.Rows[b].Key), rightFirst)
			}
			return rightFirst
		})
		s.Reducers[i].Groups = s.runs(rows, func(a, b Row) bool {
			return s.Sorted() && a.KeyNumber == b.KeyNumber || !s.Sorted() && a.Side == b.Side
		})
	}
	if s.InParts() {
		s.add(Frame{Phase: Group}, "Each reducer sorts its records by key, so the values of a key lie together. Hadoop promises no order among them, so only the tags tell a from b.")
		return
	}
	s.counted.ReduceInputGroups = s.Counters.ReduceInputGroups
	frame := Frame{Phase: Group, Line: holdRight}
	switch {
	case s.Plan.Condition == nil && s.Plan.PairsOff:
		s.add(frame, "Each reducer files its b values by key in a hash table. Each a value that streams past will take one that is still free.")
	case s.Plan.Condition == nil:
		s.add(frame, "Each reducer files its b values by key in a hash table. The a values will stream past it, so nothing needs sorting.")
	case s.Trace.Swept:
		s.add(Frame{Phase: Group, Line: sortByValue}, "Each reducer sorts its records by the whole key, though only the equal part chose the reducer. This is the secondary sort.")
	default:
		s.add(frame, "Each reducer files its b values in %s. The a values will stream past.", searchOf(s.Join).heldAs)
	}
}

func (s *Script) reduce(number int) {
	groups := s.Reducers[number].Groups
	if !s.Sorted() {
		groups = [][]int{s.Reducers[number].Pairs}
	}
	for _, group := range groups {
		held := slices.DeleteFunc(slices.Clone(group), func(i int) bool { return s.Rows[i].Side == spec.Left })
		if s.InParts() {
			s.takeKey(number, group, len(held))
		}
		for _, i := range group {
			switch row := s.Rows[i]; {
			case row.Side == spec.Left:
				s.decide(Reduce, i, number, number)
			case s.keepsLatest() && !row.Blank:
				s.add(Frame{Phase: Reduce, Line: holdRight, Rows: []int{i}, Task: number}, "Reducer %d comes to %s, and keeps it as the latest b value.", number, Quote(row.Cells))
			}
		}
		for _, i := range held {
			if !s.Rows[i].Matched {
				s.decide(Reduce, i, number, number)
			}
		}
	}
}

func (s *Script) takeKey(reducer int, group []int, held int) {
	s.counted.ReduceInputGroups = min(s.counted.ReduceInputGroups+1, s.Counters.ReduceInputGroups)
	frame, first := Frame{Phase: Reduce, Line: holdRight, Rows: group, Task: reducer}, s.Rows[group[0]]
	if first.Blank {
		s.add(frame, "Reducer %d takes the blank key. It leaves its list B empty, as mrjoin lets a blank match nothing.", reducer)
	} else {
		s.add(frame, "Reducer %d takes the key %s. Its list B holds %s.", reducer, Key(first.Record), human.Count(held, "value"))
	}
}

// keepsLatest reports whether one b value at a time is all that a reducer needs.
func (s *Script) keepsLatest() bool {
	c := s.Plan.Condition
	return s.Trace.Swept && !s.Plan.PairsOff && c.Kind == spec.NearestValue && c.Direction == spec.Before && !c.ExcludeEqual
}
