package plan

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
)

// Variation says how a plan differs from the one that it is made from. Either function may be nil.
type Variation struct {
	// Table returns the one that stands in for a node, or nil. It may have more hidden columns.
	Table func(*Node) *table.Table
	// IsMarked says that a join is to carry each row's status.
	IsMarked func(*Node) bool
}

// Again plans the same steps anew, over the tables as they are now.
func (n *Node) Again(varied Variation) (*Node, error) {
	if varied.Table != nil {
		if t := varied.Table(n); t != nil {
			return Leaf(t), nil
		}
	}
	if n.Step == nil {
		return Leaf(n.Table), nil
	}
	inputs := make([]*Node, len(n.Inputs))
	for i, input := range n.Inputs {
		again, err := input.Again(varied)
		if err != nil {
			return nil, err
		}
		inputs[i] = again
	}
	node, err := newNode(n.Step, inputs, varied.IsMarked != nil && varied.IsMarked(n))
	return node, fault.InStep(n.Step.Stage, err)
}

// Settled returns the plan with each step's questions answered. contextOf gives what a step runs with.
// done may be nil, or a node that is settled already.
func (n *Node) Settled(contextOf func(*Node) *step.Context, done *Node) (*Node, error) {
	if n == done {
		return n, nil
	}
	settled := *n
	settled.Inputs = make([]*Node, len(n.Inputs))
	var err error
	for i, input := range n.Inputs {
		if settled.Inputs[i], err = input.Settled(contextOf, done); err != nil {
			return nil, err
		}
	}
	if settler, ok := n.Planned.(step.Settler); ok {
		if settled.Planned, err = settler.Settled(contextOf(n)); err != nil {
			return nil, fault.InStep(n.Step.Stage, err)
		}
	}
	return &settled, nil
}
