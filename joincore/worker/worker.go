// Package worker carries out tasks. The same code runs in a goroutine and in a Web Worker.
package worker

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/decode"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"

	// These define the operations. Package plan brings those of every step.
	_ "mrjoin/joincore/internal/inspect/balance"
	_ "mrjoin/joincore/internal/inspect/estimate"
	_ "mrjoin/joincore/internal/inspect/follow"
	_ "mrjoin/joincore/internal/inspect/marks"
	_ "mrjoin/joincore/internal/inspect/pick"
	_ "mrjoin/joincore/internal/inspect/reasons"
	_ "mrjoin/joincore/internal/inspect/sample"
	_ "mrjoin/joincore/internal/inspect/search"
	_ "mrjoin/joincore/internal/plan"
	_ "mrjoin/joincore/internal/sink"
	_ "mrjoin/joincore/internal/sink/typing"
	_ "mrjoin/joincore/internal/source"
	_ "mrjoin/joincore/internal/step/join/alike/pairsfile"
	_ "mrjoin/joincore/internal/step/program"
)

// Worker does one task at a time and reuses its memory between them.
type Worker struct {
	store storage.Store
	chunk int

	reader scan.Reader
	own    task.Cache
	// shared is common to the workers of one process. alone says that there are no others.
	shared *task.Cache
	alone  bool
}

// New returns a worker that shares no memory. It reads and writes chunk bytes at once.
func New(store storage.Store, chunk int) *Worker {
	return &Worker{store: store, chunk: chunk, shared: &task.Cache{}, alone: true}
}

// Do carries out the task in an executor.Request's body and returns the reply.
func (w *Worker) Do(ctx context.Context, body []byte) []byte {
	result, err := w.run(ctx, body)
	if err != nil && fault.From(err).Kind == fault.Encoding {
		err = cmp.Or(decode.Lacking(), err) // The fault is to show its line in other encodings.
	}
	var reply task.Result
	// Results hold only strings and finite numbers, which always marshal.
	reply.Value, _ = json.Marshal(result)
	if missing, ok := errors.AsType[codec.Missing](err); ok {
		reply.Needs = missing.Format.Program
	}
	if err != nil {
		reply.Fault = fault.From(err)
	}
	if err != nil && reply.Fault.Kind == fault.Encoding {
		reply.Fault.Readings = decode.Readings(reply.Fault.Bytes)
	}
	encoded, _ := json.Marshal(&reply)
	return encoded
}

func (w *Worker) run(ctx context.Context, body []byte) (any, error) {
	var t task.Task
	if err := json.Unmarshal(body, &t); err != nil {
		return nil, err
	}
	files := &shuffle.Files{Ctx: ctx, Store: w.store, Chunk: w.chunk}
	if t.Memory > 0 {
		files.Chunk = int(min(int64(w.chunk), max(t.Memory/32, 4<<10)))
	}
	result, err := t.Do(&task.Env{Files: files, Blobs: t.Blobs, Memory: t.Memory, Reader: &w.reader,
		Own: &w.own, Shared: w.shared, Alone: w.alone})
	if t.Pace > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(t.Pace):
		}
	}
	// A failure of storage is the cause of whatever followed it.
	if closing := files.Close(); closing != nil {
		return result, closing
	}
	return result, err
}
