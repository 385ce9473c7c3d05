package compute

import (
	"errors"
	"slices"

	"mrjoin/joincore/internal/expr"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Settled implements step.Settler. The formulas were planned for amounts in each column of text, and are planned anew if one holds dates.
func (s *Step) Settled(c *step.Context) (step.Step, error) {
	var found foundDates
	for _, origin := range s.originsInDoubt() {
		areDates, err := startsWithDates(c.Runner, origin, c.Options.BlankKeys)
		if err != nil {
			return nil, err
		}
		if areDates {
			found = append(found, origin)
		}
	}
	if found != nil {
		return nil, found
	}
	return s, s.showCurrencies()
}

func (s *Step) originsInDoubt() (origins []table.Origin) {
	for _, program := range s.Programs {
		for _, input := range program.Inputs {
			if !input.MayHoldDates || input.HoldsDates || !input.Kinds.Has(kind.Text) {
				continue
			}
			column := slices.Index(s.Places, input.Column)
			switch {
			case input.Column < s.taken.Count && s.taken.ID(input.Column).Kinds == 0:
				origins = append(origins, s.taken.Origins[input.Column]...)
			case column >= 0 && s.columns.ID(column).Kinds == 0:
				origins = append(origins, s.columns.Origins[column]...)
			}
		}
	}
	return origins
}

// showCurrencies has the currencies spelled out that only number formats show, if a formula could mix two.
func (s *Step) showCurrencies() error {
	var shown value.Currencies
	columns := slices.DeleteFunc(s.Programs.Reads(), func(column int) bool { return column >= s.taken.Shown() })
	for _, column := range columns {
		shown.Add(s.taken.ShownCurrencies(column)...)
	}
	for i := 0; len(shown) > 1 && i < len(columns); i++ {
		if err := notation.ShowCurrencies(s.taken, columns[i]); err != nil {
			return err
		}
	}
	return nil
}

// foundDates implements step.Discovery.
type foundDates []table.Origin

func (foundDates) Error() string { return "a formula was planned for amounts, and has met dates" }

// Record implements step.Discovery.
func (found foundDates) Record() {
	for _, origin := range found {
		origin.Table.MarkDates(origin.Column)
	}
}

var errFound = errors.New("a value was found")

// startsWithDates goes by the first cell that is either an amount or a date.
func startsWithDates(r *task.Runner, origin table.Origin, blankWords []string) (areDates bool, _ error) {
	splits := origin.Table.CutEvenly(&r.Budget)
	pass := table.Pass[peekArgs, peekResult]{Op: peekOp, Phase: report.Prepare, Verb: "survey", Folder: task.Scratch,
		Args: func(s *table.Split) peekArgs { return peekArgs{s.Needing(origin.Column), origin.Column, blankWords} },
		Proved: func(_ *table.Split, seen *peekResult) error {
			if areDates = seen.IsDate; seen.IsDate || seen.IsAmount {
				return errFound
			}
			return nil
		}}
	if err := pass.Run(r, splits, make([]peekResult, len(splits))); !errors.Is(err, errFound) {
		return false, err
	}
	return areDates, nil
}

type peekArgs struct {
	table.Input
	Column     int
	BlankWords []string
}

type peekResult struct {
	table.Progress
	firstValue
}

// firstValue is what the first cell of a column is that is either. The likes of 20250131 are dates unless an amount soon follows.
type firstValue struct {
	IsDate, IsAmount bool
	compactDays      int
}

// see reports whether a cell has decided it.
func (v *firstValue) see(text []byte, blankWords []string) bool {
	const enoughDays = 100
	if len(text) == 0 || slices.Contains(blankWords, string(text)) {
		return false
	}
	if _, isDay := value.CompactDay(text); isDay {
		v.IsDate = true
		v.compactDays++
		return v.compactDays == enoughDays
	}
	_, outcome := value.ReadAmount(text, spec.DecimalPoint)
	v.IsAmount = outcome == value.Read
	isDate := expr.IsDate(text)
	v.IsDate = isDate || v.IsDate && !v.IsAmount
	return v.IsAmount || isDate
}

var peekOp = task.Define("first-value", func(env *task.Env, args *peekArgs, seen *peekResult) error {
	var unquoter scan.Unquoter
	return args.EachRow(env, &seen.Progress, func(buf []byte, row scan.Row) bool {
		return !seen.see(unquoter.Text(scan.CellAt(buf, int(row.Start), int(row.End), args.Column)), args.BlankWords)
	})
})
