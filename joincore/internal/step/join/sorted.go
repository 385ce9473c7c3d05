package join

import (
	"bytes"
	"encoding/binary"
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// sortedJoin is Hadoop's way: sort by key, then join key by key. It serves key
// order, and any partition too large to hold, however its keys hash.
type sortedJoin struct {
	*reducer
	key   []byte
	group group
	lefts int64
	// unsort takes the framed rows back to the order of their inputs. It is nil in key order.
	unsort  *shuffle.Sorter
	scratch []byte
	// versions is nil unless rows that are the same pair first.
	versions *versions
}

func (r *reducer) joinSorted() {
	budget := r.Plan.Hold / 3
	sorter := shuffle.NewSorter(r.env.Files, r.env.Scratch+"sort", budget)
	// Right rows go in first, so that they come first within each key.
	inputs := slices.Concat(r.Right, r.Left)
	sorter.Expect(shuffle.Total(segmentsOf(inputs)))
	stream := &r.buffers.stream
	stream.Reset(r.env.Files, segmentsOf(inputs), r.env.Chunk)
	var record shuffle.Record
	for place := uint32(0); stream.Next(&record); place++ {
		record.SetPlace(place)
		sorter.Add(&record, stream.Buf)
	}

	s := sortedJoin{reducer: r, group: group{files: r.env.Files, name: r.env.Scratch + "group", budget: int(budget)}}
	if seeksSameRows(r.Plan) {
		s.versions = newVersions(&s)
	}
	if r.Plan.Order == spec.InputOrder {
		s.unsort = shuffle.NewSorter(r.env.Files, r.env.Scratch+"unsort", budget)
	}
	for record, buf := range sorter.Sorted() {
		if r.env.Err() != nil {
			return
		}
		if key := record.KeyIn(buf); !bytes.Equal(key, s.key) {
			s.endKey()
			s.key = append(s.key[:0], key...)
		}
		if record.Flags&shuffle.Right != 0 {
			s.group.add(record, buf)
		} else {
			s.joinLeft(match.Row{Record: record, Buf: buf})
		}
	}
	s.endKey()
	r.result.Spilled = sorter.Spilled
	if s.unsort != nil {
		s.writeInInputOrder(inputs)
	}
}

func (s *sortedJoin) canMatch() bool { return len(s.key) > 0 || s.Plan.MatchBlank() }

func (s *sortedJoin) joinLeft(left match.Row) {
	s.joiner.Took(1)
	if s.group.size == 0 || !s.canMatch() {
		if int64(left.Place())-s.rightRows >= s.noted {
			s.ledger.Miss(left)
		}
		s.leaveAlone(left)
		return
	}
	s.lefts++
	if s.versions != nil {
		s.versions.olds.add(left.Record, left.Buf)
		return
	}
	if s.Plan.Match == spec.MatchOnce {
		s.pairOff(left)
		return
	}
	first, last := s.joiner.Used(s.group.size)
	if !s.joiner.Allows(last - first) {
		return
	}
	s.group.rewind(first)
	for i := first; i < last && s.group.next(); i++ {
		s.joiner.Pair(left, s.group.row, i+1 < last)
		s.passOn(left)
	}
}

func (s *sortedJoin) leaveAlone(left match.Row) {
	s.joiner.LeftAlone(left)
	s.unmatched[spec.Left].Set(int64(left.Place()) - s.rightRows)
	s.passOn(left)
}

// pairOff takes up the group where the left row before has left it.
func (s *sortedJoin) pairOff(left match.Row) {
	if s.lefts == 1 {
		s.group.rewind(0)
	}
	if s.lefts > s.group.size || !s.group.next() {
		s.leaveAlone(left)
		return
	}
	s.joiner.Pair(left, s.group.row, false)
	s.passOn(left)
}

// matchedRights counts the group's first rows that have a partner.
func (s *sortedJoin) matchedRights() int64 {
	if s.lefts == 0 || s.Plan.Match == spec.MatchOnce {
		return min(s.lefts, s.group.size)
	}
	return s.group.size
}

func (s *sortedJoin) endKey() {
	if s.versions != nil && s.lefts > 0 {
		s.versions.pairOff()
	}
	if size := s.group.size; size > 0 {
		if s.canMatch() && !s.group.hot {
			s.result.Tally.Add(s.key, s.lefts, size)
		}
		s.result.Held = max(s.result.Held, int64(len(s.group.held)))
		if s.matchedRights() < size || s.joiner.WatchesRight() {
			s.closeRightRows()
		}
	}
	s.group.clear()
	s.lefts = 0
}

func (s *sortedJoin) closeRightRows() {
	first, last := s.joiner.Used(s.group.size)
	s.group.rewind(0)
	for i := int64(0); s.group.next(); i++ {
		isMatched := i < s.matchedRights()
		if s.versions != nil {
			isMatched = s.versions.isPaired(s.group.row)
		}
		if !isMatched {
			s.unmatched[spec.Right].Set(int64(s.group.row.Place()))
		}
		s.joiner.RightDone(s.group.row, isMatched, !s.canMatch() || i >= first && i < last)
		s.passOn(s.group.row)
	}
}

// passOn moves on what was just written for an input row.
func (s *sortedJoin) passOn(input match.Row) {
	out := s.joiner.Out
	if s.unsort == nil {
		out.Drain()
	} else if len(out.Buf) > 0 {
		s.scratch = word.Room(append(binary.BigEndian.AppendUint32(s.scratch[:0], input.Place()), out.Buf...), 0)
		frames := shuffle.Whole(s.scratch, 4)
		frames.SetPlace(input.Place())
		s.unsort.Add(&frames, s.scratch)
		out.Buf = out.Buf[:0]
	}
}

func (s *sortedJoin) writeInInputOrder(inputs []share) {
	out, passed := s.joiner.Out, int64(0)
	for frame, buf := range s.unsort.Sorted() {
		for int64(frame.Place()) >= passed+inputs[0].Records {
			passed, inputs = passed+inputs[0].Records, inputs[1:]
		}
		start := out.Offset()
		out.Buf = append(out.Buf, frame.ValueIn(buf)...)
		s.endSection(inputs[0].Split, start)
		out.Drain()
	}
}
