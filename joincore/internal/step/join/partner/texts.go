package partner

import (
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

func (t *Table) loadTexts() {
	var size int64
	t.eachKey(func(_, tail keys.Span) { size += int64(tail.End - tail.Start) })
	t.bloom = NewBloomFilter(t.Rule, size)
	t.EachGroup(func(first *shuffle.Record, _ int64) { t.bloom.Add(t.Arena, first.Key) })
}

// Occurrence says where a key stands in a text.
type Occurrence struct {
	// Start and End are byte offsets into keys.Words.Text. Characters is the length by which occurrences are
	// ranked.
	Start, End, Characters int32
	// Key identifies the key. The caller chooses how, as a Table has offsets for that and a sweep has ranks.
	Key uint32
}

// beats reports whether the occurrence is longer than the other, or as long and earlier.
func (o Occurrence) beats(other Occurrence) bool {
	return o.Characters > other.Characters || o.Characters == other.Characters && o.Start < other.Start
}

// covers reports whether the occurrence overlaps a shorter one, as "New York" does "York".
func (o Occurrence) covers(other Occurrence) bool {
	return o.Characters > other.Characters && o.Start < other.End && other.Start < o.End
}

// bestOf returns the occurrence that beats all others. There must be at least one.
func bestOf(occurrences []Occurrence) Occurrence {
	best := occurrences[0]
	for _, occurrence := range occurrences[1:] {
		if occurrence.beats(best) {
			best = occurrence
		}
	}
	return best
}

// uncoveredKeys returns, in the text's order, the distinct keys that have an occurrence which no other covers. The
// occurrences must be in the order of their starts.
func uncoveredKeys(occurrences []Occurrence) (uncovered []uint32) {
	isCovered := make([]bool, len(occurrences))
	for i, occurrence := range occurrences {
		for k := i + 1; k < len(occurrences) && occurrences[k].Start < occurrence.End; k++ {
			isCovered[i] = isCovered[i] || occurrences[k].covers(occurrence)
			isCovered[k] = isCovered[k] || occurrence.covers(occurrences[k])
		}
	}
	isListed := map[uint32]bool{}
	for i, occurrence := range occurrences {
		if !isCovered[i] && !isListed[occurrence.Key] {
			isListed[occurrence.Key] = true
			uncovered = append(uncovered, occurrence.Key)
		}
	}
	return uncovered
}

// findTexts assumes at first that each text's best candidate is a key, so that it can ask the index for the whole
// batch at once. It searches a text again if that was a false positive, or if the text may hold several keys.
func (t *Table) findTexts(buf []byte, records []shuffle.Record, results *Results) {
	results.keys = results.keys[:0]
	results.candidates = results.candidates[:0]
	var isUnsure [scan.BatchSize]bool
	for i := range records {
		var equal, text []byte
		if equal = t.findCandidates(buf, &records[i], results); len(results.occurrences) > 0 {
			best := bestOf(results.occurrences)
			text = results.words.Text[best.Start:best.End]
			isUnsure[i] = slices.ContainsFunc(results.occurrences, func(other Occurrence) bool { return other != best && !best.covers(other) })
		}
		results.candidates = append(results.candidates, t.appendKey(equal, text, results))
		results.Lists[i] = results.Lists[i][:0]
	}
	results.touched += t.Index.Find(results.keys, results.candidates, results.At)
	for i, candidate := range results.candidates {
		if isUnsure[i] || results.At[i] == 0 && candidate.Key.End > candidate.Key.Start {
			results.take(i, t.findExactly(buf, &records[i], results))
		}
	}
}

// findCandidates lists in results.occurrences what passes the Bloom filter. If anything does, it returns the
// record's equal parts.
func (t *Table) findCandidates(buf []byte, left *shuffle.Record, results *Results) (equal []byte) {
	results.occurrences = results.occurrences[:0]
	t.bloom.EachCandidate(buf, left, &results.words, func(own []byte, occurrence Occurrence) {
		equal = own
		results.occurrences = append(results.occurrences, occurrence)
	})
	return equal
}

// findExactly checks every candidate against the index, and returns the first row of each group that the record
// takes.
func (t *Table) findExactly(buf []byte, left *shuffle.Record, results *Results) []uint32 {
	equal := t.findCandidates(buf, left, results)
	sure := results.occurrences[:0]
	for _, occurrence := range results.occurrences {
		record := t.appendKey(equal, results.words.Text[occurrence.Start:occurrence.End], results)
		if occurrence.Key = t.FindOne(results.keys, &record); occurrence.Key != 0 {
			sure = append(sure, occurrence)
		}
		results.keys = results.keys[:record.Key.Start]
	}
	taken, areSeveral := t.Rule.KeysTaken(sure)
	if areSeveral {
		results.SeveralKeys++
	}
	return taken
}

// KeysTaken returns the keys that a text is matched with, given all occurrences in it, and whether it holds
// several keys.
func (r *Reach) KeysTaken(occurrences []Occurrence) (taken []uint32, areSeveral bool) {
	switch len(occurrences) {
	case 0:
		return nil, false
	case 1:
		return []uint32{occurrences[0].Key}, false
	}
	uncovered := uncoveredKeys(occurrences)
	if r.EachKey {
		return uncovered, len(uncovered) > 1
	}
	return []uint32{bestOf(occurrences).Key}, len(uncovered) > 1
}

// appendKey builds a key in results.keys, and returns a record with which to look it up.
func (t *Table) appendKey(equal, text []byte, results *Results) shuffle.Record {
	start := len(results.keys)
	results.keys = word.Room(append(append(results.keys, equal...), text...), 0)
	record := shuffle.Record{Key: keys.Span{Start: uint32(start), End: uint32(len(results.keys))}}
	record.SetHash(word.Hash(t.Rule.Seed, results.keys, start, len(results.keys)))
	return record
}
