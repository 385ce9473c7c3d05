// Package sorting sorts a table of any size, and keeps the order of rows that tie.
//
// It is Hadoop's total-order sort. A first pass finds out what kind of values
// each sort column has, and samples them. Mappers then give each row a key whose
// bytes sort as the row should, and partition the rows by ranges of that key.
// Each reducer sorts one range, on storage if it must, and writes one part.
package sorting

import (
	"cmp"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step"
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

// Run implements step.Standalone.
func (s *Step) Run(c *step.Context, in *table.Table, out *table.Collector) error {
	if err := c.CheckRoom("sort", 3*in.Size); err != nil {
		return err
	}
	reducers := cmp.Or(c.Options.Reducers, Reducers(&c.Budget, in))
	splits := c.Cut(in, true)
	by, bounds, err := survey(c, in, splits, s.by, reducers)
	if err != nil {
		return err
	}
	mapped := make([]mapResult, len(splits))
	pass := table.Pass[mapArgs, mapResult]{Op: mapOp, Phase: report.Sort, Verb: "sort map", Folder: task.Mapped,
		Args: func(split *table.Split) mapArgs { return mapArgs{split.Input, by, bounds} }}
	if err := pass.Run(c.Runner, splits, mapped); err != nil {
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
	for _, key := range by {
		c.Report.Sort.By = append(c.Report.Sort.By, report.SortedColumn{SortKey: spec.SortKey{Column: in.Ref(key.Column), Descending: key.Descending}, As: key.Kind})
	}
	c.Tell(c.Report.Sort.Sentence())
	return nil
}

// Reducers aims at ranges that a task can sort in memory. A range that turns out larger only takes longer.
func Reducers(budget *task.Budget, in *table.Table) int {
	const perRow, largest, mostSegments = 48, 32 << 20, 200_000
	records := in.Size + perRow*in.Rows
	reducers := records/max(min(sortMemory(budget.TaskMemory)*2/3, largest), 1) + 1
	if in.Size > table.MinSplit {
		reducers = max(reducers, int64(budget.Workers))
	}
	// Each time that a mapper's buffer fills, it leaves a segment for every reducer, and the scheduler lists them all.
	fills := records/int64(BufferSize(budget.TaskMemory)) + 1
	return int(min(reducers, max(mostSegments/fills, int64(budget.Workers)), spec.MaxReducers))
}

// sortMemory leaves room for the sorter's buffers to grow by copying.
func sortMemory(taskMemory int64) int64 { return taskMemory / 3 }

// BufferSize is how much a task may gather for a shuffle before it writes.
func BufferSize(taskMemory int64) int { return int(min(taskMemory/6+1, 32<<20)) }
