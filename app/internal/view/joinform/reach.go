//go:build js

package joinform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// reach has the details of a condition on values that have an order.
func (f *Form) reach(pair key.Pair, i int) ui.Node {
	chosen, values := f.join().InForce, f.join().KindOf(pair)
	byDay := slices.Contains(pair.Rules, spec.Date)
	return ui.If(!pair.IsHalf(), func() ui.Node {
		return ui.El("div", "row reach",
			ui.If(pair.Is.SeeksNearest(), func() ui.Node { return f.distance(chosen.Within, values) }),
			ui.If(pair.Is == key.Between, func() ui.Node {
				return ui.Check("Leave the upper end out", chosen.ExcludeHigh, func(on bool) { f.choose(func(o *spec.Options) { o.ExcludeHigh = on }) })
			}),
			ui.If(values == report.Instants || byDay, func() ui.Node {
				return ui.Check("Ignore the time of day", byDay, func(on bool) {
					f.editPair(i, func(p *key.Pair) { p.Rules = key.WithRule(nil, spec.Date, on) })
				})
			}))
	})
}

var (
	timeUnits = kit.ChoicesOf[string]("w", "weeks", "d", "days", "h", "hours", "m", "minutes", "s", "seconds", "ms", "milliseconds")
	unitNames = map[time.Duration]string{7 * 24 * time.Hour: "w", 24 * time.Hour: "d", time.Hour: "h", time.Minute: "m", time.Second: "s", time.Millisecond: "ms"}
	// usualUnits has the one that is offered first, for the values whose distance needs one.
	usualUnits = map[report.ValueKind]string{report.Instants: "d", report.Times: "m"}
)

func (f *Form) distance(within spec.Distance, values report.ValueKind) ui.Node {
	limit := f.options().Named("within")
	count, length := within.Parts()
	unit := cmp.Or(unitNames[length], usualUnits[values])
	box := ui.Input("text", cmp.Or(count, string(within)), func(text string) { limit.Set(distanceOf(text, unit)) })
	box.Attr("inputmode", "decimal").Attr("placeholder", "any")
	return ui.El("div", "row distance", ui.El("label", "row", ui.Text("Within"), ui.TestID(box, "within")),
		ui.If(unit != "", func() ui.Node {
			return ui.OffIf(ui.Select(unit, timeUnits, func(unit string) { limit.Set(count + unit) }), count == "", "Write a number first").Attr("aria-label", "Unit of time")
		}),
		ui.If(unit == "" && values == report.Addresses, func() ui.Node { return ui.Text("addresses") }))
}

// distanceOf takes "3 days" as well as a bare number, which is in the unit beside the box.
func distanceOf(typed, unit string) string {
	typed = strings.TrimSpace(typed)
	number := strings.TrimSpace(strings.TrimRightFunc(typed, unicode.IsLetter))
	word := strings.ToLower(strings.TrimSpace(typed[len(number):]))
	if _, err := strconv.ParseFloat(number, 64); err != nil {
		return typed
	}
	if word == "" {
		return number + unit
	}
	if at := slices.IndexFunc(timeUnits, func(known kit.TextChoice) bool { return strings.HasPrefix(known.Label, word) }); at >= 0 {
		return number + timeUnits[at].Value
	}
	return typed
}
