package similar

import "slices"

// Measures is how many figures describe a pair.
const Measures = 2*sideMeasures + pairMeasures + rivalMeasures

const (
	sideMeasures  = 20
	pairMeasures  = 25
	rivalMeasures = 6
)

// shortWord is the most letters of a word that two slips may well turn into another.
const shortWord = 8

// Kind is how far apart the two keys of a pair are. Jobs differ much in how many true pairs are of each kind.
type Kind uint8

const (
	// Respelt keys have the same words, but for typos and short forms.
	Respelt Kind = iota
	// Extended keys have extra words on one side.
	Extended
	// Reworded keys each have words that the other lacks.
	Reworded
	// Kinds is how many kinds there are.
	Kinds
)

// Pair is a candidate as the network sees it.
type Pair struct {
	Row  uint32
	Kind Kind
	// Measures are in Units, and lie about between -1 and 1.
	Measures [Measures]int32

	// isOtherNumber is set if the names differ in a number, or are different codes.
	isOtherNumber bool
	// isOtherName is set if they each start with a word of their own, as "Acme Foods" and "Orion Foods" do,
	// or are lone words more than a slip apart, as "Austria" and "Australia" are, or have different given names,
	// or if only one says "excluding" or the like.
	isOtherName bool
	// isHeld is set if the query has every word of the candidate, outside brackets.
	isHeld bool
	// hasSlip is set if a word is misspelt or shortened.
	hasSlip bool
	// The rest is for comparing a pair with its rivals. found has a bit for each word of the query.
	found          uint64
	triples, words int32
}

// summary is what became of one side's words. Its figures are weights, unless they are named otherwise.
type summary struct {
	all, found, equal       int
	main, mainFound         int
	rarestFound, rarestLost int
	lost, lostCommon        int
	// lostEarly counts the lost words that a found one follows.
	lostEarly                   int
	lostUnknown                 int
	lostCount, lostAsideCount   int
	lostLightCount              int
	hasLostNumber, hasLostLegal bool
	hasLostLetter, hasNumber    bool
	// lostBare counts the lost words that no bracket, comma or filler sets off from the name.
	lostBare int
	// first and last are the credits of the outermost words that are neither light nor aside.
	first, last int32
}

func summarize(s *side) (sum summary) {
	isSetOff := false
	for i := range s.words {
		w, t := &s.words[i], &s.terms[i]
		if t.bond == excused {
			continue
		}
		found := t.weight * int(t.credit) / Unit
		sum.all, sum.found, sum.rarestFound = sum.all+t.weight, sum.found+found, max(sum.rarestFound, found)
		if t.credit == Unit {
			sum.equal += t.weight
			sum.hasNumber = sum.hasNumber || w.role == number
		}
		if !w.isAside && !w.isLight() {
			if sum.main == 0 {
				sum.first = t.credit
			}
			sum.main, sum.mainFound, sum.last = sum.main+t.weight, sum.mainFound+found, t.credit
		}
		if t.bond == unbound {
			isSetOff = isSetOff || w.followsComma || w.role == filler
			sum.lostBare += oneIf(!isSetOff && !w.isAside && !w.isLight())
			sum.addLost(w, t)
		} else if !w.isLight() {
			sum.lostEarly, isSetOff = sum.lostCount, false
		}
	}
	return sum
}

func (sum *summary) addLost(w *word, t *term) {
	switch {
	case w.isLight():
		sum.lostLightCount++
		sum.hasLostLegal = sum.hasLostLegal || w.role == legalForm
		return
	case w.isAside:
		sum.lostAsideCount++
	default:
		sum.lostCount++
	}
	sum.rarestLost = max(sum.rarestLost, t.weight)
	sum.hasLostNumber = sum.hasLostNumber || w.role == number
	sum.hasLostLetter = sum.hasLostLetter || w.role == plain && w.size() == 1
	sum.lost += t.weight
	if t.count <= 1 {
		sum.lostUnknown += t.weight
	} else if t.count >= 8 {
		sum.lostCommon += t.weight
	}
}

func (s *side) hasFoundAside() bool {
	for i := range s.words {
		if !s.isFree(i) && s.words[i].isAside {
			return true
		}
	}
	return false
}

func (s *side) hasLostNegation() bool {
	for i := range s.words {
		if s.isFree(i) && negations[s.words[i].hash] {
			return true
		}
	}
	return false
}

func (sum *summary) hasLost() bool { return sum.lostCount+sum.lostAsideCount > 0 }

func (sum *summary) measures(rarest int, sharedTriples int32) [sideMeasures]int32 {
	return [...]int32{
		sharedTriples,
		ratio(sum.found, sum.all),
		ratio(sum.equal, sum.all),
		ratio(sum.mainFound, sum.main),
		ratio(sum.rarestLost, rarest),
		ratio(sum.lostUnknown, sum.all),
		upTo(sum.all, 8*rarest),
		upTo(sum.lostCount, 4),
		flag(sum.lostCount > 0),
		flag(sum.lostAsideCount > 0),
		upTo(sum.lostLightCount, 2),
		flag(sum.hasLostNumber),
		flag(sum.hasLostLetter),
		upTo(sum.lost, 3*rarest),
		ratio(sum.lostCommon, sum.lost),
		upTo(sum.lostEarly, 2),
		flag(sum.lostBare > 0),
		upTo(sum.lostBare, 3),
		sum.first,
		sum.last,
	}
}

