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
	Mapper, Reducers int
	Seed             uint64
}

type mapResult struct {
	table.Progress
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
	m := task.Cached[mapper](env.Own)
	m.reset(env, args, result)
	var found [scan.BatchSize]keys.Span
	for reader.Next() {
		reader.Buf = reader.Keys.Keys(reader.Buf, reader.Rows, found[:])
		for i, row := range reader.Rows {
			if m.mayKeep(reader.Buf, found[i]) {
				m.rows.Add(reader.Bytes(row))
			}
		}
		// The reducers find the repeats that a mapper has no room to remember.
		if m.seen.Footprint() > int(env.Memory/8) {
			m.seen.Clear()
		}
	}
	result.Read = reader.Stats
	result.Keys = reader.Keys.Stats
	result.Part = m.rows.Finish()
	result.Segments = m.out.Finish()
	return reader.Err()
})

type mapper struct {
	args   *mapArgs
	result *mapResult
	seen   *textset.Set
	rows   table.Writer
	out    shuffle.Writer
	record []byte
}

func (m *mapper) reset(env *task.Env, args *mapArgs, result *mapResult) {
	m.args = args
	m.result = result
	m.result.Placeholders = map[string]int64{}
	m.seen = textset.New(args.Seed)
	m.rows.Reset(env.Create(env.Out), env.Chunk)
	m.out.Reset(env.Create(env.Scratch+"keys"), args.Reducers, 0, sorting.BufferSize(env.Memory))
}

// mayKeep reports whether a row with this key goes into the mapper's part.
func (m *mapper) mayKeep(buf []byte, span keys.Span) bool {
	key, parts := buf[span.Start:span.End], len(m.args.Plan.Key.Columns)
	// An all blank key has only the bytes between its parts.
	if len(key) < parts {
		m.result.Blank++
		return true
	}
	if parts == 1 && keys.PlaceholderIn(key) != nil {
		m.result.Placeholders[string(key)]++
	}
	_, isNew := m.seen.Number(buf, int(span.Start), int(span.End))
	if isNew {
		m.send(key, word.Hash(m.args.Seed, buf, int(span.Start), int(span.End)))
	}
	return isNew
}

func (m *mapper) send(key []byte, hash uint32) {
	m.record = binary.BigEndian.AppendUint32(m.record[:0], hash)
	m.record = append(m.record, key...)
	keySize := len(m.record)
	m.record = binary.BigEndian.AppendUint32(m.record, uint32(m.args.Mapper))
	m.record = word.Room(binary.AppendUvarint(m.record, uint64(m.rows.Rows)), 0)
	record := shuffle.Whole(m.record, keySize)
	m.out.Add(int(hash%uint32(m.args.Reducers)), &record, m.record)
}

type reduceArgs struct {
	sorting.Partition
	Mappers int
}

// reduceOp sends each mapper the places of its repeats. The records of one key come in the order of their rows.
var reduceOp = task.Define("unique-reduce", func(env *task.Env, args *reduceArgs, repeats *[]shuffle.Segment) error {
	sorter := args.Sort(env)
	var out shuffle.Writer
	out.Reset(env.Create(env.Out), args.Mappers, 0, sorting.BufferSize(env.Memory))
	var previous []byte
	for record, buf := range sorter.Sorted() {
		if key := record.KeyIn(buf); !bytes.Equal(key, previous) {
			previous = append(previous[:0], key...)
			continue
		}
		place := shuffle.Record{Value: keys.Span{Start: record.Value.Start + numberSize, End: record.Value.End}}
		out.Add(int(binary.BigEndian.Uint32(record.ValueIn(buf))), &place, buf)
	}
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
