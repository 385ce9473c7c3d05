package partner

import (
	"sort"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// overlaps answers for a run of slots. The right ranges that meet it are those that have started by its last, less those that have ended by its first.
type overlaps struct {
	started, ended []passed
	// latest has, for each slot, the spans of byStart that have started by then.
	latest  []uint32
	byStart []span
	// chosen is a binary tree over the slots, of the row that the first or the last match takes below each node.
	chosen []uint32
}

// passed counts the rows up to a slot. offsets is the exclusive or of theirs, so the difference of two names a lone row.
type passed struct{ rows, offsets uint32 }

// loadOverlaps takes whether any slot has several rows.
func (t *Table) loadOverlaps(isPainted bool) {
	r := &t.ranges
	o := overlaps{started: make([]passed, len(r.slots)), ended: make([]passed, len(r.slots))}
	for group, s := range r.spans {
		if s.to > s.from {
			own := passed{uint32(max(len(t.Members(uint32(group))), 1)), s.at}
			o.started[s.from] = own
			o.ended[s.to] = own
		}
	}
	for _, sums := range [][]passed{o.started, o.ended} {
		for i := 1; i < len(sums); i++ {
			sums[i] = passed{sums[i].rows + sums[i-1].rows, sums[i].offsets ^ sums[i-1].offsets}
		}
	}
	if t.Rule.Match == spec.MatchAll {
		o.orderByStart(r)
	} else {
		o.chosen = make([]uint32, 2*len(r.slots))
		for i, s := range r.slots {
			switch {
			case s.rows == 0:
			case isPainted && t.Rule.Match == spec.MatchLast:
				o.chosen[len(r.slots)+i] = s.last
			default:
				o.chosen[len(r.slots)+i] = s.first
			}
		}
		for node := len(r.slots) - 1; node > 0; node-- {
			o.chosen[node] = t.preferred(o.chosen[2*node], o.chosen[2*node+1])
		}
	}
	r.overlaps = o
}

func (o *overlaps) orderByStart(r *ranges) {
	o.latest = make([]uint32, len(r.slots))
	o.byStart = make([]span, len(r.byStart))
	for i, group := range r.byStart {
		o.byStart[i] = r.spans[group]
		o.latest[r.spans[group].from]++
	}
	for i := 1; i < len(o.latest); i++ {
		o.latest[i] += o.latest[i-1]
	}
}

// listLatest is the fast path: mostly, the ranges that meet some slots are the last few that have started. It reports whether they are.
func (t *Table) listLatest(met Slots, finds *Finds) bool {
	const mostSteps = 8
	o := &t.ranges.overlaps
	rows, end := int(o.started[met.Last].rows-o.ended[met.First].rows), int(o.latest[met.Last])
	finds.listed = finds.listed[:0]
	for i := end - 1; i >= max(end-mostSteps, 0) && len(finds.listed) < rows; i-- {
		if s := o.byStart[i]; s.to > met.First && s.to > s.from {
			finds.listed = t.AppendRows(finds.listed, s.at)
		}
	}
	return len(finds.listed) == rows
}

// preferred returns one of two offsets, of which 0 is no row.
func (t *Table) preferred(a, b uint32) uint32 {
	if b == 0 || a != 0 && t.Rule.Prefers(a, b) {
		return a
	}
	return b
}

func (t *Table) findOverlaps(buf []byte, records []shuffle.Record, finds *Finds) {
	t.placeLeftRanges(buf, records, finds)
	o := &t.ranges.overlaps
	for i, met := range finds.Slots[:len(records)] {
		started, ended := o.started[met.Last], o.ended[met.First]
		finds.Partners[i] = started.rows - ended.rows
		finds.At[i] = started.offsets ^ ended.offsets
	}
	for i, partners := range finds.Partners[:len(records)] {
		if partners > 1 {
			finds.At[i] = t.chosenIn(finds.Slots[i])
		}
	}
	t.warm(finds, len(records))
}

// placeLeftRanges fills in finds.Slots. A range that holds nothing gets slot 0.
func (t *Table) placeLeftRanges(buf []byte, records []shuffle.Record, finds *Finds) {
	tail, climbs := t.Rule.Key.Tail, t.ladder.enter(t, buf, records, finds)
	finds.ends = finds.ends[:0]
	for i := range climbs {
		c := &climbs[i]
		high := c.value
		if c.to > c.from {
			high.Start += uint32(tail.LowSize(buf[high.Start:high.End]))
			c.value.End = high.Start
			if string(buf[c.value.Start:c.value.End]) >= string(buf[high.Start:high.End]) {
				*c = climb{}
			}
		}
		finds.ends = append(finds.ends, high)
	}
	t.ladder.ascend(t, buf, climbs)
	for i := range climbs {
		finds.Slots[i].First = climbs[i].above
		climbs[i].value = finds.ends[i]
	}
	t.ladder.ascend(t, buf, climbs)
	for i := range climbs {
		finds.Slots[i].Last = climbs[i].above
		if tail.ExcludeHigh {
			finds.Slots[i].Last = t.firstFrom(finds.Slots[i], buf, finds.ends[i])
		}
	}
}

// firstFrom returns the first rung among some that is not below a value. None of them is above it.
func (t *Table) firstFrom(among Slots, buf []byte, value keys.Span) uint32 {
	rungs := t.ladder.rungs[among.First:among.Last]
	isEqual := func(i int) bool { return string(t.keyOf(rungs[i])) == string(buf[value.Start:value.End]) }
	if len(rungs) == 0 || !isEqual(len(rungs)-1) {
		return among.Last
	}
	return among.First + uint32(sort.Search(len(rungs), isEqual))
}

// chosenIn returns the row that the first or the last match takes, or 0 if all are taken.
func (t *Table) chosenIn(met Slots) (at uint32) {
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
