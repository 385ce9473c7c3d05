package sweep

import (
	"bytes"
	"slices"
	"sort"

	"mrjoin/joincore/internal/step/join/sums"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// findSums works out which rows of the other side each row can reach, and leaves the search for sums to package
// sums.
func (s *sweep) findSums() {
	ruler := s.rule.Ruler()
	hasReach := len(s.rule.Key.Tail.Columns) > 1
	s.eachGroup(func(rows [2][]row) {
		var entries [2][]sums.Entry
		for side := range rows {
			slices.SortStableFunc(rows[side], func(a, b row) int { return bytes.Compare(reachOf(a), reachOf(b)) })
		}
		for _, side := range spec.Sides {
			others := rows[side.Other()]
			for _, own := range rows[side] {
				entry := sums.Entry{To: len(others)}
				entry.Amount, _ = value.AmountFromKey(own.tail)
				locate := func(i int) int {
					if side == spec.Left {
						return ruler.Locate(reachOf(own), reachOf(others[i]))
					}
					return -ruler.Locate(reachOf(others[i]), reachOf(own))
				}
				if hasReach {
					entry.From = sort.Search(len(others), func(i int) bool { return locate(i) >= 0 })
					entry.To = sort.Search(len(others), func(i int) bool { return locate(i) > 0 })
				}
				entries[side] = append(entries[side], entry)
			}
		}
		for _, pair := range sums.Settle(entries, s.env.Err) {
			s.pairOff(rows[spec.Left][pair[spec.Left]].position, rows[spec.Right][pair[spec.Right]].position)
		}
		for _, side := range spec.Sides {
			for i, entry := range entries[side] {
				if entry.Doubt != nil {
					s.found.Doubt(side, rows[side][i].key, entry.Doubt)
				}
			}
		}
	})
}

// reachOf returns the value that limits a row's reach, such as its date. It follows the amount in the tail, and
// may be empty.
func reachOf(r row) []byte { return r.tail[value.AmountKeySize(r.tail):] }
