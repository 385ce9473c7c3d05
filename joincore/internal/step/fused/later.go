package fused

import (
	"mrjoin/joincore/internal/expr"
	"mrjoin/joincore/internal/step/compute"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/text/scan"
)

// Later is a step from the first formula on. It has either formulas, which each add a column to the rows, or tests.
type Later struct {
	Programs compute.Programs `json:",omitempty"`
	Where    filter.Filter    `json:",omitempty"`
}

// Reads lists the columns that it looks at.
func (l *Later) Reads() []int { return append(l.Programs.Reads(), l.Where.Reads()...) }

// Moved returns the step for rows in which each column stands at its place in places.
func (l Later) Moved(places []int) Later {
	return Later{l.Programs.Moved(places), l.Where.Moved(places)}
}

// calculation is such steps at work on batches of rows.
type calculation struct {
	// adders and checkers have an entry for each step.
	adders   [][]*compute.Adder
	checkers []*filter.Checker
	// width counts the columns that the rows come with, and added those that they get.
	width, added int
	stop         *compute.Stop
}

func newCalculation(steps []Later, width int) *calculation {
	c := &calculation{width: width, adders: make([][]*compute.Adder, len(steps))}
	for i, step := range steps {
		for j := range step.Programs {
			c.adders[i] = append(c.adders[i], compute.NewAdder(&step.Programs[j]))
			c.added++
		}
		c.checkers = append(c.checkers, filter.NewChecker(step.Where))
	}
	return c
}

// run fills in the added columns of a batch, and returns how many of its rows are left. It narrows rows, which may be nil, to those.
// After a row that has no value, it looks only for an earlier one.
func (c *calculation) run(columns []scan.Column, count int, rows []scan.Row) int {
	if c.stop != nil {
		return 0
	}
	next := c.width
	for step, adders := range c.adders {
		for program, adder := range adders {
			var stop *compute.Stop
			if count, stop = adder.Fill(&columns[next], columns, count); stop != nil {
				c.noteStop(stop, step, program, rows, count)
			}
			next++
		}
		if adders == nil {
			count = c.checkers[step].KeepPassing(columns[:next], count, rows)
		}
	}
	return count
}

func (c *calculation) noteStop(stop *compute.Stop, step, program int, rows []scan.Row, row int) {
	stop.Fused = step
	stop.Program = program
	if rows != nil {
		stop.InSplit = int64(rows[row].Line) + 1
	}
	c.stop = stop
}

// LaterStats is what such a step has met.
type LaterStats struct {
	Filtered filter.Stats `json:",omitzero"`
	// Tallies has one for each formula.
	Tallies []expr.Tally `json:",omitempty"`
}

// Add takes in the stats of later rows.
func (s *LaterStats) Add(later LaterStats) {
	s.Filtered.Add(later.Filtered)
	if s.Tallies == nil {
		s.Tallies = make([]expr.Tally, len(later.Tallies))
	}
	for i, tally := range later.Tallies {
		s.Tallies[i].Add(tally)
	}
}

func (c *calculation) stats() []LaterStats {
	all := make([]LaterStats, len(c.checkers))
	for step, checker := range c.checkers {
		all[step].Filtered = checker.Stats
		for _, adder := range c.adders[step] {
			all[step].Tallies = append(all[step].Tallies, adder.Tally())
		}
	}
	return all
}
