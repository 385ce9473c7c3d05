package partner

import (
	"unicode/utf8"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// BloomFilter finds the places in a text where a right key may stand. It holds the keys, and also their prefixes
// up to each point where a word may end. A search from one word of the text can therefore stop as soon as no key
// begins with what it has read.
type BloomFilter struct {
	rule Rule
	bits []uint64
	// starts marks the bytes with which a key begins.
	starts [256]bool
	// longest is the length of the longest key. It ends a search even if the filter is so full that everything
	// passes.
	longest int32
	// endsAnywhere is set under a rule that drops characters, as a word of the cell may then end anywhere in a key.
	endsAnywhere bool
	words        keys.Words
}

// NewBloomFilter makes a filter of about size bytes. With one byte for each byte of the keys, false positives are
// rare.
func NewBloomFilter(rule Rule, size int64) *BloomFilter {
	return &BloomFilter{rule: rule, bits: make([]uint64, size/8+1), endsAnywhere: rule.Key.Tail.Forms[0].Has(spec.IgnorePunctuation, spec.Digits)}
}

// The filter records two facts about a text: that it is a key, and that it is a prefix of one. Each constant is
// the position in the hash from which that fact takes its two bits.
const isKey, isPrefix = 8, 20

// wordFor returns the word of the filter that has both facts about a text, so that they cost one cache miss, and
// the mixed hash that picks their bits.
func (f *BloomFilter) wordFor(hash uint64) (held *uint64, mixed uint64) {
	mixed = (hash ^ hash>>29) * 0x9e3779b97f4a7c15
	return &f.bits[(mixed>>32)*uint64(len(f.bits))>>32], mixed
}

func bitsFor(mixed uint64, fact uint) uint64 { return 1<<(mixed>>fact&63) | 1<<(mixed>>(fact+6)&63) }

func (f *BloomFilter) insert(hash uint64, fact uint) {
	held, mixed := f.wordFor(hash)
	*held |= bitsFor(mixed, fact)
}

// extend hashes one more byte, as FNV does.
func extend(hash uint64, c byte) uint64 { return (hash ^ uint64(c)) * 0x100000001b3 }

// Add inserts a right key, which must not be blank.
func (f *BloomFilter) Add(buf []byte, key keys.Span) {
	tail := f.rule.Key.TailStart(buf, key)
	text := buf[tail:key.End]
	hash := uint64(word.Hash(f.rule.Seed, buf, int(key.Start), int(tail)))
	f.words.Load(text)
	f.starts[text[0]] = true
	f.longest = max(f.longest, int32(len(text)))
	edges := f.words.Edges
	for at, c := range text {
		isEdge := at == int(edges[0].At)
		if at > 0 && (f.endsAnywhere && utf8.RuneStart(c) || isEdge && edges[0].Ends) {
			f.insert(hash, isPrefix)
		}
		if isEdge {
			edges = edges[1:]
		}
		hash = extend(hash, c)
	}
	f.insert(hash, isKey)
}

// EachCandidate calls visit for every occurrence of a key in a left record's text, and for a few false positives,
// in the order of their starts. It loads the text into words, and the occurrences refer to words.Text.
func (f *BloomFilter) EachCandidate(buf []byte, left *shuffle.Record, words *keys.Words, visit func(equal []byte, occurrence Occurrence)) {
	tail := f.rule.Key.TailStart(buf, left.Key)
	words.Load(buf[tail:left.Key.End])
	text, edges := words.Text, words.Edges
	for first, start := range edges {
		if !start.Starts || !f.starts[text[start.At]] {
			continue
		}
		hash := uint64(left.Hash())
		at := start.At
		for _, end := range edges[first+1:] {
			if end.At-start.At > f.longest {
				break
			}
			if !end.Ends {
				continue
			}
			for ; at < end.At; at++ {
				hash = extend(hash, text[at])
			}
			held, mixed := f.wordFor(hash)
			if bitsFor(mixed, isKey)&^*held == 0 {
				visit(buf[left.Key.Start:tail], Occurrence{Start: start.At, End: at, Characters: end.Characters - start.Characters})
			}
			if bitsFor(mixed, isPrefix)&^*held != 0 {
				break
			}
		}
	}
}
