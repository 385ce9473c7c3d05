package hint

import (
	"mrjoin/joincore/internal/text/respelled"
	"mrjoin/joincore/report"
)

// regroupsDigits reports whether most examples meet only because the marks between their digits are dropped.
func regroupsDigits(examples []report.Pair) bool {
	regrouped := 0
	for _, pair := range examples {
		if respelled.Regroups(pair.Left, pair.Right) {
			regrouped++
		}
	}
	return 2*regrouped > len(examples)
}
