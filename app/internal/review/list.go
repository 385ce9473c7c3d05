// Package review has the lists in which a user judges similar keys and duplicates, in plain Go: their groups, the entry
// in hand, the rows behind it, and the search for another partner. All its methods are for the page's loop.
package review

import (
	"slices"

	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// List is the keys of one join that had no equal. Its entries are the Proposals.
type List struct {
	*engine.Review
	Cursor
	Search Search

	host   *host.Host
	fail   func(error)
	judged []spec.Pairs
	// trail has the key that was in hand when there were so many sets of verdicts, for undo to go back to.
	trail    map[int]int
	rows     rows
	partners partners
}

// New opens the first group that has keys.
func New(h *host.Host, proposals *engine.Review, pairs []spec.Pairs, least spec.Chance, fail func(error)) *List {
	l := &List{Review: proposals, host: h, fail: fail, trail: map[int]int{}, partners: partners{isThere: map[string]bool{}}}
	l.Cursor = Cursor{Least: least, sortOut: l.sortKeys, moved: func() { l.Seek("") }}
	l.judge(pairs)
	l.openFirstFilled()
	return l
}

// Close stops the list's work, and frees its tables.
func (l *List) Close() {
	l.Search.errand.Stop()
	l.partners.checking.Stop()
	l.rows.close()
}

// Follow takes the verdicts that are in force now. If one was taken back, its key comes to hand again.
func (l *List) Follow(pairs []spec.Pairs) {
	if slices.EqualFunc(pairs, l.judged, spec.Pairs.Is) {
		return
	}
	key, wasInHand := l.trail[len(pairs)]
	isUndo := wasInHand && len(pairs) < len(l.judged)
	l.judge(pairs)
	if isUndo {
		l.bring(key)
	}
}

func (l *List) judge(pairs []spec.Pairs) {
	if err := l.Judge(pairs); err != nil {
		l.fail(err)
	}
	l.judged = pairs
	l.partners.gone = map[*report.Proposal][]string{}
	l.checkPartners()
	l.regroup()
}

func (l *List) groupOf(key int) Group {
	switch p := &l.Proposals[key]; {
	case p.Confirmed != nil:
		return Decided
	case l.GonePartner(p) != nil:
		return ToCheck
	case p.Taken(l.Least) >= 0:
		return Sure
	case p.IsUnsure(l.Least):
		return ToCheck
	case slices.ContainsFunc(p.Partners, func(partner report.Partner) bool { return partner.IsRefused }), l.HasNoPartner(key):
		return Decided
	}
	return NoCandidate
}

func (l *List) sortKeys() {
	passes := engine.HoldsWords(l.Filter)
	for key := range l.Proposals {
		if passes(l.Proposals[key].Cells) {
			group := l.groupOf(key)
			l.groups[group] = append(l.groups[group], key)
		}
	}
}

// SetLeast moves the confidence.
func (l *List) SetLeast(least spec.Chance) {
	if least != l.Least {
		l.Least = least
		l.regroup()
	}
}

// Key returns the key at a place in the group that is in view, or nil.
func (l *List) Key(at int) *report.Proposal {
	if key := l.entry(at); key >= 0 {
		return &l.Proposals[key]
	}
	return nil
}

// InHand returns the key that a verdict would be about, or nil.
func (l *List) InHand() *report.Proposal { return l.Key(l.At) }
