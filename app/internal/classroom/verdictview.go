package classroom

import (
	"fmt"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
)

// verdictView says what came of the last click at the desk.
type verdictView struct{ room *Classroom }

func (v verdictView) render() ui.Node {
	switch verdict := v.room.desk.verdict; {
	case v.room.desk.checking.Busy():
		return ui.Say("p", "notice", "Running the code on many inputs, in several ways…")
	case verdict != nil && verdict.Passed && v.room.desk.isStale():
		return ui.Say("p", "fine", "The code has changed since it passed.")
	case verdict != nil && verdict.Passed:
		return v.renderPassed(verdict)
	case verdict != nil:
		return v.renderFailed(verdict)
	case v.room.failure != nil:
		return ui.TestID(ui.El("div", "notice bad", ui.Say("p", "", inClassroomsWords(v.room.failure).Message())), "code-problem")
	}
	return ui.Text("")
}

func (v verdictView) renderPassed(verdict *report.Verdict) ui.Node {
	place := &v.room.place
	how := "the same rows as the engine's own result."
	onward := ui.Text("")
	switch {
	case place.Assignment != nil:
		how = "the rows that are expected."
	case place.LessonNumber == lesson.Setting:
		how = "the same rows every time."
	case v.room.TakesFiles():
		how = "the same rows every time. Whether they are the rows that you want, only you can tell."
		onward = ui.El("div", "row", ui.TestID(ui.Button("small", "Make an assignment of this", v.room.setter.startFromExercise), "to-assignment"))
	default:
		next := place.LessonNumber + 1
		onward = ui.El("div", "row", ui.TestID(ui.Button("small", "Next: "+lesson.Exercises[next-len(lesson.All)].Short, func() {
			v.room.visit(next)
			ui.Focus(".lesson-step")
		}), "lesson-onward"))
	}
	text := fmt.Sprintf("In %s on %s, the code wrote %s", human.Count(verdict.Runs, "run"), human.Count(verdict.Inputs, "input"), how)
	if verdict.Shuffled != nil {
		text += " Two mappers shuffle " + human.Count(*verdict.Shuffled, "record") + " from the whole tables."
	}
	return ui.TestID(ui.El("div", "notice good", ui.El("p", "", ui.Say("strong", "", "Passed. "), ui.Text(text+" "+verdict.Note)), onward), "verdict")
}

func (v verdictView) renderFailed(verdict *report.Verdict) ui.Node {
	var boxes []ui.Node
	switch {
	case verdict.Tables == nil:
	case verdict.Line > 0:
		boxes = renderTables(verdict.Tables)
	default:
		expected, got := v.titles(verdict)
		boxes = append(renderTables(verdict.Tables), renderResult(expected, verdict.Want), renderResult(got, verdict.Got))
	}
	return ui.TestID(ui.El("div", "notice warn", ui.El("p", "", ui.Say("strong", "", "Not yet. "), ui.Text(verdict.Problem)),
		ui.If(boxes != nil, func() ui.Node { return ui.TestID(ui.El("div", "internals", boxes...), "failing-input") }),
		ui.If(v.room.desk.isStale(), func() ui.Node { return ui.Say("p", "fine", "The code has changed since. Check it again.") })), "verdict")
}

func (v verdictView) titles(verdict *report.Verdict) (expected, got string) {
	switch {
	case v.room.TakesFiles() && verdict.OnlyDifferences:
		return "Only in one run", "Only in another"
	case v.room.TakesFiles():
		return "One run", "Another"
	case verdict.OnlyDifferences:
		return "Expected, and not written", "Written, and not expected"
	}
	return "Expected", "Written"
}

// inClassroomsWords replaces advice on reading a table, which names the controls of the page for joins.
func inClassroomsWords(err error) *fault.Error {
	known := *fault.From(err)
	switch known.Kind {
	case fault.Encoding:
		known.Advice = "Choose its encoding, below the table's name."
	case fault.BadRow, fault.Quote:
		known.Advice = "Under “Read as”, choose its separator or “Lines of prose”. Or mend that line."
	default:
	}
	return &known
}

// renderTables fills a row of two boxes.
func renderTables(tables []report.Sample) []ui.Node {
	boxes := ui.Each(tables, func(_ int, table report.Sample) ui.Node {
		return renderRows(table.Name, append([][]string{table.Header}, table.Rows...))
	})
	if len(boxes) == 1 {
		boxes = append(boxes, ui.El("div", ""))
	}
	return boxes
}

func renderResult(title string, rows [][]string) ui.Node {
	if len(rows) == 0 {
		rows = [][]string{{"(no row)"}}
	}
	return renderRows(title, rows)
}
