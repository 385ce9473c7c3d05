//go:build js

package joinscreen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// tablesView is where one join is set up.
func (s *Screen) tablesView() ui.Node {
	planned := s.edited()
	isKnown := func(side spec.Side) bool { return s.columnsOf(side) != nil }
	return ui.El("div", "view stack",
		s.awaitedNotice(),
		s.zones(),
		ui.If(planned.Tables[spec.Left] == nil && s.Editing > 0 && !s.Plan.Waiting(), func() ui.Node {
			return ui.Say("p", "notice", "Finish the join before this one first: its result is this one’s left table.")
		}),
		ui.If(isKnown(spec.Left) && isKnown(spec.Right), func() ui.Node {
			return ui.El("div", "choices",
				ui.El("section", "card stack", ui.Say("h2", "", "Which columns should match?"), s.keyChoice()),
				ui.El("section", "card stack", ui.Say("h2", "", "Which rows should be kept?"), s.kindChoice(), s.moreChoices()))
		}),
	).ID("tables").Attr("tabindex", -1)
}

// edit shows a join's tables, and goes there: on a phone they are far from the steps.
func (s *Screen) edit(number int) {
	s.Edit(number)
	s.reveal = "#tables"
}

// awaitedNotice asks for the files that a reload could not bring back, those of the other joins too.
func (s *Screen) awaitedNotice() ui.Node {
	var names []string
	for _, table := range s.Plan.Places {
		for _, name := range table.Parts() {
			if table.Awaited && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return ui.If(names != nil, func() ui.Node {
		return ui.TestID(ui.El("div", "notice compact", ui.El("div", "row apart",
			ui.Say("p", "", "Your steps are back, but a page cannot open files by itself. Drop "+human.List(names)+" anywhere here."),
			ui.El("div", "row", ui.Button("small", "Choose the files", s.pickAwaited),
				ui.Button("quiet small", "Start afresh", s.StartAfresh)))), "awaited").Attr("role", "status")
	})
}

func (s *Screen) edited() *workspace.PlannedJoin { return &s.Plan.Joins[s.Editing] }

func (s *Screen) zones() ui.Node {
	if s.Editing > 0 {
		return ui.El("div", "tables", s.resultSoFar(), ui.Say("span", "plus", "+").Attr("aria-hidden", "true"), s.zone(s.Editing+1))
	}
	swap := ui.Disabled(ui.Button("swap", "⇄", s.Swap), s.IsEmpty()).Attr("aria-label", "Swap the tables").Attr("title", "Swap the tables")
	return ui.El("div", "tables", s.zone(0), ui.TestID(swap, "swap"), s.zone(1))
}

// resultSoFar stands for the left table of a later join.
func (s *Screen) resultSoFar() ui.Node {
	columns := s.columnsOf(spec.Left)
	return ui.TestID(ui.El("section", "zone filled left",
		ui.El("div", "zone-head", ui.Say("h2", "side-tag", "Left table"),
			ui.El("p", "file-name", ui.Say("strong", "", "The result so far"), ui.Say("span", "fine", human.Count(len(columns), "column")))),
		ui.El("div", "preview stack tight",
			ui.Say("p", "fine", "Click a column to make it the key."),
			ui.El("div", "row chips", s.keyButtons(spec.Left, columns, "small")...)),
	), "left-zone")
}

func (s *Screen) zone(place int) ui.Node {
	_, side := workspace.Locate(place)
	class, body := "zone "+side.String(), s.invitation
	if s.Plan.Places[place].Filled() {
		class, body = class+" filled", s.filledZone
	}
	if s.hovered == place {
		class += " hovered"
	}
	zone := ui.El("section", class, body(place, side)...).Attr("data-place", strconv.Itoa(place))
	ui.On(zone, "dragenter", func(app.Event) { s.hovered = place })
	ui.On(zone, "dragleave", func(e app.Event) {
		if to := e.Get("relatedTarget"); !to.Truthy() || !to.Call("closest", "[data-place]").Truthy() {
			s.hovered = workspace.Nowhere
		}
	})
	return ui.TestID(zone, side.String()+"-zone")
}

func chooser(class, label string, side spec.Side) ui.Node {
	return ui.Button(class, label, func() { openDialog([2]string{leftInput, rightInput}[side]) }).Attr("aria-label", label+": "+side.String()+" table")
}

func (s *Screen) invitation(place int, side spec.Side) []ui.Node {
	words, more := [2]string{"Drop your main table here", "Drop the table to look up in"}[side], "CSV, Excel, JSON or Parquet, zipped or not"
	if parts := s.Plan.Places[place].Parts(); len(parts) == 1 {
		words, more = "Drop "+parts[0]+" here again", "or another file in its place"
	} else if len(parts) > 1 {
		words, more = "Drop its "+human.Count(len(parts), "file")+" here again", human.List(parts)
	}
	offers := s.tablesToUse(place)
	return []ui.Node{
		ui.El("div", "zone-head", ui.Say("h2", "side-tag", sideName(side)+" table"),
			ui.El("div", "invitation", ui.Say("p", "", words), ui.Say("p", "fine", more))),
		ui.El("div", "row zone-actions", chooser("whole-zone", "Choose a file", side),
			ui.El("span", "row",
				ui.Button("quiet small", "A folder", func() { s.pick(folderInput, func(table *workspace.Table) { s.Put(place, table) }) }),
				ui.Button("quiet small", "Paste cells", func() { s.togglePasteBox(place) }))),
		ui.If(s.pasting == place, func() ui.Node { return s.pasteBox(place) }),
		ui.If(len(offers) > 0, func() ui.Node {
			buttons := ui.Each(offers, func(_ int, offer workspace.Answer) ui.Node { return ui.Button("small", offer.Label, offer.Take) })
			return ui.El("div", "row on-hand", append([]ui.Node{ui.Say("span", "fine", "Or use")}, buttons...)...)
		}),
	}
}

// tablesToUse offers the tables on hand for a place, and the other sheets of their workbooks.
func (s *Screen) tablesToUse(place int) []workspace.Answer {
	const mostSheets = 12
	var offers []workspace.Answer
	offer := func(label string, table func() *workspace.Table) {
		if !slices.ContainsFunc(offers, func(other workspace.Answer) bool { return other.Label == label }) {
			offers = append(offers, workspace.Answer{Label: label, Take: func() { s.Use(place, table()) }})
		}
	}
	for at, table := range s.Plan.Places {
		if p := s.LookAt(at, "").Preview; p != nil && at != place {
			for _, sheet := range p.Sheets[:min(len(p.Sheets), mostSheets)] {
				if sheet != p.Sheet {
					offer(sheetLabel(table.Name, sheet), func() *workspace.Table { return s.SheetOf(table, sheet) })
				}
			}
		}
	}
	for _, table := range s.Plan.OnHand() {
		if table != s.Plan.Places[place] {
			offers = slices.DeleteFunc(offers, func(other workspace.Answer) bool { return table.All.Sheet != "" && other.Label == tableLabel(table) })
			offers = append(offers, workspace.Answer{Label: tableLabel(table), Take: func() { s.Use(place, table) }})
		}
	}
	return offers
}

func sheetLabel(name, sheet string) string {
	return human.Clip(name, 40) + " › " + human.Clip(sheet, 40)
}

func tableLabel(table *workspace.Table) string {
	if table.All.Sheet != "" {
		return sheetLabel(table.Name, table.All.Sheet)
	}
	return human.Clip(table.Name, 60)
}

func (s *Screen) togglePasteBox(place int) {
	if s.pasting == place {
		place = workspace.Nowhere
	}
	s.pasting, s.reveal = place, ".paste-box textarea"
}

func (s *Screen) pasteBox(place int) ui.Node {
	box := ui.El("textarea", "").Attr("rows", 3).Attr("placeholder", "Copy cells in your spreadsheet, then paste them here")
	ui.On(box, "paste", func(e app.Event) {
		e.PreventDefault()
		data := func(kind string) string { return e.Get("clipboardData").Call("getData", kind).String() }
		s.takePasted(place, data("text/plain"), strings.Contains(data("text/html"), "<table"))
	})
	ui.OnChange(box, func(text string) { s.takePasted(place, text, false) })
	return ui.El("div", "paste-box", ui.Field("Cells, with their header row", box))
}

func (s *Screen) filledZone(place int, side spec.Side) []ui.Node {
	table := s.Plan.Places[place]
	add := ui.Button("quiet small", "Add files", func() { s.pick(filesInput, func(more *workspace.Table) { s.Append(place, more) }) })
	return []ui.Node{
		ui.El("div", "zone-head", ui.Say("h2", "side-tag", sideName(side)+" table"),
			ui.El("p", "file-name", ui.Say("strong", "", table.Name), ui.Say("span", "fine", s.tableFacts(place)))),
		ui.El("div", "row zone-actions", chooser("small", "Replace", side),
			ui.El("span", "row",
				add.Attr("title", "More files with the same columns"),
				ui.If(len(s.Plan.Spare) > 0 || len(s.Plan.Joins) > 1, func() ui.Node {
					return ui.Button("quiet small opens", "Use", func() { s.openTablesToUse(place) }).Attr("aria-label", "Use another table on the "+side.String())
				}),
				ui.Button("quiet small", "Remove", func() {
					s.Clear(place)
					s.reveal = `[data-place="` + strconv.Itoa(place) + `"] .whole-zone`
				}))),
		s.preview(place),
	}
}

func (s *Screen) openTablesToUse(place int) {
	s.openPanel("Use a table on hand", pressedButton, func() ui.Node {
		return ui.El("div", "menu", ui.Each(s.tablesToUse(place), func(_ int, offer workspace.Answer) ui.Node {
			return s.menuItem(offer.Label, "", offer.Take)
		})...)
	})
}

func (s *Screen) tableFacts(place int) string {
	table := s.Plan.Places[place]
	var facts []string
	if n := len(table.Files); n > 1 {
		facts = append(facts, human.Count(n, "file"))
	}
	if table.Size > 0 {
		facts = append(facts, human.Size(table.Size))
	}
	if p := s.LookAt(place, "").Preview; p != nil && len(p.Columns) > 0 {
		facts = append(facts, human.Count(len(p.Columns), "column"))
	}
	return strings.Join(facts, " · ")
}
