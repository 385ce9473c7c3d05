package partner

import (
	"encoding/binary"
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
	overlaps       overlaps
}

// Slots is the first and the last slot that a left range meets. A left value has just one.
type Slots struct{ First, Last uint32 }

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
	isOverlapping := t.Rule.Kind() == spec.Overlapping
	if most > 1 && (!isOverlapping || t.Rule.Match != spec.MatchAll) {
		r.paint(r.spans, func(s *slot) *uint32 { return &s.first })
		r.paint(t.byLastRow(), func(s *slot) *uint32 { return &s.last })
	}
	if (most > 2 || isOverlapping) && t.Rule.Match == spec.MatchAll {
		r.growTree(t.ladder.rungs)
	}
	if isOverlapping {
		t.loadOverlaps(most > 1)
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
		s := &spans[i]
		if s.to <= s.from || t.Rule.Key.Tail.ExcludeHigh && string(t.keyOf(t.ladder.rungs[s.from-1])) == string(t.keyOf(t.ladder.rungs[s.to-1])) {
			s.to = s.from
		}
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

func (r *ranges) growTree(rungs []rung) {
	leaves := 1
	for leaves < len(r.spans) {
		leaves *= 2
	}
	r.reach = make([]uint32, 2*leaves)
	r.byStart = make([]uint32, 0, len(r.spans))
	for _, low := range rungs {
		if !low.isHigh() {
			r.byStart = append(r.byStart, low.group())
		}
	}
	for i, group := range r.byStart {
		if s := r.spans[group]; s.to > s.from {
			r.reach[leaves+i] = s.to
		}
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
		finds.Slots[i] = Slots{above, above}
		finds.Partners[i] = slots[above].rows
		finds.At[i] = slots[above].first
	}
	for i, partners := range finds.Partners[:len(climbs)] {
		switch {
		case partners < 2 || t.Rule.Match == spec.MatchFirst:
		case t.Rule.Match == spec.MatchLast:
			finds.At[i] = slots[finds.Slots[i].First].last
		default:
			finds.At[i] = 0
			finds.warmth += word.Load(t.Arena, int(slots[finds.Slots[i].First].first))
		}
	}
	t.warm(finds, len(records))
}

// InSlots lists the offsets of the rows whose ranges meet some slots, in their order. There must be several.
func (t *Table) InSlots(met Slots, finds *Finds) []uint32 {
	switch s := &t.ranges.slots[met.First]; {
	case finds.listedSlots == met:
	case s.rows == 2 && t.Rule.Kind() == spec.InRange:
		finds.listed = append(finds.listed[:0], s.first, s.last)
	case t.Rule.Kind() == spec.Overlapping && t.listLatest(met, finds):
		slices.Sort(finds.listed)
	default:
		finds.listed = t.appendMeeting(finds.listed[:0], met, 1, 0, len(t.ranges.reach)/2)
		slices.Sort(finds.listed)
	}
	finds.listedSlots = met
	return finds.listed
}

// appendMeeting walks the tree below a node, whose leaves are so many from first.
func (t *Table) appendMeeting(offsets []uint32, met Slots, node, first, leaves int) []uint32 {
	r := &t.ranges
	for r.reach[node] > met.First && r.spans[r.byStart[first]].from <= met.Last {
		if leaves == 1 {
			return t.AppendRows(offsets, r.spans[r.byStart[first]].at)
		}
		leaves /= 2
		if r.reach[2*node] > met.First {
			offsets = t.appendMeeting(offsets, met, 2*node, first, leaves)
		}
		node = 2*node + 1
		first += leaves
	}
	return offsets
}

// AppendRows appends the rows that Rule.Match uses of a key, given by its first.
func (t *Table) AppendRows(offsets []uint32, at uint32) []uint32 {
	members := t.Members(t.Group(int(at)))
	if members == nil {
		return append(offsets, at)
	}
	first, last := t.Rule.Used(int64(len(members)))
	return append(offsets, members[first:last]...)
}

// CountsSlots reports whether a hit is a slot, and not a group. One range may then stand for a great many groups.
func (r *Rule) CountsSlots() bool { return r.Kind().HasRanges() && !r.Chooses() }

// AppendHits appends the counters of a left row that met some slots.
func (t *Table) AppendHits(hits []byte, met Slots) []byte {
	hits = binary.LittleEndian.AppendUint32(hits, met.First)
	if t.Rule.Kind() == spec.Overlapping {
		hits = binary.LittleEndian.AppendUint32(hits, uint32(len(t.ranges.slots))+met.Last)
	}
	return hits
}

// Counters is how many different hits there are.
func (t *Table) Counters() int {
	switch {
	case !t.Rule.CountsSlots():
		return t.Groups
	case t.Rule.Kind() == spec.Overlapping:
		return 2 * len(t.ranges.slots)
	}
	return len(t.ranges.slots)
}

// GroupHits turns counters into the number of left rows that each group has. It uses them up.
func (t *Table) GroupHits(counters []uint32) []uint32 {
	if !t.Rule.CountsSlots() {
		return counters
	}
	slots := len(t.ranges.slots)
	for i := range counters {
		if i%slots > 0 {
			counters[i] += counters[i-1]
		}
	}
	started, ended := counters[:slots], counters[len(counters)-slots:]
	hits := make([]uint32, t.Groups)
	for group, s := range t.ranges.spans {
		if s.to > s.from {
			hits[group] = started[s.to-1] - ended[s.from-1]
		}
	}
	return hits
}
