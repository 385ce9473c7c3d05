package input

import (
	"slices"

	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

type datesResult struct {
	table.Progress
	// Parts has an entry for each key column.
	Parts []keys.DateEvidence
}

var datesOp = task.Define("survey-dates", func(env *task.Env, args *Args, result *datesResult) error {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	result.Parts = make([]keys.DateEvidence, len(args.Plan.Key.Columns))
	for reader.Next() {
		for part := range result.Parts {
			for _, row := range reader.Rows {
				result.Parts[part].See(reader.Keys.Text(reader.Buf, row, part))
			}
		}
	}
	result.Read = reader.Stats
	return reader.Err()
})

// DateEvidence returns what all the values of each key column say about their dates.
func (t *Table) DateEvidence(r *task.Runner) ([]keys.DateEvidence, error) {
	// Rows that fail a test still show how the file writes its dates. Bad rows are for the mappers to report.
	everyRow := &Plan{Combine: t.Combine, Key: t.Key, SkipBad: true}
	all, splits := make([]keys.DateEvidence, len(t.Key.Columns)), t.CutEvenly(&r.Budget)
	pass := table.Pass[Args, datesResult]{Op: datesOp, Phase: report.Prepare, Verb: "survey", Folder: task.Scratch,
		Args: func(s *table.Split) Args { return Args{s.Input, everyRow} },
		Proved: func(_ *table.Split, result *datesResult) error {
			for part, seen := range result.Parts {
				all[part].Add(seen)
			}
			return nil
		}}
	if err := pass.Run(r, splits, make([]datesResult, len(splits))); err != nil {
		return nil, err
	}
	for part, column := range t.Key.Columns {
		if !t.IsResult || all[part].Unsettled == "" || column >= t.Count {
			continue
		}
		// An earlier step may have dropped the rows that settle it.
		inFiles, err := notation.DateEvidence(r, t.Origins[column])
		if err != nil {
			return nil, err
		}
		inFiles.Traits = 0
		all[part].Add(inFiles)
	}
	return all, nil
}

// AskedOrder is the answer on the order of dates that holds for one key column, if the step's own is asked.
func (t *Table) AskedOrder(asked spec.DateOrder, part int) spec.DateOrder {
	return notation.AskedOrder(asked, t.Named.Origins[t.Key.Columns[part]])
}

// SettleDates settles day or month first for each key column, if the key has the date rule.
func (t *Table) SettleDates(r *task.Runner, asked spec.DateOrder) error {
	if !slices.Contains(t.Key.Rules, spec.Date) {
		return nil
	}
	evidence, err := t.DateEvidence(r)
	if err != nil {
		return err
	}
	for part, seen := range evidence {
		order, ok := seen.Order(t.AskedOrder(asked, part))
		if !ok {
			return notation.UnsettledDates(seen, "", t.Named.Name(t.Key.Columns[part])).In(t.Label).About(t.Role)
		}
		t.Key.DateOrders = append(t.Key.DateOrders, order)
	}
	return nil
}
