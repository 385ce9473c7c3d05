//go:build js

package reviewing

import (
	"strconv"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/review"
	"mrjoin/app/internal/runner"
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
	rejection := "None of these"
	if len(p.Partners) == 0 {
		rejection = "It has no partner"
	}
	return ui.TestID(ui.El("div", "stack tight",
		// The buttons come first, as the other cells arrive later and would push them from under the pointer.
		ui.El("div", "row",
			ui.OffIf(keyButton("primary small", "Accept", "Y", func() { v.judge((*review.List).Accept) }), p.Confirmed != nil || p.Best() < 0, "No candidate is left to accept"),
			ui.OffIf(keyButton("small", rejection, "N", func() { v.judge((*review.List).Reject) }),
				!l.CanReject(), "It is settled already")),
		ui.El("div", "sought left", ui.El("h2", "", spelled(p.Cells, partner)), otherCells(others)),
		ui.If(l.GonePartner(p) != nil, func() ui.Node {
			return ui.Say("p", "notice warn compact",
				"You accepted "+review.Quote(l.GonePartner(p))+", which is not in the right table now.")
		}),
		ui.If(review.IsFoundByHand(p), func() ui.Node {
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

// withReview acts on the review, unless that has left the screen since the key was pressed.
func (v *View) withReview(act func(*runner.Review)) {
	if v.bench.View == workbench.ReviewView && v.review().Cursor() != nil {
		act(v.review())
	}
}

func (v *View) withList(act func(*review.List)) {
	v.withReview(func(r *runner.Review) {
		if r.List != nil {
			act(r.List)
		}
	})
}

// judge gives the verdicts that the list words, and tells of them.
func (v *View) judge(word func(*review.List) spec.Pairs) {
	v.withList(func(l *review.List) {
		pairs := word(l)
		if pairs.Verdicts == nil {
			return
		}
		switch first := pairs.Verdicts[0]; {
		case !first.Yes:
			v.give(pairs, review.Quote(first.Left)+" has no partner.")
		case len(pairs.Verdicts) > 1:
			v.give(pairs, human.Count(len(pairs.Verdicts), "pair")+" accepted.")
		default:
			v.give(pairs, review.InWords(first)+".")
		}
	})
}

func (v *View) give(pairs spec.Pairs, news string) {
	v.bench.Change(func(d *document.Document) { d.Step(v.review().Step).Give(document.Verdicts{Pairs: pairs}) })
	v.judged = news
	v.judgedAt = v.bench.Changes
}

func (v *View) takeBack() { v.withReview(func(r *runner.Review) { v.bench.TakeBack(r.Step) }) }

func (v *View) showResult() {
	v.bench.Show(workbench.ResultView)
	ui.FocusSoon("#result")
}

// Settle scrolls to the entry in hand once it is another.
func (v *View) Settle() {
	var now place
	v.withReview(func(r *runner.Review) { now = place{r.Cursor(), r.Cursor().Group, r.Cursor().At} })
	if now == v.scrolled {
		return
	}
	v.scrolled = now
	// Not scrollIntoView, which on a phone would also move the page away from the buttons.
	if line := ui.Document().Call("querySelector", `.key-line[aria-selected="true"]`); line.Truthy() {
		list, top := line.Get("parentElement"), line.Get("offsetTop").Int()
		lowest := top + line.Get("offsetHeight").Int() - list.Get("clientHeight").Int()
		list.Set("scrollTop", min(max(list.Get("scrollTop").Int(), lowest), top))
	}
}
