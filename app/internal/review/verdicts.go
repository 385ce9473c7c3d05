package review

import (
	"mrjoin/joincore/spec"
)

// The methods here only word verdicts, and give none where there is nothing to judge. They count once Follow is told of them.

// Accept pairs the key in hand with its best candidate that is not refused.
func (l *List) Accept() spec.Pairs {
	if p := l.InHand(); p != nil && p.Confirmed == nil {
		return l.Choose(p.Best())
	}
	return spec.Pairs{}
}

// Choose pairs it with one of its candidates, counted from 0.
func (l *List) Choose(candidate int) spec.Pairs {
	p := l.InHand()
	if p == nil || candidate < 0 || candidate >= len(p.Partners) || p.Partners[candidate].IsConfirmed {
		return spec.Pairs{}
	}
	return l.PairWith(p.Partners[candidate].Cells)
}

// PairWith pairs it with any right key.
func (l *List) PairWith(right []string) spec.Pairs {
	if p := l.InHand(); p != nil {
		return l.given([]spec.Verdict{{Left: p.Cells, Right: right, Yes: true}})
	}
	return spec.Pairs{}
}

// Reject refuses all its candidates, as the next best would otherwise step in. A key without any is settled as having no partner.
func (l *List) Reject() spec.Pairs {
	p := l.InHand()
	if !l.CanReject() {
		return spec.Pairs{}
	}
	var verdicts []spec.Verdict
	if IsFoundByHand(p) {
		verdicts = append(verdicts, spec.Verdict{Left: p.Cells, Right: p.Confirmed})
	}
	if gone := l.GonePartner(p); gone != nil {
		verdicts = append(verdicts, spec.Verdict{Left: p.Cells, Right: gone})
	}
	if len(p.Partners) == 0 && !l.HasNoPartner(l.entry(l.At)) {
		verdicts = append(verdicts, l.NoPartner(p))
	}
	for _, partner := range p.Partners {
		if !partner.IsRefused {
			verdicts = append(verdicts, spec.Verdict{Left: p.Cells, Right: partner.Cells})
		}
	}
	return l.given(verdicts)
}

// CanReject is false once the key in hand is settled as having no partner.
func (l *List) CanReject() bool {
	p := l.InHand()
	return p != nil && (l.Group != Decided || p.Confirmed != nil || p.Best() >= 0)
}

// AcceptSure accepts all sure keys that pass the filter.
func (l *List) AcceptSure() spec.Pairs {
	var verdicts []spec.Verdict
	for _, key := range l.groups[Sure] {
		p := &l.Proposals[key]
		verdicts = append(verdicts, spec.Verdict{Left: p.Cells, Right: p.Partners[p.Best()].Cells, Yes: true})
	}
	return l.given(verdicts)
}

func (l *List) given(verdicts []spec.Verdict) spec.Pairs {
	if l.InHand() != nil {
		l.trail[len(l.judged)] = l.entry(l.At)
	}
	return spec.Pairs{Columns: l.Columns, Verdicts: verdicts}
}
