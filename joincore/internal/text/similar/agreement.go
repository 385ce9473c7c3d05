package similar

// agreement says how far two records agree in each aspect, on a scale from 1 up. It has 0 where there is nothing to compare.
type agreement uint64

// The aspects are the columns, and then these.
const (
	codesAspect = maxColumns + iota
	numbersAspect
	// wholeAspect is how alike the records are as one text, whatever their columns. Only it has more than seven levels.
	wholeAspect
	aspects

	levelBits = 3
	// Above the levels, a bit for each column says that it is replaced. The last bit stands for all later columns too.
	replacedShift   = wholeAspect*levelBits + 4
	replacedColumns = 5
	// hasClash marks records that each have words of their own in one column, as twins do.
	hasClash agreement = 1 << 63
	// isOtherVersion marks model numbers that differ only in their last letters. The levels of numbers leave that bit free.
	isOtherVersion agreement = 4 << (numbersAspect * levelBits)
)

// The levels of a column.
const (
	different = 1 + iota
	littleShared
	halfShared
	contained
	nearlySame
	same
)

// The levels of codes and of numbers among words.
const (
	bothHaveOthers = 1 + iota
	oneHasOthers
	commonShared
	rareShared
	// noOthers is the highest for numbers.
	noOthers = commonShared
)

const wholeLevels = 12

func (a agreement) with(aspect, level int) agreement { return a | agreement(level)<<(aspect*levelBits) }

func (a agreement) level(aspect int) int {
	if aspect == wholeAspect {
		return int(a >> (aspect * levelBits) & 15)
	}
	return int(a &^ isOtherVersion >> (aspect * levelBits) & 7)
}

func (a agreement) withReplaced(column int) agreement {
	return a | 1<<(replacedShift+min(column, replacedColumns-1))
}
