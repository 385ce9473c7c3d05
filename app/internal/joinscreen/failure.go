//go:build js

package joinscreen

import (
	"strings"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func (s *Screen) failure() ui.Node {
	failure := s.Trouble()
	title := "That did not work"
	switch {
	case failure.Kind == fault.Explosion:
		title = "The result would be huge"
	case failure.Kind == fault.Encoding:
		title = "Which encoding is this?"
	case failure.Kind == fault.DateOrder:
		title = "Day first, or month first?"
	case s.Failure == nil:
		title = "There is trouble in a file"
	}
	return ui.El("section", "notice bad",
		ui.Say("h2", "", title),
		ui.TestID(ui.Say("p", "", failure.Message()), "error").Attr("role", "alert"),
		ui.If(len(failure.Readings) > 0, func() ui.Node { return s.encodingChoice(failure) }),
		ui.El("div", "row remedies", s.remedies(failure)...),
	).Attr("id", "failure").Attr("tabindex", -1)
}

// encodingChoice shows the offending line in each encoding. People can tell which reads right; a detector cannot.
func (s *Screen) encodingChoice(failure *fault.Error) ui.Node {
	return ui.El("div", "stack tight",
		ui.Say("p", "", "Pick the line that reads right:"),
		ui.El("div", "readings", ui.Each(failure.Readings, func(_ int, reading fault.Reading) ui.Node {
			return ui.Button("", "", func() {
				s.rereadFailed(failure, func(r *spec.Reading) { r.Encoding = reading.Encoding })
			}).Body(ui.Say("span", "fine", labelOf(encodings, reading.Encoding)), ui.Say("code", "", reading.Text))
		})...))
}

func (s *Screen) rereadFailed(failure *fault.Error, change func(*spec.Reading)) {
	for _, side := range s.SidesOf(failure) {
		s.Reread(side, change)
	}
}

func (s *Screen) remedies(failure *fault.Error) []ui.Node {
	retry := func(class, label string, change func(*spec.Options)) ui.Node {
		return ui.Button(class, label, func() { s.Retry(change) })
	}
	first := retry("primary", "Use the first match only", func(o *spec.Options) { o.Match, o.Expect = spec.MatchFirst, "" })
	switch {
	case failure.Kind == fault.BadRow:
		return []ui.Node{retry("", "Set such rows aside and join", func(o *spec.Options) { o.BadRows = spec.SkipBadRows })}
	case failure.Kind == fault.Quote:
		return []ui.Node{ui.Button("", "Read its quotes as text", func() {
			s.rereadFailed(failure, func(r *spec.Reading) { r.NoQuotes = true })
		})}
	case failure.Kind == fault.Explosion:
		return []ui.Node{first, ui.Button("", "Go on anyway", s.RetryLarge)}
	case failure.Kind == fault.Repeated:
		return []ui.Node{retry("", "Join anyway", func(o *spec.Options) { o.Expect = "" })}
	case failure.Kind == fault.DateOrder:
		return []ui.Node{retry("", "Day first", func(o *spec.Options) { o.DateOrder = spec.DayFirst }),
			retry("", "Month first", func(o *spec.Options) { o.DateOrder = spec.MonthFirst })}
	case failure.Kind == fault.Column && len(s.Options.Select) > 0:
		return []ui.Node{retry("", "Join with all columns", func(o *spec.Options) { o.Select = nil })}
	case strings.Contains(failure.Flag, "--strategy reduce") && s.Options.Strategy == spec.MapSide:
		return []ui.Node{retry("", "Use the reduce-side join", func(o *spec.Options) { o.Strategy = spec.ReduceSide })}
	}
	return nil
}
