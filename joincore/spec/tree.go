package spec

import (
	"iter"
	"slices"
)

// Tree is a job as steps over tables. The engine, recipes and Spark read it. Options are one way to write it.
type Tree struct {
	Branch
	// Settings has the choices for the whole job, and no others.
	Settings Options `json:"settings,omitzero"`
}

// Branch is a table, and what is done to it.
type Branch struct {
	Table Source `json:"table"`
	Steps []Step `json:"steps,omitempty"`
}

// Source is the place of one table in a job, and how its files are read.
type Source struct {
	KnownTable
	Reading Reading `json:"reading,omitzero"`
	// Files has those that are not read as the rest are.
	Files   []FileReading `json:"files,omitempty"`
	BadRows BadRows       `json:"bad_rows,omitempty"`

	// Number counts the job's tables from 0, as they are named. Stage and Side say where flags choose how it is read.
	Number int  `json:"-"`
	Stage  int  `json:"-"`
	Side   Side `json:"-"`
}

// KnownTable is what a recipe remembers of a table, to know it again.
type KnownTable struct {
	// Name is the one that it last had, without its folder.
	Name string `json:"name,omitempty"`
	// Columns are those that the job read or passed on.
	Columns []string `json:"columns,omitempty"`
	// SameAs, unless it is 0, counts from 1 to an earlier table that had the very same files. Those need be given only once.
	SameAs int `json:"same_as_table,omitempty"`
}

// Step is one thing that is done to the rows so far.
type Step struct {
	Kind StepKind `json:"do"`
	// Options has only those that its StepType takes.
	Options
	// With gives a join its right table.
	With *Branch `json:"with,omitempty"`

	// Stage is the one of Options.Stages that it was written in. Reports and remedies go by that number.
	Stage int `json:"-"`
	// Chosen is set by Tree.Resolved. It has the options without their defaults.
	Chosen *Options `json:"-"`
}

// AllSteps yields the steps in the order in which they run: a join comes after those of both its tables.
func (b *Branch) AllSteps() iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		for i := range b.Steps {
			step := &b.Steps[i]
			if step.With != nil {
				for inner := range step.With.AllSteps() {
					if !yield(inner) {
						return
					}
				}
			}
			if !yield(step) {
				return
			}
		}
	}
}

// Tables lists the tables in the order in which they are named.
func (b *Branch) Tables() []*Source {
	tables := []*Source{&b.Table}
	for _, step := range b.Steps {
		if step.With != nil {
			tables = append(tables, step.With.Tables()...)
		}
	}
	return tables
}

// UpToJoin returns the branch that ends with the join of a stage, or nil if that has none. It shares no step with b.
func (b *Branch) UpToJoin(stage int) *Branch {
	for i, step := range b.Steps {
		if step.With == nil {
			continue
		}
		if step.Stage == stage {
			return (&Branch{Table: b.Table, Steps: b.Steps[:i+1]}).clone()
		}
		if found := step.With.UpToJoin(stage); found != nil {
			return found
		}
	}
	return nil
}

func (b *Branch) clone() *Branch {
	cloned := &Branch{Table: b.Table, Steps: slices.Clone(b.Steps)}
	for i, step := range cloned.Steps {
		if step.With != nil {
			cloned.Steps[i].With = step.With.clone()
		}
	}
	return cloned
}

// NamedColumns lists, for each of Tables, the columns that it must have. Those that a step names after the
// columns have changed are not among them, as only the files tell where they come from.
func (b *Branch) NamedColumns() [][]string { return b.namedColumns(nil) }

// namedColumns takes the columns that a join names of the branch's rows.
func (b *Branch) namedColumns(byJoin []string) [][]string {
	named := [][]string{nil}
	isAsRead := true
	for i := range b.Steps {
		step := &b.Steps[i]
		if isAsRead {
			named[0] = append(named[0], step.Names(Left)...)
		}
		isAsRead = isAsRead && !step.Type().ChangesColumns
		if step.With != nil {
			named = append(named, step.With.namedColumns(step.Names(Right))...)
		}
	}
	if isAsRead {
		named[0] = append(named[0], byJoin...)
	}
	return named
}
