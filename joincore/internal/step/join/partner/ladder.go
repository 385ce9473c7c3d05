package partner

import (
	"bytes"
	"cmp"
	"math/bits"
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
)

// ladder has the right values in order, in one flight for each equal key.
type ladder struct {
	rungs   []rung
	flights []flight
	// slots is an open-addressed table of flights, counted from 1.
	slots []uint32
}

// rung is a sort key in the arena.
type rung struct {
	// prefix settles most comparisons without a look at the arena.
	prefix uint64
	// start is where the key starts, and at is the offset of its record.
	start, at uint32
}

// keyOf returns a rung's sort key, which is its record's whole tail unless that is a range.
func (t *Table) keyOf(r rung) []byte {
	key := t.Arena[r.start : r.at+shuffle.HeaderSize+word.Load32(t.Arena, int(r.at))&shuffle.KeyLength]
	if t.isLow(r) {
		return key[:t.Rule.Key.Tail.LowSize(key)]
	}
	return key
}

// isLow reports whether a rung is the lower end of a range.
func (t *Table) isLow(r rung) bool {
	key := r.at + shuffle.HeaderSize
	return len(t.Rule.Key.Tail.Columns) == 2 && int(r.start-key) == t.Rule.Key.EqualSize(t.Arena[key:])
}

type flight struct {
	equal    keys.Span
	from, to uint32
}

// prefixOf leaves the top bit clear, so that the sign of a difference can compare two.
func prefixOf(buf []byte, key keys.Span) uint64 {
	w := word.Load(buf, int(key.Start))
	if size := int(key.End - key.Start); size < 8 {
		w = word.Head(w, size)
	}
	return bits.ReverseBytes64(w) >> 1
}

// build makes a rung of each different key's value, or one of each end of its range.
func (l *ladder) build(t *Table) {
	l.slots = make([]uint32, 2*t.Groups+1)
	if len(t.Rule.Key.Columns) == 0 {
		l.slots = make([]uint32, 2)
	}
	flightOfKey, each := make([]uint32, 0, t.Groups), uint32(len(t.Rule.Key.Tail.Columns))
	t.eachKey(func(equal, _ keys.Span) {
		slot := l.slotOf(t.Arena, t.Arena, equal, word.Hash(t.Rule.Seed, t.Arena, int(equal.Start), int(equal.End)))
		if *slot == 0 {
			l.flights = append(l.flights, flight{equal: equal})
			*slot = uint32(len(l.flights))
		}
		l.flights[*slot-1].to += each
		flightOfKey = append(flightOfKey, *slot-1)
	})
	var rungs uint32
	for i := range l.flights {
		f := &l.flights[i]
		f.from, f.to, rungs = rungs, rungs, rungs+f.to
	}
	l.rungs = make([]rung, rungs)
	t.eachKey(func(equal, tail keys.Span) {
		f, at := &l.flights[flightOfKey[0]], equal.Start-shuffle.HeaderSize
		if each == 2 {
			high := keys.Span{Start: tail.Start + uint32(t.Rule.Key.Tail.LowSize(t.bytes(tail))), End: tail.End}
			l.rungs[f.to+1], tail.End = rung{prefixOf(t.Arena, high), high.Start, at}, high.Start
		}
		l.rungs[f.to] = rung{prefixOf(t.Arena, tail), tail.Start, at}
		f.to, flightOfKey = f.to+each, flightOfKey[1:]
	})
	var spare []rung
	for _, f := range l.flights {
		spare = sortRungs(t, l.rungs[f.from:f.to], spare)
	}
}

