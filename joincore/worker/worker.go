// Package worker carries out tasks. The same code runs in a goroutine and in a Web Worker.
package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/decode"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/step/join/explain"
	"mrjoin/joincore/internal/step/join/mapper"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/join/reduce"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/index"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/storage"
)

// Workbooks is the xlsx code, which a worker may be built without. See package workbook.
type Workbooks struct {
	Read  decode.SheetReader
	Write func(*task.Task, *shuffle.Files, *scan.Reader, *task.Result) error
}

// Worker does one task at a time and reuses its memory between them.
type Worker struct {
	store     storage.Store
	chunk     int
	workbooks Workbooks

	buffers   match.Buffers
	partition *index.Index
	broadcast *broadcast
}

// broadcast is the right table of a map-side join, indexed once for all the workers that share memory.
type broadcast struct {
	mu sync.Mutex
	// seed is that of the job whose table is loaded, if one is.
	seed  *uint64
	index index.Index
}

// New returns a worker that shares no memory. It reads and writes chunk bytes at once.
func New(store storage.Store, chunk int, workbooks Workbooks) *Worker {
	own := &broadcast{}
	return &Worker{store: store, chunk: chunk, workbooks: workbooks, broadcast: own, partition: &own.index}
}

// Do carries out the task in an executor.Request's body and returns the reply.
func (w *Worker) Do(ctx context.Context, body []byte) []byte {
	var t task.Task
	var result task.Result
	files := &shuffle.Files{Ctx: ctx, Store: w.store, Chunk: w.chunk}
	err := json.Unmarshal(body, &t)
	if err == nil {
		if t.Plan != nil {
			files.Chunk = int(min(int64(w.chunk), max(t.Plan.Memory/32, 4<<10)))
		}
		err = w.run(&t, files, &result)
		pace(ctx, &t)
	}
	// A failure of storage is the cause of whatever followed it.
	if closing := files.Close(); closing != nil {
		err = closing
	}
	if errors.Is(err, decode.ErrNeedsWorkbook) {
		result.NeedsWorkbook = true
	} else if err != nil {
		if result.Fault = fault.From(err); result.Fault.Kind == fault.Encoding {
			result.Fault.Readings = decode.Readings(result.Fault.Bytes)
		}
	}
	reply, _ := json.Marshal(&result) // Strings and finite numbers always marshal.
	return reply
}

// pace holds a task back before its output counts, so that a learner can kill it there.
func pace(ctx context.Context, t *task.Task) {
	if t.Plan == nil || t.Plan.Pace == 0 || t.Op != task.Map && t.Op != task.Probe && t.Op != task.Reduce {
		return
	}
	select {
	case <-ctx.Done():
	case <-time.After(t.Plan.Pace):
	}
}

func (w *Worker) run(t *task.Task, files *shuffle.Files, result *task.Result) error {
	buffers := &w.buffers
	switch t.Op {
	case task.Preview:
		return w.preview(t, files, result)
	case task.Suggest:
		return w.suggest(t, files, result)
	case task.Prepare:
		return w.prepare(t, files, result)
	case task.Survey:
		return mapper.Survey(t, files, buffers, result)
	case task.FindHot:
		return mapper.FindHot(t, files, buffers, result)
	case task.Map:
		return mapper.Map(t, files, buffers, result)
	case task.Probe, task.CountHits:
		return w.useBroadcast(t, files, result)
	case task.Reduce:
		w.broadcast.forget()
		return reduce.Reduce(t, files, buffers, w.partition, result)
	case task.Weave:
		return reduce.Weave(t, files, buffers, result)
	case task.CountMisses:
		return reduce.CountMisses(t, files, buffers, result)
	case task.SampleMisses:
		explain.Sample(t, files, buffers, result)
		return nil
	case task.Explain:
		return explain.NearMisses(t, files, buffers, result)
	case task.Rows:
		return sink.Page(t, files, &buffers.Reader, result)
	case task.Convert:
		return sink.Convert(t, files, &buffers.Reader, result)
	case task.Zip:
		return sink.Zip(t, files, result)
	case task.Workbook:
		if w.workbooks.Write == nil {
			return decode.ErrNeedsWorkbook
		}
		return w.workbooks.Write(t, files, &buffers.Reader, result)
	}
	return fmt.Errorf("unknown task %q", t.Op)
}

func (w *Worker) useBroadcast(t *task.Task, files *shuffle.Files, result *task.Result) error {
	right, err := w.broadcast.load(t, files)
	if err != nil {
		return err
	}
	if t.Op == task.Probe {
		return mapper.Probe(t, files, &w.buffers, right, result)
	}
	reduce.CountHits(t, files, &w.buffers, right, result)
	return nil
}

func (b *broadcast) load(t *task.Task, files *shuffle.Files) (*index.Index, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.seed == nil || *b.seed != t.Plan.Seed {
		b.seed = nil
		if err := b.index.Load(files, t.Right, t.Plan.MatchBlank()); err != nil {
			return nil, err
		}
		b.seed = new(t.Plan.Seed)
	}
	return &b.index, nil
}

func (b *broadcast) forget() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.seed = nil
}
