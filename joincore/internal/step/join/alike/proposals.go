package alike

import (
	"slices"
	"strconv"

	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// A proposal is stored as a plain row of groups: the left key's, and then one for each partner, blank
// where there is none. A group has a figure (the rows, or the chance), a row's number,
// whether the partner is used up, and the key's cells.
const mostPartners, figuresInGroup = 3, 3

func appendProposal(dst []byte, p *report.Proposal) []byte {
	group := func(figure, row int64, isUsedUp bool, cells []string) []string {
		return append([]string{strconv.FormatInt(figure, 10), strconv.FormatInt(row, 10), strconv.FormatBool(isUsedUp)}, cells...)
	}
	row := group(p.Rows, p.Row, false, p.Cells)
	width := len(row) * (1 + mostPartners)
	for _, partner := range p.Partners {
		row = append(row, group(int64(partner.Chance), partner.Row, partner.IsUsedUp, partner.Cells)...)
	}
	return scan.AppendRow(dst, append(row, make([]string, width-len(row))...))
}

func parseProposal(row []string, parts int) (p report.Proposal) {
	for group := range slices.Chunk(row, figuresInGroup+parts) {
		figure, isBlank := strconv.ParseInt(group[0], 10, 64)
		number, _ := strconv.ParseInt(group[1], 10, 64)
		cells := group[figuresInGroup:]
		if p.Cells == nil {
			p = report.Proposal{Rows: figure, Row: number, Cells: cells}
		} else if isBlank == nil {
			partner := report.Partner{Chance: spec.Chance(figure), Row: number, IsUsedUp: group[2] == "true", Cells: cells}
			p.Partners = append(p.Partners, partner)
		}
	}
	return p
}

// Proposals returns up to count of them, from the one numbered first. They have no verdicts: see Book.Mark.
func (f *Found) Proposals(r *task.Runner, first int64, count int) ([]report.Proposal, error) {
	parts := len(f.keys[spec.Left].Columns)
	rows, err := sink.Rows(r, f.proposals, (figuresInGroup+parts)*(1+mostPartners), first, int64(count))
	proposals := make([]report.Proposal, len(rows))
	for i, row := range rows {
		proposals[i] = parseProposal(row, parts)
	}
	return proposals, err
}

// NewBook returns an empty book for the keys that were searched.
func (f *Found) NewBook() *Book { return NewBook(f.keys) }
