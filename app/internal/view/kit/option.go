package kit

import (
	"slices"
	"strconv"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/spec"
)

// Option is a row of spec.AllOptions, bound to where its value is held.
type Option struct {
	Value string
	// Set takes the choice back for "".
	Set func(text string)
}

// Options binds rows to some options. Values are set as the command sets them, so that a wrong one gets the command's message.
type Options struct {
	Chosen *spec.Options
	Change func(edit func(*spec.Options))
	Fail   func(error)
}

// Settings binds those for the whole job.
func Settings(bench *workbench.Workbench) Options {
	change := func(edit func(*spec.Options)) {
		bench.Failure = nil
		bench.Change(func(d *document.Document) { edit(&d.Settings) })
	}
	return Options{&bench.Document().Settings, change, bench.Fail}
}

// Named returns one of them.
func (o Options) Named(name string) Option {
	row := spec.AllOptions[slices.IndexFunc(spec.AllOptions, func(row spec.Option) bool { return row.Name == name })]
	bound := Option{Set: func(text string) {
		var made spec.Options
		if text != "" {
			if err := row.Set(&made, text); err != nil {
				o.Fail(err)
				return
			}
		}
		o.Change(func(chosen *spec.Options) { row.Copy(chosen, &made) })
	}}
	if texts := row.Get(o.Chosen); texts != nil {
		bound.Value = texts[0]
	}
	return bound
}

// List draws the option as a labelled list of values and their labels. The first is the default.
func (o Option) List(label string, pairs ...string) ui.Node {
	choices := ChoicesOf[string](pairs...)
	if !slices.ContainsFunc(choices, func(c TextChoice) bool { return c.Value == o.Value }) {
		o.Value = choices[0].Value
	}
	return ui.Field(label, ui.Select(o.Value, choices, o.Set))
}

// Text draws it as a box. unset says what holds while that is empty.
func (o Option) Text(label, unset string) ui.Node {
	return ui.Field(label, ui.Input("text", o.Value, o.Set).Attr("placeholder", unset))
}

// Check draws a switch.
func (o Option) Check(label string) ui.Element {
	return ui.Check(label, o.Value != "", func(on bool) { o.Set(map[bool]string{true: "true"}[on]) })
}

// Count draws a box that takes the nearest number that is allowed.
func (o Option) Count(label string, most int) ui.Node {
	set := func(text string) {
		if n, _ := strconv.Atoi(text); n > 0 {
			o.Set(strconv.Itoa(min(n, most)))
		} else {
			o.Set("")
		}
	}
	return ui.Field(label, ui.Input("number", o.Value, set).Attr("min", 1).Attr("max", most).Attr("placeholder", "Automatic"))
}

// BlankWords draws the words that count as a blank.
func (o Options) BlankWords() ui.Node {
	return o.Named("blank-keys").Text("Words that mean blank", "Such as NULL,NA")
}

// DateOrder draws the answer on unclear dates.
func (o Options) DateOrder() ui.Node {
	return o.Named("date-order").List("If 03/02/2025 is unclear", "", "Ask me", "dmy", "Day first", "mdy", "Month first")
}

// Decimal draws the answer on unclear amounts.
func (o Options) Decimal() ui.Node {
	return o.Named("decimal").List("If 1,200 is unclear", "", "Ask me", "point", "Decimals follow a point", "comma", "Decimals follow a comma")
}
