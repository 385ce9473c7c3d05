package classroom

import (
	"fmt"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/stage"
	"mrjoin/app/internal/stage/chart"
	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// frame lays the lesson screen out.
type frame struct{ room *Classroom }

// Render draws the lesson screen.
func (c *Classroom) Render() ui.Node { return frame{c}.render() }

func (f frame) render() ui.Node {
	place := &f.room.place
	return ui.El("div", "classroom",
		ui.El("div", "classroom-head", ui.Say("h1", "", place.Lesson().Title), f.renderLessons(),
			ui.El("div", "row classroom-tools",
				ui.If(place.LessonNumber < lesson.Overview, func() ui.Node { return ui.TestID(ui.Button("quiet small", "Copy link", f.share), "lesson-share") }),
				stage.FullScreenButton(".classroom"))),
		ui.If(f.room.problem != "", func() ui.Node {
			return ui.TestID(ui.Say("p", "notice bad", f.room.problem).Attr("role", "alert"), "lesson-problem")
		}),
		ui.If(f.room.shelf.Refused, func() ui.Node {
			return ui.TestID(ui.Say("p", "notice warn", "This browser's storage is full or blocked, so your latest work goes when this tab is closed. Copy a link or save a file first.").
				Attr("role", "alert"), "not-kept")
		}),
		ui.If(f.room.shared != "", f.renderShared),
		ui.If(place.LessonNumber < len(lesson.All), func() ui.Node {
			return ui.El("div", "classroom-body", stepView(f).render(), f.renderRun(), knobsView(f).render())
		}),
		ui.If(place.IsExercise(), f.beside(deskView(f).render)),
		ui.If(place.LessonNumber == lesson.Overview, overview(f).render),
		ui.If(place.LessonNumber == lesson.Setting, f.beside(settingView(f).render)),
		ui.If(place.LessonNumber == lesson.Assigned, f.beside(assignedView(f).render)),
		ui.If(place.LessonNumber == lesson.Marking, markingView(f).render),
		ui.If(place.LessonNumber == lesson.Marking && f.room.opened != nil, f.beside(markingView(f).renderOpened)))
}

// beside puts a desk beside the run of its code.
func (f frame) beside(desk func() ui.Node) func() ui.Node {
	return func() ui.Node {
		return ui.El("div", "classroom-body writing", desk(), f.renderRun(), knobsView(f).render())
	}
}

func (f frame) renderLessons() ui.Node {
	place := &f.room.place
	tab := func(isOpen bool, open func(), mark, name, id string) ui.Node {
		button := ui.Button("small", "", open).Body(ui.Say("span", "lesson-number", mark), ui.Say("span", "lesson-name", name)).Attr("title", name)
		if isOpen {
			button.Attr("aria-current", "page")
		}
		return ui.TestID(button, id)
	}
	tabs := ui.Each(lesson.All, func(i int, l *lesson.Lesson) ui.Node {
		return tab(i == place.LessonNumber, func() { f.room.visit(i) }, fmt.Sprint(i+1), l.Short, fmt.Sprint("lesson-", i+1))
	})
	tabs = append(tabs,
		tab(place.IsExercise(), func() { f.room.visit(f.room.latestExercise()) }, "✎", "Write it yourself", "lesson-write"),
		tab(place.LessonNumber >= lesson.Overview, func() { f.room.visit(lesson.Overview) }, "✓", "Assignments", "lesson-assignments"))
	return ui.El("nav", "lessons", tabs...).Attr("aria-label", "Lessons")
}

func (f frame) share() {
	f.room.shared = ui.Link(new(f.room.placeNow(true)).Link())
	f.room.copied = ui.Copy(f.room.shared)
}

func (f frame) renderShared() ui.Node {
	label, holds := "Copy this link. It opens ", "this step at this moment, with these knobs, tables and answers."
	if f.room.copied {
		label = "Copied. The link opens "
	}
	if f.room.place.IsExercise() {
		holds = "this exercise with your code, knobs and tables."
	}
	label += holds
	for _, side := range spec.Sides {
		if table := f.room.place.Table(side); !table.IsShort() {
			label += " It does not hold " + table.Name + ", which is too large or no text: send that along."
		} else if table.Private {
			label += " It holds all of " + table.Name + ", for anyone who has the link."
		}
	}
	return ui.El("div", "notice", linkField(label, f.room.shared, "lesson-link")).Attr("role", "status")
}

func linkField(label, link, id string) ui.Node {
	field := ui.Field(label, ui.TestID(ui.Value(ui.El("input", "").Attr("type", "text").Attr("readonly", true), link), id))
	return ui.El("div", "stack tight", field, ui.LinkAdvice())
}

// renderRun draws the step's picture.
func (f frame) renderRun() ui.Node {
	var body ui.Node
	switch {
	case f.room.place.Lesson().Exercise != nil:
		body = deskView(f).renderProgramRun()
	case f.room.failure != nil:
		body = ui.TestID(ui.El("div", "notice warn", ui.Say("h3", "", "The engine did not run this join"), ui.Say("p", "", fault.From(f.room.failure).Message()),
			ui.El("div", "row", ui.Button("", "Reset knobs and tables", f.room.resetLesson))).Attr("role", "alert"), "lesson-failure")
	case f.room.outcome == nil:
		body = ui.Say("p", "soft lesson-waiting", "Running the job…")
	case f.room.explorer != nil:
		body = f.room.explorer.Render()
	default:
		body = f.renderCharts()
	}
	return ui.TestID(ui.El("section", "card lesson-run", ui.Say("h2", "spoken", "The run"), body).Attr("aria-busy", f.room.runs.cancel != nil), "lesson-run")
}

func (f frame) renderCharts() ui.Node {
	step, outcome := f.room.place.Step(), f.room.outcome
	drawing := func(narrow bool) picture.Picture {
		return chart.Sheet(narrow, step.Charts(outcome, f.room.isRevealed())...)
	}
	return ui.El("div", "stack",
		ui.If(step.Drill, func() ui.Node { return f.room.drill.render(outcome.Report.Plan.Mappers, f.room.startDrill) }),
		ui.If(f.room.drill.cancel == nil, func() ui.Node {
			return ui.El("div", "stack tight", stage.Figure(drawing),
				ui.El("div", "row stage-tools", stage.SaveButton(f.room.host, drawing, func(err error) { f.room.problem = fault.From(err).Message() })))
		}),
		ui.If(outcome.Output != nil, func() ui.Node { return renderComparison(outcome) }),
		stage.Differences(step.Unlike))
}

// renderRows shows the first rows, and counts the others.
func renderRows(title string, rows [][]string) ui.Node {
	shown := rows[:min(len(rows), lesson.MaxRows+1)]
	lines := ui.Each(shown, func(_ int, row []string) ui.Node { return ui.Say("span", "", human.Clip(report.Line(row), 200)) })
	if more := len(rows) - len(shown); more > 0 {
		lines = append(lines, ui.Say("span", "soft", "and "+human.Number(more)+" more"))
	}
	return ui.El("div", "internal", ui.Say("h3", "", title), ui.El("pre", "", lines...))
}
