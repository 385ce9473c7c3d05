package document

import (
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/spec"
)

// Insert puts a new step at a point, and returns its ID. A join gets an empty place for its right table.
func (d *Document) Insert(at Point, kind spec.StepKind, options spec.Options) ID {
	step := Step{ID: d.newID(), Kind: kind, Options: options}
	if kind == spec.JoinStep {
		step.With = d.addBranch(nil)
	}
	b := d.Branch(at.Branch)
	index := b.IndexOf(at.Before)
	if index < 0 {
		index = len(b.Steps)
	}
	b.Steps = slices.Insert(b.Steps, index, step)
	return step.ID
}

// AddJoin joins the rows at a point with one more table, which may be nil for now. It returns the join.
func (d *Document) AddJoin(at Point, table *Table) ID {
	id := d.WaitingJoin()
	if id == 0 || at != (Point{}) && at.Before != id {
		id = d.Insert(at, spec.JoinStep, spec.Options{})
	}
	d.use(d.Step(id).With, table)
	return id
}

// WaitingJoin returns the last step if it is a join that has neither a table nor word of one, and else 0.
func (d *Document) WaitingJoin() ID {
	steps := d.Main().Steps
	if last := steps[len(steps)-1]; last.With != 0 && d.Branch(last.With).Table == nil {
		return last.ID
	}
	return 0
}

// Remove takes a step out. The tables that only it took stay on hand.
func (d *Document) Remove(id ID) {
	if with := d.Step(id).With; with != 0 {
		var gone []ID
		for _, place := range d.placesFrom(d.Branch(with)) {
			gone = append(gone, place.ID)
		}
		for _, place := range gone {
			d.use(place, nil)
		}
		d.Branches = lists.Only(d.Branches, func(b Branch) bool { return !slices.Contains(gone, b.ID) })
	}
	b, index := d.Locate(id)
	b.Steps = lists.Without(b.Steps, index)
	if len(d.Steps()) == 0 {
		d.Recipe = ""
	}
	d.keepPlaceForSecondTable()
}

func (d *Document) keepPlaceForSecondTable() {
	if len(d.Branches) == 1 {
		d.Insert(Point{}, spec.JoinStep, spec.Options{})
	}
}

// CanMove reports whether a step has a neighbour in its branch, before it for -1 and after it for 1.
func (d *Document) CanMove(id ID, by int) bool {
	b, index := d.Locate(id)
	return index+by >= 0 && index+by < len(b.Steps)
}

// Move has a step change places with that neighbour.
func (d *Document) Move(id ID, by int) {
	if b, index := d.Locate(id); d.CanMove(id, by) {
		b.Steps[index], b.Steps[index+by] = b.Steps[index+by], b.Steps[index]
	}
}

// SetWithReport chooses whether a workbook also has the unmatched rows and a summary.
func (d *Document) SetWithReport(on bool) {
	d.Settings.WithReport = on
	if on {
		d.Settings.IntoWorkbook = false
		d.allowSheets()
	}
}

// SetIntoWorkbook chooses whether the recipe and the command write into a copy of the first table's workbook.
func (d *Document) SetIntoWorkbook(on bool) {
	d.Settings.IntoWorkbook = on
	if on {
		d.Settings.WithReport = false
		d.allowSheets()
	}
}

func (d *Document) allowSheets() {
	if !d.Settings.Format.HasSheets() {
		d.Settings.Format = ""
	}
}

// RestoreGuard takes back a "go on anyway" that is not a recipe's.
func (s *Step) RestoreGuard() { s.AllowLarge = s.AllowLarge && s.Preset.AllowLarge }

// after lists the steps that the rows of a place go through.
func (d *Document) after(place ID) []*Step {
	var steps []*Step
	for b, first := d.Branch(place), 0; b != nil; {
		for i := first; i < len(b.Steps); i++ {
			steps = append(steps, &b.Steps[i])
		}
		join := d.JoinWith(b.ID)
		if join == nil {
			break
		}
		b, first = d.Locate(join.ID)
	}
	return steps
}
