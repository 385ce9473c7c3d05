//go:build js

package joinscreen

import (
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
)

func (s *Screen) failure() ui.Node {
	failure := s.Trouble()
	// After a swap, the buttons of the old failure would change the wrong table.
	return ui.While(func() bool { return s.Trouble() == failure }, func() ui.Node { return s.failureNotice(failure) })
}

func (s *Screen) failureNotice(failure *fault.Error) ui.Node {
	title := "That did not work"
	switch {
	case failure.Kind == fault.Explosion:
		title = "The result would be huge"
	case failure.Kind == fault.Encoding:
		title = "Which encoding is this?"
	case failure.Kind == fault.DateOrder:
		title = "Day first, or month first?"
	case failure.Kind == fault.Decimal:
		title = "Decimal point, or decimal comma?"
	case s.Failure == nil:
		title = "There is trouble in a file"
	}
	return ui.El("section", "notice bad",
		ui.Say("h2", "", title),
		ui.TestID(ui.Say("p", "", failure.Message()), "error").Attr("role", "alert"),
		ui.If(len(failure.Readings) > 0, func() ui.Node { return s.encodingChoice(failure) }),
		s.remedies("", failure.Remedies),
	).Attr("id", "failure").Attr("tabindex", -1)
}

// encodingChoice shows the offending line in each encoding. People can tell which reads right; a detector cannot.
func (s *Screen) encodingChoice(failure *fault.Error) ui.Node {
	return ui.El("div", "stack tight",
		ui.Say("p", "", "Pick the line that reads right:"),
		ui.El("div", "readings", ui.Each(failure.Readings, func(_ int, reading fault.Reading) ui.Node {
			return ui.Button("", "", func() {
				s.Take(fault.Set("", "encoding", reading.Encoding).For(failure.Table))
			}).Body(ui.Say("span", "fine", labelOf(encodings, reading.Encoding)), ui.Say("code", "", reading.Text))
		})...))
}

// remedies draws a button for each remedy that needs no value from the user.
func (s *Screen) remedies(class string, remedies []fault.Remedy) ui.Node {
	var buttons []ui.Node
	for _, remedy := range remedies {
		if !remedy.IsOpen() {
			buttons = append(buttons, s.remedy(class, remedy))
		}
	}
	return ui.El("div", "row remedies", buttons...)
}

func (s *Screen) remedy(class string, remedy fault.Remedy) ui.Element {
	return ui.Button(class, remedy.Label, func() { s.Take(remedy) })
}
