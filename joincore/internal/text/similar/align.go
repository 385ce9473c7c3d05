package similar

import (
	"math/bits"
	"slices"
)

// bond is how a word is found again in the other key.
type bond uint8

const (
	unbound bond = iota
	equal
	// joined words are one word in the other key, or the other way round.
	joined
	misspelt
	shortened
	// initial is a letter or an acronym on one side, and whole words on the other.
	initial
	// excused words stand in a column that the other key leaves blank.
	excused
)

// term is what the judge knows of a word.
type term struct {
	count, weight int
	// alphabet has a bit for each letter, to rule out typos cheaply.
	alphabet  uint32
	givenName givenName
	link
}

type link struct {
	bond    bond
	partner int
	// credit is how fully the word is found again, in Units.
	credit int32
}

// side is one key of a pair.
type side struct {
	folded
	terms []term
	// columns has a bit for each cell with a word.
	columns uint32

	triples      featureSet
	tripleWeight int
	cells        [maxColumns]cell
}

func (s *side) load(c *Census, key Key) {
	s.folded.load(key)
	s.triples.loadTriples(&s.folded)
	s.terms, s.columns = s.terms[:0], 0
	for i := range s.words {
		w := &s.words[i]
		t := term{count: c.count(wordFeature(w)), givenName: knownGivenNames[w.hash]}
		if t.count == 0 && isMisspeltLegalForm(s.spell(w)) {
			w.role = legalForm
		}
		t.weight = c.weight(t.count)
		if w.isLight() {
			t.weight = min(t.weight, c.rarest/8)
		}
		for _, r := range s.spell(w) {
			t.alphabet |= 1 << (r & 31)
		}
		s.terms, s.columns = append(s.terms, t), s.columns|1<<w.column
	}
}

func (s *side) isFree(i int) bool { return s.terms[i].bond == unbound }

// align links the words of a and b, the surest bonds first.
func align(a, b *side) {
	for i := range a.terms {
		a.terms[i].link = link{}
	}
	linkEqual(a, b, false)
	if a.columns|b.columns > 1 {
		linkEqual(a, b, true)
	}
	linkJoined(a, b)
	linkJoined(b, a)
	linkAlike(a, b, misspelt)
	linkAcronyms(a, b)
	linkAcronyms(b, a)
	linkAlike(a, b, shortened)
	linkAlike(a, b, initial)
	excuse(a, b)
	excuse(b, a)
}

// bind links a's word i with b's words from j up to end.
func bind(a, b *side, i, j, end int, how bond, credit int32) {
	a.terms[i].link = link{how, j, credit}
	for ; j < end; j++ {
		if b.isFree(j) {
			b.terms[j].link = link{how, i, credit}
		}
	}
}

func linkEqual(a, b *side, acrossColumns bool) {
	for i := range a.words {
		w := &a.words[i]
		// A house number is often the day of a date by chance.
		if !a.isFree(i) || acrossColumns && w.role == number && w.size() < 3 && b.columns&(1<<w.column) != 0 && !hasMoved(a, b, w.column) {
			continue
		}
		for j := range b.words {
			if other := &b.words[j]; other.hash == w.hash && b.isFree(j) && (acrossColumns || other.column == w.column) {
				bind(a, b, i, j, j+1, equal, Unit)
				break
			}
		}
	}
}

// hasMoved reports whether a long word of a's cell stands in another column of b, and none in the same.
func hasMoved(a, b *side, column uint8) (moved bool) {
	for _, w := range a.words {
		for _, other := range b.words {
			if w.column == column && w.hash == other.hash && w.size() > 2 {
				if other.column == column {
					return false
				}
				moved = true
			}
		}
	}
	return moved
}

func linkJoined(a, b *side) {
	for i := range a.words {
		if !a.isFree(i) {
			continue
		}
		letters := a.spell(&a.words[i])
		for j := range b.words {
			from := int(b.words[j].from)
			to := from + len(letters)
			if b.letters[from] != letters[0] || to > len(b.letters) || !slices.Equal(b.letters[from:to], letters) {
				continue
			}
			end := j
			for end < len(b.words) && b.isFree(end) && int(b.words[end].to) <= to {
				end++
			}
			if end > j && int(b.words[end-1].to) == to {
				bind(a, b, i, j, end, joined, Unit)
				break
			}
		}
	}
}

func linkAcronyms(a, b *side) {
	for i := range a.words {
		w := &a.words[i]
		if !a.isFree(i) || w.role == number || w.role == filler || w.size() < 2 || w.size() > 8 {
			continue
		}
		for j := range b.words {
			if end := endOfAcronym(a.spell(w), b, j); end > j {
				bind(a, b, i, j, end, initial, int32(min(w.size()+1, 5))*Unit/6)
				break
			}
		}
	}
}

// endOfAcronym gives the end of the free words from start on that have these initials, or 0.
func endOfAcronym(initials []rune, s *side, start int) int {
	for j := start; j < len(s.words); j++ {
		switch w := &s.words[j]; {
		case s.isFree(j) && s.letters[w.from] == initials[0]:
			initials = initials[1:]
			if len(initials) == 0 {
				return j + 1
			}
		case j == start || w.role != filler:
			return 0
		}
	}
	return 0
}

// linkAlike gives each free word of a the free word of b that suits it best by one sort of bond.
func linkAlike(a, b *side, how bond) {
	for i := range a.words {
		w := &a.words[i]
		if !a.isFree(i) {
			continue
		}
		best, partner := int32(0), 0
		for j := range b.words {
			other := &b.words[j]
			if !b.isFree(j) || w.role == number || other.role == number {
				continue
			}
			short, long := a.spell(w), b.spell(other)
			if len(short) > len(long) {
				short, long = long, short
			}
			var credit int32
			switch {
			case a.terms[i].givenName != nil && b.terms[j].givenName != nil && w.hash != other.hash:
				credit = a.terms[i].givenName.credit(b.terms[j].givenName)
			case how == misspelt:
				credit = typoCredit(short, long, bits.OnesCount32(a.terms[i].alphabet^b.terms[j].alphabet))
			case short[0] == long[0] && w.role != filler && other.role != filler && (len(short) == 1) == (how == initial):
				credit = shortFormCredit(short, long)
			}
			if credit > best {
				best, partner = credit, j
			}
		}
		if best > 0 {
			bind(a, b, i, partner, partner+1, how, best)
		}
	}
}

// typoCredit is 0 for different words. unshared is how many letters of the alphabet only one of them has.
func typoCredit(short, long []rune, unshared int) int32 {
	limit := min(len(long)/3, 3)
	if unshared > 2*limit || len(long)-len(short) > limit {
		return 0
	}
	if n := typos(short, long, limit); n <= limit {
		return Unit - ratio(n, len(long))
	}
	return 0
}

func shortFormCredit(short, long []rune) int32 {
	switch same := commonPrefix(short, long); {
	case len(short) == 1:
		return Unit / 2
	case same == len(short) && same > 2:
		return Unit * 3 / 4
	case same == len(short) || isContraction(short, long):
		return Unit * 5 / 8
	case same > 3 && 10*same >= 7*len(short):
		return Unit / 2
	}
	return 0
}

func excuse(a, b *side) {
	for i := range a.words {
		if a.isFree(i) && b.columns&(1<<a.words[i].column) == 0 {
			a.terms[i].bond = excused
		}
	}
}
