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
type texts []uint64

// The two things that the filter knows of a text.
const (
	isKey  uint64 = 0x9e3779b97f4a7c15
	goesOn uint64 = 0xd6e8feb86659fd93
)

func (f texts) bits(hash, fact uint64) (*uint64, uint64) {
	hash = (hash ^ hash>>29) * fact
	return &f[(hash>>32)*uint64(len(f))>>32], 1<<(hash>>20&63) | 1<<(hash>>26&63)
}

func (f texts) add(hash, fact uint64) {
	held, bits := f.bits(hash, fact)
	*held |= bits
}

func (f texts) has(hash, fact uint64) bool {
	held, bits := f.bits(hash, fact)
	return *held&bits == bits
}

// extend hashes one more byte, as FNV does.
func extend(hash uint64, c byte) uint64 { return (hash ^ uint64(c)) * 0x100000001b3 }

func (t *Table) loadTexts() {
	var words keys.Words
	// A rule that drops characters lets a word of the cell end anywhere in a key.
	endsAnywhere, size := t.Rule.Key.Tail.Forms[0].Has(spec.IgnorePunctuation, spec.Digits), 0
	t.eachKey(func(_, tail keys.Span) { size += int(tail.End - tail.Start) })
	t.texts = make(texts, size/8+1)
	t.eachKey(func(equal, tail keys.Span) {
		key, hash := t.bytes(tail), uint64(word.Hash(t.Rule.Seed, t.Arena, int(equal.Start), int(equal.End)))
		words.Load(key)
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

func (t *Table) findTexts(buf []byte, records []shuffle.Record, finds *Finds) {
	for i := range records {
		key := records[i].KeyIn(buf)
		size := t.Rule.Key.EqualSize(key)
		finds.words.Load(key[size:])
		finds.At[i], finds.Ranks[i] = t.findLongest(key[:size], uint64(records[i].Hash()), finds)
	}
}

// findLongest returns the longest key in finds.words, and of those the first.
func (t *Table) findLongest(equal []byte, seed uint64, finds *Finds) (found uint32, rank uint64) {
	text, edges, longest := finds.words.Text, finds.words.Edges, int32(0)
	for i, start := range edges {
		if !start.Starts {
			continue
		}
		hash, at := seed, start.At
		for _, end := range edges[i+1:] {
			if !end.Ends {
				continue
			}
			for ; at < end.At; at++ {
				hash = extend(hash, text[at])
			}
			if length := end.Characters - start.Characters; length > longest && t.texts.has(hash, isKey) {
				if partner := t.findKey(equal, text[start.At:at], finds); partner != 0 {
					found, longest, rank = partner, length, uint64(^uint32(length))<<32|uint64(start.At)
				}
			}
			if !t.texts.has(hash, goesOn) {
				break
			}
		}
	}
	return found, rank
}

func (t *Table) findKey(equal, text []byte, finds *Finds) uint32 {
	finds.key = word.Room(append(append(finds.key[:0], equal...), text...), 0)
	record := shuffle.Whole(finds.key, len(finds.key))
	record.SetHash(word.Hash(t.Rule.Seed, finds.key, 0, len(finds.key)))
	return t.FindOne(finds.key, &record)
}
