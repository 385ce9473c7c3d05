package classroom

import (
	"fmt"
	"strings"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// deskView draws an exercise.
type deskView struct{ room *Classroom }

// render draws an exercise: its task, the editor, and what came of the code.
func (v deskView) render() ui.Node {
	step, number := v.room.place.Step(), v.room.place.LessonNumber-len(lesson.All)
	tabs := ui.Each(lesson.Exercises, func(i int, l *lesson.Lesson) ui.Node {
		button := ui.Button("small", fmt.Sprint(i+1), func() { v.room.visit(len(lesson.All) + i) }).Attr("title", l.Short).Attr("aria-label", fmt.Sprint(i+1, ": ", l.Short))
		if i == number {
			button.Attr("aria-current", "step")
		}
		return ui.TestID(button, fmt.Sprint("exercise-", i+1))
	})
	return ui.El("section", "card stack tight lesson-step desk",
		ui.El("div", "row apart", ui.TestID(ui.Say("p", "field-name", fmt.Sprintf("Exercise %d of %d", number+1, len(tabs))), "lesson-position"),
			ui.El("nav", "exercises", tabs...).Attr("aria-label", "Exercises")),
		ui.Say("h2", "", step.Title), ui.Say("p", "", step.Text),
		ui.If(v.room.TakesFiles(), ownTablesView(v).render),
		ui.If(!v.room.TakesFiles(), v.renderColumns),
		editor(v).render(), v.renderButtons(),
		ui.El("div", "stack tight", v.renderNews()).Attr("role", "status"),
		ui.If(v.room.printed != nil, func() ui.Node {
			return ui.TestID(ui.El("div", "internal", ui.Say("h3", "", "Printed"), ui.Say("pre", "", strings.Join(v.room.printed, "\n"))), "printed")
		}),
		v.renderHelp()).Attr("tabindex", -1)
}

func (v deskView) renderColumns() ui.Node {
	var tables []string
	for _, side := range spec.Sides {
		if table := v.room.place.Table(side); table.Name != "" {
			tables = append(tables, fmt.Sprintf("%q has %s.", strings.TrimSuffix(table.Name, ".csv"), strings.Join(table.Cells()[0], " and ")))
		}
	}
	return ui.Say("p", "fine", "The table "+strings.Join(tables, " "))
}

func (v deskView) renderButtons() ui.Node {
	start := v.room.place.Lesson().Exercise.Start
	return ui.El("div", "row",
		ui.TestID(ui.Button("", "Run", v.room.desk.run), "code-run"),
		ui.TestID(ui.Button("primary", "Check", v.room.desk.check), "code-check"),
		ui.If(v.room.desk.isWorking(), func() ui.Node { return ui.TestID(ui.Button("quiet", "Stop", v.room.desk.stop), "code-stop") }),
		ui.El("div", "row desk-tools",
			ui.If(v.room.desk.replaced != nil, func() ui.Node {
				return ui.TestID(ui.Button("quiet small", "Bring my code back", v.room.desk.bringBack), "code-undo")
			}),
			ui.TestID(ui.OffIf(ui.Button("quiet small", "Start over", func() { v.room.desk.swapIn(start) }), v.room.place.Code() == start, "This is the starting point"), "code-reset")))
}

// renderNews says what came of the last click.
func (v deskView) renderNews() ui.Node {
	switch verdict := v.room.desk.verdict; {
	case v.room.desk.checking.Busy():
		return ui.Say("p", "notice", "Checking your code on generated tables…")
	case verdict != nil && verdict.Passed && v.room.desk.isStale():
		return ui.Say("p", "fine", "The code has changed since it passed.")
	case verdict != nil && verdict.Passed:
		return v.renderPassed(verdict)
	case verdict != nil:
		return v.renderFailed(verdict)
	case v.room.failure != nil:
		return ui.TestID(ui.El("div", "notice bad", ui.Say("p", "", fault.From(v.room.failure).Message())), "code-problem")
	}
	return ui.Text("")
}

func (v deskView) renderPassed(verdict *report.Verdict) ui.Node {
	how := "the same rows as the engine's own result"
	if v.room.TakesFiles() {
		how = "the same rows every time"
	}
	return ui.TestID(ui.El("div", "notice good",
		ui.El("p", "", ui.Say("strong", "", "Passed. "), ui.Text(fmt.Sprintf("In %s on %s, your code wrote %s.",
			human.Count(verdict.Runs, "run"), human.Count(verdict.Inputs, "generated input"), how))),
		ui.If(!v.room.TakesFiles(), func() ui.Node {
			next := v.room.place.LessonNumber + 1
			return ui.El("div", "row", ui.TestID(ui.Button("small", "Next: "+lesson.Exercises[next-len(lesson.All)].Short, func() {
				v.room.visit(next)
				ui.Focus(".lesson-step")
			}), "lesson-onward"))
		})), "verdict")
}

func (v deskView) renderFailed(verdict *report.Verdict) ui.Node {
	boxes := ui.Each(verdict.Tables, func(_ int, table report.Sample) ui.Node {
		return renderRows(table.Name, append([][]string{table.Header}, table.Rows...))
	})
	if len(boxes) == 1 {
		boxes = append(boxes, ui.El("div", ""))
	}
	orNone := func(rows [][]string) [][]string {
		if len(rows) == 0 {
			return [][]string{{"(no row)"}}
		}
		return rows
	}
	switch {
	case verdict.Tables == nil || verdict.Line > 0:
	case v.room.TakesFiles():
		boxes = append(boxes, renderRows("One run", orNone(verdict.Want)), renderRows("Another", orNone(verdict.Got)))
	default:
		boxes = append(boxes, renderRows("Due", orNone(verdict.Want)), renderRows("Yours", orNone(verdict.Got)))
	}
	return ui.TestID(ui.El("div", "notice warn", ui.El("p", "", ui.Say("strong", "", "Not yet. "), ui.Text(verdict.Problem)),
		ui.If(verdict.Tables != nil, func() ui.Node { return ui.TestID(ui.El("div", "internals", boxes...), "failing-input") }),
		ui.If(v.room.desk.isStale(), func() ui.Node { return ui.Say("p", "fine", "The code has changed since. Check it again.") })), "verdict")
}

// functions is the manual, in pairs of a term and its meaning.
var functions = [][2]string{
	{"map(table, row)", "Runs for each row. table is the file's name without its ending, and row a dict of texts by column name."},
	{"emit(key, value)", "Sends a record. The key is a text. The value may also be a number, None, or a tuple, list or dict."},
	{"reduce(key, values)", "Runs for each key, with its values in no promised order."},
	{"write(cell, …)", "Makes a row of the result: in reduce, or in map if there is no reduce."},
	{"combine(key, values)", "Optional. Runs on one mapper's records of a key, and emits."},
	{"setup(rows)", "Optional. Runs once in each mapper with the whole second table, which map then does not read."},
	{"Starlark", "It reads as Python, with print, sum and round. It has no import, class, try, is, f-strings or recursion."},
}

func (v deskView) renderHelp() ui.Node {
	exercise := v.room.place.Lesson().Exercise
	var terms []ui.Node
	for _, entry := range functions {
		terms = append(terms, ui.Say("dt", "", entry[0]), ui.Say("dd", "", entry[1]))
	}
	return ui.El("div", "stack tight question",
		ui.El("div", "", ui.If(v.room.desk.hints > 0, func() ui.Node {
			return ui.TestID(ui.El("ol", "", ui.Each(exercise.Hints[:v.room.desk.hints], func(_ int, hint string) ui.Node { return ui.Say("li", "", hint) })...), "hints")
		})).Attr("aria-live", "polite"),
		ui.El("div", "row",
			ui.TestID(ui.OffIf(ui.Button("small", fmt.Sprintf("Hint %d of %d", min(v.room.desk.hints+1, len(exercise.Hints)), len(exercise.Hints)),
				func() { v.room.desk.hints = min(v.room.desk.hints+1, len(exercise.Hints)) }), v.room.desk.hints == len(exercise.Hints), "There is no further hint"), "hint"),
			ui.TestID(ui.Button("quiet small", "Show the worked answer", func() { v.room.desk.swapIn(exercise.Answer) }), "code-answer")),
		ui.Details("The functions", ui.El("dl", "", terms...),
			ui.Say("p", "fine", "In the editor, Tab indents, Esc and then Tab leaves it, and Ctrl+Enter runs the code.").Attr("id", "editor-keys")))
}

// renderProgramRun draws the run of the learner's code, or says why there is none.
func (v deskView) renderProgramRun() ui.Node {
	switch {
	case v.room.outcome != nil:
	case v.room.desk.isWorking():
		return ui.Say("p", "soft lesson-waiting", "Running your code…")
	case v.room.desk.allowed == nil:
		return ui.TestID(ui.Say("p", "soft lesson-waiting", "Code runs only when you ask. Read it, and then press Run."), "code-waiting")
	default:
		return ui.Say("p", "soft lesson-waiting", "The run did not come to its end. The message is below your code.")
	}
	return ui.El("div", "stack tight", v.renderRunNote(), v.room.explorer.Render(),
		ui.If(v.room.explorer.Script() == nil, func() ui.Node {
			return renderRows(fmt.Sprintf("The first of %s", human.Count(v.room.outcome.Report.ResultRows, "row")), v.room.outcome.Output)
		}),
		ui.If(v.room.TakesFiles() && !v.room.desk.onFailing, func() ui.Node {
			return ui.El("div", "row", ui.TestID(ui.Button("", "Download the result", v.room.desk.downloadResult), "code-download"))
		}))
}

// renderRunNote says what the stage shows, where that is not the editor's code on the learner's tables.
func (v deskView) renderRunNote() ui.Node {
	var notes []string
	if v.room.desk.onFailing && v.room.desk.verdict != nil {
		way := v.room.desk.verdict.Way
		notes = append(notes, fmt.Sprintf("This is the smallest input on which your code is wrong, with %s at once, %s and the values %s.",
			human.Count(way.Mappers, "mapper"), human.Count(way.Reducers, "reducer"), lesson.Dial{}.Spell(string(way.Values))))
	}
	if v.room.outcome.Job.Program.Code != v.room.place.Code() {
		notes = append(notes, "The code has changed since this run.")
	}
	notes = append(notes, v.room.outcome.Report.Warnings...)
	return ui.If(notes != nil, func() ui.Node {
		return ui.TestID(ui.El("div", "row apart run-note", ui.Say("p", "fine", strings.Join(notes, " ")),
			ui.If(v.room.desk.onFailing, func() ui.Node { return ui.Button("small", "Run on my tables", v.room.desk.run) })), "run-note")
	})
}
