package forms

import (
	"slices"
	"strings"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/panel"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

const chooseColumn = "Choose a column."

var comparisons = kit.ChoicesOf[spec.Comparison]("=", "is", "!=", "is not", "~", "contains", ">", "is above", ">=", "is at least", "<", "is below", "<=", "is at most")

func drawFilter(d *draft) ui.Node {
	return listEditor(&d.Where, "test", spec.Test{Is: spec.Equal}, func(_ string, test spec.Test, change func(func(*spec.Test))) []ui.Node {
		hint := "An amount, or a date such as 2025-01-31."
		switch test.Is {
		case spec.Equal, spec.NotEqual:
			hint = "Letter case counts. Leave it empty for blank cells."
		case spec.Contains:
			hint = "In any letter case."
		}
		return []ui.Node{ui.El("div", "test",
			ui.Field("Column", d.column(test.Column, func(ref string) { change(func(t *spec.Test) { t.Column = ref }) })),
			ui.Field("Test", ui.Select(test.Is, comparisons, func(is spec.Comparison) { change(func(t *spec.Test) { t.Is = is }) })),
			ui.Field("Value", ui.Input("text", test.Value, func(text string) { change(func(t *spec.Test) { t.Value = text }) })),
			ui.Say("p", "fine", hint))}
	})
}

func tidyFilter(o *spec.Options) string {
	o.Where = lists.Changed(o.Where, func(test *spec.Test) { test.Value = strings.TrimSpace(test.Value) })
	o.Where = lists.Only(o.Where, func(test spec.Test) bool { return test.Column+test.Value != "" })
	return lacksColumnIf(o.Where == nil || slices.ContainsFunc(o.Where, func(test spec.Test) bool { return test.Column == "" }))
}

func lacksColumnIf(isLacking bool) string {
	if isLacking {
		return chooseColumn
	}
	return ""
}

func (d *draft) columnsEditor(refs *[]string, noun string) ui.Node {
	return listEditor(refs, noun, "", func(position, ref string, change func(func(*string))) []ui.Node {
		return []ui.Node{d.column(ref, func(chosen string) { change(func(ref *string) { *ref = chosen }) }).Attr("aria-label", "Column of "+position)}
	})
}

func chosenOf(refs []string) []string {
	return lists.Only(refs, func(ref string) bool { return ref != "" })
}

var operations = kit.ChoicesOf[spec.Operation]("count", "Number of rows", "sum", "Sum of", "mean", "Mean of", "min", "Smallest", "max", "Largest", "distinct", "Number of different")

// TotalsBy is a draft that counts the rows of each group.
func TotalsBy(ref string) spec.Options {
	return spec.Options{GroupBy: []string{ref}, Totals: []spec.Total{{Op: spec.Count}}}
}

func drawTotals(d *draft) ui.Node {
	totals := listEditor(&d.Totals, "total", spec.Total{Op: spec.Sum}, func(position string, total spec.Total, change func(func(*spec.Total))) []ui.Node {
		return []ui.Node{
			ui.Select(total.Op, operations, func(op spec.Operation) { change(func(t *spec.Total) { t.Op = op }) }).Attr("aria-label", "Kind of "+position),
			ui.If(total.Op != spec.Count, func() ui.Node {
				return d.column(total.Column, func(ref string) { change(func(t *spec.Total) { t.Column = ref }) }).Attr("aria-label", "Column of "+position)
			})}
	})
	return ui.El("div", "stack",
		ui.El("div", "stack tight", ui.Say("h3", "field-name", "For each"), d.columnsEditor(&d.GroupBy, "group")),
		ui.El("div", "stack tight", ui.Say("h3", "field-name", "Give"), totals))
}

func tidyTotals(o *spec.Options) string {
	o.GroupBy = chosenOf(o.GroupBy)
	o.Totals = lists.Changed(o.Totals, func(total *spec.Total) {
		if total.Op == spec.Count {
			total.Column = ""
		}
	})
	return lacksColumnIf(!o.HasTotals() || slices.ContainsFunc(o.Totals, func(total spec.Total) bool { return total.Op != spec.Count && total.Column == "" }))
}

var directions = []ui.Choice[bool]{{Value: false, Label: "Ascending"}, {Value: true, Label: "Descending"}}

func drawSort(d *draft) ui.Node {
	return listEditor(&d.Sort, "column", spec.SortKey{}, func(position string, by spec.SortKey, change func(func(*spec.SortKey))) []ui.Node {
		turn := func(descending bool) { change(func(by *spec.SortKey) { by.Descending = descending }) }
		return []ui.Node{
			d.column(by.Column, func(ref string) { change(func(by *spec.SortKey) { by.Column = ref }) }).Attr("aria-label", "Sort "+position),
			ui.Select(by.Descending, directions, turn).Attr("aria-label", "Direction of "+position)}
	})
}

func tidySort(o *spec.Options) string {
	o.Sort = lists.Only(o.Sort, func(by spec.SortKey) bool { return by.Column != "" })
	return lacksColumnIf(o.Sort == nil)
}

func drawUnique(d *draft) ui.Node {
	whole := ui.Check("Compare whole rows", d.IsOnWholeRows(), func(on bool) { d.Unique = []string{map[bool]string{true: "*"}[on]} })
	return ui.El("div", "stack tight",
		ui.If(!d.IsOnWholeRows(), func() ui.Node {
			return ui.El("div", "stack tight", ui.Say("h3", "field-name", "Keep one row for each"), d.columnsEditor(&d.Unique, "key"))
		}),
		whole,
		ui.Say("p", "fine", "The first row stays, and so do all with a blank key. To keep the latest or the largest, sort first."),
		ui.Details("How cells compare", d.ruleChoices()))
}

// ruleChoices has the rules for all columns of the key, or for one of several.
func (d *draft) ruleChoices() ui.Node {
	refs, rules := chosenOf(d.Unique), d.Keys
	if len(refs) < 2 || !slices.Contains(refs, d.ruled) {
		d.ruled = ""
	}
	isOwn := func(given spec.PairRules) bool { return given.Column == d.ruled }
	if at := slices.IndexFunc(d.Rules, isOwn); at >= 0 {
		rules = d.Rules[at].Rules
	}
	set := func(chosen []spec.Rule) {
		d.Rules = lists.Without(d.Rules, slices.IndexFunc(d.Rules, isOwn))
		if d.ruled == "" {
			d.Keys = chosen
		} else if chosen != nil {
			d.Rules = append(d.Rules, spec.PairRules{Column: d.ruled, Rules: chosen})
		}
	}
	targets := append([]kit.TextChoice{{Label: "All columns"}}, lists.Map(refs, func(ref string) kit.TextChoice { return kit.TextChoice{Value: ref, Label: ref} })...)
	return ui.El("div", "stack tight",
		ui.If(len(refs) > 1, func() ui.Node {
			return ui.Field("Rules for", ui.Select(d.ruled, targets, func(ref string) { d.ruled = ref }))
		}),
		kit.RuleChecks(key.Equal, rules, set))
}

func tidyUnique(o *spec.Options) string {
	o.Unique = chosenOf(o.Unique)
	o.Rules = lists.Only(o.Rules, func(given spec.PairRules) bool { return o.IsOnWholeRows() || slices.Contains(o.Unique, given.Column) })
	return lacksColumnIf(o.Unique == nil)
}

func drawRename(d *draft) ui.Node {
	return listEditor(&d.Rename, "name", spec.Renaming{}, func(position string, renaming spec.Renaming, change func(func(*spec.Renaming))) []ui.Node {
		box := ui.Input("text", renaming.To, func(text string) { change(func(r *spec.Renaming) { r.To = text }) })
		return []ui.Node{
			d.column(renaming.From, func(ref string) { change(func(r *spec.Renaming) { r.From = ref }) }).Attr("aria-label", "Column of "+position),
			box.Attr("aria-label", "New "+position).Attr("placeholder", "New name")}
	})
}

const giveName = "Give the column a name."

func tidyRename(o *spec.Options) string {
	o.Rename = lists.Changed(o.Rename, func(r *spec.Renaming) { r.To = strings.TrimSpace(r.To) })
	o.Rename = lists.Only(o.Rename, func(r spec.Renaming) bool { return r != spec.Renaming{} })
	if slices.ContainsFunc(o.Rename, func(r spec.Renaming) bool { return r.To == "" }) {
		return giveName
	}
	return lacksColumnIf(o.Rename == nil || slices.ContainsFunc(o.Rename, func(r spec.Renaming) bool { return r.From == "" }))
}

// OpenRename asks for the new name of one column of some rows.
func (f *Forms) OpenRename(rows plan.Rows, column engine.Column) {
	name, problem := column.Name, ""
	send := func() {
		edit, failure := rows.Rename(column.Ref, strings.TrimSpace(name))
		switch {
		case strings.TrimSpace(name) == "":
			problem = giveName
		case name == column.Name:
			f.panel.Close()
		case failure != nil:
			problem = kit.Message(failure)
		default:
			f.panel.Close()
			f.bench.Change(edit)
		}
	}
	f.panel.Open("Rename "+kit.ColumnName(column), panel.PressedButton, func() ui.Node {
		return ui.Form(send, ui.Field("New name", ui.Input("text", name, func(text string) { name = text })), f.panel.FormEnd("Rename", problem))
	})
}
