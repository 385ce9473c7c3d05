package similar

import "slices"

const (
	// agreeing is a likeness that leaves little doubt.
	agreeing = Unit * 4 / 5
	// fewestJudged is how many candidates get a look, however far they lie behind.
	fewestJudged = 3
)

// Judge scores shortlists closely. It is not safe for concurrent use.
type Judge struct {
	census               *Census
	rater                *Rater
	query, other         side
	letters, partLetters pattern
	counts               []uint16
	lost                 []rune
	pairs                []Pair
	ratings              []Rating
}

// NewJudge prepares a judge for the table that c has counted.
func NewJudge(c *Census) *Judge {
	return &Judge{census: c, rater: fitted.Rater(), pairs: make([]Pair, 0, Shortlist)}
}

// Rate judges a query's finished shortlist. The result is valid until the next call.
func (j *Judge) Rate(query Key, shortlist []Candidate, keyOf func(row uint32) Key) []Rating {
	if j.census.Subject() == Records {
		return j.compareAll(query, shortlist, keyOf)
	}
	return j.rater.Rate(j.Describe(query, shortlist, keyOf))
}

// Describe measures the candidates of a name that have a chance. The result is valid until the next call.
func (j *Judge) Describe(query Key, shortlist []Candidate, keyOf func(row uint32) Key) []Pair {
	j.query.load(j.census, query)
	j.letters.load(j.query.letters)
	j.query.tripleWeight = 0
	for _, feature := range j.query.triples.list {
		j.query.tripleWeight += j.census.weight(j.census.count(feature))
	}
	j.pairs = j.pairs[:0]
	for _, c := range shortlist {
		if len(j.pairs) >= fewestJudged && isFarBehind(c, shortlist[0], j.pairs[0].words >= agreeing) {
			break
		}
		j.pairs = append(j.pairs, Pair{Row: c.Row})
		if last := len(j.pairs) - 1; !j.measure(&j.pairs[last], keyOf(c.Row)) {
			j.pairs = j.pairs[:last]
		}
	}
	for i := range j.pairs {
		*(*[rivalMeasures]int32)(j.pairs[i].Measures[Measures-rivalMeasures:]) = j.measureRivals(&j.pairs[i])
		j.pairs[i].isOtherName = j.pairs[i].isOtherName || j.holdsTwoNames(&j.pairs[i])
	}
	return j.pairs
}

// holdsTwoNames reports whether the query has all of this candidate and, in other words, all of another, as "China, Macao" does.
func (j *Judge) holdsTwoNames(p *Pair) bool {
	return p.isHeld && slices.ContainsFunc(j.pairs, func(rival Pair) bool { return rival.isHeld && rival.found&p.found == 0 })
}

func isFarBehind(c, best Candidate, isBestClose bool) bool {
	factor := uint32(4)
	if isBestClose {
		factor = 2
	}
	return (c.rough^best.rough)&sharesRare != 0 || c.rough&^sharesRare < best.rough&^sharesRare/factor
}

// measureRivals sets a pair against the others. Where many keys have the same words of the query,
// the table is full of near namesakes, and the query may be one more.
func (j *Judge) measureRivals(p *Pair) [rivalMeasures]int32 {
	var triples, words int32
	var foundByRivals uint64
	alike := 0
	for i := range j.pairs {
		if rival := &j.pairs[i]; rival != p {
			triples, words, foundByRivals = max(triples, rival.triples), max(words, rival.words), foundByRivals|rival.found
			if p.found&^rival.found == 0 {
				alike++
			}
		}
	}
	var all, onlyHere, onlyThere int
	for i, t := range j.query.terms {
		all += t.weight
		onlyHere += t.weight * int(p.found&^foundByRivals>>i&1)
		onlyThere += t.weight * int(foundByRivals&^p.found>>i&1)
	}
	return [...]int32{2 * (p.triples - triples), 2 * (p.words - words), flag(alike == 0), upTo(alike, 8), ratio(onlyHere, all), ratio(onlyThere, all)}
}
