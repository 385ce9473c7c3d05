// Package search finds the rows of a stored table in which some cell contains a text.
//
// A search stores no rows. It counts the hits, and notes the stretches of the parts that they lie in.
// To show some of them or to write them all, only those stretches are read again.
package search

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// Hits is where a query's rows are.
type Hits struct {
	Count int64

	query Query
	// found has the stretches with hits, as each task noted them.
	found []stretches
}

const (
	// EarlyHits is the most rows that a search gives before it ends.
	EarlyHits = 100
	// earlyBytes keeps very long rows from filling the page's memory unasked.
	earlyBytes = 1 << 20
	// A stretch spans at least finestGrain if it has hits all along, and there are about mostStretches at most.
	finestGrain, mostStretches = 64 << 10, 1 << 14
)

// Run counts the hits. early, if set, is given the first of them: once there are any, and once more when there are EarlyHits.
func Run(r *task.Runner, t *table.Table, query Query, early func([]sink.Row) error) (*Hits, error) {
	shares := shareOut(t.Parts)
	s := &search{hits: Hits{query: query}, shares: shares, results: make([]countResult, len(shares)),
		grain: max(finestGrain, t.Size/mostStretches), early: early}
	s.inOrder = task.NewInOrder(len(shares), s.take)
	// Tasks are made as workers come free, so that the later ones know that no more rows are wanted.
	var calls []*task.Call
	for range r.Workers {
		calls = append(calls, s.nextCall()...)
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	return new(s.hits), nil
}

type search struct {
	hits    Hits
	shares  []stretches
	results []countResult
	inOrder *task.InOrder
	started int
	grain   int64

	// early is nil once first is complete.
	early func([]sink.Row) error
	first []sink.Row
}

// nextCall returns one call, or none at the end.
func (s *search) nextCall() []*task.Call {
	number := s.started
	if number == len(s.shares) {
		return nil
	}
	s.started++
	args := countArgs{stretches: s.shares[number], Query: &s.hits.query, Grain: s.grain}
	if s.early != nil {
		args.Wanted = EarlyHits - len(s.first)
	}
	call := countOp.Call(task.Numbered(report.Export, "search", fault.NoTable, number), task.Scratch, args, &s.results[number])
	call.Done = func(failure *fault.Error) ([]*task.Call, error) {
		if failure != nil {
			return nil, failure
		}
		err := s.inOrder.Ready(number)
		return s.nextCall(), err
	}
	return []*task.Call{call}
}

func (s *search) take(number int) error {
	result := s.results[number]
	s.results[number] = countResult{}
	if len(result.Found) == 0 {
		return nil
	}
	found := stretches{Blob: s.shares[number].Blob, List: result.Found}
	s.hits.found = append(s.hits.found, found)
	s.hits.Count += found.hits()
	return s.tellEarly(result.First)
}

func (s *search) tellEarly(more []sink.Row) error {
	if s.early == nil {
		return nil
	}
	tell := s.early
	isFirst := s.first == nil
	s.first = append(s.first, more[:min(len(more), EarlyHits-len(s.first))]...)
	if len(s.first) == EarlyHits || int64(len(s.first)) < s.hits.Count {
		s.early = nil
	}
	if isFirst || s.early == nil {
		return tell(s.first)
	}
	return nil
}

type countArgs struct {
	stretches
	Query *Query
	// Grain is how far apart the first and the last hit of a stretch may start.
	Grain int64
	// Wanted is how many of the first hits to return as rows.
	Wanted int
}

type countResult struct {
	Found []stretch  `json:",omitempty"`
	First []sink.Row `json:",omitempty"`
}

var countOp = task.Define("search", func(env *task.Env, args *countArgs, result *countResult) error {
	room := earlyBytes
	return args.eachHit(env, newMatcher(args.Query), func(number, offset int64, row []byte) bool {
		if len(result.Found) == 0 || offset-result.Found[len(result.Found)-1].From >= args.Grain {
			result.Found = append(result.Found, stretch{Row: number, From: offset})
		}
		last := &result.Found[len(result.Found)-1]
		last.To = offset + int64(len(row)) + 1
		last.Hits++
		if len(result.First) < args.Wanted && room > 0 {
			result.First = append(result.First, sink.Row{Number: number, Cells: scan.Strings(row)})
			room -= len(row)
		}
		return true
	})
})
