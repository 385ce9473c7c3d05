// Package forms has the small forms that make and edit steps.
package forms

import (
	"slices"
	"strconv"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/topic"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/panel"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Forms opens them in the panel.
type Forms struct {
	bench *workbench.Workbench
	panel *panel.Panel
}

// New returns the forms of a workbench.
func New(bench *workbench.Workbench, dialog *panel.Panel) *Forms { return &Forms{bench, dialog} }

// Kind is how the page offers one kind of step.
type Kind struct {
	spec.StepKind
	// Label is on the button that adds one, and Icon is the style sheet's picture.
	Label, Icon string

	title string
	help  topic.Topic
	// fresh has the lines that an empty form starts with.
	fresh spec.Options
	// open returns what draws a draft.
	open func(*Forms, plan.Rows, *draft) func() ui.Node
	// tidy drops the lines that were left empty, and says what is still missing, or "".
	tidy func(*spec.Options) string
	// readsValues says that cells may be taken for amounts, dates or blanks.
	readsValues bool
}

// Kinds lists them as they are offered. Joins and choices of columns have no draft.
var Kinds = []Kind{
	{StepKind: spec.JoinStep, Label: "Join another table", Icon: "join"},
	{StepKind: spec.DuplicatesStep, Label: "Find duplicates", Icon: "duplicates", title: "Find duplicates", help: topic.Duplicates, readsValues: true,
		open: openDuplicates, tidy: tidyDuplicates},
	{StepKind: spec.FilterStep, Label: "Filter", Icon: "filter", title: "Keep the rows where", help: topic.Filters, readsValues: true,
		fresh: spec.Options{Where: []spec.Test{{Is: spec.Equal}}}, open: drawing(drawFilter), tidy: tidyFilter},
	{StepKind: spec.AddStep, Label: "Formula", Icon: "formula", title: "Work out a column", help: topic.Formulas, readsValues: true,
		fresh: spec.Options{Add: []spec.Addition{{}}}, open: openFormula, tidy: tidyFormulas},
	{StepKind: spec.TotalsStep, Label: "Totals", Icon: "totals", title: "Totals", help: topic.Totals, readsValues: true,
		fresh: TotalsBy(""), open: drawing(drawTotals), tidy: tidyTotals},
	{StepKind: spec.SortStep, Label: "Sort", Icon: "sort", title: "Sort by", help: topic.Sorting, readsValues: true,
		fresh: spec.Options{Sort: []spec.SortKey{{}}}, open: drawing(drawSort), tidy: tidySort},
	{StepKind: spec.KeepStep, Label: "Columns", Icon: "columns"},
	{StepKind: spec.RenameStep, Label: "Rename", Icon: "name", title: "Rename columns", help: topic.Steps,
		fresh: spec.Options{Rename: []spec.Renaming{{}}}, open: drawing(drawRename), tidy: tidyRename},
	{StepKind: spec.UniqueStep, Label: "One row for each…", Icon: "unique", title: "Remove duplicates", help: topic.OneRowForEach, readsValues: true,
		fresh: spec.Options{Unique: []string{""}}, open: drawing(drawUnique), tidy: tidyUnique},
	{StepKind: spec.UnpivotStep, Label: "Columns into rows", Icon: "unpivot", title: "Turn columns into rows", help: topic.Unpivoting, readsValues: true,
		open: openUnpivot, tidy: tidyUnpivot},
}

// drawing is for a form that has no state but its draft.
func drawing(draw func(*draft) ui.Node) func(*Forms, plan.Rows, *draft) func() ui.Node {
	return func(_ *Forms, _ plan.Rows, d *draft) func() ui.Node {
		return func() ui.Node { return draw(d) }
	}
}

// KindOf panics for a step that the page does not know. A test holds Kinds to the engine's list.
func KindOf(kind spec.StepKind) *Kind {
	return &Kinds[slices.IndexFunc(Kinds, func(k Kind) bool { return k.StepKind == kind })]
}

// Add begins a step that is to take some rows.
func (f *Forms) Add(rows plan.Rows, kind spec.StepKind) {
	switch kind {
	case spec.JoinStep:
		f.panel.Close()
		f.bench.AddJoins(rows.Point(), nil)
		ui.FocusSoon(".zone.right .whole-zone")
	case spec.KeepStep:
		f.openColumns(rows)
	case spec.DuplicatesStep:
		rows = rows.For(kind)
		f.open(rows, kind, spec.Options{}, func(options spec.Options) {
			f.bench.FindDuplicates(rows, options)
			ui.FocusSoon("#review")
		})
	default:
		f.AddWith(rows, kind, KindOf(kind).fresh)
	}
}

// AddWith is Add with a draft to start from.
func (f *Forms) AddWith(rows plan.Rows, kind spec.StepKind, start spec.Options) {
	rows = rows.For(kind)
	f.open(rows, kind, start, func(options spec.Options) { f.bench.Change(rows.Add(kind, options)) })
}

// Edit opens a step's form. That needs the columns of the rows before it.
func (f *Forms) Edit(step *plan.Step) {
	switch step.Kind {
	case spec.JoinStep:
		f.bench.Edit(step.ID)
		ui.FocusSoon("#tables")
	case spec.KeepStep:
		f.openColumns(step.After())
	default:
		f.open(step.Before(), step.Kind, step.Options, func(options spec.Options) {
			f.bench.Change(step.Choose(func(o *spec.Options) { *o = options }))
		})
	}
}

// draft is a step's choices while its form is open.
type draft struct {
	spec.Options
	heading *engine.Heading
	problem string
	// ruled is the column whose own rules are shown, or "" for those of all.
	ruled string
}

func (f *Forms) open(rows plan.Rows, stepKind spec.StepKind, start spec.Options, apply func(spec.Options)) {
	kind, d := KindOf(stepKind), &draft{Options: start, heading: rows.Heading()}
	send := func() {
		options := d.Options
		d.problem = kind.tidy(&options)
		if d.problem != "" {
			return
		}
		if failure := rows.Check(stepKind, options); failure != nil {
			d.problem = kit.Message(failure)
			return
		}
		f.panel.Close()
		apply(options)
	}
	var draw func() ui.Node
	f.panel.Open(kind.title, panel.PressedButton, func() ui.Node {
		return ui.Form(send, draw(), ui.If(kind.readsValues, d.valueChoices), f.panel.FormEnd("Apply", d.problem))
	})
	f.panel.LinkTo(kind.help)
	draw = kind.open(f, rows, d)
}

func (d *draft) valueChoices() ui.Node {
	options := kit.Options{Chosen: &d.Options, Change: func(edit func(*spec.Options)) { edit(&d.Options) },
		Fail: func(err error) { d.problem = kit.Message(fault.From(err)) }}
	return ui.Details("Blank and unclear values", options.BlankWords(), options.Decimal(), options.DateOrder())
}

// column picks one of the rows'.
func (d *draft) column(ref string, choose func(string)) ui.Element {
	return kit.ColumnList(d.heading, d.heading.Columns, ref, choose)
}

// listEditor draws a draft's items, each with a way to remove it, and a button that adds one. It writes into no list, as a document may share that.
func listEditor[T any](items *[]T, noun string, fresh T, draw func(position string, item T, change func(func(*T))) []ui.Node) ui.Node {
	lines := ui.Each(*items, func(i int, item T) ui.Node {
		position := noun + " " + strconv.Itoa(i+1)
		change := func(edit func(*T)) {
			*items = slices.Clone(*items)
			edit(&(*items)[i])
		}
		return ui.While(func() bool { return i < len(*items) }, func() ui.Node {
			remove := ui.Icon("close", "Remove "+position, func() { *items = lists.Without(*items, i) })
			return ui.El("div", "form-line", append(draw(position, item, change), remove)...)
		})
	})
	add := ui.Button("quiet small flush", "Add a "+noun, func() { *items = append(slices.Clip(*items), fresh) })
	return ui.El("div", "stack tight", ui.El("div", "stack tight", lines...), ui.El("div", "row", add))
}

// columnChecks has a box for each column. Those that are ticked stay in the table's order.
func (d *draft) columnChecks(refs *[]string) ui.Node {
	all, ticked := plan.Every(d.heading), plan.IndexesIn(d.heading, *refs)
	listed := lists.Distinct(slices.Concat(all[:min(len(all), kit.MostListed)], ticked))
	checks := ui.Each(listed, func(_, column int) ui.Node {
		return ui.El("li", "", ui.Check(kit.ColumnName(d.heading.Columns[column]), slices.Contains(ticked, column), func(on bool) {
			chosen := lists.Without(ticked, slices.Index(ticked, column))
			if on {
				chosen = slices.Sorted(slices.Values(append(chosen, column)))
			}
			*refs = plan.RefsOf(d.heading, chosen)
		}))
	})
	return ui.El("div", "picker-list short", ui.El("ul", "columns", checks...))
}
