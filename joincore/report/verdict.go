package report

import (
	"encoding/csv"
	"slices"
	"strings"

	"mrjoin/joincore/spec"
)

// Verdict is what came of checking a program against an exercise.
type Verdict struct {
	Passed bool `json:"passed"`
	// Inputs counts the inputs that were tried, and Runs the jobs.
	Inputs int `json:"inputs"`
	Runs   int `json:"runs"`
	// Problem says in sentences what is wrong. Line is set if the code failed there.
	Problem string `json:"problem,omitempty"`
	Line    int    `json:"line,omitempty"`
	// Note says what a pass does not cover.
	Note string `json:"note,omitempty"`
	// Shuffled counts the records that two mappers sent from a rubric's whole tables. It is nil if the code did not get through them.
	Shuffled *int64 `json:"shuffled,omitempty"`
	// Tables are the smallest input on which it was found wrong. They are nil if no input is to blame.
	Tables []Sample `json:"tables,omitempty"`
	// Way is how the program was run on them, and Want and Got are the rows that were expected and that it wrote.
	Way  Way        `json:"way"`
	Want [][]string `json:"want,omitempty"`
	Got  [][]string `json:"got,omitempty"`
	// OnlyDifferences says that the rows are many, so that Want and Got leave out those that they share.
	OnlyDifferences bool `json:"only_differences,omitempty"`
}

// Sample is a small table.
type Sample struct {
	Name   string     `json:"name"`
	Header []string   `json:"header"`
	Rows   [][]string `json:"rows"`
}

// CSV is the table as a file, for spec.PlainReading.
func (s Sample) CSV() string {
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(append([][]string{s.Header}, s.Rows...)) // A builder does not fail.
	return text.String()
}

// RowsIn counts those of all the tables.
func RowsIn(tables []Sample) (rows int) {
	for _, table := range tables {
		rows += len(table.Rows)
	}
	return rows
}

// Line spells a row for people. A cell with a comma stands in quotes, so that it is seen to be one.
func Line(cells []string) string {
	shown := slices.Clone(cells)
	for i, cell := range cells {
		if strings.Contains(cell, ",") {
			shown[i] = `"` + cell + `"`
		}
	}
	return strings.Join(shown, ",")
}

// Limits on a rubric, which keep a class quick to mark.
const (
	MaxCases = 16
	// MaxCaseRows and MaxCaseBytes are for each table, and MaxExpectedRows for a result.
	MaxCaseRows     = 5000
	MaxCaseBytes    = 512 << 10
	MaxExpectedRows = 20_000
)

// Rubric is all that it takes to mark a program, and has nothing of the solution's code.
type Rubric struct {
	// Cases grow in size. The last has the teacher's whole tables.
	Cases   []Case       `json:"cases"`
	Demands spec.Demands `json:"demands,omitzero"`
	// ManyKeys says that the solution's rows come from several keys, so that sending all records to one will not do.
	ManyKeys bool `json:"many_keys,omitempty"`
}

// Whole is the case of the teacher's whole tables.
func (r *Rubric) Whole() *Case { return &r.Cases[len(r.Cases)-1] }

// Case is an input with the rows that are expected for it, in any order.
type Case struct {
	Tables   []Sample   `json:"tables"`
	Expected [][]string `json:"expected"`
	Ties     []Tie      `json:"ties,omitempty"`
}

// Tie is an expected row, by its index, as it is if all that lies just halfway is rounded up, and if it is rounded down.
type Tie struct {
	Row  int      `json:"row"`
	Up   []string `json:"up"`
	Down []string `json:"down"`
}

// Way is all that a program's result must not depend on.
type Way struct {
	Mappers  int             `json:"mappers"`
	Reducers int             `json:"reducers"`
	Values   spec.ValueOrder `json:"values"`
	Combiner spec.Combining  `json:"combiner"`
}
