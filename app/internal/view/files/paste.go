//go:build js

package files

import (
	"slices"
	"strconv"
	"strings"
	"syscall/js"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/spec"
	"mrjoin/web/pool"
)

// Paste takes the cells or the files of a paste event.
func (f *Files) Paste(event js.Value) {
	clipboard := event.Get("clipboardData")
	text, html := clipboard.Call("getData", "text/plain").String(), clipboard.Call("getData", "text/html").String()
	picked := pool.FromList(clipboard.Get("files"))
	f.bench.Host.Post(func() {
		// Spreadsheets also put a picture of the cells there, so text that looks like cells comes first.
		if len(picked) > 0 && !strings.ContainsAny(text, "\t\n") {
			f.take(0, picked)
		} else if strings.TrimSpace(text) != "" {
			f.takeCells(0, text, html)
		}
	})
}

// TogglePasteBox opens or closes that of a place.
func (f *Files) TogglePasteBox(place document.ID) {
	if f.Pasting == place {
		place = 0
	}
	f.Pasting = place
	ui.FocusSoon(".paste-box textarea")
}

// PasteBox draws it, if it is open.
func (f *Files) PasteBox(place document.ID) ui.Node {
	return ui.If(f.Pasting == place, func() ui.Node {
		box := ui.El("textarea", "").Attr("rows", 3).Attr("placeholder", "Copy cells in your spreadsheet, then paste them here")
		ui.On(box, "paste", func(e app.Event) {
			e.PreventDefault()
			data := func(kind string) string { return e.Get("clipboardData").Call("getData", kind).String() }
			f.takeCells(place, data("text/plain"), data("text/html"))
		})
		ui.OnChange(box, func(text string) {
			f.takeCells(place, text, "")
			ui.CatchFocusSoon(`[data-place="` + f.numberOf(place) + `"] button`)
		})
		return ui.El("div", "paste-box", ui.Field("Cells, with their header row", box))
	})
}

// takeCells reads a spreadsheet's by tabs alone, so that the commas of a single column stay text.
func (f *Files) takeCells(aim document.ID, text, html string) {
	var reading spec.Reading
	if strings.Contains(html, "<table") {
		reading.Separator = "tab"
	}
	f.Pasting = 0
	f.intake.TakeText(aim, f.pastedName(aim), text, reading)
}

// pastedName is after the table's place, so that the command can tell two pasted tables apart.
func (f *Files) pastedName(aim document.ID) string {
	number := slices.IndexFunc(f.bench.Document().Places(), func(b *document.Branch) bool { return b.ID == aim || aim == 0 && !b.Table.Filled() })
	switch number {
	case -1:
		return "pasted-cells.tsv"
	case 0, 1:
		return "pasted-" + spec.Side(number).String() + ".tsv"
	}
	return "pasted-" + strconv.Itoa(number+1) + ".tsv"
}

// IsTextBox reports whether an element has a use of its own for keys and pastes.
func IsTextBox(element js.Value) bool {
	return element.Get("matches").Truthy() && element.Call("matches", "input:is([type=text], [type=number], [type=search]), textarea").Bool()
}
