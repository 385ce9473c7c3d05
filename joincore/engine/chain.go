package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// chain is a job whose tables are open and whose stages are all planned.
type chain struct {
	runner *task.Runner
	// opened has the left table, and then each stage's right one.
	opened []*source.Table
	stages []*stage
}

// stage is a planned stage, and what it runs with.
type stage struct {
	*plan.Stage
	*step.Context
	// keyIsGuessed says that the user named no key.
	keyIsGuessed bool
}

// planChain finds every mistake in the job's choices. The caller removes the runner's blobs, unless there is an error.
func (e *Engine) planChain(ctx context.Context, job *Job) (*chain, error) {
	steps, err := job.Options.Steps()
	if err != nil {
		return nil, err
	}
	if err := job.Options.CheckTables(2 + len(job.Then)); err != nil {
		return nil, err
	}
	c := &chain{runner: e.newRunner(ctx)}
	c.runner.ShareOut(cmp.Or(job.Options.Memory, e.Memory, DefaultMemory), job.Options.Mappers)
	c.runner.Observe, c.runner.Pace = job.Observe, job.Pace
	for number := range steps {
		if err := c.addStage(job, number, &steps[number]); err != nil {
			c.runner.Remove(task.Everything)
			return nil, inStep(number, err)
		}
	}
	return c, nil
}

func (c *chain) addStage(job *Job, number int, options *spec.Options) error {
	runner := c.runner.Within(fmt.Sprint("step", number+1))
	runner.Step = number
	defer runner.Remove(task.Temporary)
	s := &stage{Context: &step.Context{Runner: runner, Outcome: &step.Outcome{}, Options: options, Untraced: job.Untraced}}
	for _, t := range job.tablesOf(number) {
		if note := t.SubfolderNote(); note != "" {
			s.Note("%s", note)
		}
	}
	sources := job.sourcesOf(number)
	for _, g := range sources {
		noteUnusedReadings(&s.Log, g, *options.FileReadings(g.Side))
	}
	opened, err := source.Open(runner, &s.Log, sources...)
	if err != nil {
		return err
	}
	for _, t := range opened {
		t.Decimal, t.DateOrder = options.Decimal, options.DateOrder
	}
	c.opened = append(c.opened, opened...)
	left, right := c.opened[0].Columns, c.opened[number+1]
	if number > 0 {
		left = c.stages[number-1].Columns()
		left.Label, left.Role = fmt.Sprint("the result of step ", number), fault.LeftTable
	}
	s.SuggestKeys = func() ([]report.Candidate, error) { return source.SuggestFor(runner, options, left, right, c.opened) }
	if len(options.On) == 0 {
		if err := s.guessKey(left, right.Columns); err != nil {
			return err
		}
	}
	s.Stage, err = plan.New(options, job.Options.Step(number), left, right.Table)
	c.stages = append(c.stages, s)
	return err
}

// tablesOf lists the tables that a step opens.
func (j *Job) tablesOf(step int) []Table {
	if step == 0 {
		return []Table{j.Left, j.Right}
	}
	return j.Then[step-1 : step]
}

// sourcesOf lists the same tables with the choices on how they are read.
func (j *Job) sourcesOf(step int) []*source.Given {
	var sources []*source.Given
	tables := j.tablesOf(step)
	for i, side := range spec.Sides[len(spec.Sides)-len(tables):] {
		sources = append(sources, given(tables[i], j.Options.Step(step), side))
	}
	return sources
}

func given(t Table, options *spec.Options, side spec.Side) *source.Given {
	g := &source.Given{Name: t.Name, Side: side, SkipBad: options.BadRows == spec.SkipBadRows}
	var keys []string
	for _, pair := range options.On {
		keys = append(keys, pair.Of(side))
	}
	own := ownReadings(options, side)
	for _, file := range t.Files {
		name := t.MemberName(file)
		reading, hasOwn := own[name]
		if !hasOwn {
			reading = *options.Reading(side)
		}
		member := table.Member{Name: name, HasSiblings: len(t.Files) > 1, HasOwnReading: hasOwn}
		g.Files = append(g.Files, source.File{Blob: file.Blob, Name: file.Name, Role: side.Table(), Member: member, Reading: reading, Keys: keys, Known: file.known})
	}
	return g
}

func inStep(step int, err error) error {
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		return failure.InStep(step)
	}
	return err
}
