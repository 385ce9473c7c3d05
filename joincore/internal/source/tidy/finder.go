package tidy

import (
	"cmp"
	"slices"
)

// totalFinder is shown the rows once, and tries each labelled one against the blocks that end there.
type totalFinder struct {
	running sums
	// starts has the sums at each place where a block may start: the top, and after a total, a blank line or a header.
	starts []sums
	// waiting is the latest labelled row that is no sum of those above. It may be that of the rows below.
	waiting      *candidate
	afterWaiting sums
	// totals are sums, and odd are the other labelled rows.
	totals, odd []labelled
}

func newTotalFinder(columns int) *totalFinder {
	t := &totalFinder{running: sums{columns: make([][2]float64, columns)}}
	t.startBlock()
	return t
}

// maxStarts bounds the work for each labelled row. Past it, the oldest blocks are forgotten, but not the top.
const maxStarts = 256

func (t *totalFinder) startBlock() {
	if last := len(t.starts) - 1; last >= 0 && t.starts[last].rows == t.running.rows {
		return
	}
	if len(t.starts) == maxStarts {
		t.starts = slices.Delete(t.starts, 1, 2)
	}
	t.starts = append(t.starts, t.running.clone())
}

// blockOf returns the latest start from which the rows add up to a candidate, and their number. That is 0 if there is none.
func (t *totalFinder) blockOf(c *candidate) (start, rows int) {
	for start := range slices.Backward(t.starts) {
		if found := t.running.since(&t.starts[start], c.figures, c.repeats); found.isSum(c.isBare && !c.hasOwnText) {
			return start, found.rows
		}
	}
	return 0, 0
}

func (t *totalFinder) take(c *candidate) {
	t.settleWaiting()
	start, summed := t.blockOf(c)
	c.summed = summed
	switch {
	case summed > 0:
		t.totals = append(t.totals, c.labelled)
		t.starts = t.starts[:start+1]
	case c.isDeclared:
		t.totals = append(t.totals, c.labelled)
	default:
		// As it may be a firm called Total, it counts towards later sums.
		t.running.add(c.figures, 1)
		t.waiting = c
		t.afterWaiting = t.running.clone()
	}
	t.startBlock()
}

func (t *totalFinder) settleWaiting() {
	c := t.waiting
	if c == nil {
		return
	}
	t.waiting = nil
	found := t.running.since(&t.afterWaiting, c.figures, t.repeatsBelow(c))
	if !found.isSum(false) || found.rows < 2 {
		t.odd = append(t.odd, c.labelled)
		return
	}
	c.summed = found.rows
	t.totals = append(t.totals, c.labelled)
	t.starts = slices.DeleteFunc(t.starts, func(start sums) bool { return start.rows >= t.afterWaiting.rows })
	t.running.add(c.figures, -1)
	t.startBlock()
}

// repeatsBelow marks the amounts of a waiting row that are the mean of the rows since, as their year would be.
func (t *totalFinder) repeatsBelow(c *candidate) []bool {
	rows := float64(t.running.rows - t.afterWaiting.rows)
	repeats := make([]bool, len(c.figures))
	for column, cell := range c.figures {
		repeats[column] = t.running.columns[column][0]-t.afterWaiting.columns[column][0] == rows*cell.readings[0]
	}
	return repeats
}

// finish returns the rows to leave out, and those that the user should look at. last is the offset of the file's last row.
func (t *totalFinder) finish(last int64) (totals, odd []labelled) {
	t.settleWaiting()
	// One "Colgate Total" may cost just what the row above does. Where most such rows are sums, that is no chance.
	sumsSeveral := func(row labelled) bool { return row.summed > 1 }
	isReport := len(t.totals) > max(len(t.odd), 1) && slices.ContainsFunc(t.totals, sumsSeveral)
	for _, row := range t.totals {
		if isReport || row.isSure() || row.start == last && sumsSeveral(row) {
			totals = append(totals, row)
		} else if sumsSeveral(row) || row.start == last {
			odd = append(odd, row)
		}
	}
	for _, row := range t.odd {
		if row.start == last && (row.isBare || row.hasAmount) || !row.hasOwnText && row.hasAmount && (row.isBare || isReport) {
			odd = append(odd, row)
		}
	}
	byStart := func(a, b labelled) int { return cmp.Compare(a.start, b.start) }
	slices.SortFunc(totals, byStart)
	slices.SortFunc(odd, byStart)
	return totals, odd
}
