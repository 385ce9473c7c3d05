// Package sums pairs one row off with several of the other side whose amounts add up to its own.
//
// A sum is taken only if it is the one that fits, if no other sum wants one of its rows, and if so few
// sets come near the amount that chance is unlikely to explain the one that hits it.
package sums

import (
	"slices"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Limits of the search.
const (
	// MostParts is the most rows that add up to one.
	MostParts = 6
	// MostInReach is the most free rows among which those are sought.
	MostInReach = 64
	// mostRounds bounds how often the rest is searched again, now that sums have taken some of its rows.
	mostRounds = 5
)

// Entry is a row of a book, which has the rows of both sides that share an equal key.
type Entry struct {
	Amount value.Amount
	// From and To are the other side's entries that it reaches.
	From, To int
	// Doubt is set by Settle, for an entry that stays free although some set fits or may fit.
	Doubt *Doubt

	isTaken bool
	// searched counts the free entries that it reached when it was last searched, and parts has the one set that was found.
	searched int
	parts    []int
	// wanted counts the sums of this round that it is in.
	wanted int
}

// Doubt is why no sum was taken.
type Doubt struct {
	Cause Cause
	// Sets has the amounts of some that fit, and InReach counts the rows that they were sought among.
	Sets    [][]string `json:",omitempty"`
	InReach int
}

// Cause is a kind of doubt.
type Cause int

// The causes.
const (
	TooMany Cause = iota
	SeveralFit
	ByChance
	// Contested says that the one set that fits has a row which another sum needs too.
	Contested
)

// Settle returns the pairs of a left and a right entry that its sums make. It gives up once stopped returns an error.
func Settle(book [2][]Entry, stopped func() error) (pairs [][2]int) {
	for range mostRounds {
		for _, side := range spec.Sides {
			free := freeEntries(book[side.Other()])
			for i := range book[side] {
				if entry := &book[side][i]; !entry.isTaken && stopped() == nil {
					entry.seek(book[side.Other()], free.within(entry.From, entry.To))
				}
			}
		}
		taken := takeUncontested(book)
		if taken == nil {
			break
		}
		pairs = append(pairs, taken...)
	}
	return pairs
}

// freeList has the entries that no sum has taken and that are not zero. before counts those ahead of each entry.
type freeList struct{ numbers, before []int }

func freeEntries(entries []Entry) (free freeList) {
	for i := range entries {
		free.before = append(free.before, len(free.numbers))
		if !entries[i].isTaken && entries[i].Amount.Sign() != 0 {
			free.numbers = append(free.numbers, i)
		}
	}
	free.before = append(free.before, len(free.numbers))
	return free
}

func (f freeList) within(from, to int) []int {
	return f.numbers[f.before[from]:f.before[max(from, to)]]
}

// seek looks for the entry's set among some others.
func (e *Entry) seek(others []Entry, inReach []int) {
	if e.searched == len(inReach) {
		return // Entries are only ever taken away, so these are the same.
	}
	e.searched = len(inReach)
	e.parts = nil
	e.Doubt = nil
	if len(inReach) < 2 || e.Amount.Sign() == 0 {
		return
	}
	if len(inReach) > MostInReach {
		e.Doubt = &Doubt{Cause: TooMany, InReach: len(inReach)}
		return
	}
	amounts := make([]value.Amount, len(inReach))
	for i, number := range inReach {
		amounts[i] = others[number].Amount
	}
	set, doubt := findSet(e.Amount, amounts)
	e.Doubt = doubt
	for _, part := range set {
		e.parts = append(e.parts, inReach[part])
	}
}

// takeUncontested takes the sums that share no entry with another, so that the order of the rows decides nothing.
func takeUncontested(book [2][]Entry) (pairs [][2]int) {
	eachSum := func(visit func(side spec.Side, number int, members []*Entry)) {
		for _, side := range spec.Sides {
			for i := range book[side] {
				entry := &book[side][i]
				if entry.isTaken || entry.parts == nil {
					continue
				}
				members := []*Entry{entry}
				for _, part := range entry.parts {
					members = append(members, &book[side.Other()][part])
				}
				visit(side, i, members)
			}
		}
	}
	eachSum(func(_ spec.Side, _ int, members []*Entry) {
		for _, member := range members {
			member.wanted = 0
		}
	})
	eachSum(func(_ spec.Side, _ int, members []*Entry) {
		for _, member := range members {
			member.wanted++
		}
	})
	eachSum(func(side spec.Side, number int, members []*Entry) {
		if slices.ContainsFunc(members, func(member *Entry) bool { return member.wanted > 1 }) {
			members[0].Doubt = &Doubt{Cause: Contested, Sets: [][]string{spellEntries(members[1:])}, InReach: members[0].searched}
			return
		}
		for _, member := range members {
			member.isTaken = true
			member.Doubt = nil
		}
		for _, part := range members[0].parts {
			var pair [2]int
			pair[side] = number
			pair[side.Other()] = part
			pairs = append(pairs, pair)
		}
	})
	return pairs
}

func spellEntries(entries []*Entry) []string {
	amounts := make([]value.Amount, len(entries))
	for i, entry := range entries {
		amounts[i] = entry.Amount
	}
	return spell(amounts)
}

// spell gives amounts with a fraction at least two places, as money has.
func spell(amounts []value.Amount) (texts []string) {
	few.Sort(amounts, func(a, b value.Amount) int { return b.Compare(a) })
	for _, amount := range amounts {
		if amount.Places() == 1 {
			amount = amount.Round(2)
		}
		texts = append(texts, string(amount.Append(nil)))
	}
	return texts
}
