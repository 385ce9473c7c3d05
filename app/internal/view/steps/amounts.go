package steps

import (
	"slices"
	"strings"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// amounts sums what has been matched and what is outstanding, for each key column of either side that holds amounts.
func amounts(step *report.Step) ui.Node {
	var lines []ui.Node
	places := mostPlaces(slices.Concat(step.Left.Amounts, step.Right.Amounts))
	amount := func(decimal string) ui.Node {
		return ui.El("td", "", ui.Say("span", "count", spelled(decimal, places)))
	}
	for _, side := range spec.Sides {
		table := step.Table(side)
		for _, sums := range table.Amounts {
			name := ui.Say("th", side.String(), strings.TrimSpace(human.Clip(sums.Column, 40)+" "+sums.Currency)).Attr("scope", "row")
			name.Attr("title", "In "+table.Name).Attr("aria-label", side.String()+" "+sums.Column+" "+sums.Currency)
			lines = append(lines, ui.El("tr", "", name, amount(sums.Matched), amount(sums.Unmatched)))
		}
	}
	if lines == nil {
		return ui.Text("")
	}
	head := ui.Each([]string{"Amounts", "Matched", "Outstanding"}, func(_ int, label string) ui.Node {
		return ui.Say("th", "", label).Attr("scope", "col")
	})
	sums := ui.El("table", "match-report amounts", ui.El("thead", "", ui.El("tr", "", head...)), ui.El("tbody", "", lines...))
	return ui.TestID(sums, "amounts")
}

func mostPlaces(all []report.AmountSums) (places int) {
	for _, sums := range all {
		for _, decimal := range []string{sums.Matched, sums.Unmatched} {
			_, fraction, _ := strings.Cut(decimal, ".")
			places = max(places, len(fraction))
		}
	}
	return places
}

// spelled groups the thousands of a plain decimal, which may be too long for a float, and fills it up to so many places.
func spelled(decimal string, places int) string {
	whole, fraction, _ := strings.Cut(decimal, ".")
	sign := len(whole) - len(strings.TrimPrefix(whole, "-"))
	for at := len(whole) - 3; at > sign; at -= 3 {
		whole = whole[:at] + "," + whole[at:]
	}
	if places == 0 {
		return whole
	}
	return whole + "." + fraction + strings.Repeat("0", places-len(fraction))
}
