package engine

import (
	"context"
	"path"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/program"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// CheckProgram runs the answer to an exercise in several ways, on the job's tables and on many small ones. Those are generated
// or, for spec.OpenExercise, drawn from the job's. The other exercises also take a job without tables. The workers need package starlark.
func (e *Engine) CheckProgram(ctx context.Context, job Job, exercise spec.Exercise, code string) (*report.Verdict, error) {
	args := program.CheckArgs{Exercise: exercise, Code: code}
	if exercise == spec.OpenExercise || len(job.Left.Files) > 0 {
		var err error
		args.Tables, args.IsCut, err = e.tablesToCheckOn(ctx, job)
		if err != nil {
			return nil, err
		}
	}
	var verdict report.Verdict
	if err := e.runCheck(ctx, program.CheckOp.Call(checkLabel, task.Scratch, args, &verdict)); err != nil {
		return nil, err
	}
	return &verdict, nil
}

// MakeRubric runs a teacher's solution on the job's tables, and on small ones that are drawn from them. The rubric is nil
// unless the solution passes: it must give the same rows in every way, and meet the demands. The workers need package starlark.
func (e *Engine) MakeRubric(ctx context.Context, job Job, solution string, demands spec.Demands) (*report.Rubric, *report.Verdict, error) {
	args := program.RubricArgs{Solution: solution, Demands: demands}
	for _, side := range job.givenSides() {
		table, rows, err := e.firstRowsOf(ctx, job.alone(side))
		if err != nil {
			return nil, nil, err
		}
		if int64(len(table.Rows)) < rows {
			return nil, nil, fault.New(fault.Limit, "a table of an assignment may have %s and %s, and this one has more",
				human.Count(report.MaxCaseRows, "row"), human.Size(report.MaxCaseBytes)).In(job.table(int(side)).Name).
				Try("Every hand-in runs on it several times. Give a part of it that has the cases that matter.")
		}
		args.Tables = append(args.Tables, table)
	}
	var result program.RubricResult
	if err := e.runCheck(ctx, program.RubricOp.Call(checkLabel, task.Scratch, args, &result)); err != nil {
		return nil, nil, err
	}
	return result.Rubric, &result.Verdict, nil
}

var checkLabel = task.Named(report.Check, "check code")

func (e *Engine) runCheck(ctx context.Context, call *task.Call) error {
	runner := e.programRunner(ctx, &Job{})
	defer e.running.Unlock()
	return forCaller(ctx, program.ExplainLoss(runner.Run(call)))
}

// alone is the job that only reads one of the tables.
func (j *Job) alone(side spec.Side) Job {
	return Job{Left: j.table(int(side)), Options: spec.Options{NoJoin: true, Left: *j.Options.Reading(side)}, Untraced: true}
}

// firstRowsOf returns as much of a job's result as a case may have, under its first table's name, and counts all its rows.
func (e *Engine) firstRowsOf(ctx context.Context, job Job) (first report.Sample, rows int64, err error) {
	result, err := e.Run(ctx, job)
	if err != nil {
		return first, 0, err
	}
	defer result.Close()
	stem, _, _ := strings.Cut(path.Base(job.Left.Name), ".")
	first = report.Sample{Name: stem + ".csv", Header: Names(result.Columns)}
	first.Rows, err = result.Rows(ctx, 0, report.MaxCaseRows)
	size := 0
	for i, row := range first.Rows {
		size += len(strings.Join(row, ","))
		if size > report.MaxCaseBytes {
			first.Rows = first.Rows[:i]
			break
		}
	}
	return first, result.Report.ResultRows, err
}

// tablesToCheckOn returns the job's tables or, if they are too large, a part of them in which left rows keep their partners.
func (e *Engine) tablesToCheckOn(ctx context.Context, job Job) (tables []report.Sample, isCut bool, err error) {
	for _, side := range job.givenSides() {
		table, rows, err := e.firstRowsOf(ctx, job.alone(side))
		if err != nil {
			return nil, false, err
		}
		tables = append(tables, table)
		if int64(len(table.Rows)) == rows {
			continue
		}
		if side == spec.Right {
			return tables, true, e.cutToPartners(ctx, job, tables)
		}
		isCut = true
	}
	return tables, isCut, nil
}

// cutToPartners leaves a few left rows, and the right rows that go with them by the likeliest key.
func (e *Engine) cutToPartners(ctx context.Context, job Job, tables []report.Sample) error {
	const leftRows = 100
	candidates, err := e.SuggestKeys(ctx, job, 0)
	if err != nil || len(candidates) == 0 {
		return err
	}
	left := &tables[spec.Left]
	left.Rows = left.Rows[:min(len(left.Rows), leftRows)]
	runner := e.newRunner(ctx)
	defer runner.Remove(task.Everything)
	blob, err := runner.Put("left", []byte(left.CSV()))
	if err != nil {
		return err
	}
	key := candidates[0].Pair
	tables[spec.Right], _, err = e.firstRowsOf(ctx, Job{Left: job.Right, Right: Table{Name: left.Name, Files: []File{{Name: left.Name, Blob: blob}}},
		Options: spec.Options{How: spec.SemiJoin, On: []spec.KeyPair{{Left: key.Right, Right: key.Left}}, Left: job.Options.Right, Right: spec.PlainReading()}})
	return err
}
