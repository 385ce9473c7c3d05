package worker

import (
	"context"
	"sync"

	"mrjoin/joincore/executor"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/storage"
)

// nativeChunk keeps what was just read in the processor's second cache.
const nativeChunk = 256 << 10

// Goroutines is the executor of the command: workers in one process, which share the broadcast table.
type Goroutines struct {
	store  storage.Store
	shared task.Cache

	mu sync.Mutex
	// idle holds each worker while it is free.
	idle map[int]chan *Worker
}

// NewGoroutines returns an executor whose workers use store.
func NewGoroutines(store storage.Store) *Goroutines {
	return &Goroutines{store: store, idle: map[int]chan *Worker{}}
}

// Run implements executor.Executor.
func (g *Goroutines) Run(ctx context.Context, worker int, request executor.Request) ([]byte, error) {
	idle := g.slot(worker)
	select {
	case w := <-idle:
		defer func() { idle <- w }()
		return w.Do(ctx, request.Body), ctx.Err()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (g *Goroutines) slot(worker int) chan *Worker {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.idle[worker] == nil {
		g.idle[worker] = make(chan *Worker, 1)
		w := New(g.store, nativeChunk)
		w.shared, w.alone = &g.shared, false
		g.idle[worker] <- w
	}
	return g.idle[worker]
}
