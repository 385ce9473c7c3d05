// Package record turns the rows of a split into the records of a join, and finds them again once it has run.
package record

import (
	"slices"
	"strconv"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// SplitArgs is part of the arguments of every task that turns a split into records.
type SplitArgs struct {
	table.Input
	Side spec.Side
	Plan *match.Plan
}

// SplitResult is what every such task saw of its split.
type SplitResult struct {
	input.SplitResult
	Keys keys.Stats `json:",omitzero"`
	// Traits are those of the keys, in the right table only.
	Traits keys.Traits `json:",omitempty"`
	Traced []TracedRow `json:",omitempty"`
}

// TracedRow is a row as its mapper saw it. Line counts within the split.
type TracedRow struct {
	ID    uint64
	Line  int64
	Cells []string
	Key   string
	// Sorts is the key as it is shuffled under a condition.
	Sorts   []byte `json:",omitempty"`
	Reducer int
	Spread  bool
}

// Reader gives each row of a split its key and its tag.
type Reader struct {
	*input.Reader
	*SplitArgs
	result *SplitResult

	// Batch has a record for each of Rows, whose bytes are in Buf.
	Batch             []shuffle.Record
	spans, equalParts [scan.BatchSize]keys.Span
	// carried are the ranges of neighbouring columns that a right value is made of, out of width.
	carried []columnRange
	width   int
	// aliases is nil unless the split has some. chances then has that of each row of the batch.
	aliases map[string]*alike.Alias
	chances [scan.BatchSize]spec.Chance
}

type columnRange struct{ from, to int }

// Open starts on a split. Its bad rows are passed over, unless the caller has them set aside.
func Open(env *task.Env, args *SplitArgs, result *SplitResult) (*Reader, error) {
	plan := &args.Plan.Inputs[args.Side]
	reader, err := plan.Open(env, args.Input)
	if err != nil {
		return nil, err
	}
	s := &Reader{Reader: reader, SplitArgs: args, result: result,
		Batch: make([]shuffle.Record, 0, scan.BatchSize), width: reader.Keys.Width}
	if args.Beside != nil {
		s.aliases = alike.LoadAliases(env, args.Beside)
	}
	for _, column := range args.Plan.Shape.Carry {
		if last := len(s.carried) - 1; last >= 0 && s.carried[last].to == column {
			s.carried[last].to++
		} else {
			s.carried = append(s.carried, columnRange{column, column + 1})
		}
	}
	return s, nil
}

// Next loads a batch.
func (s *Reader) Next() bool {
	if !s.Reader.Next() {
		return false
	}
	s.Buf = s.Keys.Keys(s.Buf, s.Rows, s.spans[:])
	if s.aliases != nil {
		s.putAliases()
	}
	s.Batch = s.Batch[:len(s.Rows)]
	// Under a condition, a left row seeks its partners by its equal parts alone.
	keySpec := &s.Plan.Inputs[s.Side].Key
	hashed := s.spans[:]
	if keySpec.Tail != nil && s.Side == spec.Left {
		hashed = s.equalParts[:]
		for i, key := range s.spans[:len(s.Rows)] {
			hashed[i] = keys.Span{Start: key.Start, End: keySpec.TailStart(s.Buf, key)}
		}
	}
	shuffle.FromRows(s.Batch, s.Buf, s.Rows, s.spans[:], hashed, uint32(s.Side)*shuffle.Right, s.Plan.Seed)
	if s.Side == spec.Right {
		s.noteTraits(keySpec)
	}
	s.trace()
	switch {
	case s.Plan.Tracing.Lineage:
		s.replaceByIDs()
	case s.Side == spec.Right:
		s.project()
	case s.Plan.Shape.Scored:
		s.addScores()
	}
	return true
}

// noteTraits looks at as much of each key as is text.
func (s *Reader) noteTraits(key *keys.Spec) {
	spans := s.spans[:len(s.Rows)]
	for i := 0; key.Tail != nil && i < len(spans); i++ {
		spans[i].End = spans[i].Start + uint32(len(key.Spelled(s.Batch[i].KeyIn(s.Buf))))
	}
	s.result.Traits |= keys.TraitsOf(s.Buf, spans)
}

// FirstRow is the place in the split of the batch's first row.
func (s *Reader) FirstRow() int64 { return s.Stats.Rows - int64(len(s.Rows)) }

// longestSampled keeps long rows out of the trace, unless they are asked for.
const longestSampled = 64 << 10

func (s *Reader) trace() {
	first := s.FirstRow()
	tracing := &s.Plan.Tracing
	atTop := s.Number == 0 && s.Side == spec.Left && first < int64(tracing.First)
	if !tracing.All && !atTop && len(tracing.Follow) == 0 {
		return
	}
	for i, row := range s.Rows {
		place := s.Place(i)
		id := match.RowID(s.Number, place)
		sampled := atTop && place < int64(tracing.First) && row.End-row.Start <= longestSampled
		if tracing.All || sampled || slices.Contains(tracing.Follow, id) {
			record := &s.Batch[i]
			record.Flags |= shuffle.Traced
			record.ID = id
			s.result.Traced = append(s.result.Traced, TracedRow{ID: id, Line: int64(row.Line) + 1,
				Cells: scan.Strings(s.Bytes(row)), Key: string(s.Plan.Inputs[s.Side].Key.Readable(record.KeyIn(s.Buf))), Reducer: report.NoReducer})
			if s.Plan.HasCondition() {
				s.result.Traced[len(s.result.Traced)-1].Sorts = slices.Clone(record.KeyIn(s.Buf))
			}
		}
	}
}

func (s *Reader) replaceByIDs() {
	for i := range s.Batch {
		start := len(s.Buf)
		if s.Side == spec.Right {
			s.Buf = append(s.Buf, ',')
		}
		if s.Plan.Comparison != nil {
			s.Buf = append(append(s.Buf, s.Batch[i].ValueIn(s.Buf)...), ',') // Its cells decide whether it is written.
		}
		s.Buf = strconv.AppendUint(s.Buf, match.RowID(s.Number, s.Place(i)), 10)
		s.Batch[i].Value = keys.Span{Start: uint32(start), End: uint32(len(s.Buf))}
	}
	s.Buf = word.Room(s.Buf, 0)
}

// project cuts each right row down to the columns that the result needs.
func (s *Reader) project() {
	buf, columns := s.Buf, s.width
	// One range that has a comma before it is a value as it stands.
	inPlace := len(s.carried) == 1 && s.carried[0].from > 0
	first := 0
	if inPlace && s.carried[0] == (columnRange{1, columns}) {
		first = dropLeadingKeys(s.Batch)
	}
	for i := first; i < len(s.Batch); i++ {
		value := &s.Batch[i].Value
		row, rowEnd := int(value.Start), int(value.End)
		*value = keys.Span{Start: uint32(len(buf)), End: uint32(len(buf))}
		for _, span := range s.carried {
			start, end := scan.SkipCells(buf, row, rowEnd, span.from), rowEnd
			if span.to < columns {
				end = scan.SkipCells(buf, start, rowEnd, span.to-span.from) - 1
			}
			if inPlace {
				*value = keys.Span{Start: uint32(start - 1), End: uint32(end)}
			} else {
				comma := len(buf)
				buf = word.Room(buf, 1+end-start)[:comma+1+end-start]
				word.Store32(buf, comma, ',')
				word.Copy(buf, comma+1, buf, start, end-start)
				value.End = uint32(len(buf))
			}
		}
	}
	s.Buf = buf
}

// dropLeadingKeys is the fast path: a key that starts where its row does is the first cell as
// it stands, so the rest is the value. It returns how many records it took before one that needs more.
func dropLeadingKeys(batch []shuffle.Record) int {
	for i := range batch {
		record := &batch[i]
		if record.Key.Start != record.Value.Start || record.Key.End >= record.Value.End {
			return i
		}
		record.Value.Start = record.Key.End
	}
	return len(batch)
}

// Finish reports on the split.
func (s *Reader) Finish() error {
	s.result.Keys = s.Keys.Stats
	return s.Reader.Finish(&s.result.SplitResult)
}
