package engine

import (
	"context"
	"time"

	"mrjoin/joincore/executor"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/program"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// programMemory is a task's share for sorting, which leaves most of executor.CodeMemory to the user's code.
const programMemory = 32 << 20

// RunProgram runs a user's functions on a job's tables, of which the right one may have no files. Of its options,
// only the readings, Mappers, Reducers and SplitSize count. print, if set, takes the first lines that each task prints.
// The workers need package starlark.
func (e *Engine) RunProgram(ctx context.Context, job Job, code spec.Program, print func(line string)) (*Finished, error) {
	runner := e.programRunner(ctx, &job)
	defer e.running.Unlock()
	began := time.Now()
	c := &step.Context{Runner: runner, Outcome: &step.Outcome{}, Options: &job.Options, Mode: step.Mode{Untraced: job.Untraced}}
	rows, err := runProgram(c, &job, &program.Step{Program: code, Print: print})
	if err != nil {
		runner.Remove(task.Everything)
		return nil, forCaller(ctx, err)
	}
	runner.Remove(task.Temporary)
	result := &Finished{RowSet: e.newRowSet(runner, rows), Trace: c.Trace}
	result.isMapSide = c.Report.Plan.Strategy == spec.MapSide
	result.Trace.Spans = runner.Spans
	c.Report.Counters.LostAttempts = int64(len(runner.Lost()))
	addRemarks(&result.Report, "", 0, &c.Log)
	result.Report.Steps = []report.Step{c.Report}
	result.Report.Lead(c.Report)
	result.Report.Seconds = time.Since(began).Seconds()
	return result, nil
}

func runProgram(c *step.Context, job *Job, planned *program.Step) (*table.Table, error) {
	var given []*source.Given
	for _, side := range job.givenSides() {
		g, err := job.firstTable(side)
		if err != nil {
			return nil, err
		}
		given = append(given, g)
	}
	opened, err := source.Open(c.Runner, &c.Log, given...)
	if err != nil {
		return nil, err
	}
	if len(opened) > 1 {
		planned.Right = opened[spec.Right].Table
	}
	var out table.Collector
	if err := planned.Run(c, opened[spec.Left].Table, &out); err != nil {
		return nil, err
	}
	return table.Stored(planned.Columns(), out.Parts), nil
}

// programRunner waits for the engine to be free. The caller unlocks it.
func (e *Engine) programRunner(ctx context.Context, job *Job) *task.Runner {
	e.wanted.Store(true)
	e.running.Lock()
	runner := e.newRunner(ctx)
	if job.Options.Mappers > 0 {
		runner.Workers = job.Options.Mappers
	}
	runner.TaskMemory, runner.Program = programMemory, executor.CodeProgram
	runner.Observe, runner.InTurn = job.Observe, job.Repeatable
	return runner
}

func (j *Job) givenSides() []spec.Side {
	if len(j.Right.Files) == 0 {
		return spec.Sides[:1]
	}
	return spec.Sides[:]
}
