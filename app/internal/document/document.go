// Package document is the job as the user has made it: a tree of tables and steps. It knows no row and runs nothing.
// A document in the history is never changed. An edit gets a clone, in which it may replace any list but writes into none.
package document

import (
	"slices"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// ID tells a branch or a step from all others, wherever it is moved to. None has 0.
type ID int

// Document is all that the user has chosen.
type Document struct {
	// Branches starts with the one that gives the result. That always has a join, which may still lack its table.
	Branches []Branch
	// Spare are the tables on hand that no branch uses.
	Spare []*Table `json:"-"`
	// Settings has the choices for the whole job.
	Settings spec.Options
	// Recipe says where the choices came from, if they were loaded.
	Recipe string
	// Example is what an example chose. Those choices go when its tables do.
	Example spec.Options `json:",omitzero"`
	Goal    Goal         `json:",omitzero"`
	LastID  ID
}

// Branch is the place of a table, and what is done to that.
type Branch struct {
	ID ID
	// Table is nil in an empty place.
	Table *Table
	Steps []Step
}

// Step is one thing that is done to the rows so far.
type Step struct {
	ID   ID
	Kind spec.StepKind
	spec.Options
	// Preset is what a recipe chose. A new table gets these answers, not those given for the table before it.
	Preset spec.Options `json:",omitzero"`
	// Meant has the column that each name in the options stands for, on each side. Names shift, and a choice must stay with its column.
	Meant [2]map[string]engine.Identity

	// MayPause says that the user goes on without it, as a table lacks its column.
	MayPause bool `json:",omitempty"`

	// With is the branch that gives a join its right table.
	With ID `json:",omitempty"`
	// Layouts has those of a join's first passes.
	Layouts []key.Layout `json:",omitempty"`
	// IsGuess says that the key was a doubtful suggestion, which the user has not confirmed.
	IsGuess bool `json:",omitempty"`
	// Verdicts become Options.Pairs as far as they fit the key.
	Verdicts []Verdicts `json:",omitempty"`

	// Seen lists the columns that Keep was picked from. Others are new.
	Seen []string `json:",omitempty"`
}

// Point is the rows of a branch before one of its steps, or for Before 0 after them all. The zero Point is the result.
type Point struct{ Branch, Before ID }

// New returns a document with two empty places.
func New() *Document {
	d := &Document{}
	d.addBranch(nil)
	d.keepPlaceForSecondTable()
	return d
}

// Clone returns a document that can be edited.
func (d *Document) Clone() *Document {
	clone := *d
	clone.Branches = lists.Changed(d.Branches, func(b *Branch) { b.Steps = slices.Clone(b.Steps) })
	clone.Spare = slices.Clone(d.Spare)
	return &clone
}

// Main is the branch that gives the result.
func (d *Document) Main() *Branch { return &d.Branches[0] }

// Branch returns the one with an ID, or for 0 the main one. It is nil if there is none.
func (d *Document) Branch(id ID) *Branch {
	for i := range d.Branches {
		if id == 0 || d.Branches[i].ID == id {
			return &d.Branches[i]
		}
	}
	return nil
}

// Locate returns the branch of a step, and its index there. The branch is nil if there is no such step.
func (d *Document) Locate(id ID) (*Branch, int) {
	for i := range d.Branches {
		if index := d.Branches[i].IndexOf(id); index >= 0 {
			return &d.Branches[i], index
		}
	}
	return nil, -1
}

// IndexOf is -1 for a step that the branch does not have.
func (b *Branch) IndexOf(id ID) int {
	return slices.IndexFunc(b.Steps, func(step Step) bool { return step.ID == id })
}

// Step is nil if there is none with that ID.
func (d *Document) Step(id ID) *Step {
	if b, index := d.Locate(id); b != nil {
		return &b.Steps[index]
	}
	return nil
}

// Places lists the branches in the order in which a command names their tables.
func (d *Document) Places() []*Branch { return d.placesFrom(d.Main()) }

func (d *Document) placesFrom(b *Branch) []*Branch {
	places := []*Branch{b}
	for _, step := range b.Steps {
		if step.With != 0 {
			places = append(places, d.placesFrom(d.Branch(step.With))...)
		}
	}
	return places
}

// Tables lists those of Places.
func (d *Document) Tables() []*Table {
	return lists.Map(d.Places(), func(b *Branch) *Table { return b.Table })
}

// Steps lists them all, branch by branch.
func (d *Document) Steps() (steps []*Step) {
	for _, b := range d.Places() {
		for i := range b.Steps {
			steps = append(steps, &b.Steps[i])
		}
	}
	return steps
}

// Joins lists them in the order of their right tables' places.
func (d *Document) Joins() []*Step {
	return lists.Map(d.Places()[1:], func(b *Branch) *Step { return d.JoinWith(b.ID) })
}

// JoinWith returns the join that takes a branch's rows as its right table. It is nil for the main branch.
func (d *Document) JoinWith(branch ID) *Step {
	for i := range d.Branches {
		steps := d.Branches[i].Steps
		if at := slices.IndexFunc(steps, func(step Step) bool { return step.With == branch }); at >= 0 {
			return &steps[at]
		}
	}
	return nil
}

// JoinAt returns the join whose form shows a place.
func (d *Document) JoinAt(place ID) *Step {
	if join := d.JoinWith(place); join != nil {
		return join
	}
	return d.Joins()[0]
}

// IsEmpty reports whether there is neither a table nor a choice.
func (d *Document) IsEmpty() bool {
	hasTable := slices.ContainsFunc(d.Tables(), func(t *Table) bool { return t != nil })
	return !hasTable && !d.HasChoices() && len(d.Spare) == 0 && d.Recipe == ""
}

func (d *Document) newID() ID {
	d.LastID++
	return d.LastID
}

// addBranch leaves pointers to the other branches stale.
func (d *Document) addBranch(table *Table) ID {
	id := d.newID()
	d.Branches = append(d.Branches, Branch{ID: id, Table: table})
	return id
}
