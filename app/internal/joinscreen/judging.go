//go:build js

package joinscreen

import (
	"slices"
	"strconv"
	"strings"
	"syscall/js"

	"mrjoin/app/internal/review"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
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
func (s *Screen) keyInHand(l *review.List) ui.Node {
	p := l.InHand()
	others := l.Others(spec.Left, p.Row)
	candidates := ui.Each(p.Partners, func(i int, _ report.Partner) ui.Node { return s.candidate(l, i) })
	var partner []string
	if p.Best() >= 0 {
		partner = p.Partners[p.Best()].Cells
	}
	isFound := p.Confirmed != nil && !slices.ContainsFunc(p.Partners, func(partner report.Partner) bool { return partner.IsConfirmed })
	return ui.TestID(ui.El("div", "stack tight",
		ui.El("div", "sought left", ui.El("h2", "", spelled(p.Cells, partner)), otherCells(others)),
		ui.El("div", "row",
			ui.Disabled(keyButton("primary small", "Accept", "Y", func() { s.judge((*review.List).Accept) }), p.Confirmed != nil || p.Best() < 0),
			ui.Disabled(keyButton("small", "None of these", "N", func() { s.judge((*review.List).Reject) }), p.Confirmed == nil && p.Best() < 0)),
		ui.If(isFound, func() ui.Node {
			return ui.El("div", "candidate right chosen", ui.El("div", "candidate-key", spelled(p.Confirmed, p.Cells), ui.Say("strong", "", "Yes")))
		}),
		ui.El("div", "stack tight", candidates...),
		s.partnerSearch(l),
	), "key-in-hand")
}

func keyButton(class, label, key string, press func()) ui.Element {
	return ui.Button(class, label, press).Body(ui.Text(label), ui.Say("kbd", "", key).Attr("aria-hidden", "true")).Attr("aria-keyshortcuts", key)
}

func (s *Screen) candidate(l *review.List, i int) ui.Node {
	p, key := l.InHand(), strconv.Itoa(i+1)
	partner, class := p.Partners[i], "candidate right"
	mark := score(partner.Chance)
	switch {
	case partner.IsConfirmed:
		class, mark = class+" chosen", "Yes"
	case partner.IsRefused:
		class, mark = class+" refused", "No"
	}
	choose := ui.Button("candidate-key", key, func() { s.judge(choosing(i)) }).Attr("aria-keyshortcuts", key).Attr("title", "Choose this one")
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
		return ui.Details(human.Count(len(cells)-shown, "more cell"), list(cells[shown:min(len(cells), pickerPage)]))
	}))
}

