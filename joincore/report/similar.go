package report

import (
	"fmt"

	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Similar counts the left keys that had no equal, or had a verdict. The rows that matched are among Table.Matched.
type Similar struct {
	// Confidence is the least score that was taken. It is 0 where there are only verdicts.
	Confidence float64 `json:"confidence"`
	// SoughtKeys counts the different keys that had no equal.
	SoughtKeys int64 `json:"sought_keys"`
	// Keys and Rows matched by similarity alone.
	Keys int64 `json:"keys"`
	Rows int64 `json:"rows"`
	// ConfirmedKeys and ConfirmedRows matched by a yes.
	ConfirmedKeys int64 `json:"confirmed_keys"`
	ConfirmedRows int64 `json:"confirmed_rows"`
	// UnsureKeys have a candidate that is worth a look, but was not taken.
	UnsureKeys int64 `json:"unsure_keys"`
}

// Sentences tell of the counts. A nil one has none.
func (s *Similar) Sentences() (sentences []string) {
	if s == nil {
		return nil
	}
	if s.SoughtKeys > 0 {
		sentences = append(sentences, fmt.Sprintf("Of %s without an equal, %s matched by similarity (%s, at a confidence of %g), and %s may be worth a look.",
			human.Count(s.SoughtKeys, "left key"), human.Number(s.Keys), human.Count(s.Rows, "row"), s.Confidence, human.Number(s.UnsureKeys)))
	}
	if s.ConfirmedKeys > 0 {
		sentences = append(sentences, fmt.Sprintf("%s matched by the list of pairs (%s).", human.Count(s.ConfirmedKeys, "left key"), human.Count(s.ConfirmedRows, "row")))
	}
	return sentences
}

// WorthALook is the least chance at which a candidate is put up for review.
const WorthALook spec.Chance = 50

// Proposal is a left key without an equal, and its likeliest partners.
type Proposal struct {
	// Cells are the key's in its first row, which Row counts from 0. Rows counts all that have it.
	Cells     []string
	Row, Rows int64
	// Partners has up to three, the best first.
	Partners []Partner
	// Confirmed has the right key's cells if a verdict names the partner, which need not be among Partners.
	Confirmed []string
}

// Partner is a right key that a left one may stand for.
type Partner struct {
	// Cells are the key's in its first row, which Row counts from 0.
	Cells  []string
	Row    int64
	Chance spec.Chance
	// IsConfirmed and IsRefused say that a verdict makes or forbids the pair.
	IsConfirmed, IsRefused bool
	// IsUsedUp says that rows are paired off, and that all of this key's went to left rows with higher scores.
	IsUsedUp bool
}

// Best returns the index of the likeliest partner that is not refused, or -1.
func (p *Proposal) Best() int {
	for i := range p.Partners {
		if !p.Partners[i].IsRefused {
			return i
		}
	}
	return -1
}

// Taken returns the index of the partner that the key gets by similarity, or -1. A confirmed key gets none that way.
func (p *Proposal) Taken(least spec.Chance) int {
	if best := p.Best(); p.Confirmed == nil && best >= 0 && p.Partners[best].Chance >= least && !p.Partners[best].IsUsedUp {
		return best
	}
	return -1
}

// IsUnsure reports whether the key gets no partner, though one is worth a look.
func (p *Proposal) IsUnsure(least spec.Chance) bool {
	best := p.Best()
	return p.Confirmed == nil && best >= 0 && p.Partners[best].Chance >= WorthALook && p.Taken(least) < 0
}
