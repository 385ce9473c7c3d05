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

func (a agreement) doubts() doubtSet {
	var compared, agreed int
	for column := range maxColumns {
		compared += oneIf(a.level(column) > 0)
		agreed += oneIf(a.level(column) > halfShared)
	}
	replaced := doubtSet(a>>replacedShift) & (1<<replacedColumns - 1)
	return replaced | doubtSet(oneIf(compared > 1 && agreed <= 1))<<onOneColumn
}

// doubtCounts has the wholePairs that seem the same: all, and those with each doubt and no other.
type doubtCounts struct {
	all   int64
	alone [onOneColumn + 1]int64
	// onePair is what a pair adds to them.
	onePair int64
}

// harmlessDoubts gives the doubts that true partners are shown to raise. It comes after the learning.
func (l *linkage) harmlessDoubts() (harmless doubtSet) {
	// Within one table, each pair is seen from both its ends.
	counts := doubtCounts{all: int64(len(l.equals)) * wholePair, onePair: wholePair << oneIf(l.job.InOneTable)}
	for _, c := range l.comparisons {
		counts.all += c.same
		doubts := c.agreement.doubts()
		for doubt := range counts.alone {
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
		return !inOneTable && 2*count > d.all
	}
	return 4*count > d.all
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
