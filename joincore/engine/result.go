package engine

import (
	"cmp"
	"context"
	"sync"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/sink/marks"
	"mrjoin/joincore/internal/sink/typing"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Result is a finished job. Its rows, and the tables that its joins read, stay in the store until Close.
type Result struct {
	Report  report.Report
	Trace   report.Trace
	Columns []Column
	// HasHeader says that an input had one, or that columns were given names, so that exports get one.
	HasHeader bool

	engine *Engine
	prefix string
	rows   *table.Table
	// chain and marker are nil for rows that were picked or collected.
	chain  *chain
	marker *marks.Marker
	// changes is set for the rows of a comparison.
	changes *codec.Changes
	lineage lineage
	// looks has an entry for each column, once findLooks is done.
	looks     []*typing.Look
	findLooks sync.Once
}

func newResult(e *Engine, prefix string, rows *table.Table, columns []table.Column) *Result {
	return &Result{engine: e, prefix: prefix, rows: rows, Columns: publish(columns), HasHeader: rows.HasHeader()}
}

// Close frees the result's rows and its exports.
func (r *Result) Close() {
	if r.marker != nil {
		r.marker.Close()
	}
	r.engine.Store.Remove(r.prefix)
}

// newRunner returns a runner whose blobs go when the result does.
func (r *Result) newRunner(ctx context.Context) *task.Runner {
	runner := r.engine.newRunner(ctx)
	runner.Prefix = r.prefix + runner.Prefix
	return runner
}

// Rows returns up to count rows, from the one numbered first, counting from 0.
func (r *Result) Rows(ctx context.Context, first int64, count int) ([][]string, error) {
	if err := cmp.Or(checkWindow(first, count), r.checkRowsAreKept()); err != nil {
		return nil, err
	}
	return sink.Rows(r.briefRunner(ctx), r.rows.Parts, r.rows.Count, first, int64(count))
}

func (r *Result) checkRowsAreKept() error {
	if r.rows.Rows > 0 && r.rows.Size == 0 {
		return fault.New(fault.Usage, "the result's rows went to Job.Stream, and none were kept").Try("Run the job without a stream.")
	}
	return nil
}

// AsFile makes an input of the blob that holds this result's CSV export, with
// the columns that keep picked. It is read back cell for cell, whatever the
// job's options say: nothing is guessed, and blank rows stay.
func (r *Result) AsFile(name, blob string, keep []int) File {
	sheet := r.sheet(name, keep)
	head := &scan.Head{Layout: scan.Plain(len(sheet.Keep)), Names: sheet.Header}
	header := sink.Header(sheet.Header, sink.Plain)
	head.Layout.Start, head.Layout.Lines = int64(len(header)), scan.CountLines(header)
	head.RowSize = int(r.rows.Size/max(r.rows.Rows, 1)) * len(sheet.Keep) / len(r.Columns)
	return File{Name: name, Blob: blob, known: head}
}

func (r *Result) lastStep() int { return len(r.Report.Steps) - 1 }

// joined returns the join of a step, once it has checked that there is one with such a side.
func (r *Result) joined(step int, side spec.Side) (*join.Finished, error) {
	switch {
	case side != spec.Left && side != spec.Right:
		return nil, fault.New(fault.Usage, "there is no side %d", side).Try("Choose spec.Left or spec.Right.")
	case r.chain == nil:
		return nil, fault.New(fault.Usage, "these rows were picked from one table, so they have no join to ask about").Try("Ask the result that they came from.")
	case step < 0 || step >= len(r.chain.stages):
		return nil, fault.New(fault.Usage, "there is no step %d", step).Try("The job has " + human.Count(len(r.chain.stages), "step") + ", counted from 0.")
	}
	return r.chain.stages[step].Join.Finished, nil
}

// BadRows is the rows of one side of the last join that were set aside, as they stood in the file.
func (r *Result) BadRows(side spec.Side) Output { return r.BadRowsOf(r.lastStep(), side) }

// BadRowsOf is BadRows for any step of a chain, counted from 0.
func (r *Result) BadRowsOf(step int, side spec.Side) Output {
	finished, err := r.joined(step, side)
	if err != nil {
		return Output{}
	}
	return Output{Blobs: finished.BadRows(side)}
}

// SkippedOf gives the rows of BadRowsOf cut into cells, for Export. They have no header. The caller closes the result.
func (r *Result) SkippedOf(ctx context.Context, step int, side spec.Side) (*Result, error) {
	finished, err := r.joined(step, side)
	if err != nil {
		return nil, err
	}
	runner := r.engine.newRunner(ctx)
	rows, err := finished.SetAside(runner, side)
	if err != nil {
		runner.Remove(task.Everything)
		return nil, forCaller(ctx, inStep(step, err))
	}
	skipped := newResult(r.engine, runner.Prefix, rows, rows.List(spec.Left))
	skipped.Report.ResultRows = rows.Rows
	return skipped, nil
}

// Unmatched gives the rows of one side of the last join that have no partner, with
// that side's columns. It reads that table once, and joins nothing. The caller closes the result.
func (r *Result) Unmatched(ctx context.Context, side spec.Side) (*Result, error) {
	return r.UnmatchedOf(ctx, r.lastStep(), side)
}

// UnmatchedOf is Unmatched for any step of a chain, counted from 0.
func (r *Result) UnmatchedOf(ctx context.Context, step int, side spec.Side) (*Result, error) {
	return r.Pick(ctx, step, side, Unmatched)
}
