package forms

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/formula"
)

// formulaBox is where a formula is typed, with the names that could follow.
type formulaBox struct {
	suggestions []formula.Suggestion
	chosen      int
	usage       string
}

const mostSuggestions = 6

func suggestionID(index int) string { return "suggestion-" + strconv.Itoa(index) }

func (b *formulaBox) render(text string, columns []string, typed func(string)) ui.Node {
	take := func(taken formula.Suggestion) {
		typed(taken.Formula)
		*b = formulaBox{usage: formula.UsageAt(taken.Formula, taken.Caret)}
		ui.PlaceCaretSoon("#formula", taken.Formula[:taken.Caret])
	}
	box := ui.Value(ui.El("textarea", ""), text).ID("formula").Attr("rows", 2).Attr("placeholder", "ROUND([Amount] / [Rate], 2)").
		Attr("spellcheck", "false").Attr("autocapitalize", "off").Attr("aria-autocomplete", "list")
	if b.suggestions != nil {
		box = box.Attr("aria-controls", "suggestions").Attr("aria-activedescendant", suggestionID(b.chosen))
	}
	ui.On(box, "input", func(e app.Event) {
		entered := ui.Entered(e)
		typed(entered)
		b.suggest(entered, ui.Caret(e, entered), columns)
	})
	ui.On(box, "keydown", func(e app.Event) {
		if !e.Get("isComposing").Bool() && b.press(e, take) {
			e.PreventDefault()
		}
	})
	ui.On(box, "blur", func(app.Event) { b.suggestions = nil })
	return ui.El("div", "formula-box", ui.Field("Formula", box), ui.Say("span", "fine usage", b.usage),
		ui.If(b.suggestions != nil, func() ui.Node { return b.renderSuggestions(take) }))
}

func (b *formulaBox) suggest(text string, caret int, columns []string) {
	found := formula.Complete(text, caret, columns)
	*b = formulaBox{suggestions: found[:min(len(found), mostSuggestions)], usage: formula.UsageAt(text, caret)}
}

// press reports whether it has dealt with a key.
func (b *formulaBox) press(e app.Event, take func(formula.Suggestion)) bool {
	count := len(b.suggestions)
	switch key := e.Get("key").String(); {
	case count == 0 && key == "Enter":
		e.Get("target").Get("form").Call("requestSubmit")
	case count == 0:
		return false
	case key == "Enter", key == "Tab":
		take(b.suggestions[b.chosen])
	case key == "ArrowDown":
		b.chosen = (b.chosen + 1) % count
	case key == "ArrowUp":
		b.chosen = (b.chosen + count - 1) % count
	case key == "Escape":
		b.suggestions = nil
	case key == "ArrowLeft", key == "ArrowRight", key == "Home", key == "End":
		b.suggestions = nil
		return false
	default:
		return false
	}
	return true
}

func (b *formulaBox) renderSuggestions(take func(formula.Suggestion)) ui.Node {
	items := ui.Each(b.suggestions, func(i int, one formula.Suggestion) ui.Node {
		item := ui.Say("li", map[bool]string{true: "function"}[one.IsFunction], one.Label).ID(suggestionID(i)).
			Attr("role", "option").Attr("aria-selected", strconv.FormatBool(i == b.chosen))
		// A click would come after the box has lost the keyboard, and with it these.
		return ui.On(item, "mousedown", func(e app.Event) {
			e.PreventDefault()
			take(one)
		})
	})
	return ui.El("ul", "suggestions", items...).ID("suggestions").Attr("role", "listbox").Attr("aria-label", "Columns and functions")
}
