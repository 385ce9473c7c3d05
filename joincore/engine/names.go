package engine

import (
	"strconv"
	"strings"

	"mrjoin/joincore/spec"
)

// repeatedSuffixes is how often "_right" is repeated before a number takes its place.
const repeatedSuffixes = 3

// Names returns the header of a result with these columns. A right name that is
// taken gets "_right" until it is free, and from the fourth time on "_right_4".
func Names(columns []Column) []string {
	names, taken := make([]string, len(columns)), map[string]bool{}
	// tried counts the suffixes that each name has used up, so that none is tried twice.
	tried := map[string]int{}
	for _, side := range spec.Sides {
		for i, column := range columns {
			if column.Side != side {
				continue
			}
			names[i] = column.Name
			for side == spec.Right && taken[names[i]] {
				tried[column.Name]++
				names[i] = column.Name + suffix(tried[column.Name])
			}
			taken[names[i]] = true
		}
	}
	return names
}

func suffix(n int) string {
	if n <= repeatedSuffixes {
		return strings.Repeat("_right", n)
	}
	return "_right_" + strconv.Itoa(n)
}
