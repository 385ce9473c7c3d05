// Package review is the list in which a user judges similar keys, in plain Go: its groups, the key
// in hand, the rows behind it, and the search for another partner. All its methods are for the page's loop.
package review

import (
	"slices"
	"strings"

	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Group is where a key stands.
type Group int

// The groups. A key leaves the first three with its verdict, so they hold only what is new.
const (
	ToCheck Group = iota
	Sure
	NoCandidate
	Decided
	Groups
)

// PageSize is how many keys are drawn at once.
const PageSize = 50

// List is the keys of one join that had no equal.
type List struct {
	*engine.Review
	// Group is the one in view, and At the place in it of the key in hand.
	Group Group
	At    int
	// Least is the confidence that parts the sure keys from those to check.
	Least spec.Chance
	// Filter is what the user has typed to find a left key.
	Filter string
	Search Search

	host *host.Host
	fail func(error)
	// groups has indexes in Proposals, of the keys that pass the filter. lowered has their texts, once one is looked for.
	groups  [Groups][]int
	lowered []string
	judged  []spec.Pairs
	// trail has the key that was in hand when there were so many sets of verdicts, for undo to go back to.
	trail map[int]int
	rows  rows
}

// New opens the first group that has keys.
func New(h *host.Host, proposals *engine.Review, pairs []spec.Pairs, least spec.Chance, fail func(error)) *List {
	l := &List{Review: proposals, Least: least, host: h, fail: fail, trail: map[int]int{}}
	l.judge(pairs)
	l.Group = Group(max(slices.IndexFunc(l.groups[:], func(keys []int) bool { return len(keys) > 0 }), 0))
	return l
}

// Close stops the list's work, and frees its tables.
func (l *List) Close() {
	l.Search.errand.Stop()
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
		l.Group = l.groupOf(&l.Proposals[key])
		at, _ := slices.BinarySearch(l.groups[l.Group], key)
		l.Go(at)
	}
}

func (l *List) judge(pairs []spec.Pairs) {
	if err := l.Judge(pairs); err != nil {
		l.fail(err)
	}
	l.judged = pairs
	l.regroup()
}

func (l *List) groupOf(p *report.Proposal) Group {
	switch {
	case p.Confirmed != nil:
		return Decided
	case p.Taken(l.Least) >= 0:
		return Sure
	case p.IsUnsure(l.Least):
		return ToCheck
	case slices.ContainsFunc(p.Partners, func(partner report.Partner) bool { return partner.IsRefused }):
		return Decided
	}
	return NoCandidate
}

func (l *List) regroup() {
	sought := strings.ToLower(strings.TrimSpace(l.Filter))
	for i := len(l.lowered); sought != "" && i < len(l.Proposals); i++ {
		l.lowered = append(l.lowered, strings.ToLower(strings.Join(l.Proposals[i].Cells, " ")))
	}
	for group := range l.groups {
		l.groups[group] = l.groups[group][:0]
	}
	for i := range l.Proposals {
		if sought == "" || strings.Contains(l.lowered[i], sought) {
			group := l.groupOf(&l.Proposals[i])
			l.groups[group] = append(l.groups[group], i)
		}
	}
	l.Go(l.At)
}

// SetLeast moves the confidence.
func (l *List) SetLeast(least spec.Chance) {
	if least != l.Least {
		l.Least = least
		l.regroup()
	}
}

// Find keeps the keys that hold a text, in any letter case.
func (l *List) Find(text string) {
	l.Filter, l.At = text, 0
	l.regroup()
}

// Open shows a group from its start.
func (l *List) Open(group Group) {
	l.Group = group
	l.Go(0)
}

// Go takes the key at a place in hand, or the nearest one.
func (l *List) Go(at int) {
	l.At = max(min(at, l.Len(l.Group)-1), 0)
	l.Seek("")
}

// Len counts a group's keys.
func (l *List) Len(group Group) int { return len(l.groups[group]) }

// Key returns the key at a place in the group that is in view, or nil.
func (l *List) Key(at int) *report.Proposal {
	if at >= l.Len(l.Group) {
		return nil
	}
	return &l.Proposals[l.groups[l.Group][at]]
}

// InHand returns the key that a verdict would be about, or nil.
func (l *List) InHand() *report.Proposal { return l.Key(l.At) }

// Page returns the places of the keys that are drawn.
func (l *List) Page() (first, end int) {
	first = l.At - l.At%PageSize
	return first, min(first+PageSize, l.Len(l.Group))
}