// sortRungs is a radix sort on those bytes of the prefixes that differ, as a call for each comparison is slow in wasm.
// It returns its spare room, for the next call.
func sortRungs(t *Table, rungs, spare []rung) []rung {
	const few = 48
	compare := func(a, b rung) int {
		if a.prefix != b.prefix {
			return cmp.Compare(a.prefix, b.prefix)
		}
		return bytes.Compare(t.keyOf(a), t.keyOf(b))
	}
	if len(rungs) < few {
		slices.SortFunc(rungs, compare)
		return spare
	}
	var differ uint64
	for _, r := range rungs {
		differ |= r.prefix ^ rungs[0].prefix
	}
	spare = slices.Grow(spare[:0], len(rungs))[:len(rungs)]
	for shift := bits.TrailingZeros64(differ); shift < 64 && differ>>shift != 0; shift += 8 {
		var starts [257]int
		for _, r := range rungs {
			starts[int(byte(r.prefix>>shift))+1]++
		}
		for i := 1; i < len(starts); i++ {
			starts[i] += starts[i-1]
		}
		for _, r := range rungs {
			digit := byte(r.prefix >> shift)
			spare[starts[digit]] = r
			starts[digit]++
		}
		copy(rungs, spare)
	}
	for from, to := 0, 1; from < len(rungs); from, to = to, to+1 {
		for to < len(rungs) && rungs[to].prefix == rungs[from].prefix {
			to++
		}
		if to-from > 1 {
			slices.SortFunc(rungs[from:to], compare)
		}
	}
	return spare
}

// slotOf returns the slot that has the flight of some equal parts, or else the one that would.
func (l *ladder) slotOf(arena, buf []byte, equal keys.Span, hash uint32) *uint32 {
	size := equal.End - equal.Start
	for i := int(uint64(hash) * uint64(len(l.slots)) >> 32); ; i++ {
		if i == len(l.slots) {
			i = 0
		}
		if l.slots[i] == 0 {
			return &l.slots[i]
		}
		if known := l.flights[l.slots[i]-1].equal; known.End-known.Start == size && word.Same(arena, int(known.Start), buf, int(equal.Start), int(size)) {
			return &l.slots[i]
		}
	}
}

// climb is where one left value stands on the ladder.
type climb struct {
	// from and to are its flight, which is empty if it has none, and above is the first rung there that is greater.
	from, to, above uint32
	// tail is where its value starts, and prefix is as in a rung.
	tail   uint32
	prefix uint64
	// unsure counts the rungs that it is still among.
	unsure uint32
}

// climb is a binary search that takes each step for the whole batch, so that the cache misses overlap.
func (l *ladder) climb(t *Table, buf []byte, records []shuffle.Record, finds *Finds) []climb {
	climbs, rungs := finds.climbs[:len(records)], l.rungs
	var longest uint32
	for i := range records {
		record, c := &records[i], &climbs[i]
		*c = climb{tail: record.Key.Start + uint32(t.Rule.Key.EqualSize(record.KeyIn(buf)))}
		if slot := *l.slotOf(t.Arena, buf, keys.Span{Start: record.Key.Start, End: c.tail}, record.Hash()); slot > 0 && c.tail < record.Key.End {
			f := &l.flights[slot-1]
			c.from, c.to, c.above, c.unsure = f.from, f.to, f.from, f.to-f.from
			c.prefix, longest = prefixOf(buf, keys.Span{Start: c.tail, End: record.Key.End}), max(longest, c.unsure)
		}
	}
	for ; longest > 1; longest -= longest / 2 {
		for i := range climbs {
			c := &climbs[i]
			half := c.unsure / 2
			isGreater := uint32(int64(c.prefix-rungs[c.above+half].prefix) >> 63)
			c.above, c.unsure = c.above+half&^isGreater, c.unsure-half
		}
	}
	for i := range climbs {
		switch c := &climbs[i]; {
		case c.to == c.from || rungs[c.above].prefix > c.prefix:
		case rungs[c.above].prefix < c.prefix:
			c.above++
		default:
			c.above = l.firstAbove(t, c.from, c.above+1, buf[c.tail:records[i].Key.End])
		}
	}
	return climbs
}

// firstAbove compares whole keys. It tries the last rung first, as that is mostly the only one in doubt.
func (l *ladder) firstAbove(t *Table, from, to uint32, key []byte) uint32 {
	for middle := to - 1; from < to; middle = from + (to-from)/2 {
		if string(t.keyOf(l.rungs[middle])) <= string(key) {
			from = middle + 1
		} else {
			to = middle
		}
	}
	return from
}
