package hint

import (
	"slices"

	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// withoutRefused takes out the examples that a verdict forbids, and a near miss that has no other.
func (q *Question) withoutRefused(misses []report.NearMiss) []report.NearMiss {
	if q.Verdicts == nil {
		return misses
	}
	specs := [2]keys.Spec{q.Tables[spec.Left].Key, q.Tables[spec.Right].Key}
	book := alike.NewBook(specs)
	isRefused := map[report.Pair]bool{}
	for _, set := range q.Verdicts {
		for _, verdict := range set.Verdicts {
			left := keys.ShowParts(book.Spread(set.Parts, verdict.Left))
			isRefused[report.Pair{Left: left, Right: keys.ShowParts(book.Spread(set.Parts, verdict.Right))}] = !verdict.Yes
		}
	}
	var kept []report.NearMiss
	for _, miss := range misses {
		shown := len(miss.Examples)
		miss.Examples = slices.DeleteFunc(miss.Examples, func(pair report.Pair) bool { return isRefused[pair] })
		miss.Keys -= int64(shown - len(miss.Examples))
		if len(miss.Examples) == shown || miss.Keys > 0 {
			kept = append(kept, miss)
		}
	}
	return kept
}
