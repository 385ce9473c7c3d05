// Package textset tells a task which texts it has met before.
package textset

import "mrjoin/joincore/internal/text/word"

// Set numbers different texts from 0, in order of appearance. Unlike a map, it
// allocates nothing for a text, and knows how much memory it takes.
type Set struct {
	seed  uint64
	arena []byte
	// ends has the offset in arena at which each text ends, after a 0.
	ends []uint32
	// slots is an open-addressing table of a text's hash and its number plus 1.
	slots []uint64
}

// New returns an empty set, whose hashes have this seed.
func New(seed uint64) *Set {
	return &Set{seed: seed, ends: []uint32{0}, slots: make([]uint64, 64)}
}

// Len counts the texts.
func (s *Set) Len() int { return len(s.ends) - 1 }

// Text returns the one of a number.
func (s *Set) Text(number int) []byte { return s.arena[s.ends[number]:s.ends[number+1]] }

// Footprint is its size in bytes. It allows for the spare room that growing leaves.
func (s *Set) Footprint() int { return 2*len(s.arena) + 40*s.Len() }

// Clear forgets all texts, and keeps the memory.
func (s *Set) Clear() {
	s.arena, s.ends = s.arena[:0], s.ends[:1]
	clear(s.slots)
}

// Number finds or adds buf[start:end], which needs word.Slack.
func (s *Set) Number(buf []byte, start, end int) (number int, added bool) {
	hash, mask := word.Hash(s.seed, buf, start, end), len(s.slots)-1
	at := int(hash) & mask
	for ; s.slots[at] != 0; at = (at + 1) & mask {
		slot := s.slots[at]
		number := int(uint32(slot)) - 1
		if from := int(s.ends[number]); uint32(slot>>32) == hash && int(s.ends[number+1])-from == end-start && word.Same(s.arena, from, buf, start, end-start) {
			return number, false
		}
	}
	s.arena = word.Room(append(s.arena, buf[start:end]...), 0)
	s.ends = append(s.ends, uint32(len(s.arena)))
	s.slots[at] = uint64(hash)<<32 | uint64(s.Len())
	if 2*s.Len() > len(s.slots) {
		s.slots = Doubled(s.slots)
	}
	return s.Len() - 1, true
}

// Doubled returns the entries of a linear-probing table in one of twice the size. The size must be a power of two.
// A slot has its hash in the upper half, and is 0 if it is empty.
func Doubled(old []uint64) []uint64 {
	slots := make([]uint64, 2*len(old))
	mask := len(slots) - 1
	for _, slot := range old {
		if slot == 0 {
			continue
		}
		at := int(slot>>32) & mask
		for slots[at] != 0 {
			at = (at + 1) & mask
		}
		slots[at] = slot
	}
	return slots
}
