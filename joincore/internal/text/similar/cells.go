package similar

// A cell agrees with the other key above the first likeness, and clashes below the second.
const (
	agreeing = Unit * 4 / 5
	clashing = Unit * 3 / 5
)

// cell is the part of a side that came from one column.
type cell struct {
	letters       []rune
	weight, found int
	isExcused     bool
	// A number among words names a thing, while digits alone, as in a date, are easily mistyped.
	hasLostNumber, hasWords bool
	hasLostWord             bool
}

func (s *side) cell(column int) (c cell) {
	from := -1
	for i := range s.words {
		if w, t := &s.words[i], &s.terms[i]; int(w.column) == column {
			if from < 0 {
				from = int(w.from)
			}
			c.letters = s.letters[from:w.to]
			c.weight, c.found = c.weight+t.weight, c.found+t.weight*int(t.credit)/Unit
			c.isExcused = c.isExcused || t.bond == excused
			c.hasWords = c.hasWords || w.role == plain
			c.hasLostWord = c.hasLostWord || t.bond == unbound && w.role == plain
			c.hasLostNumber = c.hasLostNumber || t.bond == unbound && w.role == number
		}
	}
	return c
}

// measureCells describes the aligned pair column by column. All is 0 for a single column.
func (j *Judge) measureCells(columns int) (measures [cellMeasures]int32) {
	if columns == 1 {
		return measures
	}
	var compared, agree, clash, otherNumbers, otherWords int
	least, sum := int32(Unit), int32(0)
	for column := range min(columns, maxColumns) {
		q, o := j.query.cell(column), j.other.cell(column)
		if q.weight == 0 || q.isExcused && q.found == 0 {
			continue
		}
		j.partLetters.load(q.letters)
		likeness := max(ratio(q.found, q.weight), j.partLetters.likeness(o.letters))
		compared, least, sum = compared+1, min(least, likeness), sum+likeness
		if likeness >= agreeing {
			agree++
		} else if likeness < clashing {
			clash++
		}
		if q.hasLostNumber && o.hasLostNumber && q.hasWords {
			otherNumbers++
		}
		if q.hasLostWord && o.hasLostWord {
			otherWords++
		}
	}
	return [...]int32{Unit, least, sum / int32(max(compared, 1)), upTo(agree, 4), upTo(clash, 2), upTo(otherNumbers, 1), upTo(otherWords, 2)}
}
