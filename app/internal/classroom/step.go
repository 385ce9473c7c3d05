package classroom

import (
	"fmt"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/app/internal/ui"
)

// stepView draws the words and the question of a lesson's step.
type stepView struct{ room *Classroom }

// render keeps its buttons above the text, where they stay put from step to step.
func (v stepView) render() ui.Node {
	place, step, steps := &v.room.place, v.room.place.Step(), v.room.place.Lesson().Steps
	text, told := v.words()
	return ui.El("section", "card stack lesson-step",
		ui.El("div", "row apart",
			ui.El("div", "", ui.TestID(ui.Say("p", "field-name", fmt.Sprintf("Step %d of %d", place.StepNumber+1, len(steps))), "lesson-position"),
				ui.El("div", "step-dots", ui.Each(steps, func(i int, _ lesson.Step) ui.Node {
					return ui.El("span", "").Attr("data-reached", i <= place.StepNumber)
				})...)),
			ui.El("div", "row",
				ui.TestID(ui.OffIf(ui.Button("", "Back", func() { v.turnTo(place.StepNumber - 1) }), place.StepNumber == 0, "This is the first step"), "lesson-back"),
				ui.TestID(ui.OffIf(ui.Button("primary", "Next", func() { v.turnTo(place.StepNumber + 1) }), place.Last(), "This is the last step"), "lesson-next"))),
		ui.El("div", "stack tight", ui.Say("h2", "", step.Title), ui.Say("p", "", text),
			ui.If(told != "", func() ui.Node { return ui.TestID(ui.Say("p", "lesson-told", told), "lesson-told") })).Attr("aria-live", "polite"),
		ui.If(step.Ask != nil && v.room.outcome != nil || v.room.misfit() != "", v.renderQuestion),
		ui.If(place.Last(), func() ui.Node {
			next, label := place.LessonNumber+1, "Now write it yourself"
			if next < len(lesson.All) {
				label = "Next lesson: " + lesson.All[next].Short
			}
			return ui.TestID(ui.Button("", label, func() {
				v.room.visit(next)
				ui.Focus(".lesson-step")
			}), "lesson-onward")
		})).Attr("tabindex", -1)
}

// words returns the step's text and its figures, as far as they fit the run.
func (v stepView) words() (text, told string) {
	step := v.room.place.Step()
	if misfit := v.room.misfit(); misfit != "" {
		return misfit, ""
	}
	if step.Tell != nil && v.room.outcome != nil {
		told = step.Tell(v.room.outcome)
	}
	return step.Text, told
}

// turnTo takes the focus off the buttons at either end, so that one press too many does not turn back.
func (v stepView) turnTo(step int) {
	v.room.goTo(step)
	if step == 0 || v.room.place.Last() {
		ui.Focus(".lesson-step")
	}
}

func (v stepView) renderQuestion() ui.Node {
	q := v.room.question()
	reset := ui.El("div", "row", ui.Button("small", "Reset knobs and tables", v.room.resetLesson))
	if v.room.misfit() != "" {
		return reset
	}
	if q == nil {
		return ui.El("div", "notice", ui.Say("p", "", "With these knobs and tables, this step's question does not arise."), reset)
	}
	guess, isRevealed := v.room.place.Guess()
	settled := isRevealed && q.Right != lesson.Open
	choices := ui.Each(q.Choices, func(i int, choice string) ui.Node {
		class, mark := "", ""
		switch {
		case settled && i == q.Right:
			class, mark = "right", "✓ answer"
		case settled && i == guess:
			class, mark = "wrong", "✕ your guess"
		case isRevealed && i == guess:
			class, mark = "guessed", "your guess"
		}
		button := ui.Button("guess "+class, "", func() { v.choose(i) }).Body(ui.Say("span", "", choice), ui.Say("small", "", mark))
		return ui.TestID(button.Attr("aria-disabled", isRevealed), fmt.Sprint("guess-", i+1))
	})
	return ui.El("div", "stack tight question",
		ui.El("p", "", ui.Say("strong", "", "Predict. "), ui.Text(q.Text)).Attr("id", "question"),
		ui.El("div", "guesses", choices...).Attr("role", "group").Attr("aria-labelledby", "question"),
		ui.El("div", "", ui.If(isRevealed, func() ui.Node { return v.renderAnswer(q) })).Attr("role", "status"),
		ui.If(!isRevealed, func() ui.Node {
			return ui.El("div", "row", ui.TestID(ui.Button("quiet small", "Just show me", func() { v.choose(lesson.NoGuess) }), "lesson-reveal"))
		}),
		ui.If(isRevealed, func() ui.Node {
			return ui.El("div", "row", ui.TestID(ui.Button("quiet small", "Ask again", v.room.askAgain), "lesson-ask-again"))
		}))
}

// choose takes the focus to where it is needed next: a drill starts at once, and “Just show me” goes away.
func (v stepView) choose(guess int) {
	v.room.predict(guess)
	if v.room.drill.cancel != nil {
		ui.Focus(".kill")
	} else if guess == lesson.NoGuess {
		ui.Focus(".guess")
	}
	// Where the run stands below the step, the answer is the last thing above it.
	screen.BringUp(`[data-testid="lesson-answer"]`)
}

func (v stepView) renderAnswer(q *lesson.Question) ui.Node {
	guess, _ := v.room.place.Guess()
	class, verdict, answer := "notice", "", q.Answer
	switch {
	case v.room.drill.cancel != nil:
		answer = "The job is running. The answer comes when it ends."
	case q.Right == lesson.Open || guess == lesson.NoGuess:
	case guess == q.Right:
		class, verdict = "notice good", "Right. "
	default:
		class, verdict = "notice warn", "Not quite. "
	}
	return ui.TestID(ui.El("div", class, ui.El("p", "", ui.Say("strong", "", verdict), ui.Text(answer))), "lesson-answer")
}
