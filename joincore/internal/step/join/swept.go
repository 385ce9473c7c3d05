package join

import (
	"encoding/binary"
	"encoding/json"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/join/sums"
	"mrjoin/joincore/internal/step/join/sweep"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// sweptJoin serves a condition whose right rows do not fit, or are paired off. A sweep over the sorted keys
// gives pairs of positions. Those are sorted twice: to pick up their right rows, and to meet their left ones.
type sweptJoin struct {
	*reducer
	// pairs are keyed by their right position, and have their turn for a value.
	pairs      *shuffle.Sorter
	doubts     shuffle.Writer
	matched    [2]match.Bits
	passedOver match.Bits
	scratch    []byte
}

const positionSize = 4

func (r *reducer) joinSwept() {
	budget := r.Plan.Hold / 3
	s := &sweptJoin{reducer: r, pairs: shuffle.NewSorter(r.env.Files, r.env.Scratch+"pairs", budget), scratch: word.Room(nil, positionSize)}
	_, lefts := shuffle.Total(segmentsOf(r.Left))
	r.joiner.Took(lefts)
	s.doubts.Reset(r.env.Create(r.env.Kept+"doubts"), len(spec.Sides), 0, r.env.Chunk)
	r.result.Spilled = sweep.Run(r.env, r.Plan.Rule(), 2*budget, segmentsOf(r.Left), segmentsOf(r.Right), s)
	r.result.Doubts = s.doubts.Finish()
	partners := s.pickUpRightRows(budget)
	s.writeLeftRows(partners)
	s.closeRightRows()
	r.result.Spilled += s.pairs.Spilled + partners.Spilled
}

// Allows implements sweep.Findings.
func (s *sweptJoin) Allows(pairs int64) bool { return s.joiner.Allows(pairs) }

// Matched implements sweep.Findings.
func (s *sweptJoin) Matched(left uint32, partners int64) {
	s.matched[spec.Left].Set(int64(left))
	s.joiner.NotePartners(partners)
}

// Pair implements sweep.Findings.
func (s *sweptJoin) Pair(left, right, turn uint32) {
	s.scratch = binary.BigEndian.AppendUint32(s.scratch[:0], right)
	s.scratch = word.Room(binary.BigEndian.AppendUint32(s.scratch, turn), 0)
	pair := shuffle.Whole(s.scratch, positionSize)
	pair.SetPlace(left)
	s.pairs.Add(&pair, s.scratch)
}

// SeveralKeys implements sweep.Findings.
func (s *sweptJoin) SeveralKeys() { s.joiner.NoteSeveralKeys() }

// Doubt implements sweep.Findings.
func (s *sweptJoin) Doubt(side spec.Side, key []byte, doubt *sums.Doubt) {
	encoded, _ := json.Marshal(doubt) // Strings and numbers always encode.
	s.scratch = word.Room(append(append(s.scratch[:0], key...), encoded...), 0)
	record := shuffle.Whole(s.scratch, len(key))
	s.doubts.Add(int(side), &record, s.scratch)
}

// Key implements sweep.Findings.
func (s *sweptJoin) Key(key []byte, lefts, rights int64) {
	s.result.Tally.Add(s.Plan.Inputs[spec.Right].Key.Readable(key), lefts, rights)
}

// RightRow implements sweep.Findings.
func (s *sweptJoin) RightRow(right uint32, isMatched, isUsed bool) {
	if isMatched {
		s.matched[spec.Right].Set(int64(right))
	}
	if !isUsed {
		s.passedOver.Set(int64(right))
	}
}

// pickUpRightRows returns a copy of the right record of each pair, keyed by the left position and the turn.
func (s *sweptJoin) pickUpRightRows(budget int64) *shuffle.Sorter {
	partners, stream := shuffle.NewSorter(s.env.Files, s.env.Scratch+"partners", budget), &s.buffers.stream
	stream.Reset(s.env.Files, segmentsOf(s.Right), s.env.Chunk)
	var right shuffle.Record
	var taken uint32
	for pair, buf := range s.pairs.Sorted() {
		for ; taken <= binary.BigEndian.Uint32(pair.KeyIn(buf)); taken++ {
			if !stream.Next(&right) {
				return partners // The task's files have the failure.
			}
		}
		s.scratch = append(binary.BigEndian.AppendUint32(s.scratch[:0], pair.Place()), pair.ValueIn(buf)...)
		if s.Plan.Inputs[spec.Right].Key.Tail.Kind == spec.NearestPlace {
			// The key must still end with the place, for the distance, and must not sort by that.
			s.scratch = append(append(s.scratch, pair.KeyIn(buf)...), right.KeyIn(stream.Buf)...)
		}
		keySize := len(s.scratch)
		s.scratch = word.Room(append(s.scratch, right.ValueIn(stream.Buf)...), 0)
		partner := shuffle.Whole(s.scratch, keySize)
		partner.Flags, partner.ID = right.Flags, right.ID
		partner.SetPlace(pair.Place())
		partners.Add(&partner, s.scratch)
	}
	return partners
}

// leftRows reads the left input in order, and notes which split the output is for.
type leftRows struct {
	*sweptJoin
	row    match.Row
	record shuffle.Record
	// taken counts the rows read, of which the shares before the first of rest have passed.
	taken, passed int64
	rest          []share
}

// skipTo writes the rows before a position that have no partner, and loads the row there. It reports false at the end.
func (l *leftRows) skipTo(position int64) bool {
	for stream := &l.buffers.stream; l.taken <= position; l.taken++ {
		if !stream.Next(&l.record) {
			return false
		}
		for l.taken >= l.passed+l.rest[0].Records {
			l.passed, l.rest = l.passed+l.rest[0].Records, l.rest[1:]
		}
		l.row = match.Row{Record: &l.record, Buf: stream.Buf}
		if !l.matched[spec.Left].Has(l.taken) {
			l.write(func() { l.joiner.LeftAlone(l.row) })
			l.ledger.Miss(l.row)
			l.unmatched[spec.Left].Set(l.taken)
		}
	}
	return true
}

func (l *leftRows) write(rows func()) {
	start := l.joiner.Out.Offset()
	rows()
	l.endSection(l.rest[0].Split, start)
	l.joiner.Out.Drain()
}

// writeLeftRows holds each partner back until it sees the next, as a frame says whether more follow.
func (s *sweptJoin) writeLeftRows(partners *shuffle.Sorter) {
	lefts := &leftRows{sweptJoin: s, rest: s.Left}
	s.buffers.stream.Reset(s.env.Files, segmentsOf(s.Left), s.env.Chunk)
	var held shuffle.Record
	var heldBuf []byte
	writeHeld := func(more bool) {
		if len(heldBuf) > 0 && lefts.skipTo(int64(held.Place())) {
			lefts.write(func() { s.joiner.Pair(lefts.row, match.Row{Record: &held, Buf: heldBuf}, more) })
		}
	}
	for partner, buf := range partners.Sorted() {
		isFurther := len(heldBuf) > 0 && partner.Place() == held.Place()
		if isFurther && s.Plan.How.Filters() {
			continue
		}
		writeHeld(isFurther)
		heldBuf = partner.Append(heldBuf[:0], buf)
		held.Decode(heldBuf, 0)
	}
	writeHeld(false)
	_, all := shuffle.Total(segmentsOf(s.Left))
	lefts.skipTo(all)
}

func (s *sweptJoin) closeRightRows() {
	stream, position := &s.buffers.stream, int64(0)
	var record shuffle.Record
	for _, share := range s.Right {
		start := s.joiner.Out.Offset()
		for stream.Reset(s.env.Files, []shuffle.Segment{share.Segment}, s.env.Chunk); stream.Next(&record); position++ {
			isMatched := s.matched[spec.Right].Has(position)
			if !isMatched {
				s.unmatched[spec.Right].Set(position)
			}
			s.joiner.RightDone(match.Row{Record: &record, Buf: stream.Buf}, isMatched, !s.passedOver.Has(position))
			s.joiner.Out.Drain()
		}
		s.endSection(share.Split, start)
	}
}
