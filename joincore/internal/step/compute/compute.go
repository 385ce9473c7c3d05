// Package compute adds columns by formula. It has no tasks of its own: it is fused into those that read a table, or write a join's rows.
package compute

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/expr"
	"mrjoin/joincore/internal/expr/syntax"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Step is planned formulas. Each puts a cell after those that a row has, and Places then picks the columns that the step gives.
type Step struct {
	Programs Programs
	Places   []int
	// taken describes the rows that the step takes, and columns those that it gives.
	taken, columns *table.Columns
	additions      []spec.Addition
}

// Programs are formulas that run in turn.
type Programs []expr.Program

// Plan checks each formula against the columns that there are by then.
func Plan(chosen *spec.Step, taken *table.Columns) (*Step, error) {
	s := &Step{Places: table.Every(taken.Count), taken: taken, columns: taken, additions: chosen.Add}
	for i, addition := range chosen.Add {
		program, mistake := Compile(addition.Formula, s.columns, &chosen.Options)
		if mistake != nil {
			return nil, addition.Refusal(fault.Column, mistake)
		}
		id := table.ID{Role: table.Computed, Maker: chosen.Stage, Index: i}
		if !program.Root.Type.Has(expr.Cell) {
			id.Kinds = program.Root.Type.Kinds()
		}
		origins := s.originsOf(program)
		s.Programs = append(s.Programs, Programs{*program}.Moved(s.Places)...)
		if err := s.put(id, addition.Name, origins, taken.Count+i); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Compile checks one formula against some columns.
func Compile(formula string, columns *table.Columns, options *spec.Options) (*expr.Program, *syntax.Mistake) {
	program, mistake := expr.Compile(formula, func(name string, at syntax.Span) (expr.Input, *syntax.Mistake) {
		column, failure := columns.Find(name)
		if failure != nil {
			return expr.Input{}, unknownColumn(name, at, columns, failure)
		}
		input := expr.Input{Column: column, Values: columns.ValueColumn(column), Name: columns.Name(column),
			Kinds: columns.KindsOf(column), HoldsDates: columns.HoldsDates(column), IsMade: columns.ID(column).Role == table.Computed}
		if !input.Kinds.Has(kind.Text) || columns.ID(column).Kinds.Has(kind.Number) {
			input.Decimal = spec.DecimalPoint
		}
		return input, nil
	})
	if mistake != nil {
		return nil, mistake
	}
	program.BlankWords = options.BlankKeys
	program.Notation = value.Notation{Decimal: options.Decimal, DateOrder: options.DateOrder}
	return program, nil
}

var cellReference = regexp.MustCompile(`^[A-Z]{1,2}\d+$`)

func unknownColumn(name string, at syntax.Span, columns *table.Columns, failure *fault.Error) *syntax.Mistake {
	if columns.Has(name) {
		return at.Mistake("Name one by its position in brackets, such as [2], or rename the other first.", "%s", failure.Problem)
	}
	names := columns.Refs()[:columns.Shown()]
	advice := `A text stands in "quotes". The columns are: ` + human.List(names) + "."
	holding := slices.IndexFunc(names, func(other string) bool {
		return slices.Contains(strings.Fields(strings.ToLower(other)), strings.ToLower(name))
	})
	switch likely, isFound := syntax.Likeliest(name, names); {
	case isFound:
		advice = "Did you mean " + syntax.SpellColumn(likely) + "?"
	case holding >= 0:
		advice = "Did you mean " + syntax.SpellColumn(names[holding]) + "?"
	case cellReference.MatchString(name):
		advice = "Name the column in place of a cell: " + human.List(names) + "."
	}
	return at.Mistake(advice, "%s", failure.Problem)
}

// originsOf has a text that is taken or cut from cells follow their notation.
func (s *Step) originsOf(program *expr.Program) (origins []table.Origin) {
	if program.Root.Type.Has(expr.Number|expr.Date) || program.Root.Type == expr.Truth {
		return nil
	}
	for _, input := range program.Inputs {
		for _, origin := range s.columns.Origins[input.Column] {
			origin.IsPart = true
			if !slices.Contains(origins, origin) {
				origins = append(origins, origin)
			}
		}
	}
	return origins
}

// put makes a column the last that is shown, or has it take the place of its namesake.
func (s *Step) put(id table.ID, name string, origins []table.Origin, place int) error {
	wider := s.columns.With(id, name, origins)
	order := table.Every(s.columns.Shown())
	if s.columns.Has(name) {
		replaced, err := s.columns.Find(name)
		if err != nil {
			return err
		}
		order[replaced] = wider.Count - 1
	} else {
		order = append(order, wider.Count-1)
	}
	order = wider.WithHidden(order)
	places := append(s.Places, place)
	s.Places = make([]int, len(order))
	for i, column := range order {
		s.Places[i] = places[column]
	}
	s.columns = wider.Pick(order)
	s.columns.Margin = s.taken.Margin
	s.columns.Headerless = false // The new name must be seen.
	return nil
}

// Columns implements step.Step.
func (s *Step) Columns() *table.Columns { return s.columns }

// Tell says what the step has done to so many rows. It takes a tally for each formula, or none without rows.
func (s *Step) Tell(c *step.Context, tallies []expr.Tally, rows int64) {
	var names []string
	for _, addition := range s.additions {
		names = append(names, addition.Name)
	}
	c.Tell("Worked out " + human.List(names) + " for each row.")
	for i, tally := range tallies {
		name := human.Quote(names[i])
		switch {
		case tally.Rescued == rows && rows > 0:
			c.Warn("The formula for %s fails in every row, and IFERROR hides that. Take IFERROR out to see why.", name)
		case tally.Rescued > 0:
			c.Note("In %s of %s, IFERROR stood in for a part of the formula for %s.", human.Number(tally.Rescued), human.Count(rows, "row"), name)
		}
		if tally.Zeroed > 0 {
			c.Warn("In %s, the formula for %s took a figure for 0 that is blank for want of an input. Test it with ISBLANK if that is wrong.", human.Count(tally.Zeroed, "row"), name)
		}
	}
}

// Moved returns the programs for rows in which each column stands at its place in places.
func (all Programs) Moved(places []int) Programs {
	moved := slices.Clone(all)
	for i := range moved {
		moved[i].Inputs = slices.Clone(moved[i].Inputs)
		for j := range moved[i].Inputs {
			input := &moved[i].Inputs[j]
			input.Column = places[input.Column]
			input.Values = places[input.Values]
		}
	}
	return moved
}

// Reads lists the columns that they look at.
func (all Programs) Reads() (columns []int) {
	for _, program := range all {
		for _, input := range program.Inputs {
			columns = append(columns, input.Column, input.Values)
		}
	}
	return columns
}

// Settle gives the cells of a column a notation, wherever they are read.
func (all Programs) Settle(column int, found value.Notation) {
	for _, program := range all {
		for i := range program.Inputs {
			if input := &program.Inputs[i]; input.Column == column {
				input.Decimal = cmp.Or(found.Decimal, input.Decimal)
				input.DateOrder = cmp.Or(found.DateOrder, input.DateOrder)
			}
		}
	}
}
