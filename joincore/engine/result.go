package engine

import (
	"context"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Result is a finished join. Its rows stay in the store until Close.
type Result struct {
	Report  report.Report
	Trace   report.Trace
	Columns []Column
	// HasHeader says that an input had one, so that exports get one.
	HasHeader bool

	engine *Engine
	prefix string
	// job runs the same join again, with the same plan.
	job   Job
	parts []task.Part
	// splitRows lists how many rows each side's splits hold.
	splitRows [2][]int64
	bad       [2][]string
	// headers says which tables have one.
	headers [2]bool
}

func (r *run) result() *Result {
	r.report.Counters.LostAttempts = r.Lost
	result := &Result{Report: r.report, Trace: r.trace(), Columns: r.columns, HasHeader: r.hasHeader(),
		engine: r.engine, prefix: r.prefix, parts: r.delivery.parts,
		job: Job{Left: r.job.Left, Right: r.job.Right, Options: r.job.Options}}
	result.job.Options.On = r.report.Plan.On
	for side, in := range r.tables {
		result.headers[side] = in.Names != nil
		for _, s := range in.splits {
			result.splitRows[side] = append(result.splitRows[side], s.result.Read.Rows)
			if s.result.Bad != "" {
				result.bad[side] = append(result.bad[side], s.result.Bad)
			}
		}
	}
	return result
}

// Close frees the result's rows and its exports.
func (r *Result) Close() { r.engine.Store.Remove(r.prefix) }

// subscope makes blobs that go when the result does.
func (r *Result) subscope() *scope {
	s := r.engine.newScope()
	s.prefix = r.prefix + s.prefix
	return s
}

// Rows returns up to count rows, from the one numbered first, counting from 0.
func (r *Result) Rows(ctx context.Context, first int64, count int) ([][]string, error) {
	if first < 0 || count < 0 {
		return nil, fault.New(fault.Usage, "neither the first row (%d) nor the count (%d) can be negative", first, count)
	}
	if err := r.checkRowsAreKept(); err != nil {
		return nil, err
	}
	s := r.subscope()
	var tasks []*task.Task
	wanted := min(int64(count), r.Report.ResultRows)
	for _, part := range r.parts {
		if first >= part.Rows {
			first -= part.Rows
			continue
		}
		var start task.Mark
		for _, mark := range part.Marks {
			if mark.Row <= first {
				start = mark
			}
		}
		input := task.Input{Blob: part.Blob, Layout: scan.Plain(len(r.Columns)), Split: scan.Split{From: start.Offset, To: part.Size, Exact: true}}
		tasks = append(tasks, s.task(task.Task{Op: task.Rows, Input: &input, Skip: first - start.Row, Quota: wanted}, report.Export, "read rows", scratch))
		if wanted, first = wanted-(part.Rows-first), 0; wanted <= 0 {
			break
		}
	}
	results, err := s.All(ctx, tasks...)
	if err != nil {
		return nil, err
	}
	var rows [][]string
	for _, result := range results {
		rows = append(rows, result.Rows...)
	}
	return rows, nil
}

// AsFile makes an input of the blob that holds this result's CSV export, with
// the columns that keep picked. It is read back cell for cell, whatever the
// job's options say: nothing is guessed, and blank rows stay.
func (r *Result) AsFile(name, blob string, keep []int) File {
	sheet := r.sheet(name, keep)
	head := &scan.Head{Layout: scan.Plain(len(sheet.Keep)), Names: sheet.Header}
	header := sink.Header(sheet.Header, spec.CSV)
	head.Layout.Start, head.Layout.Lines = int64(len(header)), scan.CountLines(header)
	for _, part := range r.parts {
		head.RowSize = max(head.RowSize, int(part.Size/max(part.Rows, 1))*len(sheet.Keep)/len(r.Columns))
	}
	return File{Name: name, Blob: blob, known: head}
}

// BadRows is the rows of one side that were set aside, as they stood in the file.
func (r *Result) BadRows(side spec.Side) Output {
	if checkSide(side) != nil {
		return Output{}
	}
	return Output{Blobs: slices.Clone(r.bad[side])}
}

func checkSide(side spec.Side) error {
	if side != spec.Left && side != spec.Right {
		return fault.New(fault.Usage, "there is no side %d", side).Try("Choose spec.Left or spec.Right.")
	}
	return nil
}

// Unmatched finds one side's rows that have no partner, with that side's columns. The caller closes the result.
func (r *Result) Unmatched(ctx context.Context, side spec.Side) (*Result, error) {
	if err := checkSide(side); err != nil {
		return nil, err
	}
	was := r.job.Options
	job := Job{Left: r.job.table(side), Right: r.job.table(side.Other()), Options: spec.Options{How: spec.AntiJoin,
		Keys: was.Keys, MatchBlank: was.MatchBlank, DateOrder: was.DateOrder, BadRows: was.BadRows,
		Left: *was.Reading(side), Right: *was.Reading(side.Other()), Mappers: was.Mappers, Memory: was.Memory}}
	for _, pair := range was.On {
		job.Options.On = append(job.Options.On, spec.KeyPair{Left: pair.Of(side), Right: pair.Of(side.Other())})
	}
	unmatched, err := r.engine.run(ctx, job, variant{quiet: true})
	if err == nil {
		unmatched.HasHeader = r.headers[side]
	}
	return unmatched, err
}
