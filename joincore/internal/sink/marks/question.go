package marks

import (
	"slices"

	"mrjoin/joincore/internal/sink/rerun"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// question is whether a row has one Lack, and the columns of the result that bear on it.
type question struct {
	Lack
	stage rerun.Stage
	// status is the step's own status column, or -1.
	status int
	// shown are the columns that hold the null text if the row has the lack. inTable are the same in the table that it lacks.
	shown, inTable []int
	hasNullRow     lazy[bool]
}

// dropped is the place in the result of a column that does not get there.
const dropped = -1

// questionsAbout follows the result's columns back through the stages, as far as the latest totals.
func questionsAbout(stages []rerun.Stage) []*question {
	var questions []*question
	places := table.Every(len(stages[len(stages)-1].Listed))
	for number, stage := range slices.Backward(stages) {
		if stage.Report.Totals != nil {
			break
		}
		for _, side := range spec.Sides {
			if canLack(stage, side) {
				questions = append(questions, newQuestion(stage, side, places))
			}
		}
		if number > 0 {
			places = placesOfLeft(stage, places, len(stages[number-1].Listed))
		}
	}
	return questions
}

func canLack(s rerun.Stage, side spec.Side) bool {
	how := s.Options.How
	return !how.Filters() && how.KeepsUnmatched(side.Other()) && s.Report.Table(side.Other()).Unmatched > 0
}

// newQuestion takes the place in the result of each of the stage's columns.
func newQuestion(stage rerun.Stage, side spec.Side, places []int) *question {
	q := &question{Lack: Lack{stage.Step, side}, stage: stage, status: dropped}
	for i, column := range stage.Listed {
		switch {
		case places[i] == dropped:
		case stage.Join.Holds(column, match.Status):
			q.status = places[i]
		case stage.Join.IsNullWithout(side, column):
			q.shown, q.inTable = append(q.shown, places[i]), append(q.inTable, column.Index)
		}
	}
	return q
}

// placesOfLeft turns the places of the stage's columns into those of its left table's, of which there are so many.
func placesOfLeft(s rerun.Stage, places []int, count int) []int {
	left := slices.Repeat([]int{dropped}, count)
	for i, column := range s.Listed {
		if column.Side == spec.Left && column.Index != table.WorkedOut && column.Index < count {
			left[column.Index] = max(left[column.Index], places[i])
		}
	}
	return left
}
