package hint

import (
	"slices"
	"strings"

	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// Repeats tells how the right rows of one key relate.
type Repeats struct {
	// Agree says that they are the same in every column, for every key. Where that is not known, Differ is false too.
	Agree, Differ bool
	// Dates is set if they differ by a right column of dates, for which the left table has one too. Period is set if that starts a range.
	Dates  spec.KeyPair
	Period spec.Range
	// RangesTouch says that one of the first ranges ends just where another starts.
	RangesTouch bool
}

// Repeats looks at the right table. It compares no rows under a condition that gives a left row the partners of several keys.
func (q *Question) Repeats(r *task.Runner) (repeats Repeats, err error) {
	right := q.Tables[spec.Right]
	kind := q.Options.Condition().Kind
	if kind.HasRanges() {
		rows, err := Head(r, right)
		return Repeats{RangesTouch: rangesTouch(rows, right.Key.Tail.Columns)}, err
	}
	if kind != "" && kind != spec.NearestValue && (kind != spec.InText || q.Options.EachKey) {
		return repeats, nil
	}
	var heads [2][][]string
	var dated [2][]int
	for side := 0; kind == "" && !q.Options.ReplacesKeys() && side < len(heads); side++ {
		if heads[side], err = Head(r, q.Tables[side]); err != nil {
			return repeats, err
		}
		dated[side] = slices.DeleteFunc(columnsBesideKey(q.Tables[side]), func(column int) bool {
			return !cellsOf(heads[side], column).nearlyAll(isInstant)
		})
	}
	aspects := []keys.Spec{{Columns: columnsBesideKey(right), MatchBlank: true}}
	for _, column := range dated[spec.Right][:min(len(dated[spec.Right]), mostAspects-1)] {
		aspects = append(aspects, keys.Spec{Columns: []int{column}})
	}
	found, err := findVariety(r, right, q.Report.Right.Rows, right.Key, aspects...)
	if err != nil || found.Differing[0] == 0 {
		return Repeats{Agree: err == nil && found.isNone()}, err
	}
	repeats.Differ = true
	// A date that tells nearly all of them apart is what they differ by.
	at := slices.IndexFunc(found.Differing[1:], func(differing int) bool { return 10*differing >= 9*found.Differing[0] })
	if at >= 0 && len(dated[spec.Left]) > 0 {
		repeats.Dates, repeats.Period = q.byDate(dated[spec.Left], dated[spec.Right][at], heads[spec.Right])
	}
	return repeats, nil
}

func rangesTouch(rows [][]string, ends []int) bool {
	lows := cellsOf(rows, ends[0])
	return slices.ContainsFunc(cellsOf(rows, ends[1]), func(high string) bool {
		return slices.ContainsFunc(lows, func(low string) bool {
			order, ok := compareValues(low, high)
			return low == high || ok && order == 0
		})
	})
}

func columnsBesideKey(t *input.Table) (columns []int) {
	for column := t.Margin; column < t.Shown(); column++ {
		if !slices.Contains(t.Key.AllColumns(), column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// byDate takes the left column of the right one's name, or else the first.
func (q *Question) byDate(lefts []int, right int, rightRows [][]string) (dates spec.KeyPair, period spec.Range) {
	named := [2]*table.Columns{q.Tables[spec.Left].Named, q.Tables[spec.Right].Named}
	namesake := slices.IndexFunc(lefts, func(left int) bool {
		return strings.EqualFold(named[spec.Left].Name(left), named[spec.Right].Name(right))
	})
	dates = spec.KeyPair{Left: named[spec.Left].Ref(lefts[max(namesake, 0)]), Right: named[spec.Right].Ref(right)}
	if ends, _ := q.rangeAround(rightRows, right, isInstant); ends != nil {
		period = spec.Range{Value: dates.Left, Low: named[spec.Right].Ref(ends[0]), High: named[spec.Right].Ref(ends[1])}
	}
	return dates, period
}
