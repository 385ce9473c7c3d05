package classroom

import (
	"strings"
	"unicode/utf16"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
)

// editor draws boxes for code.
type editor struct{ room *Classroom }

const indent = "    "

// markedLine is the line of the editor that the stage or a mistake is about, with its class. Both are of the code that ran.
func (e editor) markedLine() (line int, class string) {
	switch {
	case e.room.desk.isStale():
	case e.room.desk.verdict != nil && e.room.desk.verdict.Line > 0:
		return e.room.desk.verdict.Line, "wrong"
	case e.room.failure != nil && fault.From(e.room.failure).File == fault.CodeFile:
		return int(fault.From(e.room.failure).Line), "wrong"
	case e.room.explorer != nil && e.room.outcome.Job.Program.Code == e.room.place.Code():
		return e.room.explorer.CodeLine(), "lit"
	}
	return 0, ""
}

// render draws the box for the code that runs.
func (e editor) render(label string) ui.Node {
	marked, mark := e.markedLine()
	return e.renderBox(e.box(label, "code", e.room.place.Code(), e.room.desk.write), e.room.place.Code(), marked, mark)
}

// renderStarter draws the teacher's box for the code that students begin with.
func (e editor) renderStarter() ui.Node {
	code := e.room.setter.brief().Starter
	return e.renderBox(e.box("The starter", "starter", code, e.room.setter.writeStarter), code, 0, "")
}

func (e editor) box(label, id, code string, write func(string)) ui.Element {
	box := ui.El("textarea", "").Attr("aria-label", label).Attr("aria-describedby", "editor-keys").Attr("wrap", "off").
		Attr("spellcheck", "false").Attr("autocapitalize", "off").Attr("autocorrect", "off").Attr("autocomplete", "off")
	ui.On(ui.On(ui.OnInput(box, code, write), "keydown", e.press), "beforeinput", keepIndent)
	return ui.TestID(box, id)
}

func (e editor) renderBox(box ui.Element, code string, marked int, mark string) ui.Node {
	lines := ui.Each(strings.Split(code, "\n"), func(i int, line string) ui.Node {
		class := ""
		if i+1 == marked {
			class = mark
		}
		return ui.El("div", class, ui.Say("span", "", line))
	})
	return ui.El("div", "editor", ui.El("div", "editor-lines", lines...).Attr("aria-hidden", "true"), box)
}

func (e editor) press(event app.Event) {
	key, box, mayLeave := event.Get("key").String(), event.Get("target"), e.room.desk.mayLeave
	e.room.desk.mayLeave = key == "Escape"
	switch {
	case key == "Enter" && (event.Get("ctrlKey").Bool() || event.Get("metaKey").Bool()):
		event.PreventDefault()
		e.room.desk.run()
	case key == "Tab" && !mayLeave && !event.Get("shiftKey").Bool() && box.Get("selectionStart").Int() == box.Get("selectionEnd").Int():
		typeInstead(event, indent)
	}
}

func keepIndent(event app.Event) {
	if box := event.Get("target"); event.Get("inputType").String() == "insertLineBreak" {
		before := textBefore(box.Get("value").String(), box.Get("selectionStart").Int())
		typeInstead(event, "\n"+indentAfter(before[strings.LastIndexByte(before, '\n')+1:]))
	}
}

// typeInstead puts text in as if it were typed, so that the browser can undo it.
func typeInstead(event app.Event, text string) {
	event.PreventDefault()
	ui.Document().Call("execCommand", "insertText", false, text)
}

// textBefore takes a place as the browser counts it, in units of UTF-16.
func textBefore(text string, place int) string {
	for i, r := range text {
		place -= utf16.RuneLen(r)
		if place < 0 {
			return text[:i]
		}
	}
	return text
}

// indentAfter is the indent of the line that follows one.
func indentAfter(line string) string {
	same := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	if strings.HasSuffix(strings.TrimSpace(line), ":") {
		return same + indent
	}
	return same
}
