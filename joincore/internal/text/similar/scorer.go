package similar

import (
	"cmp"
	"slices"
)

// Job is what a Scorer needs to know beside the ratings.
type Job struct {
	Subject Subject
	// ReferenceRows is more than the Row of any of the ReferenceKeys.
	ReferenceRows, ReferenceKeys int64
	// InOneTable says that the queries are the reference keys themselves, each of which may have any number of partners.
	InOneTable bool
}

// Scorer turns ratings into chances, which takes those of the whole job. Their order changes nothing.
type Scorer interface {
	// AddEqual takes a reference key that is the partner of an equal key, and Add the ratings of one query.
	AddEqual(row uint32)
	Add(ratings []Rating)
	// Settle comes after all of those.
	Settle()
	// Chances must then get the same ratings in the same order. It gives the best first.
	Chances(ratings []Rating) []Choice
}

// Choice is a candidate with the chance that it is the same thing, in thousandths from 0 to 999.
type Choice struct {
	Row    uint32
	Chance int
	// IsDoubted says that the chance is held down, as the two differ in a way that often means two things.
	IsDoubted bool
}

func newChoice(row uint32, chance, ceiling int) Choice {
	return Choice{row, min(chance, ceiling), chance > ceiling && ceiling < mostChance}
}

// NewScorer returns one that has seen no ratings.
func NewScorer(job Job) Scorer {
	if job.Subject == Records {
		return newLinkage(job)
	}
	return &nameScorer{inOneTable: job.InOneTable}
}

func bestFirst(choices []Choice) []Choice {
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Chance, a.Chance) })
	return choices
}

type nameScorer struct {
	Tally
	calibration Calibration
	inOneTable  bool
}

func (n *nameScorer) AddEqual(uint32) { n.Equal++ }

func (n *nameScorer) Settle() { n.calibration = fitted.Calibrate(n.Traits()) }

func (n *nameScorer) Chances(ratings []Rating) []Choice {
	if n.inOneTable {
		return n.calibration.chancesApart(ratings)
	}
	return n.calibration.Chances(ratings)
}
