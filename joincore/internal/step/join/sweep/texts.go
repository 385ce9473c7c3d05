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

// findTexts finds the right keys in each left text. It takes three sorts: of the candidates by key, to check them
// against the right keys; of the confirmed ones by left row, to choose among them; and of the chosen ones by key
// again, to pair them with the right rows.
func (s *sweep) findTexts(left []shuffle.Segment) {
	byKey := s.takeKeys(left)
	if s.rule.Match == spec.MatchAll {
		s.writes = s.found.Allows(s.pairs)
	}
	var right run
	s.right.next(&right)
	for record, buf := range byKey.Sorted() {
		for from := binary.BigEndian.Uint32(record.KeyIn(buf)); right.exists() && right.from < from; s.right.next(&right) {
			s.close(&right)
		}
		switch turn := binary.BigEndian.Uint32(record.ValueIn(buf)); {
		case !right.exists():
		case s.rule.Match != spec.MatchOnce:
			s.found.Matched(record.Place(), right.size())
			if s.writes {
				s.pairRow(record.Place(), &right, turn)
			}
		case right.lefts < right.size():
			s.pairOffInTurn(record.Place(), s.right.position(right.from+uint32(right.lefts)), turn)
		}
		right.lefts++
	}
	for ; right.exists(); s.right.next(&right) {
		s.close(&right)
	}
	s.spilled += byKey.Spilled
}

// takeKeys chooses the keys that each left row takes, and counts the pairs that they make. A record of the result
// has the first rank of the key's run as its key, and the key's turn within the text as its value.
func (s *sweep) takeKeys(left []shuffle.Segment) *shuffle.Sorter {
	byKey := shuffle.NewSorter(s.env.Files, s.env.Scratch+"by-key", s.budget/2)
	var position uint32
	var occurrences []partner.Occurrence
	var buf []byte
	sizes := map[uint32]int64{}
	endText := func() {
		taken, areSeveral := s.rule.KeysTaken(occurrences)
		if areSeveral {
			s.found.SeveralKeys()
		}
		for turn, from := range taken {
			buf = binary.BigEndian.AppendUint32(buf[:0], from)
			buf = word.Room(binary.BigEndian.AppendUint32(buf, uint32(turn)), 0)
			record := shuffle.Whole(buf, 4)
			record.SetPlace(position)
			byKey.Add(&record, buf)
			s.pairs += sizes[from]
		}
		occurrences = occurrences[:0]
		clear(sizes)
	}
	confirmed := s.confirmKeys(left)
	for found, buf := range confirmed.Sorted() {
		if found.Place() != position {
			endText()
		}
		position = found.Place()
		occurrence := decodeOccurrence(found.KeyIn(buf)[4:])
		from, to := ranksOf(found.ValueIn(buf))
		occurrence.Key = from
		sizes[from] = int64(to - from)
		occurrences = append(occurrences, occurrence)
	}
	endText()
	s.spilled += confirmed.Spilled
	return byKey
}

// appendOccurrence encodes an occurrence so that the bytes sort by its start.
func appendOccurrence(dst []byte, occurrence partner.Occurrence) []byte {
	for _, number := range [...]int32{occurrence.Start, occurrence.End, occurrence.Characters} {
		dst = binary.BigEndian.AppendUint32(dst, uint32(number))
	}
	return dst
}

func decodeOccurrence(encoded []byte) partner.Occurrence {
	number := func(i int) int32 { return int32(binary.BigEndian.Uint32(encoded[4*i:])) }
	return partner.Occurrence{Start: number(0), End: number(1), Characters: number(2)}
}

// confirmKeys drops the candidates that are no right key. The rest are sorted by the left row's position and then
// by their start in its text, and each has the ranks of its right run as its value.
func (s *sweep) confirmKeys(left []shuffle.Segment) *shuffle.Sorter {
	candidates := s.filterTexts(left)
	sorter := shuffle.NewSorter(s.env.Files, s.env.Scratch+"confirmed", s.budget/2)
	var right run
	var buf []byte
	s.right.next(&right)
	for record, recordBuf := range candidates.Sorted() {
		key := record.KeyIn(recordBuf)
		for right.exists() && bytes.Compare(right.key, key) < 0 {
			s.right.next(&right)
		}
		if !bytes.Equal(right.key, key) {
			continue
		}
		buf = append(binary.BigEndian.AppendUint32(buf[:0], record.Place()), record.ValueIn(recordBuf)...)
		keySize := len(buf)
		buf = binary.BigEndian.AppendUint32(buf, right.from)
		buf = word.Room(binary.BigEndian.AppendUint32(buf, right.to), 0)
		confirmed := shuffle.Whole(buf, keySize)
		confirmed.SetPlace(record.Place())
		sorter.Add(&confirmed, buf)
	}
	s.right.rewind()
	s.spilled += candidates.Spilled
	return sorter
}

// filterTexts reads each left text once, and lists what passes a Bloom filter of all right keys. Each record has
// the candidate as its key and the occurrence as its value.
func (s *sweep) filterTexts(left []shuffle.Segment) *shuffle.Sorter {
	size, _ := shuffle.Total(s.right.runs)
	bloom := partner.NewBloomFilter(s.rule, min(size/2, s.budget))
	sorter := shuffle.NewSorter(s.env.Files, s.env.Scratch+"candidates", s.budget)
	var stream shuffle.Stream
	var record shuffle.Record
	for stream.Reset(s.env.Files, s.right.runs, s.env.Chunk); stream.Next(&record); {
		bloom.Add(stream.Buf, record.Key)
	}
	var words keys.Words
	var buf []byte
	stream.Reset(s.env.Files, left, s.env.Chunk)
	for position := uint32(0); stream.Next(&record); position++ {
		bloom.EachCandidate(stream.Buf, &record, &words, func(equal []byte, occurrence partner.Occurrence) {
			text := words.Text[occurrence.Start:occurrence.End]
			buf = word.Room(appendOccurrence(append(append(buf[:0], equal...), text...), occurrence), 0)
			candidate := shuffle.Whole(buf, len(equal)+len(text))
			candidate.SetPlace(position)
			sorter.Add(&candidate, buf)
		})
	}
	return sorter
}
