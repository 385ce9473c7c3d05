package pairsfile

import (
	"io"
	"slices"

	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// WriteLinks writes the candidates of a search for duplicates, group by group: each link once, with the later key on the left.
// It has a yes if it is confirmed, or lies within a group and reaches the confidence.
func WriteLinks(w io.Writer, columns []spec.KeyPair, groups []report.Group, least spec.Chance) error {
	needsGuards := func(member report.Member) bool {
		return member.Links != nil && slices.ContainsFunc(member.Cells, needsGuard)
	}
	lines := Lines{slices.ContainsFunc(groups, func(g report.Group) bool { return slices.ContainsFunc(g.Members, needsGuards) })}
	text := lines.AppendCandidatesHeader(nil, columns)
	for _, group := range groups {
		for _, member := range group.Members {
			for _, link := range member.Links {
				if link.Row < member.Row {
					text = lines.appendCandidate(text, member.Cells, link.Partner, link.Group == group.Number && link.Chance >= least)
				}
			}
		}
	}
	_, err := w.Write(text)
	return err
}
