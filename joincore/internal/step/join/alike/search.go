package alike

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/similar"
	"mrjoin/joincore/report"
)

// rate returns the rated queries of each search task, and what turns their ratings into chances.
func (f *finder) rate(distinct *distinctKeys) (rated [][]shuffle.Segment, _ similar.Calibration, _ error) {
	var tally similar.Tally
	tally.AddEqual(distinct.EqualKeys)
	_, f.Report.SoughtKeys = shuffle.Total(distinct.Queries)
	if f.Report.SoughtKeys == 0 {
		return nil, tally.Calibrate(), nil
	}
	censuses, err := f.takeCensus(distinct.Reference)
	if err != nil {
		return nil, tally.Calibrate(), err
	}
	size, _ := shuffle.Total(distinct.Reference)
	pieces := batches(distinct.Reference, func(bytes, keys int64) bool {
		text := int64(float64(bytes) / float64(size) * float64(distinct.ReferenceText))
		return pieceMemory(keys, text, f.shared.parts()) <= f.TaskMemory*6/10
	})
	shares := f.shareQueries(distinct.Queries, len(pieces))
	results, calls, seed := make([]searchResult, len(shares)), make([]*task.Call, len(shares)), rand.Uint64()
	for i, queries := range shares {
		args := searchArgs{f.shared, seed, censuses, pieces, queries}
		calls[i] = searchOp.Call(task.Numbered(report.Prepare, "find similar keys", fault.NoTable, i), task.Scratch, args, &results[i])
	}
	err = f.Run(calls...)
	for i := range results {
		rated = append(rated, results[i].Rated)
		tally.Merge(&results[i].Tally)
	}
	return rated, tally.Calibrate(), err
}

// shareQueries makes short tasks, so that the workers end together. With several pieces
// each task must index them all again, and so takes as many queries as it can hold.
func (f *finder) shareQueries(queries []shuffle.Segment, pieces int) [][]shuffle.Segment {
	const tasksForEach, longestTask, heldForQuery = 4, 10_000, 600
	share := f.Report.SoughtKeys/int64(f.Workers) + 1
	held := int64(heldForQuery)
	if pieces > 1 {
		held += similar.Shortlist * int64(64+32*f.shared.parts())
	} else {
		share = min(share/tasksForEach+1, longestTask)
	}
	return batches(queries, func(size, records int64) bool { return records <= share && 4*size+held*records <= f.TaskMemory*3/10 })
}

func (f *finder) takeCensus(reference []shuffle.Segment) ([]string, error) {
	_, all := shuffle.Total(reference)
	shares := batches(reference, func(_, records int64) bool { return records <= all/int64(f.Workers)+referenceSegment/8 })
	blobs, calls := make([]string, len(shares)), make([]*task.Call, len(shares))
	for i, share := range shares {
		args := censusArgs{sorting.Partition{Segments: share}, f.shared.Keys, all}
		calls[i] = censusOp.Call(task.Numbered(report.Prepare, "count words", fault.NoTable, i), task.Scratch, args, &blobs[i])
	}
	return blobs, f.Run(calls...)
}

type censusArgs struct {
	sorting.Partition
	Keys [2]keys.Spec
	All  int64
}

var censusOp = task.Define("census", func(env *task.Env, args *censusArgs, blob *string) error {
	s := shared{Keys: args.Keys}
	census := similar.NewCensus(s.parts()-s.equalParts(), args.All)
	for key := range records(env, args.Segments) {
		if _, loose := s.cutKey(string(key)); !isBlank(loose) {
			census.Add(loose)
		}
	}
	*blob = env.Out
	env.Create(env.Out).Put(census.Bytes())
	return nil
})

type searchArgs struct {
	Shared shared
	// Seed tells a worker whether the reference that it holds is this search's.
	Seed     uint64
	Censuses []string
	Pieces   [][]shuffle.Segment
	Queries  []shuffle.Segment
}

func (a searchArgs) Reads() []string {
	return slices.Concat(a.Censuses, shuffle.BlobsOf(a.Pieces...), shuffle.BlobsOf(a.Queries))
}

