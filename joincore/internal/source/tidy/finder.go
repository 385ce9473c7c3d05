package tidy

import (
	"cmp"
	"slices"

	"mrjoin/internal/few"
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
	totals, odd []suspect
}

func newTotalFinder(columns int) *totalFinder {
	t := &totalFinder{running: newSums(columns)}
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
		if found := t.running.since(&t.starts[start], c.figures, c.repeats); found.isSum(c.label == bareLabel && !c.hasOwnText) {
			return start, found.rows
		}
	}
	return 0, 0
}

// take is for a labelled row.
func (t *totalFinder) take(c candidate) {
	t.settleWaiting()
	switch {
	case t.takeIfSum(c):
		return
	case c.isDeclared:
		t.totals = append(t.totals, c.suspect)
	default:
		// As it may be a firm called Total, it counts towards later sums.
		t.running.add(c.figures, 1)
		t.waiting = &c
		t.afterWaiting = t.running.clone()
	}
	t.startBlock()
}

func (t *totalFinder) takeIfSum(c candidate) bool {
	start, summed := t.blockOf(&c)
	if summed == 0 {
		return false
	}
	c.summed = summed
	c.sumsAll = t.running.since(&t.starts[0], c.figures, c.repeats).isSum(false)
	t.totals = append(t.totals, c.suspect)
	t.starts = t.starts[:start+1]
	t.startBlock()
	return true
}

// takeUnlabelled is for any other row. Unless it is thin, only the latest block is tried, and a single row is no block.
func (t *totalFinder) takeUnlabelled(c *candidate) {
	latest := t.running.since(&t.starts[len(t.starts)-1], c.figures, c.repeats)
	mayBeSum := c.ownTexts < 2 && (c.blanks != 0 || latest.rows > 1 && latest.unequal == 0)
	if !mayBeSum || !t.takeIfSum(*c) {
		t.running.add(c.figures, 1)
	}
}

func (t *totalFinder) settleWaiting() {
	c := t.waiting
	if c == nil {
		return
	}
	t.waiting = nil
	found := t.running.since(&t.afterWaiting, c.figures, t.repeatsBelow(c))
	if !found.isSum(false) || found.rows < 2 {
		t.odd = append(t.odd, c.suspect)
		return
	}
	c.summed = found.rows
	t.totals = append(t.totals, c.suspect)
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

// verdict has the rows to leave out, and those that the user should look at. Both are in the file's order.
type verdict struct{ totals, odd []suspect }

// judgeLabelled is for a finder that was given no unlabelled rows. last is the offset of the file's last row.
func (t *totalFinder) judgeLabelled(last int64) (v verdict) {
	t.settleWaiting()
	// One "Colgate Total" may cost just what the row above does. Where most such rows are sums, that is no chance.
	isReport := len(t.totals) > max(len(t.odd), 1) && slices.ContainsFunc(t.totals, sumsSeveral)
	// Payments to a firm called Total may be sums by chance too, but they leave other rows without a total.
	covered := 0
	for _, row := range t.totals {
		covered += row.summed
	}
	for _, row := range t.totals {
		isOfReport := isReport && (!row.hasOwnText || covered >= t.running.rows)
		if isOfReport || row.isSure() || row.start == last && sumsSeveral(row) {
			v.totals = append(v.totals, row)
		} else if sumsSeveral(row) || row.start == last {
			v.odd = append(v.odd, row)
		}
	}
	for _, row := range t.odd {
		isBare := row.label == bareLabel
		if row.start == last && (isBare || row.hasAmount) || !row.hasOwnText && row.hasAmount && (isBare || isReport || row.blanks != 0) {
			v.odd = append(v.odd, row)
		}
	}
	few.Sort(v.totals, byStart)
	few.Sort(v.odd, byStart)
	return v
}

// provedByGrandTotal returns the sums, with or without a label, if a grand total agrees that they are no rows of data.
// thin counts the file's thin rows that have an amount and no label.
func (t *totalFinder) provedByGrandTotal(last int64, thin int) []suspect {
	t.settleWaiting()
	few.Sort(t.totals, byStart)
	if len(t.totals) < 2 {
		return nil
	}
	grand := t.totals[len(t.totals)-1]
	others := t.totals[:len(t.totals)-1]
	if !grand.sumsAll || !slices.ContainsFunc(others, sumsSeveral) || grand.isUnlabelled() && (grand.start != last || !areBeyondChance(t.totals, thin)) {
		return nil
	}
	return t.totals
}

// areBeyondChance judges totals whose last has no label: the unlabelled ones must be just the thin rows, and two subtotals real sums.
func areBeyondChance(totals []suspect, thin int) bool {
	for _, row := range totals {
		if row.isUnlabelled() && row.blanks == 0 {
			return false
		}
		if row.isUnlabelled() {
			thin--
		}
	}
	return thin == 0 && realSums(totals) > 2
}

func byStart(a, b suspect) int { return cmp.Compare(a.start, b.start) }
