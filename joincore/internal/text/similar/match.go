package similar

import "slices"

// Match runs a whole job in memory, and gives the choices of each query. equalKeys counts further queries that had an equal.
// The rows of the reference must be its places.
func Match(reference, queries []Entry, equalKeys int64) [][]Choice {
	finder := NewFinder(reference)
	judge := NewJudge(finder.Census)
	scorer := NewScorer(Job{Subject: finder.Census.Subject(), ReferenceRows: int64(len(reference)), ReferenceKeys: int64(len(reference))})
	if names, ok := scorer.(*nameScorer); ok {
		names.Equal = equalKeys
	}
	ratings := make([][]Rating, len(queries))
	for i, query := range queries {
		ratings[i] = slices.Clone(judge.Rate(query.Key, finder.Shortlist(query), finder.KeyOf))
		scorer.Add(ratings[i])
	}
	scorer.Settle()
	choices := make([][]Choice, len(queries))
	for i := range queries {
		choices[i] = scorer.Chances(ratings[i])
	}
	return choices
}

// Finder searches a reference table that is all in memory.
type Finder struct {
	Census    *Census
	reference []Entry
	index     *Index
	planner   *Planner
}

// NewFinder takes at least one key. Their rows must be their places.
func NewFinder(reference []Entry) *Finder {
	census := NewCensus(len(reference[0].Key), int64(len(reference)))
	var text int64
	for _, entry := range reference {
		census.Add(entry.Key)
		text += textBytes(entry.Key)
	}
	return &Finder{census, reference, NewIndex(census, slices.Values(reference), len(reference), text), NewPlanner(census)}
}

// Entries numbers keys by their places.
func Entries(keys []Key) []Entry {
	entries := make([]Entry, len(keys))
	for i, key := range keys {
		entries[i] = Entry{Key: key, Row: uint32(i)}
	}
	return entries
}

// Shortlist gives a query's candidates, best first.
func (f *Finder) Shortlist(query Entry) []Candidate {
	search := f.planner.Plan(query)
	f.index.Search(&search)
	return slices.DeleteFunc(search.Shortlist, func(c Candidate) bool { return f.reference[c.Row].Block != query.Block })
}

// KeyOf returns a candidate's key.
func (f *Finder) KeyOf(row uint32) Key { return f.reference[row].Key }
