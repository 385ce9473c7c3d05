// Package marks is a teacher's table of a class's hand-ins.
package marks

import (
	"context"
	"slices"
	"strings"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/lists"
	"mrjoin/internal/few"
	"mrjoin/joincore/report"
)

// Class is the hand-ins, and the assignment that they are marked against.
type Class struct {
	Assignment *assignment.Assignment
	// Rows are in the order of their names.
	Rows []*Row
	// Repeats counts the hand-ins that came a second time, and have one row.
	Repeats int
	// Failure is why the marking or the saving broke off.
	Failure error

	host    *host.Host
	marking host.Errand
}

// New has no hand-ins.
func New(h *host.Host) *Class { return &Class{host: h} }

// Add takes hand-ins, and what was given for one. No code runs before Mark.
func (c *Class) Add(items ...assignment.Item) {
	for _, item := range items {
		if item.HandIn != nil && slices.ContainsFunc(c.Rows, func(row *Row) bool { return row.Holds(item.HandIn) }) {
			c.Repeats++
			continue
		}
		c.Rows = append(c.Rows, &Row{Item: item})
	}
	few.Sort(c.Rows, func(a, b *Row) int { return strings.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name())) })
}

// Use chooses the assignment. The marks for another one go.
func (c *Class) Use(a *assignment.Assignment) {
	if c.IsAgainst(a) {
		return
	}
	c.Stop()
	c.Assignment = a
	for _, row := range c.Rows {
		row.Verdict = nil
	}
}

// IsAgainst reports whether an assignment is the chosen one.
func (c *Class) IsAgainst(a *assignment.Assignment) bool {
	return c.Assignment != nil && c.Assignment.ID() == a.ID()
}

// AnswersTo counts the hand-ins that were written for any version of an assignment.
func (c *Class) AnswersTo(title string) int {
	return len(lists.Only(c.Rows, func(row *Row) bool { return row.HandIn != nil && row.HandIn.Title == title }))
}

// Clear removes all hand-ins.
func (c *Class) Clear() {
	c.Stop()
	*c = Class{host: c.host, Assignment: c.Assignment}
}

// Unmarked lists the hand-ins whose code has yet to run.
func (c *Class) Unmarked() []*Row {
	return lists.Only(c.Rows, func(row *Row) bool { return row.HandIn != nil && row.Verdict == nil })
}

// Mark runs the code of each of those.
func (c *Class) Mark() {
	rows := c.Unmarked()
	if c.Assignment == nil || rows == nil {
		return
	}
	c.Failure = nil
	rubric := &c.Assignment.Rubric
	codes := lists.Map(rows, func(row *Row) string { return row.HandIn.Code })
	c.marking.Start(c.host, func(ctx context.Context) (keep, drop func()) {
		err := c.host.Engine.Mark(ctx, rubric, codes, func(i int, verdict *report.Verdict) {
			c.host.Post(func() {
				if rubric == &c.Assignment.Rubric {
					rows[i].Verdict = verdict
				}
			})
		})
		return func() { c.Failure = err }, nil
	})
}

// Stop leaves the other hand-ins unmarked.
func (c *Class) Stop() { c.marking.Stop() }

// IsMarking reports whether code is running.
func (c *Class) IsMarking() bool { return c.marking.Busy() }
