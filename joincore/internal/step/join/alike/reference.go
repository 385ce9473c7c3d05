package alike

import (
	"hash/crc32"
	"io"
	"math/rand/v2"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/similar"
	"mrjoin/joincore/report"
)

// reference is the keys that are searched, with the blobs of their census and of the pieces of their index.
type reference struct {
	Keys             []shuffle.Segment
	Censuses, Pieces []string
	// IsResident says that a worker has room for all pieces at once.
	IsResident bool
	InOneTable bool
	// Seed tells a worker whether what it holds is this search's.
	Seed uint64
}

func (r *reference) blobs() []string {
	return slices.Concat(shuffle.BlobsOf(r.Keys), r.Censuses, r.Pieces)
}

// entry takes the cells that need only be similar, and a hash of the others.
func (s *shared) entry(key string, row int64) similar.Entry {
	parts := keys.SplitParts(key, s.parts())
	entry := similar.Entry{Key: parts[s.equalParts():], Row: uint32(row)}
	if s.equalParts() > 0 {
		entry.Block = crc32.ChecksumIEEE([]byte(keys.JoinParts(parts[:s.equalParts()])))
	}
	return entry
}

func (s *shared) areInOneBlock(key, other string) bool {
	equal := s.equalParts()
	return slices.Equal(keys.SplitParts(key, s.parts())[:equal], keys.SplitParts(other, s.parts())[:equal])
}

// indexShare is the tenths of a task's memory that the index may take.
const indexShare = 5

// prepare counts and indexes the keys, which have so much text.
func (f *finder) prepare(segments []shuffle.Segment, text int64) (r reference, err error) {
	r = reference{Keys: segments, InOneTable: f.shared.InOneTable, Seed: rand.Uint64()}
	size, count := shuffle.Total(segments)
	share := count/int64(f.Workers) + referenceSegment/8
	if r.Censuses, err = f.takeCensus(segments, count, share); err != nil {
		return r, err
	}
	textIn := func(bytes int64) int64 { return int64(float64(bytes) / float64(size) * float64(text)) }
	room := f.TaskMemory * indexShare / 10
	r.IsResident = similar.Footprint(count, text) <= room
	pieces := batches(segments, func(bytes, keys int64) bool { return keys <= share && similar.Footprint(keys, textIn(bytes)) <= room })
	blobs := make([]string, len(pieces))
	calls := make([]*task.Call, len(pieces))
	for i, piece := range pieces {
		bytes, _ := shuffle.Total(piece)
		args := indexArgs{f.shared, r, piece, textIn(bytes)}
		calls[i] = indexOp.Call(task.Numbered(report.Prepare, "index words", fault.NoTable, i), task.Scratch, args, &blobs[i])
	}
	r.Pieces = blobs
	return r, f.Run(calls...)
}

func (f *finder) takeCensus(segments []shuffle.Segment, all, share int64) ([]string, error) {
	shares := batches(segments, func(_, records int64) bool { return records <= share })
	blobs := make([]string, len(shares))
	calls := make([]*task.Call, len(shares))
	for i, share := range shares {
		args := censusArgs{sorting.Partition{Segments: share}, f.shared, all}
		calls[i] = censusOp.Call(task.Numbered(report.Prepare, "count words", fault.NoTable, i), task.Scratch, args, &blobs[i])
	}
	return blobs, f.Run(calls...)
}

type censusArgs struct {
	sorting.Partition
	Shared shared
	All    int64
}

var censusOp = task.Define("census", func(env *task.Env, args *censusArgs, blob *string) error {
	census := similar.NewCensus(args.Shared.parts()-args.Shared.equalParts(), args.All)
	for key := range records(env, args.Segments) {
		census.Add(args.Shared.entry(string(key), 0).Key)
	}
	*blob = env.Out
	env.Create(env.Out).Put(census.Bytes())
	return nil
})

type indexArgs struct {
	Shared    shared
	Reference reference
	Piece     []shuffle.Segment
	Text      int64
}

func (a indexArgs) Reads() []string { return append(shuffle.BlobsOf(a.Piece), a.Reference.Censuses...) }

var indexOp = task.Define("index-keys", func(env *task.Env, args *indexArgs, blob *string) error {
	held, err := args.Reference.held(env)
	if err != nil {
		return err
	}
	entries := func(yield func(similar.Entry) bool) {
		for key, value := range records(env, args.Piece) {
			if !yield(args.Shared.entry(string(key), value.number())) {
				return
			}
		}
	}
	_, count := shuffle.Total(args.Piece)
	index := similar.NewIndex(held.census, entries, int(count), args.Text)
	*blob = env.Out
	index.Encode(env.Create(env.Out).Put)
	return env.Err()
})

// heldReference stays with a worker from task to task.
type heldReference struct {
	seed   uint64
	census *similar.Census
	// pieces has all that have been loaded if they are resident, and otherwise only the latest.
	pieces []*similar.Index
}

func (r *reference) held(env *task.Env) (*heldReference, error) {
	held := task.Cached[heldReference](env.Own)
	if held.seed == r.Seed && held.census != nil {
		return held, nil
	}
	*held = heldReference{}
	var census *similar.Census
	for _, name := range r.Censuses {
		data, err := readBlob(env, name)
		if err != nil {
			return nil, err
		}
		if census == nil {
			census = similar.LoadCensus(data)
		} else {
			census.Merge(similar.LoadCensus(data))
		}
	}
	census.InOneTable = r.InOneTable
	*held = heldReference{seed: r.Seed, census: census}
	return held, nil
}

// piece must be asked for in order.
func (r *reference) piece(env *task.Env, held *heldReference, number int) (*similar.Index, error) {
	if r.IsResident && number < len(held.pieces) {
		return held.pieces[number], nil
	}
	index := new(similar.Index)
	if !r.IsResident && held.pieces != nil {
		index = held.pieces[0]
		held.pieces = nil
	}
	blob, err := env.Open(r.Pieces[number])
	if err == nil {
		err = index.Load(io.NewSectionReader(blob, 0, blob.Size()))
	}
	if err == nil {
		held.pieces = append(held.pieces, index)
	}
	return index, err
}

// rowSet has a bit for each row up to its last.
type rowSet []uint64

func (s *rowSet) add(row uint32) {
	if missing := int(row/64) + 1 - len(*s); missing > 0 {
		*s = append(*s, make([]uint64, missing)...)
	}
	(*s)[row/64] |= 1 << (row % 64)
}

func (s rowSet) has(row uint32) bool { return int(row/64) < len(s) && s[row/64]>>(row%64)&1 != 0 }

// fetch reads all keys for those of some first rows, as an index has no room for text.
func fetch[T any](env *task.Env, segments []shuffle.Segment, wanted rowSet, take func(key []byte, value fields) T) map[uint32]T {
	found := map[uint32]T{}
	for key, value := range records(env, segments) {
		if row := uint32(new(value).number()); wanted.has(row) {
			found[row] = take(key, value)
		}
	}
	return found
}
