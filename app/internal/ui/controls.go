package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// Button makes a button. The classes "primary", "quiet" and "small" change its look.
func Button(class, label string, press func()) Element {
	return onPress(Say("button", "button "+class, label), press)
}

// onPress passes over the second half of a double click, which would do a thing twice, or press what the first half put under the pointer.
func onPress(button Element, press func()) Element {
	return On(button.Attr("type", "button"), "click", func(e app.Event) {
		if clicks := e.Get("detail").Int(); clicks == 0 || clicks%2 == 1 {
			press()
		}
	})
}

// OnBackdrop handles a press beside a dialog whose content fills it. The second press of a double click may land there, and does not count.
func OnBackdrop(dialog Element, press func()) Element {
	return On(dialog, "mousedown", func(e app.Event) {
		if e.Get("target").Get("tagName").String() == "DIALOG" && e.Get("detail").Int() < 2 {
			press()
		}
	})
}

// OffIf switches a control off while something holds, and says why.
func OffIf(element Element, off bool, why string) Element {
	if off {
		element.Attr("title", why).Attr("aria-description", why)
	}
	return element.Attr("disabled", off)
}

// Field puts a label above a control.
func Field(label string, control Node) Element {
	return El("label", "field", Say("span", "field-name", label), control)
}

// Choice is one entry of a Select.
type Choice[T comparable] struct {
	Value T
	Label string
}

// Select makes a drop-down list. Settle picks its entry, for the reason that Checked gives.
func Select[T comparable](current T, choices []Choice[T], choose func(T)) Element {
	chosen := -1
	options := Each(choices, func(i int, choice Choice[T]) Node {
		if choice.Value == current {
			chosen = i
		}
		return Say("option", "", choice.Label).Attr("value", i)
	})
	return OnChange(El("select", "", options...).Attr("data-chosen", chosen), func(value string) {
		if i, err := strconv.Atoi(value); err == nil {
			choose(choices[i].Value)
		}
	})
}

// Input makes a one-line box of an HTML type such as "text", "number" or "range".
func Input(kind, value string, change func(string)) Element {
	return OnChange(Value(El("input", "").Attr("type", kind), value), change)
}

// SearchBox makes a box that hands over its text at every key.
func SearchBox(label, value string, typed func(string)) Element {
	box := El("input", "").Attr("type", "search").Attr("aria-label", label).Attr("placeholder", label).Attr("autocomplete", "off")
	return OnInput(box, value, typed)
}

// OnInput gives a box its text, and hands that over at every key.
func OnInput(box Element, value string, typed func(string)) Element {
	return On(Value(box, value), "input", func(e app.Event) { typed(Entered(e)) })
}

// Form makes a form that Enter or its Submit button sends.
func Form(send func(), children ...Node) Element {
	return On(El("form", "stack", children...), "submit", func(e app.Event) {
		e.PreventDefault()
		send()
	})
}

// Submit makes a form's main button.
func Submit(label string) Element {
	return Say("button", "button primary small", label).Attr("type", "submit")
}

// Icon makes a button that shows only the picture of one of the style sheet's icons.
func Icon(icon, label string, press func()) Element {
	return onPress(El("button", "button quiet icon icon-"+icon), press).Attr("aria-label", label).Attr("title", label)
}

// OnChange hands over a control's value once the user has settled on it.
func OnChange(control Element, change func(value string)) Element {
	return On(control, "change", func(e app.Event) { change(Entered(e)) })
}

// Check makes a labelled check box.
func Check(label string, checked bool, change func(bool)) Element {
	box := On(Checked(El("input", "").Attr("type", "checkbox"), checked), "change", func(e app.Event) {
		change(e.Get("target").Get("checked").Bool())
	})
	return El("label", "check", box, Say("span", "", label))
}

// Details makes a section that opens on demand.
func Details(summary string, children ...Node) Element {
	return El("details", "more", Say("summary", "", summary), El("div", "more-body", children...))
}

// Copy puts text on the clipboard, and reports whether the browser has one to offer.
func Copy(text string) bool {
	clipboard := app.Window().Get("navigator").Get("clipboard")
	if clipboard.Truthy() {
		clipboard.Call("writeText", text)
	}
	return clipboard.Truthy()
}
