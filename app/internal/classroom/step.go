package classroom

import (
	"fmt"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/app/internal/ui"
)

// renderStep keeps its buttons above the text, where they stay put from step to step.
func (c *Classroom) renderStep() ui.Node {
	place, step, steps := &c.place, c.place.Step(), c.place.Lesson().Steps
	text, told := c.words()
	return ui.El("section", "card stack lesson-step",
		ui.El("div", "row apart",
			ui.El("div", "", ui.TestID(ui.Say("p", "field-name", fmt.Sprintf("Step %d of %d", place.StepNumber+1, len(steps))), "lesson-position"),
				ui.El("div", "step-dots", ui.Each(steps, func(i int, _ lesson.Step) ui.Node {
					return ui.El("span", "").Attr("data-reached", i <= place.StepNumber)
				})...)),
			ui.El("div", "row",
				ui.TestID(ui.Disabled(ui.Button("", "Back", func() { c.turnTo(place.StepNumber - 1) }), place.StepNumber == 0), "lesson-back"),
				ui.TestID(ui.Disabled(ui.Button("primary", "Next", func() { c.turnTo(place.StepNumber + 1) }), place.Last()), "lesson-next"))),
		ui.El("div", "stack tight", ui.Say("h2", "", step.Title), ui.Say("p", "", text),
			ui.If(told != "", func() ui.Node { return ui.TestID(ui.Say("p", "lesson-told", told), "lesson-told") })).Attr("aria-live", "polite"),
		ui.If(step.Ask != nil && c.outcome != nil || c.misfit() != "", c.renderQuestion),
		ui.If(place.Last(), func() ui.Node {
			next, label := place.LessonNumber+1, "Now write it yourself"
			if next < len(lesson.All) {
				label = "Next lesson: " + lesson.All[next].Short
			}
			return ui.TestID(ui.Button("", label, func() {
				c.visit(next)
				ui.Focus(".lesson-step")
			}), "lesson-onward")
		})).Attr("tabindex", -1)
}

// words returns the step's text and its figures, as far as they fit the run.
func (c *Classroom) words() (text, told string) {
	step := c.place.Step()
	if misfit := c.misfit(); misfit != "" {
		return misfit, ""
	}
	if step.Tell != nil && c.outcome != nil {
		told = step.Tell(c.outcome)
	}
	return step.Text, told
}

// turnTo takes the focus off the buttons at either end, so that one press too many does not turn back.
func (c *Classroom) turnTo(step int) {
	c.goTo(step)
	if step == 0 || c.place.Last() {
		ui.Focus(".lesson-step")
	}
}

func (c *Classroom) renderQuestion() ui.Node {
	q := c.question()
	reset := ui.El("div", "row", ui.Button("small", "Reset knobs and tables", c.reset))
	if c.misfit() != "" {
		return reset
	}
	if q == nil {
		return ui.El("div", "notice", ui.Say("p", "", "With these knobs and tables, this step's question does not arise."), reset)
	}
	settled := c.revealed && q.Right != lesson.Open
	choices := ui.Each(q.Choices, func(i int, choice string) ui.Node {
		class, mark := "", ""
		switch {
		case settled && i == q.Right:
			class, mark = "right", "✓ answer"
		case settled && i == c.guess:
			class, mark = "wrong", "✕ your guess"
		case c.revealed && i == c.guess:
			class, mark = "guessed", "your guess"
		}
		button := ui.Button("guess "+class, "", func() { c.choose(i) }).Body(ui.Say("span", "", choice), ui.Say("small", "", mark))
		return ui.TestID(button.Attr("aria-disabled", c.revealed), fmt.Sprint("guess-", i+1))
	})
	return ui.El("div", "stack tight question",
		ui.El("p", "", ui.Say("strong", "", "Predict. "), ui.Text(q.Text)).Attr("id", "question"),
		ui.El("div", "guesses", choices...).Attr("role", "group").Attr("aria-labelledby", "question"),
		ui.El("div", "", ui.If(c.revealed, func() ui.Node { return c.renderAnswer(q) })).Attr("role", "status"),
		ui.If(!c.revealed, func() ui.Node {
			return ui.El("div", "row", ui.TestID(ui.Button("quiet small", "Just show me", func() { c.choose(noGuess) }), "lesson-reveal"))
		}))
}

// choose takes the focus to where it is needed next: a drill starts at once, and “Just show me” goes away.
func (c *Classroom) choose(guess int) {
	c.predict(guess)
	if c.drill.cancel != nil {
		ui.Focus(".kill")
	} else if guess == noGuess {
		ui.Focus(".guess")
	}
	// Where the run stands below the step, the answer is the last thing above it.
	screen.BringUp(`[data-testid="lesson-answer"]`)
}

func (c *Classroom) renderAnswer(q *lesson.Question) ui.Node {
	class, verdict, answer := "notice", "", q.Answer
	switch {
	case c.drill.cancel != nil:
		answer = "The job is running. The answer comes when it ends."
	case q.Right == lesson.Open || c.guess == noGuess:
	case c.guess == q.Right:
		class, verdict = "notice good", "Right. "
	default:
		class, verdict = "notice warn", "Not quite. "
	}
	return ui.TestID(ui.El("div", class, ui.El("p", "", ui.Say("strong", "", verdict), ui.Text(answer))), "lesson-answer")
}
