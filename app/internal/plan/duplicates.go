package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/spec"
)

// FindsDuplicates reports whether that is the step's kind.
func (s *Step) FindsDuplicates() bool { return s.Kind == spec.DuplicatesStep }

// Keeping says which rows of each group of duplicates stay. The steps that follow the search do that, so a recipe holds it.
type Keeping struct {
	// OnlyOne is false if all rows stay.
	OnlyOne bool
	// Highest names the column whose highest value picks the row: the rows' numbers for the last, or a date. "" picks the first.
	Highest string
}

// FindDuplicates puts a search here, which numbers the rows, and keeps the first of each group.
func (r Rows) FindDuplicates(options spec.Options) Edit {
	options.RowColumn = r.freeName("row")
	return func(d *document.Document) {
		d.Insert(r.Point(), spec.DuplicatesStep, options)
		insertKeeping(d, r.Point(), "", options.RowColumn)
		insertHiding(d, r.Point(), options.RowColumn)
	}
}

// freeName returns a name that none of the columns has.
func (r Rows) freeName(name string) string {
	for r.Heading().Index(name) >= 0 {
		name += "_"
	}
	return name
}

// stampName is that of a column that says when a row was written.
var stampName = regexp.MustCompile(`(?i)updated|modified|created|changed|timestamp`)

// TellingColumns are those to find duplicates by, unless the user knows better: all but stamps, and a first one that only numbers the rows.
func (r Rows) TellingColumns() []string {
	refs := RefsOf(r.Heading(), Every(r.Heading()))
	if others := lists.Only(refs, func(ref string) bool { return !stampName.MatchString(ref) }); len(others) > 0 {
		refs = others
	}
	cells, _ := r.plan.FirstCells(r.Heading(), refs[0])
	isWords := func(cell string) bool {
		return !strings.ContainsAny(cell, "0123456789") || strings.ContainsAny(cell, " @")
	}
	if len(refs) > 1 && cells != nil && !slices.ContainsFunc(cells, isWords) && len(lists.Distinct(cells)) == len(cells) {
		return refs[1:]
	}
	return refs
}

func keepingSteps(highest, rowColumn string) []spec.Step {
	if highest == "" {
		return spec.KeepOneOfEach(nil, rowColumn)
	}
	return spec.KeepOneOfEach([]spec.SortKey{{Column: highest, Descending: true}}, rowColumn)
}

func insertKeeping(d *document.Document, at document.Point, highest, rowColumn string) {
	for _, step := range keepingSteps(highest, rowColumn) {
		d.Insert(at, step.Kind, step.Options)
	}
}

// insertHiding hides the columns that a search adds, so that the clean list has just its own.
func insertHiding(d *document.Document, at document.Point, rowColumn string) {
	d.Insert(at, spec.KeepStep, spec.Options{Drop: []string{rowColumn, spec.GroupColumn}})
}

// Keeping reads that from the steps that follow a search, and returns those too.
func (s *Step) Keeping() (Keeping, []*Step) {
	following := s.Branch.Steps[s.Index()+1:]
	keeping := Keeping{OnlyOne: true}
	if len(following) > 0 && len(following[0].Sort) > 0 {
		keeping.Highest = following[0].Sort[0].Column
	}
	wanted := keepingSteps(keeping.Highest, s.RowColumn)
	steps := following[:min(len(wanted), len(following))]
	isWanted := func(step *Step, want spec.Step) bool {
		return step.Kind == want.Kind && slices.Equal(step.Sort, want.Sort) && slices.Equal(step.Unique, want.Unique)
	}
	if !slices.EqualFunc(steps, wanted, isWanted) {
		return Keeping{}, nil
	}
	return keeping, steps
}

// NumberColumn names the column that has the rows' numbers, or would have them.
func (s *Step) NumberColumn() string { return cmp.Or(s.RowColumn, s.Before().freeName("row")) }

// SetKeeping replaces those steps. The search's own columns are shown while all rows stay.
func (s *Step) SetKeeping(keeping Keeping) Edit {
	old, steps := s.Keeping()
	rest := Rows{s.plan, s.Branch, s.Index() + 1 + len(steps)}
	return func(d *document.Document) {
		d.Step(s.ID).RowColumn = s.NumberColumn()
		for _, step := range steps {
			d.Remove(step.ID)
		}
		if keeping.OnlyOne {
			insertKeeping(d, rest.Point(), keeping.Highest, s.NumberColumn())
		}
		next := s.plan.Step(rest.Point().Before)
		switch {
		case keeping.OnlyOne && !old.OnlyOne:
			insertHiding(d, rest.Point(), s.NumberColumn())
		case !keeping.OnlyOne && next != nil && slices.Equal(next.hidden(), []string{s.RowColumn, spec.GroupColumn}):
			d.Remove(next.ID)
		}
	}
}
