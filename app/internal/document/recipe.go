package document

import (
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// OpenRecipe replaces the steps. Each place awaits its table, and those that were in use go on hand.
// Verdicts stay with the joins and the searches for duplicates of the same numbers, as they are the user's work and no recipe's.
func (d *Document) OpenRecipe(name string, tree *spec.Tree) {
	joins, searches := d.Joins(), d.searches()
	*d = Document{LastID: d.LastID, Spare: d.OnHand(), Recipe: name, Settings: tree.Settings}
	d.addSaved(d.addBranch(nil), &tree.Branch)
	for _, step := range d.Steps() {
		step.Preset = step.Options
	}
	d.keepPlaceForSecondTable()
	handOverVerdicts(joins, d.Joins())
	handOverVerdicts(searches, d.searches())
}

func (d *Document) searches() []*Step {
	return lists.Only(d.Steps(), func(step *Step) bool { return step.Kind == spec.DuplicatesStep })
}

func handOverVerdicts(from, to []*Step) {
	for number := range min(len(from), len(to)) {
		to[number].Verdicts = from[number].Verdicts
	}
}

func (d *Document) addSaved(place ID, saved *spec.Branch) {
	source := &saved.Table
	reading := Reading{All: source.Reading, Own: source.Files, Aside: source.BadRows == spec.SkipBadRows}
	origin := source.Number
	if source.SameAs > 0 {
		origin = source.SameAs - 1
	}
	d.Branch(place).Table = &Table{Table: engine.Table{Name: source.Name}, Reading: reading, Preset: reading, Known: source.Columns,
		Awaited: true, Wanted: Wanted{Origin: origin}}
	for _, step := range saved.Steps {
		if step.Kind == spec.ReadStep {
			continue
		}
		id := d.Insert(Point{Branch: place}, step.Kind, step.Options)
		if step.With != nil {
			d.addSaved(d.Step(id).With, step.With)
			d.unfold(id)
		}
	}
}

// unfold makes steps of their own of a join's tests and new names, so that they can be seen and moved like any other.
func (d *Document) unfold(id ID) {
	b, index := d.Locate(id)
	place, join := b.ID, b.Steps[index]
	following := Point{Branch: place}
	if index+1 < len(b.Steps) {
		following.Before = b.Steps[index+1].ID
	}
	for side, at := range [2]Point{{place, id}, {Branch: join.With}} {
		if tests := join.InputTests(spec.Side(side)); tests != nil {
			d.Insert(at, spec.FilterStep, spec.Options{Where: tests, BlankKeys: join.BlankKeys, DateOrder: join.DateOrder, Decimal: join.Decimal})
		}
	}
	d.Step(id).LeftWhere = nil
	d.Step(id).RightWhere = nil
	// A column whose name the status takes must be renamed before that is added.
	if join.Rename != nil && !slices.ContainsFunc(join.Rename, func(r spec.Renaming) bool { return r.From == join.Status }) {
		d.Insert(following, spec.RenameStep, spec.Options{Rename: join.Rename})
		d.Step(id).Rename = nil
	}
}

// ForgetRecipe goes back to the default choices. The tables stay, and are joined in turn.
func (d *Document) ForgetRecipe() {
	old := d.Clone()
	d.Reset()
	d.Spare = old.Spare
	for number, place := range old.Places() {
		var table *Table
		if place.Table.Filled() {
			table = place.Table.Sheet("")
		}
		switch {
		case number == 0:
			d.Main().Table = table
		case number == 1 || table != nil:
			d.Step(d.AddJoin(Point{}, table)).Verdicts = old.JoinWith(place.ID).Verdicts
		}
	}
}
