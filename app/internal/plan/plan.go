// Package plan is a document as it would run now: the columns at each point, the steps that are in force, and their jobs.
// It is derived anew after every change, and reads no row.
package plan

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Answers gives what only the files can tell. What is not known yet is asked for, and leads to another plan.
type Answers interface {
	// Look returns the head of a place's table, or of one of its files.
	Look(d *document.Document, place document.ID, member string) Look
	// Suggest ranks the keys for the last join of a job.
	Suggest(job *Job) (candidates []report.Candidate, isAnswered bool)
}

// Look is what is known of a table's head.
type Look struct {
	// Preview is nil at first. While Stale, it is that of the same files as they were read before.
	Preview *engine.Preview
	Stale   bool
	// Heading is nil while the columns are not known.
	Heading *engine.Heading
}

// Plan is derived from a document.
type Plan struct {
	// Document is the one that it is derived from, with the names in its choices brought up to date.
	Document *document.Document
	Main     *Branch
	// Steps has them all, in the order in which they run.
	Steps []*Step

	branches map[document.ID]*Branch
	answers  Answers
	// stages counts the steps in force so far.
	stages int
}

// Branch is a planned table with its steps.
type Branch struct {
	ID    document.ID
	Table *document.Table
	Look  Look
	Steps []*Step
	// Join takes its rows as a right table. It is nil for the main branch.
	Join *Step

	signature string
}

// New derives the plan. The document stays as it is.
func New(d *document.Document, answers Answers) *Plan {
	p := &Plan{Document: d.Clone(), branches: map[document.ID]*Branch{}, answers: answers}
	p.Main = p.planBranch(p.Document.Main(), nil)
	return p
}

func (p *Plan) planBranch(chosen *document.Branch, join *Step) *Branch {
	b := &Branch{ID: chosen.ID, Table: chosen.Table, Look: p.answers.Look(p.Document, chosen.ID, ""), Join: join}
	b.signature = p.signTable(b)
	p.branches[b.ID] = b
	for i := range chosen.Steps {
		s := &Step{Step: &chosen.Steps[i], Branch: b, plan: p}
		s.In[spec.Left] = b.headingBefore(i)
		b.Steps = append(b.Steps, s)
		if s.With != 0 {
			s.Right = p.planBranch(p.Document.Branch(s.With), s)
			s.In[spec.Right] = s.Right.headingBefore(len(s.Right.Steps))
		}
		s.settle()
		p.Steps = append(p.Steps, s)
	}
	return b
}

// isIdle reports whether the join that would take its rows is paused for want of a table.
func (b *Branch) isIdle() bool { return b.Join != nil && (b.Table == nil || b.Join.Branch.isIdle()) }

// headingBefore is nil while the columns at that point are not known.
func (b *Branch) headingBefore(index int) *engine.Heading {
	if index == 0 {
		return b.Look.Heading
	}
	return b.Steps[index-1].Out
}

// Branch returns the one with an ID, or for 0 the main one. It is nil if there is none.
func (p *Plan) Branch(id document.ID) *Branch {
	if id == 0 {
		return p.Main
	}
	return p.branches[id]
}

// Step is nil if there is none with that ID.
func (p *Plan) Step(id document.ID) *Step {
	if at := slices.IndexFunc(p.Steps, func(s *Step) bool { return s.ID == id }); at >= 0 {
		return p.Steps[at]
	}
	return nil
}

// Places lists the branches in the order in which a command names their tables.
func (p *Plan) Places() []*Branch {
	return lists.Map(p.Document.Places(), func(b *document.Branch) *Branch { return p.branches[b.ID] })
}

// Joins lists them in the order in which they run.
func (p *Plan) Joins() []*Step {
	return lists.Only(p.Steps, func(s *Step) bool { return s.Right != nil })
}

// HasJoin reports whether one is in force. Without any, the job is on one table.
func (p *Plan) HasJoin() bool { return slices.ContainsFunc(p.Joins(), (*Step).IsInForce) }

// IsNumbered reports whether the job has several steps, which messages then tell apart by their numbers.
func (p *Plan) IsNumbered() bool { return p.stages > 1 }

// Ready reports whether the whole job can run.
func (p *Plan) Ready() bool { return p.Result().Heading() != nil }

// Waiting reports whether a table is still being read, or a key looked for.
func (p *Plan) Waiting() bool {
	return slices.ContainsFunc(p.Places(), func(b *Branch) bool { return b.Look.Stale }) ||
		slices.ContainsFunc(p.Steps, func(s *Step) bool { return s.Key.isAwaited })
}

// Faulty returns the first step in whose choices a run would find a fault, or nil.
func (p *Plan) Faulty() *Step {
	if at := slices.IndexFunc(p.Steps, func(s *Step) bool { return s.Fault != nil }); at >= 0 {
		return p.Steps[at]
	}
	return nil
}

// Fault is that step's, or nil.
func (p *Plan) Fault() *fault.Error {
	if faulty := p.Faulty(); faulty != nil {
		return faulty.Fault
	}
	return nil
}

// isStrict is true under a recipe. That is a promise about the result, so none of its steps may be passed over.
func (p *Plan) isStrict() bool { return p.Document.Recipe != "" }
