package alike

import (
	"hash/maphash"
	"slices"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// A verdict on records lapses when one of their cells changes, such as a price.
// Such a record is judged afresh, so the user must hear of it.

// JudgedRecords numbers those of one table that have a verdict. It knows each whole, and without any one similar cell but the first.
type JudgedRecords struct {
	book *Book
	side spec.Side
	seed maphash.Seed
	// choices has each list of parts that some verdicts are on.
	choices [][]int
	numbers map[uint64]int
}

// NewJudgedRecords takes those on one side of the verdicts, or on both for duplicates. Every task numbers them alike.
func NewJudgedRecords(book *Book, sets []VerdictSet, sides ...spec.Side) *JudgedRecords {
	j := &JudgedRecords{book: book, side: sides[0], seed: maphash.MakeSeed(), numbers: map[uint64]int{}}
	for _, set := range sets {
		parts := slices.Compact(slices.Sorted(slices.Values(set.Parts)))
		if len(j.changeable(parts)) == 0 {
			continue
		}
		if !slices.ContainsFunc(j.choices, func(known []int) bool { return slices.Equal(known, parts) }) {
			j.choices = append(j.choices, parts)
		}
		for _, verdict := range set.Verdicts {
			for _, side := range sides {
				cells := [...][]string{spec.Left: verdict.Left, spec.Right: verdict.Right}[side]
				j.add(j.formsOf(book.Spread(set.Parts, cells)), parts)
			}
		}
	}
	return j
}

// changeable lists the similar parts but the first, which says who is meant.
func (j *JudgedRecords) changeable(parts []int) []int {
	first, _ := slices.BinarySearch(parts, j.book.similarFrom)
	return parts[min(first+1, len(parts)):]
}

func (j *JudgedRecords) formsOf(cells []string) []string {
	forms := j.book.Forms(j.side, cells)
	for part := j.book.similarFrom; part < len(forms); part++ {
		forms[part] = Folded(forms[part])
	}
	return forms
}

const noPart = -1

func (j *JudgedRecords) hash(forms []string, parts []int, without int) uint64 {
	own := make([]string, len(forms))
	for _, part := range parts {
		own[part] = "=" + forms[part]
	}
	if without != noPart {
		own[without] = "?"
	}
	return maphash.String(j.seed, keys.JoinParts(own))
}

func (j *JudgedRecords) add(forms []string, parts []int) {
	whole := j.hash(forms, parts, noPart)
	if _, isKnown := j.numbers[whole]; isKnown {
		return
	}
	number := len(j.numbers)
	j.numbers[whole] = number
	for _, part := range j.changeable(parts) {
		j.numbers[j.hash(forms, parts, part)] = number
	}
}

// See notes a key of the table.
func (j *JudgedRecords) See(cells []string, seen *RecordsSeen) {
	for _, parts := range j.choices {
		forms := j.formsOf(cells)
		if number, isJudged := j.numbers[j.hash(forms, parts, noPart)]; isJudged {
			seen.Whole = append(seen.Whole, number)
			continue
		}
		for _, part := range j.changeable(parts) {
			if number, isJudged := j.numbers[j.hash(forms, parts, part)]; isJudged {
				seen.Changed = append(seen.Changed, changedRecord{number, part, cells[j.book.similarFrom]})
			}
		}
	}
}

// RecordsSeen are the judged records that a table has, and those that it has with one cell changed.
type RecordsSeen struct {
	Whole   []int           `json:",omitempty"`
	Changed []changedRecord `json:",omitempty"`
}

type changedRecord struct {
	// Part is the one that differs, and Name is the first similar cell.
	Number, Part int
	Name         string
}

func (s *RecordsSeen) add(more *RecordsSeen) {
	s.Whole = append(s.Whole, more.Whole...)
	s.Changed = append(s.Changed, more.Changed...)
}

// WarnOfLapsed tells of the judged records that a table has only in a changed form.
func (s *RecordsSeen) WarnOfLapsed(c *step.Context, t *input.Table) {
	lapsed := map[int]bool{}
	for _, record := range s.Changed {
		lapsed[record.Number] = true
	}
	for _, number := range s.Whole {
		delete(lapsed, number)
	}
	var first *changedRecord
	for i, record := range s.Changed {
		if lapsed[record.Number] && (first == nil || record.Number < first.Number) {
			first = &s.Changed[i]
		}
	}
	if first == nil {
		return
	}
	c.Warn("Verdicts no longer hold for %s of %s, as a cell has changed, such as the %s of %s. "+
		"Judge those again, or delete that column from both sides of the list of pairs.",
		human.Count(len(lapsed), "record"), t.Label, human.Quote(t.Named.Name(t.Key.Columns[first.Part])), human.Quote(first.Name))
}
