package run

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// Carried says which columns a replay adds: the tags of some tables, and the marks of some joins.
type Carried struct {
	Tags  []*table.Table
	Marks []*plan.Node
}

// WithCarried plans the job again with those columns. What has none of them, and is still stored, will not run again.
func (r *Run) WithCarried(carried Carried) (*plan.Node, error) {
	isMarked := func(node *plan.Node) bool { return slices.Contains(carried.Marks, node) }
	isTagged := func(node *plan.Node) bool { return node.Step == nil && slices.Contains(carried.Tags, node.Table) }
	var carries func(*plan.Node) bool
	carries = func(node *plan.Node) bool {
		return isMarked(node) || isTagged(node) || !node.Effect().Has(spec.Merges) && slices.ContainsFunc(node.Inputs, carries)
	}
	return r.Root.Again(plan.Variation{IsMarked: isMarked, Table: func(node *plan.Node) *table.Table {
		switch {
		case isTagged(node):
			return node.Table.WithTags()
		case carries(node):
			return nil
		}
		return r.kept[node]
	}})
}

// FromStored plans one of this run's nodes again, so that what is still stored need not be made anew.
func (r *Run) FromStored(node *plan.Node) (*plan.Node, error) {
	return node.Again(plan.Variation{Table: func(node *plan.Node) *table.Table { return r.kept[node] }})
}

// Replay makes some columns of a plan that gives the same rows as one of this run's nodes. The runner must have the run's Budget.
func (r *Run) Replay(runner *task.Runner, of, again *plan.Node, columns []int) (*table.Table, error) {
	replay := New(runner, step.Mode{Untraced: true, IsReplay: true}, nil)
	if err := replay.Do(again, columns, nil); err != nil {
		return nil, err
	}
	if replay.Rows.Rows != r.Count(of) {
		return nil, fault.InputChanged("")
	}
	return replay.Rows, nil
}
