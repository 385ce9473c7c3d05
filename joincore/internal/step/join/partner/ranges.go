package partner

import (
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// ranges cuts the values into slots, at the ends of all ranges. A value's slot is the number of
// the first rung above it, so the same ranges hold all values of one slot. None holds slot 0.
type ranges struct {
	// spans has the slots of each group's range.
	spans []span
	slots []slot
	// byStart lists the groups by their first slot. reach is a binary tree over that list, of the furthest end below each node.
	byStart, reach []uint32
}

// span is the slots from one up to but not including another, and the offset of the first row with that range.
type span struct{ from, to, at uint32 }

// slot counts the rows whose range holds it, and has the offsets of the first and the last.
type slot struct{ rows, first, last uint32 }

func (t *Table) loadRanges() {
	t.ladder.build(t)
	r := &t.ranges
	r.spans, r.slots = t.placeRanges(), make([]slot, len(t.ladder.rungs)+2)
	for group, s := range r.spans {
		rows := uint32(max(len(t.Members(uint32(group))), 1))
		r.slots[s.from].rows += rows
		r.slots[s.to].rows -= rows
		// Unless ranges overlap, each offset cancels out before the next comes in.
		r.slots[s.from].first ^= s.at
		r.slots[s.to].first ^= s.at
	}
	most := uint32(0)
	for i := 1; i < len(r.slots); i++ {
		r.slots[i].rows += r.slots[i-1].rows
		r.slots[i].first ^= r.slots[i-1].first
		most = max(most, r.slots[i].rows)
	}
	if most > 1 {
		r.paint(r.spans, func(s *slot) *uint32 { return &s.first })
		r.paint(t.byLastRow(), func(s *slot) *uint32 { return &s.last })
	}
	if most > 2 && t.Rule.Match == spec.MatchAll {
		r.growTree()
	}
}

// placeRanges finds the rungs of each group's two ends. A value climbs past all rungs that equal it, so the order among those does not matter.
func (t *Table) placeRanges() []span {
	spans := make([]span, t.Groups)
	for i, r := range t.ladder.rungs {
		if s := &spans[r.group()]; !r.isHigh() {
			s.from, s.at = uint32(i+1), r.at
		} else {
			s.to = uint32(i + 1)
		}
	}
	for i := range spans {
		spans[i].to = max(spans[i].to, spans[i].from)
	}
	return spans
}

// byLastRow returns the spans with the offsets of their last rows, the latest first.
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

// paint gives each slot the first of the spans that holds it. It steps over painted slots, so a wide range costs little.
func (r *ranges) paint(spans []span, field func(*slot) *uint32) {
	next := make([]uint32, len(r.slots)+1)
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
			*field(&r.slots[i]), next[i] = s.at, i+1
		}
	}
}

func (r *ranges) growTree() {
	leaves := 1
	for leaves < len(r.spans) {
		leaves *= 2
	}
	r.byStart, r.reach = make([]uint32, len(r.spans)), make([]uint32, 2*leaves)
	for group := range r.byStart {
		r.byStart[group] = uint32(group)
	}
	slices.SortFunc(r.byStart, func(a, b uint32) int { return int(r.spans[a].from) - int(r.spans[b].from) })
	for i, group := range r.byStart {
		r.reach[leaves+i] = r.spans[group].to
	}
	for node := leaves - 1; node > 0; node-- {
		r.reach[node] = max(r.reach[2*node], r.reach[2*node+1])
	}
}

func (t *Table) findRanges(buf []byte, records []shuffle.Record, finds *Finds) {
	climbs, slots := t.ladder.climb(t, buf, records, finds), t.ranges.slots
	// This loop has no branch, so that its cache misses overlap.
	for i := range climbs {
		above := climbs[i].above
		finds.Slots[i], finds.Partners[i], finds.At[i] = above, slots[above].rows, slots[above].first
	}
	for i, partners := range finds.Partners[:len(climbs)] {
		switch {
		case partners < 2 || t.Rule.Match == spec.MatchFirst:
		case t.Rule.Match == spec.MatchLast:
			finds.At[i] = slots[finds.Slots[i]].last
		default:
			finds.At[i] = 0
			finds.warmth += word.Load(t.Arena, int(slots[finds.Slots[i]].first))
		}
	}
	t.warm(finds, len(records))
}

// InSlot lists the offsets of the rows whose ranges hold a slot, in their order. There must be several.
func (t *Table) InSlot(number uint32, finds *Finds) []uint32 {
	switch s := &t.ranges.slots[number]; {
	case finds.listedSlot == number:
	case s.rows == 2:
		finds.listed = append(finds.listed[:0], s.first, s.last)
	default:
		finds.listed = t.appendHolding(finds.listed[:0], number, 1, 0, len(t.ranges.reach)/2)
		slices.Sort(finds.listed)
	}
	finds.listedSlot = number
	return finds.listed
}

// appendHolding walks the tree below a node, whose leaves are so many from first.
func (t *Table) appendHolding(offsets []uint32, number uint32, node, first, leaves int) []uint32 {
	r := &t.ranges
	if r.reach[node] <= number || r.spans[r.byStart[first]].from > number {
		return offsets
	}
	if half := leaves / 2; half > 0 {
		return t.appendHolding(t.appendHolding(offsets, number, 2*node, first, half), number, 2*node+1, first+half, half)
	}
	if members := t.Members(r.byStart[first]); members != nil {
		return append(offsets, members...)
	}
	return append(offsets, r.spans[r.byStart[first]].at)
}

// Counters is how many different hits there are: one for each group or, under a range, for each slot.
func (t *Table) Counters() int {
	if t.Rule.Kind() == spec.InRange {
		return len(t.ranges.slots)
	}
	return t.Groups
}

// GroupHits turns counters into the number of left rows that each group has. It uses them up.
func (t *Table) GroupHits(counters []uint32) []uint32 {
	if t.Rule.Kind() != spec.InRange {
		return counters
	}
	for i := 1; i < len(counters); i++ {
		counters[i] += counters[i-1]
	}
	hits := make([]uint32, t.Groups)
	for group, s := range t.ranges.spans {
		hits[group] = counters[s.to-1] - counters[s.from-1]
	}
	return hits
}
