package tidy

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/text/scan"
)

// findBlocks looks for first columns that have a label in a block's first row, and blanks in the rest.
func (p *Plan) findBlocks(rows []scan.Record) (columns []int) {
	f := p.file
	rows = slices.DeleteFunc(slices.Clone(rows), func(row scan.Record) bool {
		return p.isOmitted(&row) || isBlank(&row) || row.Start >= f.end()
	})
	for column := f.Head.Margin; column < f.Head.Layout.Columns-1 && len(rows) > 2; column++ {
		isMerged := slices.ContainsFunc(p.merges, func(merge scan.Area) bool { return merge.Left == column })
		if !hasBlocks(rows, column, p.Totals.Count > 1) {
			break
		}
		if !isMerged && !slices.Contains(p.fillDown, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

func hasBlocks(rows []scan.Record, column int, hasSubtotals bool) bool {
	var label []byte
	labels, blanks, blocks := 0, 0, 0
	for i := range rows {
		text := rows[i].Cell(column)
		startsOuterBlock := column > 0 && len(rows[i].Cell(column-1)) > 0
		switch {
		case len(text) > 0 && bytes.Equal(text, label) && !startsOuterBlock:
			return false
		case bytes.ContainsAny(text, ".,") && isAmount(text):
			// Money paid out is blank where money came in, and filling it down would invent amounts.
			return false
		case len(text) > 0:
			label = text
			labels++
		case label == nil, startsOuterBlock && rows[i].Filled() > column:
			// The label above belongs to another block.
			return false
		default:
			blanks++
			if len(rows[i-1].Cell(column)) > 0 {
				blocks++
			}
		}
	}
	// A key that is missing now and then is no label.
	return labels > 1 && (blanks >= labels || hasSubtotals && (blocks > 1 || 2*blanks >= labels))
}
