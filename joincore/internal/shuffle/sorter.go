package shuffle

import (
	"iter"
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
	radix   radix
	// touched only keeps the compiler from dropping the loads that warm the cache.
	touched uint64
}

// entrySize allows for a sortEntry and its spare.
const entrySize = 32

// largestBudget keeps the offsets in the arena within 32 bits.
const largestBudget = 1 << 30

// NewSorter returns a sorter that spills to blobs whose names start with name.
func NewSorter(files *Files, name string, budget int64) *Sorter {
	return &Sorter{files: files, name: name, file: files.Create(name + "0"), budget: int(min(budget, largestBudget))}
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
	at := len(s.arena)
	s.arena = record.Append(s.arena, src)
	s.enter(at)
	if len(s.arena)+entrySize*len(s.entries) > s.budget {
		s.spill()
	}
}

// AddSegments takes all their records. If those fit, they are read straight to their place.
func (s *Sorter) AddSegments(segments []Segment) {
	size, records := Total(segments)
	s.Expect(size, records)
	if int64(len(s.arena))+size+entrySize*(int64(len(s.entries))+records) > int64(s.budget) {
		var stream Stream
		var record Record
		for stream.Reset(s.files, segments, s.files.Chunk); stream.Next(&record); {
			s.Add(&record, stream.Buf)
		}
		return
	}
	for _, segment := range segments {
		at := len(s.arena)
		s.arena = word.Room(s.arena, int(segment.Size))
		if !s.files.ReadAt(s.arena[at:at+int(segment.Size)], segment.Blob, segment.Offset) {
			return
		}
		s.arena = s.arena[:at+int(segment.Size)]
		s.enter(at)
	}
}

// enter makes the entries for the records from an offset in the arena on.
func (s *Sorter) enter(at int) {
	for at < len(s.arena) {
		entry := sortEntry{at: uint32(at), keySize: word.Load32(s.arena, at) & KeyLength}
		entry.load(s.arena, 0)
		s.entries = append(s.entries, entry)
		size := SizeAt(s.arena, at)
		s.largest = max(s.largest, size)
		at += size
	}
}

// sorted yields the entries in order, a few at a time. It first looks at all their records, so that the misses of the cache overlap.
func (s *Sorter) sorted(yield func([]sortEntry) bool) {
	const atOnce, cacheLine = 32, 64
	s.radix.sort(s.entries, s.arena)
	for entries := range slices.Chunk(s.entries, atOnce) {
		arena, touched := s.arena, s.touched
		for _, entry := range entries {
			touched += word.Load(arena, int(entry.at)) + word.Load(arena, min(int(entry.at)+cacheLine, len(arena)))
		}
		s.touched = touched
		if !yield(entries) {
			return
		}
	}
}

func (s *Sorter) spill() {
	s.runs = append(s.runs, Segment{Blob: s.file.Name, Offset: s.file.Size, Size: int64(len(s.arena))})
	var chunk []byte
	for entries := range s.sorted {
		for _, entry := range entries {
			chunk = append(chunk, s.arena[entry.at:][:SizeAt(s.arena, int(entry.at))]...)
			if len(chunk) >= s.files.Chunk {
				s.file.Put(chunk)
				chunk = chunk[:0]
			}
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
		var record Record
		for entries := range s.sorted {
			for _, entry := range entries {
				record.Decode(s.arena, int(entry.at))
				if !yield(&record, s.arena) {
					return
				}
			}
		}
	}
}
