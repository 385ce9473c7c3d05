package input

import (
	"slices"

	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Inquiry says what a survey is to find out about one column.
type Inquiry struct {
	Column int
	notation.Subject
	// Kind asks what kind of values it has, and for the evidence on those.
	Kind bool `json:",omitempty"`
}

// InquiryFor is what must be known of a column before its cells can take a form. ok is false if that is nothing.
func InquiryFor(column int, form *keys.Form) (inquiry Inquiry, ok bool) {
	subject := notation.Subject{Dates: form.Has(spec.Date, spec.Instant), Amounts: form.Has(spec.Amount)}
	return Inquiry{Column: column, Subject: subject}, subject.Dates || subject.Amounts
}

// Evidence is what all the values of a column say. Rows that fail a test still show how their file writes them.
type Evidence struct {
	notation.Evidence
	// byFile has the same for each of the files that the cells came from.
	byFile *notation.Column
	// The rest answers Inquiry.Kind, for the cells that are not blank in the rows that pass. Misfits go by value.Kinds.
	Filled  int64
	Misfits [len(value.Kinds)]Misfit
}

// Misfit counts the cells that are not of one kind, and has the first with its place.
type Misfit struct {
	keys.Finding
	File string `json:",omitempty"`
}

func (e *Evidence) add(later *Evidence, split *table.Split) {
	e.Add(later.Evidence)
	e.Filled += later.Filled
	for i, misfit := range later.Misfits {
		first := &e.Misfits[i]
		if first.Count == 0 {
			first.Key = misfit.Key
			first.File = split.File.Name
		}
		first.Add(misfit.Finding.Finding, split.Line)
	}
}

func (e *Evidence) misfit(as report.ValueKind) Misfit {
	return e.Misfits[slices.Index(value.Kinds[:], as)]
}

// fitting counts the values of one kind.
func (e *Evidence) fitting(as report.ValueKind) int64 { return e.Filled - e.misfit(as).Count }

// SettleForm fills in the notation that a form's rules need, or asks for it.
func (e *Evidence) SettleForm(c *step.Context, form *keys.Form) (err error) {
	if form.Has(spec.Date, spec.Instant) {
		form.DateOrder, err = e.byFile.DateOrder(c)
	}
	if err == nil && form.Has(spec.Amount) {
		form.Decimal, err = e.byFile.Decimal(c)
	}
	return err
}

// Fill settles the forms of a pair of key columns for a trial, which tells nobody. It reports false where a run would ask, or read more.
func Fill(forms [2]*keys.Form, seen [2]*Evidence, options *spec.Options) bool {
	unheard := &step.Context{Runner: &task.Runner{}, Outcome: &step.Outcome{}, Options: options}
	for side, form := range forms {
		if seen[side].SettleForm(unheard, form) != nil {
			return false
		}
	}
	agreeOnDates(forms, seen)
	for side, form := range forms {
		// No hint may throw a time of day away.
		if form.OwnDay && form.Has(spec.Instant) && seen[side].Dates.Traits.Has(keys.TimedDate) {
			return false
		}
	}
	return !agreeOnCurrencies(forms, seen)
}

// agreeOnDates settles what depends on the column that a form's dates are to meet.
func agreeOnDates(forms [2]*keys.Form, seen [2]*Evidence) {
	for side, form := range forms {
		own, other := &seen[side].Dates, &seen[1-side].Dates
		form.OwnDay = own.HasOffset && other.ArePlainDates()
		// If the other column's 20250131 is a mere number, both must stay so to be equal.
		form.Compact = own.HasCompact && !own.HasOther && (!other.HasCompact || !other.HasOther)
	}
}

func (e *Evidence) countFit(fit value.Fit, text []byte, row scan.Row) {
	e.Filled++
	for i, fits := range fit {
		if !fits {
			e.Misfits[i].Note(text, row)
		}
	}
}
