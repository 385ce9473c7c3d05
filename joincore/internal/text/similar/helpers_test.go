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
	answers := make([]answer, len(queries))
	for i, choices := range Match(Entries(reference), Entries(queries), 0) {
		if len(choices) > 0 {
			answers[i] = answer{reference[choices[0].Row], choices[0].Chance}
		}
	}
	return answers
}

func textOf(keys []Key) (size int64) {
	for _, key := range keys {
		size += textBytes(key)
	}
	return size
}

func indexOf(census *Census, keys []Key) *Index {
	return NewIndex(census, slices.Values(Entries(keys)), len(keys), textOf(keys))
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
