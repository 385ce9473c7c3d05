package kit

import (
	"cmp"
	"unicode"
	"unicode/utf8"

	"mrjoin/app/internal/alert"
	"mrjoin/app/internal/topic"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
)

// Message starts with a capital, unless with the name of a file.
func Message(failure *fault.Error) string {
	text := failure.Message()
	if failure.File != "" && failure.Step == 0 {
		return text
	}
	return Capitalised(text)
}

// Capitalised starts a text with a capital.
func Capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

var failureTitles = map[fault.Kind]string{fault.Explosion: "The result would be huge", fault.Encoding: "Which encoding is this?",
	fault.DateOrder: "Day first, or month first?", fault.Decimal: "Decimal point, or decimal comma?"}

var failureTopics = map[fault.Kind]topic.Topic{
	fault.Input: topic.Reading, fault.Encoding: topic.Encodings, fault.Quote: topic.Quotes, fault.BadRow: topic.LongRows,
	fault.Column: topic.Keys, fault.DateOrder: topic.UnclearValues, fault.Decimal: topic.UnclearValues, fault.Value: topic.Values,
	fault.Repeated: topic.RepeatedKeys, fault.Explosion: topic.RepeatedKeys, fault.Limit: topic.FileLimits,
	fault.Storage: topic.Storage, fault.Changed: topic.Faults, fault.Lost: topic.Faults,
}

// FailureNotice shows a failure with the buttons of its remedies.
func FailureNotice(failure *fault.Error, title string, take func(fault.Remedy)) ui.Element {
	class, buttons := "notice bad", "small"
	if alert.IsQuestion(failure) {
		class = "notice asking"
	}
	if alert.IsQuestion(failure) && len(failure.Readings) == 0 {
		buttons = "primary small"
	}
	return ui.El("section", class,
		ui.El("div", "helped", ui.Say("h2", "", cmp.Or(failureTitles[failure.Kind], title)),
			ui.If(failureTopics[failure.Kind] != "", func() ui.Node { return HelpMark("this message", failureTopics[failure.Kind]) })),
		ui.TestID(ui.Say("p", "", Message(failure)), "error").Attr("role", "alert"),
		ui.If(len(failure.Readings) > 0, func() ui.Node { return encodingChoice(failure, take) }),
		Remedies(buttons, failure.Remedies, take),
		ui.If(len(failure.Warnings) > 0, func() ui.Node {
			causes := ui.Each(failure.Warnings, func(_ int, warning fault.Warning) ui.Node {
				return ui.El("div", "stack tight", ui.Say("p", "fine", warning.Text), Remedies("small", warning.Remedies, take))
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
			return ui.Button("", "", func() { take(remedy) }).Body(ui.Say("span", "fine", LabelOf(Encodings, reading.Encoding)), ui.Say("code", "", reading.Text))
		})...))
}

// Remedies draws a button for each remedy that needs no value from the user.
// Those for a whole table stand apart from those for one of its files.
func Remedies(class string, offered []fault.Remedy, take func(fault.Remedy)) ui.Node {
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
