package report

import "mrjoin/joincore/spec"

// Verdict is what came of checking a program against an exercise.
type Verdict struct {
	Passed bool `json:"passed"`
	// Inputs counts the generated inputs that were tried, and Runs the jobs.
	Inputs int `json:"inputs"`
	Runs   int `json:"runs"`
	// Problem says in sentences what is wrong. Line is set if the code failed there.
	Problem string `json:"problem,omitempty"`
	Line    int    `json:"line,omitempty"`
	// Tables are an input on which it is wrong, and would not be with any row less. They are nil if no input is to blame.
	Tables []Sample `json:"tables,omitempty"`
	// Way is how the program was run on them, and Want and Got are the rows that were due and that it wrote.
	Way  Way        `json:"way"`
	Want [][]string `json:"want,omitempty"`
	Got  [][]string `json:"got,omitempty"`
}

// Sample is a small table.
type Sample struct {
	Name   string     `json:"name"`
	Header []string   `json:"header"`
	Rows   [][]string `json:"rows"`
}

// Way is all that a program's result must not depend on.
type Way struct {
	Mappers  int             `json:"mappers"`
	Reducers int             `json:"reducers"`
	Values   spec.ValueOrder `json:"values"`
	Combiner spec.Combining  `json:"combiner"`
}
