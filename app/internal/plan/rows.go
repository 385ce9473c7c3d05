package plan

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Rows is a point of the plan: a branch's table after so many of its steps.
type Rows struct {
	plan   *Plan
	Branch *Branch
	count  int
}

// Result returns the rows of the whole job.
func (p *Plan) Result() Rows { return p.Rows(document.Point{}) }

// Rows returns those at a point. If that has gone, they are the result.
func (p *Plan) Rows(at document.Point) Rows {
	b := p.Branch(at.Branch)
	if before := p.Step(at.Before); before != nil {
		return before.Before()
	}
	if b == nil || at.Before != 0 {
		b = p.Main
	}
	// New steps come before a join that still waits for its table.
	if waiting := p.Step(p.Document.WaitingJoin()); b == p.Main && waiting != nil {
		return waiting.Before()
	}
	return Rows{p, b, len(b.Steps)}
}

// Point is where they are in the document.
func (r Rows) Point() document.Point {
	if r.count == len(r.Branch.Steps) {
		return document.Point{Branch: r.Branch.ID}
	}
	return document.Point{Branch: r.Branch.ID, Before: r.Branch.Steps[r.count].ID}
}

// Count is how many of the branch's steps come before them, in force or not.
func (r Rows) Count() int { return r.count }

// IsResult reports whether no step in force follows.
func (r Rows) IsResult() bool {
	return r.Branch == r.plan.Main && !slices.ContainsFunc(r.Branch.Steps[r.count:], (*Step).IsInForce)
}

// Heading is nil while the columns are not known, and so while the rows cannot be made.
func (r Rows) Heading() *engine.Heading { return r.Branch.headingBefore(r.count) }

// Steps lists those of the branch that are in force up to here.
func (r Rows) Steps() []*Step { return lists.Only(r.Branch.Steps[:r.count], (*Step).IsInForce) }

// IsAsRead reports whether no step has been applied to the table.
func (r Rows) IsAsRead() bool { return r.Steps() == nil }

// LastJoin is the latest that the rows went through as left ones, or nil.
func (r Rows) LastJoin() *Step {
	for _, s := range slices.Backward(r.Steps()) {
		if s.Right != nil {
			return s
		}
	}
	return nil
}

// Last is the step just before the point, in force or not. It is nil if there is none.
func (r Rows) Last() *Step {
	if r.count == 0 {
		return nil
	}
	return r.Branch.Steps[r.count-1]
}

// Unhidden returns the rows before a last choice of columns. The grid makes that choice, so it needs no run.
// New steps go there too, and so can use a hidden column.
func (r Rows) Unhidden() Rows {
	if last := r.Last(); last != nil && last.Kind == spec.KeepStep {
		return last.Before()
	}
	return r
}

// Shown lists the columns of Unhidden that the rows have, in their order.
func (r Rows) Shown() []int {
	all := r.Unhidden()
	if all == r || !r.Last().IsInForce() {
		return Every(all.Heading())
	}
	chosen := r.Last().InForce
	if chosen.Drop == nil {
		return IndexesIn(all.Heading(), chosen.Keep)
	}
	dropped := IndexesIn(all.Heading(), chosen.Drop)
	return slices.DeleteFunc(Every(all.Heading()), func(index int) bool { return slices.Contains(dropped, index) })
}

// Trailing lists the steps before the point, the latest first, as far back as they leave the rows in their order and all columns alike.
func (r Rows) Trailing() (steps []*Step) {
	for _, s := range slices.Backward(r.Steps()) {
		steps = append(steps, s)
		if !slices.Contains([]spec.StepKind{spec.FilterStep, spec.RenameStep, spec.KeepStep}, s.Kind) {
			break
		}
	}
	return steps
}

// Check returns the fault that a run would find in a new step here, or nil.
func (r Rows) Check(kind spec.StepKind, options spec.Options) *fault.Error {
	if r.Heading() == nil {
		return fault.New(fault.Usage, "the tables are still being read")
	}
	// Its stage is none that has made a column so far.
	next := engine.NextStep{Step: spec.Step{Kind: kind, Options: options, Stage: r.plan.stages}, Settings: r.plan.Document.Settings}
	_, failure := r.Heading().After(next)
	if failure != nil {
		failure.Step = 0
	}
	return failure
}

// NextJoin is the first in force that the rows go into, or nil.
func (r Rows) NextJoin() *Step {
	for _, s := range r.Branch.Steps[r.count:] {
		if s.Right != nil && s.IsInForce() {
			return s
		}
	}
	return r.Branch.Join
}
