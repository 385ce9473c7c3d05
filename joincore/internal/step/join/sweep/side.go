package sweep

import (
	"bytes"
	"encoding/binary"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// run is the rows of one side that have the same key. A row's rank is where the sort has put it.
type run struct {
	key       []byte
	equalSize int
	// from and to are the ranks of its rows, which are in file order.
	from, to uint32
	// lefts counts the left rows that have come to a right run.
	lefts int64
}

func (r *run) isThere() bool { return r.to > r.from }
func (r *run) size() int64   { return int64(r.to - r.from) }
func (r *run) equal() []byte { return r.key[:r.equalSize] }
func (r *run) tail() []byte  { return r.key[r.equalSize:] }

// tailBeside is nil unless the run is there, and has the other's equal parts.
func (r *run) tailBeside(other *run) []byte {
	if !r.isThere() || !bytes.Equal(r.equal(), other.equal()) {
		return nil
	}
	return r.tail()
}

// side is one table's keys in order, without the blank ones.
type side struct {
	key   *keys.Spec
	files *shuffle.Files
	// runs has a record for each run, whose value is its ranks.
	runs   []shuffle.Segment
	stream shuffle.Stream
	// places has the place of each rank, and pages the parts of it that were last read.
	places *shuffle.File
	pages  [8]page
}

type page struct {
	first  uint32
	places []byte
}

const pageRanks = 1 << 10

func (s *sweep) sortSide(which spec.Side, input []shuffle.Segment) *side {
	env, name := s.env, s.env.Scratch+which.String()
	sorter := shuffle.NewSorter(env.Files, name+"-sort", s.budget)
	d := &side{key: s.rule.Key, files: env.Files, places: env.Create(name + "-places")}
	var record shuffle.Record
	d.stream.Reset(env.Files, input, env.Chunk)
	for place := uint32(0); d.stream.Next(&record); place++ {
		if bare := (shuffle.Record{Key: record.Key}); bare.Key.End > bare.Key.Start {
			bare.SetPlace(place)
			sorter.Add(&bare, d.stream.Buf)
		}
	}
	var runs shuffle.Writer
	runsFile := env.Create(name + "-runs")
	runs.Reset(runsFile, 1, 0, int(min(s.budget/8, int64(env.Chunk))))
	var key, places []byte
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
			key, from = append(key[:0], next...), rank
		}
		places, rank = binary.BigEndian.AppendUint32(places, record.Place()), rank+1
		if len(places) >= env.Chunk {
			d.places.Put(places)
			places = places[:0]
		}
	}
	if rank > 0 {
		endRun()
	}
	d.places.Put(places)
	d.places.Finish()
	d.runs, s.spilled = runs.Finish(), s.spilled+sorter.Spilled
	runsFile.Finish()
	d.rewind()
	return d
}

// rewind makes the first run the next.
func (d *side) rewind() { d.stream.Reset(d.files, d.runs, d.files.Chunk) }

// next loads the next run. At the end, or after a failure, that run is not there.
func (d *side) next(r *run) bool {
	var record shuffle.Record
	*r = run{key: r.key[:0]}
	if !d.stream.Next(&record) {
		return false
	}
	r.key = append(r.key, record.KeyIn(d.stream.Buf)...)
	r.from, r.to = ranksOf(record.ValueIn(d.stream.Buf))
	r.equalSize = d.key.EqualSize(r.key)
	return true
}

func ranksOf(value []byte) (from, to uint32) {
	return binary.BigEndian.Uint32(value), binary.BigEndian.Uint32(value[4:])
}

// place returns where the row of a rank stands in the reducer's input.
func (d *side) place(rank uint32) uint32 {
	p, first := &d.pages[rank/pageRanks%uint32(len(d.pages))], rank-rank%pageRanks
	if p.places == nil || p.first != first {
		size := min(4*pageRanks, max(d.places.Size-4*int64(first), 0))
		if p.places == nil {
			p.places = make([]byte, 4*pageRanks)
		}
		p.first = first
		d.files.ReadAt(p.places[:size], d.places.Name, 4*int64(first))
	}
	return binary.BigEndian.Uint32(p.places[4*(rank-first):])
}
