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

// findTexts finds each left row's key, and then brings the left rows of each key together.
func (s *sweep) findTexts(left []shuffle.Segment) {
	byKey := shuffle.NewSorter(s.env.Files, s.env.Scratch+"by-key", s.budget/2)
	latest, buf := int64(-1), word.Room(nil, 4)
	candidates := s.candidates(left)
	for candidate, from := range candidates.Sorted() {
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
	s.spilled += candidates.Spilled + byKey.Spilled
}

// candidates lists the keys in the left texts by the row's place and then by rank, each with the first rank of its run.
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
		buf = word.Room(binary.BigEndian.AppendUint32(buf, right.from), 0)
		candidate := shuffle.Whole(buf, keySize)
		candidate.SetPlace(record.Place())
		sorter.Add(&candidate, buf)
	}
	s.right.rewind()
	s.spilled += likely.Spilled
	return sorter
}

// likelyKeys passes once over each left text. It lists what a sieve of all right keys lets through, with its rank for a value.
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
		sieve.EachLikely(stream.Buf, &record, &words, func(equal, text []byte, rank uint64) {
			buf = word.Room(binary.BigEndian.AppendUint64(append(append(buf[:0], equal...), text...), rank), 0)
			likely := shuffle.Whole(buf, len(equal)+len(text))
			likely.SetPlace(place)
			sorter.Add(&likely, buf)
		})
	}
	return sorter
}
