// Package plan checks a job's steps against its tables' columns, and fuses them. It reads no row and
// runs no task, so every mistake in the choices is found before the first step runs. A run does not change a plan.
//
// A filter or a choice of columns after totals, a step.Standalone or a reading.Step cannot be fused into that, and costs a reading.
package plan

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/compute"
	"mrjoin/joincore/internal/step/duplicates"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/project"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/step/totals"
	"mrjoin/joincore/internal/step/unique"
	"mrjoin/joincore/internal/step/unpivot"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// planners has the package of each of spec.AllStepTypes that takes one table.
var planners = map[spec.StepKind]planner{
	spec.RenameStep:     planning(project.Rename),
	spec.UnpivotStep:    planning(unpivot.Plan),
	spec.AddStep:        planning(compute.Plan),
	spec.FilterStep:     planning(filter.Plan),
	spec.DuplicatesStep: planning(duplicates.Plan),
	spec.TotalsStep:     planning(totals.New),
	spec.SortStep:       planning(sorting.Plan),
	spec.UniqueStep:     planning(unique.Plan),
	spec.KeepStep:       planning(project.Keep),
	spec.ReadStep:       planning(project.All),
}

type planner func(*spec.Step, *table.Columns) (step.Step, error)

func planning[S step.Step](plan func(*spec.Step, *table.Columns) (S, error)) planner {
	return func(chosen *spec.Step, columns *table.Columns) (step.Step, error) { return plan(chosen, columns) }
}

// Node is a table, or a step with the nodes that it takes.
type Node struct {
	Columns *table.Columns

	// Table is set for a table.
	Table *table.Table

	// The rest is set for a step. A join has two inputs, and any other step one.
	Step    *spec.Step
	Planned step.Step
	Inputs  []*Node
}

// KeyFinder returns the key of a join that names none.
type KeyFinder func(join *spec.Step, inputs [2]*Node) ([]spec.KeyPair, error)

// NoKey is the KeyFinder of those who cannot look at rows.
func NoKey(*spec.Step, [2]*Node) ([]spec.KeyPair, error) {
	return nil, fault.New(fault.Column, "no key is named").Try("Say which columns are to match.")
}

// New plans a resolved branch. tables has the job's, by their numbers.
func New(branch *spec.Branch, tables []*table.Table, findKey KeyFinder) (*Node, error) {
	return Leaf(tables[branch.Table.Number]).Then(branch.Steps, tables, findKey)
}

// Then plans resolved steps that follow the node.
func (n *Node) Then(steps []spec.Step, tables []*table.Table, findKey KeyFinder) (*Node, error) {
	node := n
	for i, chosen := range steps {
		inputs := []*Node{node}
		if chosen.With != nil {
			right, err := New(chosen.With, tables, findKey)
			if err != nil {
				return nil, err
			}
			inputs = append(inputs, right)
		}
		var err error
		if chosen.With != nil && !chosen.NamesKey() {
			chosen.On, err = findKey(&chosen, [2]*Node(inputs))
		}
		if err == nil {
			node, err = newNode(&chosen, inputs, false)
		}
		if err != nil {
			return nil, fault.InStep(chosen.Stage, explainOrder(err, &chosen, steps[i+1:]))
		}
	}
	return node, nil
}

// explainOrder tells a user who names a total that the totals come only later in that stage.
func explainOrder(err error, failed *spec.Step, later []spec.Step) error {
	isTotal := func(ref string) bool {
		return slices.ContainsFunc(later, func(s spec.Step) bool {
			return s.Stage == failed.Stage && slices.ContainsFunc(s.Totals, func(t spec.Total) bool { return strings.HasPrefix(ref, string(t.Op)) })
		})
	}
	named := failed.Names(spec.Left)
	for _, renaming := range failed.Rename {
		named = append(named, renaming.From)
	}
	if failure, ok := errors.AsType[*fault.Error](err); ok && failure.Kind == fault.Column && slices.ContainsFunc(named, isTotal) {
		failure.Advice += ` The totals are made after this. To work on them, put the word "then" before that flag, at the end.`
	}
	return err
}

// Leaf returns the node of a table.
func Leaf(t *table.Table) *Node { return &Node{Columns: t.Columns, Table: t} }

