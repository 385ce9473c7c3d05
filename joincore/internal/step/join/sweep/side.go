package sweep

import (
	"bytes"
	"encoding/binary"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// run is the rows of one side that have the same key. A run without rows stands for none, as at the end of a side.
type run struct {
	key       []byte
	equalSize int
	// The run's rows have the ranks [from, to), and are in file order.
	from, to uint32
	// lefts counts the left rows that have matched a right run.
	lefts int64
}

func (r *run) exists() bool  { return r.to > r.from }
func (r *run) size() int64   { return int64(r.to - r.from) }
func (r *run) equal() []byte { return r.key[:r.equalSize] }
func (r *run) tail() []byte  { return r.key[r.equalSize:] }

// tailIfSameGroup returns the run's tail if the run exists and has the other's equal parts, and otherwise nil.
func (r *run) tailIfSameGroup(other *run) []byte {
	if !r.exists() || !bytes.Equal(r.equal(), other.equal()) {
		return nil
	}
	return r.tail()
}

// side is one table's keys in sorted order on storage, without the blank ones.
type side struct {
	key   *keys.Spec
	files *shuffle.Files
	// runs has a record for each run, whose value is the run's from and to.
	runs   []shuffle.Segment
	stream shuffle.Stream
	// positions has the position of each rank, 4 bytes apiece. pages is a direct-mapped cache of that file.
	positions *shuffle.File
	pages     [8]page
}

type page struct {
	first     uint32
	positions []byte
}

const pageRanks = 1 << 10

func (s *sweep) sortSide(which spec.Side, input []shuffle.Segment) *side {
	env := s.env
	name := env.Scratch + which.String()
	sorter := shuffle.NewSorter(env.Files, name+"-sort", s.budget)
	sorted := &side{key: s.rule.Key, files: env.Files, positions: env.Create(name + "-positions")}
	var record shuffle.Record
	sorted.stream.Reset(env.Files, input, env.Chunk)
	for position := uint32(0); sorted.stream.Next(&record); position++ {
		if bare := (shuffle.Record{Key: record.Key}); bare.Key.End > bare.Key.Start {
			bare.SetPlace(position)
			sorter.Add(&bare, sorted.stream.Buf)
		}
	}
	var runs shuffle.Writer
	runsFile := env.Create(name + "-runs")
	runs.Reset(runsFile, 1, 0, int(min(s.budget/8, int64(env.Chunk))))
	var key, positions []byte
	var from, rank uint32
	endRun := func() {
		size := len(key)
		key = word.Room(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(key, from), rank), 0)
		record := shuffle.Whole(key, size)
		runs.Add(0, &record, key)
	}
	for record, buf := range sorter.Sorted() {
		if next := record.KeyIn(buf); !bytes.Equal(next, key) {
			if rank > 0 {
				endRun()
			}
			key = append(key[:0], next...)
			from = rank
		}
		positions = binary.BigEndian.AppendUint32(positions, record.Place())
		rank++
		if len(positions) >= env.Chunk {
			sorted.positions.Put(positions)
			positions = positions[:0]
		}
	}
	if rank > 0 {
		endRun()
	}
	sorted.positions.Put(positions)
	sorted.positions.Finish()
	sorted.runs = runs.Finish()
	s.spilled += sorter.Spilled
	runsFile.Finish()
	sorted.rewind()
	return sorted
}

// rewind goes back to the first run.
func (s *side) rewind() { s.stream.Reset(s.files, s.runs, s.files.Chunk) }

// next loads the next run into r. At the end, or after a failure, it reports false and r does not exist.
func (s *side) next(r *run) bool {
	var record shuffle.Record
	*r = run{key: r.key[:0]}
	if !s.stream.Next(&record) {
		return false
	}
	r.key = append(r.key, record.KeyIn(s.stream.Buf)...)
	r.from, r.to = ranksOf(record.ValueIn(s.stream.Buf))
	r.equalSize = s.key.EqualSize(r.key)
	return true
}

func ranksOf(value []byte) (from, to uint32) {
	return binary.BigEndian.Uint32(value), binary.BigEndian.Uint32(value[4:])
}

// position returns where the row with a rank stands in the reducer's input.
func (s *side) position(rank uint32) uint32 {
	p := &s.pages[rank/pageRanks%uint32(len(s.pages))]
	first := rank - rank%pageRanks
	if p.positions == nil || p.first != first {
		size := min(4*pageRanks, max(s.positions.Size-4*int64(first), 0))
		if p.positions == nil {
			p.positions = make([]byte, 4*pageRanks)
		}
		p.first = first
		s.files.ReadAt(p.positions[:size], s.positions.Name, 4*int64(first))
	}
	return binary.BigEndian.Uint32(p.positions[4*(rank-first):])
}
