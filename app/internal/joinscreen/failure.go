//go:build js

package joinscreen

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/fault"
)

// alerts stand above every view: a question, a failure, and what is wrong with the steps.
func (s *Screen) alerts() ui.Node {
	question, failure, mistake := s.Question, s.Failure, s.Plan.Fault()
	return ui.El("div", "alerts",
		ui.While(func() bool { return question != nil && s.Question == question }, s.question),
		// After a swap, the buttons of the old failure would change the wrong table.
		ui.While(func() bool { return failure != nil && s.Failure == failure }, func() ui.Node {
			return failureNotice(failure, "That did not work", s.Take).ID("failure").Attr("tabindex", -1)
		}),
		s.whileSameFiles(s.withheldColumns),
		s.whileOutcome(func() ui.Node { return ui.If(s.HasResult() && s.Outcome.DownloadWarnings != nil, s.downloadWarnings) }),
		ui.If(mistake != nil, func() ui.Node {
			return s.whileSameFiles(func() ui.Node {
				return ui.TestID(ui.El("div", "notice warn compact",
					ui.El("div", "row apart", ui.Say("p", "", message(mistake)), remedies("small", mistake.Remedies, s.Take))), "key-trouble").Attr("role", "status")
			})
		}),
	)
}

// withheldColumns tells of new columns that are kept out because a hidden one has gone.
func (s *Screen) withheldColumns() ui.Node {
	number := slices.IndexFunc(s.Plan.Joins, func(planned workspace.PlannedJoin) bool { return planned.Withholding() != "" })
	return ui.If(number >= 0, func() ui.Node {
		show := ui.Button("small", "Show the new columns", func() { s.ShowWithheld(number) })
		row := ui.El("div", "row apart", ui.Say("p", "", s.Plan.Joins[number].Withholding()), show)
		return ui.TestID(ui.El("div", "notice warn compact", row), "withheld").Attr("role", "status")
	})
}

func (s *Screen) question() ui.Node {
	answers := ui.Each(s.Question.Answers, func(_ int, answer workspace.Answer) ui.Node {
		return ui.Button("small", answer.Label, func() {
			s.Question = nil
			answer.Take()
		})
	})
	decline := ui.Button("quiet small", "Leave everything as it is", func() { s.Question = nil })
	return ui.TestID(ui.El("section", "notice", ui.Say("p", "", s.Question.Text).Attr("role", "alert"), ui.El("div", "row", append(answers, decline)...)), "question").
		ID("question").Attr("tabindex", -1)
}

// message starts with a capital, unless with the name of a file.
func message(failure *fault.Error) string {
	text := failure.Message()
	if failure.File != "" && failure.Step == 0 {
		return text
	}
	return capitalised(text)
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

var failureTitles = map[fault.Kind]string{fault.Explosion: "The result would be huge", fault.Encoding: "Which encoding is this?",
	fault.DateOrder: "Day first, or month first?", fault.Decimal: "Decimal point, or decimal comma?"}

func failureNotice(failure *fault.Error, title string, take func(fault.Remedy)) ui.Element {
	class, buttons := "notice bad", "small"
	if workspace.IsQuestion(failure) {
		class = "notice asking"
	}
	if workspace.IsQuestion(failure) && len(failure.Readings) == 0 {
		buttons = "primary small"
	}
	return ui.El("section", class,
		ui.Say("h2", "", cmp.Or(failureTitles[failure.Kind], title)),
		ui.TestID(ui.Say("p", "", message(failure)), "error").Attr("role", "alert"),
		ui.If(len(failure.Readings) > 0, func() ui.Node { return encodingChoice(failure, take) }),
		remedies(buttons, failure.Remedies, take),
		ui.If(len(failure.Warnings) > 0, func() ui.Node {
			causes := ui.Each(failure.Warnings, func(_ int, warning fault.Warning) ui.Node {
				return ui.El("div", "stack tight", ui.Say("p", "fine", warning.Text), remedies("small", warning.Remedies, take))
			})
			return ui.Details("Doubts on how the tables were read", causes...)
		}),
	)
}

// encodingChoice shows the offending line in each encoding. People can tell which reads right; a detector cannot.
func encodingChoice(failure *fault.Error, take func(fault.Remedy)) ui.Node {
	return ui.El("div", "stack tight",
		ui.Say("p", "", "Pick the line that reads right:"),
		ui.El("div", "readings", ui.Each(failure.Readings, func(_ int, reading fault.Reading) ui.Node {
			remedy := fault.Set("", "encoding", reading.Encoding).For(failure.Table)
			remedy.Step = failure.Step
			if len(failure.Remedies) > 0 {
				remedy.File = failure.Remedies[0].File
			}
			return ui.Button("", "", func() { take(remedy) }).Body(ui.Say("span", "fine", labelOf(encodings, reading.Encoding)), ui.Say("code", "", reading.Text))
		})...))
}

// remedies draws a button for each remedy that needs no value from the user.
// Those for a whole table stand apart from those for one of its files.
func remedies(class string, offered []fault.Remedy, take func(fault.Remedy)) ui.Node {
	var buttons, wider []ui.Node
	for _, remedy := range offered {
		switch {
		case remedy.IsOpen():
		case remedy.File == "" && offered[0].File != "":
			wider = append(wider, ui.Button("small", remedy.Label, func() { take(remedy) }))
		default:
			buttons = append(buttons, ui.Button(class, remedy.Label, func() { take(remedy) }))
		}
	}
	if wider != nil {
		return ui.El("div", "row remedies", ui.El("div", "row", buttons...), ui.El("div", "row", wider...))
	}
	return ui.El("div", "row remedies", buttons...)
}
