package replay

import (
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Action ties a frame to a line of the pseudocode. Zero is no action.
type Action int

const (
	emitLeft Action = iota + 1
	emitRight
	chooseReducer
	spreadKey
	combineValues
	sortByValue
	holdRight
	lookUp
	writePair
	writeAlone
	writeRightAlone
)

// Line is a line of pseudocode.
type Line struct {
	Text   string
	Action Action
}

// function is the pseudocode that runs from a phase on.
type function struct {
	phase Phase
	lines []Line
}

// Code returns the mapper's and the reducer's pseudocode for the run's kind of join, as far as it has begun to run by a frame.
func (s *Script) Code(frame int) (mapper, reducer []Line) {
	inMapper, inReducer := totalsCode()
	if s.Calls == nil {
		inMapper, inReducer = s.joinCode()
	}
	return s.linesBy(frame, inMapper), s.linesBy(frame, inReducer)
}

func (s *Script) linesBy(frame int, functions []function) (lines []Line) {
	for _, f := range functions {
		if !s.hasBegun(f.phase, frame) {
			return append(lines, Line{"# shown once the run gets there", 0})
		}
		lines = append(lines, f.lines...)
	}
	return lines
}

func (s *Script) joinCode() (inMapper, inReducer []function) {
	how := s.Plan.How
	pair, alone := "for b in B: write(a, b)", "if B is empty: skip a"
	switch how {
	case spec.LeftJoin, spec.FullJoin:
		alone = "if B is empty: write(a, null)"
	case spec.Compare:
		pair, alone = "if a differs from b: write(a, b)", "if B is empty: write(a, null)"
	case spec.SemiJoin:
		pair = "if B has any: write(a)"
	case spec.AntiJoin:
		pair, alone = "if B has any: skip a", "if B is empty: write(a)"
	}
	if s.MapSide() {
		probe := []Line{{"map(a):", 0}, {"  B = " + s.partnersIn("table[key of a]"), lookUp}, {"  " + pair, writePair}, {"  " + alone, writeAlone}}
		return []function{setupCode, {Probe, probe}}, []function{{Probe, nil}}
	}
	tagging := []Line{{"map(row):", 0}, {`  if left:  emit(key, "a:" + rest)`, emitLeft}, {`  if right: emit(key, "b:" + rest)`, emitRight}}
	partition := []Line{{"partition(key):", 0}}
	if len(s.Plan.HotKeys) > 0 {
		partition = append(partition, Line{"  if hot: deal a out, copy b to all", spreadKey})
	}
	hashed := "key"
	if s.Plan.Condition != nil {
		hashed = "equal part"
	}
	partition = append(partition, Line{"  return hash(" + hashed + ") mod reducers", chooseReducer})

	reducer := []Line{{"reduce(key, values):", 0}, {"  B = the values tagged b", holdRight}, {"  for each value a:", 0}}
	switch {
	case s.keepsLatest():
		reducer = []Line{{"reduce(equal part, values):", 0}, {"  B = nothing", 0},
			{"  for each value, in order:", 0}, {"    if it is a b: B = b, and go on", holdRight}}
	case s.Trace.Swept:
		reducer = []Line{{"reduce(equal part, values):", 0}, {"  for each a, with B = the b values:", 0}}
	case !s.Sorted():
		reducer = []Line{{"reduce(partition):", 0}, {"  table = the b values by key", holdRight}, {"  for each a, with B = table[key]:", 0}}
	}
	if partners := s.partnersIn("B"); partners != "B" && !s.keepsLatest() {
		reducer = append(reducer, Line{"    B = " + partners, 0})
	}
	reducer = append(reducer, Line{"    " + pair, writePair}, Line{"    " + alone, writeAlone})
	if how.KeepsUnmatched(spec.Right) {
		reducer = append(reducer, Line{"  for b without a: write(null, b)", writeRightAlone})
	}
	inMapper = []function{{Map, tagging}, {Partition, partition}}
	switch {
	case s.Trace.Swept:
		return inMapper, []function{{Group, []Line{{"sort by the whole key", sortByValue}}}, {Reduce, reducer}}
	case !s.Sorted():
		return inMapper, []function{{Group, reducer}}
	}
	return inMapper, []function{{Reduce, reducer}}
}

var setupCode = function{Broadcast, []Line{{"setup():", 0}, {"  table = right rows by key", holdRight}}}

// totalsCode is that of a mean after a map-side join.
func totalsCode() (inMapper, inReducer []function) {
	inMapper = []function{setupCode,
		{Map, []Line{{"map(a):", 0}, {"  for b in table[key of a]:", 0}, {"    emit(group, amount)", emitLeft}}},
		{Combine, []Line{{"combine(group, amounts):", 0}, {"  emit(group, (sum, count))", combineValues}}},
		{Partition, []Line{{"partition(group):", 0}, {"  return hash(group) mod reducers", chooseReducer}}}}
	reduce := []Line{{"reduce(group, values):", 0}, {"  sum = all their sums", 0}, {"  count = all their counts", 0}, {"  write(group, sum / count)", writePair}}
	return inMapper, []function{{Reduce, reduce}}
}

// Counter is a count under Hadoop's name.
type Counter struct {
	Name  string
	Value int64
}

// Counters lists the counters that say something about a job with a shuffle, or without.
// Under a condition the engine counts whole keys as groups, which is not what Hadoop's name means.
func Counters(c report.Counters, shuffles, hasCondition bool) []Counter {
	all := []Counter{{"MAP_INPUT_RECORDS", c.MapInputRecords}, {"MAP_OUTPUT_RECORDS", c.MapOutputRecords}, {"REDUCE_SHUFFLE_BYTES", c.ReduceShuffleBytes}}
	if !shuffles {
		return append(all, Counter{"BROADCAST_BYTES", c.BroadcastBytes}, Counter{"HELD_BYTES", c.HeldBytes})
	}
	all = append(all, Counter{"REDUCE_INPUT_RECORDS", c.ReduceInputRecords})
	if !hasCondition {
		all = append(all, Counter{"REDUCE_INPUT_GROUPS", c.ReduceInputGroups})
	}
	return append(all, Counter{"REDUCE_OUTPUT_RECORDS", c.ReduceOutputRecords})
}
