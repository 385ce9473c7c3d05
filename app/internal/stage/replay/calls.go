package replay

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/app/internal/stage/ran"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// maxMade is how many records and rows the calls of a replay may make.
const maxMade = 3 * maxRows

// callScript is a script that is being made of a job's calls. Its pairs have the indexes of Calls.Made, with gaps for rows.
type callScript struct {
	*Script
	keys []string
}

// OfCalls returns the replay of a job as the calls of its functions, or nil if it is too large for one.
func OfCalls(j ran.Join) *Script {
	calls := j.Trace.Calls
	if calls == nil || !fits(j, calls) {
		return nil
	}
	s := callScript{Script: &Script{Join: j, Calls: calls, Splits: mappedSplits(j, calls.Cached), Loads: calls.Shuffle.Reducers, Shuffles: len(calls.Shuffle.Reducers) > 0, Cached: calls.Cached}}
	for i := range j.Trace.Records {
		s.Rows = append(s.Rows, Row{Record: &j.Trace.Records[i], KeyNumber: NoKey})
	}
	// Until it is emitted, each is a gap that goes to no reducer.
	s.Pairs = slices.Repeat([]Pair{{KeyNumber: NoKey, Reducer: report.NoReducer}}, len(calls.Made))
	for _, split := range s.Splits {
		s.Mappers = append(s.Mappers, s.mapperOf(split))
	}
	s.introduce()
	s.split()
	for number := 0; s.Cached && number < len(s.Mappers); number++ {
		s.setUp(number)
	}
	s.each(report.MapFunction, s.mapRow)
	s.each(report.CombineFunction, s.combine)
	if !s.Shuffles {
		s.add(Frame{Phase: Output}, "The mappers wrote %s themselves. Nothing was partitioned, shuffled or sorted.", human.Count(len(s.Written), "row"))
		return s.Script
	}
	s.partition()
	s.shuffle(cmp.Or(map[bool]report.Phase{true: report.Total}[j.Totals != nil], report.Reduce))
	s.each(report.ReduceFunction, func(call report.Call) {
		s.Reducers[call.Task].Groups = append(s.Reducers[call.Task].Groups, call.Took)
	})
	s.add(Frame{Phase: Group}, sortedByKey+" It promises no order among a key’s values.")
	s.each(report.ReduceFunction, s.reduce)
	s.add(Frame{Phase: Output}, "The result is %s in %s, one for each reducer.", human.Count(len(s.Written), "row"), human.Count(len(s.Reducers), "part"))
	return s.Script
}

func fits(j ran.Join, calls *report.Calls) bool {
	splits, copies := len(mappedSplits(j, calls.Cached)), 0
	if calls.Cached && len(calls.Shuffle.Reducers) == 0 {
		copies = splits * int(j.Right.Rows)
	}
	return len(j.Trace.Records) <= maxRows && len(calls.Made) <= maxMade && copies <= maxRows && splits <= maxSplits && len(calls.Shuffle.Reducers) <= maxReducers
}

func (s *callScript) each(function report.Function, tell func(report.Call)) {
	for _, call := range s.Calls.Calls {
		if call.Function == function {
			tell(call)
		}
	}
}

func (s *callScript) introduce() {
	tables, colours := s.size(spec.Left), ""
	if s.Right.Name != "" {
		tables += " and " + s.size(spec.Right)
	}
	if s.Shuffles {
		colours = " A row has the colour and the mark of the key that it will be given."
	}
	s.add(Frame{Phase: Files}, "%s.%s", tables, colours)
}

func (s *callScript) setUp(mapper int) {
	frame := Frame{Phase: Broadcast, Line: holdRight, Rows: s.Select(spec.Right, WholeTable), Task: mapper}
	s.each(report.SetupFunction, func(call report.Call) { frame.CodeLine = call.Line })
	s.Mappers[mapper].Filled = s.next()
	s.counted.BroadcastBytes, s.counted.HeldBytes = s.counted.BroadcastBytes+s.Counters.HeldBytes, s.Counters.HeldBytes
	s.add(frame, "Before it reads a row, mapper %d gets all of %s for its setup.", mapper, s.Name(spec.Right))
}

