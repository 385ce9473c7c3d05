package partner

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/shuffle/index"
	"mrjoin/joincore/internal/text/globe"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// Table is right records, indexed by their whole keys and then for their condition. Once loaded it is only read.
type Table struct {
	index.Index
	Rule Rule

	ladder ladder
	ruler  Ruler
	ranges ranges
	sieve  *Sieve
	places places
}

// Finds is what Table.Find found for a batch, and its room to work in. Each task has its own.
type Finds struct {
	// At has the offset of each record's partner, or 0. Under a range it is the one that Rule.Match
	// picks, and 0 if that is several. Otherwise it is the first row of the partner's key.
	At []uint32
	// Slots and Partners are for ranges: the stretches that each left value or range lies in, and how many right ranges meet it.
	Slots    []Slots
	Partners []uint32
	// Lists is for places and texts. Where a record's partners have several keys, it has the first row of each, and At is 0.
	Lists [][]uint32
	// SeveralKeys counts the texts so far that held more than one key.
	SeveralKeys int64

	climbs []climb
	// ends has the upper ends of left ranges.
	ends  []keys.Span
	near  []globe.Found
	spots []Spot
	words keys.Words
	// likely has the key that each text seems to hold, in keys.
	likely []shuffle.Record
	keys   []byte
	listed []uint32
	// listedSlots are those that listed is for.
	listedSlots Slots
	warmth      uint64
}

// NewFinds makes room for a batch.
func NewFinds() *Finds {
	const n = scan.BatchSize
	return &Finds{At: make([]uint32, n), Slots: make([]Slots, n), Partners: make([]uint32, n), Lists: make([][]uint32, n), climbs: make([]climb, n)}
}

// Load reads and indexes the records.
func (t *Table) Load(files *shuffle.Files, segments []shuffle.Segment, rule Rule) error {
	*t = Table{Index: t.Index, Rule: rule}
	if err := t.Index.Load(files, segments, rule.Key.EmptyMatches()); err != nil {
		return err
	}
	switch rule.Kind() {
	case spec.NearestValue:
		t.ruler = rule.Ruler()
		t.ladder.build(t)
	case spec.InRange, spec.Overlapping:
		t.loadRanges()
	case spec.NearestPlace:
		t.loadPlaces()
	case spec.InText:
		t.loadTexts()
	}
	return nil
}

// Find looks up a batch of left records. Under a condition, their hashes must be those of their equal parts.
func (t *Table) Find(buf []byte, records []shuffle.Record, finds *Finds) {
	switch t.Rule.Kind() {
	case spec.NearestValue:
		t.findNearest(buf, records, finds)
	case spec.InRange:
		t.findRanges(buf, records, finds)
	case spec.Overlapping:
		t.findOverlaps(buf, records, finds)
	case spec.NearestPlace:
		t.findPlaces(buf, records, finds)
	case spec.InText:
		t.findTexts(buf, records, finds)
	default:
		finds.warmth = t.Index.Find(buf, records, finds.At)
	}
}

// eachKey calls visit with the equal parts and the tail of each different key.
func (t *Table) eachKey(visit func(equal, tail keys.Span)) {
	t.EachGroup(func(first *shuffle.Record, _ int64) {
		middle := t.Rule.Key.TailStart(t.Arena, first.Key)
		visit(keys.Span{Start: first.Key.Start, End: middle}, keys.Span{Start: middle, End: first.Key.End})
	})
}

func (t *Table) bytes(span keys.Span) []byte { return t.Arena[span.Start:span.End] }

func (t *Table) findNearest(buf []byte, records []shuffle.Record, finds *Finds) {
	climbs, rungs := t.ladder.climb(t, buf, records, finds), t.ladder.rungs
	for i := range climbs {
		finds.At[i] = 0
		if c := &climbs[i]; c.above > c.from {
			finds.At[i] = rungs[c.above-1].at
		}
	}
	t.warm(finds, len(records))
	if t.ruler.Direction != spec.Before || t.ruler.IsLimited || t.ruler.ExcludeEqual {
		t.measure(buf, climbs, finds)
	}
}

// measure lets the ruler choose between each record's lower neighbour and its higher one.
func (t *Table) measure(buf []byte, climbs []climb, finds *Finds) {
	rungs := t.ladder.rungs
	for i := range climbs {
		if c := &climbs[i]; c.above < c.to {
			finds.warmth += word.Load(t.Arena, int(rungs[c.above].at))
		}
	}
	for i := range climbs {
		c := &climbs[i]
		if c.to == c.from {
			continue
		}
		own, below := buf[c.value.Start:c.value.End], c.above
		if t.ruler.ExcludeEqual && below > c.from && string(t.keyOf(rungs[below-1])) == string(own) {
			below--
		}
		var lower, higher []byte
		if below > c.from {
			lower = t.keyOf(rungs[below-1])
		}
		if c.above < c.to {
			higher = t.keyOf(rungs[c.above])
		}
		switch t.ruler.Choose(lower, own, higher) {
		case Higher:
			finds.At[i] = rungs[c.above].at
		case Neither:
			finds.At[i] = 0
		case Lower:
			finds.At[i] = rungs[below-1].at
		}
	}
}

// warm asks for the partners of a whole batch at once, so that their cache misses overlap.
func (t *Table) warm(finds *Finds, records int) {
	arena, warmth := t.Arena, uint64(0)
	for _, at := range finds.At[:records] {
		warmth += word.Load(arena, int(at)) + word.Load(arena, min(int(at)+56, len(arena)))
	}
	finds.warmth += warmth
}
