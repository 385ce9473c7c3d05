package similar

// Some differences are no slips: a word of a name or a date is replaced by another, or just one column agrees. Twins,
// namesakes and later tenants look so. They are too few to stand out, so learning takes them for partners, and then finds
// that partners differ so. Such a pair is therefore doubted, unless the job has evidence that relatives cannot have left.
const (
	// onOneColumn is the doubt that follows those of the replaced columns.
	onOneColumn = replacedColumns
	// fewestStrays is how many pairs must have only one column replaced, for it to show that such things happen.
	fewestStrays = 5
)

// doubtSet has a bit for each replaced column, and one for onOneColumn.
type doubtSet uint8

// doubts leaves the harmless ones out. A column that is often replaced speaks against a pair no more than a blank does.
func (a agreement) doubts(harmless doubtSet) doubtSet {
	var agreed, differing int
	for column := range maxColumns {
		switch level := a.level(column); {
		case level > halfShared:
			agreed++
		case level > 0 && harmless>>min(column, replacedColumns-1)&1 == 0:
			differing++
		}
	}
	replaced := doubtSet(a>>replacedShift) & (1<<replacedColumns - 1)
	isOnOneColumn := agreed <= 1 && agreed+differing > 1
	return (replaced | doubtSet(oneIf(isOnOneColumn))<<onOneColumn) &^ harmless
}

// doubtCounts has the wholePairs that seem the same: those that could raise each doubt, and those that raise it and no other.
type doubtCounts struct {
	compared, alone [onOneColumn + 1]int64
	// onePair is what a pair adds to them.
	onePair int64
}

// harmlessDoubts gives the doubts that true partners are shown to raise. It comes after the learning.
func (l *linkage) harmlessDoubts() (harmless doubtSet) {
	// Within one table, each pair is seen from both its ends.
	counts := doubtCounts{onePair: wholePair << oneIf(l.job.InOneTable)}
	for doubt := range counts.compared {
		counts.compared[doubt] = int64(len(l.equals)) * wholePair
	}
	for _, c := range l.comparisons {
		doubts := c.agreement.doubts(0)
		// Where cells are blank, one replaced column leaves just one that agrees. That is no second doubt, unless the name is replaced.
		if replaced := doubts &^ (1 << onOneColumn); replaced > 1 {
			doubts = replaced
		}
		for doubt := range counts.alone {
			isBlank := doubt < replacedColumns-1 && c.agreement.level(doubt) == 0
			counts.compared[doubt] += c.same * int64(oneIf(!isBlank))
			counts.alone[doubt] += c.same * int64(oneIf(doubts == 1<<doubt))
		}
	}
	for doubt := range counts.alone {
		harmless |= doubtSet(oneIf(counts.isUsual(doubt, l.job.InOneTable) || counts.isScattered(doubt))) << doubt
	}
	return harmless
}

// isUsual reports whether so many partners differ so that it is the way of the tables, as when each has its own wording.
// The first column says who is meant, so it takes more there, and one table has no second wording.
func (d *doubtCounts) isUsual(doubt int, inOneTable bool) bool {
	count := d.alone[doubt]
	if count < enoughPairs*d.onePair {
		return false
	}
	if doubt == 0 {
		return !inOneTable && 2*count > d.compared[doubt]
	}
	return 4*count > d.compared[doubt]
}

// isScattered reports whether three other columns are replaced at least half as often. Errors strike anywhere, and kinship does not.
func (d *doubtCounts) isScattered(doubt int) bool {
	var columns int
	var sum int64
	for column, count := range d.alone[:replacedColumns] {
		sum += count
		columns += oneIf(column != doubt && count >= fewestStrays*d.onePair && 2*count >= d.alone[doubt])
	}
	return columns >= 3 && sum >= enoughPairs*d.onePair
}
