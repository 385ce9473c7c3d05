package steps

import (
	"slices"
	"strconv"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/forms"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/panel"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// list draws the tree in the order in which it runs. The steps that prepare a right table stand indented above their join.
type list struct{ *Sidebar }

func (l list) render() ui.Node {
	items := l.branch(l.bench.Plan.Main)
	if settings := l.bench.Plan.SettingLines(); settings != nil {
		items = append(items, ui.El("li", "step", ui.El("ul", "", l.lines(settings, nil)...)))
	}
	return ui.TestID(ui.El("ol", "steps", items...), "steps")
}

// standsApart reports whether a table has an item of its own. One that goes straight into a join is named there.
func standsApart(b *plan.Branch) bool {
	if b.Join != nil {
		return b.Steps != nil
	}
	return b.Steps[0].Right == nil || !b.Steps[0].IsInForce()
}

func (l list) branch(b *plan.Branch) (items []ui.Node) {
	if standsApart(b) {
		items = append(items, l.table(b))
	}
	for _, step := range b.Steps {
		if step.Right != nil && standsApart(step.Right) {
			items = append(items, ui.El("li", "branch right", ui.El("ol", "steps", l.branch(step.Right)...).Attr("aria-label", "Steps of "+step.Right.Title())))
		}
		// The place for a second table is no step yet.
		if step.ID != l.bench.Document().WaitingJoin() || len(l.bench.Document().Branches) > 2 || len(step.Args()) > 0 {
			items = append(items, l.whileSame(step))
		}
	}
	return items
}

func (l list) table(b *plan.Branch) ui.Node {
	rows := b.Steps[0].Before()
	name := kit.Capitalised(b.Title())
	if b.Table != nil && b.Table.Name != "" {
		name = b.Table.Label()
	}
	words := l.words(rows, func() { l.showPlace(b.ID) }, ui.Say("strong", "", name))
	edit := ui.Icon("name", "Change the table "+name, func() { l.showPlace(b.ID) })
	return ui.El("li", "step table-step "+b.Side().String()+l.markIf(rows), ui.El("div", "line icon-table", words, edit),
		ui.El("ul", "", l.lines(b.Lines(), nil)...),
		kit.WhileOutcome(l.bench, func() ui.Node { return l.setAsideOf(b.ID) }))
}

// markIf marks the item whose rows the grid has, unless those are the result.
func (l list) markIf(rows plan.Rows) string {
	if l.bench.At != (document.Point{}) && l.bench.Rows() == rows {
		return " edited"
	}
	return ""
}

// words shows some rows at a click. While those cannot be made, it leads to what is missing.
func (l list) words(rows plan.Rows, mend func(), text ...ui.Node) ui.Element {
	if rows.Heading() == nil {
		return ui.Button("words", "", mend).Body(text...).Attr("title", "Edit")
	}
	at := rows.Point()
	return ui.Button("words", "", func() { l.bench.LookAt(at) }).Body(text...).Attr("title", "Show the rows at this point")
}

// whileSame has a step's buttons hold only as long as the document does, as they may come to stand for another step.
func (l list) whileSame(step *plan.Step) ui.Node {
	id, sentence, index := step.ID, step.Sentence(), step.Index()
	return ui.While(func() bool {
		now := l.bench.Plan.Step(id)
		return now != nil && now.Index() == index && now.Sentence() == sentence
	}, func() ui.Node { return l.step(step) })
}

func (l list) step(step *plan.Step) ui.Node {
	class, name := "step"+l.markIf(step.After()), step.Sentence()
	text, removal, lines := []ui.Node{ui.Text(name)}, "Remove: "+name, step.Lines()
	if step.Right != nil {
		class += " join-step"
		name = "the join " + step.Title()
		text = []ui.Node{ui.Say("strong", "", step.Title()), ui.Text(", " + step.Terms())}
		removal = "Remove " + name
		lines = slices.Concat(readingLines(step), lines)
	}
	if l.bench.View == workbench.TablesView && l.bench.Editing == step.ID {
		class += " edited"
	}
	words := l.words(step.After(), func() { l.edit(step) }, text...)
	if !step.IsInForce() {
		words = ui.Button("words struck", "", func() { l.edit(step) }).Body(text...).Attr("title", "Edit")
	}
	line := ui.El("div", "line icon-"+forms.KindOf(step.Kind).Icon, words,
		ui.Icon("close", removal, func() { l.bench.Change(func(d *document.Document) { d.Remove(step.ID) }) }))
	return ui.El("li", class, line,
		ui.If(!step.IsInForce(), func() ui.Node { return ui.Say("p", "paused", step.Paused) }),
		ui.If(step.Key.InDoubt && step.IsInForce(), func() ui.Node { return ui.Say("p", "paused", "The key is a guess. Please check it.") }),
		ui.El("ul", "", l.lines(lines, step)...),
		kit.WhileOutcome(l.bench, func() ui.Node { return l.matchReport(step) }),
		ui.If(step.FindsDuplicates() && step.Out != nil && step.IsInForce(), func() ui.Node { return l.duplicatesButtons(step) }),
		ui.El("div", "step-foot", ui.Say("p", "effect", l.effect(step)), l.tools(step, name)),
	).Attr("data-step", int(step.ID))
}

// readingLines are those of a join's tables that have no item of their own.
func readingLines(join *plan.Step) (lines []plan.Line) {
	if join.Index() == 0 && !standsApart(join.Branch) {
		lines = join.Branch.Lines()
	}
	if !standsApart(join.Right) {
		lines = append(lines, join.Right.Lines()...)
	}
	return lines
}

// edit opens a step's form, or else the tables, which its columns wait for.
func (l list) edit(drawn *plan.Step) {
	if step := l.bench.Plan.Step(drawn.ID); step.Right != nil || step.In[spec.Left] != nil {
		l.forms.Edit(step)
	} else {
		l.showPlace(step.Branch.ID)
	}
}

// effect numbers a step as messages do, and says what it did in the last run.
func (l list) effect(step *plan.Step) string {
	var facts []string
	if step.IsInForce() && l.bench.Plan.IsNumbered() {
		facts = append(facts, "Step "+strconv.Itoa(step.Number+1))
	}
	switch ran := l.reportOf(step); {
	case ran == nil:
	case ran.Duplicates != nil:
		facts = append(facts, human.Count(ran.Duplicates.Groups, "group"))
	case step.Kind == spec.TotalsStep:
		facts = append(facts, human.Count(ran.ResultRows, "group"))
	case step.Effect().Has(spec.Multiplies):
		facts = append(facts, human.Count(ran.ResultRows, "row"))
	case step.Effect().Has(spec.Drops):
		facts = append(facts, human.Number(ran.ResultRows)+" of "+human.Count(ran.Actions[0].RowsIn, "row")+" left")
	case ran.Sort != nil:
		facts = append(facts, "as "+lists.InWords(ran.Sort.By, ", ", func(by report.SortedColumn) string { return string(by.As) }))
	}
	return strings.Join(facts, " · ")
}

// reportOf is nil for a step that the rows in view have not been through.
func (l list) reportOf(step *plan.Step) *report.Step {
	if !l.bench.Runs.HasRows() {
		return nil
	}
	return l.bench.Runs.Outcome.Step(step.ID)
}

func (l list) tools(step *plan.Step, name string) ui.Node {
	d := l.bench.Document()
	move := func(icon, label string, by int) ui.Node {
		return ui.If(len(step.Branch.Steps) > 1, func() ui.Node {
			button := ui.Icon(icon, label+name, func() {
				l.bench.Change(func(d *document.Document) { d.Move(step.ID, by) })
				ui.FocusSoon(`[data-step="` + strconv.Itoa(int(step.ID)) + `"] .icon-` + icon)
			})
			isAtEnd := !d.CanMove(step.ID, by) || step.Branch.Steps[step.Index()+by].ID == d.WaitingJoin()
			return ui.OffIf(button, isAtEnd, "It can go no further")
		})
	}
	insert := ui.Icon("insert", "Put a step before: "+name, func() { l.openInsert(l.bench.Plan.Step(step.ID).Before()) })
	return ui.El("div", "step-tools",
		move("up", "Move up: ", -1), move("down", "Move down: ", 1),
		ui.OffIf(insert, step.In[spec.Left] == nil, columnsUnknown),
		ui.Icon("name", "Edit: "+name, func() { l.edit(step) }))
}

func (l list) openInsert(rows plan.Rows) {
	l.panel.Open("Put a step before it", panel.PressedButton, func() ui.Node {
		return ui.El("div", "menu", ui.Each(forms.Kinds, func(_ int, kind forms.Kind) ui.Node {
			return panel.LeadingItem(kind.Label, "", func() { l.forms.Add(rows, kind.StepKind) })
		})...)
	})
}

// lines draws choices. step is the one that they belong to, or nil.
func (l list) lines(lines []plan.Line, step *plan.Step) []ui.Node {
	changes := l.bench.Changes
	return ui.Each(lines, func(_ int, line plan.Line) ui.Node {
		return ui.While(func() bool { return l.bench.Changes == changes }, func() ui.Node {
			words := ui.Say("span", "words", line.Text)
			switch {
			case line.Paused != "":
				words.Class("struck")
			case line.IsVerdicts:
				words = ui.Button("words", line.Text, func() { l.openVerdicts(step) }).Attr("title", "Edit")
			case step != nil:
				words = ui.Button("words", line.Text, func() { l.edit(step) }).Attr("title", "Edit")
			}
			return ui.El("li", "choice",
				ui.El("div", "line", words, ui.Icon("close", "Remove: "+line.Text, func() { l.bench.Change(line.Remove) })),
				ui.If(line.Paused != "", func() ui.Node { return ui.Say("p", "paused", line.Paused) }),
				kit.Offers(l.bench, line.Offers))
		})
	})
}

func (l list) openVerdicts(join *plan.Step) {
	bench := l.bench
	l.panel.Open("Verdicts", panel.PressedButton, func() ui.Node {
		review := l.panel.Item("Review them", "beside what is still to check", func() { bench.OpenReview(join.ID) })
		save := l.panel.Item("Save the pairs", "for the next time, or for the command", func() { bench.Reviews.SavePairs(bench.Plan, join, bench.Downloads) })
		return ui.El("div", "menu",
			ui.OffIf(review, !join.HasReview(), "Only similar keys and duplicates have a review"),
			ui.OffIf(save, join.InForce.Pairs == nil, "No verdict is in force"))
	})
}
