package stage

import (
	"fmt"

	"mrjoin/app/internal/stage/screen"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// shownRows is how many rows of one visit are drawn.
const shownRows = 3

// renderVisits draws the followed row's way through all the job's steps.
func (e *Explorer) renderVisits() ui.Node {
	visits := e.follow.visits
	items := ui.Each(visits, func(i int, _ engine.Visit) ui.Node { return e.renderVisit(&visits[i], i == len(visits)-1) })
	return ui.TestID(ui.El("div", "visits stack tight", ui.Say("h4", "", "Through the whole job"), ui.El("ol", "", items...)), "visits")
}

func (e *Explorer) renderVisit(visit *engine.Visit, isLast bool) ui.Node {
	title := visit.Title
	if visit.Kind != "" {
		title = fmt.Sprintf("Step %d: %s", visit.Stage+1, visit.Title)
	}
	var rows [][]string
	for _, row := range visit.Rows[:min(len(visit.Rows), shownRows)] {
		rows = append(rows, append([]string{human.Number(row.Number + 1)}, row.Cells...))
	}
	show := func() ui.Node {
		return ui.TestID(ui.Button("quiet small", "Show on the stage", func() {
			e.follow.isAsked = false
			e.showVisit(visit)
			screen.ScrollTo(".sampling")
		}), fmt.Sprint("show-visit-", visit.Stage+1))
	}
	class := ""
	if visit.Count == 0 {
		class = "ended"
	}
	return ui.El("li", class,
		ui.El("div", "row apart", ui.El("p", "", ui.Say("strong", "", title), ui.Say("span", "fine", tellVisit(visit, isLast))), ui.If(e.canShow(visit), show)),
		ui.If(rows != nil, func() ui.Node { return renderCells(title, append([]string{"Row"}, visit.Columns...), rows...) }))
}

// tellVisit says how many of a step's rows lie on the way. The last visit that has any is the result's.
func tellVisit(visit *engine.Visit, isLast bool) string {
	switch {
	case visit.Count == 0 && visit.Kind == spec.JoinStep && visit.Took == nil:
		return "The filter on its table dropped it before the join, so its way ends here."
	case visit.Count == 0 && visit.IsCut:
		return "No row comes of the first hundred that were followed."
	case visit.Count == 0:
		return "No row comes of it, so its way ends here."
	case isLast && visit.Count == 1 && !visit.IsCut:
		return "This is row " + human.Number(visit.Rows[0].Number+1) + " of the result."
	}
	sentence := human.Count(visit.Count, "row")
	if visit.IsCut {
		sentence = "At least " + sentence
	}
	if isLast {
		sentence += " of the result"
	}
	sentence += " connected with it."
	if visit.IsCut {
		sentence += " There may be more, as only 100 rows of a step are followed further."
	}
	if visit.Count > shownRows {
		sentence += fmt.Sprintf(" Here are %d of them.", shownRows)
	}
	return sentence
}
