package similar

import (
	"math"
	"slices"
)

// leastLikeness is what two records must have as one text, in Units, to be worth keeping as candidates.
const leastLikeness = Unit / 10

// longestName is the most words that a cell has if it is taken for a name.
const longestName = 4

// cell is the part of a side that came from one column.
type cell struct {
	letters       []rune
	weight, found int
	words         int
	// A number among words names a thing, while digits alone, as in a date, are easily mistyped.
	hasLostNumber, hasWords bool
	hasLostWord, hasNumber  bool
}

// loadCells sums the aligned words up by column.
func (s *side) loadCells() {
	clear(s.cells[:])
	for i := range s.words {
		w, t := &s.words[i], &s.terms[i]
		c := &s.cells[w.column]
		c.letters = s.letters[int(w.from)-len(c.letters) : w.to]
		c.words += oneIf(!w.isLight())
		c.weight += t.weight
		c.found += t.weight * int(t.credit) / Unit
		c.hasNumber = c.hasNumber || w.role == number
		c.hasWords = c.hasWords || w.role == plain
		c.hasLostWord = c.hasLostWord || t.bond == unbound && w.role == plain
		c.hasLostNumber = c.hasLostNumber || t.bond == unbound && w.role == number
	}
}

// loadRecord is load, with the triples of codes among the others.
func (s *side) loadRecord(c *Census, key Key) {
	s.load(c, key)
	s.codes.addTo(&s.triples)
}

// compareAll rates the candidates of a record.
func (j *Judge) compareAll(query Key, shortlist []Candidate, keyOf func(row uint32) Key) []Rating {
	j.query.loadRecord(j.census, query)
	_, queryNorm := j.squaredWeights(&j.query)
	j.ratings = j.ratings[:0]
	for _, c := range shortlist[:min(len(shortlist), MostRatings)] {
		// Within one table there are no rivals to tell apart, so fewer candidates get a look.
		if len(j.ratings) >= fewestJudged && isFarBehind(c, shortlist[0], j.census.InOneTable) {
			break
		}
		key := keyOf(c.Row)
		j.other.loadRecord(j.census, key)
		shared, norm := j.squaredWeights(&j.other)
		cosine := int(float64(shared*Unit) / math.Sqrt(float64(queryNorm*norm+1)))
		align(&j.query, &j.other)
		if likeness := (cosine + j.shareOfWords()) / 2; likeness >= leastLikeness {
			whole := 1 + min(likeness*wholeLevels/Unit, wholeLevels-1)
			j.ratings = append(j.ratings, Rating{Row: c.Row, agreement: j.compare(query, key).with(wholeAspect, whole)})
		}
	}
	return j.ratings
}

// squaredWeights sums those of a side's triples that the query has too, and of all.
func (j *Judge) squaredWeights(s *side) (shared, all int64) {
	j.counts = j.census.counts(j.counts, s.triples.list)
	for i, feature := range s.triples.list {
		weight := int64(j.census.weight(int(j.counts[i])))
		_, isShared := j.query.triples.find(feature)
		shared += weight * weight * int64(oneIf(isShared))
		all += weight * weight
	}
	return shared, all
}

// shareOfWords is the geometric mean of how much of each side is found in the other.
func (j *Judge) shareOfWords() int {
	q, o := summarize(&j.query), summarize(&j.other)
	return int(root(uint32(ratio(q.found, q.all) * ratio(o.found, o.all))))
}

