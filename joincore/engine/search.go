package engine

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/inspect/search"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
)

// Found is the rows that a search found. It holds only where they are, so it needs its result to stay open.
type Found struct {
	Count int64

	result *RowSet
	// hits is nil after Close.
	hits atomic.Pointer[search.Hits]
}

// Search finds the rows in which a cell of the columns keep contains text, as the test spec.Contains
// has it: in any letter case, and without the space around text. nil keeps all columns.
//
// early, if set, is called up to twice on the calling goroutine, with the first hits so far: 100 at most.
// A search is cheap to cancel.
func (r *RowSet) Search(ctx context.Context, text string, keep []int, early func([]Row)) (*Found, error) {
	return r.search(ctx, search.Query{Text: text}, keep, early)
}

// SearchWords finds the rows that hold each word of a text in some cell, in any letter case and whatever its accents.
func (r *RowSet) SearchWords(ctx context.Context, text string) (*Found, error) {
	return r.search(ctx, search.Query{Text: text, ByWords: true}, nil, nil)
}

// HoldsWords returns the test that SearchWords applies to a row. It is not safe for concurrent use.
func HoldsWords(text string) func(cells []string) bool { return search.NewWords(text).AreIn }

func (r *RowSet) search(ctx context.Context, query search.Query, keep []int, early func([]Row)) (*Found, error) {
	if err := cmp.Or(ctx.Err(), r.checkKeep(keep), r.checkRowsAreKept()); err != nil {
		return nil, err
	}
	var tell func([]sink.Row) error
	if early != nil {
		tell = func(hits []sink.Row) error {
			rows, err := r.marked(ctx, hits)
			if err == nil {
				early(rows)
			}
			return err
		}
	}
	if !slices.Equal(keep, table.Every(len(r.Columns))) {
		query.Columns = slices.Clone(keep)
	}
	hits, err := search.Run(r.briefRunner(ctx), r.rows, query, tell)
	if err != nil {
		return nil, forCaller(ctx, err)
	}
	found := &Found{Count: hits.Count, result: r}
	found.hits.Store(hits)
	return found, nil
}

// Window returns up to count hits, from the one numbered first, counting hits from 0. Each row keeps its number in the result.
func (f *Found) Window(ctx context.Context, first int64, count int) ([]Row, error) {
	hits, err := f.open()
	if err := cmp.Or(err, checkWindow(first, count)); err != nil {
		return nil, err
	}
	window, err := hits.Window(f.result.briefRunner(ctx), first, int64(count))
	if err != nil {
		return nil, forCaller(ctx, err)
	}
	return f.result.marked(ctx, window)
}

// Collect gives the hits as rows of their own, with the same columns and no marks. The caller closes them.
func (f *Found) Collect(ctx context.Context) (*RowSet, error) {
	hits, err := f.open()
	if err != nil {
		return nil, err
	}
	source := f.result
	runner := source.engine.newRunner(ctx)
	parts, err := hits.Collect(runner)
	if err != nil {
		runner.Remove(task.Everything)
		return nil, forCaller(ctx, err)
	}
	collected := source.engine.newRowSet(runner, table.Stored(source.rows.Columns, parts))
	collected.Columns = slices.Clone(source.Columns)
	collected.changes = source.changes
	collected.isMapSide = source.isMapSide
	collected.lineage = lineage{run: source.lineage.run, node: source.lineage.node}
	return collected, nil
}

// Close frees the list of where the hits are.
func (f *Found) Close() { f.hits.Store(nil) }

func (f *Found) open() (*search.Hits, error) {
	hits := f.hits.Load()
	if hits == nil {
		return nil, fault.New(fault.Usage, "the search is closed").Try("Search again.")
	}
	return hits, nil
}
