package partner

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
)

// ladder has the right values in order, in one flight for each equal key.
type ladder struct {
	flights flights
	rungs   []rung
	// prefixes has those of the rungs, side by side, so that a search touches few cache lines.
	// landings has the first of each storey. Being few, they stay in the cache for its first steps.
	prefixes, landings []byte
}

// storey is a number of rungs.
const storey = 16

// build makes a rung of each different key's value, or one of each end of its range.
func (l *ladder) build(t *Table) {
	l.flights = newFlights()
	f, flightOfKey, each := &l.flights, make([]uint32, 0, t.Groups), uint32(len(t.Rule.Key.Tail.Columns))
	t.eachKey(func(equal, _ keys.Span) {
		entry := f.add(t.Arena, equal, word.Hash(t.Rule.Seed, t.Arena, int(equal.Start), int(equal.End)))
		f.set(entry, flightTo, f.get(entry, flightTo)+each)
		flightOfKey = append(flightOfKey, entry)
	})
	var rungs uint32
	f.each(func(entry uint32) {
		size := f.get(entry, flightTo)
		f.set(entry, flightFrom, rungs)
		f.set(entry, flightTo, rungs)
		rungs += size
	})
	l.rungs = make([]rung, rungs)
	var group uint32
	t.eachKey(func(equal, tail keys.Span) {
		entry, at := flightOfKey[group], equal.Start-shuffle.HeaderSize
		next := f.get(entry, flightTo)
		if each == 2 {
			high := keys.Span{Start: tail.Start + uint32(t.Rule.Key.Tail.LowSize(t.bytes(tail))), End: tail.End}
			l.rungs[next+1], tail.End = rung{prefixOf(t.Arena, high), at, 2*group + 1}, high.Start
		}
		l.rungs[next] = rung{prefixOf(t.Arena, tail), at, 2 * group}
		f.set(entry, flightTo, next+each)
		group++
	})
	var spare []rung
	f.each(func(entry uint32) {
		spare = t.sortRungs(l.rungs[f.get(entry, flightFrom):f.get(entry, flightTo)], spare)
	})
	l.prefixes, l.landings = make([]byte, 8*rungs), make([]byte, 8*(rungs/storey+1))
	for i, r := range l.rungs {
		word.Store(l.prefixes, 8*i, r.prefix)
		if i%storey == 0 {
			word.Store(l.landings, i/storey*8, r.prefix)
		}
	}
}

// climb is where one left value stands on the ladder.
type climb struct {
	// from and to are its flight, which is empty if it has none, and above is the first rung there that is greater.
	from, to, above uint32
	// unsure counts the rungs, from above on, that it is still among.
	unsure uint32
	// prefix is as in a rung.
	prefix uint64
	value  keys.Span
}

// climb places a batch of left records.
func (l *ladder) climb(t *Table, buf []byte, records []shuffle.Record, finds *Finds) []climb {
	climbs := l.enter(t, buf, records, finds)
	l.ascend(t, buf, climbs)
	return climbs
}

// enter finds each record's flight, and takes its whole tail for its value.
func (l *ladder) enter(t *Table, buf []byte, records []shuffle.Record, finds *Finds) []climb {
	climbs, f := finds.climbs[:len(records)], &l.flights
	finds.warmth += f.warm(records)
	for i := range records {
		record, c := &records[i], &climbs[i]
		*c = climb{value: keys.Span{Start: t.Rule.Key.TailStart(buf, record.Key), End: record.Key.End}}
		entry := uint32(*f.slotOf(buf, keys.Span{Start: record.Key.Start, End: c.value.Start}, record.Hash()))
		if entry > 0 && c.value.Start < c.value.End {
			c.from = f.get(entry, flightFrom)
			c.to = f.get(entry, flightTo)
		}
	}
	return climbs
}

// ascend finds the first rung above each value, within its flight.
func (l *ladder) ascend(t *Table, buf []byte, climbs []climb) {
	var most uint32
	for i := range climbs {
		if c := &climbs[i]; c.to > c.from {
			c.prefix = prefixOf(buf, c.value)
			c.above = c.from / storey
			c.unsure = (c.to-1)/storey - c.from/storey + 1
			most = max(most, c.unsure)
		}
	}
	if most == 0 {
		return
	}
	narrow(climbs, l.landings, most)
	for i := range climbs {
		c := &climbs[i]
		start := max(c.above*storey, c.from)
		c.above, c.unsure = start, min((c.above+1)*storey, c.to)-start
	}
	narrow(climbs, l.prefixes, storey)
	for i := range climbs {
		c := &climbs[i]
		switch prefix := word.Load(l.prefixes, 8*int(c.above)); {
		case c.to == c.from || prefix > c.prefix:
		case prefix < c.prefix || c.prefix&goesOnBit == 0:
			c.above++
		default:
			c.above = l.firstAbove(t, c.from, c.above+1, buf[c.value.Start:c.value.End])
		}
	}
}

// narrow moves each climb to the last of its rungs whose prefix is no greater, or leaves it at its first.
// It is a binary search that takes each step for the whole batch, so that the cache misses overlap.
func narrow(climbs []climb, prefixes []byte, most uint32) {
	for ; most > 1; most -= most / 2 {
		for i := range climbs {
			c := &climbs[i]
			half := c.unsure / 2
			isGreater := uint32(int64(c.prefix-word.Load(prefixes, 8*int(c.above+half))) >> 63)
			c.above, c.unsure = c.above+half&^isGreater, c.unsure-half
		}
	}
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
