package similar

import (
	"slices"

	"mrjoin/internal/similartest"
)

func keysOf(names ...string) (keys []Key) {
	for _, name := range names {
		keys = append(keys, Key{name})
	}
	return keys
}

func censusOf(reference []Key) *Census {
	census := NewCensus(len(reference[0]), int64(len(reference)))
	for _, key := range reference {
		census.Add(key)
	}
	return census
}

// answer is a query's best candidate, if it has one.
type answer struct {
	key    Key
	chance int
}

// match runs a whole job.
func match(reference, queries []Key) []answer {
	census := censusOf(reference)
	index, judge := NewIndex(census, reference), NewJudge(census)
	var tally Tally
	var shortlist []Candidate
	ratings := make([][]Rating, len(queries))
	for i, query := range queries {
		shortlist = index.Search(query, shortlist)
		ratings[i] = judge.Rate(query, shortlist)
		tally.Add(ratings[i])
	}
	calibration, answers := tally.Calibrate(), make([]answer, len(queries))
	for i, rated := range ratings {
		if len(rated) > 0 {
			answers[i] = answer{rated[0].Key, calibration.Chances(rated)[0]}
		}
	}
	return answers
}

func isRight(t similartest.Task, query int, a answer) bool {
	return t.Partners[query] != similartest.NoPartner && slices.Equal(a.key, t.Reference[t.Partners[query]])
}

type counts struct{ partnered, taken, right float64 }

func (c *counts) add(t similartest.Task, answers []answer, confidence int) {
	for i, a := range answers {
		if t.Partners[i] != similartest.NoPartner {
			c.partnered++
		}
		if a.key != nil && a.chance >= confidence {
			if c.taken++; isRight(t, i, a) {
				c.right++
			}
		}
	}
}

func (c counts) precision() float64 { return c.right / c.taken }
func (c counts) recall() float64    { return c.right / c.partnered }
func (c counts) f1() float64        { return 2 * c.right / (c.taken + c.partnered) }
