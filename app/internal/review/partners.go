package review

import (
	"context"
	"fmt"
	"slices"

	"mrjoin/app/internal/host"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// partners knows which of the right keys that verdicts name are in the right table. A yes for one that is not leaves its rows unmatched.
type partners struct {
	isThere map[string]bool
	// gone has the partner that each such yes names. The proposal's Confirmed is nil.
	gone     map[*report.Proposal][]string
	checking host.Errand
}

func identity(key []string) string { return fmt.Sprintf("%q", key) }

// GonePartner returns the partner that was accepted for a key and is not in the right table, or nil.
func (l *List) GonePartner(p *report.Proposal) []string { return l.partners.gone[p] }

// IsFoundByHand reports whether a key has a yes for another than its candidates.
func IsFoundByHand(p *report.Proposal) bool {
	return p.Confirmed != nil && !slices.ContainsFunc(p.Partners, func(partner report.Partner) bool { return partner.IsConfirmed })
}

// checkPartners sets aside those that are known to be gone, and looks the unknown ones up.
func (l *List) checkPartners() {
	var unknown [][]string
	for i := range l.Proposals {
		p := &l.Proposals[i]
		if !IsFoundByHand(p) {
			continue
		}
		switch isThere, isKnown := l.partners.isThere[identity(p.Confirmed)]; {
		case !isKnown:
			unknown = append(unknown, p.Confirmed)
		case !isThere:
			l.partners.gone[p] = p.Confirmed
			p.Confirmed = nil
		}
	}
	if unknown != nil && l.rows.tables[spec.Right] != nil && !l.partners.checking.Busy() {
		l.lookUp(unknown)
	}
}

func (l *List) lookUp(keys [][]string) {
	right := l.rows.tables[spec.Right]
	l.partners.checking.Start(l.host, func(ctx context.Context) (keep, drop func()) {
		lacks, err := l.Lacks(ctx, right, keys)
		if err != nil {
			return func() { l.fail(err) }, nil
		}
		return func() {
			for i, key := range keys {
				l.partners.isThere[identity(key)] = !lacks[i]
			}
			l.checkPartners()
			if slices.Contains(lacks, true) {
				l.regroupInPlace()
			}
		}, nil
	})
}

// regroupInPlace keeps the key in hand, so that the next verdict is not on one that has just slipped in.
func (l *List) regroupInPlace() {
	inHand := l.entry(l.At)
	l.regroup()
	l.bring(inHand)
}
