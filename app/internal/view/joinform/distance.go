//go:build js

package joinform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// measure is the units of one kind of distance.
type measure struct {
	name  string
	units []kit.TextChoice
	// spellings has other ways to write them, beside the starts of their labels.
	spellings map[string]string
}

var (
	times = measure{"Unit of time",
		kit.ChoicesOf[string]("w", "weeks", "d", "days", "h", "hours", "m", "minutes", "s", "seconds", "ms", "milliseconds"), nil}
	lengths = measure{"Unit of length", kit.ChoicesOf[string]("m", "metres", "km", "kilometres", "mi", "miles"),
		map[string]string{"meter": "m", "meters": "m", "kilometer": "km", "kilometers": "km"}}
	// usualUnits has the one that is offered first, for the values whose distance needs one.
	usualUnits = map[report.ValueKind]string{report.Instants: "d", report.Times: "m", report.Places: "km"}
)

func (f passForm) distance(values report.ValueKind) ui.Node {
	in, limit := times, f.own().Named("within")
	if values == report.Places {
		in = lengths
	}
	count, written := spec.Distance(limit.Value).Cut()
	unit := cmp.Or(in.unitOf(written), usualUnits[values])
	box := ui.Input("text", cmp.Or(count, limit.Value), func(text string) { limit.Set(in.distanceOf(text, unit)) })
	box.Attr("inputmode", "decimal").Attr("placeholder", "any")
	return ui.El("div", "row distance", ui.El("label", "row", ui.Text("Within"), ui.TestID(box, "within")),
		ui.If(unit != "", func() ui.Node {
			list := ui.Select(unit, in.units, func(unit string) { limit.Set(count + unit) })
			return ui.OffIf(list, count == "", "Write a number first").Attr("aria-label", in.name)
		}),
		ui.If(unit == "" && values == report.Addresses, func() ui.Node { return ui.Text("addresses") }))
}

// unitOf is "" for a word that is none.
func (m measure) unitOf(word string) string {
	isIt := func(known kit.TextChoice) bool {
		return known.Value == word || word != "" && strings.HasPrefix(known.Label, word)
	}
	if at := slices.IndexFunc(m.units, isIt); at >= 0 {
		return m.units[at].Value
	}
	return m.spellings[word]
}

// distanceOf takes "3 days" as well as a bare number, which is in the unit beside the box.
func (m measure) distanceOf(typed, unit string) string {
	typed = strings.TrimSpace(typed)
	number := strings.TrimSpace(strings.TrimRightFunc(typed, unicode.IsLetter))
	if word := strings.ToLower(strings.TrimSpace(typed[len(number):])); word != "" {
		if unit = m.unitOf(word); unit == "" {
			return typed
		}
	}
	if _, err := strconv.ParseFloat(number, 64); err != nil {
		return typed
	}
	return number + unit
}