type searchResult struct {
	Rated []shuffle.Segment
	Tally similar.Tally
}

// heldReference stays with a worker from task to task. It has the piece if there is only one.
type heldReference struct {
	seed   uint64
	census *similar.Census
	only   *piece
}

type query struct {
	key, block string
	loose      similar.Key
	sighting   []byte
	shortlist  []similar.Candidate
	ratings    []similar.Rating
}

var searchOp = task.Define("search-similar", func(env *task.Env, args *searchArgs, result *searchResult) error {
	var queries []query
	for key, value := range records(env, args.Queries) {
		q := query{key: string(key), sighting: slices.Clone(value)}
		q.block, q.loose = args.Shared.cutKey(q.key)
		queries = append(queries, q)
	}
	slices.SortStableFunc(queries, func(a, b query) int { return cmp.Compare(a.block, b.block) })
	if err := args.rateAll(env, queries); err != nil {
		return err
	}
	partners := args.sightPartners(env, queries)
	out := newOutput(env, env.Out, 1, sorting.BufferSize(env.Memory))
	for i := range queries {
		q := &queries[i]
		result.Tally.Add(q.ratings)
		out.start(q.key).texts(string(q.sighting)).number(int64(len(q.ratings)))
		for _, rating := range q.ratings {
			key := args.wholeKey(q, rating.Key)
			out.texts(key, partners[key], string(rating.Evidence.Append(nil)))
		}
		out.send(0)
	}
	result.Rated = out.Finish()
	return nil
})

func (a *searchArgs) held(env *task.Env) (*heldReference, error) {
	held := task.Cached[heldReference](env.Own)
	if held.seed == a.Seed && held.census != nil {
		return held, nil
	}
	*held = heldReference{}
	var census *similar.Census
	for _, name := range a.Censuses {
		data, err := readBlob(env, name)
		if err != nil {
			return nil, err
		}
		if census == nil {
			census = similar.LoadCensus(data)
		} else {
			census.Merge(similar.LoadCensus(data))
		}
	}
	*held = heldReference{seed: a.Seed, census: census}
	return held, nil
}

func (a *searchArgs) rateAll(env *task.Env, queries []query) error {
	held, err := a.held(env)
	if err != nil || len(a.Pieces) == 0 {
		return err
	}
	judge := similar.NewJudge(held.census)
	var found []similar.Candidate
	for number, segments := range a.Pieces {
		p := held.only
		if p == nil {
			p = newPiece(held.census)
			for key := range records(env, segments) {
				p.add(a.Shared.cutKey(string(key)))
			}
		}
		if len(a.Pieces) == 1 && env.Err() == nil {
			held.only = p
		}
		for i := 0; i < len(queries) && env.Err() == nil; i++ {
			q := &queries[i]
			found = p.search(q.block, q.loose, found)
			found = similar.Best(append(found, q.shortlist...))
			if number < len(a.Pieces)-1 {
				q.shortlist = append(q.shortlist[:0], found...)
				continue
			}
			q.shortlist = nil
			if len(found) > 0 {
				q.ratings = slices.Clone(judge.Rate(q.loose, found))
			}
		}
	}
	return env.Err()
}

func (a *searchArgs) wholeKey(q *query, loose similar.Key) string {
	return keys.JoinParts(slices.Concat(keys.SplitParts(q.key, a.Shared.parts())[:a.Shared.equalParts()], loose))
}

// sightPartners reads the reference once more for the sightings of the rated keys, which a piece has no room for.
func (a *searchArgs) sightPartners(env *task.Env, queries []query) map[string]string {
	partners := map[string]string{}
	for i := range queries {
		for _, rating := range queries[i].ratings {
			partners[a.wholeKey(&queries[i], rating.Key)] = ""
		}
	}
	for key, value := range records(env, slices.Concat(a.Pieces...)) {
		if _, isRated := partners[string(key)]; isRated {
			partners[string(key)] = string(value)
		}
	}
	return partners
}
