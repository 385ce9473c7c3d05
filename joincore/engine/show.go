package engine

import "mrjoin/joincore/internal/sink/typing"

// Show returns a cell as its workbook showed it, such as 12.5% for 0.125. Any other cell stays as it is.
// That is for people to read: it may be rounded.
func (r *RowSet) Show(column int, cell string) string {
	r.findLooks.Do(func() {
		for column := range r.rows.Count {
			r.looks = append(r.looks, typing.SourcesOf(r.rows.Columns, column).Look())
		}
	})
	return show(r.looks, column, cell)
}

// Show is RowSet.Show for a cell of the preview.
func (p *Preview) Show(column int, cell string) string { return show(p.looks, column, cell) }

func show(looks []*typing.Look, column int, cell string) string {
	if column < 0 || column >= len(looks) {
		return cell
	}
	return looks[column].Show(cell)
}
