package forms

import (
	"cmp"
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
)

const shownAnswers, shownInputs = 5, 3

func isFailing(row engine.TrialRow) bool { return row.Problem != "" && !row.IsOpen }

// renderAnswers shows a formula's beside its inputs. Rows that fail come first, but leave room for one that does not.
func renderAnswers(trial *engine.Trial, isWhole bool) ui.Node {
	failing := lists.Only(trial.Rows, isFailing)
	others := lists.Only(trial.Rows, func(row engine.TrialRow) bool { return !isFailing(row) })
	shown := slices.Concat(failing[:min(len(failing), shownAnswers-min(len(others), 1))], others)
	inputs := min(len(trial.Names), shownInputs)
	cells := func(tag string, first string, texts []string, last ui.Node) ui.Node {
		drawn := ui.Each(texts[:inputs], func(_ int, text string) ui.Node { return ui.Say(tag, "", human.Clip(text, 24)) })
		return ui.El("tr", "", slices.Concat([]ui.Node{ui.Say(tag, "fine", first)}, drawn, []ui.Node{last})...)
	}
	rows := ui.Each(shown[:min(len(shown), shownAnswers)], func(_ int, row engine.TrialRow) ui.Node {
		return cells("td", human.Number(row.Number), row.Cells, answerCell(row))
	})
	return ui.El("div", "stack tight",
		ui.El("table", "", ui.El("thead", "", cells("th", "Row", trial.Names, ui.Say("th", "answer", "Answer"))), ui.El("tbody", "", rows...)),
		ui.Say("p", "fine", trialInWords(len(failing), len(trial.Rows), isWhole)).Attr("role", "status"))
}

func renderMistake(formula string, mistake *engine.Mistake) ui.Node {
	before, wrong, after := formula[:mistake.Start], formula[mistake.Start:mistake.End], formula[mistake.End:]
	return ui.El("div", "stack tight",
		ui.El("code", "mistake", ui.Text(before), ui.Say("mark", "", wrong), ui.Text(after)),
		ui.Say("p", "fine", kit.Capitalised(mistake.Problem)+". "+mistake.Advice).Attr("role", "status"))
}

func answerCell(row engine.TrialRow) ui.Node {
	class := "answer"
	switch {
	case isFailing(row):
		class = "problem"
	case row.Answer == "":
		class = "fine"
	}
	return ui.Say("td", class, human.Clip(cmp.Or(row.Problem, row.Answer, "(blank)"), 120))
}

func trialInWords(failing, tried int, isWhole bool) string {
	rows := "the first " + human.Count(tried, "row")
	if isWhole {
		rows = "the " + human.Count(tried, "row")
	}
	if failing == 0 {
		return "It works for " + rows + "."
	}
	return kit.Capitalised("it fails for "+human.Number(failing)+" of "+rows) + `. IFERROR(…, "") around it leaves such cells blank.`
}
