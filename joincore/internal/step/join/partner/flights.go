package partner

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
)

// flights finds the stretch of a ladder that belongs to some equal parts.
// It has its own copy of those, as they lie far apart among the records.
type flights struct {
	// entries has, for each flight, three 32-bit words and then its equal parts. The first entry stands for none, and is empty.
	entries []byte
	// slots is an open-addressed table of hash and offset.
	slots []uint64
	count int
}

// Where an entry has the first of its rungs, the one after its last, and the length and the text of its equal parts.
const flightFrom, flightTo, flightSize, flightText = 0, 4, 8, 12

func newFlights() flights {
	return flights{entries: word.Room(make([]byte, flightText), 0), slots: make([]uint64, 16)}
}

func (f *flights) get(entry uint32, field int) uint32 {
	return word.Load32(f.entries, int(entry)+field)
}

func (f *flights) set(entry uint32, field int, to uint32) {
	word.Store32(f.entries, int(entry)+field, to)
}

// each calls visit with every entry but the first.
func (f *flights) each(visit func(entry uint32)) {
	for entry := uint32(flightText); int(entry) < len(f.entries); entry += flightText + f.get(entry, flightSize) {
		visit(entry)
	}
}

// add returns the entry of some equal parts, which it makes if they are new.
func (f *flights) add(buf []byte, equal keys.Span, hash uint32) uint32 {
	slot := f.slotOf(buf, equal, hash)
	if *slot != 0 {
		return uint32(*slot)
	}
	entry, text := len(f.entries), buf[equal.Start:equal.End]
	f.entries = append(append(word.Room(f.entries, flightText+len(text)), make([]byte, flightText)...), text...)
	f.set(uint32(entry), flightSize, uint32(len(text)))
	*slot = uint64(hash)<<32 | uint64(entry)
	f.count++
	if 2*f.count > len(f.slots) {
		f.grow()
	}
	return uint32(entry)
}

func (f *flights) grow() {
	old := f.slots
	f.slots = make([]uint64, 2*len(old))
	for _, slot := range old {
		if slot == 0 {
			continue
		}
		i := int(slot>>32) & (len(f.slots) - 1)
		for f.slots[i] != 0 {
			i = (i + 1) & (len(f.slots) - 1)
		}
		f.slots[i] = slot
	}
}

// slotOf returns the slot that has some equal parts, or else the one that would.
func (f *flights) slotOf(buf []byte, equal keys.Span, hash uint32) *uint64 {
	size := equal.End - equal.Start
	for i := int(hash); ; i++ {
		slot := &f.slots[i&(len(f.slots)-1)]
		entry := uint32(*slot)
		if entry == 0 || uint32(*slot>>32) == hash && f.get(entry, flightSize) == size &&
			word.Same(f.entries, int(entry)+flightText, buf, int(equal.Start), int(size)) {
			return slot
		}
	}
}

// warm asks for the slots of a batch and then for their entries, so that the cache misses overlap. Its result has no meaning.
func (f *flights) warm(records []shuffle.Record) (warmth uint64) {
	const cachedFlights = 1 << 10
	if f.count <= cachedFlights {
		return 0
	}
	slots, mask := f.slots, len(f.slots)-1
	for i := range records {
		warmth += slots[int(records[i].Hash())&mask]
	}
	for i := range records {
		warmth += word.Load(f.entries, int(uint32(slots[int(records[i].Hash())&mask]))+flightSize)
	}
	return warmth
}
