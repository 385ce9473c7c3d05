// Package run runs a plan, unit by unit, and keeps all that there is to know of that run.
package run

import (
	"io"
	"maps"
	"strconv"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// Run is one running of a plan. Its blobs lie under its runner's prefix.
type Run struct {
	// Root is the plan with its questions settled, and Rows its result.
	Root *plan.Node
	Rows *table.Table
	// Joins is by stage, and Accounts by the number of a table.
	Joins    map[int]*join.Finished
	Accounts map[int]*input.Account

	runner *task.Runner
	mode   step.Mode
	// suggest ranks the pairs of columns that could be a join's key.
	suggest  func(*plan.Node) ([]report.Candidate, error)
	outcomes map[int]*step.Outcome
	// counts has the rows that a node gave, if it does anything to rows.
	counts map[*plan.Node]int64
	// kept has the stored tables that joins took, in which their unmatched rows can be looked up later.
	kept  map[*plan.Node]*table.Table
	units int
	// earlier, if set, has run the first steps.
	earlier *Run
}

// New returns a run that has yet to Do its work. suggest may be nil for a replay.
func New(runner *task.Runner, mode step.Mode, suggest func(*plan.Node) ([]report.Candidate, error)) *Run {
	return &Run{runner: runner, mode: mode, suggest: suggest, Joins: map[int]*join.Finished{}, Accounts: map[int]*input.Account{},
		outcomes: map[int]*step.Outcome{}, counts: map[*plan.Node]int64{}, kept: map[*plan.Node]*table.Table{}}
}

// StartFrom has the run take the rows of another, whose Root its plan must have, and all that is known of them.
func (r *Run) StartFrom(earlier *Run) {
	r.earlier = earlier
	maps.Copy(r.Joins, earlier.Joins)
	maps.Copy(r.Accounts, earlier.Accounts)
	maps.Copy(r.outcomes, earlier.outcomes)
	maps.Copy(r.counts, earlier.counts)
	maps.Copy(r.kept, earlier.kept)
	r.kept[earlier.Root] = earlier.Rows
}

// IsEarlier reports whether a step was run by the run that this one started from.
func (r *Run) IsEarlier(node *plan.Node) bool {
	return r.earlier != nil && node.Step.Stage <= r.earlier.Root.Step.Stage
}

// Outcome returns what a stage has to tell.
func (r *Run) Outcome(stage int) *step.Outcome {
	if r.outcomes[stage] == nil {
		r.outcomes[stage] = &step.Outcome{}
	}
	return r.outcomes[stage]
}

// markOutcomes returns a function that takes back what has been told since, for work that starts again.
func (r *Run) markOutcomes() (forget func()) {
	before := map[int]step.Outcome{}
	for stage, outcome := range r.outcomes {
		before[stage] = *outcome
	}
	return func() {
		for stage, outcome := range r.outcomes {
			*outcome = before[stage]
		}
	}
}

// Budget is how the run shared out the machine.
func (r *Run) Budget() task.Budget { return r.runner.Budget }

// Do makes some of a node's columns. If stream is set, their rows go there, and Rows has only their count.
func (r *Run) Do(root *plan.Node, columns []int, stream io.Writer) (err error) {
	var done *plan.Node
	if r.earlier != nil {
		done = r.earlier.Root
	}
	r.Root, err = root.Settled(func(node *plan.Node) *step.Context { return r.context(node, r.runner) }, done)
	r.runner.Remove(task.Temporary)
	if err != nil {
		return err
	}
	last, err := plan.Fuse(r.Root, columns, r.kept)
	if err != nil {
		return err
	}
	r.Rows, _, err = r.runUnit(last, stream)
	if err == nil {
		r.tellOfActions()
	}
	return err
}

func (r *Run) context(node *plan.Node, runner *task.Runner) *step.Context {
	stage := node.Step.Stage
	return &step.Context{Runner: runner.InStage(stage), Outcome: r.Outcome(stage), Mode: r.mode, Kind: node.Step.Kind,
		Options: &node.Step.Options, SuggestKeys: func() ([]report.Candidate, error) { return r.suggest(node) }}
}

// runUnit returns a unit's table, and the runner that holds its blobs.
func (r *Run) runUnit(unit *plan.Unit, stream io.Writer) (*table.Table, *task.Runner, error) {
	w := &work{Run: r, Unit: unit}
	for _, in := range unit.Inputs {
		rows := in.Rows
		if in.From != nil {
			made, holder, err := r.runUnit(in.From, nil)
			if err != nil {
				return nil, nil, err
			}
			if unit.Join != nil {
				r.kept[in.Node] = made
			} else {
				defer holder.Remove(task.Rows)
			}
			rows = made
		}
		w.sources = append(w.sources, in.Over(rows))
	}
	r.units++
	runner := r.runner.Within(strconv.Itoa(r.units))
	defer runner.Remove(task.Temporary)
	out := &table.Collector{Store: runner.Store, Stream: stream}
	if unit.ChangesNoRow() {
		out.Parts = unit.Inputs[0].Rows.Parts
	} else if err := w.do(runner, out); err != nil {
		return nil, nil, err
	}
	rows := table.Stored(unit.Columns, out.Parts)
	r.counts[unit.Last] = rows.Rows
	return rows, runner, nil
}

// inStepOf says which step a fault is about.
func inStepOf(node *plan.Node, err error) error { return fault.InStep(node.Step.Stage, err) }
