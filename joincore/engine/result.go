package engine

import (
	"context"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/inspect/marks"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Finished is the rows that a job or a user's program has made, and what its run tells of itself.
type Finished struct {
	*RowSet
	Report report.Report
	Trace  report.Trace
}

// Result is a finished job, which can also be asked about its steps. The tables that its joins read stay in the store until Close.
type Result struct {
	*Finished

	planned *planning
	run     *run.Run
}

func newResult(e *Engine, p *planning, finished *run.Run) *Result {
	r := &Result{planned: p, run: finished}
	r.Finished = &Finished{RowSet: e.newRowSet(p.runner, finished.Rows), Report: p.report(finished), Trace: p.trace(finished)}
	r.Columns = resultColumns(finished.Root, finished.Rows.Columns)
	if p.earlier != nil {
		r.restOn(p.earlier.RowSet)
	}
	r.marker = marks.New(finished, r.newRunner, &e.running)
	r.changes = findChanges(finished)
	r.lineage = lineage{run: finished, node: finished.Root, tag: r.tagRows}
	join, since := finished.Root.LastJoin()
	r.isMapSide = since&^spec.Drops == 0 && (join == nil || finished.Joins[join.Step.Stage].Plan.Reducers == 0)
	return r
}

// Export is RowSet.Export, but a workbook is as the job's WithReport or IntoWorkbook asks for it.
func (r *Result) Export(ctx context.Context, name spec.Format, keep []int) ([]Output, error) {
	if name == spec.XLSX && r.planned.tree.Settings.IntoWorkbook {
		return r.ExportIntoWorkbook(ctx, keep)
	}
	if name.HasSheets() && r.planned.tree.Settings.WithReport {
		return r.ExportWithReport(ctx, keep)
	}
	return r.RowSet.Export(ctx, name, keep)
}

// Tables lists the job's in the places that they took, which under a recipe need not be their given order.
func (r *Result) Tables() []Table { return r.planned.job.Tables() }

// lastJoin is the stage of the join that the report leads with, or the last one if there is none.
func (r *Result) lastJoin() int {
	if join, _ := r.run.Root.LastJoin(); join != nil {
		return join.Step.Stage
	}
	return r.run.Root.Step.Stage
}

// joined returns the join of a stage, once it has checked that there is one with such a side.
func (r *Result) joined(stage int, side spec.Side) (*plan.Node, error) {
	if side != spec.Left && side != spec.Right {
		return nil, fault.New(fault.Usage, "there is no side %d", side).Try("Choose spec.Left or spec.Right.")
	}
	for _, join := range r.run.Root.Joins() {
		if join.Step.Stage == stage {
			return join, nil
		}
	}
	return nil, noSuchJoin(stage, len(r.Report.Steps))
}

// rerunner has the budget that the job had.
func (r *Result) rerunner(ctx context.Context) *task.Runner {
	runner := r.newRunner(ctx)
	runner.Budget = r.run.Budget()
	return runner
}

// SidesOf lists the tables of joins that a column of the result has come through, the last first. Where a row lacks one of them, it lacks that cell.
func (r *Result) SidesOf(column int) (sides []StepSide) {
	id := r.rows.ID(column)
	for node := r.run.Root; node.Step != nil; {
		side := spec.Left
		if join := node.Join(); join != nil {
			at := slices.IndexFunc(join.Listed, func(c table.Column) bool { return c.ID == id })
			if at < 0 || join.Listed[at].Index == table.WorkedOut || join.IsFilledFromRight(join.Listed[at]) {
				break
			}
			side = join.Listed[at].Side
			sides = append(sides, StepSide{Step: node.Step.Stage, Side: side})
		}
		node = node.Inputs[side]
	}
	return sides
}
