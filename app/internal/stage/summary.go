package stage

import (
	"fmt"

	"mrjoin/app/internal/stage/ran"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/spec"
)

// renderSummary says in words what ran. In a chain, each join's words are on a card that picks it.
func (e *Explorer) renderSummary() ui.Node {
	r, t := &e.result.Report, &e.result.Trace
	told := e.renderSentences(e.join)
	if e.join.InChain() {
		cards := make([]ui.Node, len(r.Steps))
		for number := range cards {
			cards[number] = e.renderJoinCard(ran.Pick(r, t, number))
		}
		told = ui.El("div", "ran-joins", cards...).Attr("role", "group").Attr("aria-label", "Choose the join to look at")
	}
	return ui.TestID(ui.El("div", "ran", ui.Say("p", "ran-effort", ran.Effort(r, t)), told), "ran")
}

func (e *Explorer) renderJoinCard(j ran.Join) ui.Node {
	label := fmt.Sprintf("Join %d: the result so far + %s", j.Number+1, j.Name(spec.Right))
	if j.Number == 0 {
		label = fmt.Sprintf("Join 1: %s + %s", j.Name(spec.Left), j.Name(spec.Right))
	}
	button := ui.Button("small", label, func() { e.turnTo(j.Number) }).Attr("aria-pressed", fmt.Sprint(j.Number == e.join.Number))
	class := "ran-join"
	if j.Number == e.join.Number {
		class += " in-view"
	}
	return ui.El("div", class, ui.TestID(button, fmt.Sprint("ran-join-", j.Number+1)), e.renderSentences(j))
}

func (e *Explorer) renderSentences(j ran.Join) ui.Node {
	item := func(_ int, sentence string) ui.Node { return ui.Say("li", "", sentence) }
	plan := ui.Say("span", "", j.Plan.Sentence())
	if j.Number == e.join.Number {
		ui.TestID(plan, "plan")
	}
	items := ui.Each(j.Before(), item)
	items = append(items, ui.El("li", "", plan, ui.Text(" "+j.Outcome())))
	items = append(items, ui.Each(j.Sentences(), item)...)
	return ui.El("ol", "ran-steps", items...)
}
