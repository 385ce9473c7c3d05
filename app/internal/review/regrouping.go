package review

import (
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// As a List's, the methods here only word verdicts, and give none where there is nothing to judge.

// InDoubt lists the neighbours of the group in hand that no verdict keeps apart.
func (d *Duplicates) InDoubt() []Neighbour {
	if d.InHand() == nil {
		return nil
	}
	return lists.Only(d.Neighbours(d.InHand()), func(n Neighbour) bool { return n.Link.IsUnsure })
}

// CanAccept reports whether Accept would give a verdict.
func (d *Duplicates) CanAccept() bool {
	g := d.InHand()
	return g != nil && (d.Group == ToCheck || len(g.Members) > 1 && !isConfirmed(g))
}

// Accept merges a group to check with its likeliest neighbour, and confirms any other as it is.
func (d *Duplicates) Accept() spec.Pairs {
	switch {
	case !d.CanAccept():
		return spec.Pairs{}
	case d.Group == ToCheck:
		return d.mergeWith(d.InDoubt()[0].Group)
	}
	return d.mergeWith()
}

// CanReject reports whether Reject would give a verdict.
func (d *Duplicates) CanReject() bool {
	g := d.InHand()
	return g != nil && (d.Group == ToCheck || len(g.Members) > 1)
}

// Reject keeps a group to check apart from its neighbours, and takes any other to pieces.
func (d *Duplicates) Reject() spec.Pairs {
	if !d.CanReject() {
		return spec.Pairs{}
	}
	g := d.InHand()
	pairs := spec.Pairs{Columns: d.grouping.Columns, InOneTable: true}
	if d.Group == ToCheck {
		pairs.Verdicts = lists.Map(d.InDoubt(), func(n Neighbour) spec.Verdict { return spec.Verdict{Left: n.From, Right: n.Link.Cells} })
		return d.given(pairs, 0)
	}
	for first := range g.Members {
		pairs.Verdicts = append(pairs.Verdicts, d.grouping.Split(&report.Group{Members: g.Members[first:]}, 0).Verdicts...)
	}
	return d.given(pairs, 0)
}

// Toggle takes one of the members out of the group in hand, or merges it with one of its neighbours, which are counted after those.
func (d *Duplicates) Toggle(line int) spec.Pairs {
	g := d.InHand()
	if g == nil {
		return spec.Pairs{}
	}
	if line < len(g.Members) {
		staying := 0
		if line == 0 {
			staying = len(g.Members) - 1
		}
		return d.given(d.grouping.Split(g, line), staying)
	}
	if neighbours := d.Neighbours(g); line-len(g.Members) < len(neighbours) {
		return d.mergeWith(neighbours[line-len(g.Members)].Group)
	}
	return spec.Pairs{}
}

// Marked returns the group that waits to be merged with another, or nil.
func (d *Duplicates) Marked() *report.Group {
	if d.marked < 0 {
		return nil
	}
	return &d.grouping.Groups[d.entryOf(d.marked)]
}

// Mark has the group in hand wait, or merges it with the one that does. A second time on the same group calls that off.
func (d *Duplicates) Mark() spec.Pairs {
	g, marked := d.InHand(), d.Marked()
	switch {
	case g == nil:
	case marked == nil:
		d.marked = g.Members[0].Row
	case marked == g:
		d.marked = -1
	default:
		d.marked = -1
		return d.mergeWith(marked)
	}
	return spec.Pairs{}
}

func (d *Duplicates) mergeWith(others ...*report.Group) spec.Pairs {
	return d.given(d.grouping.Merge(append([]*report.Group{d.InHand()}, others...)...), 0)
}

// given notes the member by which the group in hand is known afterwards.
func (d *Duplicates) given(pairs spec.Pairs, staying int) spec.Pairs {
	d.trail[len(d.judged)] = d.InHand().Members[staying].Row
	return pairs
}
