package unique

import (
	"bytes"
	"encoding/binary"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/textset"
	"mrjoin/joincore/internal/text/word"
)

// A mapper's record has a key after its hash, which makes sorting quick. Its value is the mapper's number and the row's place in its part.
const numberSize = 4

type mapArgs struct {
	input.Args
	Mapper, Reducers, Slices int
	Seed                     uint64
}

type mapResult struct {
	input.SplitResult
	Part     table.Part
	Segments []shuffle.Segment
	Keys     keys.Stats
	Blank    int64
	// Placeholders counts the rows of keys such as N/A.
	Placeholders map[string]int64 `json:",omitempty"`
}

var mapOp = task.Define("unique-map", func(env *task.Env, args *mapArgs, result *mapResult) error {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	reader.SetBadRowsAside(env)
	m := task.Cached[mapper](env.Own)
	m.reset(env, args, result)
	var found [scan.BatchSize]keys.Span
	for reader.Next() {
		reader.Buf = reader.Keys.Keys(reader.Buf, reader.Rows, found[:])
		m.add(reader.Buf, reader.Rows, found[:len(reader.Rows)])
		// The reducers find the repeats that a mapper has no room to remember, or has stopped looking for.
		m.sendsAll = m.sendsAll || m.seen.IsFutile()
		if m.seen.Footprint() > int(env.Memory/8) {
			m.seen.Reset(args.Seed)
		}
	}
	result.Keys = reader.Keys.Stats
	result.Part = m.rows.Finish()
	result.Segments = m.out.Finish()
	return reader.Finish(&result.SplitResult)
})

type mapper struct {
	args   *mapArgs
	result *mapResult
	// seen is not asked once sendsAll is set.
	seen     textset.Set
	sendsAll bool
	rows     table.Writer
	out      shuffle.Writer
	// sought and numbers have an entry for each row of a batch.
	sought  [scan.BatchSize]scan.Cell
	numbers [scan.BatchSize]int
}

func (m *mapper) reset(env *task.Env, args *mapArgs, result *mapResult) {
	m.args = args
	m.result = result
	m.result.Placeholders = map[string]int64{}
	m.seen.Reset(args.Seed)
	m.sendsAll = false
	m.rows.Reset(env.Create(env.Out), env.Chunk)
	m.out.ResetSliced(env.Create(env.Scratch+"keys"), args.Reducers, args.Slices, 0, sorting.SmallBufferSize(env.Memory))
}

// add writes the rows of a batch that may be the first of their keys.
func (m *mapper) add(buf []byte, rows []scan.Row, spans []keys.Span) {
	parts, next := len(m.args.Plan.Key.Columns), m.seen.Len()
	if !m.sendsAll {
		for i, span := range spans {
			m.sought[i] = scan.Cell(span)
		}
		m.seen.Number(m.numbers[:], buf, m.sought[:len(spans)])
	}
	for i, span := range spans {
		key := buf[span.Start:span.End]
		isNew := m.sendsAll || m.numbers[i] == next
		if isNew {
			next++
		}
		if parts == 1 && keys.PlaceholderIn(key) != nil {
			m.result.Placeholders[string(key)]++
		}
		switch {
		case len(key) < parts: // An all blank key has only the bytes between its parts.
			m.result.Blank++
		case isNew:
			m.send(key)
		default:
			continue
		}
		m.rows.Add(buf[rows[i].Start:rows[i].End])
	}
}

func (m *mapper) send(key []byte) {
	hash := word.Hash(m.args.Seed, key, 0, len(key))
	slice := sorting.SliceOf(hash, m.args.Reducers*m.args.Slices)
	record := append(binary.BigEndian.AppendUint32(m.out.Begin(slice), hash), key...)
	keyEnd := len(record)
	record = binary.BigEndian.AppendUint32(record, uint32(m.args.Mapper))
	m.out.End(slice, binary.AppendUvarint(record, uint64(m.rows.Rows)), keyEnd)
}

type reduceArgs struct {
	sorting.Partition
	Mappers int
}

// reduceOp sends each mapper the places of its repeats. The records of one key come in the order of their rows.
var reduceOp = task.Define("unique-reduce", func(env *task.Env, args *reduceArgs, repeats *[]shuffle.Segment) error {
	var out shuffle.Writer
	out.Reset(env.Create(env.Out), args.Mappers, 0, sorting.BufferSize(env.Memory))
	var previous []byte
	args.Each(env, func(key, value []byte) {
		if bytes.Equal(key, previous) {
			out.AddPair(int(binary.BigEndian.Uint32(value)), key[:0], value[numberSize:])
		} else {
			previous = append(previous[:0], key...)
		}
	})
	*repeats = out.Finish()
	return nil
})

// dropArgs has a mapper's part, which has so many Rows.
type dropArgs struct {
	table.Input
	Rows    int64
	Repeats []shuffle.Segment
}

// Reads implements task.Args.
func (a dropArgs) Reads() []string { return append(shuffle.BlobsOf(a.Repeats), a.Input.Reads()...) }

var dropOp = task.Define("unique-drop", func(env *task.Env, args *dropArgs, part *table.Part) error {
	isRepeat := make([]bool, args.Rows)
	var stream shuffle.Stream
	var record shuffle.Record
	for stream.Reset(env.Files, args.Repeats, env.Chunk); stream.Next(&record); {
		place, _ := binary.Uvarint(record.ValueIn(stream.Buf))
		isRepeat[place] = true
	}
	reader, err := args.Open(env, false)
	if err != nil {
		return err
	}
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	for reader.Next() {
		for i, row := range reader.Rows {
			if !isRepeat[i] {
				out.Add(reader.Bytes(row))
			}
		}
		isRepeat = isRepeat[len(reader.Rows):]
	}
	*part = out.Finish()
	return reader.Err()
})
