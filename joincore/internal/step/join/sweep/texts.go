package sweep

import (
	"bytes"
	"encoding/binary"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// findTexts finds each left row's keys, and then brings the left rows of each key together.
func (s *sweep) findTexts(left []shuffle.Segment) {
	byKey := s.takeKeys(left)
	if s.rule.Match == spec.MatchAll {
		s.writes = s.found.Allows(s.pairs)
	}
	var right run
	s.right.next(&right)
	for record, buf := range byKey.Sorted() {
		for from := binary.BigEndian.Uint32(record.KeyIn(buf)); right.isThere() && right.from < from; s.right.next(&right) {
			s.close(&right)
		}
		switch turn := binary.BigEndian.Uint32(record.ValueIn(buf)); {
		case !right.isThere():
		case s.rule.Match != spec.MatchOnce:
			s.found.Matched(record.Place(), right.size())
			if s.writes {
				s.pairRow(record.Place(), &right, turn)
			}
		case right.lefts < right.size():
			s.pairOffInTurn(record.Place(), s.right.place(right.from+uint32(right.lefts)), turn)
		}
		right.lefts++
	}
	for ; right.isThere(); s.right.next(&right) {
		s.close(&right)
	}
	s.spilled += byKey.Spilled
}

// takeKeys lists the keys that each left row takes, by the first ranks of their runs, each with its turn. It counts their pairs.
func (s *sweep) takeKeys(left []shuffle.Segment) *shuffle.Sorter {
	byKey := shuffle.NewSorter(s.env.Files, s.env.Scratch+"by-key", s.budget/2)
	var place uint32
	var spots []partner.Spot
	var buf []byte
	sizes := map[uint32]int64{}
	endText := func() {
		taken, areSeveral := s.rule.TakenOf(spots)
		if areSeveral {
			s.found.SeveralKeys()
		}
		for turn, from := range taken {
			buf = binary.BigEndian.AppendUint32(buf[:0], from)
			buf = word.Room(binary.BigEndian.AppendUint32(buf, uint32(turn)), 0)
			record := shuffle.Whole(buf, 4)
			record.SetPlace(place)
			byKey.Add(&record, buf)
			s.pairs += sizes[from]
		}
		spots = spots[:0]
		clear(sizes)
	}
	candidates := s.candidates(left)
	for candidate, buf := range candidates.Sorted() {
		if candidate.Place() != place {
			endText()
		}
		place = candidate.Place()
		spot := decodeSpot(candidate.KeyIn(buf)[4:])
		from, to := ranksOf(candidate.ValueIn(buf))
		spot.Key = from
		sizes[from] = int64(to - from)
		spots = append(spots, spot)
	}
	endText()
	s.spilled += candidates.Spilled
	return byKey
}

// appendSpot appends bytes that sort by its start.
func appendSpot(dst []byte, spot partner.Spot) []byte {
	for _, number := range [...]int32{spot.Start, spot.End, spot.Characters} {
		dst = binary.BigEndian.AppendUint32(dst, uint32(number))
	}
	return dst
}

func decodeSpot(encoded []byte) partner.Spot {
	number := func(i int) int32 { return int32(binary.BigEndian.Uint32(encoded[4*i:])) }
	return partner.Spot{Start: number(0), End: number(1), Characters: number(2)}
}

// candidates lists the keys in the left texts by the row's place and then by their spots, each with the ranks of its run.
func (s *sweep) candidates(left []shuffle.Segment) *shuffle.Sorter {
	likely, sorter := s.likelyKeys(left), shuffle.NewSorter(s.env.Files, s.env.Scratch+"candidates", s.budget/2)
	var right run
	var buf []byte
	s.right.next(&right)
	for record, from := range likely.Sorted() {
		key := record.KeyIn(from)
		for right.isThere() && bytes.Compare(right.key, key) < 0 {
			s.right.next(&right)
		}
		if !bytes.Equal(right.key, key) {
			continue
		}
		buf = append(binary.BigEndian.AppendUint32(buf[:0], record.Place()), record.ValueIn(from)...)
		keySize := len(buf)
		buf = binary.BigEndian.AppendUint32(buf, right.from)
		buf = word.Room(binary.BigEndian.AppendUint32(buf, right.to), 0)
		candidate := shuffle.Whole(buf, keySize)
		candidate.SetPlace(record.Place())
		sorter.Add(&candidate, buf)
	}
	s.right.rewind()
	s.spilled += likely.Spilled
	return sorter
}

// likelyKeys passes once over each left text. It lists what a sieve of all right keys lets through, with its spot for a value.
func (s *sweep) likelyKeys(left []shuffle.Segment) *shuffle.Sorter {
	size, _ := shuffle.Total(s.right.runs)
	sieve, sorter := partner.NewSieve(s.rule, min(size/2, s.budget)), shuffle.NewSorter(s.env.Files, s.env.Scratch+"likely", s.budget)
	var stream shuffle.Stream
	var record shuffle.Record
	for stream.Reset(s.env.Files, s.right.runs, s.env.Chunk); stream.Next(&record); {
		sieve.Add(stream.Buf, record.Key)
	}
	var words keys.Words
	var buf []byte
	stream.Reset(s.env.Files, left, s.env.Chunk)
	for place := uint32(0); stream.Next(&record); place++ {
		sieve.EachLikely(stream.Buf, &record, &words, func(equal []byte, spot partner.Spot) {
			text := words.Text[spot.Start:spot.End]
			buf = word.Room(appendSpot(append(append(buf[:0], equal...), text...), spot), 0)
			likely := shuffle.Whole(buf, len(equal)+len(text))
			likely.SetPlace(place)
			sorter.Add(&likely, buf)
		})
	}
	return sorter
}
