package alike

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/similar"
	"mrjoin/joincore/report"
)

// rate returns the queries, each with the ratings of its candidates, and what the reference keys turned out to be.
func (f *finder) rate(distinct *distinctKeys) (rated []shuffle.Segment, subject similar.Subject, _ error) {
	searched, err := f.prepare(distinct.Reference, distinct.ReferenceText)
	if err != nil {
		return nil, subject, err
	}
	shares := f.shareQueries(distinct.Queries, searched.IsResident)
	results := make([]searchResult, len(shares))
	calls := make([]*task.Call, len(shares))
	_, referenceKeys := shuffle.Total(distinct.Reference)
	// A fetched key has an entry in a map, and a query may need a whole shortlist of them.
	const entrySize = 64
	room := f.TaskMemory * 2 / 10
	if !searched.IsResident {
		room = f.TaskMemory * indexShare / 10
	}
	atOnce := int(room/(similar.Shortlist*(entrySize+distinct.ReferenceText/max(referenceKeys, 1)))) + 1
	for i, queries := range shares {
		args := searchArgs{f.shared, searched, queries, atOnce}
		calls[i] = searchOp.Call(task.Numbered(report.Prepare, "find similar keys", fault.NoTable, i), task.Scratch, args, &results[i])
	}
	err = f.Run(calls...)
	for _, result := range results {
		rated = append(rated, result.Rated...)
		subject = result.Subject
	}
	return rated, subject, err
}

// shareQueries makes short tasks, so that the workers end together. If each must load the index again, it takes as many as it can hold.
func (f *finder) shareQueries(queries []shuffle.Segment, isResident bool) [][]shuffle.Segment {
	const tasksForEach, longestTask = 4, 10_000
	_, count := shuffle.Total(queries)
	share := count/int64(f.Workers) + 1
	if isResident {
		share = min(share/tasksForEach+1, max(longestTask, share/(8*tasksForEach)))
	}
	return batches(queries, func(size, records int64) bool {
		// A record has its text twice: as it is compared, and as it is written.
		return records <= share && size+similar.SearchFootprint(records, size/2) <= f.TaskMemory*3/10
	})
}

type searchArgs struct {
	Shared    shared
	Reference reference
	Queries   []shuffle.Segment
	// AtOnce is how many queries' candidates a task has room for.
	AtOnce int
}

func (a searchArgs) Reads() []string {
	return append(a.Reference.blobs(), shuffle.BlobsOf(a.Queries)...)
}

type searchResult struct {
	Rated   []shuffle.Segment
	Subject similar.Subject
}

type query struct {
	similar.Search
	key, sighting string
	row           uint32
}

var searchOp = task.Define("search-similar", func(env *task.Env, args *searchArgs, result *searchResult) error {
	_, count := shuffle.Total(args.Queries)
	queries := make([]query, 0, count)
	for key, value := range records(env, args.Queries) {
		queries = append(queries, query{key: string(key), sighting: string(value), row: uint32(new(value).number())})
	}
	out := newOutput(env, env.Out, 1, sorting.BufferSize(env.Memory))
	if len(args.Reference.Pieces) == 0 {
		for _, q := range queries {
			out.start(q.key).texts(q.sighting).send(0)
		}
		result.Rated = out.Finish()
		return nil
	}
	held, err := args.Reference.held(env)
	if err == nil {
		err = args.search(env, held, queries)
	}
	if err != nil {
		return err
	}
	result.Subject = held.census.Subject()
	judge := similar.NewJudge(held.census)
	for some := range slices.Chunk(queries, args.AtOnce) {
		args.judge(env, judge, some, result.Subject, out)
	}
	result.Rated = out.Finish()
	return env.Err()
})

// search takes the queries through all pieces.
func (a *searchArgs) search(env *task.Env, held *heldReference, queries []query) error {
	planner := similar.NewPlanner(held.census)
	for i := range queries {
		queries[i].Search = planner.Plan(a.Shared.entry(queries[i].key, 0))
	}
	for number := range a.Reference.Pieces {
		index, err := a.Reference.piece(env, held, number)
		if err != nil {
			return err
		}
		for i := 0; i < len(queries) && env.Err() == nil; i++ {
			index.Search(&queries[i].Search)
		}
	}
	if !a.Reference.IsResident {
		held.pieces = nil // The candidates' text takes its room.
	}
	return env.Err()
}

func (a *searchArgs) judge(env *task.Env, judge *similar.Judge, queries []query, subject similar.Subject, out *output) {
	var wanted rowSet
	for i := range queries {
		q := &queries[i]
		if a.Shared.InOneTable {
			q.LeaveOut(q.row)
		}
		for _, c := range q.Shortlist {
			wanted.add(c.Row)
		}
	}
	texts := fetch(env, a.Reference.Keys, wanted, func(key []byte, _ fields) string { return string(key) })
	keyOf := func(row uint32) similar.Key { return a.Shared.entry(texts[row], 0).Key }
	for i := 0; i < len(queries) && env.Err() == nil; i++ {
		q := &queries[i]
		// The index tells blocks apart only by their hashes.
		if a.Shared.equalParts() > 0 {
			isStranger := func(c similar.Candidate) bool { return !a.Shared.areInOneBlock(q.key, texts[c.Row]) }
			q.Shortlist = slices.DeleteFunc(q.Shortlist, isStranger)
		}
		out.start(q.key).texts(q.sighting)
		out.buf = subject.AppendRatings(out.buf, judge.Rate(a.Shared.entry(q.key, 0).Key, q.Shortlist, keyOf))
		out.send(0)
	}
}
