package pairsfile

import (
	"slices"
	"strings"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// identity is equal for cells that are, under the default key rule.
func identity(cells []string) string {
	trimmed := make([]string, len(cells))
	for i, cell := range cells {
		trimmed[i] = strings.TrimSpace(cell)
	}
	return keys.JoinParts(trimmed)
}

// pairOf is what a verdict is about. Within one table, its sides may stand either way round.
func pairOf(left, right []string, inOneTable bool) [2]string {
	pair := [2]string{identity(left), identity(right)}
	if inOneTable {
		slices.Sort(pair[:])
	}
	return pair
}

// Standing leaves out the verdicts that a later one repeats or overrules.
func Standing(pairs spec.Pairs) (standing []spec.Verdict) {
	isJudged := map[[2]string]bool{}
	hasYes := map[string]bool{}
	for _, verdict := range slices.Backward(pairs.Verdicts) {
		pair := pairOf(verdict.Left, verdict.Right, pairs.InOneTable)
		if !isJudged[pair] && (!verdict.Yes || !hasYes[pair[0]]) {
			standing = append(standing, verdict)
		}
		isJudged[pair] = true
		hasYes[pair[0]] = hasYes[pair[0]] || verdict.Yes && !pairs.InOneTable
	}
	slices.Reverse(standing)
	return standing
}

// Sift returns the later verdicts that are not among the earlier ones, and those of them that overrule one.
func Sift(earlier, later spec.Pairs) (news, overruling []spec.Verdict) {
	said := map[[2]string]bool{}
	hasYes := map[string]bool{}
	for _, verdict := range Standing(earlier) {
		pair := pairOf(verdict.Left, verdict.Right, later.InOneTable)
		said[pair] = verdict.Yes
		hasYes[pair[0]] = hasYes[pair[0]] || verdict.Yes && !later.InOneTable
	}
	for _, verdict := range Standing(later) {
		pair := pairOf(verdict.Left, verdict.Right, later.InOneTable)
		yes, isGiven := said[pair]
		if isGiven && yes == verdict.Yes {
			continue
		}
		news = append(news, verdict)
		if isGiven || verdict.Yes && hasYes[pair[0]] {
			overruling = append(overruling, verdict)
		}
	}
	return news, overruling
}
