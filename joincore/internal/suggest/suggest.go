// Package suggest ranks pairs of columns as keys, by their names and by how the values of two samples overlap.
package suggest

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"mrjoin/joincore/internal/columns"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// MaxColumns is how many of a table's first columns are considered.
const MaxColumns = 256

// Sample gathers the distinct values of each column.
type Sample struct {
	columns.Set
	rows   int
	values []map[string]bool
	// counters marks columns of small whole numbers, which overlap by chance.
	counters []bool
}

// NewSample starts an empty sample.
func NewSample(set columns.Set) *Sample {
	s := &Sample{Set: set}
	for range min(set.Count, MaxColumns) {
		s.values, s.counters = append(s.values, map[string]bool{}), append(s.counters, true)
	}
	return s
}

// Add takes in a row. Values are compared loosely, as a near miss is still the right pair.
func (s *Sample) Add(cells []string) {
	s.rows++
	for i := range s.values {
		value := strings.ToLower(strings.TrimSuffix(strings.TrimSpace(cells[i]), ".0"))
		if trimmed := strings.TrimLeft(value, "0"); trimmed != "" {
			value = trimmed
		}
		if value != "" {
			s.values[i][value] = true
			s.counters[i] = s.counters[i] && len(value) <= 4 && strings.Trim(value, "0123456789") == ""
		}
	}
}

// Rank returns the few best pairs, best first.
func Rank(left, right *Sample) []report.Candidate {
	holders := map[string][]int{}
	for r, values := range right.values {
		for value := range values {
			holders[value] = append(holders[value], r)
		}
	}
	type scored struct {
		report.Candidate
		l, r int
	}
	var all []scored
	for l, values := range left.values {
		shared := make([]int, len(right.values))
		for value := range values {
			for _, r := range holders[value] {
				shared[r]++
			}
		}
		for r := range right.values {
			if candidate := judge(left, l, right, r, shared[r]); candidate.Score >= 0.02 {
				all = append(all, scored{candidate, l, r})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.Score, a.Score) })
	var best []report.Candidate
	for _, s := range all[:min(len(all), 5)] {
		s.Pair = spec.KeyPair{Left: left.Ref(s.l), Right: right.Ref(s.r)}
		best = append(best, s.Candidate)
	}
	return best
}

func judge(left *Sample, l int, right *Sample, r, shared int) report.Candidate {
	share := func(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
	leftCount, rightCount := len(left.values[l]), len(right.values[r])
	overlap := share(shared, leftCount)
	values := (2*max(overlap, share(shared, rightCount)) + min(overlap, share(shared, rightCount))) / 3
	values *= 0.4 + 0.6*values // A fuller overlap counts for more than its share.
	if left.counters[l] && right.counters[r] {
		values *= 0.7
	}
	names := 0.0
	if left.Names != nil && right.Names != nil {
		names = likeness(left.Names[l], right.Names[r], left.File, right.File)
	}
	// A key tells rows apart, on one side at least.
	distinct := max(share(leftCount, left.rows), share(rightCount, right.rows))
	if left.rows == 0 || right.rows == 0 {
		distinct = 1
	}
	return report.Candidate{Score: (values + 0.6*names) * (0.3 + 0.7*distinct), Overlap: overlap, SameName: names >= 0.8}
}

// likeness is about 1 for one name in two spellings, and for "customer_id" with the "id" of customers.csv.
func likeness(left, right, leftFile, rightFile string) float64 {
	a, b := letters(left), letters(right)
	ownedBy := func(long, short, file string) bool {
		owner, ok := strings.CutSuffix(long, short)
		return ok && len(owner) > 2 && strings.Contains(letters(file), owner[:len(owner)-1])
	}
	bonus := 0.0
	for _, ending := range []string{"id", "key", "code", "no", "number", "sku"} {
		if strings.HasSuffix(a, ending) {
			bonus = 0.5
		}
	}
	switch {
	case a == "" || b == "":
		return 0
	case a == b:
		return 0.8 + bonus
	case ownedBy(a, b, rightFile) || ownedBy(b, a, leftFile):
		return 1.3 + bonus
	case len(a) > 1 && len(b) > 1 && (strings.Contains(a, b) || strings.Contains(b, a)):
		return 0.08
	}
	return 0
}

func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
