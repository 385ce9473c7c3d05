package suggest

import (
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/internal/table"
)

// MaxColumns is how many of a table's first columns are considered.
const MaxColumns = 256

// Sample gathers the values of a table's first rows.
type Sample struct {
	*table.Columns
	sheet   string
	rows    int
	columns []column
}

// column is what the sample holds of one column.
type column struct {
	values map[string]bool
	// wholes lists the different whole numbers, and fractions counts the different numbers with a fraction.
	wholes    []int64
	fractions int
	// dates counts the different values that start as 2025-01-31 does.
	dates int
}

// NewSample starts an empty sample. sheet is "" unless the table is one.
func NewSample(columns *table.Columns, sheet string) *Sample {
	s := &Sample{Columns: columns, sheet: sheet}
	for range min(columns.Count, MaxColumns) {
		s.columns = append(s.columns, column{values: map[string]bool{}})
	}
	return s
}

// Add takes in a row. Values are compared loosely, as a near miss is still the right pair.
func (s *Sample) Add(cells []string) {
	s.rows++
	for i := range s.columns {
		value := strings.ToLower(strings.TrimSuffix(strings.TrimSpace(cells[i]), ".0"))
		if trimmed := strings.TrimLeft(value, "0"); trimmed != "" {
			value = trimmed
		}
		s.columns[i].add(value)
	}
}

func (c *column) add(value string) {
	if value == "" || c.values[value] {
		return
	}
	c.values[value] = true
	if len(value) >= 10 && value[4] == '-' && value[7] == '-' {
		c.dates++
	}
	if strings.Trim(value, "-0123456789.,") != "" {
		return
	}
	if whole, err := strconv.ParseInt(value, 10, 64); err == nil {
		c.wholes = append(c.wholes, whole)
	} else if strings.Count(value, ".")+strings.Count(value, ",") == 1 && len(value) > 1 {
		c.fractions++
	}
}

// isMeasure recognises prices, weights and latitudes.
func (c *column) isMeasure() bool {
	return 4*c.fractions > len(c.values) && 10*(c.fractions+len(c.wholes)) >= 9*len(c.values)
}

// sharedByChance is how many whole numbers two columns would share if each were
// drawn at random from 0 up to its largest. Any two columns of small numbers share most.
func sharedByChance(a, b *column) float64 {
	if len(a.wholes) == 0 || len(b.wholes) == 0 {
		return 0
	}
	low := min(max(a.wholes[0], b.wholes[0]), 1)
	high := min(a.wholes[len(a.wholes)-1], b.wholes[len(b.wholes)-1])
	return float64(a.within(low, high)) * float64(b.within(low, high)) / max(float64(high)-float64(low)+1, 1)
}

// within counts the whole numbers from low to high.
func (c *column) within(low, high int64) int {
	from, _ := slices.BinarySearch(c.wholes, low)
	to, isThere := slices.BinarySearch(c.wholes, high)
	if isThere {
		to++
	}
	return max(to-from, 0)
}

// inReachOf counts the values that the sample of another column could hold. The
// first rows of a table that is sorted by number have none past their largest.
func (c *column) inReachOf(other *column) int {
	if len(c.wholes) < len(c.values) || len(other.wholes) == 0 {
		return len(c.values)
	}
	return c.within(other.wholes[0], other.wholes[len(other.wholes)-1])
}
