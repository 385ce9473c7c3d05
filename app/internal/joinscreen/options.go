//go:build js

package joinscreen

import (
	"slices"
	"strconv"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/spec"
)

// option is a row of spec.AllOptions, bound to the join that holds its value.
type option struct {
	value string
	set   func(text string)
}

// option sets values as the command does, so that a wrong one gets the command's message. "" takes the choice back.
func (s *Screen) option(name string) option {
	row, number := spec.AllOptions[slices.IndexFunc(spec.AllOptions, func(o spec.Option) bool { return o.Name == name })], s.Editing
	if row.Scope == spec.WholeJob {
		number = 0
	}
	bound := option{set: func(text string) {
		var made spec.Options
		if text != "" {
			if err := row.Set(&made, text); err != nil {
				s.Fail(err)
				return
			}
		}
		s.Failure = nil
		s.Choose(number, func(o *spec.Options) { row.Copy(o, &made) })
	}}
	if texts := row.Get(new(s.Chosen(number))); texts != nil {
		bound.value = texts[0]
	}
	return bound
}

// list draws the option as a labelled list of values and their labels. The first is the default.
func (o option) list(label string, pairs ...string) ui.Node {
	choices := choicesOf[string](pairs...)
	if !slices.ContainsFunc(choices, func(c textChoice) bool { return c.Value == o.value }) {
		o.value = choices[0].Value
	}
	return ui.Field(label, ui.Select(o.value, choices, o.set))
}

func (o option) text(label, unset string) ui.Node {
	return ui.Field(label, ui.Input("text", o.value, o.set).Attr("placeholder", unset))
}

func (o option) count(label string, most int) ui.Node {
	return ui.Field(label, ui.Input("number", o.value, o.set).Attr("min", 1).Attr("max", most).Attr("placeholder", "Automatic"))
}

func (s *Screen) moreChoices() ui.Node {
	// Each is a Web Worker with its own memory.
	const mostMappers = 16
	number := s.Editing
	badRows := option{string(s.edited().Options.BadRows), func(value string) { s.SetAside(number, value != "") }}
	return ui.El("div", "stack tight",
		ui.Details("Repeated keys, missing cells and order", ui.El("div", "fields",
			ui.If(s.edited().Options.How != spec.Compare, func() ui.Node {
				return s.option("match").list("If a key repeats on the right", "", "Use every match", "first", "Use the first", "last", "Use the last", "once", "Pair rows off")
			}),
			s.option("null").text("Fill missing cells with", "Nothing"),
			s.option("order").list("Order of rows", "", "As in the left table", "key", "By key, as in Hadoop"),
			badRows.list("A row with too many cells", "", "Stops the join", "skip", "Is set aside"),
			s.option("right-prefix").text("Before each right name, put", "Nothing"),
			s.option("status").text("Say which tables have a row, in", "No column"),
		)),
		ui.Details("Strategy, mappers and reducers", ui.El("div", "fields",
			s.option("strategy").list("Strategy", "", "Automatic", "map", "Map-side (broadcast)", "reduce", "Reduce-side (shuffle)"),
			s.option("mappers").within(mostMappers).count("Mappers", mostMappers),
			s.option("reducers").within(spec.MaxReducers).count("Reducers", spec.MaxReducers),
			s.option("split-size").text("Split size", "Automatic, or 64MB"),
			s.option("memory").text("Memory budget", "Automatic, or 64MB"),
			s.option("skew").list("Hot keys", "", "Automatic", "spread", "Spread over reducers", "keep", "Keep on one reducer"),
		)),
	)
}

// within takes the nearest count that is allowed.
func (o option) within(most int) option {
	return option{o.value, func(text string) {
		if n, _ := strconv.Atoi(text); n > 0 {
			o.set(strconv.Itoa(min(n, most)))
		} else {
			o.set("")
		}
	}}
}
