package document

import (
	"reflect"
	"slices"

	"mrjoin/joincore/spec"
)

// Goal is the job that the user has picked by name, and how far its steps are set up. It is zero if none is picked.
type Goal struct {
	Name string
	// Columns has those of the tables that the steps were set up for.
	Columns string
	// Says tells what was set up, and InDoubt that it needs a look.
	Says    string
	InDoubt bool
	// Ending follows the first table's name in that of a download.
	Ending string
	// IsAdjusted says that the user has changed the steps, which are then never set up unasked.
	IsAdjusted bool
}

// Pursue picks a goal, whose steps take the place of all others. The first tables stay, and any beyond those that it takes go on hand.
func (d *Document) Pursue(name string, tables int) {
	d.ClearSteps()
	if second := d.Places()[1]; tables == 1 {
		d.use(second.ID, nil)
	}
	d.Goal = Goal{Name: name}
}

// ClearSteps leaves the first join, without any choice.
func (d *Document) ClearSteps() {
	first := d.Joins()[0].ID
	for _, step := range slices.Backward(d.Clone().Steps()) {
		if step.ID != first && d.Step(step.ID) != nil {
			d.Remove(step.ID)
		}
	}
	join := d.Step(first)
	*join = Step{ID: join.ID, Kind: spec.JoinStep, With: join.With}
	d.Settings = spec.Options{}
	d.Example = spec.Options{}
	d.Recipe = ""
}

// HasChoices reports whether there is any step or choice beside a bare join.
func (d *Document) HasChoices() bool {
	steps := d.Steps()
	return len(steps) > 1 || len(steps[0].Args())+len(d.Settings.Args()) > 0
}

// noteAdjustment follows a change of the user's. New tables and a new goal change the steps too, but not by the user's wish.
func (d *Document) noteAdjustment(before *Document) {
	if d.Goal.Name != "" && d.Goal == before.Goal && slices.Equal(d.Tables(), before.Tables()) && !reflect.DeepEqual(d.Steps(), before.Steps()) {
		d.Goal.IsAdjusted = true
	}
}
