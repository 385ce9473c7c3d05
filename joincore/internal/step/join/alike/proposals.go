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
// where there is none. A group has a figure (the rows, or the chance), a row's number, and the key's cells.
const mostPartners, figuresInGroup = 3, 2

func appendProposal(dst []byte, p *report.Proposal) []byte {
	group := func(figure, row int64, cells []string) []string {
		return append([]string{strconv.FormatInt(figure, 10), strconv.FormatInt(row, 10)}, cells...)
	}
	row := group(p.Rows, p.Row, p.Cells)
	width := len(row) * (1 + mostPartners)
	for _, partner := range p.Partners {
		row = append(row, group(int64(partner.Chance), partner.Row, partner.Cells)...)
	}
	return scan.AppendRow(dst, append(row, make([]string, width-len(row))...))
}

// Proposals returns up to count of them, from the one numbered first. They have no verdicts: see Book.Mark.
func (f *Found) Proposals(r *task.Runner, first int64, count int) ([]report.Proposal, error) {
	size := figuresInGroup + len(f.keys[spec.Left].Columns)
	rows, err := sink.Rows(r, f.proposals, size*(1+mostPartners), first, int64(count))
	proposals := make([]report.Proposal, len(rows))
	for i, row := range rows {
		for group := range slices.Chunk(row, size) {
			figure, isBlank := strconv.ParseInt(group[0], 10, 64)
			number, _ := strconv.ParseInt(group[1], 10, 64)
			if p := &proposals[i]; p.Cells == nil {
				p.Rows, p.Row, p.Cells = figure, number, group[figuresInGroup:]
			} else if isBlank == nil {
				p.Partners = append(p.Partners, report.Partner{Chance: spec.Chance(figure), Row: number, Cells: group[figuresInGroup:]})
			}
		}
	}
	return proposals, err
}

// NewBook returns an empty book for the keys that were searched.
func (f *Found) NewBook() *Book { return NewBook(f.keys) }
