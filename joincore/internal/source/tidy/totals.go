package tidy

import (
	"slices"
	"strings"

	"mrjoin/joincore/internal/text/scan"
)

// findTotals reads all rows. It also finds those that repeat a header of several rows. last has the file's last rows.
func (p *Plan) findTotals(last []scan.Record, summed []int) error {
	f := p.file
	layout := &f.Head.Layout
	finder := newTotalFinder(layout.Columns)
	var above copied
	figures := make([]figure, layout.Columns)
	line := layout.Lines + 1
	records := f.records(layout.Start)
	row := &records.Record
	for number := f.Head.RowsAbove; f.reaches(records.Offset()) && records.Next(); number++ {
		c := f.candidateOf(row, &above.Record)
		if slices.Contains(f.Shape.TotalRows, number) {
			c = f.describe(row, &above.Record)
			c.isDeclared = true
		}
		switch {
		case isBlank(row):
			finder.startBlock()
		case f.repeatsHeader(row):
			p.Headers.add(line, "")
			p.omitted = append(p.omitted, row.Start)
			finder.startBlock()
		case f.Reading.KeepTotals:
		case c != nil:
			c.line = line
			finder.take(c)
		default:
			for _, column := range summed {
				figures[column] = readFigure(row.Cell(column))
			}
			finder.running.add(figures, 1)
			above.set(row)
		}
		line += int64(row.Lines)
	}
	if records.Err() != nil {
		return records.Err()
	}
	if records.Offset() < f.end() {
		last = nil
	}
	return p.takeTotals(finder, last)
}

func (f *File) repeatsHeader(row *scan.Record) bool {
	return slices.ContainsFunc(f.Head.HeaderText, func(texts []string) bool { return hasTexts(row, texts) })
}

func hasTexts(row *scan.Record, texts []string) bool {
	for column := range max(len(texts), len(row.Cells)) {
		text := ""
		if column < len(texts) {
			text = strings.TrimSpace(texts[column])
		}
		if string(row.Cell(column)) != text {
			return false
		}
	}
	return true
}

func (p *Plan) takeTotals(finder *totalFinder, last []scan.Record) (err error) {
	f := p.file
	for len(last) > 0 && isBlank(&last[len(last)-1]) {
		last = last[:len(last)-1]
	}
	lastStart := int64(-1)
	if len(last) > 0 {
		lastStart = last[len(last)-1].Start
	}
	totals, odd := finder.finish(lastStart)
	for _, row := range totals {
		p.omitted = append(p.omitted, row.start)
	}
	slices.Sort(p.omitted)

	oddEnd := p.summaryStart(finder, totals, last)
	if len(odd) > 0 && odd[len(odd)-1].start == lastStart && f.Reading.SkipLast == nil {
		oddEnd = min(oddEnd, len(last)-1)
		odd = odd[:len(odd)-1]
	}
	if oddEnd < len(last) && f.Reading.SkipLast == nil {
		p.doubtEnd(last[oddEnd].Start)
	}
	if len(totals) > 0 && totals[len(totals)-1].start == lastStart {
		// Cutting it off spares a large file from being written again.
		f.endAt(lastStart)
		p.omitted = p.omitted[:len(p.omitted)-1]
	}
	if p.Totals, err = f.show(totals); err != nil || len(odd) == 0 {
		return err
	}
	if records := f.wholeRecords(odd[0].start); records.Next() {
		p.OddColumn, _ = labelOf(&records.Record)
		p.OddLabel = string(records.Cell(p.OddColumn))
	}
	p.OddTotals, err = f.show(odd)
	return err
}

// summaryStart returns the place among the last rows of a sum without a label, or of a few rows below
// the grand total, such as an average. Otherwise it returns their number.
func (p *Plan) summaryStart(finder *totalFinder, totals []labelled, last []scan.Record) int {
	const fewRows = 5
	if len(totals) > 0 {
		latest := totals[len(totals)-1]
		at := slices.IndexFunc(last, func(row scan.Record) bool { return row.Start == latest.start })
		rowsBelow := finder.running.rows - finder.starts[len(finder.starts)-1].rows
		if at >= 0 && len(last)-at <= fewRows+1 && latest.isSure() && latest.summed > max(rowsBelow, 1) && latest.summed+fewRows >= finder.running.rows {
			return at + 1
		}
	}
	if c := p.file.unlabelledEnd(last); c != nil && !p.file.Reading.KeepTotals && !slices.Contains(p.omitted, c.start) {
		finder.running.add(c.figures, -1)
		if _, summed := finder.blockOf(c); summed > 1 {
			return len(last) - 1
		}
	}
	return len(last)
}

// show reads the first of some rows again.
func (f *File) show(rows []labelled) (shown Lines, err error) {
	for _, row := range rows[:min(len(rows), shownLines)] {
		records := f.wholeRecords(row.start)
		if !records.Next() {
			return shown, records.Err()
		}
		shown.add(row.line, textOf(&records.Record))
	}
	shown.Count = len(rows)
	return shown, nil
}

// wholeRecords also reads what has been cut off the end.
func (f *File) wholeRecords(from int64) *scan.Records {
	layout := f.Head.Layout
	layout.Trailer = 0
	return scan.NewRecords(f.Ctx, f.Blob, &layout, from)
}