// output notes one thing that a call made, and says what that is. source is where a written row comes from.
func (s *callScript) output(call report.Call, index int, rows []int, source int) string {
	made := s.Calls.Made[index]
	if made.Cells != nil {
		s.Written = append(s.Written, Written{Cells: made.Cells, From: rows, Task: call.Task, Part: call.Task, Frame: s.next(), Source: source})
		return "writes " + Quote(made.Cells)
	}
	if !slices.Contains(s.keys, made.Key) {
		s.keys = append(s.keys, made.Key)
	}
	s.Pairs[index] = Pair{Key: made.Key, Value: made.Value, KeyNumber: slices.Index(s.keys, made.Key), Reducer: made.Reducer, Rows: rows, From: call.Took, Emitted: s.next()}
	s.Mappers[call.Task].Pairs = append(s.Mappers[call.Task].Pairs, index)
	return "emits the key " + Quote([]string{made.Key}) + " with the value " + human.Clip(made.Value, 48)
}

func (s *callScript) mapRow(call report.Call) {
	row := &s.Rows[call.Row]
	row.Mapped = s.next()
	s.counted.MapInputRecords++
	frame := Frame{Phase: Map, Line: emitLeft, CodeLine: call.Line, Rows: []int{call.Row}, Task: call.Task}
	if len(call.Made) == 0 {
		s.add(frame, "Mapper %d reads %s and makes nothing of it.", call.Task, Quote(row.Cells))
	}
	for _, index := range call.Made {
		did := s.output(call, index, frame.Rows, call.Row)
		if s.Shuffles && row.KeyNumber == NoKey {
			row.KeyNumber = s.Pairs[index].KeyNumber
		}
		s.counted.MapOutputRecords++
		frame.CodeLine, frame.Pairs = s.Calls.Made[index].Line, []int{index}
		s.add(frame, "Mapper %d reads %s and %s.", call.Task, Quote(row.Cells), did)
	}
}

// rowsOf lists the input rows that some pairs stand for.
func (s *Script) rowsOf(pairs []int) (rows []int) {
	for _, pair := range pairs {
		rows = append(rows, s.Pairs[pair].Rows...)
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

func (s *callScript) values(pairs []int) string {
	var values []string
	for _, pair := range pairs {
		values = append(values, s.Pairs[pair].Value)
	}
	return "[" + human.Clip(strings.Join(values, ", "), 90) + "]"
}

func (s *callScript) combine(call report.Call) {
	frame := Frame{Phase: Combine, Line: combineValues, CodeLine: call.Line, Rows: s.rowsOf(call.Took), Pairs: call.Took, Task: call.Task}
	for _, pair := range call.Took {
		s.Pairs[pair].Combined = s.next()
	}
	if len(call.Made) == 0 {
		s.add(frame, "The combiner of mapper %d takes %s and emits nothing, so they are lost.", call.Task, s.values(call.Took))
	}
	for _, index := range call.Made {
		did := s.output(call, index, frame.Rows, 0)
		frame.CodeLine, frame.Pairs = s.Calls.Made[index].Line, append(slices.Clone(call.Took), index)
		s.add(frame, "The combiner of mapper %d takes %s and %s.", call.Task, s.values(call.Took), did)
	}
}

func (s *callScript) partition() {
	for key := range s.keys {
		var pairs []int
		for i, pair := range s.Pairs {
			if pair.KeyNumber == key && pair.Combined == 0 {
				pairs, s.Pairs[i].Addressed = append(pairs, i), s.next()
			}
		}
		if pairs != nil {
			made := s.Calls.Made[pairs[0]]
			s.add(Frame{Phase: Partition, Line: chooseReducer, Pairs: pairs}, "%s", byHash(Quote([]string{made.Key}), made.Hash, len(s.Calls.Shuffle.Reducers), made.Reducer))
		}
	}
	s.add(Frame{Phase: Partition, Line: chooseReducer}, "Each mapper has filed its records in partitions, one for each reducer. No mapper had to ask another.")
}

func (s *callScript) reduce(call report.Call) {
	s.counted.ReduceInputGroups++
	frame := Frame{Phase: Reduce, CodeLine: call.Line, Pairs: call.Took, Task: call.Task}
	ending := map[bool]string{true: " It writes nothing."}[len(call.Made) == 0]
	s.add(frame, "Reducer %d calls reduce with the key %s and the values %s.%s", call.Task, Quote([]string{call.Key}), s.values(call.Took), ending)
	for _, index := range call.Made {
		did := s.output(call, index, s.rowsOf(call.Took), call.Took[0])
		s.counted.ReduceOutputRecords++
		frame.Line, frame.CodeLine = writePair, s.Calls.Made[index].Line
		s.add(frame, "For the key %s, reducer %d %s.", Quote([]string{call.Key}), call.Task, did)
	}
}
