// Package textset tells a task which texts it has met before.
package textset

import (
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// Set numbers different texts from 0, in order of appearance. Unlike a map, it
// allocates nothing for a text, and knows how much memory it takes. Reset must come first.
type Set struct {
	seed  uint64
	arena []byte
	// ends has the offset in arena at which each text ends, after a 0.
	ends []uint32
	// slots is an open-addressing table of a text's hash and its number plus 1.
	slots []uint64
	// asked counts the texts that it has been given, with the repeats.
	asked int
	// touched only keeps the compiler from dropping the loads that warm the cache.
	touched uint64
}

// Reset forgets all texts, keeps the memory, and seeds the hashes.
func (s *Set) Reset(seed uint64) {
	if s.slots == nil {
		s.slots = make([]uint64, 64)
	}
	clear(s.slots)
	*s = Set{seed: seed, arena: word.Room(s.arena[:0], 0), ends: append(s.ends[:0], 0), slots: s.slots}
}

// Len counts the texts.
func (s *Set) Len() int { return len(s.ends) - 1 }

// Text returns the one of a number.
func (s *Set) Text(number int) []byte { return s.arena[s.ends[number]:s.ends[number+1]] }

// Footprint is its size in bytes. It allows for the spare room that growing leaves.
func (s *Set) Footprint() int { return 2*len(s.arena) + 40*s.Len() }

// IsFutile reports whether the set has outgrown the processor's cache and still finds few repeats.
// Whoever only uses it to spare a shuffle some records is then quicker without it.
func (s *Set) IsFutile() bool {
	const large = 64 << 10
	return s.Len() > large && s.asked-s.Len() < s.Len()/6
}

// Number finds or adds each of a batch of cells, whose buffer needs word.Slack. Those that it adds get the numbers from Len on.
func (s *Set) Number(numbers []int, buf []byte, cells []scan.Cell) {
	numbers = numbers[:len(cells)]
	for i, cell := range cells {
		numbers[i] = int(word.Hash(s.seed, buf, int(cell.Start), int(cell.End)))
	}
	s.touch(numbers)
	for i, cell := range cells {
		numbers[i] = s.find(uint32(numbers[i]), buf, int(cell.Start), int(cell.End))
	}
	s.asked += len(cells)
}

// touch looks at the slots and the texts that some hashes lead to. Nothing here waits for a branch, so the misses of the cache overlap.
func (s *Set) touch(hashes []int) {
	slots, ends, arena, touched := s.slots, s.ends, s.arena, s.touched
	mask := len(slots) - 1
	for _, hash := range hashes {
		touched += slots[hash&mask]
	}
	for _, hash := range hashes {
		touched += word.Load(arena, int(ends[uint32(slots[hash&mask])]))
	}
	s.touched = touched
}

func (s *Set) find(hash uint32, buf []byte, start, end int) int {
	mask := len(s.slots) - 1
	at := int(hash) & mask
	for ; s.slots[at] != 0; at = (at + 1) & mask {
		slot := s.slots[at]
		if uint32(slot>>32) != hash {
			continue
		}
		number := int(uint32(slot)) - 1
		if from := int(s.ends[number]); int(s.ends[number+1])-from == end-start && word.Same(s.arena, from, buf, start, end-start) {
			return number
		}
	}
	s.arena = word.Room(append(s.arena, buf[start:end]...), 0)
	s.ends = append(s.ends, uint32(len(s.arena)))
	s.slots[at] = uint64(hash)<<32 | uint64(s.Len())
	if 2*s.Len() > len(s.slots) {
		s.slots = Doubled(s.slots)
	}
	return s.Len() - 1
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
