//go:build js

package joinscreen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// keyPair draws one line of the key: its columns, what must hold between them, and how they compare.
func (s *Screen) keyPair(pairs []workspace.Pair, i int) ui.Node {
	number, pair := s.Editing, pairs[i]
	high := func() ui.Node {
		list := columnList(s.edited().Tables[spec.Right], s.columnsOf(spec.Right), pair.High, func(ref string) {
			s.EditPair(number, i, func(p *workspace.Pair) { p.High = ref })
		})
		return ui.Field("and", list).Class("right upper-end")
	}
	return ui.El("div", "pair",
		ui.El("div", "key-pair", s.pairColumn(pair, i, spec.Left), s.relation(pairs, i), s.pairColumn(pair, i, spec.Right),
			ui.If(len(pairs) > 1, func() ui.Node {
				return ui.Icon("close", "Remove this pair of columns", func() { s.SetKey(number, slices.Delete(slices.Clone(pairs), i, i+1)) })
			}),
			ui.If(pair.Is == workspace.Between, high)),
		ui.If(pair.Is.ReadsValues(), func() ui.Node { return s.reach(pair, i) }),
		ui.If(!pair.Is.ReadsValues() && !pair.IsHalf(), func() ui.Node { return s.pairRules(pair, i) }))
}

// severalColumns is the entry of a list that combines columns. No column has such a ref.
const severalColumns = "\x00several"

func (s *Screen) pairColumn(pair workspace.Pair, i int, side spec.Side) ui.Node {
	number, planned, ref, name := s.Editing, s.edited(), pair.Of(side)[0], "the result so far"
	if place := workspace.PlaceOf(number, side); place >= 0 {
		name = human.Clip(s.Plan.Places[place].Name, 40)
	}
	current, choices := listedColumns(planned.Tables[side], s.columnsOf(side), ref)
	if planned.IsCombined(side, ref) {
		current, choices = ref, append([]textChoice{{Value: ref, Label: human.Clip(ref, 80) + " (combined)"}}, columnChoices(s.columnsOf(side))...)
	}
	if len(s.columnsOf(side)) > 1 && planned.Tables[side] != nil {
		choices = append(choices, textChoice{Value: severalColumns, Label: "Several columns together…"})
	}
	return ui.Field(sideName(side)+": "+name, ui.Select(current, choices, func(ref string) {
		if ref == severalColumns {
			s.openCombine(number, i, side)
			return
		}
		s.EditPair(number, i, func(p *workspace.Pair) { p.SetColumn(side, ref) })
	})).Class(side.String())
}

func (s *Screen) relation(pairs []workspace.Pair, i int) ui.Node {
	number, values := s.Editing, s.KindOf(s.Editing, pairs[i])
	var choices []ui.Choice[workspace.Relation]
	for _, is := range s.edited().RelationsFor(i) {
		choices = append(choices, ui.Choice[workspace.Relation]{Value: is, Label: is.Words(values)})
	}
	list := ui.Select(pairs[i].Is, choices, func(is workspace.Relation) { s.SetRelation(number, i, is) }).Attr("aria-label", "How the columns match")
	isTaken := len(choices) == 1
	if isTaken {
		list.Attr("title", "Beside this condition, the other pairs are equal")
	}
	return ui.TestID(ui.Disabled(list, isTaken).Class("relation"), "relation")
}

// reach has the details of a condition on values that have an order.
func (s *Screen) reach(pair workspace.Pair, i int) ui.Node {
	number, chosen := s.Editing, s.edited().Options
	values := s.KindOf(number, pair)
	byDay := slices.Contains(pair.Rules, spec.Date)
	return ui.If(!pair.IsHalf(), func() ui.Node {
		return ui.El("div", "row reach",
			ui.If(pair.Is.SeeksNearest(), func() ui.Node { return s.distance(chosen.Within, values) }),
			ui.If(pair.Is == workspace.Between, func() ui.Node {
				return ui.Check("Leave the upper end out", chosen.ExcludeHigh, func(on bool) { s.Choose(number, func(o *spec.Options) { o.ExcludeHigh = on }) })
			}),
			ui.If(values == report.Instants || byDay, func() ui.Node {
				return ui.Check("Ignore the time of day", byDay, func(on bool) {
					s.EditPair(number, i, func(p *workspace.Pair) { p.Rules = workspace.WithRule(nil, spec.Date, on) })
				})
			}))
	})
}

var (
	timeUnits = choicesOf[string]("w", "weeks", "d", "days", "h", "hours", "m", "minutes", "s", "seconds", "ms", "milliseconds")
	// usualUnits has the one that is offered first, for the values whose distance needs one.
	usualUnits = map[report.ValueKind]string{report.Instants: "d", report.Times: "m"}
)

func (s *Screen) distance(within spec.Distance, values report.ValueKind) ui.Node {
	limit := s.option("within")
	count, _ := within.Parts()
	unit := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(string(within)), count))
	if unit == "min" {
		unit = "m"
	}
	unit = cmp.Or(unit, usualUnits[values])
	box := ui.Input("text", count, func(text string) {
		if _, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil && usualUnits[values] != "" {
			text = strings.TrimSpace(text) + unit
		}
		limit.set(strings.TrimSpace(text))
	}).Attr("inputmode", "decimal").Attr("placeholder", "any")
	return ui.El("div", "row distance", ui.El("label", "row", ui.Text("Within"), ui.TestID(box, "within")),
		ui.If(unit != "", func() ui.Node {
			return ui.Disabled(ui.Select(unit, timeUnits, func(unit string) { limit.set(count + unit) }), count == "").Attr("aria-label", "Unit of time")
		}),
		ui.If(unit == "" && values == report.Addresses, func() ui.Node { return ui.Text("addresses") }))
}

// openCombine asks for the columns that are to make one side of a pair, in their order.
func (s *Screen) openCombine(number, index int, side spec.Side) {
	heading, refs, problem := s.Plan.Joins[number].Tables[side], make([]string, 2), ""
	send := func() {
		chosen := slices.DeleteFunc(slices.Clone(refs), func(ref string) bool { return ref == "" })
		if len(chosen) < 2 {
			problem = "Choose at least two columns."
			return
		}
		s.ClosePanel()
		s.Combine(number, index, side, chosen)
	}
	s.openPanel("Several columns together", "select:focus", func() ui.Node {
		lists := ui.Each(refs, func(i int, ref string) ui.Node {
			return ui.Field("Part "+strconv.Itoa(i+1), columnList(heading, heading.Columns, ref, func(ref string) { refs[i] = ref }))
		})
		return ui.Form(send,
			ui.Say("p", "fine", "Their cells are joined by a space, as a first and a last name are. The result gets no new column."),
			ui.El("div", "stack tight", lists...),
			ui.El("div", "row", ui.Button("quiet small flush", "Add a part", func() { refs = append(refs, "") })),
			s.formEnd("Combine", problem))
	})
}
