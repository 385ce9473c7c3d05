package forms

import (
	"slices"
	"strconv"
	"strings"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/formula"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// formulaForm edits one of a draft's formulas at a time. Only a recipe brings several.
type formulaForm struct {
	*draft
	at       int
	box      formulaBox
	sampling *runner.Sampling
	// common indexes formula.Commons, or is own. offeredName is the name that it has given the column.
	common      int
	parts       formula.Parts
	offeredName string
}

const own = -1

// FormulaOn is a draft that starts from a column.
func FormulaOn(ref string) spec.Options {
	return spec.Options{Add: []spec.Addition{{Formula: formula.Column(ref)}}}
}

func openFormula(f *Forms, rows plan.Rows, d *draft) func() ui.Node {
	form := &formulaForm{draft: d, sampling: f.bench.Runs.Sample(rows), common: own, parts: formula.Parts{Count: 3, Mark: "-"}}
	if named := (&spec.Step{Kind: spec.AddStep, Options: d.Options}).Names(spec.Left); named != nil {
		form.parts.First = named[0]
	}
	f.panel.OnClose(form.sampling.Stop)
	return form.render
}

func tidyFormulas(o *spec.Options) string {
	o.Add = lists.Changed(o.Add, func(a *spec.Addition) {
		*a = spec.Addition{Name: strings.TrimSpace(a.Name), Formula: strings.TrimSpace(a.Formula)}
	})
	switch {
	case slices.ContainsFunc(o.Add, func(a spec.Addition) bool { return a.Formula == "" }):
		return "Write a formula, or pick a common one."
	case slices.ContainsFunc(o.Add, func(a spec.Addition) bool { return a.Name == "" }):
		return giveName
	}
	return ""
}

func (f *formulaForm) edited() spec.Addition { return f.Add[f.at] }

func (f *formulaForm) edit(change func(*spec.Addition)) {
	f.Add = slices.Clone(f.Add)
	change(&f.Add[f.at])
	f.problem = ""
}

// before is the heading that the edited formula sees.
func (f *formulaForm) before() *engine.Heading {
	if f.at == 0 {
		return f.heading
	}
	after, failure := f.heading.After(engine.NextStep{Step: spec.Step{Kind: spec.AddStep, Options: spec.Options{Add: f.Add[:f.at]}}})
	if failure != nil {
		return f.heading
	}
	return after
}

func (f *formulaForm) render() ui.Node {
	heading, addition := f.before(), f.edited()
	typed := func(text string) {
		f.common = own
		f.edit(func(a *spec.Addition) { a.Formula = text })
	}
	name := ui.OnInput(ui.El("input", "").Attr("type", "text"), addition.Name, func(text string) { f.edit(func(a *spec.Addition) { a.Name = text }) })
	return ui.El("div", "stack tight formula-form",
		ui.If(len(f.Add) > 1, f.renderWhich),
		f.renderCommons(),
		f.box.render(addition.Formula, plan.RefsOf(heading, plan.Every(heading)), typed),
		ui.El("div", "trial", f.renderTrial(heading)),
		ui.Field("Name of the new column", name),
		ui.If(heading.Has(addition.Name), func() ui.Node {
			return ui.Say("p", "fine", "It takes the place of the column "+human.Quote(addition.Name)+".")
		}))
}

func (f *formulaForm) renderWhich() ui.Node {
	choices := lists.Map(lists.Indexes(len(f.Add)), func(i int) ui.Choice[int] { return ui.Choice[int]{Value: i, Label: f.Add[i].Name} })
	return ui.Field("Formula for", ui.Select(f.at, choices, func(i int) {
		f.at = i
		f.common = own
	}))
}

func (f *formulaForm) renderCommons() ui.Node {
	choices := []ui.Choice[int]{{Value: own, Label: "My own formula"}}
	for i, common := range formula.Commons {
		choices = append(choices, ui.Choice[int]{Value: i, Label: common.Label})
	}
	return ui.El("div", "stack tight",
		ui.Field("Work out", ui.Select(f.common, choices, setPart(f, &f.common))),
		ui.If(f.common != own, f.renderParts))
}

func (f *formulaForm) renderParts() ui.Node {
	takesSecond, takesCount, takesMark := formula.Commons[f.common].Takes()
	count := func(text string) {
		if number, err := strconv.Atoi(text); err == nil && number > 0 {
			setPart(f, &f.parts.Count)(number)
		}
	}
	return ui.El("div", "formula-parts",
		ui.Field("Column", f.column(f.parts.First, setPart(f, &f.parts.First))),
		ui.If(takesSecond, func() ui.Node {
			return ui.Field("Second column", f.column(f.parts.Second, setPart(f, &f.parts.Second)))
		}),
		ui.If(takesCount, func() ui.Node {
			return ui.Field("How many", ui.OnInput(ui.El("input", "").Attr("type", "number").Attr("min", 1), strconv.Itoa(f.parts.Count), count))
		}),
		ui.If(takesMark, func() ui.Node {
			return ui.Field("Mark", ui.OnInput(ui.El("input", "").Attr("type", "text"), f.parts.Mark, setPart(f, &f.parts.Mark)))
		}))
}

// setPart returns a handler that writes the common formula anew. A name of the user's own stays.
func setPart[T any](f *formulaForm, part *T) func(T) {
	return func(chosen T) {
		*part = chosen
		if f.common == own {
			return
		}
		text, name := formula.Commons[f.common].With(f.parts)
		f.box = formulaBox{}
		f.edit(func(a *spec.Addition) {
			a.Formula = text
			if a.Name == "" || a.Name == f.offeredName {
				a.Name = name
			}
		})
		f.offeredName = name
	}
}

func (f *formulaForm) renderTrial(heading *engine.Heading) ui.Node {
	text := f.edited().Formula
	if strings.TrimSpace(text) == "" {
		return ui.Say("p", "fine", "Write it as in Excel, with names for the columns. Real rows show the answer here.")
	}
	if mistake := heading.CheckFormula(text); mistake != nil {
		return ui.If(f.box.suggestions == nil, func() ui.Node { return renderMistake(text, mistake) })
	}
	sample := f.sampling.Sample
	if sample == nil {
		return ui.If(f.sampling.Busy(), func() ui.Node { return ui.Say("p", "fine", "Fetching some rows…") })
	}
	options := f.Options
	options.Add = f.Add[:f.at+1]
	trial := sample.Try(options)
	return ui.If(trial != nil, func() ui.Node { return renderAnswers(trial, sample.IsWhole) })
}
