package input

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// InquiryFor is what must be known of a column before its cells can take a form. ok is false if that is nothing.
func InquiryFor(column int, form *keys.Form) (inquiry Inquiry, ok bool) {
	inquiry = Inquiry{Column: column, Dates: form.Has(spec.Date, spec.Instant), Amounts: form.Has(spec.Amount)}
	return inquiry, inquiry.Dates || inquiry.Amounts
}

// unsettled is a form that waits for its column's evidence.
type unsettled struct {
	*Table
	Inquiry
	form *keys.Form
	seen *Evidence
}

// Settle reads the columns whose rules depend on all their values, and fills in their forms:
// day or month first, point or comma and, for a condition, amounts or instants.
func Settle(c *step.Context, tables [2]*Table) error {
	var all []unsettled
	for _, t := range tables {
		surveyed, err := t.surveyForms(c)
		if err != nil {
			return err
		}
		all = append(all, surveyed...)
	}
	return settle(c, all)
}

func settle(c *step.Context, all []unsettled) error {
	values := slices.DeleteFunc(slices.Clone(all), func(u unsettled) bool { return !u.Kind })
	if err := settleKind(c, values); err != nil {
		return err
	}
	for _, u := range all {
		if err := u.SettleForm(c, u.Column, u.form, u.seen); err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) surveyForms(c *step.Context) ([]unsettled, error) {
	t.Key, t.Compared = t.Key.Clone(), t.Compared.Clone()
	var all []unsettled
	var inquiries []Inquiry
	for _, s := range []*keys.Spec{&t.Key, &t.Compared} {
		for part, column := range s.Columns {
			if inquiry, ok := InquiryFor(column, &s.Forms[part]); ok {
				all, inquiries = append(all, unsettled{Table: t, Inquiry: inquiry, form: &s.Forms[part]}), append(inquiries, inquiry)
			}
		}
	}
	if tail := t.Key.Tail; tail != nil && tail.Kind != spec.InText {
		for part, column := range tail.Columns {
			inquiry := Inquiry{Column: column, Kind: true}
			all, inquiries = append(all, unsettled{Table: t, Inquiry: inquiry, form: &tail.Forms[part]}), append(inquiries, inquiry)
		}
	}
	evidence, err := t.Survey(c.Runner, inquiries)
	for i := range evidence {
		all[i].seen = &evidence[i]
	}
	return all, err
}

// SettleForm fills in the notation that a form's rules need, or asks for it.
func (t *Table) SettleForm(c *step.Context, column int, form *keys.Form, seen *Evidence) (err error) {
	origins := t.Named.Origins[column]
	if form.Has(spec.Date, spec.Instant) {
		order, ok := seen.Dates.Order(notation.AskedOrder(c.Options.DateOrder, origins))
		if !ok {
			return notation.UnsettledDates(seen.Dates, "", t.Named.Name(column)).In(t.Label).About(t.Role)
		}
		form.DateOrder = order
	}
	if form.Has(spec.Amount) {
		form.Decimal, err = notation.DecimalFrom(c, seen.Amounts, t.Named, column, "")
	}
	return err
}

// Fill is SettleForm for a trial, which tells nobody. It reports false where a run would ask.
func (e *Evidence) Fill(form *keys.Form, options *spec.Options, origins []table.Origin) bool {
	hasOrder, hasMark := true, true
	if form.Has(spec.Date, spec.Instant) {
		form.DateOrder, hasOrder = e.Dates.Order(notation.AskedOrder(options.DateOrder, origins))
	}
	if form.Has(spec.Amount) {
		form.Decimal, _, hasMark = e.Amounts.Mark(notation.AskedMark(options.Decimal, origins))
	}
	return hasOrder && hasMark
}

// settleKind reads a condition's columns as what most of their values are, and stops at any other.
func settleKind(c *step.Context, columns []unsettled) error {
	if len(columns) == 0 {
		return nil
	}
	var amounts, instants int64
	for _, u := range columns {
		amounts, instants = amounts+u.seen.Filled-u.seen.NotAmounts.Count, instants+u.seen.Filled-u.seen.NotInstants.Count
	}
	_, unit := c.Options.Within.Parts()
	rules := columns[0].form.Rules
	switch {
	case rules != nil:
	case instants > amounts || amounts == 0 && unit > 0:
		rules = []spec.Rule{spec.Instant}
	default:
		rules = []spec.Rule{spec.Amount}
	}
	for _, u := range columns {
		u.form.Rules = rules
		if misfit := u.misfitAs(u.form); misfit.Count > 0 {
			return u.refuse(c, misfit, columns)
		}
	}
	return checkUnit(c.Options.Within, rules[0] == spec.Amount)
}

func (u *unsettled) misfitAs(form *keys.Form) Misfit {
	if form.Has(spec.Amount) {
		return u.seen.NotAmounts
	}
	return u.seen.NotInstants
}

// refuse names a cell that a condition cannot read. all are its columns.
func (u *unsettled) refuse(c *step.Context, misfit Misfit, all []unsettled) error {
	place := locate.Place{File: misfit.File, Line: misfit.Line}
	if u.IsResult {
		inFile, err := locate.First(c.Runner, u.Named.Origins[u.Column], locate.NewExcerpt([]byte(misfit.Key)), nil)
		if err != nil {
			return err
		}
		place = cmp.Or(inFile, place)
	}
	kind, kinds := "a date", "dates"
	if u.form.Has(spec.Amount) {
		kind, kinds = "an amount", "amounts"
	}
	wanted := "neither an amount nor a date"
	if slices.ContainsFunc(all, func(other unsettled) bool {
		return other.seen.Filled > min(other.seen.NotAmounts.Count, other.seen.NotInstants.Count)
	}) {
		wanted = "not " + kind
	}
	failure := fault.New(fault.Value, "%s in the column %s is %s, so %s cannot place it (%s in all)", human.Quote(misfit.Key),
		human.Quote(u.Named.Name(u.Column)), wanted, u.Key.Tail.Kind, human.Count(misfit.Count, "row")).In(place.File).At(place.Line)
	word := strings.TrimSpace(misfit.Key)
	if misfit.Count == u.seen.Filled && misfit.Count > 1 || isValue(word) {
		advice := "The condition needs columns that all hold amounts, or all hold dates. Choose others, or mend such cells."
		if at := slices.IndexFunc(all, func(other unsettled) bool { return other.seen.Filled > 0 && other.misfitAs(u.form).Count == 0 }); at >= 0 {
			advice = fmt.Sprintf("The column %s of %s holds %s. %s", human.Quote(all[at].Named.Name(all[at].Column)), all[at].Label, kinds, advice)
		}
		return failure.Try(advice).About(u.Role)
	}
	failure = failure.Try("Mend or empty such cells, or count that text as blank.")
	return failure.Offer(AlsoBlank(c.Options, word)).About(u.Role)
}

func isValue(text string) bool {
	_, asAmount := value.ReadAmount([]byte(text), spec.DecimalPoint)
	_, asInstant := value.ReadInstant([]byte(text), spec.DayFirst)
	return asAmount == value.Read || asInstant == value.Read
}

// AlsoBlank is the remedy that adds a word to those for a blank key.
func AlsoBlank(options *spec.Options, word string) fault.Remedy {
	return spec.RemedyFor("Count "+human.Quote(word)+" as blank", &spec.Options{BlankKeys: append(slices.Clone(options.BlankKeys), word)}, "blank-keys")
}

func checkUnit(within spec.Distance, areAmounts bool) error {
	number, unit := within.Parts()
	switch {
	case areAmounts && unit > 0:
		return fault.New(fault.Usage, "the distance %s is a time, but the values are amounts", within).
			Try("Write a plain number.").Offer(fault.Set("Within "+number, "within", number))
	case !areAmounts && unit == 0 && strings.Trim(number, "0.") != "":
		return fault.New(fault.Usage, "the values are dates, so the distance %s needs a unit", number).
			Try("Write s, m, h or d after it.").Offer(fault.Set("Within "+number+" days", "within", number+"d"))
	}
	return nil
}
