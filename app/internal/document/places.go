package document

import (
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/spec"
)

// OnHand lists every table once: those in use, and then the spare ones.
func (d *Document) OnHand() []*Table {
	var tables []*Table
	for _, table := range slices.Concat(d.Tables(), d.Spare) {
		if table.Filled() && !slices.Contains(tables, table) {
			tables = append(tables, table)
		}
	}
	return tables
}

// HasOwnTables reports whether any is not an example's.
func (d *Document) HasOwnTables() bool {
	return slices.ContainsFunc(d.OnHand(), func(table *Table) bool { return !table.Example })
}

// HasFilesOf reports whether another document has the same places, with the same files.
func (d *Document) HasFilesOf(other *Document) bool {
	return slices.EqualFunc(d.Places(), other.Places(), func(a, b *Branch) bool { return a.ID == b.ID && a.Table.HasFilesOf(b.Table) })
}

// Sharing lists a place and all others that have its files. They get new ones together.
func (d *Document) Sharing(place ID) []ID {
	table, places := d.Branch(place).Table, []ID{place}
	for _, other := range d.Places() {
		if other.ID != place && table != nil && table.HasFilesOf(other.Table) {
			places = append(places, other.ID)
		}
	}
	return places
}

// Put gives new files to a place, and to those that share its own. The steps stay, as next month's file needs the same.
func (d *Document) Put(place ID, table *Table) { d.PutAll(Placement{place, table}) }

// Placement is a table for a place.
type Placement struct {
	Place ID
	Table *Table
}

// PutAll is Put for several places at once, which may exchange their files. Those files are then spare no more.
func (d *Document) PutAll(placements ...Placement) {
	before := d.Clone()
	for _, next := range placements {
		aimed := before.Branch(next.Place).Table
		for _, shared := range before.Sharing(next.Place) {
			old := before.Branch(shared).Table
			isOtherSheet := shared != next.Place && old.All.Sheet != aimed.All.Sheet
			if !isOtherSheet || old.Name == "" || holdsAlike(old.Name, next.Table.Name) {
				d.put(shared, next.Table)
			}
		}
		d.Spare = lists.Only(d.Spare, func(spare *Table) bool { return !spare.HasFilesOf(next.Table) })
	}
}

func (d *Document) put(place ID, table *Table) {
	b := d.Branch(place)
	old := b.Table
	b.Table = table
	if old == nil {
		return
	}
	b.Table = table.Revised(func(t *Table) {
		if t.All == (spec.Reading{}) {
			t.Reading = old.handOn(table)
		}
		t.Preset = old.Preset
		t.Known = old.Known
		if old.AsksFor(table) {
			t.resume(old)
		}
	})
	if !old.AsksFor(table) {
		d.forgetAnswers(place, old)
	}
}

// handOn returns the reading for the table that takes this one's place.
func (t *Table) handOn(next *Table) Reading {
	if t.AsksFor(next) {
		return t.forOtherFiles()
	}
	reading := t.Preset.forOtherFiles()
	if t.Example || t.All == t.Preset.All {
		return reading
	}
	wishes := wishesOf(t.All)
	reading.All.KeepTotals = wishes.KeepTotals
	reading.All.FillDown = wishes.FillDown
	reading.All.FileColumn = wishes.FileColumn
	if holdsAlike(t.Name, next.Name) {
		reading.All.Sheet = wishes.Sheet
	}
	return reading
}

// forgetAnswers takes back the choices that were made because of what a table held.
func (d *Document) forgetAnswers(place ID, old *Table) {
	if old.Example {
		d.leaveExample()
	}
	// Pairing off is the job itself, and no answer to a repeated key.
	if join := d.JoinWith(place); join != nil && join.Match != spec.MatchOnce {
		join.Match = join.Preset.Match
	}
	for _, step := range d.after(place) {
		step.DateOrder = step.Preset.DateOrder
		step.Decimal = step.Preset.Decimal
		step.MayPause = false
		step.RestoreGuard()
	}
}

// leaveExample takes back the choices that are still an example's. The user's own stay.
func (d *Document) leaveExample() {
	for _, option := range spec.AllOptions {
		chosen := &d.Joins()[0].Options
		if option.Scope == spec.WholeJob {
			chosen = &d.Settings
		}
		if slices.Equal(option.Get(&d.Example), option.Get(chosen)) {
			option.Copy(chosen, &spec.Options{})
		}
	}
	join := d.Joins()[0]
	join.Or = lists.Only(join.Or, func(pass spec.Options) bool {
		return !slices.ContainsFunc(d.Example.Or, func(given spec.Options) bool { return slices.Equal(given.Args(), pass.Args()) })
	})
	d.Example = spec.Options{}
}

// Use puts a table that is on hand in a place. The one that was there stays on hand.
func (d *Document) Use(place ID, table *Table) {
	// A recipe or a reload may have left word of how the table in this place is read.
	if old := d.Branch(place).Table; old != nil && old.Awaited && (old.hasChoices() || old.Known != nil) {
		d.Discard(table)
		d.Put(place, table)
		return
	}
	d.use(place, table)
}

func (d *Document) use(place ID, table *Table) {
	b := d.Branch(place)
	old := b.Table
	b.Table = table
	d.Discard(table)
	if old == nil || old == table {
		return
	}
	d.forgetAnswers(place, old)
	if old.Filled() && !slices.Contains(d.Tables(), old) {
		d.Spare = append(d.Spare, old)
	}
}

// Clear empties a place. What a recipe says about its table stays.
func (d *Document) Clear(place ID) {
	b := d.Branch(place)
	old := b.Table
	if old == nil {
		return
	}
	b.Table = nil
	if d.Recipe != "" {
		b.Table = &Table{Awaited: true, Reading: old.Preset, Preset: old.Preset, Known: old.Known, Wanted: Wanted{Origin: int(d.newID())}}
	}
	d.forgetAnswers(place, old)
}

// Discard lets go of a spare table.
func (d *Document) Discard(table *Table) {
	d.Spare = lists.Without(d.Spare, slices.Index(d.Spare, table))
}

// Revise changes the table in one place.
func (d *Document) Revise(place ID, edit func(*Table)) {
	b := d.Branch(place)
	b.Table = b.Table.Revised(edit)
}

// Reread changes how one of a table's files is read, or for "" all that have no reading of their own.
func (d *Document) Reread(place ID, member string, edit func(*spec.Reading)) {
	d.Revise(place, func(t *Table) { t.Edit(member, edit) })
}

// StartWith begins another job on some tables, which it joins in turn. The goal stays, and the user's own tables stay on hand.
func (d *Document) StartWith(tables ...*Table) {
	spare := lists.Only(d.OnHand(), func(table *Table) bool { return !table.Example })
	goal := Goal{Name: d.Goal.Name}
	d.Reset()
	d.Spare = spare
	d.Goal = goal
	d.use(d.Main().ID, tables[0])
	for _, table := range tables[1:] {
		d.AddJoin(Point{}, table)
	}
}

// Reset clears the steps and the tables. No ID is used again, so that nothing that is known of the old ones passes for the new.
func (d *Document) Reset() {
	*d = Document{LastID: d.LastID}
	d.addBranch(nil)
	d.keepPlaceForSecondTable()
}

// StartExample begins a job on an example's tables, with its choices.
func (d *Document) StartExample(options spec.Options, left, right *Table) {
	d.StartWith(left, right)
	d.Goal = Goal{}
	d.Example = options
	d.Take(options, Stage{Step: d.Joins()[0].ID})
}
