package input

import (
	"slices"

	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// unsettled is a form that waits for its column's evidence.
type unsettled struct {
	*Table
	Inquiry
	form *keys.Form
	seen *Evidence
}

// forms are those of one table that wait so. The two tables have their equal and compared ones in the same order.
type forms struct{ equal, compared, condition []unsettled }

// Settle reads the columns whose rules depend on all their values, and fills in their forms:
// day or month first, point or comma, the currencies to tell apart and, for a condition, the kind of its values.
func Settle(c *step.Context, tables [2]*Table) error {
	var both [2]forms
	for side, t := range tables {
		surveyed, err := t.surveyForms(c)
		if err != nil {
			return err
		}
		both[side] = surveyed
	}
	return settle(c, both[spec.Left], both[spec.Right])
}

// Settle does that for a table whose keys are to meet each other.
func (t *Table) Settle(c *step.Context) error {
	surveyed, err := t.surveyForms(c)
	if err != nil {
		return err
	}
	return settle(c, surveyed, surveyed)
}

// CutByOwnKey returns a whole table in splits, with a settled key by which its rows are compared with each other.
func CutByOwnKey(c *step.Context, in Source, key keys.Spec) (*Table, error) {
	t := in.Under(Plan{Key: key}, in.Columns)
	if err := t.Settle(c); err != nil {
		return nil, err
	}
	t.Splits = c.Cut(in.Table, true)
	return t, nil
}

func (t *Table) surveyForms(c *step.Context) (forms, error) {
	t.Key = t.Key.Clone()
	t.Compared = t.Compared.Clone()
	found := forms{equal: t.unsettledOf(&t.Key), compared: t.unsettledOf(&t.Compared)}
	if tail := t.Key.Tail; tail != nil && tail.HasNotation() {
		for part, column := range tail.Columns {
			found.condition = append(found.condition, unsettled{t, Inquiry{Column: column, Kind: true}, &tail.Forms[part], &Evidence{}})
		}
	}
	all := slices.Concat(found.equal, found.compared, found.condition)
	inquiries := make([]Inquiry, len(all))
	for i, u := range all {
		inquiries[i] = u.Inquiry
	}
	evidence, err := t.Survey(c.Runner, inquiries)
	for i, seen := range evidence {
		*all[i].seen = seen
	}
	return found, err
}

func (t *Table) unsettledOf(s *keys.Spec) (all []unsettled) {
	for part, column := range s.Columns {
		if inquiry, ok := InquiryFor(column, &s.Forms[part]); ok {
			all = append(all, unsettled{t, inquiry, &s.Forms[part], &Evidence{}})
		}
	}
	return all
}

func settle(c *step.Context, left, right forms) error {
	for i := range left.equal {
		pair := [2]unsettled{left.equal[i], right.equal[i]}
		if err := settlePair(c, pair); err != nil {
			return err
		}
		if err := settleCurrencies(c.Runner, pair); err != nil {
			return err
		}
	}
	// A comparison has both cells at hand, and minds their currencies itself.
	for i := range left.compared {
		if err := settlePair(c, [2]unsettled{left.compared[i], right.compared[i]}); err != nil {
			return err
		}
	}
	if left.condition == nil {
		return nil
	}
	if left.condition[0].Key.Tail.Kind != spec.AddsUp {
		return settleCondition(c, c.Options.Within, left.condition, right.condition)
	}
	if err := settleCondition(c, "", left.condition[:1], right.condition[:1]); err != nil || len(left.condition) == 1 {
		return err
	}
	return settleCondition(c, c.Options.Within, left.condition[1:], right.condition[1:])
}

func settlePair(c *step.Context, pair [2]unsettled) error {
	if err := settleNotations(c, pair[:]); err != nil {
		return err
	}
	agreeOnDates(formsOf(pair))
	return showCurrencies(pair[:])
}

func settleNotations(c *step.Context, columns []unsettled) error {
	for _, u := range columns {
		notation.NoteBooked(&c.Log, u.name(), u.seen.Amounts.Booked)
		if err := u.seen.SettleForm(c, u.form); err != nil {
			return err
		}
	}
	return nil
}

func formsOf(pair [2]unsettled) ([2]*keys.Form, [2]*Evidence) {
	return [2]*keys.Form{pair[0].form, pair[1].form}, [2]*Evidence{pair[0].seen, pair[1].seen}
}

func (u *unsettled) name() string { return u.Named.Name(u.Column) }
