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
	// headsOnly says that the chain will not run, so that its tables need not be decoded.
	headsOnly bool
}

// stage is a planned stage, and what it runs with.
type stage struct {
	*plan.Stage
	*step.Context
	// left describes the table that the stage takes.
	left *table.Columns
	// keyIsGuessed says that the user named no key.
	keyIsGuessed bool
}

// planChain finds every mistake in the job's choices. The caller removes the runner's blobs, unless there is an error.
func (e *Engine) planChain(ctx context.Context, job *Job) (*chain, error) {
	steps, err := job.steps()
	if err != nil {
		return nil, err
	}
	c := &chain{runner: e.newRunner(ctx)}
	c.runner.ShareOut(cmp.Or(job.Options.Memory, e.Memory, DefaultMemory), job.Options.Mappers)
	c.runner.Observe, c.runner.Pace, c.runner.InTurn = job.Observe, job.Pace, job.Repeatable
	for number := range steps {
		if err := c.addStage(job, number, &steps[number]); err != nil {
			c.runner.Remove(task.Everything)
			return nil, c.withWarnings(inStep(number, err))
		}
	}
	return c, nil
}

// steps checks the job's choices, and that it has a table for each step.
func (j *Job) steps() ([]spec.Options, error) {
	steps, err := j.Options.Steps()
	if err != nil {
		return nil, err
	}
	return steps, j.Options.CheckTables(2 + len(j.Then))
}

func (c *chain) addStage(job *Job, number int, options *spec.Options) (err error) {
	if err := c.openStage(job, number, options); err != nil {
		return err
	}
	s, right := c.last(), c.opened[number+1]
	defer s.Remove(task.Temporary)
	if !options.NamesKey() {
		if err := s.guessKey(s.left, right.Columns); err != nil {
			return err
		}
	}
	s.Stage, err = plan.New(options, job.Options.Step(number), s.left, right.Table)
	return err
}

// openStage adds a stage whose tables are open, but which is not planned yet.
func (c *chain) openStage(job *Job, number int, options *spec.Options) error {
	runner := c.runner.Within(fmt.Sprint("step", number+1))
	runner.Step = number
	s := &stage{Context: &step.Context{Runner: runner, Outcome: &step.Outcome{}, Options: options, Untraced: job.Untraced, SecondarySort: job.SecondarySort}}
	opened, err := c.openTables(job, s)
	if err != nil {
		return err
	}
	for _, t := range opened {
		t.Step = number
		t.Decimal = options.Decimal
		t.DateOrder = options.DateOrder
	}
	c.opened = append(c.opened, opened...)
	s.left = c.leftOf(number)
	s.SuggestKeys = func() ([]report.Candidate, error) {
		return source.SuggestFor(runner, options, s.left, c.opened[number+1], c.opened)
	}
	c.stages = append(c.stages, s)
	return nil
}

// leftOf describes the table that a stage takes.
func (c *chain) leftOf(number int) *table.Columns {
	if number == 0 {
		return c.opened[0].Columns
	}
	left := c.stages[number-1].Columns()
	left.Label = fmt.Sprint("the result of step ", number)
	left.Role = fault.LeftTable
	return left
}

func (c *chain) openTables(job *Job, s *stage) ([]*source.Table, error) {
	sources := job.sourcesOf(s.Step)
	if c.headsOnly {
		return source.OpenHeads(s.Runner, sources...)
	}
	for i, t := range job.tablesOf(s.Step) {
		if note := t.SubfolderNote(); note != "" {
			s.Note("%s", note)
		}
		noteUnusedReadings(&s.Log, sources[i], *s.Options.FileReadings(sources[i].Side))
	}
	return source.Open(s.Runner, &s.Log, sources...)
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
	g := &source.Given{Name: t.Name, Side: side, SkipBad: options.BadRows == spec.SkipBadRows, Tests: options.InputTests(side),
		Hidden: t.hiddenTables(), Refusal: t.Check()}
	var keys []string
	for _, pair := range options.KeyPairs() {
		keys = append(keys, pair.Of(side))
	}
	keys = append(keys, options.Condition().Of(side)...)
	own := ownReadings(options, side)
	fileColumn := fileColumnOf(options, side)
	for _, file := range t.Files {
		name := t.MemberName(file)
		reading, hasOwn := own[name]
		if !hasOwn {
			reading = *options.Reading(side)
		}
		reading.FileColumn = fileColumn
		member := table.Member{Name: name, HasSiblings: len(t.Files) > 1, HasOwnReading: hasOwn, IsTable: len(t.Files) == 1 && file.Name == t.Name}
		g.Files = append(g.Files, source.File{Blob: file.Blob, Name: file.Name, Role: side.Table(), Member: member, Reading: reading, Keys: keys, Known: file.known})
	}
	return g
}

func inStep(step int, err error) error {
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		_ = failure.InStep(step) // err stays, as what wraps the fault may ask for twins.
	}
	return err
}
