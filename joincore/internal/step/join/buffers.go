package join

import (
	"sync"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
)

// buffers is the memory that a worker reuses from one task of a join to the next.
type buffers struct {
	stream         shuffle.Stream
	mapped, ledger shuffle.Writer
	output         match.Output
	records        [scan.BatchSize]shuffle.Record
	// strands has a stream for each reducer, for the weave.
	strands []shuffle.Stream
	// partition holds a reducer's right rows.
	partition partner.Table
}

// broadcast is the right table of a map-side join, indexed once for all the workers that share memory.
type broadcast struct {
	mu sync.Mutex
	// seed is that of the join whose table is loaded, if one is.
	seed  *uint64
	index partner.Table
}

func loadBroadcast(env *task.Env, plan *match.Plan, segments []shuffle.Segment) (*partner.Table, error) {
	task.Cached[buffers](env.Own).partition = partner.Table{}
	b := task.Cached[broadcast](env.Shared)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.seed == nil || *b.seed != plan.Seed {
		b.seed = nil
		if err := b.index.Load(env.Files, segments, plan.Rule()); err != nil {
			return nil, err
		}
		b.seed = new(plan.Seed)
	}
	return &b.index, nil
}

// partitionIndex returns the memory for a reducer's right rows, in place of that of any broadcast table.
func partitionIndex(env *task.Env) *partner.Table {
	if !env.Alone {
		env.Shared.Drop()
		return &task.Cached[buffers](env.Own).partition
	}
	// Wasm memory never shrinks, so the same bytes serve both.
	b := task.Cached[broadcast](env.Shared)
	b.seed = nil
	return &b.index
}

// openOutput starts the worker's output on the task's Out, by way of the fused steps.
func (b *buffers) openOutput(env *task.Env, steps *fused.Steps) *fused.Outlet {
	b.output.Reset(nil, env.Chunk, false)
	outlet := steps.Open(env, &b.output.Writer)
	if steps.Totals != nil {
		b.output.TakeColumns = outlet.Combine
	}
	return outlet
}

// closeOutput finishes what openOutput began.
func (b *buffers) closeOutput(outlet *fused.Outlet) fused.Written {
	b.output.TakeColumns = nil // The worker keeps its buffers, which must not keep the combiner.
	return outlet.Finish()
}
