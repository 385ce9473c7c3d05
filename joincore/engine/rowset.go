package engine

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/inspect/marks"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/sink/typing"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// RowSet is rows in the store: those that a run has made, or some that were picked or found. They stay until Close.
type RowSet struct {
	Columns []Column
	// HasHeader says that an input had one, or that columns were given names, so that exports get one.
	HasHeader bool
	Count     int64

	engine  *Engine
	prefix  string
	rows    *table.Table
	lineage lineage
	// marker is nil unless the rows may lack a partner, and changes unless they are a comparison's.
	marker  *marks.Marker
	changes *codec.Changes
	// isMapSide says that mappers wrote the rows, and no reducers.
	isMapSide bool
	// looks has an entry for each column, once findLooks is done.
	looks     []*typing.Look
	findLooks sync.Once

	// base, if set, has blobs that these rows need. dependants counts the sets that so rest on this one.
	base       *RowSet
	dependants atomic.Int64
	closing    sync.Once
}

// newRowSet takes a table whose blobs lie under the runner's prefix.
func (e *Engine) newRowSet(runner *task.Runner, rows *table.Table) *RowSet {
	return &RowSet{engine: e, prefix: runner.Prefix, rows: rows, Columns: columnsOf(rows.Columns, spec.Left), HasHeader: rows.HasHeader(), Count: rows.Rows}
}

// Close frees the rows and their exports.
func (r *RowSet) Close() {
	if r.marker != nil {
		r.marker.Close()
	}
	r.closing.Do(r.release)
}

func (r *RowSet) restOn(base *RowSet) {
	r.base = base
	base.dependants.Add(1)
}

// release frees the blobs once the rows themselves and all their dependants have let go.
func (r *RowSet) release() {
	if r.dependants.Add(-1) >= 0 {
		return
	}
	r.engine.Store.Remove(r.prefix)
	if r.base != nil {
		r.base.release()
	}
}

// newRunner returns a runner whose blobs go when the rows do.
func (r *RowSet) newRunner(ctx context.Context) *task.Runner {
	runner := r.engine.newRunner(ctx)
	runner.Prefix = r.prefix + runner.Prefix
	return runner
}

// Rows returns up to count rows, from the one numbered first, counting from 0.
func (r *RowSet) Rows(ctx context.Context, first int64, count int) ([][]string, error) {
	if err := cmp.Or(checkWindow(first, count), r.checkRowsAreKept()); err != nil {
		return nil, err
	}
	return sink.Rows(r.briefRunner(ctx), r.rows.Parts, r.rows.Count, first, int64(count))
}

func (r *RowSet) checkRowsAreKept() error {
	if r.rows.Rows > 0 && r.rows.Size == 0 {
		return fault.New(fault.Usage, "the result's rows went to Job.Stream, and none were kept").Try("Run the job without a stream.")
	}
	return nil
}
