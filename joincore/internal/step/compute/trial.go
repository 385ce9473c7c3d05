package compute

import (
	"cmp"
	"slices"

	"mrjoin/joincore/internal/expr"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// Trial is what the last formula of a step makes of a few rows.
type Trial struct {
	// Names are those of the columns that it reads.
	Names []string
	Rows  []TrialRow
}

// TrialRow has one row's cells in those columns, and its answer or why it has none.
type TrialRow struct {
	Number          int
	Cells           []string
	Answer, Problem string
	// IsOpen says that the problem is a notation, which the rest of the table may settle.
	IsOpen bool
}

// Try works a step out for some rows of a table. Those rows stand in for the surveys that a run would make.
func Try(chosen *spec.Step, taken *table.Columns, rows [][]string) (*Trial, error) {
	s, err := Plan(chosen, standIn(taken, rows, chosen.BlankKeys))
	if err != nil {
		return nil, err
	}
	reads := slices.Compact(slices.Sorted(slices.Values(s.Programs.Reads())))
	reads = slices.DeleteFunc(reads, func(column int) bool { return column >= taken.Count })
	for _, column := range reads {
		s.settleBy(rows, column, taken.Origins[column], &chosen.Options)
	}
	t := &trier{Step: s, columns: make([]scan.Column, taken.Count+len(s.Programs))}
	for i := range s.Programs {
		t.adders = append(t.adders, NewAdder(&s.Programs[i]))
	}
	trial := &Trial{}
	for _, input := range t.lastInputs() {
		trial.Names = append(trial.Names, input.Name)
	}
	for i, row := range rows {
		for _, column := range reads {
			setCell(&t.columns[column], row[column])
		}
		trial.Rows = append(trial.Rows, t.answer(i+1))
	}
	return trial, nil
}

// standIn describes the rows as a table of their own, in which the columns of dates are marked.
func standIn(taken *table.Columns, rows [][]string, blankWords []string) *table.Columns {
	file := &table.File{Kinds: make([]kind.Set, taken.Count)}
	own := &table.Table{Files: []*table.File{file}}
	columns := taken.Copy()
	for column, origins := range taken.Origins {
		if origins == nil {
			continue
		}
		file.Kinds[column] = taken.KindsOf(column)
		columns.Origins[column] = []table.Origin{{Table: own, Column: column}}
		var first firstValue
		for i := 0; i < len(rows) && !first.see([]byte(rows[i][column]), blankWords); {
			i++
		}
		if first.IsDate {
			own.MarkDates(column)
		}
	}
	return columns
}

func (s *Step) settleBy(rows [][]string, column int, origins []table.Origin, options *spec.Options) {
	if !s.taken.KindsOf(column).Has(kind.Text) {
		return
	}
	var seen notation.Evidence
	for _, row := range rows {
		seen.Amounts.See([]byte(row[column]))
		seen.Dates.See([]byte(row[column]))
	}
	var given spec.Reading
	if origins != nil {
		given = origins[0].Table.Files[0].Reading
	}
	s.Programs.Settle(column, value.Notation{Decimal: cmp.Or(seen.Amounts.Proved(), given.Decimal, options.Decimal),
		DateOrder: cmp.Or(seen.Dates.Proved(), given.DateOrder, options.DateOrder)})
}

func setCell(column *scan.Column, text string) {
	column.Buf = word.Room(scan.AppendCell(column.Buf[:0], []byte(text), ','), 0)
	column.Cells = append(column.Cells[:0], scan.Cell{End: uint32(len(column.Buf))})
}

// trier is a step at work on batches of one row.
type trier struct {
	*Step
	adders   []*Adder
	columns  []scan.Column
	unquoter scan.Unquoter
}

func (t *trier) lastInputs() []expr.Input { return t.Programs[len(t.Programs)-1].Inputs }

func (t *trier) cell(column int) string { return string(t.unquoter.Text(t.columns[column].At(0))) }

func (t *trier) answer(number int) TrialRow {
	row := TrialRow{Number: number}
	for i, adder := range t.adders {
		if _, stop := adder.Fill(&t.columns[t.taken.Count+i], t.columns, 1); stop != nil && row.Problem == "" {
			row.Problem = t.problem(i, stop)
			row.IsOpen = stop.Cause >= expr.UnsettledAmount
		}
	}
	for _, input := range t.lastInputs() {
		row.Cells = append(row.Cells, t.cell(input.Column))
	}
	row.Answer = t.cell(len(t.columns) - 1)
	return row
}
