package intake

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/goal"
	"mrjoin/app/internal/lists"
)

// OfferExample loads an example. It asks first if that would end a job of the user's.
func (in *Intake) OfferExample(example examples.Example) {
	load := func() {
		left, right := in.exampleTable(example.Tables[0]), in.exampleTable(example.Tables[1])
		if left != nil && right != nil {
			in.bench.Change(func(d *document.Document) { d.StartExample(example.Options, left, right) })
		}
	}
	if !isOwnJob(in.bench.Document()) {
		load()
		return
	}
	in.bench.Ask("The example takes the place of your steps and your result. Your tables stay on hand.", answer("Open the example", load))
}

// OpenExampleOf puts a goal's example in the empty places.
func (in *Intake) OpenExampleOf(chosen *goal.Goal) {
	tables := lists.Map(chosen.Places, func(place goal.Place) *document.Table { return in.exampleTable(examples.OfGuide(place.Example)) })
	if !slices.Contains(tables, nil) {
		in.bench.Change(func(d *document.Document) { d.StartWith(tables...) })
	}
}

// isOwnJob reports whether the user has given a table or added a step. Trying an example's choices does not count.
func isOwnJob(d *document.Document) bool {
	isOwn := func(table *document.Table) bool { return table != nil && !table.Example }
	hasOwnSteps := len(d.Steps()) > 1 && (d.Goal.Name == "" || d.Goal.IsAdjusted)
	return d.Recipe != "" || hasOwnSteps || slices.ContainsFunc(d.Tables(), isOwn)
}

func (in *Intake) exampleTable(table examples.Table) *document.Table {
	made := in.textTable(table.Name, table.Text)
	if made != nil {
		made.Example = true
	}
	return made
}

// Restore takes up the steps from before a reload. Each table but an example's is then awaited.
func (in *Intake) Restore(keepsake string) {
	d := document.Restore(keepsake)
	if d == nil {
		return
	}
	for _, place := range d.Places() {
		awaited := place.Table
		if awaited == nil || !awaited.Example {
			continue
		}
		builtIn := examples.Named(awaited.Name)
		if builtIn.Text == "" {
			continue
		}
		if made := in.exampleTable(builtIn); made != nil {
			made.Reading = awaited.Reading
			made.Preset = awaited.Preset
			place.Table = made
		}
	}
	in.bench.Resume(d)
}
