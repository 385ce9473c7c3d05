package partner

import (
	"unicode/utf8"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// Sieve is a Bloom filter of sought keys, and of their beginnings up to each place where a word may
// end. From each word of a cell, a search goes on only as long as some key does.
type Sieve struct {
	rule   Rule
	filter []uint64
	// starts marks the first bytes of the keys. longest is the most bytes of one, which ends a search even in a full filter.
	starts  [256]bool
	longest int32
	// endsAnywhere is set under a rule that drops characters, as a word of the cell may then end anywhere in a key.
	endsAnywhere bool
	added        keys.Words
}

// NewSieve makes one of about so many bytes. One for each byte of the keys makes errors rare.
func NewSieve(rule Rule, size int64) *Sieve {
	return &Sieve{rule: rule, filter: make([]uint64, size/8+1), endsAnywhere: rule.Key.Tail.Forms[0].Has(spec.IgnorePunctuation, spec.Digits)}
}

// The two things that the filter knows of a text. Each takes its bits from another place in the hash.
const isKey, goesOn = 8, 20

// word returns the part of the filter that has both facts of a text, and the hash that picks their bits.
func (s *Sieve) word(hash uint64) (held *uint64, mixed uint64) {
	mixed = (hash ^ hash>>29) * 0x9e3779b97f4a7c15
	return &s.filter[(mixed>>32)*uint64(len(s.filter))>>32], mixed
}

func bitsFor(mixed uint64, fact uint) uint64 { return 1<<(mixed>>fact&63) | 1<<(mixed>>(fact+6)&63) }

func (s *Sieve) note(hash uint64, fact uint) {
	held, mixed := s.word(hash)
	*held |= bitsFor(mixed, fact)
}

// extend hashes one more byte, as FNV does.
func extend(hash uint64, c byte) uint64 { return (hash ^ uint64(c)) * 0x100000001b3 }

// Add takes in a right key that is not blank.
func (s *Sieve) Add(buf []byte, key keys.Span) {
	tail := s.rule.Key.TailStart(buf, key)
	text, hash := buf[tail:key.End], uint64(word.Hash(s.rule.Seed, buf, int(key.Start), int(tail)))
	s.added.Load(text)
	s.starts[text[0]], s.longest = true, max(s.longest, int32(len(text)))
	edges := s.added.Edges
	for at, c := range text {
		isEdge := at == int(edges[0].At)
		if at > 0 && (s.endsAnywhere && utf8.RuneStart(c) || isEdge && edges[0].Ends) {
			s.note(hash, goesOn)
		}
		if isEdge {
			edges = edges[1:]
		}
		hash = extend(hash, c)
	}
	s.note(hash, isKey)
}

// EachLikely calls visit with all the keys that stand in a left record's text, and with a few texts that are none.
// They come in the order of their starts, and lie in words, which is the room to work in.
func (s *Sieve) EachLikely(buf []byte, left *shuffle.Record, words *keys.Words, visit func(equal []byte, spot Spot)) {
	tail := s.rule.Key.TailStart(buf, left.Key)
	words.Load(buf[tail:left.Key.End])
	text, edges := words.Text, words.Edges
	for first, start := range edges {
		if !start.Starts || !s.starts[text[start.At]] {
			continue
		}
		hash, at := uint64(left.Hash()), start.At
		for _, end := range edges[first+1:] {
			if end.At-start.At > s.longest {
				break
			}
			if !end.Ends {
				continue
			}
			for ; at < end.At; at++ {
				hash = extend(hash, text[at])
			}
			held, mixed := s.word(hash)
			if bitsFor(mixed, isKey)&^*held == 0 {
				visit(buf[left.Key.Start:tail], Spot{Start: start.At, End: at, Characters: end.Characters - start.Characters})
			}
			if bitsFor(mixed, goesOn)&^*held != 0 {
				break
			}
		}
	}
}
