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
	o.buf = append(o.buf[:0], key...)
	o.keySize = len(key)
	return o
}

func (o *output) number(n int64) *output {
	o.buf = binary.AppendUvarint(o.buf, uint64(n))
	return o
}

func (o *output) flag(isSet bool) *output {
	if isSet {
		return o.number(1)
	}
	return o.number(0)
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

func (f *fields) flag() bool { return f.number() > 0 }

func (f *fields) bytes() []byte {
	size := f.number()
	text := (*f)[:size:size]
	*f = (*f)[size:]
	return text
}

func (f *fields) text() string { return string(f.bytes()) }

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

// Sighting is a key's first row, and all the rows of one table that have it.
type Sighting struct {
	Cells     []string
	Row, Rows int64
	// claimed counts, for a right key, the left rows that take it as their equal or by a verdict.
	claimed int64
	// hasEqual says that a right key is also a left one, whatever the verdicts, as they change no score.
	hasEqual bool
	// splits lists those that have a left key.
	splits []splitRows
}

type splitRows struct{ split, rows int64 }

func (o *output) sighting(s *Sighting) *output {
	o.number(s.Row).number(s.Rows).number(s.claimed).flag(s.hasEqual).texts(s.Cells...).number(int64(len(s.splits)))
	for _, in := range s.splits {
		o.number(in.split).number(in.rows)
	}
	return o
}

// counts reads only the start of a sighting.
func (f *fields) counts() Sighting {
	return Sighting{Row: f.number(), Rows: f.number(), claimed: f.number(), hasEqual: f.flag()}
}

func (f *fields) sighting(parts int) Sighting {
	s := f.counts()
	s.Cells = f.texts(parts)
	for range f.number() {
		s.splits = append(s.splits, splitRows{f.number(), f.number()})
	}
	return s
}
