package similar

// Relatives are two things that agree in some columns and differ in the others, as the people of one household do. Slips
// strike columns one by one, so the same thing seldom differs in several at once. Where far more pairs differ in one set of
// columns than slips would explain, the rest are taken for relatives.
const (
	// slack is by how much a count may exceed what is expected.
	slack = 2
	// leastShare keeps such pairs worth a look, as people who have moved house look the same.
	leastShare = 0.1
	// mostRenamed is the highest share of duplicates that are thought to differ in the first column, which says who is meant.
	mostRenamed = 0.25
)

// columnSet has a bit for each column.
type columnSet uint16

// differing has the columns in which half or more is not shared.
func (a agreement) differing() (set columnSet) {
	for column := range maxColumns {
		level := a.level(column)
		set |= columnSet(oneIf(level > 0 && level <= halfShared)) << column
	}
	return set
}

// discountRelatives comes after the expectation step. It sets each comparison's share, and takes the relatives out of its count.
func discountRelatives(comparisons []comparison, inOneTable bool) {
	found := map[columnSet]int64{}
	var differing [maxColumns]int64
	var all int64
	for _, c := range comparisons {
		set := c.agreement.differing()
		found[set] += c.same
		believed := int64(float64(c.same) * c.share)
		all += believed
		for column := range differing {
			differing[column] += believed * int64(set>>column&1)
		}
	}
	for i := range comparisons {
		c := &comparisons[i]
		set := c.agreement.differing()
		expected := float64(all)
		for column, count := range differing {
			rate := float64(count) / float64(all+1)
			if column == 0 && inOneTable {
				rate = min(rate, mostRenamed)
			}
			if set>>column&1 == 1 {
				expected *= rate
			}
		}
		// A few pairs show nothing.
		c.share = min(slack*(float64(expected)+wholePair)/float64(found[set]+1), 1)
		c.same = int64(float64(c.same) * c.share)
	}
}
