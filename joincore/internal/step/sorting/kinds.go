package sorting

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
)

// kinds is what a column's values have been so far.
type kinds struct {
	// Filled says that one was not blank.
	Filled bool `json:",omitempty"`
	// Strays has, for each of value.Kinds, the first value that was no such thing.
	Strays [len(value.Kinds)]*locate.Excerpt
	// Amounts is the evidence on those, and HasOpenDate says that a date read both ways.
	Amounts     value.AmountEvidence
	HasOpenDate bool `json:",omitempty"`
}

// add takes in what later values have been.
func (k *kinds) add(later kinds) {
	for i, stray := range later.Strays {
		k.Strays[i] = cmp.Or(k.Strays[i], stray)
	}
	k.Filled = k.Filled || later.Filled
	k.HasOpenDate = k.HasOpenDate || later.HasOpenDate
	k.Amounts.Add(later.Amounts)
}

func (k *kinds) see(text []byte) {
	if len(bytes.TrimSpace(text)) == 0 {
		return
	}
	k.Filled = true
	for i, kind := range value.Kinds {
		if k.Strays[i] == nil && k.read(kind, text) == value.Unreadable {
			k.Strays[i] = new(locate.NewExcerpt(text))
		}
	}
}

// isText reports whether every other kind has been ruled out, so that no later value matters.
func (k *kinds) isText() bool { return !slices.Contains(k.Strays[:], nil) }

func (k *kinds) read(kind report.ValueKind, text []byte) (outcome value.Outcome) {
	switch scale := value.NewScale(kind); kind {
	case report.Amounts:
		outcome = k.Amounts.See(text)
	case report.Instants:
		_, outcome = scale.ReadInstant(text)
		k.HasOpenDate = k.HasOpenDate || outcome == value.Unsettled
	default:
		_, outcome = scale.ReadNumber(text)
	}
	return outcome
}

// kind is what all the values are.
func (k *kinds) kind() report.ValueKind {
	var fit value.Fit
	for i, stray := range k.Strays {
		fit[i] = k.Filled && stray == nil
	}
	return fit.Plainest()
}

func (key *Key) settle(c *step.Context, columns *table.Columns, seen kinds) (err error) {
	key.Scale = value.NewScale(seen.kind())
	if key.Kind != report.Text {
		key.Twin = columns.TwinOf(key.Column)
	}
	if key.Kind == report.Amounts {
		seen.Amounts.Currencies.Add(columns.ShownCurrencies(key.Column)...)
		tellOfAmounts(&c.Log, columns.Name(key.Column), &seen.Amounts)
	}
	switch {
	case key.Kind == report.Amounts && seen.Amounts.Unsettled != "":
		key.Decimal, err = notation.Decimal(c, columns, key.Column)
	case key.Kind == report.Instants && seen.HasOpenDate:
		key.DateOrder, err = notation.DateOrder(c, columns, key.Column)
	}
	return err
}

func tellOfAmounts(log *remark.Log, column string, seen *value.AmountEvidence) {
	notation.NoteBooked(log, column, seen.Booked)
	if currencies := seen.Currencies.Distinct(); len(currencies) > 1 {
		log.Warn("The column %s has amounts in %s and in %s, and was sorted by their numbers alone.",
			human.Quote(column), currencies[0], currencies[1])
	}
}

// strayWords say what a stray value is not.
var strayWords = map[report.ValueKind]string{
	report.Amounts: "amount", report.Instants: "date", report.Times: "time", report.Addresses: "IP address",
}

// warnOfStrayText names the value for whose sake a column sorts as text, if most of its sample is of one other kind.
// Words such as N/A do not count against that.
func warnOfStrayText(c *step.Context, columns *table.Columns, column int, seen kinds, sample []string) error {
	counts := map[report.ValueKind]int{}
	filled := 0
	for _, text := range sample {
		if text = strings.TrimSpace(text); text != "" && keys.PlaceholderIn([]byte(text)) == nil {
			counts[value.FitOf([]byte(text)).Plainest()]++
			filled++
		}
	}
	usual := slices.IndexFunc(value.Kinds[:], func(kind report.ValueKind) bool { return 2*counts[kind] > filled })
	if usual < 0 || seen.Strays[usual] == nil {
		return nil
	}
	stray := *seen.Strays[usual]
	place, err := locate.First(c.Runner, columns.Origins[column], stray, nil)
	const warning = "%s%s is no %s, so the whole column %s was sorted as text. Empty such cells, and they come last."
	words := []any{place.Prefix(), human.Quote(string(stray.Start)), strayWords[value.Kinds[usual]], human.Quote(columns.Name(column))}
	if remedy, ok := stray.AsBlank(c.Options); ok {
		c.Advise(remedy, warning, words...)
	} else {
		c.Warn(warning, words...)
	}
	return err
}