// bonds is how the query's words are linked.
type bonds struct {
	found uint64
	// A misspelt word that the table knows may well be another word.
	unknownTypos, knownTypos int
	shortened, initials      int
	// breaks counts the links that do not follow the one before, and reversals those that go back.
	links, breaks, reversals int
	// hasReplaced is set if free words stand in the same place on both sides.
	hasReplaced bool
}

func countBonds(query, other *side) (b bonds) {
	next := 0
	for i, t := range query.terms {
		switch t.bond {
		case unbound:
			b.hasReplaced = b.hasReplaced || next < len(other.words) && other.isFree(next) && !query.words[i].isLight() && !other.words[next].isLight()
			continue
		case excused:
			continue
		case misspelt:
			if 4*t.count < other.terms[t.partner].count+3 {
				b.unknownTypos++
			} else {
				b.knownTypos++
			}
		case shortened:
			b.shortened++
		case initial:
			b.initials++
		}
		if t.partner != next {
			b.breaks++
		}
		if t.partner < next-1 {
			b.reversals++
		}
		b.found, b.links, next = b.found|1<<i, b.links+1, t.partner+1
	}
	return b
}

// sharedTriples gives the number and weight of the triples that both sides have.
func (j *Judge) sharedTriples() (count, weight int) {
	j.other.tripleWeight = 0
	j.counts = j.census.counts(j.counts, j.other.triples.list)
	for i, feature := range j.other.triples.list {
		w := j.census.weight(int(j.counts[i]))
		_, isShared := j.query.triples.find(feature)
		j.other.tripleWeight, count, weight = j.other.tripleWeight+w, count+oneIf(isShared), weight+w*oneIf(isShared)
	}
	return count, weight
}

// likenessOfLost compares what is left of both sides, which may be the same words badly spelt.
func (j *Judge) likenessOfLost() int32 {
	j.lost = j.query.appendLost(j.lost[:0])
	j.partLetters.load(j.lost)
	j.lost = j.other.appendLost(j.lost[:0])
	return j.partLetters.likeness(j.lost)
}

func (s *side) appendLost(dst []rune) []rune {
	for i := range s.words {
		if w := &s.words[i]; s.isFree(i) && w.role == plain {
			dst = append(dst, s.spell(w)...)
		}
	}
	return dst
}

// measure describes the query and a candidate, all but their rivals. It reports whether they have anything in common.
func (j *Judge) measure(p *Pair, key Key) bool {
	query, other, rarest := &j.query, &j.other, j.census.rarest
	other.load(j.census, key)
	align(query, other)
	q, o, b := summarize(query), summarize(other), countBonds(query, other)
	tripleCount, tripleWeight := j.sharedTriples()
	likeness := j.letters.likeness(other.letters)

	p.found = b.found
	p.isHeld = b.links > 0 && !o.hasLost() && !query.hasFoundAside()
	codesDiffer := j.census.Subject() == Codes && query.isBareCode() && query.codes.areNeighbours(&other.codes)
	p.isOtherNumber = q.hasLostNumber && o.hasLostNumber || codesDiffer
	lostLikeness := j.likenessOfLost()
	leadsDiffer := q.main > 0 && o.main > 0 && q.first+o.first == 0 && lostLikeness < Unit/2
	loneWordsDiffer := len(query.words) == 1 && len(other.words) == 1 && len(query.letters) <= shortWord && typos(query.letters, other.letters, 1) > 1
	givenNamesDiffer := query.hasLostGivenName() && other.hasLostGivenName()
	p.isOtherName = leadsDiffer || loneWordsDiffer || givenNamesDiffer || query.hasLostNegation() || other.hasLostNegation()
	p.hasSlip = b.unknownTypos+b.shortened > 0
	p.triples, p.words = ratio(2*tripleWeight, query.tripleWeight+other.tripleWeight), ratio(q.found+o.found, q.all+o.all)
	if q.hasLost() && o.hasLost() {
		p.Kind = Reworded
	} else if q.hasLost() || o.hasLost() {
		p.Kind = Extended
	}
	ofQuery, ofOther := q.measures(rarest, ratio(tripleWeight, query.tripleWeight)), o.measures(rarest, ratio(tripleWeight, other.tripleWeight))
	ofPair := [pairMeasures]int32{
		p.triples,
		ratio(2*tripleCount, len(query.triples.list)+len(other.triples.list)),
		likeness,
		lostLikeness,
		flag(q.mainFound == q.main && o.mainFound == o.main),
		flag(slices.Equal(query.letters, other.letters)),
		ratio(commonPrefix(query.letters, other.letters), min(len(query.letters), len(other.letters))),
		upTo(min(q.found, o.found), 4*rarest),
		ratio(o.rarestFound, rarest),
		ratio(min(q.rarestLost, o.rarestLost), rarest),
		flag(p.Kind == Respelt),
		flag(p.Kind == Reworded),
		flag(q.lostCount > 0 && o.lostCount > 0),
		flag(q.lostAsideCount > 0 && o.lostAsideCount > 0),
		flag(q.hasLostNumber && o.hasLostNumber),
		flag(q.hasLostLegal && o.hasLostLegal),
		flag(q.hasNumber),
		flag(b.hasReplaced),
		upTo(b.unknownTypos, 2),
		upTo(b.knownTypos, 2),
		upTo(b.shortened, 2),
		upTo(b.initials, 2),
		ratio(b.breaks, b.links),
		upTo(b.reversals, 2),
		upTo(rarest, 18*16),
	}
	rest := p.Measures[:]
	for _, part := range [...][]int32{ofQuery[:], ofOther[:], ofPair[:]} {
		rest = rest[copy(rest, part):]
	}
	return likeness > 0 || p.triples > 0 || b.links > 0
}