func (s *Screen) partnerSearch(l *review.List) ui.Node {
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
		choose := ui.Button("candidate-key", "hit", func() { s.judge(func(l *review.List) spec.Pairs { return l.PairWith(hit.Key) }) })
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
func (s *Screen) withList(act func(*review.List)) {
	if s.View == workspace.ReviewView && s.Review != nil && s.Review.List != nil {
		act(s.Review.List)
	}
}

// judge gives the verdicts that the list words, and tells of them.
func (s *Screen) judge(word func(*review.List) spec.Pairs) {
	s.withList(func(l *review.List) {
		pairs := word(l)
		if pairs.Verdicts == nil {
			return
		}
		quote := func(cells []string) string { return human.Quote(strings.Join(cells, " ")) }
		switch first := pairs.Verdicts[0]; {
		case !first.Yes:
			s.judged = quote(first.Left) + " has no partner."
		case len(pairs.Verdicts) > 1:
			s.judged = human.Count(len(pairs.Verdicts), "pair") + " accepted."
		default:
			s.judged = quote(first.Left) + " is " + quote(first.Right) + "."
		}
		s.Give(s.Review.Join, pairs)
		s.judgedAt = s.Revision
	})
}

func (s *Screen) takeBack() {
	s.withList(func(*review.List) {
		if s.CanTakeBack(s.Review.Join) {
			s.Undo()
		}
	})
}

func (s *Screen) showResult() {
	s.Show(workspace.ResultView)
	s.reveal = "#result"
}

// reviewKey takes the review's keys, and reports whether the event was one.
func (s *Screen) reviewKey(event js.Value) bool {
	key, target := strings.ToLower(event.Get("key").String()), event.Get("target")
	isIn := func(selector string) bool {
		return target.Get("matches").Truthy() && target.Call("matches", selector).Bool()
	}
	var act func(*review.List)
	switch {
	case event.Get("isComposing").Truthy():
	case isIn(partnerSearch):
		act = s.searchKey(key)
	case isTextBox(target) || isIn("input") && len(key) > 1:
	case key == "s" || key == "/":
		// At once, or the first letters would be taken for verdicts.
		ui.Focus(partnerSearch)
		return true
	case !event.Get("repeat").Truthy() || len(key) > 1:
		act = s.listKey(key)
	}
	if act != nil {
		s.host.Post(func() { s.withList(act) })
	}
	return act != nil
}

func (s *Screen) listKey(key string) func(*review.List) {
	words := map[string]func(*review.List) spec.Pairs{"y": (*review.List).Accept, "n": (*review.List).Reject, "1": choosing(0), "2": choosing(1), "3": choosing(2)}
	steps := map[string]int{"arrowdown": 1, "arrowup": -1, "pagedown": review.PageSize, "pageup": -review.PageSize}
	turns := map[string]review.Group{"arrowright": 1, "arrowleft": review.Groups - 1}
	switch {
	case words[key] != nil:
		return func(*review.List) { s.judge(words[key]) }
	case steps[key] != 0:
		return func(l *review.List) { l.Go(l.At + steps[key]) }
	case turns[key] != 0:
		return func(l *review.List) { l.Open((l.Group + turns[key]) % review.Groups) }
	case key == "u":
		return func(*review.List) { s.takeBack() }
	}
	return nil
}

func (s *Screen) searchKey(key string) func(*review.List) {
	switch key {
	case "arrowdown":
		return func(l *review.List) { l.Search.Point(1) }
	case "arrowup":
		return func(l *review.List) { l.Search.Point(-1) }
	case "escape":
		ui.Focus(".key-list")
		return func(l *review.List) { l.Seek("") }
	case "enter":
		if ui.Document().Call("querySelector", `[data-pointed="true"]`).Truthy() {
			ui.Focus(".key-list")
			return func(*review.List) { s.judge((*review.List).TakeHit) }
		}
	}
	return nil
}

// settleReview scrolls to the key in hand once it is another.
func (s *Screen) settleReview() {
	var inHand *report.Proposal
	s.withList(func(l *review.List) { inHand = l.InHand() })
	if inHand == s.inHand {
		return
	}
	s.inHand = inHand
	// Not scrollIntoView, which on a phone would also move the page away from the buttons.
	if line := ui.Document().Call("querySelector", `.key-line[aria-selected="true"]`); line.Truthy() {
		list, top := line.Get("parentElement"), line.Get("offsetTop").Int()
		lowest := top + line.Get("offsetHeight").Int() - list.Get("clientHeight").Int()
		list.Set("scrollTop", min(max(list.Get("scrollTop").Int(), lowest), top))
	}
}

func (s *Screen) loadPairsButton(number int) ui.Element {
	return ui.Button("quiet small", "Load pairs…", func() { s.pick(filesInput, func(file *workspace.Table) { s.LoadPairs(number, file) }) })
}

func (s *Screen) openVerdicts(number int) {
	s.openPanel("Verdicts", pressedButton, func() ui.Node {
		planned := &s.Plan.Joins[number]
		return ui.El("div", "menu",
			ui.Disabled(s.menuItem("Review them", "among the similar keys", func() { s.OpenReview(number) }), planned.Options.Similar == nil),
			ui.Disabled(s.menuItem("Save the pairs", "for the next time, or for the command", func() { s.SavePairs(number) }), planned.Options.Pairs == nil))
	})
}
