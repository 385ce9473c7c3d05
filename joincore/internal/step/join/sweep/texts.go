package sweep

import (
	"encoding/binary"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// findTexts finds each left row's key, and then brings the left rows of each key together.
func (s *sweep) findTexts(left []shuffle.Segment) {
	byKey := shuffle.NewSorter(s.env.Files, s.env.Scratch+"by-key", s.budget/2)
	latest, buf := int64(-1), word.Room(nil, 4)
	for candidate, from := range s.candidates(left).Sorted() {
		if place := candidate.Place(); int64(place) != latest {
			latest, buf = int64(place), append(buf[:0], candidate.ValueIn(from)...)
			record := shuffle.Whole(buf, len(buf))
			record.SetPlace(place)
			byKey.Add(&record, buf)
		}
	}
	var right run
	s.right.next(&right)
	for record, buf := range byKey.Sorted() {
		for from := binary.BigEndian.Uint32(record.KeyIn(buf)); right.isThere() && right.from < from; s.right.next(&right) {
			s.close(&right)
		}
		if s.rule.Match != spec.MatchOnce && right.isThere() {
			s.pairWith(record.Place(), &right)
		} else if right.lefts < right.size() {
			s.pairOff(record.Place(), s.right.place(right.from+uint32(right.lefts)))
		}
		right.lefts++
	}
	for ; right.isThere(); s.right.next(&right) {
		s.close(&right)
	}
	s.spilled += byKey.Spilled
}

// candidates searches the left rows for as many right keys at a time as fit. It lists the
// best of each such piece by the left row's place and then by rank, with the first rank of its run.
func (s *sweep) candidates(left []shuffle.Segment) *shuffle.Sorter {
	sorter, finds := shuffle.NewSorter(s.env.Files, s.env.Scratch+"candidates", s.budget/2), partner.NewFinds()
	var piece partner.Table
	var stream shuffle.Stream
	var run shuffle.Record
	records, buf := make([]shuffle.Record, scan.BatchSize), word.Room(nil, 16)
	for rest := s.right.runs; len(rest) > 0; {
		count, held := 0, int64(0)
		for ; count < len(rest) && held < s.budget; count++ {
			held += s.rule.Footprint(rest[count].Size, rest[count].Records)
		}
		if piece.Load(s.env.Files, rest[:count], s.rule) != nil {
			break // The task's files have the failure.
		}
		rest = rest[count:]
		stream.Reset(s.env.Files, left, s.env.Chunk)
		for place, batch := uint32(0), stream.Batch(records); len(batch) > 0; batch = stream.Batch(batch) {
			piece.Find(stream.Buf, batch, finds)
			for i, at := range finds.At[:len(batch)] {
				if at == 0 {
					continue
				}
				run.Decode(piece.Arena, int(at))
				buf = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint32(buf[:0], place+uint32(i)), finds.Ranks[i])
				keySize := len(buf)
				buf = append(buf, run.ValueIn(piece.Arena)[:4]...)
				candidate := shuffle.Whole(buf, keySize)
				candidate.SetPlace(place + uint32(i))
				sorter.Add(&candidate, buf)
			}
			place += uint32(len(batch))
		}
	}
	s.spilled += sorter.Spilled
	return sorter
}
