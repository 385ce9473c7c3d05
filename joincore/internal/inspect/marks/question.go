package marks

import (
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// question is whether a row has one Lack, and the columns of the result that bear on it.
type question struct {
	Lack
	join *plan.Node
	// status is the join's own status column, or -1.
	status int
	// shown are the columns that hold the null text if the row has the lack. inTable are the same in the table that it lacks.
	shown, inTable []int
	hasNullRow     lazy[bool]
}

// asking is the questions about one join's rows, and about those that it took.
type asking struct {
	// own has one for each side that a row can lack, and earlier those about that side's rows. Any may be nil.
	own     [2]*question
	earlier [2]*asking
}

// questionsAbout goes back from a node as far as rows were merged. places has the result's columns. It is nil if there is nothing to ask.
func (m *Marker) questionsAbout(node *plan.Node, places map[table.ID]int) *asking {
	last, since := node.LastJoin()
	if last == nil || since.Has(spec.Merges) {
		return nil
	}
	// A semi or anti join only picks left rows.
	if last.Step.How.Filters() {
		return m.questionsAbout(last.Inputs[spec.Left], places)
	}
	found := &asking{}
	for _, side := range spec.Sides {
		found.earlier[side] = m.questionsAbout(last.Inputs[side], places)
		if m.run.MayLack(last, side) {
			found.own[side] = newQuestion(last, side, places)
		}
	}
	if found.own != [2]*question{} {
		m.joins = append(m.joins, last)
	}
	if *found == (asking{}) {
		return nil
	}
	return found
}

func newQuestion(node *plan.Node, side spec.Side, places map[table.ID]int) *question {
	q := &question{Lack: Lack{node.Step.Stage, side}, join: node, status: -1}
	for _, column := range node.Join().Listed {
		switch place, isThere := places[column.ID]; {
		case !isThere:
		case column.ID == table.ID{Role: table.Status, Maker: node.Step.Stage}:
			q.status = place
		case node.Join().IsNullWithout(side, column):
			q.shown = append(q.shown, place)
			q.inTable = append(q.inTable, column.Index)
		}
	}
	return q
}

// ask puts the questions about one row. It gives no marks unless all answers are sure.
func (a *asking) ask(answer func(*question) (lacking, sure bool)) (lacks []Lack, sure bool) {
	if a == nil {
		return nil, true
	}
	var own []Lack
	for side, q := range a.own {
		if q != nil {
			lacking, sure := answer(q)
			if !sure {
				return nil, false
			}
			if lacking {
				own = append(own, q.Lack)
				continue // The steps on that side never saw the row.
			}
		}
		earlier, sure := a.earlier[side].ask(answer)
		if !sure {
			return nil, false
		}
		lacks = append(lacks, earlier...)
	}
	return append(lacks, own...), true
}
