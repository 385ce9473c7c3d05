package review

import (
	"slices"

	"mrjoin/joincore/spec"
)

// Group is where an entry stands.
type Group int

// The groups. An entry leaves the first three with its verdict, so they hold only what is new.
const (
	ToCheck Group = iota
	Sure
	NoCandidate
	Decided
	Groups
)

// PageSize is how many entries are drawn at once.
const PageSize = 50

// Cursor is the user's place in a review.
type Cursor struct {
	// Group is the one in view, and At the place in it of the entry in hand.
	Group Group
	At    int
	// Least is the confidence that parts the sure entries from those to check.
	Least spec.Chance
	// Filter is what the user has typed to find an entry.
	Filter string

	// groups has the rising indexes of the entries that pass the filter. sortOut fills it.
	groups  [Groups][]int
	sortOut func()
	// moved, which may be nil, is told when another entry may have come to hand.
	moved func()
}

func (c *Cursor) regroup() {
	for group := range c.groups {
		c.groups[group] = c.groups[group][:0]
	}
	c.sortOut()
	c.Go(c.At)
}

func (c *Cursor) openFirstFilled() {
	c.Group = Group(max(slices.IndexFunc(c.groups[:], func(entries []int) bool { return len(entries) > 0 }), 0))
}

// bring takes an entry in hand, unless it is in no group.
func (c *Cursor) bring(entry int) {
	for group := range Groups {
		if at, isThere := slices.BinarySearch(c.groups[group], entry); isThere {
			c.Group = group
			c.Go(at)
		}
	}
}

// Find keeps the entries that hold each word of a text, whatever its letter case and accents.
func (c *Cursor) Find(text string) {
	c.Filter = text
	c.At = 0
	c.regroup()
}

// Open shows a group from its start.
func (c *Cursor) Open(group Group) {
	c.Group = group
	c.Go(0)
}

// Go takes the entry at a place in hand, or the nearest one.
func (c *Cursor) Go(at int) {
	c.At = max(min(at, c.Len(c.Group)-1), 0)
	if c.moved != nil {
		c.moved()
	}
}

// Len counts a group's entries.
func (c *Cursor) Len(group Group) int { return len(c.groups[group]) }

// entry returns the index of the one at a place in the group that is in view, or -1.
func (c *Cursor) entry(at int) int {
	if at >= c.Len(c.Group) {
		return -1
	}
	return c.groups[c.Group][at]
}

// Page returns the places of the entries that are drawn.
func (c *Cursor) Page() (first, end int) {
	first = c.At - c.At%PageSize
	return first, min(first+PageSize, c.Len(c.Group))
}
