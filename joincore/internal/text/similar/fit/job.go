package main

import (
	"math"
	"slices"
	"strings"

	"mrjoin/internal/similartest"
	"mrjoin/joincore/internal/text/similar"
)

// job is a task whose candidates have been found and measured.
type job struct {
	name string
	// weight is how much the job counts in fitting.
	weight    float64
	questions []question
	// partnered counts the queries that have a partner.
	partnered int
	// equal counts the queries with an equal key, and equalRight those whose partner that is.
	equal, equalRight int
}

// question is a query without an equal key.
type question struct {
	pairs []similar.Pair
	// answer is the partner's place in pairs, or -1.
	answer int
}

func (q question) outcome() int {
	if q.answer < 0 {
		return similar.Outcomes - 1
	}
	return int(q.pairs[q.answer].Kind)
}

// questionWeight keeps a large job from drowning the small ones.
func (j job) questionWeight() float64 {
	return j.weight * min(math.Sqrt(300/float64(len(j.questions))), 2)
}

func (j job) rate(rater *similar.Rater) ([][]similar.Rating, similar.Traits) {
	tally := similar.Tally{Equal: int64(j.equal)}
	ratings := make([][]similar.Rating, len(j.questions))
	for i, q := range j.questions {
		ratings[i] = rater.Rate(q.pairs)
		tally.Add(ratings[i])
	}
	return ratings, tally.Traits()
}

func newJob(name string, t similartest.Task, weight float64) job {
	j, isListed := job{name: name, weight: weight}, map[string]bool{}
	for _, key := range t.Reference {
		isListed[strings.Join(key, "\x00")] = true
	}
	finder := similar.NewFinder(similar.Entries(t.Reference))
	judge := similar.NewJudge(finder.Census)
	for i, query := range t.Queries {
		var partner similar.Key
		if t.Partners[i] != similartest.NoPartner {
			partner = t.Reference[t.Partners[i]]
			j.partnered++
		}
		if isListed[strings.Join(query, "\x00")] {
			j.equal++
			if slices.Equal(query, partner) {
				j.equalRight++
			}
			continue
		}
		pairs := slices.Clone(judge.Describe(query, finder.Shortlist(similar.Entry{Key: query}), finder.KeyOf))
		answer := slices.IndexFunc(pairs, func(p similar.Pair) bool { return slices.Equal(finder.KeyOf(p.Row), partner) })
		j.questions = append(j.questions, question{pairs, answer})
	}
	return j
}
