package pick

import (
	"bytes"
	"encoding/binary"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// numberSize is the length of a row's number in a record. It is big-endian, so that it sorts as bytes.
const numberSize = 8

// RepeatedKeys picks out the rows whose key is on more than one of them. A shuffle by
// key finds them, and a second one puts each key's rows where the first of them stood.
func (s Side) RepeatedKeys(r *task.Runner) ([]table.Part, error) {
	if s.Side == spec.Left && s.Plan.HasCondition() {
		return nil, nil // The report counts none, as such rows have values rather than keys.
	}
	defer r.Remove(task.Temporary)
	t := s.table()
	if err := r.CheckRoom("list of repeated keys", 3*t.Size); err != nil {
		return nil, err
	}
	reducers := sorting.Reducers(&r.Budget, t.Table)
	byKey, err := s.shuffleByKey(r, reducers)
	if err != nil {
		return nil, err
	}
	last := t.Splits[len(t.Splits)-1]
	rowsEach := (last.Row+last.Read.Rows)/int64(reducers) + 1
	repeats := make([][]shuffle.Segment, reducers)
	calls := make([]*task.Call, reducers)
	for i, segments := range byKey {
		args := repeatsArgs{sorting.Partition{Segments: segments}, reducers, rowsEach}
		calls[i] = repeatsOp.Call(task.Numbered(report.Export, "find repeated keys", fault.NoTable, i), task.Reduced, args, &repeats[i])
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	r.Remove(task.Mapped)
	var out table.Collector
	_, _, err = sorting.WriteInOrder(r, report.Export, "pick repeated keys", shuffle.ByPartition(reducers, repeats...), &out)
	return out.Parts, err
}

func (s Side) shuffleByKey(r *task.Runner, reducers int) ([][]shuffle.Segment, error) {
	splits := s.table().Splits
	results := make([]byKeyResult, len(splits))
	calls := make([]*task.Call, len(splits))
	for i, split := range splits {
		args := byKeyArgs{SplitArgs: s.Reread(s.Side, split), Partitions: reducers, FirstRow: split.Row}
		args.Shown = s.prepare(&args.SplitArgs)
		call := byKeyOp.Call(task.Numbered(report.Export, "map keys", split.Role, i), task.Mapped, args, &results[i])
		calls[i] = split.AsBefore(call, &results[i].Progress)
	}
	err := r.Run(calls...)
	segments := make([][]shuffle.Segment, len(results))
	for i := range results {
		segments[i] = results[i].Segments
	}
	return shuffle.ByPartition(reducers, segments...), err
}

type byKeyArgs struct {
	record.SplitArgs
	Shown      shown
	Partitions int
	// FirstRow is the number of the split's first row in its table.
	FirstRow int64
}

type byKeyResult struct {
	record.SplitResult
	Segments []shuffle.Segment
}

// byKeyOp makes a record of each row that has a key. Its value is the row's number, and then the row.
var byKeyOp = task.Define("rows-by-key", func(env *task.Env, args *byKeyArgs, result *byKeyResult) error {
	s, err := record.Open(env, &args.SplitArgs, &result.SplitResult)
	if err != nil {
		return err
	}
	out := task.Cached[shuffle.Writer](env.Own)
	out.Reset(env.Create(env.Out), args.Partitions, int(args.Split.To-args.Split.From)*2, sorting.BufferSize(env.Memory))
	var buf []byte
	for s.Next() {
		first := args.FirstRow + s.FirstRow()
		for i, row := range s.Rows {
			key := s.Batch[i].KeyIn(s.Buf)
			if len(key) == 0 && !args.Plan.MatchBlank() {
				continue
			}
			buf = append(buf[:0], key...)
			buf = binary.BigEndian.AppendUint64(buf, uint64(first)+uint64(i))
			buf = word.Room(append(buf, args.Shown.of(s.Buf, row)...), 0)
			record := shuffle.Whole(buf, len(key))
			out.Add(int(s.Batch[i].Hash()%uint32(args.Partitions)), &record, buf)
		}
	}
	result.Read = s.Stats
	result.Segments = out.Finish()
	return s.Err()
})

type repeatsArgs struct {
	sorting.Partition
	// The rows go to so many partitions, each of which is for the keys that first appear among RowsEach rows.
	Partitions int
	RowsEach   int64
}

// repeatsOp hands on the rows of repeated keys, with the number of their key's first row as their new key.
var repeatsOp = task.Define("repeated-keys", func(env *task.Env, args *repeatsArgs, segments *[]shuffle.Segment) error {
	sorter := args.Sort(env)
	var out shuffle.Writer
	out.Reset(env.Create(env.Out), args.Partitions, 0, sorting.BufferSize(env.Memory))
	// held is the number of the key's first row, and then its latest row.
	var key, held []byte
	handOn := func() {
		held = word.Room(held, 0)
		record := shuffle.Whole(held, numberSize)
		out.Add(int(binary.BigEndian.Uint64(held)/uint64(args.RowsEach)), &record, held)
	}
	rows := 0
	for record, buf := range sorter.Sorted() {
		value := record.ValueIn(buf)
		if rows == 0 || !bytes.Equal(record.KeyIn(buf), key) {
			key = append(key[:0], record.KeyIn(buf)...)
			held = append(held[:0], value...)
			rows = 1
			continue
		}
		if rows == 1 {
			handOn()
		}
		held = append(held[:numberSize], value[numberSize:]...)
		handOn()
		rows++
	}
	*segments = out.Finish()
	return nil
})
