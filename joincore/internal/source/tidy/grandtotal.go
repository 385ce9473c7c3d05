package tidy

import "mrjoin/joincore/internal/text/scan"

// cutLoneTotal is the quick way for a plain table that ends in a total. If all rows add up to that, none of them
// is a subtotal, so they need only be summed, which the fast reader can do. It reports whether it left the row out.
func (p *Plan) cutLoneTotal(candidates []*candidate, last []scan.Record) (bool, error) {
	f := p.file
	last = withoutBlankEnd(last)
	isReport := f.Shape.TotalRows != nil || f.Head.HeaderRows > 1
	if isReport || f.Reach > 0 || len(candidates) != 1 || len(last) == 0 {
		return false, nil
	}
	c := candidates[0]
	if c.label != bareLabel || c.start != last[len(last)-1].Start {
		return false, nil
	}
	all, lines, isSound := f.sumUpTo(c.start, summedColumns(candidates))
	top := newSums(len(all.columns))
	if found := all.since(&top, c.figures, c.repeats); !isSound || found.rows < 2 || found.equal == 0 || !found.isSum(false) {
		return false, f.Ctx.Err()
	}
	f.endAt(c.start)
	p.Totals.add(f.Head.Layout.Lines+lines+1, textOf(&last[len(last)-1]))
	return true, nil
}

// sumUpTo adds up some columns of the rows before an offset, and counts their lines. A fault is for the run to report.
func (f *File) sumUpTo(end int64, columns []int) (all sums, lines int64, isSound bool) {
	layout := f.Head.Layout
	layout.Trailer = f.Blob.Size() - end
	all = newSums(layout.Columns)
	figures := make([]figure, layout.Columns)
	var text []byte
	reader := scan.Reader{Chunk: 256 << 10}
	reader.Reset(f.Ctx, f.Blob, layout, scan.Split{From: layout.Start, To: end, Exact: true})
	for reader.Next() {
		for _, row := range reader.Rows {
			for _, column := range columns {
				text = scan.AppendText(text[:0], scan.CellAt(reader.Buf, int(row.Start), int(row.End), column))
				figures[column] = readFigure(text)
			}
			all.add(figures, 1)
		}
	}
	return all, reader.Stats.Lines, reader.Err() == nil
}
