package hint

import (
	"slices"

	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// survey reads one side's equal columns, the first time that it is asked.
func (q *Question) survey(r *task.Runner, side spec.Side) (err error) {
	if q.evidence[side] != nil {
		return nil
	}
	var inquiries []input.Inquiry
	for _, column := range q.Tables[side].Key.Columns {
		inquiries = append(inquiries, input.Inquiry{Column: column, Subject: notation.Subject{Dates: true, Amounts: true}})
	}
	q.evidence[side], err = q.Tables[side].Survey(r, inquiries)
	return err
}

// datesMayDiffer reports whether the date rule is worth a trial. It is not if it would throw a time of day away.
func (q *Question) datesMayDiffer(r *task.Runner) (bool, error) {
	missed := q.Missed.Traits
	lacksRule := func(form keys.Form) bool { return !form.Has(spec.Date, spec.Instant) }
	if !missed.Has(keys.Date) || missed.Has(keys.TimedDate) || !slices.ContainsFunc(q.Tables[spec.Left].Key.Forms, lacksRule) {
		return false, nil
	}
	// The right table comes first, as it often spares reading the left one, which is often the larger.
	for _, side := range []spec.Side{spec.Right, spec.Left} {
		if err := q.survey(r, side); err != nil {
			return false, err
		}
		var traits keys.Traits
		for _, seen := range q.evidence[side] {
			traits |= seen.Dates.Traits
		}
		allAlike := side == spec.Right && !(missed | traits).Has(keys.OddDate)
		if !traits.Has(keys.Date) || traits.Has(keys.TimedDate) || allAlike {
			return false, nil
		}
	}
	return true, nil
}

// settle gives a trial's forms their notation. Where a run would ask, there is a trial for each answer.
func (q *Question) settle(r *task.Runner, t Trial) ([]Trial, error) {
	for side := range t.Keys {
		key, inForce := &t.Keys[side], &q.Tables[side].Key
		for part, form := range inForce.Forms {
			form.Rules = key.Forms[part].Rules
			form.Twin = key.Forms[part].Twin
			key.Forms[part] = form
		}
		if key.Tail != nil && key.Tail.Kind != spec.InText {
			key.Tail = inForce.Tail
		}
	}
	if !slices.ContainsFunc(t.Moves, func(m move) bool { return m.Rule == spec.Date || m.Rule == spec.Instant || m.Rule == spec.Amount }) {
		return []Trial{t}, nil
	}
	for _, side := range spec.Sides {
		if err := q.survey(r, side); err != nil {
			return nil, err
		}
	}
	var settled []Trial
	for _, order := range []spec.DateOrder{"", spec.DayFirst, spec.MonthFirst} {
		for _, mark := range []spec.Decimal{"", spec.DecimalPoint, spec.DecimalComma} {
			answered := t.answered(order, mark)
			needsLess := slices.ContainsFunc(settled, func(other Trial) bool { return answered.includes(&other) })
			if !needsLess && q.fill(&answered) {
				settled = append(settled, answered)
			}
		}
	}
	return settled, nil
}

func (t Trial) answered(order spec.DateOrder, mark spec.Decimal) Trial {
	t.Keys = [2]keys.Spec{t.Keys[spec.Left].Clone(), t.Keys[spec.Right].Clone()}
	if order != "" {
		t.DateOrder, t.options.DateOrder = order, order
	}
	if mark != "" {
		t.Decimal, t.options.Decimal = mark, mark
	}
	return t
}

func (q *Question) fill(t *Trial) bool {
	for part := range t.Keys[spec.Left].Columns {
		forms := [2]*keys.Form{&t.Keys[spec.Left].Forms[part], &t.Keys[spec.Right].Forms[part]}
		seen := [2]*input.Evidence{&q.evidence[spec.Left][part], &q.evidence[spec.Right][part]}
		if !input.Fill(forms, seen, &t.options) {
			return false
		}
	}
	return true
}
