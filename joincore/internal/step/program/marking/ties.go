package marking

import (
	"slices"

	"mrjoin/joincore/report"
)

// settleTies returns a program's rows with each rounding that could have gone either way put as it is expected.
// A mean of 17.725 comes out as 17.72 or 17.73, by the order in which its floats were added.
func (m *marker) settleTies(in *input, way report.Way, rows [][]string) [][]string {
	if len(rows) != len(in.Expected) || m.exercise.agree(in.Expected, rows) {
		return rows
	}
	up, _ := m.runLeaning(in.Tables, way, 1) // A failure has no rows.
	down, _ := m.runLeaning(in.Tables, way, -1)
	if len(up.rows) != len(rows) || len(down.rows) != len(rows) {
		return rows
	}
	missing := without(in.Expected, rows)
	isExtra := countRows(without(rows, in.Expected))
	for i, row := range rows {
		if slices.Equal(up.rows[i], down.rows[i]) || isExtra[textOf(row)] == 0 {
			continue
		}
		at := slices.IndexFunc(missing, func(expected []string) bool {
			return m.exercise.takesEachCellFrom(expected, row, up.rows[i], down.rows[i])
		})
		if at >= 0 {
			isExtra[textOf(row)]--
			rows[i] = missing[at]
			missing = slices.Delete(missing, at, at+1)
		}
	}
	return rows
}

func (e *exercise) takesEachCellFrom(expected []string, rows ...[]string) bool {
	for i, cell := range expected {
		if !slices.ContainsFunc(rows, func(row []string) bool { return len(row) == len(expected) && e.isSameCell(cell, row[i]) }) {
			return false
		}
	}
	return true
}
