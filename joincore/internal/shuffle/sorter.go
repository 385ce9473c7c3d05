package shuffle

import (
	"bytes"
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"mrjoin/joincore/internal/text/word"
)

// Sorter sorts any number of records by key, keeping the order of equal keys.
// What does not fit its budget is divided into sorted runs on storage.
type Sorter struct {
	// Spilled counts the records that went to storage.
	Spilled int64

	files   *Files
	name    string
	file    *File
	budget  int
	arena   []byte
	entries []sortEntry
	runs    []Segment
	// largest is the size of the largest record.
	largest int
}

const entrySize = 16

type sortEntry struct {
	// prefix settles most comparisons without a look at the arena.
	prefix uint64
	at     int
}

// NewSorter returns a sorter that spills to blobs whose names start with name.
func NewSorter(files *Files, name string, budget int64) *Sorter {
	return &Sorter{files: files, name: name, file: files.Create(name + "0"), budget: int(budget)}
}

// Reset empties a sorter whose records have been read, and keeps its memory.
func (s *Sorter) Reset() {
	if len(s.runs) > 0 {
		s.file = s.files.Create(s.name + "0")
	}
	s.runs = nil
	s.arena = s.arena[:0]
	s.entries = s.entries[:0]
}

// Expect makes room at once for records of that total size, as far as the budget goes.
func (s *Sorter) Expect(size, records int64) {
	share := min(1, float64(s.budget)/float64(size+entrySize*records+1))
	s.arena = word.Room(s.arena, int(share*float64(size)))
	s.entries = slices.Grow(s.entries, int(share*float64(records)))
}

// Add takes a record whose bytes are in src.
func (s *Sorter) Add(record *Record, src []byte) {
	prefix := word.Load(src, int(record.Key.Start))
	if size := int(record.Key.End - record.Key.Start); size < 8 {
		prefix = word.Head(prefix, size)
	}
	s.largest = max(s.largest, record.Size())
	s.entries = append(s.entries, sortEntry{bits.ReverseBytes64(prefix), len(s.arena)})
	s.arena = record.Append(s.arena, src)
	if len(s.arena)+entrySize*len(s.entries) > s.budget {
		s.spill()
	}
}

func (s *Sorter) sort() {
	key := func(at int) []byte {
		return s.arena[at+HeaderSize:][:word.Load32(s.arena, at)&KeyLength]
	}
	slices.SortFunc(s.entries, func(a, b sortEntry) int {
		if a.prefix != b.prefix {
			return cmp.Compare(a.prefix, b.prefix)
		}
		return cmp.Or(bytes.Compare(key(a.at), key(b.at)), a.at-b.at)
	})
}

func (s *Sorter) spill() {
	s.sort()
	s.runs = append(s.runs, Segment{Blob: s.file.Name, Offset: s.file.Size, Size: int64(len(s.arena))})
	var chunk []byte
	for _, entry := range s.entries {
		chunk = append(chunk, s.arena[entry.at:][:SizeAt(s.arena, entry.at)]...)
		if len(chunk) >= s.files.Chunk {
			s.file.Put(chunk)
			chunk = chunk[:0]
		}
	}
	s.file.Put(chunk)
	s.Spilled += int64(len(s.entries))
	s.arena, s.entries = s.arena[:0], s.entries[:0]
}

// Sorted yields each record with the buffer that holds it for the moment. It can be used once.
func (s *Sorter) Sorted() iter.Seq2[*Record, []byte] {
	if len(s.runs) > 0 {
		return s.merge
	}
	return func(yield func(*Record, []byte) bool) {
		s.sort()
		var record Record
		for _, entry := range s.entries {
			record.Decode(s.arena, entry.at)
			if !yield(&record, s.arena) {
				return
			}
		}
	}
}
