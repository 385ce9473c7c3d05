//go:build js

package screen

import (
	"mrjoin/app/internal/alert"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/forms"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/saving"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/fault"
)

// alerts stand above every view: a question, a failure, and what is wrong with the steps.
type alerts struct {
	bench  *workbench.Workbench
	saving *saving.Saving
	forms  *forms.Forms
	// failed and asked were last brought into view.
	failed *alert.Failure
	asked  *alert.Question
}

func (a *alerts) follow() {
	if a.failed != a.bench.Failure && a.bench.Failure != nil {
		ui.FocusSoon("#failure")
	}
	if a.asked != a.bench.Question && a.bench.Question != nil {
		ui.FocusSoon("#question")
	}
	a.failed = a.bench.Failure
	a.asked = a.bench.Question
}

func (a *alerts) render() ui.Node {
	bench := a.bench
	question, failure := bench.Question, bench.Failure
	return ui.El("div", "alerts",
		ui.While(func() bool { return question != nil && bench.Question == question }, a.question),
		// After a swap, the buttons of the old failure would change the wrong table.
		ui.While(func() bool { return failure != nil && bench.Failure == failure }, func() ui.Node {
			return kit.FailureNotice(failure.Error, "That did not work", kit.Taker(bench, failure.Stages)).ID("failure").Attr("tabindex", -1)
		}),
		ui.If(bench.Notice != "", func() ui.Node {
			return statusNotice("", "notice", bench.Notice, ui.Button("quiet small", "Dismiss", func() { bench.Notice = "" }))
		}),
		kit.WhileSameFiles(bench, a.withheldColumns),
		kit.WhileOutcome(bench, a.saving.Warnings),
		kit.WhileSameFiles(bench, a.mistake),
		a.paused(),
	)
}

func statusNotice(class, id, text string, buttons ui.Node) ui.Node {
	return ui.TestID(ui.El("div", "notice compact "+class, ui.El("div", "row apart", ui.Say("p", "", text), buttons)), id).Attr("role", "status")
}

// withheldColumns tells of new columns that are kept out because a hidden one has gone.
func (a *alerts) withheldColumns() ui.Node {
	for _, step := range a.bench.Plan.Steps {
		if text := step.Withholding(); text != "" {
			return statusNotice("warn", "withheld", text, ui.Button("small", "Show the new columns", func() { a.bench.Change(step.ShowWithheld()) }))
		}
	}
	return ui.Text("")
}

// mistake is what a run would find wrong with the steps.
func (a *alerts) mistake() ui.Node {
	faulty, changes := a.bench.Plan.Faulty(), a.bench.Changes
	return ui.While(func() bool { return faulty != nil && a.bench.Changes == changes }, func() ui.Node {
		take := func(remedy fault.Remedy) { a.bench.Take(remedy, faulty.Stage()) }
		buttons := ui.El("div", "row", kit.Remedies("small", faulty.Fault.Remedies, take),
			ui.If(faulty.Right == nil || faulty != a.bench.Edited() || a.bench.View != workbench.TablesView, func() ui.Node { return a.editButton(faulty) }),
			ui.If(faulty.CanPause, func() ui.Node {
				return ui.Button("small", "Go on without it", func() { a.bench.Change(faulty.Pause()) })
			}))
		return statusNotice("warn", "key-trouble", kit.Message(faulty.Fault), buttons)
	})
}

func (a *alerts) editButton(step *plan.Step) ui.Node {
	return ui.Button("small", "Edit the step", func() { a.forms.Edit(step) })
}

// paused tells of steps that the result is made without, as the list of steps may be out of sight.
func (a *alerts) paused() ui.Node {
	steps, changes := lists.Only(a.bench.Plan.Steps, (*plan.Step).LacksAColumn), a.bench.Changes
	return ui.While(func() bool { return steps != nil && a.bench.Changes == changes }, func() ui.Node {
		text := "Not applied, for lack of a column: " + lists.InWords(steps, "; ", (*plan.Step).Sentence) + "."
		return statusNotice("warn", "paused", text, a.editButton(steps[0]))
	})
}

func (a *alerts) question() ui.Node {
	asked := a.bench.Question
	answers := ui.Each(asked.Answers, func(_ int, answer alert.Answer) ui.Node {
		return ui.Button("small", answer.Label, func() {
			a.bench.Question = nil
			answer.Take()
		})
	})
	decline := ui.Button("quiet small", asked.Decline, func() { a.bench.Question = nil })
	return ui.TestID(ui.El("section", "notice", ui.Say("p", "", asked.Text).Attr("role", "alert"), ui.El("div", "row", append(answers, decline)...)), "question").
		ID("question").Attr("tabindex", -1)
}
