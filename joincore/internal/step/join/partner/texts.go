package partner

import (
	"math"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
)

func (t *Table) loadTexts() {
	var size int64
	t.eachKey(func(_, tail keys.Span) { size += int64(tail.End - tail.Start) })
	t.sieve = NewSieve(t.Rule, size)
	t.EachGroup(func(first *shuffle.Record, _ int64) { t.sieve.Add(t.Arena, first.Key) })
}

// findTexts first trusts the sieve, so that the index is asked for the whole batch at once. Where the sieve erred, it searches again.
func (t *Table) findTexts(buf []byte, records []shuffle.Record, finds *Finds) {
	finds.keys, finds.likely = finds.keys[:0], finds.likely[:0]
	for i := range records {
		finds.likely = append(finds.likely, t.findBest(buf, &records[i], false, finds))
	}
	finds.warmth += t.Index.Find(finds.keys, finds.likely, finds.At)
	for i, likely := range finds.likely {
		if finds.At[i] == 0 && likely.Key.End > likely.Key.Start {
			sure := t.findBest(buf, &records[i], true, finds)
			finds.At[i] = t.FindOne(finds.keys, &sure)
		}
	}
}

// findBest returns the key that wins in a record's text. Unless it verifies them, it takes any text that
// passes the sieve for a key. The key is in finds.keys, and empty if there is none.
func (t *Table) findBest(buf []byte, left *shuffle.Record, verifies bool, finds *Finds) shuffle.Record {
	var bestEqual, bestText []byte
	best := uint64(math.MaxUint64)
	t.sieve.EachLikely(buf, left, &finds.words, func(equal, text []byte, rank uint64) {
		if rank < best && (!verifies || t.hasKey(equal, text, finds)) {
			bestEqual, bestText, best = equal, text, rank
		}
	})
	return t.appendKey(bestEqual, bestText, finds)
}

func (t *Table) hasKey(equal, text []byte, finds *Finds) bool {
	record := t.appendKey(equal, text, finds)
	at := t.FindOne(finds.keys, &record)
	finds.keys = finds.keys[:record.Key.Start]
	return at != 0
}

// appendKey puts a key together in finds.keys.
func (t *Table) appendKey(equal, text []byte, finds *Finds) shuffle.Record {
	start := len(finds.keys)
	finds.keys = word.Room(append(append(finds.keys, equal...), text...), 0)
	record := shuffle.Record{Key: keys.Span{Start: uint32(start), End: uint32(len(finds.keys))}}
	record.SetHash(word.Hash(t.Rule.Seed, finds.keys, start, len(finds.keys)))
	return record
}
