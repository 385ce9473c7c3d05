package stage

import (
	"fmt"

	"mrjoin/app/internal/stage/ran"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// renderSummary says in words what ran. Of several stages, each has a card, and that of a join picks it.
func (e *Explorer) renderSummary() ui.Node {
	r, t := &e.result.Report, &e.result.Trace
	told := e.renderSentences(e.join)
	if e.join.InChain() {
		cards := make([]ui.Node, len(r.Steps))
		for number := range cards {
			cards[number] = e.renderCard(ran.Pick(r, t, number))
		}
		told = ui.El("div", "ran-joins", cards...).Attr("role", "group").Attr("aria-label", "Choose the join to look at")
	}
	return ui.TestID(ui.El("div", "ran", ui.Say("p", "ran-effort", ran.Effort(r, t)), told), "ran")
}

func (e *Explorer) renderCard(j ran.Join) ui.Node {
	if !j.HasJoin() {
		return ui.El("div", "ran-join", ui.Say("strong", "", fmt.Sprintf("Step %d, on %s", j.Number+1, j.Name(spec.Left))), e.renderSentences(j))
	}
	label := fmt.Sprintf("Step %d: %s + %s", j.Number+1, j.Name(spec.Left), j.Name(spec.Right))
	button := ui.Button("small", label, func() { e.turnTo(j.Number) }).Attr("aria-pressed", fmt.Sprint(j.Number == e.join.Number))
	class := "ran-join"
	if j.Number == e.join.Number {
		class += " in-view"
	}
	return ui.El("div", class, ui.TestID(button, fmt.Sprint("ran-join-", j.Number+1)), e.renderSentences(j))
}

func (e *Explorer) renderSentences(j ran.Join) ui.Node {
	item := func(_ int, sentence string) ui.Node { return ui.Say("li", "", sentence) }
	if !j.HasJoin() {
		sentences := j.Sentences()
		if sentences == nil {
			sentences = []string{"Handed on " + human.Count(j.ResultRows, "row") + "."}
		}
		return ui.El("ol", "ran-steps", ui.Each(sentences, item)...)
	}
	plan := ui.Say("span", "", j.Plan.Sentence())
	if j.Number == e.join.Number {
		ui.TestID(plan, "plan")
	}
	items := ui.Each(j.Before(), item)
	if j.Passes == nil {
		items = append(items, ui.El("li", "", plan, ui.Text(" "+j.Outcome())))
	} else {
		items = append(items, ui.Each(append(j.InPasses(), j.Outcome()), item)...)
	}
	items = append(items, ui.Each(j.Sentences(), item)...)
	return ui.El("ol", "ran-steps", items...)
}
