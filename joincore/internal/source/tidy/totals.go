package tidy

import (
	"slices"
	"strings"

	"mrjoin/joincore/internal/text/scan"
)

// findTotals decides which rows are totals. last has the file's last rows.
func (p *Plan) findTotals(candidates []*candidate, last []scan.Record) error {
	if isCut, err := p.cutLoneTotal(candidates, last); isCut || err != nil {
		return err
	}
	last = withoutBlankEnd(last)
	s := newSearch(p.file.Head.Layout.Columns, -1)
	if len(last) > 0 {
		s.last = last[len(last)-1].Start
	}
	isWhole, err := p.searchTotals(s, summedColumns(candidates))
	if err != nil {
		return err
	}
	if !isWhole {
		last = nil
	}
	found := s.judge()
	if err := p.doubtTotals(s, found, last); err != nil {
		return err
	}
	for _, row := range found.totals {
		if row.start == s.last {
			// Cutting it off spares a large file from being written again.
			p.file.endAt(row.start)
		} else {
			p.omitted = append(p.omitted, row.start)
		}
	}
	slices.Sort(p.omitted)
	p.Totals, err = p.file.show(found.totals)
	return err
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

// doubtTotals takes note of the rows that are read, though they may be totals.
func (p *Plan) doubtTotals(s *search, found verdict, last []scan.Record) error {
	odd := found.odd
	thin := s.thinSums(found.totals)
	areSubtotals := realSums(thin) > 1 && 2*realSums(thin) >= s.thin
	if len(last) > 0 && p.file.Reading.SkipLast == nil {
		end := summaryStart(s.labelled, found.totals, last)
		if n := len(odd) - 1; n >= 0 && odd[n].start == s.last {
			p.EndsInOtherSum = odd[n].summed == 0 && odd[n].hasAmount && end == len(last)
			end = min(end, len(last)-1)
			odd = odd[:n]
		}
		if n := len(thin) - 1; n >= 0 && thin[n].start == s.last && sumsSeveral(thin[n]) && !areSubtotals {
			end = min(end, len(last)-1)
		}
		if end < len(last) {
			p.doubtEnd(last[end].Start)
		}
	}
	if areSubtotals {
		shown, err := p.file.show(thin)
		if err != nil {
			return err
		}
		p.Doubts = append(p.Doubts, Doubt{UnlabelledSums, shown, s.testAgainst(thin)})
	}
	return p.doubtLabelled(odd)
}

func (p *Plan) doubtLabelled(odd []suspect) (err error) {
	if len(odd) == 0 {
		return nil
	}
	doubt := Doubt{Kind: OddTotals}
	for _, row := range odd {
		records := p.file.wholeRecords(row.start)
		if !records.Next() {
			return records.Err()
		}
		column, _ := labelOf(&records.Record)
		if !doubt.addTest(&records.Record, column) {
			break
		}
	}
	doubt.Lines, err = p.file.show(odd)
	p.Doubts = append(p.Doubts, doubt)
	return err
}

// summaryStart returns the place among the last rows of a few rows below the grand total, such as an average.
// Otherwise it returns their number.
func summaryStart(finder *totalFinder, totals []suspect, last []scan.Record) int {
	const fewRows = 5
	if len(totals) == 0 {
		return len(last)
	}
	latest := totals[len(totals)-1]
	at := slices.IndexFunc(last, func(row scan.Record) bool { return row.Start == latest.start })
	rowsBelow := finder.running.rows - finder.starts[len(finder.starts)-1].rows
	isGrand := latest.isSure() && latest.summed > max(rowsBelow, 1) && latest.summed+fewRows >= finder.running.rows
	if at >= 0 && len(last)-at <= fewRows+1 && isGrand {
		return at + 1
	}
	return len(last)
}

// show reads the first of some rows again.
func (f *File) show(rows []suspect) (shown Lines, err error) {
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
