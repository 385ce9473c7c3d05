package input

import (
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
)

// Inquiry says what a survey is to find out about one column.
type Inquiry struct {
	Column         int
	Dates, Amounts bool `json:",omitempty"`
	// Kind asks whether its values are amounts or instants, and for the evidence on those.
	Kind bool `json:",omitempty"`
}

// Evidence is what all the values of a column say. Rows that fail a test still show how the file writes them.
type Evidence struct {
	Dates   keys.DateEvidence
	Amounts value.AmountEvidence
	// The rest answers Inquiry.Kind, for the cells that are not blank in the rows that pass.
	Filled                  int64
	NotAmounts, NotInstants Misfit
}

// Misfit counts the cells that are not of one kind, and has the first with its place.
type Misfit struct {
	keys.Finding
	File string `json:",omitempty"`
}

func (e *Evidence) add(later *Evidence, split *table.Split) {
	e.Dates.Add(later.Dates)
	e.Amounts.Add(later.Amounts)
	e.Filled += later.Filled
	e.NotAmounts.add(later.NotAmounts, split)
	e.NotInstants.add(later.NotInstants, split)
}

func (m *Misfit) add(later Misfit, split *table.Split) {
	if m.Count == 0 {
		m.Key, m.File = later.Key, split.File.Name
	}
	m.Add(later.Finding.Finding, split.Line)
}

// seeKind returns whether the text is an amount or an instant, or blank.
func (e *Evidence) seeKind(text []byte) (isAmount, isInstant, isBlank bool) {
	if _, ok := value.ReadISO(text); ok {
		return false, true, false
	}
	if outcome := e.Amounts.See(text); outcome != value.Unreadable {
		return true, false, outcome == value.Blank
	}
	e.Dates.See(text)
	_, outcome := value.ReadInstant(text, "")
	return false, outcome != value.Unreadable, false
}

type surveyArgs struct {
	Args
	Inquiries []Inquiry
}

type surveyResult struct {
	table.Progress
	Columns []Evidence
}

var surveyOp = task.Define("survey-keys", func(env *task.Env, args *surveyArgs, result *surveyResult) error {
	// Bad rows are for the mappers to report.
	everyRow := &Plan{Combine: args.Plan.Combine, SkipBad: true}
	reader, err := everyRow.Open(env, args.Input)
	if err != nil {
		return err
	}
	s := surveyor{Reader: reader.Reader, width: reader.Keys.Width, blanks: keys.Form{}.Normalizer(args.Plan.Key.BlankWords)}
	if len(args.Plan.Where) > 0 {
		s.checker = filter.NewChecker(args.Plan.Where)
	}
	result.Columns = make([]Evidence, len(args.Inquiries))
	for reader.Next() {
		for i, inquiry := range args.Inquiries {
			s.seeBatch(inquiry, &result.Columns[i])
		}
	}
	result.Read = reader.Stats
	return reader.Err()
})

type surveyor struct {
	*scan.Reader
	width    int
	column   scan.Column
	checker  *filter.Checker
	blanks   *keys.Normalizer
	unquoter scan.Unquoter
}

func (s *surveyor) seeBatch(inquiry Inquiry, seen *Evidence) {
	s.column.Take(s.Buf, s.Rows, inquiry.Column, s.width)
	for i, row := range s.Rows {
		text := s.unquoter.Text(s.column.At(i))
		if s.blanks.IsBlankWord(text) {
			continue
		}
		if inquiry.Dates {
			seen.Dates.See(text)
		}
		if inquiry.Amounts {
			seen.Amounts.See(text)
		}
		if !inquiry.Kind {
			continue
		}
		isAmount, isInstant, isBlank := seen.seeKind(text)
		if isBlank || s.checker != nil && !s.checker.Passes(s.Buf, int(row.Start), int(row.End)) {
			continue
		}
		seen.Filled++
		if !isAmount {
			seen.NotAmounts.Note(text, row)
		}
		if !isInstant {
			seen.NotInstants.Note(text, row)
		}
	}
}

// Survey reads the whole table once, and answers each inquiry.
func (t *Table) Survey(r *task.Runner, inquiries []Inquiry) ([]Evidence, error) {
	if len(inquiries) == 0 {
		return nil, nil
	}
	all, splits := make([]Evidence, len(inquiries)), t.CutEvenly(&r.Budget)
	var columns []int
	for _, inquiry := range inquiries {
		columns = append(columns, inquiry.Column)
	}
	pass := table.Pass[surveyArgs, surveyResult]{Op: surveyOp, Phase: report.Prepare, Verb: "survey", Folder: task.Scratch,
		Args: func(s *table.Split) surveyArgs { return surveyArgs{t.ForKeys(s.Input, columns...), inquiries} },
		Proved: func(s *table.Split, result *surveyResult) error {
			for i := range result.Columns {
				all[i].add(&result.Columns[i], s)
			}
			return nil
		}}
	if err := pass.Run(r, splits, make([]surveyResult, len(splits))); err != nil {
		return nil, err
	}
	for i, inquiry := range inquiries {
		if err := t.askOrigins(r, inquiry.Column, &all[i]); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// askOrigins adds the evidence in the files of a result's column, as an earlier step may have dropped the rows that settle it.
func (t *Table) askOrigins(r *task.Runner, column int, seen *Evidence) error {
	if !t.IsResult || column >= t.Count {
		return nil
	}
	if seen.Dates.Unsettled != "" {
		inFiles, err := notation.DateEvidence(r, t.Origins[column])
		if err != nil {
			return err
		}
		inFiles.Traits = 0
		seen.Dates.Add(inFiles)
	}
	if seen.Amounts.Unsettled == "" {
		return nil
	}
	inFiles, err := notation.AmountEvidence(r, t.Origins[column])
	seen.Amounts.Add(inFiles)
	return err
}