// compare takes the aligned records.
func (j *Judge) compare(query, other Key) (a agreement) {
	j.query.loadCells()
	j.other.loadCells()
	var queryHasOthers, otherHasOthers bool
	for column := range min(len(query), maxColumns) {
		q, o := &j.query.cells[column], &j.other.cells[column]
		if q.weight == 0 || o.weight == 0 {
			continue
		}
		if j.census.makeup.holdsAmounts(column) {
			a = a.with(column, amountLevel(query[column], other[column]))
			continue
		}
		level := j.textLevel(q, o)
		dateParts := -1
		if level < same && q.hasLostNumber && o.hasLostNumber {
			dateParts = partsApart(query[column], other[column])
		}
		if dateParts == 0 {
			a = a.with(column, same)
			continue
		}
		a = a.with(column, level)
		if q.hasWords || o.hasWords {
			queryHasOthers = queryHasOthers || q.hasLostNumber
			otherHasOthers = otherHasOthers || o.hasLostNumber
		}
		if level < nearlySame && (level == different || q.hasLostWord && o.hasLostWord || q.hasLostNumber && o.hasLostNumber) {
			a |= hasClash
		}
		if len(query) > 1 && (level < same && q.hasOwnName() && o.hasOwnName() || level < nearlySame && dateParts > 1) {
			a = a.withReplaced(column)
		}
	}
	if j.query.codes.areVersions(&j.other.codes) {
		a |= isOtherVersion
	}
	return a.with(codesAspect, j.codesLevel()).with(numbersAspect, noOthers-oneIf(queryHasOthers)-oneIf(otherHasOthers))
}

// hasOwnName reports whether a cell is a name with a word that is no slip, short form or initial of one in the other record.
// That would say little in a long title, or in an address, which one person may well change.
func (c *cell) hasOwnName() bool { return c.hasLostWord && !c.hasNumber && c.words <= longestName }

// textLevel counts a word that stands in another column as found.
func (j *Judge) textLevel(q, o *cell) int {
	ofQuery, ofOther := ratio(q.found, q.weight), ratio(o.found, o.weight)
	switch least := min(ofQuery, ofOther); {
	case least == Unit || slices.Equal(q.letters, o.letters):
		return same
	case least >= Unit*3/4 || max(len(q.letters), len(o.letters)) > 3 && typos(q.letters, o.letters, 1) <= 1:
		return nearlySame
	}
	j.partLetters.load(q.letters)
	switch {
	case max(ofQuery, ofOther, j.partLetters.likeness(o.letters)) > agreeing:
		return contained
	case ofQuery+ofOther >= Unit:
		return halfShared
	case ofQuery+ofOther >= Unit*2/5:
		return littleShared
	}
	return different
}

// amountLevel goes by the ratio. A price of 0 mostly stands for none.
func amountLevel(one, other string) int {
	a, isAmount := readAmount(one)
	b, isOtherAmount := readAmount(other)
	if !isAmount || !isOtherAmount || a.Sign() == 0 || b.Sign() == 0 {
		return 0
	}
	if a.Compare(b) == 0 {
		return same
	}
	share := min(a.Float()/b.Float(), b.Float()/a.Float())
	level := different
	for _, least := range [...]float64{0.25, 0.5, 0.75, 0.9} {
		level += oneIf(share > least)
	}
	return level
}

// partsApart counts in how many of year, month and day two dates differ. It gives -1 for other cells.
func partsApart(one, other string) (parts int) {
	day, isDay := readDay(one)
	if !isDay {
		return -1
	}
	otherDay, isDay := readDay(other)
	if !isDay {
		return -1
	}
	for i := range day {
		parts += oneIf(day[i] != otherDay[i])
	}
	return parts
}

func (j *Judge) codesLevel() int {
	queryFound, queryHasOthers := j.findCodes(&j.query.codes, &j.other.codes)
	otherFound, otherHasOthers := j.findCodes(&j.other.codes, &j.query.codes)
	switch found := max(queryFound, otherFound); {
	case 4*found > 3*j.census.rarest:
		return rareShared
	case queryHasOthers && otherHasOthers:
		return bothHaveOthers
	case found > 0:
		return commonShared
	case queryHasOthers || otherHasOthers:
		return oneHasOthers
	}
	return 0
}

// findCodes gives the weight of the rarest code that stands in the other key too, and whether any does not.
func (j *Judge) findCodes(own, other *codes) (rarest int, hasOthers bool) {
	for _, code := range own.list {
		if other.holds(code) {
			rarest = max(rarest, j.census.weight(j.census.count(codeFeature(code))))
		} else {
			hasOthers = true
		}
	}
	return rarest, hasOthers
}
