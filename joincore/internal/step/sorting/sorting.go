// Package sorting sorts a table of any size, and keeps the order of rows that tie.
//
// It is Hadoop's total-order sort. A first pass checks the rows, finds out what kind of values
// each sort column has, and samples them. Mappers then give each row a key whose
// bytes sort as the row should, and partition the rows by ranges of that key.
// Each reducer sorts one range, a slice at a time and on storage if it must, and writes one part.
package sorting

import (
	"cmp"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Step is a planned sort.
type Step struct {
	by      []Key
	columns *table.Columns
}

// Plan checks a step's sort keys against a table's columns.
func Plan(chosen *spec.Step, columns *table.Columns) (*Step, error) {
	s := &Step{columns: columns.Copy()}
	for _, key := range chosen.Sort {
		column, err := columns.FindFor(key.Column, "to sort by")
		if err != nil {
			return nil, err
		}
		s.by = append(s.by, Key{Column: column, Descending: key.Descending, BlankWords: chosen.BlankKeys})
	}
	return s, nil
}

// Columns implements step.Step.
func (s *Step) Columns() *table.Columns { return s.columns }

// By returns the keys, whose kinds are not known yet.
func (s *Step) By() []Key { return s.by }

// TakesFiles implements reading.Step.
func (s *Step) TakesFiles() bool { return true }

// Read implements reading.Step.
func (s *Step) Read(c *step.Context, source input.Source, out *table.Collector) (*input.Account, error) {
	if err := c.CheckRoom("sort", 3*source.Size); err != nil {
		return nil, err
	}
	t := source.Under(input.Plan{}, source.Columns)
	t.Splits = c.Cut(t.Table, true)
	args := mapArgs{Args: input.Args{Plan: &t.Plan}, Reducers: cmp.Or(c.Options.Reducers, Reducers(&c.Budget, t.Table))}
	args.Slices = Slices(recordBytes(t.Table), args.Reducers, BufferSize(c.TaskMemory))
	ranges := args.Reducers * args.Slices
	found, err := runSurvey(c, t, s.by, ranges)
	if err != nil {
		return nil, err
	}
	if args.By, err = found.settle(c, t.Columns, s.by); err != nil {
		return nil, err
	}
	args.Bounds = bounds(args.By, found.sample, ranges)
	return found.Account, mapAndReduce(c, t, args, out)
}

// mapAndReduce takes the arguments that all mappers share.
func mapAndReduce(c *step.Context, in *input.Table, args mapArgs, out *table.Collector) error {
	splits, reducers := in.Splits, args.Reducers
	mapped := make([]mapResult, len(splits))
	pass := table.Pass[mapArgs, mapResult]{Op: mapOp, Phase: report.Sort, Verb: "sort map", Folder: task.Mapped,
		Args: func(split *table.Split) mapArgs {
			args.Input = split.Input
			return args
		}}
	calls := make([]*task.Call, len(splits))
	for i, split := range splits {
		calls[i] = split.AsBefore(pass.Call(split, &mapped[i]), &mapped[i].Progress)
	}
	if err := c.Run(calls...); err != nil {
		return err
	}
	var segments []shuffle.Segment
	mappers := make([]step.Mapper, len(splits))
	for i, split := range splits {
		segments = append(segments, mapped[i].Segments...)
		mappers[i] = step.Mapper{Bytes: split.Read.End - split.Read.Begin, Rows: split.Read.Rows, Segments: mapped[i].Segments}
	}
	written, spilled, err := WriteInOrder(c.Runner, report.Sort, "sort reduce", shuffle.ByPartition(reducers, segments), out)
	if err != nil {
		return err
	}
	shuffled, _ := shuffle.Total(segments)
	c.Trace.Sort = step.TraceShuffle(written, mappers)
	c.Report.Sort = &report.Sorting{Reducers: reducers, ReduceShuffleBytes: shuffled, SpilledRecords: spilled}
	for _, key := range args.By {
		c.Report.Sort.By = append(c.Report.Sort.By, report.SortedColumn{SortKey: spec.SortKey{Column: in.Ref(key.Column), Descending: key.Descending}, As: key.Kind})
	}
	c.Tell(c.Report.Sort.Sentence())
	return nil
}

// Reducers aims at ranges that a task can sort in memory. A range that turns out larger only takes longer.
func Reducers(budget *task.Budget, in *table.Table) int {
	const largest, mostSegments = 32 << 20, 200_000
	records := recordBytes(in)
	reducers := records/max(min(sortMemory(budget.TaskMemory)*2/3, largest), 1) + 1
	if in.Size > table.MinSplit {
		reducers = max(reducers, int64(budget.Workers))
	}
	// Each time that a mapper's buffer fills, it leaves a segment for every reducer, and the scheduler lists them all.
	fills := records/int64(BufferSize(budget.TaskMemory)) + 1
	return int(min(reducers, max(mostSegments/fills, int64(budget.Workers)), spec.MaxReducers))
}

// recordBytes guesses the room that a table's rows take in a sorter.
func recordBytes(in *table.Table) int64 {
	const perRow = 56
	return in.Size + perRow*in.Rows
}

// sortMemory leaves room for the sorter's buffers to grow by copying.
func sortMemory(taskMemory int64) int64 { return taskMemory / 3 }

// BufferSize is how much a task may gather for a shuffle before it writes.
func BufferSize(taskMemory int64) int { return int(min(taskMemory/6+1, 32<<20)) }

// SmallBufferSize is the like for a task that shuffles less than whole rows, and has other uses for its memory.
func SmallBufferSize(taskMemory int64) int { return int(min(taskMemory/32+1, 8<<20)) }
