//go:build js

package reviewing

import (
	"slices"
	"strconv"

	"mrjoin/app/internal/review"
	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// mostKeyed is how many lines of a group have a digit.
const mostKeyed = 9

// groupInHand has the group's rows below each other, and then those of its neighbours.
func (v *View) groupInHand(d *review.Duplicates) ui.Node {
	g, reject, accepting := d.InHand(), "They all differ", "primary small"
	if d.Group == review.ToCheck {
		reject = "Keep apart"
		accepting = "small" // Merging drops a row, so it is not urged where the score is against it.
	}
	button := func(class, label, key string, word func(*review.Duplicates) spec.Pairs) ui.Element {
		return keyButton(class, label, key, func() { v.regroup(word) })
	}
	return ui.TestID(ui.El("div", "stack tight",
		ui.El("div", "row",
			ui.OffIf(button(accepting, "They are the same", "Y", (*review.Duplicates).Accept),
				!d.CanAccept(), "That is settled already"),
			ui.OffIf(button("small", reject, "N", (*review.Duplicates).Reject), !d.CanReject(), "There are no different rows to part"),
			button("quiet small", markLabel(d), "M", (*review.Duplicates).Mark)),
		ui.If(d.Marked() == g, func() ui.Node {
			return ui.Say("p", "fine", "Go to the other group, and press M there.").Attr("role", "status")
		}),
		ui.El("div", "group-room", v.groupTable(d, g)).Attr("tabindex", 0).Attr("role", "group").Attr("aria-label", "The group in hand"),
		ui.If(len(g.Members) > kit.MostListed, func() ui.Node {
			return ui.Say("p", "fine", "The group has "+human.Count(len(g.Members)-kit.MostListed, "more spelling")+".")
		}),
	), "group-in-hand")
}

func markLabel(d *review.Duplicates) string {
	switch marked := d.Marked(); marked {
	case nil:
		return "Merge with another…"
	case d.InHand():
		return "Do not merge"
	default:
		return "Merge with " + human.Quote(human.Clip(marked.Members[0].Cells[0], 30))
	}
}

func (v *View) groupTable(d *review.Duplicates, g *report.Group) ui.Node {
	neighbours := d.Neighbours(g)
	heads := []ui.Node{ui.El("th", "", ui.Say("span", "spoken", "Action")), ui.Say("th", "", "Row")}
	for _, name := range d.Compared() {
		heads = append(heads, ui.Say("th", "", human.Clip(name, 40)))
	}
	for _, cell := range someOthers(d, g.Members[0]) {
		heads = append(heads, ui.Say("th", "", human.Clip(cell.Column, 40)))
	}
	// The first row is set against the next one shown, and all others against the first.
	first, second := g.Members[0].Cells, g.Members[min(1, len(g.Members)-1)].Cells
	if len(g.Members) == 1 && neighbours != nil {
		second = neighbours[0].Link.Cells
	}
	members := ui.Each(g.Members[:min(len(g.Members), kit.MostListed)], func(i int, member report.Member) ui.Node {
		action := ui.If(len(g.Members) > 1, func() ui.Node { return v.lineButton("Not the same", i) })
		if i == 0 {
			return memberLine(d, member, second, action)
		}
		return memberLine(d, member, first, action)
	})
	parts := []ui.Node{ui.El("thead", "", ui.El("tr", "", heads...)), ui.El("tbody", "left", members...)}
	for i, n := range neighbours[:min(len(neighbours), mostKeyed)] {
		title := "May be the same: " + score(n.Link.Chance)
		if !n.Link.IsUnsure {
			title = "Kept apart by a verdict"
		}
		lines := []ui.Node{ui.El("tr", "", ui.Say("th", "", title).Attr("colspan", len(heads)).Attr("scope", "rowgroup"))}
		for at, member := range n.Members[:min(len(n.Members), kit.MostListed)] {
			action := ui.If(at == 0, func() ui.Node { return v.lineButton("Merge", len(g.Members)+i) })
			lines = append(lines, memberLine(d, member, n.From, action))
		}
		parts = append(parts, ui.El("tbody", "right", lines...))
	}
	return ui.El("table", "group-rows", parts...)
}

func someOthers(d *review.Duplicates, member report.Member) []review.Cell {
	others := d.Others(member.Row)
	return others[:min(len(others), mostOthers)]
}

func memberLine(d *review.Duplicates, member report.Member, against []string, action ui.Node) ui.Node {
	number := human.Number(member.Row + 1)
	if member.Rows > 1 {
		number += " and " + human.Number(member.Rows-1) + " equal"
	}
	compared := ui.Each(member.Cells, func(i int, cell string) ui.Node {
		// The whole cell is marked too, as one that only lacks letters has none to mark.
		return ui.El("td", "", spelled([]string{cell}, against[i:i+1])).Attr("data-differs", cell != against[i])
	})
	others := ui.Each(someOthers(d, member), func(_ int, cell review.Cell) ui.Node {
		return ui.Say("td", "soft", human.Clip(cell.Text, 120))
	})
	leading := []ui.Node{ui.El("td", "action", action), ui.Say("td", "soft row-number", number)}
	return ui.El("tr", "", slices.Concat(leading, compared, others)...)
}

func (v *View) lineButton(label string, line int) ui.Node {
	press := func() { v.regroup(toggling(line)) }
	if line >= mostKeyed {
		return ui.Button("small", label, press)
	}
	return keyButton("small", label, strconv.Itoa(line+1), press)
}

func toggling(line int) func(*review.Duplicates) spec.Pairs {
	return func(d *review.Duplicates) spec.Pairs { return d.Toggle(line) }
}

// regroup gives the verdicts that the list words, and tells of them.
func (v *View) regroup(word func(*review.Duplicates) spec.Pairs) {
	v.withReview(func(r *runner.Review) {
		if r.Duplicates == nil {
			return
		}
		if pairs := word(r.Duplicates); pairs.Verdicts != nil {
			v.give(pairs, review.InWords(pairs.Verdicts[0])+".")
		}
	})
}
