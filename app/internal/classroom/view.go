package classroom

import (
	"fmt"
	"strings"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/stage"
	"mrjoin/app/internal/stage/chart"
	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Render draws the lesson screen.
func (c *Classroom) Render() ui.Node {
	return ui.El("div", "classroom",
		ui.El("div", "classroom-head", ui.Say("h1", "", c.place.Lesson().Title), c.renderLessons(),
			ui.El("div", "row classroom-tools", ui.TestID(ui.Button("quiet small", "Copy link", c.share), "lesson-share"), stage.FullScreenButton(".classroom"))),
		ui.If(c.problem != "", func() ui.Node {
			return ui.TestID(ui.Say("p", "notice bad", c.problem).Attr("role", "alert"), "lesson-problem")
		}),
		ui.If(c.shared != "", c.renderShared),
		ui.If(c.place.Lesson().Exercise == nil, func() ui.Node { return ui.El("div", "classroom-body", c.renderStep(), c.renderRun(), c.renderKnobs()) }),
		ui.If(c.place.Lesson().Exercise != nil, func() ui.Node {
			return ui.El("div", "classroom-body writing", c.renderDesk(), c.renderRun(), c.renderKnobs())
		}))
}

func (c *Classroom) renderLessons() ui.Node {
	tab := func(number int, mark, name, id string) ui.Node {
		button := ui.Button("small", "", func() { c.visit(number) }).Body(ui.Say("span", "lesson-number", mark), ui.Say("span", "lesson-name", name)).Attr("title", name)
		if number == c.place.LessonNumber {
			button.Attr("aria-current", "page")
		}
		return ui.TestID(button, id)
	}
	tabs := ui.Each(lesson.All, func(i int, l *lesson.Lesson) ui.Node {
		return tab(i, fmt.Sprint(i+1), l.Short, fmt.Sprint("lesson-", i+1))
	})
	return ui.El("nav", "lessons", append(tabs, tab(c.lastExercise, "✎", "Write it yourself", "lesson-write"))...).Attr("aria-label", "Lessons")
}

func (c *Classroom) share() {
	c.shared = ui.Link(c.place.Link())
	c.copied = ui.Copy(c.shared)
}

func (c *Classroom) renderShared() ui.Node {
	label, holds := "Copy this link. It opens ", "this step with these knobs and tables."
	if c.copied {
		label = "Copied. The link opens "
	}
	if c.place.Lesson().Exercise != nil {
		holds = "this exercise with your code, knobs and tables."
	}
	label += holds
	for _, side := range spec.Sides {
		if table := c.place.Table(side); table.File != nil {
			label += " It does not hold " + table.Name + ", which is too large or no text: send that along."
		} else if table.Private {
			label += " It holds all of " + table.Name + ", for anyone who has the link."
		}
	}
	link := ui.Value(ui.El("input", "").Attr("type", "text").Attr("readonly", true), c.shared)
	return ui.El("div", "notice", ui.Field(label, ui.TestID(link, "lesson-link"))).Attr("role", "status")
}

// renderRun draws the step's picture.
func (c *Classroom) renderRun() ui.Node {
	var body ui.Node
	switch {
	case c.place.Lesson().Exercise != nil:
		body = c.renderProgramRun()
	case c.failure != nil:
		body = ui.TestID(ui.El("div", "notice warn", ui.Say("h3", "", "The engine did not run this join"), ui.Say("p", "", fault.From(c.failure).Message()),
			ui.El("div", "row", ui.Button("", "Reset knobs and tables", c.reset))).Attr("role", "alert"), "lesson-failure")
	case c.outcome == nil:
		body = ui.Say("p", "soft lesson-waiting", "Running the job…")
	case c.explorer != nil:
		body = c.explorer.Render()
	default:
		body = c.renderCharts()
	}
	return ui.TestID(ui.El("section", "card lesson-run", ui.Say("h2", "spoken", "The run"), body).Attr("aria-busy", c.runs.cancel != nil), "lesson-run")
}

func (c *Classroom) renderCharts() ui.Node {
	step, outcome := c.place.Step(), c.outcome
	drawing := func(narrow bool) picture.Picture { return chart.Sheet(narrow, step.Charts(outcome, c.revealed)...) }
	return ui.El("div", "stack",
		ui.If(step.Drill, c.renderDrill),
		ui.If(c.drill.cancel == nil, func() ui.Node {
			return ui.El("div", "stack tight", stage.Figure(drawing),
				ui.El("div", "row stage-tools", stage.SaveButton(c.host, drawing, func(err error) { c.problem = fault.From(err).Message() })))
		}),
		ui.If(outcome.Output != nil, func() ui.Node { return renderComparison(outcome) }),
		stage.Differences(step.Unlike))
}

func renderRows(title string, rows [][]string) ui.Node {
	return ui.El("div", "internal", ui.Say("h3", "", title), ui.El("pre", "", ui.Each(rows[:min(len(rows), lesson.MaxRows)], func(_ int, row []string) ui.Node {
		return ui.Say("span", "", human.Clip(strings.Join(row, ","), 200))
	})...))
}
