package reduce

import (
	"bytes"
	"encoding/binary"
	"slices"

	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/internal/work/shuffle"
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
}

func (r *reducer) joinSorted() {
	budget := r.Plan.Hold / 3
	sorter := shuffle.NewSorter(r.files, r.Aside+"sort", budget)
	// Right rows go in first, so that they come first within each key.
	inputs := slices.Concat(r.Right, r.Left)
	stream := &r.buffers.Stream
	stream.Reset(r.files, inputs, r.files.Chunk)
	var record shuffle.Record
	for place := uint32(0); stream.Next(&record); place++ {
		record.Hash = place
		sorter.Add(&record, stream.Buf)
	}

	s := sortedJoin{reducer: r, group: group{files: r.files, name: r.Aside + "group", budget: int(budget)}}
	if r.Plan.Order == spec.InputOrder {
		s.unsort = shuffle.NewSorter(r.files, r.Aside+"unsort", budget)
	}
	for record, buf := range sorter.Sorted() {
		if r.files.Err() != nil {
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
		s.joiner.LeftAlone(left)
		s.ledger.Miss(left)
		s.passOn(left)
		return
	}
	s.lefts++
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

func (s *sortedJoin) endKey() {
	if size := s.group.size; size > 0 {
		if s.canMatch() && !s.group.hot {
			s.result.Tally.Add(s.key, s.lefts, size)
		}
		s.result.Held = max(s.result.Held, int64(len(s.group.held)))
		if s.joiner.WatchesRight() {
			first, last := s.joiner.Used(size)
			s.group.rewind(0)
			for i := int64(0); s.group.next(); i++ {
				s.joiner.RightDone(s.group.row, s.lefts > 0, !s.canMatch() || i >= first && i < last)
				s.passOn(s.group.row)
			}
		}
	}
	s.group.clear()
	s.lefts = 0
}

// passOn moves on what was just written for an input row.
func (s *sortedJoin) passOn(input match.Row) {
	out := s.joiner.Out
	if s.unsort == nil {
		out.Drain()
	} else if len(out.Buf) > 0 {
		s.scratch = word.Room(append(binary.BigEndian.AppendUint32(s.scratch[:0], input.Hash), out.Buf...), 0)
		s.unsort.Add(&shuffle.Record{Key: keys.Span{End: 4}, Value: keys.Span{Start: 4, End: uint32(len(s.scratch))}, Hash: input.Hash}, s.scratch)
		out.Buf = out.Buf[:0]
	}
}

func (s *sortedJoin) writeInInputOrder(inputs []shuffle.Segment) {
	out, passed := s.joiner.Out, int64(0)
	for frame, buf := range s.unsort.Sorted() {
		for int64(frame.Hash) >= passed+inputs[0].Records {
			passed, inputs = passed+inputs[0].Records, inputs[1:]
		}
		start := out.Offset()
		out.Buf = append(out.Buf, frame.ValueIn(buf)...)
		s.endSection(inputs[0].Part, start)
		out.Drain()
	}
}
