// Package pairsfile reads and writes verdicts on pairs of keys, as a table that people can edit.
package pairsfile

import (
	"io"
	"slices"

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

// Lines spells the lines of one file.
type Lines struct {
	// HasGuards says that some key of the file needs one. Only then does it get the column that marks them.
	HasGuards bool
}

func (l Lines) append(dst []byte, keys []string, rest ...string) []byte {
	keys, mark := guarded(keys)
	cells := slices.Concat(keys, rest)
	if l.HasGuards {
		cells = append(cells, mark)
	}
	return append(scan.AppendRow(dst, cells), '\n')
}

func (l Lines) appendHeader(dst []byte, columns []spec.KeyPair, rest ...string) []byte {
	var names []string
	for _, side := range spec.Sides {
		for _, pair := range columns {
			names = append(names, side.String()+"."+pair.Of(side))
		}
	}
	names = append(names, rest...)
	if l.HasGuards {
		names = append(names, guardColumn)
	}
	return append(scan.AppendRow(dst, names), '\n')
}

// Write leaves out the verdicts that a later one has overruled.
func Write(w io.Writer, pairs spec.Pairs) error {
	standing := Standing(pairs)
	hasGuard := func(v spec.Verdict) bool { return slices.ContainsFunc(slices.Concat(v.Left, v.Right), needsGuard) }
	lines := Lines{HasGuards: slices.ContainsFunc(standing, hasGuard)}
	text := lines.appendHeader(nil, pairs.Columns, VerdictColumn)
	for _, verdict := range standing {
		text = lines.append(text, slices.Concat(verdict.Left, verdict.Right), map[bool]string{true: yes, false: no}[verdict.Yes])
	}
	_, err := w.Write(text)
	return err
}

// NeedsGuards reports whether any key among a proposal's candidates needs one.
func NeedsGuards(p *report.Proposal) bool {
	cells := slices.Clone(p.Confirmed)
	for _, partner := range p.Partners {
		cells = append(cells, partner.Cells...)
	}
	return len(cells) > 0 && slices.ContainsFunc(append(cells, p.Cells...), needsGuard)
}

// AppendCandidatesHeader starts a file for AppendCandidates.
func (l Lines) AppendCandidatesHeader(dst []byte, columns []spec.KeyPair) []byte {
	return l.appendHeader(dst, columns, scoreColumn, VerdictColumn)
}

// AppendCandidates has a yes for the partner that is taken, and a no for each that is refused.
func (l Lines) AppendCandidates(dst []byte, p *report.Proposal, least spec.Chance) []byte {
	partners := p.Partners
	taken := p.Taken(least)
	if p.Confirmed != nil && !slices.ContainsFunc(partners, func(partner report.Partner) bool { return partner.IsConfirmed }) {
		partners = append([]report.Partner{{Cells: p.Confirmed, IsConfirmed: true}}, partners[:min(len(partners), 2)]...)
	}
	for i, partner := range partners {
		dst = l.appendCandidate(dst, p.Cells, partner, i == taken)
	}
	return dst
}

func (l Lines) appendCandidate(dst []byte, cells []string, partner report.Partner, isTaken bool) []byte {
	score := partner.Chance
	verdict := ""
	switch {
	case partner.IsConfirmed:
		score = spec.Certain
		verdict = yes
	case partner.IsRefused:
		verdict = no
	case isTaken:
		verdict = yes
	}
	return l.append(dst, slices.Concat(cells, partner.Cells), score.String(), verdict)
}
