package marking

import (
	"slices"

	"mrjoin/joincore/report"
)

// A mean of 17.725 comes out as 17.72 or 17.73, by the order in which its floats were added and by the rule for rounding. Neither decides a mark.

// tiesIn finds the rows of a run that hang on such a rounding.
func (b *bench) tiesIn(tables []report.Sample, way report.Way, rows [][]string) (ties []report.Tie) {
	up, _ := b.runLeaning(tables, way, 1) // A failure has no rows.
	down, _ := b.runLeaning(tables, way, -1)
	if len(up.rows) != len(rows) || len(down.rows) != len(rows) {
		return nil
	}
	for i := range rows {
		if !slices.Equal(up.rows[i], down.rows[i]) {
			ties = append(ties, report.Tie{Row: i, Up: up.rows[i], Down: down.rows[i]})
		}
	}
	return ties
}

// settleTies returns a program's rows, with the expected one in place of each that differs from it only by a tie: its own, or the solution's.
func (m *marker) settleTies(in *input, way report.Way, rows [][]string) [][]string {
	e := m.exercise
	if len(rows) != len(in.Expected) {
		return rows
	}
	missing := without(in.Expected, rows)
	extra := without(rows, in.Expected)
	unsettled := len(extra)
	agreed := without(rows, extra)
	for _, tie := range m.tiesIn(in.Tables, way, rows) {
		if expected := e.pairOff(rows[tie.Row], tie, &extra, &missing); expected != nil {
			agreed = append(agreed, expected)
		}
	}
	for _, tie := range in.Ties {
		if expected := in.Expected[tie.Row]; e.pairOff(expected, tie, &missing, &extra) != nil {
			agreed = append(agreed, expected)
		}
	}
	if len(extra) == unsettled {
		return rows
	}
	return append(agreed, extra...)
}

// pairOff takes a row out of some, and out of the others one that it may stand for, which it returns. It does nothing unless both are there.
func (e *exercise) pairOff(row []string, tie report.Tie, some, others *[][]string) (other []string) {
	at := slices.IndexFunc(*some, func(one []string) bool { return slices.Equal(one, row) })
	if at < 0 {
		return nil
	}
	partner := slices.IndexFunc(*others, func(one []string) bool { return e.takesEachCellFrom(one, row, tie.Up, tie.Down) })
	if partner < 0 {
		return nil
	}
	other = (*others)[partner]
	*some = slices.Delete(*some, at, at+1)
	*others = slices.Delete(*others, partner, partner+1)
	return other
}

func (e *exercise) takesEachCellFrom(cells []string, rows ...[]string) bool {
	for i, cell := range cells {
		if !slices.ContainsFunc(rows, func(row []string) bool { return len(row) == len(cells) && e.isSameCell(cell, row[i]) }) {
			return false
		}
	}
	return true
}