// Joined plans a resolved join of two nodes.
func Joined(chosen *spec.Step, inputs [2]*Node) (*Node, error) {
	return newNode(chosen, inputs[:], false)
}

func newNode(chosen *spec.Step, inputs []*Node, isMarked bool) (_ *Node, err error) {
	node := &Node{Step: chosen, Inputs: inputs}
	switch plan := planners[chosen.Kind]; {
	case chosen.Kind == spec.JoinStep:
		node.Planned, err = join.Plan(chosen, [2]*table.Columns{inputs[spec.Left].As(spec.Left), inputs[spec.Right].As(spec.Right)}, isMarked)
	case plan != nil:
		node.Planned, err = plan(chosen, inputs[0].Columns)
	default:
		err = Unknown(node, "plan")
	}
	if err != nil {
		return nil, err
	}
	node.Columns = node.Planned.Columns()
	return node, nil
}

// Unknown is the fault of whatever meets a step that it does not know, and so must not pass over.
func Unknown(node *Node, verb string) *fault.Error {
	return fault.New(fault.Internal, "mrjoin does not know how to %s the step %q", verb, node.Step.Kind)
}

// Label is what messages call the node's rows.
func (n *Node) Label() string {
	if n.Step == nil {
		return n.Columns.Label
	}
	first := n
	onlyAdds := true
	for len(first.Inputs) == 1 {
		onlyAdds = onlyAdds && first.Step.Kind == spec.AddStep
		first = first.Inputs[0]
	}
	if first.Step == nil && onlyAdds {
		return first.Label() // The rows are still the file's, one for one.
	}
	if first.Step == nil {
		return fmt.Sprint(first.Label(), " after step ", n.Step.Stage+1)
	}
	return fmt.Sprint("the result of step ", n.Step.Stage+1)
}

// As returns the node's columns as those of one side of a join.
func (n *Node) As(side spec.Side) *table.Columns {
	if n.Step == nil {
		return n.Columns
	}
	columns := n.Columns.Copy()
	columns.Label = n.Label()
	columns.Role = side.Table()
	return columns
}

// Join returns the node's step if that is a join, and else nil.
func (n *Node) Join() *join.Step {
	joined, _ := n.Planned.(*join.Step)
	return joined
}

// Effect is what the node does to rows.
func (n *Node) Effect() spec.Effect {
	if n.Step == nil {
		return 0
	}
	return n.Step.Type().Rows
}

// All yields the node and all that it is made from, in the order in which they run.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.visit(yield) }
}

func (n *Node) visit(yield func(*Node) bool) bool {
	for _, input := range n.Inputs {
		if !input.visit(yield) {
			return false
		}
	}
	return yield(n)
}

// Joins lists those among All.
func (n *Node) Joins() (joins []*Node) {
	for node := range n.All() {
		if node.Join() != nil {
			joins = append(joins, node)
		}
	}
	return joins
}

// Has reports whether the node's rows are made from a table.
func (n *Node) Has(t *table.Table) bool {
	for node := range n.All() {
		if node.Table == t {
			return true
		}
	}
	return false
}

// LastJoin returns the nearest join that the node's rows went through as left ones, or nil, and what became of them since.
func (n *Node) LastJoin() (last *Node, since spec.Effect) {
	for ; n.Step != nil; n = n.Inputs[0] {
		if n.Join() != nil {
			return n, since
		}
		since |= n.Effect()
	}
	return nil, since
}

// Shown lists the columns that a result of the node has: neither the hidden ones, nor a margin without names and values.
func (n *Node) Shown() []int { return table.Every(n.Columns.Shown())[n.Columns.Margin:] }

// Needed has the columns that reach the node's result, or that a step names.
func (n *Node) Needed() map[table.ID]bool {
	needed := n.Named()
	for _, column := range n.Shown() {
		needed[n.Columns.ID(column)] = true
	}
	return needed
}

// Named has the columns that a step names.
func (n *Node) Named() map[table.ID]bool {
	named := map[table.ID]bool{}
	for node := range n.All() {
		for side, input := range node.Inputs {
			for _, ref := range node.Step.Names(spec.Side(side)) {
				if column, err := input.Columns.Find(ref); err == nil {
					named[input.Columns.ID(column)] = true
				}
			}
		}
	}
	return named
}
