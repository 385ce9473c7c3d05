package input

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/scan"
)

// SplitResult is what a task that takes a table's rows saw of its split.
type SplitResult struct {
	table.Progress
	Filtered filter.Stats `json:",omitzero"`
	// BadRows names the blob of the rows that were set aside, if any were.
	BadRows string `json:",omitempty"`
}

// SetBadRowsAside keeps those rows for as long as the job's result.
func (r *Reader) SetBadRowsAside(env *task.Env) { r.BadRows = env.Create(env.Kept + "bad") }

// Finish reports on the split. The statistics count even after a failure: they say whether it is real.
func (r *Reader) Finish(result *SplitResult) error {
	result.Read = r.Stats
	if r.Checker != nil {
		result.Filtered = r.Checker.Stats
	}
	if r.BadRows != nil && r.BadRows.Size > 0 {
		result.BadRows = r.BadRows.Name
	}
	return r.Err()
}

// Account is what one reading of a whole table has found.
type Account struct {
	// Rows counts those that passed all tests, and Skipped the bad ones.
	Rows, Skipped int64
	// Earlier is about the tests of earlier steps, and Own about those of the step that read the table.
	Earlier, Own filter.Stats
	BadRows      []BadRows
}

// AllRows counts the sound rows, whether they passed or not.
func (a *Account) AllRows() int64 { return a.Rows + a.Own.Dropped() + a.Earlier.Dropped() }

// BadRows is those of one split, in the dialect of their file.
type BadRows struct {
	Blob    string
	Dialect scan.Dialect
}

// Account adds up the results of the table's splits.
func (t *Table) Account(read []*SplitResult) *Account {
	account := &Account{}
	var filtered filter.Stats
	for i, split := range read {
		account.Rows += split.Read.Rows
		account.Skipped += split.Read.Skipped.Count
		filtered.Add(split.Filtered)
		if split.BadRows != "" {
			account.BadRows = append(account.BadRows, BadRows{split.BadRows, t.Splits[i].Layout.Dialect})
		}
	}
	account.Earlier, account.Own = filtered.Cut(t.earlier)
	return account
}

// OwnTests returns those of the step that reads the table.
func (t *Table) OwnTests() filter.Filter { return t.Where[t.earlier:] }

// Finding is one kind of oddity in a table.
type Finding struct {
	// Split is the first that has it.
	Split int
	// Place starts a sentence about the first such row, and InAll ends it with their count.
	Place, InAll string
}

// First adds up a finding over the splits. It is nil if none has it.
func (t *Table) First(pick func(split int) scan.Finding) (found *Finding) {
	var all scan.Finding
	for i, split := range t.Splits {
		all.Add(pick(i), split.Line)
		if found == nil && all.Count > 0 {
			found = &Finding{Split: i, Place: locate.Place{File: split.File.Name, Line: all.Line}.Prefix()}
		}
	}
	if found != nil {
		found.InAll = " (" + human.Count(all.Count, "row") + " in all)."
	}
	return found
}

// WarnAboutRows gives one warning for each kind of odd row, at its first line.
func (t *Table) WarnAboutRows(log *remark.Log, read []*SplitResult) {
	warn := func(pick func(*scan.Stats) scan.Finding, what, advice string, remedies ...fault.Remedy) {
		found := t.First(func(split int) scan.Finding { return pick(&read[split].Read) })
		if found == nil {
			return
		}
		for i, remedy := range remedies {
			remedies[i] = t.Aim(t.Splits[found.Split].File.Member.Aim(remedy))
		}
		log.Warnings = append(log.Warnings, fault.Warning{Text: found.Place + what + found.InAll + advice, Remedies: remedies})
	}
	warn(func(s *scan.Stats) scan.Finding { return s.Short }, "a short row was padded with empty cells", "")
	warn(func(s *scan.Stats) scan.Finding { return s.Stray }, "text follows a closing quote, so the cell's quotes were kept as text", "")
	warn(func(s *scan.Stats) scan.Finding { return s.Merged }, "quotes join several lines into one row, but each looks like a row of its own",
		" If this file never quotes its cells, read its quotes as text.", scan.NoQuotes)
	warn(func(s *scan.Stats) scan.Finding { return s.Escaped }, "a backslash seems to escape a quote, a separator or a line break",
		" "+scan.EscapesAdvice, scan.Escapes)
	warn(func(s *scan.Stats) scan.Finding { return s.Skipped }, "a row with too many cells was skipped", "")
	headers := func(s *scan.Stats) scan.Finding { return s.Headers }
	if t.Shown() > 1 {
		warn(headers, "the header comes again, as where files were put together, and was left out", "")
	} else {
		warn(headers, "a value is the same as the header, and was kept as a row", " If files were put together here, remove it.")
	}
}

// RefuseClash stops a job in which a test met an amount in another currency than its own.
func RefuseClash(r *task.Runner, tests filter.Filter, clash *filter.Clash, columns *table.Columns) error {
	if clash == nil {
		return nil
	}
	test := tests[clash.Test]
	place, err := locate.First(r, columns.Origins[test.Index], locate.NewExcerpt([]byte(clash.Text)), nil)
	if err != nil {
		return err
	}
	return fault.New(fault.Value, "%s in the column %s is in %s, so it cannot be compared with %s, which is in %s",
		human.Quote(clash.Text), human.Quote(columns.Name(test.Index)), clash.Found, human.Quote(test.Value), clash.Wanted).
		In(place.File).At(place.Line).
		Try("Keep one currency with another test. To compare the numbers alone, leave the currency out of this one.")
}
