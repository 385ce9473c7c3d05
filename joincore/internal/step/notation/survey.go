package notation

import (
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Evidence is what some cells of a column say about their notation.
type Evidence struct {
	// Amounts are those in text cells. NeedsPoint says that a number cell is the likes of 1.125.
	Amounts    value.AmountEvidence
	NeedsPoint bool `json:",omitempty"`
	Dates      keys.DateEvidence
}

// SeeAmount takes in a cell that may be an amount. isNumber says that its file calls it one.
func (e *Evidence) SeeAmount(text []byte, isNumber bool) {
	if !isNumber {
		e.Amounts.See(text)
		return
	}
	_, outcome := value.ReadAmount(text, "")
	e.NeedsPoint = e.NeedsPoint || outcome == value.Unsettled
	e.Amounts.HasBare = e.Amounts.HasBare || outcome != value.Blank
}

// Add takes in the evidence of later cells.
func (e *Evidence) Add(later Evidence) {
	e.Amounts.Add(later.Amounts)
	e.Dates.Add(later.Dates)
	e.NeedsPoint = e.NeedsPoint || later.NeedsPoint
}

// Subject says what a survey looks for.
type Subject struct {
	Amounts, Dates bool `json:",omitempty"`
}

func (s Subject) matter() *matter {
	if s.Dates {
		return &dateOrder
	}
	return &decimalMark
}

type surveyArgs struct {
	table.Input
	Subject
	Column int
	Kinds  kind.Set
}

type surveyResult struct {
	table.Progress
	Evidence
}

var surveyOp = task.Define("survey-values", func(env *task.Env, args *surveyArgs, seen *surveyResult) error {
	reader, err := args.Open(env, true)
	if err != nil {
		return err
	}
	reader.KeepTags()
	var cells scan.Column
	var unquoter scan.Unquoter
	for ; reader.Next(); reader.Bad = reader.Bad[:0] {
		cells.Take(reader.Buf, reader.Rows, args.Column, args.Width())
		for row := range reader.Rows {
			text := unquoter.Text(cells.At(row))
			if args.Dates {
				seen.Dates.See(text)
			}
			if args.Amounts {
				seen.SeeAmount(text, table.IsNumber(reader, args.Kinds, row, args.Column, text))
			}
		}
	}
	seen.Read = reader.Stats
	return reader.Err()
})

// Survey reads a column in all the files that its cells came from. A column without text needs no notation, and is not read.
func Survey(r *task.Runner, columns *table.Columns, column int, subject Subject) (*Column, error) {
	found := NewColumn(columns, column)
	if !columns.KindsOf(column).Has(kind.Text) {
		return found, nil
	}
	for _, origin := range found.origins {
		splits := origin.Table.CutEvenly(&r.Budget)
		pass := table.Pass[surveyArgs, surveyResult]{Op: surveyOp, Phase: report.Prepare, Verb: "survey", Folder: task.Scratch,
			Args: func(s *table.Split) surveyArgs {
				return surveyArgs{s.Needing(origin.Column), subject, origin.Column, s.File.KindsOf(origin.Column)}
			},
			Proved: func(s *table.Split, seen *surveyResult) error {
				found.Add(origin, s.File, seen.Evidence)
				return nil
			}}
		if err := pass.Run(r, splits, make([]surveyResult, len(splits))); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// Decimal surveys a column in which a value such as 1.200 was met, and settles its decimal mark.
func Decimal(c *step.Context, columns *table.Columns, column int) (spec.Decimal, error) {
	found, err := Survey(c.Runner, columns, column, Subject{Amounts: true})
	if err != nil {
		return "", err
	}
	mark, err := found.Decimal(c)
	if err == nil && mark == "" {
		return "", AskInStep("a value in column "+human.Quote(found.name), Subject{Amounts: true})
	}
	return mark, err
}

// DateOrder is Decimal for a date such as 03/02/2025.
func DateOrder(c *step.Context, columns *table.Columns, column int) (spec.DateOrder, error) {
	found, err := Survey(c.Runner, columns, column, Subject{Dates: true})
	if err != nil {
		return "", err
	}
	order, err := found.DateOrder(c)
	if err == nil && order == "" && found.isCut {
		return "", AskInStep("a date in column "+human.Quote(found.name), Subject{Dates: true})
	}
	return order, err
}
