package input

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
)

type surveyArgs struct {
	Args
	Inquiries []Inquiry
	// Kinds has those of each inquiry's column in the split's file.
	Kinds []kind.Set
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
	reader.KeepTags()
	s := surveyor{Reader: reader.Reader, width: reader.Keys.Width, blanks: keys.Form{}.Normalizer(args.Plan.Key.BlankWords)}
	if len(args.Plan.Where) > 0 {
		s.checker = filter.NewChecker(args.Plan.Where)
	}
	result.Columns = make([]Evidence, len(args.Inquiries))
	for reader.Next() {
		for i, inquiry := range args.Inquiries {
			s.seeBatch(inquiry, args.Kinds[i], &result.Columns[i])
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

func (s *surveyor) seeBatch(inquiry Inquiry, kinds kind.Set, seen *Evidence) {
	s.column.Take(s.Buf, s.Rows, inquiry.Column, s.width)
	for i, row := range s.Rows {
		text := s.unquoter.Text(s.column.At(i))
		if len(bytes.TrimSpace(text)) == 0 || s.blanks.IsBlankWord(text) {
			continue
		}
		passes := s.checker == nil || s.checker.Passes(s.Buf, int(row.Start), int(row.End))
		subject := inquiry.Subject
		if inquiry.Kind {
			fit := value.FitOf(text)
			subject = notation.Subject{Amounts: fit.Has(report.Amounts), Dates: fit.Has(report.Instants)}
			if passes {
				seen.countFit(fit, text, row)
			}
		}
		if subject.Dates {
			seen.Dates.See(text)
		}
		if !subject.Amounts {
			continue
		}
		before := seen.Amounts.Named
		seen.SeeAmount(text, table.IsNumber(s.Reader, kinds, i, inquiry.Column, text))
		if !passes {
			seen.Amounts.Named = before // A row that is not joined brings no currency.
		}
	}
}

// Survey reads the whole table once, and answers each inquiry.
func (t *Table) Survey(r *task.Runner, inquiries []Inquiry) ([]Evidence, error) {
	all := make([]Evidence, len(inquiries))
	var columns []int
	needsReading := false
	for i, inquiry := range inquiries {
		all[i].byFile = notation.NewColumn(t.Named, inquiry.Column)
		columns = append(columns, inquiry.Column)
		all[i].Amounts.HasBare = t.Named.KindsOf(inquiry.Column) == kind.Number
		all[i].Amounts.Currencies = t.Named.ShownCurrencies(inquiry.Column)
		needsReading = needsReading || inquiry.Kind || inquiry.Dates || !all[i].Amounts.HasBare
	}
	if !needsReading {
		return all, nil
	}
	splits := t.CutEvenly(&r.Budget)
	pass := table.Pass[surveyArgs, surveyResult]{Op: surveyOp, Phase: report.Prepare, Verb: "survey", Folder: task.Scratch,
		Args: func(s *table.Split) surveyArgs {
			return surveyArgs{t.ForKeys(s.Input, columns...), inquiries, t.kindsIn(s.File, columns)}
		},
		Proved: func(s *table.Split, result *surveyResult) error {
			for i := range result.Columns {
				all[i].add(&result.Columns[i], s)
				if !t.IsStored {
					all[i].byFile.Add(t.Named.Origins[columns[i]][0], s.File, result.Columns[i].Evidence)
				}
			}
			return nil
		}}
	if err := pass.Run(r, splits, make([]surveyResult, len(splits))); err != nil {
		return nil, err
	}
	for i := 0; t.IsStored && i < len(all); i++ {
		if err := t.askOrigins(r, inquiries[i], &all[i]); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (t *Table) kindsIn(file *table.File, columns []int) []kind.Set {
	kinds := slices.Repeat([]kind.Set{kind.Text}, len(columns))
	for i, column := range columns {
		if column < t.Count {
			kinds[i] = file.KindsOf(column)
		}
	}
	return kinds
}

// askOrigins takes the notation of a result's column from its files, as an earlier step may have dropped the rows that settle it.
func (t *Table) askOrigins(r *task.Runner, inquiry Inquiry, seen *Evidence) (err error) {
	column := inquiry.Column
	origins := t.Named.Origins[column]
	subject := notation.Subject{Dates: seen.Dates.Unsettled != "", Amounts: seen.Amounts.Unsettled != ""}
	// What a midnight covers, at the end of a range, also depends on the whole column.
	if tail := t.Key.Tail; inquiry.Kind && tail.IsRange() && column == tail.Columns[1] {
		subject.Dates = subject.Dates || seen.Dates.Traits.Has(keys.Date)
	}
	switch {
	case !subject.Dates && !subject.Amounts:
	case origins != nil && origins[0].IsPart:
		// No file has the combined text, so only these rows can tell.
		seen.byFile.Add(origins[0], &table.File{Name: origins[0].Table.Label, Reading: origins[0].Table.Files[0].Reading}, seen.Evidence)
	default:
		seen.byFile, err = notation.Survey(r, t.Named, column, subject)
	}
	return err
}
