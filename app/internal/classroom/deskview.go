package classroom

import (
	"fmt"
	"strings"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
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
		keptView(v).renderOrigin(),
		ui.If(v.room.TakesFiles(), ownTablesView(v).render),
		ui.If(!v.room.TakesFiles(), v.renderColumns),
		v.renderCode("Your code", v.checkButton()),
		v.renderHelp()).Attr("tabindex", -1)
}

func (v deskView) checkButton() ui.Node {
	return ui.TestID(ui.Button("primary", "Check", v.room.desk.check), "code-check")
}

// renderCode draws the editor, its buttons, and what came of the last click.
func (v deskView) renderCode(label string, judge ui.Node) ui.Node {
	return ui.El("div", "stack tight", editor(v).render(label), v.renderButtons(judge),
		ui.El("div", "stack tight", verdictView(v).render()).Attr("role", "status"),
		ui.If(v.room.printed != nil, func() ui.Node {
			return ui.TestID(ui.El("div", "internal", ui.Say("h3", "", "Printed"), ui.Say("pre", "", strings.Join(v.room.printed, "\n"))), "printed")
		}))
}

func (v deskView) renderColumns() ui.Node {
	var tables []string
	for _, side := range spec.Sides {
		if table := v.room.place.Table(side); table.Name != "" {
			tables = append(tables, spellColumns(table.Name, table.Cells()[0]))
		}
	}
	return ui.Say("p", "fine", strings.Join(tables, " "))
}

// spellColumns names a table as map is told.
func spellColumns(file string, header []string) string {
	return fmt.Sprintf("The table %s has %s.", human.Quote(strings.TrimSuffix(file, ".csv")), human.List(header))
}

func (v deskView) renderButtons(judge ui.Node) ui.Node {
	start, replaced := v.room.place.Starter(), v.room.desk.replaced()
	return ui.El("div", "row",
		ui.TestID(ui.Button("", "Run", v.room.desk.run), "code-run"),
		judge,
		ui.If(v.room.desk.isWorking(), func() ui.Node { return ui.TestID(ui.Button("quiet", "Stop", v.room.desk.stop), "code-stop") }),
		ui.El("div", "row desk-tools",
			ui.If(replaced != nil, func() ui.Node {
				return ui.TestID(ui.Button("quiet small", "Bring my code back", func() { v.room.desk.swapIn(*replaced) }), "code-undo")
			}),
			ui.TestID(ui.OffIf(ui.Button("quiet small", "Start over", func() { v.room.desk.swapIn(start) }), v.room.place.Code() == start, "This is the starting point"), "code-reset")))
}

// functions is the manual, in pairs of a term and its meaning.
var functions = [][2]string{
	{"map(table, row)", "Runs for each row. table is the file's name without its ending, and row a dict of texts by column name."},
	{"emit(key, value)", "Sends a record. The key is a text. The value may also be a number, None, or a tuple, list or dict."},
	{"reduce(key, values)", "Runs for each key, with its values in no promised order."},
	{"write(cell, …)", "Makes a row of the result: in reduce, or in map if there is no reduce."},
	{"combine(key, values)", "Optional. Runs on one mapper's records of a key, and emits."},
	{"setup(rows)", "Optional. Runs once in each mapper with the whole second table, which map then does not read."},
	{"Python", "Most of it works. There is no import, class, try or recursion: for those you get the lines to write instead."},
}

func (v deskView) renderHelp() ui.Node {
	exercise := v.room.place.Lesson().Exercise
	return ui.El("div", "stack tight question",
		ui.El("div", "", ui.If(v.room.desk.hints > 0, func() ui.Node {
			return ui.TestID(ui.El("ol", "", ui.Each(exercise.Hints[:v.room.desk.hints], func(_ int, hint string) ui.Node { return ui.Say("li", "", hint) })...), "hints")
		})).Attr("aria-live", "polite"),
		ui.El("div", "row",
			ui.TestID(ui.OffIf(ui.Button("small", fmt.Sprintf("Hint %d of %d", min(v.room.desk.hints+1, len(exercise.Hints)), len(exercise.Hints)),
				func() { v.room.desk.hints = min(v.room.desk.hints+1, len(exercise.Hints)) }), v.room.desk.hints == len(exercise.Hints), "There is no further hint"), "hint"),
			ui.TestID(ui.Button("quiet small", "Show the worked answer", func() { v.room.desk.swapIn(exercise.Answer) }), "code-answer")),
		v.renderReference())
}

func (v deskView) renderReference() ui.Node {
	var terms []ui.Node
	for _, entry := range functions {
		terms = append(terms, ui.Say("dt", "", entry[0]), ui.Say("dd", "", entry[1]))
	}
	return ui.El("div", "stack tight", keptView(v).renderVersions(),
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
	case v.room.failure != nil && fault.From(v.room.failure).IsInTable():
		return ui.Say("p", "soft lesson-waiting", "A table could not be read. "+inClassroomsWords(v.room.failure).Message())
	default:
		return ui.Say("p", "soft lesson-waiting", "The run did not come to its end. The message is below your code.")
	}
	return ui.El("div", "stack tight", v.renderRunNote(), ui.If(v.room.place.Assignment != nil && !v.room.desk.onFailing, assignedView(v).renderInputChoice), v.room.explorer.Render(),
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
			ui.If(v.room.desk.onFailing, func() ui.Node { return ui.Button("small", "Run on the usual tables", v.room.desk.run) })), "run-note")
	})
}
