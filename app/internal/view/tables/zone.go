//go:build js

package tables

import (
	"slices"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/goal"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/panel"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

func (v *View) zone(side spec.Side) ui.Node {
	rows := v.bench.Edited().Input(side)
	if side == spec.Left && rows.LastJoin() != nil {
		return v.resultSoFar(rows)
	}
	class, body := "zone "+side.String(), v.invitation
	if rows.Branch.Table.Filled() {
		class += " filled"
		body = v.filledZone
	}
	if v.files.Hovered == rows.Branch.ID {
		class += " hovered"
	}
	return ui.TestID(v.files.Zone(ui.El("section", class, body(rows, side)...), rows.Branch.ID), side.String()+"-zone")
}

// goalPlace says what the job that is picked wants on one side of its join. It is nil for any other table.
func (v *View) goalPlace(side spec.Side) *goal.Place {
	picked := v.bench.Goal()
	if picked == nil || int(side) >= len(picked.Places) || v.bench.Editing != v.bench.Document().Joins()[0].ID {
		return nil
	}
	return &picked.Places[side]
}

func (v *View) zoneHead(side spec.Side, about ui.Node) ui.Node {
	tag := kit.SideName(side) + " table"
	if place := v.goalPlace(side); place != nil {
		tag = place.Tag
	}
	return ui.El("div", "zone-head", ui.Say("h2", "side-tag", tag), about)
}

func nameWithFacts(name string, facts ...string) ui.Node {
	return ui.El("p", "file-name", ui.Say("strong", "", name), ui.Say("span", "fine", strings.Join(facts, " · ")))
}

// resultSoFar stands for the left table of a later join.
func (v *View) resultSoFar(rows plan.Rows) ui.Node {
	return ui.TestID(ui.El("section", "zone filled left",
		v.zoneHead(spec.Left, nameWithFacts("The result so far")),
		ui.El("div", "row zone-actions", v.prepareButton(spec.Left)),
		ui.El("div", "preview", ui.If(rows.Heading() != nil, func() ui.Node { return v.madeColumns(spec.Left) })),
	), "left-zone")
}

// prepareButton shows the rows that go into the join, where steps can be added.
func (v *View) prepareButton(side spec.Side) ui.Node {
	button := ui.Button("small", "Prepare", func() {
		v.bench.LookAt(v.bench.Edited().Input(side).Point())
		ui.FocusSoon("#result")
	}).Attr("aria-label", "Prepare the "+side.String()+" table").Attr("title", "Filter, total or tidy it before the join")
	return ui.TestID(ui.OffIf(button, v.bench.Edited().Input(side).Heading() == nil, "Its columns are not known yet"), side.String()+"-prepare")
}

func (v *View) chooser(class, label string, side spec.Side) ui.Node {
	return ui.Button(class, label, func() { v.files.PickFor(side) }).Attr("aria-label", label+": "+side.String()+" table")
}

func (v *View) invitation(rows plan.Rows, side spec.Side) []ui.Node {
	place := rows.Branch.ID
	words, more := wantedInWords(rows.Branch.Table, side)
	if wanted := v.goalPlace(side); wanted != nil && rows.Branch.Table == nil {
		words = "Drop " + wanted.Noun + " here"
	}
	offers := v.tablesToUse(place)
	return []ui.Node{
		v.zoneHead(side, ui.El("div", "invitation", ui.Say("p", "", words), ui.Say("p", "fine", more))),
		ui.El("div", "row zone-actions", v.chooser("whole-zone", "Choose a file", side),
			ui.El("span", "row",
				ui.Button("quiet small", "A folder", func() { v.files.PickFolder(func(table *document.Table) { v.intake.Take(place, table) }) }),
				ui.Button("quiet small", "Paste cells", func() { v.files.TogglePasteBox(place) }))),
		v.files.PasteBox(place),
		ui.If(len(offers) > 0, func() ui.Node {
			buttons := ui.Each(offers, func(_ int, table *document.Table) ui.Node {
				return ui.Button("small", table.Label(), v.user(place, table))
			})
			return ui.El("div", "row on-hand", append([]ui.Node{ui.Say("span", "fine", "Or use")}, buttons...)...)
		}),
	}
}

// wantedInWords says what an empty place waits for. awaited may be nil.
func wantedInWords(awaited *document.Table, side spec.Side) (words, more string) {
	words = [2]string{"Drop your main table here", "Drop the table to look up in"}[side]
	more = "CSV, Excel, JSON or Parquet, zipped or not"
	if awaited == nil {
		return words, more
	}
	if awaited.Known != nil {
		more = "with " + plan.SomeNames(awaited.Known)
	}
	switch parts := awaited.Parts(); {
	case len(parts) > 1:
		return "Drop its " + human.Count(len(parts), "file") + " here again", human.List(parts)
	case len(parts) == 1 && awaited.Known != nil:
		return "Drop " + parts[0] + " here again", "or another file " + more
	case len(parts) == 1:
		return "Drop " + parts[0] + " here again", "or another file in its place"
	case awaited.Name != "":
		return "Drop a table like " + awaited.Label(), more
	}
	return words, more
}

// tablesToUse offers for a place the other sheets of the workbooks in use, and the tables on hand.
func (v *View) tablesToUse(place document.ID) (offers []*document.Table) {
	const mostSheets = 12
	onHand := v.bench.Document().OnHand()
	for _, b := range v.bench.Plan.Places() {
		preview := b.Look.Preview
		if preview == nil || b.ID == place {
			continue
		}
		for _, name := range preview.Sheets[:min(len(preview.Sheets), mostSheets)] {
			isThat := func(other *document.Table) bool { return other.HasFilesOf(b.Table) && other.All.Sheet == name }
			if name != preview.Sheet && !slices.ContainsFunc(slices.Concat(offers, onHand), isThat) {
				offers = append(offers, b.Table.Sheet(name))
			}
		}
	}
	present := v.bench.Document().Branch(place).Table
	return append(offers, lists.Only(onHand, func(table *document.Table) bool { return table != present })...)
}

func (v *View) user(place document.ID, table *document.Table) func() {
	return func() { v.bench.Change(func(d *document.Document) { d.Use(place, table) }) }
}

func (v *View) filledZone(rows plan.Rows, side spec.Side) []ui.Node {
	d, place := v.bench.Document(), rows.Branch.ID
	add := ui.Button("quiet small", "Add files", func() { v.files.PickFiles(func(more *document.Table) { v.intake.Append(place, more) }) })
	remove := ui.Button("quiet small", "Remove", func() {
		v.bench.Change(func(d *document.Document) { d.Clear(place) })
		ui.FocusSoon(".zone." + side.String() + " .whole-zone")
	})
	return []ui.Node{
		v.zoneHead(side, nameWithFacts(rows.Branch.Table.FullName(), v.facts(rows)...)),
		ui.El("div", "row zone-actions", v.chooser("small", "Replace", side),
			ui.If(!v.bench.IsAlone(), func() ui.Node { return v.prepareButton(side) }),
			ui.El("span", "row",
				add.Attr("title", "More files with the same columns"),
				ui.If(len(d.Spare) > 0 || len(d.Branches) > 2, func() ui.Node {
					return ui.Button("quiet small opens", "Use", func() { v.openTablesToUse(place) }).Attr("aria-label", "Use another table on the "+side.String())
				}),
				remove)),
		v.preview(rows, side),
	}
}

func (v *View) openTablesToUse(place document.ID) {
	v.panel.Open("Use a table on hand", panel.PressedButton, func() ui.Node {
		return ui.El("div", "menu", ui.Each(v.tablesToUse(place), func(_ int, table *document.Table) ui.Node {
			return v.panel.Item(table.Label(), "", v.user(place, table))
		})...)
	})
}

func (v *View) facts(given plan.Rows) (facts []string) {
	b := given.Branch
	if files := len(b.Table.Files); files > 1 {
		facts = append(facts, human.Count(files, "file"))
	}
	if b.Table.Size > 0 {
		facts = append(facts, human.Size(b.Table.Size))
	}
	if preview := b.Look.Preview; preview != nil && len(preview.Columns) > 0 {
		facts = append(facts, human.Count(len(preview.Columns), "column"))
	}
	if rows, isKnown := v.bench.Estimates.Rows(b.Table); isKnown {
		facts = append(facts, human.Count(rows, "row")+map[bool]string{false: " before its steps"}[given.IsAsRead()])
	}
	return facts
}
