// Package mapper runs the tasks that read a split: it gives each row its key
// and its tag, and then partitions it or probes the broadcast table with it.
package mapper

import (
	"slices"
	"strconv"

	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// split turns a split's rows into batches of records.
type split struct {
	*scan.Reader
	plan   *task.Plan
	input  *task.Input
	files  *shuffle.Files
	result *task.Result

	extractor *keys.Extractor
	spans     [scan.BatchSize]keys.Span
	records   []shuffle.Record
	// runs are the stretches of neighbouring columns that a right value is made of.
	runs []run
	bad  *shuffle.File
}

type run struct{ from, to int }

func openSplit(t *task.Task, files *shuffle.Files, buffers *match.Buffers, result *task.Result) (*split, error) {
	blob, err := files.Open(t.Input.Blob)
	if err != nil {
		return nil, err
	}
	s := &split{Reader: &buffers.Reader, plan: t.Plan, input: t.Input, files: files, result: result,
		extractor: keys.NewExtractor(t.Plan.Keys[t.Input.Side]), records: buffers.Records[:0], bad: files.Create(t.Bad)}
	for _, column := range t.Plan.Shape.Carry {
		if last := len(s.runs) - 1; last >= 0 && s.runs[last].to == column {
			s.runs[last].to++
		} else {
			s.runs = append(s.runs, run{column, column + 1})
		}
	}
	s.Chunk, s.SkipBad = files.Chunk, t.Plan.SkipBad
	s.Reset(files.Ctx, blob, t.Input.Layout, t.Input.Split)
	return s, nil
}

// next loads a batch of records, whose bytes are in Buf.
func (s *split) next() bool {
	more := s.Next() && s.files.Err() == nil
	s.bad.Put(s.Bad)
	if s.Bad = s.Bad[:0]; !more {
		return false
	}
	s.Buf = s.extractor.Keys(s.Buf, s.Rows, s.spans[:])
	s.records = s.records[:len(s.Rows)]
	buf, seed, tag := s.Buf, s.plan.Seed, uint32(s.input.Side)*shuffle.Right
	for i, row := range s.Rows {
		key, record := s.spans[i], &s.records[i]
		record.Key, record.Value, record.Flags, record.ID = key, keys.Span{Start: row.Start, End: row.End}, tag, 0
		record.Hash = word.Hash(seed, buf, int(key.Start), int(key.End))
	}
	if s.input.Side == spec.Right {
		s.result.Traits |= keys.TraitsOf(buf, s.spans[:len(s.Rows)])
	}
	s.trace()
	switch {
	case s.plan.Lineage:
		s.replaceByIDs()
	case s.input.Side == spec.Right:
		s.project()
	}
	return true
}

// firstRow is the place in the split of the batch's first row.
func (s *split) firstRow() int64 { return s.Stats.Rows - int64(len(s.Rows)) }

// longestSampled keeps long rows out of the trace, unless they are asked for.
const longestSampled = 64 << 10

func (s *split) trace() {
	first, number := s.firstRow(), s.input.Number
	sampled := number == 0 && s.input.Side == spec.Left && first < int64(s.plan.TraceFirst)
	if !s.plan.TraceAll && !sampled && len(s.plan.Follow) == 0 {
		return
	}
	for i, row := range s.Rows {
		place := first + int64(i)
		id := task.RowID(number, place)
		if s.plan.TraceAll || sampled && place < int64(s.plan.TraceFirst) && row.End-row.Start <= longestSampled || slices.Contains(s.plan.Follow, id) {
			record := &s.records[i]
			record.Flags, record.ID = record.Flags|shuffle.Traced, id
			s.result.Origins = append(s.result.Origins, task.Origin{ID: id, Line: int64(row.Line) + 1,
				Cells: scan.Strings(s.Bytes(row)), Key: string(record.KeyIn(s.Buf)), Reducer: report.NoReducer})
		}
	}
}

func (s *split) replaceByIDs() {
	for i := range s.records {
		start := len(s.Buf)
		if s.input.Side == spec.Right {
			s.Buf = append(s.Buf, ',')
		}
		s.Buf = strconv.AppendUint(s.Buf, task.RowID(s.input.Number, s.firstRow()+int64(i)), 10)
		s.records[i].Value = keys.Span{Start: uint32(start), End: uint32(len(s.Buf))}
	}
	s.Buf = word.Room(s.Buf, 0)
}

// project cuts each right row down to the columns that the result needs.
func (s *split) project() {
	buf, columns := s.Buf, s.input.Layout.Columns
	// One run that has a comma before it is a value as it stands.
	inPlace := len(s.runs) == 1 && s.runs[0].from > 0
	for i := range s.records {
		value := &s.records[i].Value
		row, rowEnd := int(value.Start), int(value.End)
		*value = keys.Span{Start: uint32(len(buf)), End: uint32(len(buf))}
		for _, run := range s.runs {
			start, end := scan.SkipCells(buf, row, rowEnd, run.from), rowEnd
			if run.to < columns {
				end = scan.SkipCells(buf, start, rowEnd, run.to-run.from) - 1
			}
			if inPlace {
				*value = keys.Span{Start: uint32(start - 1), End: uint32(end)}
			} else {
				buf = word.Room(append(append(buf, ','), buf[start:end]...), 0)
				value.End = uint32(len(buf))
			}
		}
	}
	s.Buf = buf
}

// finish reports on the split. The statistics count even after a failure: they say whether it is real.
func (s *split) finish() error {
	s.result.Read, s.result.KeyStats = s.Stats, s.extractor.Stats
	if s.bad.Size > 0 {
		s.result.Bad = s.bad.Name
	}
	return s.Err()
}
