package partner

import (
	"sort"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// overlaps finds the right ranges that meet a left range. They are those that have started by the left range's
// last interval, less those that have ended by its first.
type overlaps struct {
	started, ended []prefixSum
	// latest has, for each interval, how many spans of byStart have started by then.
	latest  []uint32
	byStart []span
	// chosen is a segment tree over the intervals. Each node has the row that MatchFirst or MatchLast takes among
	// the intervals below it.
	chosen []uint32
}

// prefixSum counts the rows up to an interval. offsets is the exclusive or of their offsets, so if two sums differ
// by one row, their exclusive or is that row's offset.
type prefixSum struct{ rows, offsets uint32 }

// loadOverlaps builds the sums and the tree. isFilled says that some interval has several rows, in which case
// fillFirst has set interval.last.
func (t *Table) loadOverlaps(isFilled bool) {
	r := &t.ranges
	o := overlaps{started: make([]prefixSum, len(r.intervals)), ended: make([]prefixSum, len(r.intervals))}
	for group, s := range r.spans {
		if s.to > s.from {
			own := prefixSum{t.groupSize(group), s.at}
			o.started[s.from] = own
			o.ended[s.to] = own
		}
	}
	for _, sums := range [][]prefixSum{o.started, o.ended} {
		for i := 1; i < len(sums); i++ {
			sums[i] = prefixSum{sums[i].rows + sums[i-1].rows, sums[i].offsets ^ sums[i-1].offsets}
		}
	}
	if t.Rule.Match == spec.MatchAll {
		o.orderByStart(r)
	} else {
		o.chosen = make([]uint32, 2*len(r.intervals))
		for i, s := range r.intervals {
			switch {
			case s.rows == 0:
			case isFilled && t.Rule.Match == spec.MatchLast:
				o.chosen[len(r.intervals)+i] = s.last
			default:
				o.chosen[len(r.intervals)+i] = s.first
			}
		}
		for node := len(r.intervals) - 1; node > 0; node-- {
			o.chosen[node] = t.preferred(o.chosen[2*node], o.chosen[2*node+1])
		}
	}
	r.overlaps = o
}

func (o *overlaps) orderByStart(r *ranges) {
	o.latest = make([]uint32, len(r.intervals))
	o.byStart = make([]span, len(r.byStart))
	for i, group := range r.byStart {
		o.byStart[i] = r.spans[group]
		o.latest[r.spans[group].from]++
	}
	for i := 1; i < len(o.latest); i++ {
		o.latest[i] += o.latest[i-1]
	}
}

// listLatest is the fast path of RowsIn. The ranges that meet a left range are usually the last few that have
// started, so it lists only those, and reports whether that found them all.
func (t *Table) listLatest(met Intervals, results *Results) bool {
	const mostSteps = 8
	o := &t.ranges.overlaps
	rows := int(o.started[met.Last].rows - o.ended[met.First].rows)
	end := int(o.latest[met.Last])
	results.listed = results.listed[:0]
	for i := end - 1; i >= max(end-mostSteps, 0) && len(results.listed) < rows; i-- {
		if s := o.byStart[i]; s.to > met.First && s.to > s.from {
			results.listed = t.AppendRows(results.listed, s.at)
		}
	}
	return len(results.listed) == rows
}

// preferred returns the one of two rows that Rule.Match takes. Either may be 0, for no row.
func (t *Table) preferred(a, b uint32) uint32 {
	if b == 0 || a != 0 && t.Rule.Prefers(a, b) {
		return a
	}
	return b
}

func (t *Table) findOverlaps(buf []byte, records []shuffle.Record, results *Results) {
	t.locateLeftRanges(buf, records, results)
	o := &t.ranges.overlaps
	for i, met := range results.Intervals[:len(records)] {
		started, ended := o.started[met.Last], o.ended[met.First]
		results.Partners[i] = started.rows - ended.rows
		results.At[i] = started.offsets ^ ended.offsets
	}
	for i, partners := range results.Partners[:len(records)] {
		if partners > 1 {
			results.At[i] = t.chosenIn(results.Intervals[i])
		}
	}
	t.prefetch(results, len(records))
}

// locateLeftRanges fills in results.Intervals, with one search for each end. A range that holds nothing gets
// interval 0, which meets no right range.
func (t *Table) locateLeftRanges(buf []byte, records []shuffle.Record, results *Results) {
	tail := t.Rule.Key.Tail
	searches := t.boundaries.startSearches(t, buf, records, results)
	results.ends = results.ends[:0]
	for i := range searches {
		s := &searches[i]
		high := s.value
		if s.to > s.from {
			high.Start += uint32(tail.LowSize(buf[high.Start:high.End]))
			s.value.End = high.Start
			if string(buf[s.value.Start:s.value.End]) >= string(buf[high.Start:high.End]) {
				*s = search{}
			}
		}
		results.ends = append(results.ends, high)
	}
	t.boundaries.finishSearches(t, buf, searches)
	for i := range searches {
		results.Intervals[i].First = searches[i].above
		searches[i].value = results.ends[i]
	}
	t.boundaries.finishSearches(t, buf, searches)
	for i := range searches {
		results.Intervals[i].Last = searches[i].above
		if tail.ExcludeHigh {
			results.Intervals[i].Last = t.firstFrom(results.Intervals[i], buf, results.ends[i])
		}
	}
}

// firstFrom returns the first boundary in [among.First, among.Last) that equals a value, or else among.Last. None
// of those boundaries may be above the value.
func (t *Table) firstFrom(among Intervals, buf []byte, value keys.Span) uint32 {
	sorted := t.boundaries.sorted[among.First:among.Last]
	isEqual := func(i int) bool { return string(t.keyOf(sorted[i])) == string(buf[value.Start:value.End]) }
	if len(sorted) == 0 || !isEqual(len(sorted)-1) {
		return among.Last
	}
	return among.First + uint32(sort.Search(len(sorted), isEqual))
}

// chosenIn returns the row that MatchFirst or MatchLast takes among some intervals, or 0 if all rows are taken.
func (t *Table) chosenIn(met Intervals) (at uint32) {
	chosen := t.ranges.overlaps.chosen
	if chosen == nil {
		return 0
	}
	leaves := uint32(len(chosen) / 2)
	for from, to := leaves+met.First, leaves+met.Last+1; from < to; from, to = (from+1)/2, to/2 {
		at = t.preferred(at, t.preferred(chosen[from], chosen[to-1]))
	}
	return at
}
