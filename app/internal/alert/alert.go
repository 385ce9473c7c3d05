// Package alert is what the page has to tell or to ask its user, above every view.
package alert

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/joincore/fault"
)

// Alerts last until the next change.
type Alerts struct {
	Failure  *Failure
	Question *Question
	// Notice tells of something that was decided for the user, or is "".
	Notice string
}

// Failure is an error, with the stages of the job that its remedies are for.
type Failure struct {
	*fault.Error
	Stages []document.Stage
}

// Question is asked where going on could lose or double something.
type Question struct {
	Text    string
	Answers []Answer
	// Decline labels the answer that changes nothing.
	Decline string
}

// Answer is one thing that can be done. The user can always decline.
type Answer struct {
	Label string
	Take  func()
}

// Fail shows an error that no job has met. Any remedies are not for the choices in force, and go.
func (a *Alerts) Fail(err error) {
	failure := *fault.From(err)
	failure.Remedies = nil
	a.Failure = &Failure{Error: &failure}
}

// FailIn shows an error of a job.
func (a *Alerts) FailIn(stages []document.Stage, err error) {
	a.Failure = &Failure{fault.From(err), stages}
}

// Ask puts a question.
func (a *Alerts) Ask(text string, answers ...Answer) {
	a.Question = &Question{text, answers, "Leave everything as it is"}
}

// IsQuestion reports whether a failure only asks how a file is written.
func IsQuestion(failure *fault.Error) bool {
	return slices.Contains([]fault.Kind{fault.Decimal, fault.DateOrder, fault.Encoding}, failure.Kind) && len(failure.Remedies)+len(failure.Readings) > 0
}
