package partner

import (
	"encoding/binary"
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// ranges cuts the line of values into elementary intervals at the ends of all right ranges, so that the same
// ranges hold all values of one interval. A value's interval is the index of the first boundary above it. No range
// holds interval 0.
type ranges struct {
	// spans has the intervals that each group's range covers.
	spans     []span
	intervals []interval
	// byStart lists the groups in the order of their lower ends.
	byStart []uint32
	// maxEnd is an interval tree over byStart: each node has the greatest upper end of the ranges below it.
	maxEnd   []uint32
	overlaps overlaps
}

// Intervals names the first and the last interval that a left range meets. For a left value they are the same.
type Intervals struct{ First, Last uint32 }

// span is a range as the intervals [from, to), with the offset of the first row that has this range.
type span struct{ from, to, at uint32 }

// interval has the number of rows whose range holds it, and the offsets of the first and the last of those rows.
type interval struct{ rows, first, last uint32 }

func (t *Table) loadRanges() {
	t.boundaries.build(t)
	r := &t.ranges
	r.spans = t.rangeSpans()
	r.intervals = make([]interval, len(t.boundaries.sorted)+2)
	// Each range is noted as a difference at its two ends. Running totals then give what holds each interval.
	for group, s := range r.spans {
		rows := t.groupSize(group)
		r.intervals[s.from].rows += rows
		r.intervals[s.to].rows -= rows
		// The exclusive or gives the one row of an interval. Where ranges overlap, fillFirst overwrites it.
		r.intervals[s.from].first ^= s.at
		r.intervals[s.to].first ^= s.at
	}
	most := uint32(0)
	for i := 1; i < len(r.intervals); i++ {
		r.intervals[i].rows += r.intervals[i-1].rows
		r.intervals[i].first ^= r.intervals[i-1].first
		most = max(most, r.intervals[i].rows)
	}
	isOverlapping := t.Rule.Kind() == spec.Overlapping
	if most > 1 && (!isOverlapping || t.Rule.Match != spec.MatchAll) {
		r.fillFirst(r.spans, func(s *interval) *uint32 { return &s.first })
		r.fillFirst(t.byLastRow(), func(s *interval) *uint32 { return &s.last })
	}
	if (most > 2 || isOverlapping) && t.Rule.Match == spec.MatchAll {
		r.buildTree(t.boundaries.sorted)
	}
	if isOverlapping {
		t.loadOverlaps(most > 1)
	}
}

// rangeSpans finds the boundaries of each group's two ends, and empties the spans of ranges that hold nothing. A
// search passes all boundaries that equal its value, so the order among equal ones does not matter.
func (t *Table) rangeSpans() []span {
	spans := make([]span, t.Groups)
	sorted := t.boundaries.sorted
	for i, bound := range sorted {
		if s := &spans[bound.group()]; !bound.isHigh() {
			s.from = uint32(i + 1)
			s.at = bound.at
		} else {
			s.to = uint32(i + 1)
		}
	}
	for i := range spans {
		s := &spans[i]
		if s.to <= s.from || t.Rule.Key.Tail.ExcludeHigh && string(t.keyOf(sorted[s.from-1])) == string(t.keyOf(sorted[s.to-1])) {
			s.to = s.from
		}
	}
	return spans
}

// groupSize returns the number of rows in a group.
func (t *Table) groupSize(group int) uint32 { return uint32(max(len(t.Members(uint32(group))), 1)) }

// byLastRow returns the spans with the offsets of their last rows, in reverse file order.
func (t *Table) byLastRow() []span {
	spans := slices.Clone(t.ranges.spans)
	for group := range spans {
		if members := t.Members(uint32(group)); members != nil {
			spans[group].at = members[len(members)-1]
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return int(b.at) - int(a.at) })
	return spans
}

// fillFirst sets a field of each interval to the row of the first span that holds it. A union-find skips the
// intervals that are already set, so a wide range costs little.
func (r *ranges) fillFirst(spans []span, field func(*interval) *uint32) {
	next := make([]uint32, len(r.intervals)+1)
	for i := range next {
		next[i] = uint32(i)
	}
	for _, s := range spans {
		for i := s.from; ; {
			for next[i] != i {
				next[i] = next[next[i]]
				i = next[i]
			}
			if i >= s.to {
				break
			}
			*field(&r.intervals[i]) = s.at
			next[i] = i + 1
		}
	}
}

func (r *ranges) buildTree(sorted []boundary) {
	leaves := 1
	for leaves < len(r.spans) {
		leaves *= 2
	}
	r.maxEnd = make([]uint32, 2*leaves)
	r.byStart = make([]uint32, 0, len(r.spans))
	for _, low := range sorted {
		if !low.isHigh() {
			r.byStart = append(r.byStart, low.group())
		}
	}
	for i, group := range r.byStart {
		if s := r.spans[group]; s.to > s.from {
			r.maxEnd[leaves+i] = s.to
		}
	}
	for node := leaves - 1; node > 0; node-- {
		r.maxEnd[node] = max(r.maxEnd[2*node], r.maxEnd[2*node+1])
	}
}

func (t *Table) findRanges(buf []byte, records []shuffle.Record, results *Results) {
	searches := t.boundaries.searchAll(t, buf, records, results)
	intervals := t.ranges.intervals
	// This loop has no branch, so that its cache misses overlap.
	for i := range searches {
		above := searches[i].above
		results.Intervals[i] = Intervals{above, above}
		results.Partners[i] = intervals[above].rows
		results.At[i] = intervals[above].first
	}
	for i, partners := range results.Partners[:len(searches)] {
		switch {
		case partners < 2 || t.Rule.Match == spec.MatchFirst:
		case t.Rule.Match == spec.MatchLast:
			results.At[i] = intervals[results.Intervals[i].First].last
		default:
			results.At[i] = 0
			results.touched += word.Load(t.Arena, int(intervals[results.Intervals[i].First].first))
		}
	}
	t.prefetch(results, len(records))
}

// RowsIn lists, in file order, the offsets of the rows whose ranges meet some intervals. There must be at least
// two such rows. The list is valid until the next call.
func (t *Table) RowsIn(met Intervals, results *Results) []uint32 {
	switch s := &t.ranges.intervals[met.First]; {
	case results.listedFor == met:
	case s.rows == 2 && t.Rule.Kind() == spec.InRange:
		results.listed = append(results.listed[:0], s.first, s.last)
	case t.Rule.Kind() == spec.Overlapping && t.listLatest(met, results):
		slices.Sort(results.listed)
	default:
		results.listed = t.appendMeeting(results.listed[:0], met, 1, 0, len(t.ranges.maxEnd)/2)
		slices.Sort(results.listed)
	}
	results.listedFor = met
	return results.listed
}

// appendMeeting appends the rows below a node of the interval tree whose ranges meet some intervals. The node
// covers byStart[first:first+leaves].
func (t *Table) appendMeeting(offsets []uint32, met Intervals, node, first, leaves int) []uint32 {
	r := &t.ranges
	for r.maxEnd[node] > met.First && r.spans[r.byStart[first]].from <= met.Last {
		if leaves == 1 {
			return t.AppendRows(offsets, r.spans[r.byStart[first]].at)
		}
		leaves /= 2
		if r.maxEnd[2*node] > met.First {
			offsets = t.appendMeeting(offsets, met, 2*node, first, leaves)
		}
		node = 2*node + 1
		first += leaves
	}
	return offsets
}

// AppendRows appends the rows that Rule.Match uses of the group whose first row is at the given offset.
func (t *Table) AppendRows(offsets []uint32, at uint32) []uint32 {
	members := t.Members(t.Group(int(at)))
	if members == nil {
		return append(offsets, at)
	}
	first, last := t.Rule.Used(int64(len(members)))
	return append(offsets, members[first:last]...)
}

// CountsIntervals reports whether a left row's hit is counted for its interval and not for each group that it
// matches. One count can then stand for a great many groups.
func (r *Rule) CountsIntervals() bool { return r.Kind().HasRanges() && !r.Chooses() }

// AppendHits appends the indexes of the counters to raise for a left row that met some intervals. A left range has
// two: one for the interval where it starts, and one for the interval where it ends.
func (t *Table) AppendHits(hits []byte, met Intervals) []byte {
	hits = binary.LittleEndian.AppendUint32(hits, met.First)
	if t.Rule.Kind() == spec.Overlapping {
		hits = binary.LittleEndian.AppendUint32(hits, uint32(len(t.ranges.intervals))+met.Last)
	}
	return hits
}

// Counters returns how many counters the hits need.
func (t *Table) Counters() int {
	switch {
	case !t.Rule.CountsIntervals():
		return t.Groups
	case t.Rule.Kind() == spec.Overlapping:
		return 2 * len(t.ranges.intervals)
	}
	return len(t.ranges.intervals)
}

// GroupHits turns the counters into the number of left rows that matched each group. It overwrites the counters.
func (t *Table) GroupHits(counters []uint32) []uint32 {
	if !t.Rule.CountsIntervals() {
		return counters
	}
	intervals := len(t.ranges.intervals)
	for i := range counters {
		if i%intervals > 0 {
			counters[i] += counters[i-1]
		}
	}
	started, ended := counters[:intervals], counters[len(counters)-intervals:]
	hits := make([]uint32, t.Groups)
	for group, s := range t.ranges.spans {
		if s.to > s.from {
			hits[group] = started[s.to-1] - ended[s.from-1]
		}
	}
	return hits
}
