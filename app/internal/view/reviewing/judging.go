//go:build js

package reviewing

import (
	"slices"
	"strconv"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/review"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

const (
	partnerSearch = `[data-testid="partner-search"]`
	// mostOthers is how many other cells of a row are shown before the rest are folded away.
	mostOthers = 6
)

// keyInHand shows one key, its candidates and what can be done about it.
func (v *View) keyInHand(l *review.List) ui.Node {
	p := l.InHand()
	others := l.Others(spec.Left, p.Row)
	candidates := ui.Each(p.Partners, func(i int, _ report.Partner) ui.Node { return v.candidate(l, i) })
	var partner []string
	if p.Best() >= 0 {
		partner = p.Partners[p.Best()].Cells
	}
	isFound := p.Confirmed != nil && !slices.ContainsFunc(p.Partners, func(partner report.Partner) bool { return partner.IsConfirmed })
	return ui.TestID(ui.El("div", "stack tight",
		ui.El("div", "sought left", ui.El("h2", "", spelled(p.Cells, partner)), otherCells(others)),
		ui.El("div", "row",
			ui.OffIf(keyButton("primary small", "Accept", "Y", func() { v.judge((*review.List).Accept) }), p.Confirmed != nil || p.Best() < 0, "No candidate is left to accept"),
			ui.OffIf(keyButton("small", "None of these", "N", func() { v.judge((*review.List).Reject) }), p.Confirmed == nil && p.Best() < 0, "No candidate is left to reject")),
		ui.If(isFound, func() ui.Node {
			return ui.El("div", "candidate right chosen", ui.El("div", "candidate-key", spelled(p.Confirmed, p.Cells), ui.Say("strong", "", "Yes")))
		}),
		ui.El("div", "stack tight", candidates...),
		v.partnerSearch(l),
	), "key-in-hand")
}

func keyButton(class, label, key string, press func()) ui.Element {
	return ui.Button(class, label, press).Body(ui.Text(label), ui.Say("kbd", "", key).Attr("aria-hidden", "true")).Attr("aria-keyshortcuts", key)
}

func (v *View) candidate(l *review.List, i int) ui.Node {
	p, key := l.InHand(), strconv.Itoa(i+1)
	partner, class := p.Partners[i], "candidate right"
	mark := score(partner.Chance)
	switch {
	case partner.IsConfirmed:
		class, mark = class+" chosen", "Yes"
	case partner.IsRefused:
		class, mark = class+" refused", "No"
	}
	choose := ui.Button("candidate-key", key, func() { v.judge(choosing(i)) }).Attr("aria-keyshortcuts", key).Attr("title", "Choose this one")
	return ui.El("div", class, choose.Body(ui.Say("kbd", "", key).Attr("aria-hidden", "true"), spelled(partner.Cells, p.Cells), ui.Say("strong", "", mark)),
		otherCells(l.Others(spec.Right, partner.Row)))
}

func choosing(candidate int) func(*review.List) spec.Pairs {
	return func(l *review.List) spec.Pairs { return l.Choose(candidate) }
}

func otherCells(cells []review.Cell) ui.Node {
	list := func(cells []review.Cell) ui.Node {
		return ui.El("p", "other-cells", ui.Each(cells, func(_ int, cell review.Cell) ui.Node {
			return ui.El("span", "", ui.Say("span", "soft", human.Clip(cell.Column, 40)+" "), ui.Text(human.Clip(cell.Text, 120)))
		})...)
	}
	shown := min(len(cells), mostOthers)
	return ui.El("div", "", list(cells[:shown]), ui.If(shown < len(cells), func() ui.Node {
		return ui.Details(human.Count(len(cells)-shown, "more cell"), list(cells[shown:min(len(cells), kit.MostListed)]))
	}))
}

func (v *View) partnerSearch(l *review.List) ui.Node {
	search, remark := &l.Search, ""
	switch {
	case l.Searching():
		remark = "Searching…"
	case strings.TrimSpace(search.Typed) == "":
	case search.Hits == nil:
		remark = "No right row with a key holds that."
	case search.Count > int64(len(search.Hits)):
		remark = "These are the first of " + human.Count(search.Count, "row") + ". Type more to narrow them."
	}
	hits := ui.Each(search.Hits, func(i int, hit review.Hit) ui.Node {
		choose := ui.Button("candidate-key", "hit", func() { v.judge(func(l *review.List) spec.Pairs { return l.PairWith(hit.Key) }) })
		return ui.El("div", "candidate right", choose.Body(spelled(hit.Key, nil), ui.If(i == search.At, func() ui.Node { return ui.Say("kbd", "", "Enter") })),
			otherCells(hit.Others)).Attr("data-pointed", i == search.At)
	})
	return ui.El("div", "stack tight",
		ui.El("div", "with-key", ui.TestID(ui.SearchBox("Search the right table", search.Typed, l.Seek), "partner-search").Attr("aria-keyshortcuts", "S"),
			ui.Say("kbd", "", "S").Attr("aria-hidden", "true")),
		ui.TestID(ui.El("div", "stack tight", hits...), "hits"),
		ui.Say("p", "fine", remark).Attr("role", "status"))
}

// withList acts on the list, unless that has left the screen since the key was pressed.
func (v *View) withList(act func(*review.List)) {
	if v.bench.View == workbench.ReviewView && v.review() != nil && v.review().List != nil {
		act(v.review().List)
	}
}

// judge gives the verdicts that the list words, and tells of them.
func (v *View) judge(word func(*review.List) spec.Pairs) {
	v.withList(func(l *review.List) {
		pairs := word(l)
		if pairs.Verdicts == nil {
			return
		}
		quote := func(cells []string) string { return human.Quote(strings.Join(cells, " ")) }
		switch first := pairs.Verdicts[0]; {
		case !first.Yes:
			v.judged = quote(first.Left) + " has no partner."
		case len(pairs.Verdicts) > 1:
			v.judged = human.Count(len(pairs.Verdicts), "pair") + " accepted."
		default:
			v.judged = quote(first.Left) + " is " + quote(first.Right) + "."
		}
		v.bench.Change(func(d *document.Document) { d.Step(v.review().Join).Give(document.Verdicts{Pairs: pairs}) })
		v.judgedAt = v.bench.Changes
	})
}

func (v *View) canTakeBack() bool { return v.bench.History().EndsWithVerdicts(v.review().Join) }

func (v *View) takeBack() {
	v.withList(func(*review.List) {
		if v.canTakeBack() {
			v.bench.Undo()
		}
	})
}

func (v *View) showResult() {
	v.bench.Show(workbench.ResultView)
	ui.FocusSoon("#result")
}

// Settle scrolls to the key in hand once it is another.
func (v *View) Settle() {
	var inHand *report.Proposal
	v.withList(func(l *review.List) { inHand = l.InHand() })
	if inHand == v.inHand {
		return
	}
	v.inHand = inHand
	// Not scrollIntoView, which on a phone would also move the page away from the buttons.
	if line := ui.Document().Call("querySelector", `.key-line[aria-selected="true"]`); line.Truthy() {
		list, top := line.Get("parentElement"), line.Get("offsetTop").Int()
		lowest := top + line.Get("offsetHeight").Int() - list.Get("clientHeight").Int()
		list.Set("scrollTop", min(max(list.Get("scrollTop").Int(), lowest), top))
	}
}
