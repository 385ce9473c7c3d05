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

// Table holds right records, indexed by their whole keys and then for their condition. Once it is loaded it is
// only read, so tasks can share it.
type Table struct {
	index.Index
	Rule Rule

	boundaries boundaries
	ruler      Ruler
	ranges     ranges
	bloom      *BloomFilter
	places     places
}

// Results holds what Table.Find found for a batch of left records, and the buffers that Find reuses. Each task has
// its own.
type Results struct {
	// At has the offset of each record's partner, or 0. Under a range it is the row that Rule.Match picks, or 0 if
	// that picks several. Otherwise it is the first row of the partner's group.
	At []uint32
	// Intervals and Partners are set for ranges. They have the intervals that each left value or range lies in,
	// and the number of right rows whose ranges meet it.
	Intervals []Intervals
	Partners  []uint32
	// Lists is set for places and texts. If a record's partners are in several groups, it has the first row of
	// each, and At is 0.
	Lists [][]uint32
	// SeveralKeys counts the texts so far that held more than one key.
	SeveralKeys int64

	searches []search
	// ends has the upper ends of left ranges.
	ends        []keys.Span
	near        []globe.Found
	occurrences []Occurrence
	words       keys.Words
	// candidates has the key that each text seems to hold. Their bytes are in keys.
	candidates []shuffle.Record
	keys       []byte
	// listed is the last answer of RowsIn, and listedFor is its question, which neighbouring rows often repeat.
	listed    []uint32
	listedFor Intervals
	// touched sums the words that were loaded only to prefetch them, so that the compiler keeps those loads.
	touched uint64
}

// NewResults allocates the results for one batch.
func NewResults() *Results {
	const n = scan.BatchSize
	return &Results{
		At:        make([]uint32, n),
		Intervals: make([]Intervals, n),
		Partners:  make([]uint32, n),
		Lists:     make([][]uint32, n),
		searches:  make([]search, n),
	}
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
		t.boundaries.build(t)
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
func (t *Table) Find(buf []byte, records []shuffle.Record, results *Results) {
	switch t.Rule.Kind() {
	case spec.NearestValue:
		t.findNearest(buf, records, results)
	case spec.InRange:
		t.findRanges(buf, records, results)
	case spec.Overlapping:
		t.findOverlaps(buf, records, results)
	case spec.NearestPlace:
		t.findPlaces(buf, records, results)
	case spec.InText:
		t.findTexts(buf, records, results)
	default:
		results.touched = t.Index.Find(buf, records, results.At)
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

func (t *Table) findNearest(buf []byte, records []shuffle.Record, results *Results) {
	searches := t.boundaries.searchAll(t, buf, records, results)
	sorted := t.boundaries.sorted
	for i := range searches {
		results.At[i] = 0
		if s := &searches[i]; s.above > s.from {
			results.At[i] = sorted[s.above-1].at
		}
	}
	t.prefetch(results, len(records))
	if t.ruler.Direction != spec.Before || t.ruler.IsLimited || t.ruler.ExcludeEqual {
		t.chooseNeighbours(buf, searches, results)
	}
}

// chooseNeighbours lets the ruler choose between each record's lower neighbour and its higher one. The first loop
// prefetches the higher ones.
func (t *Table) chooseNeighbours(buf []byte, searches []search, results *Results) {
	sorted := t.boundaries.sorted
	for i := range searches {
		if s := &searches[i]; s.above < s.to {
			results.touched += word.Load(t.Arena, int(sorted[s.above].at))
		}
	}
	for i := range searches {
		s := &searches[i]
		if s.to == s.from {
			continue
		}
		own := buf[s.value.Start:s.value.End]
		below := s.above
		if t.ruler.ExcludeEqual && below > s.from && string(t.keyOf(sorted[below-1])) == string(own) {
			below--
		}
		var lower, higher []byte
		if below > s.from {
			lower = t.keyOf(sorted[below-1])
		}
		if s.above < s.to {
			higher = t.keyOf(sorted[s.above])
		}
		switch t.ruler.Choose(lower, own, higher) {
		case Higher:
			results.At[i] = sorted[s.above].at
		case Neither:
			results.At[i] = 0
		case Lower:
			results.At[i] = sorted[below-1].at
		}
	}
}

// prefetch loads the partners of a whole batch in one tight loop, so that their cache misses overlap.
func (t *Table) prefetch(results *Results, records int) {
	arena := t.Arena
	var touched uint64
	for _, at := range results.At[:records] {
		touched += word.Load(arena, int(at)) + word.Load(arena, min(int(at)+56, len(arena)))
	}
	results.touched += touched
}
