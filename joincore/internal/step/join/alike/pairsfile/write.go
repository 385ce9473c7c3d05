// Package pairsfile reads and writes verdicts on pairs of keys, as a table that people can edit.
package pairsfile

import (
	"io"
	"slices"
	"strings"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// The last columns of the file, and the verdicts.
const (
	scoreColumn   = "score"
	VerdictColumn = "verdict"

	yes, no = "yes", "no"
)

func appendLine(dst []byte, groups ...[]string) []byte {
	return append(scan.AppendRow(dst, slices.Concat(groups...)), '\n')
}

func keyHeader(columns []spec.KeyPair) (names []string) {
	for _, side := range spec.Sides {
		for _, pair := range columns {
			names = append(names, side.String()+"."+pair.Of(side))
		}
	}
	return names
}

// identity is equal for cells that are, under the default key rule.
func identity(cells []string) string {
	trimmed := make([]string, len(cells))
	for i, cell := range cells {
		trimmed[i] = strings.TrimSpace(cell)
	}
	return keys.JoinParts(trimmed)
}

// Write leaves out the verdicts that a later one has overruled.
func Write(w io.Writer, pairs spec.Pairs) error {
	var standing []spec.Verdict
	isJudged, hasYes := map[[2]string]bool{}, map[string]bool{}
	for _, verdict := range slices.Backward(pairs.Verdicts) {
		pair := [2]string{identity(verdict.Left), identity(verdict.Right)}
		if !isJudged[pair] && (!verdict.Yes || !hasYes[pair[0]]) {
			standing = append(standing, verdict)
		}
		isJudged[pair], hasYes[pair[0]] = true, hasYes[pair[0]] || verdict.Yes
	}
	text := appendLine(nil, keyHeader(pairs.Columns), []string{VerdictColumn})
	for _, verdict := range slices.Backward(standing) {
		text = appendLine(text, verdict.Left, verdict.Right, []string{map[bool]string{true: yes, false: no}[verdict.Yes]})
	}
	_, err := w.Write(text)
	return err
}

// AppendCandidatesHeader starts a file for AppendCandidates.
func AppendCandidatesHeader(dst []byte, columns []spec.KeyPair) []byte {
	return appendLine(dst, keyHeader(columns), []string{scoreColumn, VerdictColumn})
}

// AppendCandidates has a yes for the partner that is taken, and a no for each that is refused.
func AppendCandidates(dst []byte, p *report.Proposal, least spec.Chance) []byte {
	partners, taken := p.Partners, p.Taken(least)
	if p.Confirmed != nil && !slices.ContainsFunc(partners, func(partner report.Partner) bool { return partner.IsConfirmed }) {
		partners = append([]report.Partner{{Cells: p.Confirmed, IsConfirmed: true}}, partners[:min(len(partners), 2)]...)
	}
	for i, partner := range partners {
		score, verdict := partner.Chance, ""
		switch {
		case partner.IsConfirmed:
			score, verdict = spec.Certain, yes
		case partner.IsRefused:
			verdict = no
		case i == taken:
			verdict = yes
		}
		dst = appendLine(dst, p.Cells, partner.Cells, []string{score.String(), verdict})
	}
	return dst
}
