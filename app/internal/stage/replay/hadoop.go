package replay

import (
	"slices"

	"mrjoin/joincore/report"
)

// What Hadoop does otherwise, for the lessons that show no stage too.
const (
	OwnBytes     = "Bytes are those of mrjoin's own records, which Hadoop encodes differently."
	OwnCopies    = "Here a worker loads the small table once for all its splits. In Hadoop, every map task loads it."
	OwnGroups    = "These reducers group by a hash table, and their parts are merged back into file order. Hadoop always sorts, in the mappers, and its reducers merge those runs. Their parts stay apart."
	OwnSpreading = "Hadoop does not spread a hot key by itself: you would add a random part to the key, and emit each partner once for each value of that."
	OwnCombine   = "mrjoin's combiner adds up every row as it comes. Hadoop sorts in the mapper first. " + whenCombined
)

const (
	sortsInMapper = "Hadoop sorts in each mapper, and its reducers merge those sorted runs."
	sortedByKey   = "Sorted by key, the values of a key lie together. " + sortsInMapper
	whenCombined  = "It may run a combiner once, several times or not at all: in the mapper, and also while a reducer merges."
)

// Differences says where Hadoop would not do what the script shows up to a frame. Said sooner, it would answer a lesson's question.
func (s *Script) Differences(frame int) (sentences []string) {
	sayIf := func(phase Phase, holds bool, sentence string) {
		if holds && s.hasBegun(phase, frame) {
			sentences = append(sentences, sentence)
		}
	}
	isJoin, isTotals := s.Calls == nil, s.Calls != nil && s.Totals != nil
	combines := s.Calls != nil && slices.ContainsFunc(s.Calls.Calls, func(call report.Call) bool { return call.Function == report.CombineFunction })
	sayIf(Group, s.Shuffles && s.Sorted(), "Here records are put in order only after the shuffle. "+sortsInMapper)
	sayIf(Group, isJoin && s.InParts(), "mrjoin arranges for a key's b values to come before its a values, so that it need hold only those. Hadoop promises no order, and the classic reducer holds both lists.")
	sayIf(Group, isJoin && s.Shuffles && !s.Sorted(), OwnGroups)
	sayIf(Group, s.Trace.Swept, "mrjoin sorts so only to pair rows off or to save memory, and merges the parts afterwards. In Hadoop you write a partitioner, a sort comparator and a grouping comparator for it.")
	sayIf(Partition, len(s.Plan.HotKeys) > 0, OwnSpreading)
	sayIf(Broadcast, s.Cached && (isJoin || isTotals), OwnCopies)
	sayIf(Files, isJoin && slices.ContainsFunc(s.Rows, func(row Row) bool { return row.Blank }), "In mrjoin a blank key matches nothing. The classic Hadoop join pairs blank keys with each other.")
	sayIf(Files, !s.Shuffles, "Hadoop has no counters named BROADCAST_BYTES and HELD_BYTES.")
	sayIf(Combine, isTotals, OwnCombine)
	sayIf(Files, !isJoin && !isTotals && s.Shuffles, "Here values is a list. Hadoop gives an iterator, which can be walked only once.")
	sayIf(Combine, combines && !isTotals, "Here a knob decides how often the combiner runs. Hadoop decides for itself. "+whenCombined)
	return append(sentences, "Tasks run at the same time there, as they did here. Only the replay shows one after another.", OwnBytes)
}
