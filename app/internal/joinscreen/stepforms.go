//go:build js

package joinscreen

import (
	"slices"
	"strconv"
	"strings"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

const chooseColumn = "Choose a column."

var comparisons = choicesOf[spec.Comparison]("=", "is", "!=", "is not", "~", "contains", ">", "is above", ">=", "is at least", "<", "is below", "<=", "is at most")

// openFilter edits one of a join's tests, or for an index of -1 a new one.
func (s *Screen) openFilter(number, index int, test spec.Test) {
	joined, problem := s.Plan.Joins[number].Joined, ""
	send := func() {
		test.Value, problem = strings.TrimSpace(test.Value), chooseColumn
		if joined.Index(test.Column) >= 0 {
			problem = s.tryStep(number, func(o *spec.Options) { o.Where = []spec.Test{test} })
		}
		if problem == "" {
			s.ClosePanel()
			s.SetFilter(number, index, test)
		}
	}
	s.openPanel("Keep the rows where", pressedButton, func() ui.Node {
		hint := "An amount, or a date such as 2025-01-31."
		switch test.Is {
		case spec.Equal, spec.NotEqual:
			hint = "Letter case counts. Leave it empty for blank cells."
		case spec.Contains:
			hint = "In any letter case."
		}
		return ui.Form(send,
			ui.Field("Column", columnList(joined, joined.Columns, test.Column, func(ref string) { test.Column = ref })),
			ui.Field("Test", ui.Select(test.Is, comparisons, func(is spec.Comparison) { test.Is = is })),
			ui.El("div", "stack tight", ui.Field("Value", ui.Input("text", test.Value, func(text string) { test.Value = text })), ui.Say("p", "fine", hint)),
			s.formEnd("Apply", problem))
	})
	if test.Column != "" {
		s.panel.focused, s.reveal = true, ".panel-content input"
	}
}

// tryStep says what a run would find wrong with one more step on a join's rows, or "".
func (s *Screen) tryStep(number int, add func(*spec.Options)) string {
	planned := &s.Plan.Joins[number]
	if planned.Joined == nil {
		return "The tables are still being read."
	}
	trial := planned.Options
	trial.Where, trial.GroupBy, trial.Totals, trial.Sort, trial.Keep = nil, nil, nil, nil, nil
	add(&trial)
	if _, failure := planned.Tables[spec.Left].Join(planned.Tables[spec.Right], trial); failure != nil {
		return message(failure)
	}
	return ""
}

// listEditor draws a draft's items, each with a way to remove it, and a button that adds one.
func listEditor[T any](items *[]T, noun string, fresh T, draw func(position string, item *T) []ui.Node) ui.Node {
	lines := ui.Each(*items, func(i int, _ T) ui.Node {
		position := noun + " " + strconv.Itoa(i+1)
		// The list may be another by the time of a click, so its items are found again.
		return ui.While(func() bool { return i < len(*items) }, func() ui.Node {
			remove := ui.Icon("close", "Remove "+position, func() { *items = slices.Delete(*items, i, i+1) })
			return ui.El("div", "form-line", append(draw(position, &(*items)[i]), remove)...)
		})
	})
	return ui.El("div", "stack tight", ui.El("div", "stack tight", lines...),
		ui.El("div", "row", ui.Button("quiet small flush", "Add a "+noun, func() { *items = append(*items, fresh) })))
}

func draftColumn(heading *engine.Heading, label string, ref *string) ui.Node {
	return columnList(heading, heading.Columns, *ref, func(chosen string) { *ref = chosen }).Attr("aria-label", label)
}

var operations = choicesOf[spec.Operation]("count", "Number of rows", "sum", "Sum of", "mean", "Mean of", "min", "Smallest", "max", "Largest", "distinct", "Number of different")

func (s *Screen) openTotals(number int, groups []string) {
	joined, problem := s.Plan.Joins[number].Joined, ""
	groups, totals := slices.Clone(groups), slices.Clone(s.Chosen(number).Totals)
	if groups == nil && totals == nil {
		groups = []string{""}
	}
	if totals == nil && s.Chosen(number).GroupBy == nil {
		totals = []spec.Total{{Op: spec.Count}}
	}
	send := func() {
		chosen := slices.DeleteFunc(slices.Clone(groups), func(ref string) bool { return ref == "" })
		problem = chooseColumn
		if !slices.ContainsFunc(totals, func(total spec.Total) bool { return total.Op != spec.Count && total.Column == "" }) {
			problem = s.tryStep(number, func(o *spec.Options) { o.GroupBy, o.Totals = chosen, totals })
		}
		if problem == "" {
			s.ClosePanel()
			s.SetTotals(number, chosen, totals)
		}
	}
	drawTotal := func(position string, total *spec.Total) []ui.Node {
		return []ui.Node{
			ui.Select(total.Op, operations, func(op spec.Operation) {
				total.Op = op
				if op == spec.Count {
					total.Column = ""
				}
			}).Attr("aria-label", "Kind of "+position),
			ui.If(total.Op != spec.Count, func() ui.Node { return draftColumn(joined, "Column of "+position, &total.Column) })}
	}
	s.openPanel("Totals", pressedButton, func() ui.Node {
		return ui.Form(send,
			ui.El("div", "stack tight", ui.Say("h3", "field-name", "One row for each"),
				listEditor(&groups, "group", "", func(position string, ref *string) []ui.Node {
					return []ui.Node{draftColumn(joined, "Column of "+position, ref)}
				})),
			ui.El("div", "stack tight", ui.Say("h3", "field-name", "With"), listEditor(&totals, "total", spec.Total{Op: spec.Sum}, drawTotal)),
			s.formEnd("Apply", problem))
	})
}

var directions = []ui.Choice[bool]{{Value: false, Label: "Ascending"}, {Value: true, Label: "Descending"}}

func (s *Screen) openSort(number int) {
	final, problem := s.Plan.Joins[number].Final, ""
	keys := slices.Clone(s.Chosen(number).Sort)
	if keys == nil {
		keys = []spec.SortKey{{}}
	}
	send := func() {
		if slices.ContainsFunc(keys, func(key spec.SortKey) bool { return final.Index(key.Column) < 0 }) {
			problem = chooseColumn
			return
		}
		s.ClosePanel()
		s.Choose(number, func(o *spec.Options) { o.Sort = append([]spec.SortKey(nil), keys...) })
	}
	s.openPanel("Sort by", pressedButton, func() ui.Node {
		return ui.Form(send, listEditor(&keys, "column", spec.SortKey{}, func(position string, key *spec.SortKey) []ui.Node {
			return []ui.Node{draftColumn(final, "Sort "+position, &key.Column),
				ui.Select(key.Descending, directions, func(descending bool) { key.Descending = descending }).Attr("aria-label", "Direction of "+position)}
		}), s.formEnd("Apply", problem))
	})
}
