package tidy

import (
	"slices"

	"mrjoin/joincore/internal/text/scan"
)

// search tries several ideas of what a file's totals look like, all in one reading. The bolder ones need more proof.
type search struct {
	// last is the offset of the file's last row, or -1.
	last int64
	// plain takes labelled rows without text of their own, labelled takes all that have a label, and bold takes any row.
	plain, labelled, bold *totalFinder
	outlines              []*outline
	// thin counts the thin rows without a label, and blanks how many of them lack each column.
	thin   int
	blanks [setColumns]int
}

func newSearch(columns int, last int64) *search {
	const deepestOutline = 3
	s := &search{last: last, plain: newTotalFinder(columns), labelled: newTotalFinder(columns), bold: newTotalFinder(columns)}
	for levels := 1; levels <= deepestOutline; levels++ {
		s.outlines = append(s.outlines, &outline{levels: levels, running: newSums(columns)})
	}
	return s
}

func (s *search) startBlock() {
	s.plain.startBlock()
	s.labelled.startBlock()
	s.bold.startBlock()
}

func (s *search) takeLabelled(c *candidate) {
	if c.hasOwnText && !c.isDeclared && c.start != s.last {
		s.plain.running.add(c.figures, 1)
	} else {
		s.plain.take(*c)
	}
	s.labelled.take(*c)
	s.bold.take(*c)
	for _, o := range s.outlines {
		o.takeLabelled(c)
	}
}

func (s *search) takeOther(c *candidate) {
	s.plain.running.add(c.figures, 1)
	s.labelled.running.add(c.figures, 1)
	s.bold.takeUnlabelled(c)
	for _, o := range s.outlines {
		o.take(c)
	}
	if c.blanks != 0 && c.hasAmount {
		s.thin++
	}
	s.countBlanks(c.blanks)
}

func (s *search) countBlanks(blanks columnSet) {
	for ; blanks != 0; blanks &= blanks - 1 {
		s.blanks[blanks.first()]++
	}
}

// judge takes the most cautious idea that leaves no total unexplained.
func (s *search) judge() verdict {
	best := s.labelled.judgeLabelled(s.last)
	if plain := s.plain.judgeLabelled(s.last); unexplained(plain) < unexplained(best) {
		best = plain
	}
	proofs := [][]suspect{s.bold.provedByGrandTotal(s.last, s.thin)}
	for _, o := range s.outlines {
		proofs = append(proofs, o.proved)
	}
	for _, totals := range proofs {
		if totals != nil && !isAmong(best.totals, totals[len(totals)-1]) {
			return verdict{totals, slices.DeleteFunc(best.odd, func(row suspect) bool { return isAmong(totals, row) })}
		}
	}
	return best
}

func unexplained(v verdict) (count int) {
	for _, row := range v.odd {
		if !row.hasOwnText {
			count++
		}
	}
	return count
}

func isAmong(sorted []suspect, row suspect) bool {
	_, found := slices.BinarySearchFunc(sorted, row, byStart)
	return found
}

// thinSums returns the thin rows that are sums but have no label, and are not among those that are left out.
func (s *search) thinSums(totals []suspect) []suspect {
	return slices.DeleteFunc(slices.Clone(s.bold.totals), func(row suspect) bool {
		return !row.isUnlabelled() || row.blanks == 0 || row.isBalance || isAmong(totals, row)
	})
}

// testAgainst finds a column that is blank in some rows and in no others.
func (s *search) testAgainst(rows []suspect) []Test {
	shared := ^columnSet(0)
	for _, row := range rows {
		shared &= row.blanks
	}
	for ; shared != 0; shared &= shared - 1 {
		if s.blanks[shared.first()] == len(rows) {
			return []Test{{Column: shared.first()}}
		}
	}
	return nil
}

// searchTotals reads all rows. It also finds those that repeat a header of several rows.
func (p *Plan) searchTotals(s *search, summed []int) (isWhole bool, _ error) {
	f := p.file
	layout := &f.Head.Layout
	var above copied
	ordinary := &candidate{figures: make([]figure, layout.Columns), repeats: make([]bool, layout.Columns)}
	line := layout.Lines + 1
	records := f.records(layout.Start)
	row := &records.Record
	for number := f.Head.RowsAbove; f.reaches(records.Offset()) && records.Next(); number++ {
		c := p.labelledCandidate(row, &above.Record)
		if slices.Contains(f.Shape.TotalRows, number) {
			c = p.describe(row, &above.Record)
			c.isDeclared = true
		}
		switch {
		case isBlank(row):
			s.startBlock()
		case f.repeatsHeader(row):
			p.Headers.add(line, "")
			p.omitted = append(p.omitted, row.Start)
			s.startBlock()
		case f.Reading.KeepTotals:
		case c != nil:
			c.line = line
			s.takeLabelled(c)
		case p.usual.blanksOf(row) != 0:
			c = p.describe(row, &above.Record)
			c.line = line
			s.takeThin(c, row)
			above.set(row)
		default:
			ordinary.suspect = suspect{start: row.Start, line: line}
			for _, column := range summed {
				ordinary.figures[column] = readFigure(row.Cell(column))
			}
			s.takeOther(ordinary)
			above.set(row)
		}
		line += int64(row.Lines)
	}
	return records.Offset() >= f.end(), records.Err()
}

// takeThin lets a block start after a heading, and with or without an opening balance.
func (s *search) takeThin(c *candidate, row *scan.Record) {
	switch {
	case !c.hasAmount && row.Filled() == 1:
		s.countBlanks(c.blanks)
		s.startBlock()
	case balanceColumn(row) >= 0:
		c.isBalance = true
		s.startBlock()
		s.takeOther(c)
		s.startBlock()
	default:
		s.takeOther(c)
	}
}
