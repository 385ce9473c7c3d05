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
	t.sieve = NewSieve(t.Rule, size)
	t.EachGroup(func(first *shuffle.Record, _ int64) { t.sieve.Add(t.Arena, first.Key) })
}

// Spot is where a key stands in a text.
type Spot struct {
	// Start and End count bytes of the text without its gaps.
	Start, End, Characters int32
	// Key means something to whoever found it.
	Key uint32
}

// beats reports whether the spot is the longer one, or as long and earlier.
func (s Spot) beats(other Spot) bool {
	return s.Characters > other.Characters || s.Characters == other.Characters && s.Start < other.Start
}

func (s Spot) hides(other Spot) bool {
	return s.Characters > other.Characters && s.Start < other.End && other.Start < s.End
}

// bestOf returns the spot that wins, of at least one.
func bestOf(spots []Spot) Spot {
	best := spots[0]
	for _, spot := range spots[1:] {
		if spot.beats(best) {
			best = spot
		}
	}
	return best
}

// standingKeys returns the different keys that overlap no longer one, in the text's order. The spots must be in the order of their starts.
func standingKeys(spots []Spot) (standing []uint32) {
	isHidden := make([]bool, len(spots))
	for i, spot := range spots {
		for k := i + 1; k < len(spots) && spots[k].Start < spot.End; k++ {
			isHidden[i] = isHidden[i] || spots[k].hides(spot)
			isHidden[k] = isHidden[k] || spot.hides(spots[k])
		}
	}
	isListed := map[uint32]bool{}
	for i, spot := range spots {
		if !isHidden[i] && !isListed[spot.Key] {
			isListed[spot.Key] = true
			standing = append(standing, spot.Key)
		}
	}
	return standing
}

// findTexts first trusts the sieve, so that the index is asked for the whole batch at once.
// Where the sieve erred, or a text may hold several keys, it searches again.
func (t *Table) findTexts(buf []byte, records []shuffle.Record, finds *Finds) {
	finds.keys = finds.keys[:0]
	finds.likely = finds.likely[:0]
	var isUnsure [scan.BatchSize]bool
	for i := range records {
		var equal, text []byte
		if equal = t.findSpots(buf, &records[i], finds); len(finds.spots) > 0 {
			best := bestOf(finds.spots)
			text = finds.words.Text[best.Start:best.End]
			isUnsure[i] = slices.ContainsFunc(finds.spots, func(spot Spot) bool { return spot != best && !best.hides(spot) })
		}
		finds.likely = append(finds.likely, t.appendKey(equal, text, finds))
		finds.Lists[i] = finds.Lists[i][:0]
	}
	finds.warmth += t.Index.Find(finds.keys, finds.likely, finds.At)
	for i, likely := range finds.likely {
		if isUnsure[i] || finds.At[i] == 0 && likely.Key.End > likely.Key.Start {
			finds.take(i, t.findSurely(buf, &records[i], finds))
		}
	}
}

// findSpots lists in finds.spots what the sieve lets through. If that is anything, it returns the record's equal parts.
func (t *Table) findSpots(buf []byte, left *shuffle.Record, finds *Finds) (equal []byte) {
	finds.spots = finds.spots[:0]
	t.sieve.EachLikely(buf, left, &finds.words, func(own []byte, spot Spot) {
		equal = own
		finds.spots = append(finds.spots, spot)
	})
	return equal
}

// findSurely returns the first row of each key that a record takes.
func (t *Table) findSurely(buf []byte, left *shuffle.Record, finds *Finds) []uint32 {
	equal := t.findSpots(buf, left, finds)
	sure := finds.spots[:0]
	for _, spot := range finds.spots {
		record := t.appendKey(equal, finds.words.Text[spot.Start:spot.End], finds)
		if spot.Key = t.FindOne(finds.keys, &record); spot.Key != 0 {
			sure = append(sure, spot)
		}
		finds.keys = finds.keys[:record.Key.Start]
	}
	taken, areSeveral := t.Rule.TakenOf(sure)
	if areSeveral {
		finds.SeveralKeys++
	}
	return taken
}

// TakenOf returns the keys that a text takes of those that it holds, and whether it holds several.
func (r *Reach) TakenOf(spots []Spot) (taken []uint32, areSeveral bool) {
	switch len(spots) {
	case 0:
		return nil, false
	case 1:
		return []uint32{spots[0].Key}, false
	}
	standing := standingKeys(spots)
	if r.EachKey {
		return standing, len(standing) > 1
	}
	return []uint32{bestOf(spots).Key}, len(standing) > 1
}

// appendKey puts a key together in finds.keys.
func (t *Table) appendKey(equal, text []byte, finds *Finds) shuffle.Record {
	start := len(finds.keys)
	finds.keys = word.Room(append(append(finds.keys, equal...), text...), 0)
	record := shuffle.Record{Key: keys.Span{Start: uint32(start), End: uint32(len(finds.keys))}}
	record.SetHash(word.Hash(t.Rule.Seed, finds.keys, start, len(finds.keys)))
	return record
}
