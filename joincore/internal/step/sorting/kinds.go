package sorting

import (
	"bytes"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// kinds is what a column's values have been so far.
type kinds struct {
	// Filled says that one was not blank.
	Filled bool `json:",omitempty"`
	// Amounts and Instants are Unreadable once a value was no such thing, else Unsettled once one read both ways.
	Amounts, Instants value.Outcome
	// NoAmount and NoInstant are the first values that made them Unreadable.
	NoAmount, NoInstant locate.Excerpt `json:",omitzero"`
}

// add takes in what later values have been.
func (k *kinds) add(later kinds) {
	if k.Amounts != value.Unreadable {
		k.NoAmount = later.NoAmount
	}
	if k.Instants != value.Unreadable {
		k.NoInstant = later.NoInstant
	}
	k.Filled, k.Amounts, k.Instants = k.Filled || later.Filled, worse(k.Amounts, later.Amounts), worse(k.Instants, later.Instants)
}

func worse(a, b value.Outcome) value.Outcome {
	if a == value.Unreadable || b == value.Read {
		return a
	}
	return b
}

func (k *kinds) see(text []byte) {
	if len(bytes.TrimSpace(text)) == 0 {
		return
	}
	k.Filled = true
	if k.Amounts != value.Unreadable {
		_, outcome := value.ReadAmount(text, "")
		k.Amounts = worse(k.Amounts, outcome)
		if outcome == value.Unreadable {
			k.NoAmount = locate.NewExcerpt(text)
		}
	}
	if k.Instants != value.Unreadable {
		_, outcome := value.ReadInstant(text, "")
		k.Instants = worse(k.Instants, outcome)
		if outcome == value.Unreadable {
			k.NoInstant = locate.NewExcerpt(text)
		}
	}
}

func (key *Key) settle(c *step.Context, columns *table.Columns, seen kinds) (err error) {
	switch {
	case !seen.Filled || seen.Amounts == value.Unreadable && seen.Instants == value.Unreadable:
		key.Kind = report.Text
	case seen.Amounts != value.Unreadable:
		key.Kind = report.Amounts
	default:
		key.Kind = report.Instants
	}
	if key.Kind == report.Amounts && seen.Amounts == value.Unsettled {
		key.Decimal, err = notation.Decimal(c, columns, key.Column, "")
	}
	if key.Kind == report.Instants && seen.Instants == value.Unsettled {
		key.DateOrder, err = notation.DateOrder(c, columns, key.Column, "")
	}
	return err
}

// warnOfStrayText names the value for whose sake a column sorts as text, if most of its sample is amounts or instants.
func warnOfStrayText(c *step.Context, columns *table.Columns, column int, seen kinds, sample []string) error {
	counts := map[report.ValueKind]int{}
	for _, text := range sample {
		_, asAmount := value.ReadAmount([]byte(text), spec.DecimalPoint)
		_, asInstant := value.ReadInstant([]byte(text), spec.DayFirst)
		switch {
		case asAmount == value.Read:
			counts[report.Amounts]++
		case asInstant == value.Read:
			counts[report.Instants]++
		case asAmount != value.Blank:
			counts[report.Text]++
		}
	}
	kind, stray := "amount", seen.NoAmount
	if counts[report.Instants] > counts[report.Amounts] {
		kind, stray = "date", seen.NoInstant
	}
	if 2*max(counts[report.Amounts], counts[report.Instants]) <= counts[report.Amounts]+counts[report.Instants]+counts[report.Text] {
		return nil
	}
	place, err := locate.First(c.Runner, columns.Origins[column], stray, nil)
	c.Warn("%s%s is no %s, so the whole column %s was sorted as text. Empty such cells, and they come last.",
		place.Prefix(), human.Quote(string(stray.Start)), kind, human.Quote(columns.Name(column)))
	return err
}
