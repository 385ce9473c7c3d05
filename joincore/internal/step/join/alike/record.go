package alike

import (
	"encoding/binary"
	"iter"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/word"
)

// output writes records whose values are made of numbers and texts.
type output struct {
	shuffle.Writer
	buf     []byte
	keySize int
}

func newOutput(env *task.Env, blob string, partitions, limit int) *output {
	o := &output{}
	o.Reset(env.Create(blob), partitions, 0, limit)
	return o
}

// start begins a record, which send ends.
func (o *output) start(key string) *output {
	o.buf, o.keySize = append(o.buf[:0], key...), len(key)
	return o
}

func (o *output) number(n int64) *output {
	o.buf = binary.AppendUvarint(o.buf, uint64(n))
	return o
}

func (o *output) texts(texts ...string) *output {
	for _, text := range texts {
		o.number(int64(len(text)))
		o.buf = append(o.buf, text...)
	}
	return o
}

func (o *output) send(partition int) {
	o.buf = word.Room(o.buf, 0)
	record := shuffle.Whole(o.buf, o.keySize)
	o.Add(partition, &record, o.buf)
}

// fields is the rest of a value that an output wrote.
type fields []byte

func (f *fields) number() int64 {
	n, size := binary.Uvarint(*f)
	*f = (*f)[size:]
	return int64(n)
}

func (f *fields) text() string {
	size := f.number()
	text := string((*f)[:size])
	*f = (*f)[size:]
	return text
}

func (f *fields) texts(count int) []string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = f.text()
	}
	return texts
}

// records yields each key with its value. Both are valid until the next.
func records(env *task.Env, segments []shuffle.Segment) iter.Seq2[[]byte, fields] {
	return func(yield func([]byte, fields) bool) {
		var stream shuffle.Stream
		var record shuffle.Record
		for stream.Reset(env.Files, segments, env.Chunk); stream.Next(&record); {
			if !yield(record.KeyIn(stream.Buf), record.ValueIn(stream.Buf)) {
				return
			}
		}
	}
}

// sighting is a key's first row, and all the rows of one table that have it.
type sighting struct {
	cells     []string
	row, rows int64
	// splits lists those that have the key. It is empty for a right key.
	splits []int64
}

func (o *output) sighting(s *sighting) *output {
	o.texts(s.cells...).number(s.row).number(s.rows).number(int64(len(s.splits)))
	for _, split := range s.splits {
		o.number(split)
	}
	return o
}

func (f *fields) sighting(parts int) sighting {
	s := sighting{cells: f.texts(parts), row: f.number(), rows: f.number()}
	for range f.number() {
		s.splits = append(s.splits, f.number())
	}
	return s
}
