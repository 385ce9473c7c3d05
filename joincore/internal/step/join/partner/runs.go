package partner

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/textset"
	"mrjoin/joincore/internal/text/word"
)

// runIndex is a hash table from a key's equal parts to the run of boundaries that have them. It keeps its own copy
// of the equal parts, because those in the arena lie far apart and would miss the cache.
type runIndex struct {
	// entries has, for each run, three 32-bit fields and then its equal parts. An entry is named by its offset.
	// The entry at offset 0 is empty, and stands for no run.
	entries []byte
	// slots is an open-addressing table. Each slot has a hash in its upper half and an entry in its lower half.
	slots []uint64
	count int
}

// These are the offsets of the fields within an entry.
const (
	runFrom    = 0  // the index of the run's first boundary
	runTo      = 4  // the index after its last boundary
	runKeySize = 8  // the length of its equal parts
	runKey     = 12 // the bytes of its equal parts
)

func newRunIndex() runIndex {
	return runIndex{entries: word.Room(make([]byte, runKey), 0), slots: make([]uint64, 16)}
}

func (x *runIndex) get(entry uint32, field int) uint32 {
	return word.Load32(x.entries, int(entry)+field)
}

func (x *runIndex) set(entry uint32, field int, to uint32) {
	word.Store32(x.entries, int(entry)+field, to)
}

// each calls visit with the entry of every run.
func (x *runIndex) each(visit func(entry uint32)) {
	for entry := uint32(runKey); int(entry) < len(x.entries); entry += runKey + x.get(entry, runKeySize) {
		visit(entry)
	}
}

// add returns the entry for some equal parts, and makes it if they are new.
func (x *runIndex) add(buf []byte, equal keys.Span, hash uint32) uint32 {
	slot := x.slotOf(buf, equal, hash)
	if *slot != 0 {
		return uint32(*slot)
	}
	entry := len(x.entries)
	text := buf[equal.Start:equal.End]
	x.entries = append(append(word.Room(x.entries, runKey+len(text)), make([]byte, runKey)...), text...)
	x.set(uint32(entry), runKeySize, uint32(len(text)))
	*slot = uint64(hash)<<32 | uint64(entry)
	x.count++
	if 2*x.count > len(x.slots) {
		x.slots = textset.Doubled(x.slots)
	}
	return uint32(entry)
}

// slotOf returns the slot that has some equal parts, or else the empty slot where they belong.
func (x *runIndex) slotOf(buf []byte, equal keys.Span, hash uint32) *uint64 {
	size := equal.End - equal.Start
	for i := int(hash); ; i++ {
		slot := &x.slots[i&(len(x.slots)-1)]
		entry := uint32(*slot)
		if entry == 0 || uint32(*slot>>32) == hash && x.get(entry, runKeySize) == size &&
			word.Same(x.entries, int(entry)+runKey, buf, int(equal.Start), int(size)) {
			return slot
		}
	}
}

// prefetch loads the slots of a batch and then their entries, so that the cache misses overlap. The caller must
// keep the result, or the compiler would drop the loads.
func (x *runIndex) prefetch(records []shuffle.Record) (touched uint64) {
	const cachedRuns = 1 << 10
	if x.count <= cachedRuns {
		return 0
	}
	slots := x.slots
	mask := len(slots) - 1
	for i := range records {
		touched += slots[int(records[i].Hash())&mask]
	}
	for i := range records {
		touched += word.Load(x.entries, int(uint32(slots[int(records[i].Hash())&mask]))+runKeySize)
	}
	return touched
}
