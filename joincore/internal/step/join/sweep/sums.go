package sweep

import (
	"bytes"
	"slices"
	"sort"

	"mrjoin/joincore/internal/step/join/sums"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

func (s *sweep) findSums() {
	ruler := s.rule.Ruler()
	hasReach := len(s.rule.Key.Tail.Columns) > 1
	s.eachGroup(func(rows [2][]row) {
		var book [2][]sums.Entry
		for side := range rows {
			slices.SortStableFunc(rows[side], func(a, b row) int { return bytes.Compare(reachOf(a), reachOf(b)) })
		}
		for _, side := range spec.Sides {
			others := rows[side.Other()]
			for _, own := range rows[side] {
				entry := sums.Entry{To: len(others)}
				entry.Amount, _ = value.AmountFromKey(own.tail)
				place := func(i int) int {
					if side == spec.Left {
						return ruler.Place(reachOf(own), reachOf(others[i]))
					}
					return -ruler.Place(reachOf(others[i]), reachOf(own))
				}
				if hasReach {
					entry.From = sort.Search(len(others), func(i int) bool { return place(i) >= 0 })
					entry.To = sort.Search(len(others), func(i int) bool { return place(i) > 0 })
				}
				book[side] = append(book[side], entry)
			}
		}
		for _, pair := range sums.Settle(book, s.env.Err) {
			s.pairOff(rows[spec.Left][pair[spec.Left]].place, rows[spec.Right][pair[spec.Right]].place)
		}
		for _, side := range spec.Sides {
			for i, entry := range book[side] {
				if entry.Doubt != nil {
					s.found.Doubt(side, rows[side][i].key, entry.Doubt)
				}
			}
		}
	})
}

// reachOf is the value that follows a row's amount, if there is one.
func reachOf(r row) []byte { return r.tail[value.AmountKeySize(r.tail):] }
