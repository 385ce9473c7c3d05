package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// planning is a job on its way to a plan: its tables are opened, and the keys that it leaves out are guessed.
type planning struct {
	runner *task.Runner
	job    *Job
	// tree is resolved. opened is by the number of a table, and logs and isGuessed are by stage.
	tree      spec.Tree
	opened    []*source.Table
	logs      map[int]*remark.Log
	isGuessed map[int]bool
	// headsOnly says that the job will not run, so that its tables need not be decoded.
	headsOnly bool
	root      *plan.Node
	// earlier, if set, is the result of the job's first stages.
	earlier *Result
}

func newPlanning(runner *task.Runner, job *Job) *planning {
	return &planning{runner: runner, job: job, opened: make([]*source.Table, job.Options.TableCount()),
		logs: map[int]*remark.Log{}, isGuessed: map[int]bool{}}
}

// plan finds every mistake in the job's choices. The caller removes the runner's blobs, unless there is an error.
func (e *Engine) plan(ctx context.Context, job *Job, earlier *Result) (*planning, error) {
	runner := e.newRunner(ctx)
	runner.ShareOut(cmp.Or(job.Options.Memory, e.Memory, DefaultMemory), job.Options.Mappers)
	runner.Observe = job.Observe
	runner.Pace = job.Pace
	runner.InTurn = job.Repeatable
	if job.GivesWay {
		giveWay(runner, 1)
	}
	p := newPlanning(runner, job)
	if earlier != nil {
		p.earlier = earlier
		copy(p.opened, earlier.planned.opened)
	}
	if err := p.planAll(); err != nil {
		runner.Remove(task.Everything)
		return nil, withWarnings(err, p.remarks(p.log))
	}
	return p, nil
}

func (p *planning) planAll() error {
	tree, err := p.job.Options.Tree()
	if err != nil {
		return err
	}
	if p.tree, err = tree.Resolved(); err != nil {
		return err
	}
	if err := p.job.Options.CheckTables(len(p.job.Tables())); err != nil {
		return err
	}
	if err := p.placeTables(); err != nil {
		return err
	}
	if err := p.open(); err != nil {
		return err
	}
	p.warnOfOtherTables()
	if p.root, err = p.planBranch(&p.tree.Branch); err != nil {
		return err
	}
	return p.keepNames()
}

func (p *planning) log(stage int) *remark.Log {
	if p.logs[stage] == nil {
		p.logs[stage] = &remark.Log{}
	}
	return p.logs[stage]
}

// open opens the tables of one stage at a time.
func (p *planning) open() error {
	byStage := map[int][]place{}
	for _, at := range placesOf(&p.tree.Branch) {
		if p.opened[at.Number] == nil {
			byStage[at.Stage] = append(byStage[at.Stage], at)
		}
	}
	for _, stage := range slices.Sorted(maps.Keys(byStage)) {
		opened, err := p.openStage(stage, byStage[stage])
		if err != nil {
			return fault.InStep(stage, err)
		}
		for _, t := range opened {
			p.opened[t.Number] = t
		}
	}
	return nil
}

func (p *planning) openStage(stage int, places []place) ([]*source.Table, error) {
	runner, log := p.runner.Within(fmt.Sprint("open", stage)).InStage(stage), p.log(stage)
	defer runner.Remove(task.Temporary)
	var given []*source.Given
	for _, at := range places {
		t := p.job.table(at.Number)
		g := at.given(t)
		given = append(given, g)
		if note := t.SubfolderNote(); note != "" {
			log.Note("%s", note)
		}
		noteUnusedReadings(log, g, at.Files)
	}
	if p.headsOnly {
		return source.OpenHeads(runner, given...)
	}
	return source.Open(runner, log, given...)
}

// tables lists the opened ones by their numbers.
func (p *planning) tables() []*table.Table {
	tables := make([]*table.Table, len(p.opened))
	for number, opened := range p.opened {
		if opened != nil {
			tables[number] = opened.Table
		}
	}
	return tables
}

func (p *planning) planBranch(branch *spec.Branch) (*plan.Node, error) {
	tables := p.tables()
	if p.earlier != nil {
		return p.earlier.run.Root.Then(branch.Steps[len(p.earlier.planned.tree.Steps):], tables, p.guessKey)
	}
	return plan.New(branch, tables, p.guessKey)
}

// suggest ranks the pairs of columns that could be a join's key.
func (p *planning) suggest(join *spec.Step, inputs [2]*plan.Node) ([]report.Candidate, error) {
	runner := p.runner.Within("suggest").InStage(join.Stage)
	defer runner.Remove(task.Everything)
	return source.SuggestFor(runner, &join.Options, [2]*table.Columns{inputs[spec.Left].Columns, inputs[spec.Right].Columns}, p.opened)
}

// upToKey plans the job as far as it bears on one stage's key: the steps that make its two tables, and how
// it takes their rows. A mistake in the rest must not keep the user from choosing the key.
func (p *planning) upToKey(stage int) (join *spec.Step, inputs [2]*plan.Node, _ error) {
	whole, err := p.job.Options.Tree()
	if err != nil {
		return nil, inputs, err
	}
	branch := whole.UpToJoin(stage)
	if branch == nil {
		return nil, inputs, noSuchJoin(stage, len(p.job.Options.Stages()))
	}
	last := len(branch.Steps) - 1
	o := &branch.Steps[last].Options
	*o = spec.Options{LeftWhere: o.LeftWhere, RightWhere: o.RightWhere, LeftCombine: o.LeftCombine, RightCombine: o.RightCombine,
		On: o.On, Keys: o.Keys, Rules: o.Rules, BlankKeys: o.BlankKeys, MatchBlank: o.MatchBlank, DateOrder: o.DateOrder, Decimal: o.Decimal}
	if p.tree, err = (&spec.Tree{Branch: *branch}).Resolved(); err != nil {
		return nil, inputs, err
	}
	if err := p.open(); err != nil {
		return nil, inputs, err
	}
	join = &p.tree.Steps[last]
	for side, before := range [2]*spec.Branch{{Table: p.tree.Table, Steps: p.tree.Steps[:last]}, join.With} {
		if inputs[side], err = p.planBranch(before); err != nil {
			return nil, inputs, err
		}
	}
	return join, inputs, nil
}

func noSuchJoin(stage, stages int) *fault.Error {
	if stage >= 0 && stage < stages {
		return fault.New(fault.Usage, "there is no join to ask about").InStep(stage)
	}
	return fault.New(fault.Usage, "there is no step %d", stage).Try("The job has " + human.Count(stages, "step") + ", counted from 0.")
}
