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
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// settleCondition reads a condition's columns as what most of their values are, and stops at any other.
func settleCondition(c *step.Context, within spec.Distance, left, right []unsettled) error {
	columns := slices.Concat(left, right)
	as := kindOf(columns, within)
	rules := columns[0].form.Rules
	if rules == nil {
		warnOfStrayDate(c, columns, as)
		rules = map[report.ValueKind][]spec.Rule{report.Amounts: {spec.Amount}, report.Instants: {spec.Instant}}[as]
	}
	for _, u := range columns {
		u.form.Rules = rules
		u.form.Notation = value.NewScale(as).Notation
		u.Key.Tail.As = as
		if u.seen.misfit(as).Count > 0 {
			return u.refuse(c, as, columns)
		}
	}
	if err := checkUnit(within, columns[0].Key.Tail); err != nil {
		return err
	}
	if err := settleNotations(c, columns); err != nil {
		return err
	}
	switch as {
	case report.Instants:
		return settleDays([2][]unsettled{left, right})
	case report.Amounts:
		return settleConditionCurrencies(left, right)
	}
	return nil
}

// kindOf goes by the user's rule, or else by most of the values.
func kindOf(columns []unsettled, within spec.Distance) report.ValueKind {
	_, unit := within.Parts()
	most := slices.MaxFunc(value.Kinds[:], func(a, b report.ValueKind) int { return cmp.Compare(fitting(columns, a), fitting(columns, b)) })
	hasStrays := slices.ContainsFunc(columns, func(u unsettled) bool { return u.seen.misfit(most).Count > 0 })
	if hasStrays && fitting(columns, report.Amounts) == fitting(columns, most) {
		most = report.Amounts
	}
	switch form := columns[0].form; {
	case form.Has(spec.Amount):
		return report.Amounts
	case form.Rules != nil:
		return report.Instants
	case fitting(columns, most) > 0:
		return most
	case unit > 0:
		return report.Instants
	}
	return report.Amounts
}

func fitting(columns []unsettled, as report.ValueKind) (count int64) {
	for _, u := range columns {
		count += u.seen.fitting(as)
	}
	return count
}

// warnOfStrayDate names the value for whose sake the likes of 20250131 are read as amounts, if nearly all others are dates.
func warnOfStrayDate(c *step.Context, columns []unsettled, as report.ValueKind) {
	if as != report.Amounts || 4*fitting(columns, report.Instants) < 3*fitting(columns, report.Amounts) {
		return
	}
	for _, u := range columns {
		if stray := u.seen.misfit(report.Instants); stray.Count > 0 {
			place := locate.Place{File: stray.File, Line: stray.Line}
			c.Advise(c.Options.AlsoBlank(strings.TrimSpace(stray.Key)),
				"%s%s is no date, so the column %s was read as amounts, though most of its values look like dates.",
				place.Prefix(), human.Quote(stray.Key), human.Quote(u.name()))
			return
		}
	}
}

// settleDays says how instants meet plain dates, and what a range's upper end covers.
func settleDays(sides [2][]unsettled) (err error) {
	for side, columns := range sides {
		var others keys.DateEvidence
		for _, u := range sides[1-side] {
			others.Add(u.seen.Dates)
		}
		for _, u := range columns {
			u.form.OwnDay = others.ArePlainDates()
		}
		if high := columns[len(columns)-1]; high.Key.Tail.IsRange() && !high.Key.Tail.ExcludeHigh {
			if high.form.Ends, err = high.seen.byFile.Ends(); err != nil {
				return err
			}
		}
	}
	return nil
}

// kindWords has the words for one value of a kind, and for several.
var kindWords = map[report.ValueKind][2]string{
	report.Amounts: {"an amount", "amounts"}, report.Instants: {"a date", "dates"},
	report.Times: {"a time of day", "times of day"}, report.Addresses: {"an IP address", "IP addresses"},
}

// refuse names a cell that a condition cannot read. all are its columns.
func (u *unsettled) refuse(c *step.Context, as report.ValueKind, all []unsettled) error {
	misfit := u.seen.misfit(as)
	place := locate.Place{File: misfit.File, Line: misfit.Line}
	if u.IsStored {
		inFile, err := locate.First(c.Runner, u.Named.Origins[u.Column], locate.NewExcerpt([]byte(misfit.Key)), nil)
		if err != nil {
			return err
		}
		place = cmp.Or(inFile, place)
	}
	wanted := "neither an amount nor a date"
	if slices.ContainsFunc(value.Kinds[:], func(kind report.ValueKind) bool { return fitting(all, kind) > 0 }) {
		wanted = "not " + kindWords[as][0]
	}
	failure := fault.New(fault.Value, "%s in the column %s is %s, so %s cannot place it (%s in all)", human.Quote(misfit.Key),
		human.Quote(u.name()), wanted, u.Key.Tail.Kind, human.Count(misfit.Count, "row")).In(place.File).At(place.Line)
	word := strings.TrimSpace(misfit.Key)
	isValue := value.FitOf([]byte(word)) != value.Fit{}
	if isWholeColumn := misfit.Count == u.seen.Filled && misfit.Count > 1; !isWholeColumn && !isValue {
		return failure.Try("Mend or empty such cells, or count that text as blank.").Offer(c.Options.AlsoBlank(word)).About(u.Role)
	}
	advice := "The condition needs columns that all hold amounts, or all hold dates. Choose others, or mend such cells."
	if at := slices.IndexFunc(all, func(other unsettled) bool { return other.seen.Filled > 0 && other.seen.misfit(as).Count == 0 }); at >= 0 {
		advice = fmt.Sprintf("The column %s of %s holds %s. %s", human.Quote(all[at].name()), all[at].Label, kindWords[as][1], advice)
	}
	return failure.Try(advice).About(u.Role)
}

func checkUnit(within spec.Distance, tail *keys.Tail) error {
	number, unit := within.Parts()
	values := kindWords[tail.As][1]
	switch {
	case !tail.HasTimeUnit() && unit > 0:
		return fault.New(fault.Usage, "the distance %s is a time, but the values are %s", within, values).
			Try("Write a plain number.").Offer(fault.Set("Within "+number, "within", number))
	case tail.HasTimeUnit() && unit == 0 && strings.Trim(number, "0.") != "":
		likely := spec.Distance(number + "d")
		if tail.As == report.Times {
			likely = spec.Distance(number + "min")
		}
		return fault.New(fault.Usage, "the values are %s, so the distance %s needs a unit", values, number).
			Try("Write ms, s, min, h, d or w after it.").Offer(fault.Set("Within "+report.DistanceInWords(likely), "within", string(likely)))
	}
	return nil
}
