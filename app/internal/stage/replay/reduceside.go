package replay

import (
	"cmp"
	"fmt"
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
	s.shuffle(report.Reduce)
	s.group()
	for number := range s.Reducers {
		s.reduce(number)
	}
	if rest := s.JoinedRows - int64(len(s.Written)); rest+s.Undrawn(spec.Left)+s.Undrawn(spec.Right) > 0 {
		s.add(Frame{Phase: Reduce, Task: NoTask}, "The reducers deal with all their records in this way, and write %s.", human.Count(rest, "more row"))
	}
	s.counted = s.Counters
	rows := human.Count(s.JoinedRows, "row")
	switch {
	case s.InParts() && s.MakesResult():
		s.add(Frame{Phase: Output}, "The result is %s in %s, one for each reducer. Keys are in order within a part, not across parts.",
			rows, human.Count(s.Plan.Reducers, "part"))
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
	var largest int64
	for _, split := range s.Trace.Splits {
		largest = max(largest, split.Bytes)
	}
	size := "about " + human.Size(s.Plan.SplitSize)
	if largest < s.Plan.SplitSize*3/4 {
		size = "up to " + human.Size(largest)
	}
	s.add(Frame{Phase: Split}, "%s cut into %s of %s. A row is never cut in two, and each split gets a mapper of its own.",
		what, human.Count(s.splitCount(), "split"), size)
}

func (s *Script) mapRows() {
	s.Pairs = make([]Pair, len(s.Rows))
	for _, split := range s.Splits {
		mapper := s.mapperOf(split)
		mapper.Pairs = mapper.Rows
		s.Mappers = append(s.Mappers, mapper)
		for _, i := range mapper.Rows {
			row := &s.Rows[i]
			row.Mapped = s.next()
			s.Pairs[i] = Pair{Key: row.Key, Value: Value(s.Trace, row.Record), KeyNumber: row.KeyNumber, Reducer: row.Reducer, Rows: []int{i}, Emitted: row.Mapped}
			s.counted.MapInputRecords++
			s.counted.MapOutputRecords++
			s.add(Frame{Phase: Map, Line: [2]Action{emitLeft, emitRight}[row.Side], Rows: []int{i}},
				"%s reads %s and emits the key %s with the value %s.", mapper.Name, Quote(row.Cells), Key(row.Record), Quote([]string{s.Pairs[i].Value}))
		}
	}
	if rest := s.Counters.MapInputRecords - int64(len(s.Rows)); rest > 0 {
		s.add(Frame{Phase: Map}, "The mappers do the same with %s.", human.Count(rest, "more row"))
	}
}

// mapperOf is for a job in which each split has its own. They are numbered through both tables.
func (s *Script) mapperOf(split report.Split) Task {
	mapper := Task{Worker: s.worker(report.Map, split.Side.Table(), split.First), Rows: s.Select(split.Side, split.First), Load: split.Rows}
	if split.First == Others {
		mapper.Name = human.Count(split.Count, "other mapper")
		return mapper
	}
	mapper.Name = fmt.Sprint("Mapper ", slices.Index(s.Trace.Splits, split))
	return mapper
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

func (s *Script) shuffle(phase report.Phase) {
	for place, load := range s.Loads {
		reducer := Task{Name: fmt.Sprint("Reducer ", load.First), Worker: s.worker(phase, fault.NoTable, load.First), Load: load.Records, Filled: s.next()}
		for i, pair := range s.Pairs {
			if pair.Combined == 0 && (pair.Reducer == load.First || pair.Reducer == report.AllReducers) {
				reducer.Pairs = append(reducer.Pairs, i)
			}
		}
		s.counted.ReduceShuffleBytes += load.Bytes
		s.counted.ReduceInputRecords += load.Records
		frame, fetched := Frame{Phase: Shuffle, Task: place}, human.Count(load.Records, "record")+", "+human.Size(load.Bytes)
		switch {
		case load.First == Others:
			reducer.Name = human.Count(load.Count, "other reducer")
			s.add(frame, "%s fetch their partitions: %s in all.", reducer.Name, fetched)
		case load.Records == 0:
			s.add(frame, "No record was addressed to reducer %d, so it fetches nothing and stays idle.", load.First)
		default:
			s.add(frame, "%s fetches its partition from every mapper: %s.", reducer.Name, fetched)
		}
		s.Reducers = append(s.Reducers, reducer)
	}
}

// LastReducerOf returns the last of Reducers that fetches a pair.
func (s *Script) LastReducerOf(pair int) *Task {
	for i := len(s.Reducers) - 1; i > 0; i-- {
		if slices.Contains(s.Reducers[i].Pairs, pair) {
			return &s.Reducers[i]
		}
	}
	return &s.Reducers[0]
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
		s.add(Frame{Phase: Group}, sortedByKey+" It promises no order among a key’s values, so only the tags tell a from b.")
		return
	}
	s.counted.ReduceInputGroups = s.Counters.ReduceInputGroups
	frame := Frame{Phase: Group, Line: holdRight}
	switch {
	case s.Counters.SpilledRecords > 0 && !s.Trace.Swept:
		s.add(frame, "A reducer files its b values in %s if it can. Here that was not always enough, so %s sorted on storage.",
			searchOf(s.Join).heldAs, human.Count(s.Counters.SpilledRecords, "record")+map[bool]string{true: " was", false: " were"}[s.Counters.SpilledRecords == 1])
	case s.Plan.Condition == nil && s.Plan.PairsOff:
		s.add(frame, "Each reducer files its b values by key in a hash table. Each a value that streams past will take one that is still free.")
	case s.Plan.Condition == nil:
		s.add(frame, "Each reducer files its b values by key in a hash table. The a values will stream past it, so nothing needs sorting.")
	case s.Trace.Swept:
		s.add(Frame{Phase: Group, Line: sortByValue}, "The records are sorted by the whole key, though only the equal part chose the reducer. This is the secondary sort. "+sortsInMapper)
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
			s.takeKey(number, group, int64(len(held)))
		}
		for _, i := range group {
			switch row := s.Rows[i]; {
			case row.Side == spec.Left:
				s.decide(Reduce, i, number, number)
			case s.keepsLatest() && !row.Blank:
				s.add(Frame{Phase: Reduce, Line: holdRight, Rows: []int{i}, Task: number}, "%s comes to %s, and keeps it as the latest b value.", s.Reducers[number].Name, Quote(row.Cells))
			}
		}
		for _, i := range held {
			if !s.Rows[i].Matched {
				s.decide(Reduce, i, number, number)
			}
		}
	}
}

func (s *Script) takeKey(reducer int, group []int, held int64) {
	s.counted.ReduceInputGroups = min(s.counted.ReduceInputGroups+1, s.Counters.ReduceInputGroups)
	frame, first := Frame{Phase: Reduce, Line: holdRight, Rows: group, Task: reducer}, s.Rows[group[0]]
	name, key := s.Reducers[reducer].Name, s.keyOf(first.Record)
	if key != nil {
		held = key.Rows[spec.Right]
	}
	switch {
	case first.Blank:
		s.add(frame, "%s takes the blank key. It leaves its list B empty, as mrjoin lets a blank match nothing.", name)
	case s.IsSample && key == nil:
		s.add(frame, "%s takes the key %s, and gathers its b values in the list B.", name, Key(first.Record))
	default:
		s.add(frame, "%s takes the key %s. Its list B holds %s.", name, Key(first.Record), human.Count(held, "value"))
	}
}

// keepsLatest reports whether one b value at a time is all that a reducer needs.
func (s *Script) keepsLatest() bool {
	c := s.Plan.Condition
	return s.Trace.Swept && !s.Plan.PairsOff && c.Kind == spec.NearestValue && c.Direction == spec.Before && !c.ExcludeEqual
}
