package partner

import (
	"unicode/utf8"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// texts is a Bloom filter of the keys, and of their beginnings up to each place where a word may end. From
// each word of a cell, a search goes on only as long as some key does, and asks the index only for likely keys.
type texts struct {
	filter []uint64
	// starts marks the first bytes of the keys.
	starts [256]bool
}

// The two things that the filter knows of a text. Each takes its bits from another place in the hash.
const isKey, goesOn = 8, 20

// word returns the part of the filter that has both facts of a text, and the hash that picks their bits.
func (f *texts) word(hash uint64) (held *uint64, mixed uint64) {
	mixed = (hash ^ hash>>29) * 0x9e3779b97f4a7c15
	return &f.filter[(mixed>>32)*uint64(len(f.filter))>>32], mixed
}

func bitsFor(mixed uint64, fact uint) uint64 { return 1<<(mixed>>fact&63) | 1<<(mixed>>(fact+6)&63) }

func (f *texts) add(hash uint64, fact uint) {
	held, mixed := f.word(hash)
	*held |= bitsFor(mixed, fact)
}

// extend hashes one more byte, as FNV does.
func extend(hash uint64, c byte) uint64 { return (hash ^ uint64(c)) * 0x100000001b3 }

func (t *Table) loadTexts() {
	var words keys.Words
	// A rule that drops characters lets a word of the cell end anywhere in a key.
	endsAnywhere, size := t.Rule.Key.Tail.Forms[0].Has(spec.IgnorePunctuation, spec.Digits), 0
	t.eachKey(func(_, tail keys.Span) { size += int(tail.End - tail.Start) })
	t.texts.filter = make([]uint64, size/8+1)
	t.eachKey(func(equal, tail keys.Span) {
		key, hash := t.bytes(tail), uint64(word.Hash(t.Rule.Seed, t.Arena, int(equal.Start), int(equal.End)))
		words.Load(key)
		t.texts.starts[key[0]] = true
		edges := words.Edges
		for at, c := range key {
			isEdge := at == int(edges[0].At)
			if at > 0 && (endsAnywhere && utf8.RuneStart(c) || isEdge && edges[0].Ends) {
				t.texts.add(hash, goesOn)
			}
			if isEdge {
				edges = edges[1:]
			}
			hash = extend(hash, c)
		}
		t.texts.add(hash, isKey)
	})
}

// findTexts first trusts the filter, so that the index is asked for the whole batch at once. Where the filter erred, it searches again.
func (t *Table) findTexts(buf []byte, records []shuffle.Record, finds *Finds) {
	finds.keys, finds.likely = finds.keys[:0], finds.likely[:0]
	for i := range records {
		finds.likely = append(finds.likely, t.findLongest(buf, records, i, false, finds))
	}
	finds.warmth += t.Index.Find(finds.keys, finds.likely, finds.At)
	for i, likely := range finds.likely {
		if finds.At[i] == 0 && likely.Key.End > likely.Key.Start {
			sure := t.findLongest(buf, records, i, true, finds)
			finds.At[i] = t.FindOne(finds.keys, &sure)
		}
	}
}

// findLongest returns the longest key in the text of record i, and of those the first, and sets its rank. Unless
// it verifies them, it takes any text that passes the filter for a key. The key is in finds.keys, and empty if there is none.
func (t *Table) findLongest(buf []byte, records []shuffle.Record, i int, verifies bool, finds *Finds) shuffle.Record {
	key, seed := records[i].Key, uint64(records[i].Hash())
	tail := t.Rule.Key.TailStart(buf, key)
	finds.words.Load(buf[tail:key.End])
	equal, text, edges, longest := buf[key.Start:tail], finds.words.Text, finds.words.Edges, int32(0)
	var found []byte
	for first, start := range edges {
		if !start.Starts || !t.texts.starts[text[start.At]] {
			continue
		}
		hash, at := seed, start.At
		for _, end := range edges[first+1:] {
			if !end.Ends {
				continue
			}
			for ; at < end.At; at++ {
				hash = extend(hash, text[at])
			}
			held, mixed := t.texts.word(hash)
			length := end.Characters - start.Characters
			if length > longest && bitsFor(mixed, isKey)&^*held == 0 && (!verifies || t.hasKey(equal, text[start.At:at], finds)) {
				found, longest, finds.Ranks[i] = text[start.At:at], length, uint64(^uint32(length))<<32|uint64(start.At)
			}
			if bitsFor(mixed, goesOn)&^*held != 0 {
				break
			}
		}
	}
	if found == nil {
		equal = nil
	}
	return t.appendKey(equal, found, finds)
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
