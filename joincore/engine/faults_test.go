package engine_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/executor"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/local"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// identity is the same for all attempts at a task.
func identity(t *task.Task) string {
	same := *t
	same.Blobs = task.Blobs{}
	text, _ := json.Marshal(same)
	return string(text)
}

// disturb loses, delays and repeats attempts at random. It lists the operation of each that it lost.
func (r *rig) disturb(seed uint64) *[]string {
	var mu sync.Mutex
	losses, lost := map[string]int{}, new([]string)
	chance := rand.New(rand.NewPCG(seed, 3))
	r.intercept(func(t *task.Task, work func() ([]byte, error)) ([]byte, error) {
		mu.Lock()
		runs, delay, lose := chance.IntN(3), chance.IntN(50), chance.IntN(3) == 0 && losses[identity(t)] < 3
		if lose {
			losses[identity(t)]++
			*lost = append(*lost, t.Op)
		}
		mu.Unlock()
		var reply []byte
		var err error
		for i := 0; i < runs || i == 0 && !lose; i++ {
			reply, err = work()
		}
		for range delay {
			runtime.Gosched()
		}
		if lose {
			return nil, executor.ErrLost
		}
		return reply, err
	})
	return lost
}

func TestLostDelayedAndRepeatedTasksChangeNothing(t *testing.T) {
	lostOps := map[string]bool{}
	for seed := range uint64(250) {
		r, s := newRig(t), newSample(seed, 40)
		if seed%2 == 0 {
			r.isolate(256)
		}
		lost := r.disturb(seed)
		result, o := r.check(s, false)
		r.same(s, "lost attempts", result.Report.Counters.LostAttempts, int64(len(*lost)))
		r.same(s, "tsv", r.export(result, spec.TSV), delimited(append(o.header(), o.rows()...), "\t"))
		for _, record := range result.Trace.Records {
			r.checkWay(o, result.Report.Plan, record)
		}
		result.Close()
		r.wantEmptyStore()
		for _, op := range *lost {
			lostOps[op] = true
		}
	}
	for _, op := range []string{"prepare", "find-hot", "map", "probe", "reduce", "weave",
		"count-hits", "count-misses", "try-rules", "show-keys", "suggest", "convert"} {
		if !lostOps[op] {
			t.Errorf("no %s task was lost", op)
		}
	}
}

var (
	faultTable = lines("k,v", 300, func(i int) string { return fmt.Sprint(i%200, ",value ", i) })
	otherTable = lines("k,w", 300, func(i int) string { return fmt.Sprint(100+i%150, ",other ", i) }) + "007,a near miss\n"
	// phases has a plan that reaches each kind of task.
	phases = map[string]spec.Options{
		"prepare": {}, "probe": {SplitSize: 999}, "count-hits": {}, "count-misses": {}, "sample-misses": {}, "try-rules": {},
		"survey-keys": {Keys: []spec.Rule{spec.Date}}, "find-hot": {Reducers: 3, Skew: spec.SkewSpread},
		"map": {Reducers: 3, SplitSize: 999}, "reduce": {Reducers: 3}, "weave": {Reducers: 3, SplitSize: 999},
	}
)

func TestATaskGetsFourAttempts(t *testing.T) {
	for op, options := range phases {
		r := newRig(t)
		r.Workers = 1
		attempts := map[string]int{}
		r.intercept(func(t *task.Task, work func() ([]byte, error)) ([]byte, error) {
			reply, err := work()
			if t.Op == op {
				attempts[identity(t)]++
				err = executor.ErrLost
			}
			return reply, err
		})
		r.refuses(r.job(faultTable, otherTable, options), fault.Lost, "lost its worker 4 times")
		most := 0
		for _, n := range attempts {
			most = max(most, n)
		}
		if most != 4 {
			t.Errorf("%s: %d attempts", op, most)
		}
	}
}

// useDisk sends every blob to a temporary folder, which must be empty in the end.
func (r *rig) useDisk() {
	dir := r.t.TempDir()
	r.t.Setenv("TMPDIR", dir)
	r.store = storage.NewSpill(0)
	r.Store = r.store
	r.isolate(1 << 10)
	r.t.Cleanup(func() {
		blobs, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
		err := r.store.Close()
		if left, _ := os.ReadDir(dir); err != nil || len(blobs)+len(left) > 0 {
			r.t.Errorf("left in TMPDIR: %v %v, %v", blobs, left, err)
		}
	})
}

func TestCancelInEveryPhase(t *testing.T) {
	for op, options := range phases {
		r := newRig(t)
		r.useDisk()
		ctx, cancel := context.WithCancel(t.Context())
		r.intercept(func(t *task.Task, work func() ([]byte, error)) ([]byte, error) {
			if t.Op == op {
				cancel()
			}
			return work()
		})
		if _, err := r.Run(ctx, r.job(faultTable, otherTable, options)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", op, err)
		}
		cancel()
		r.wantEmptyStore()
	}
}

// limitedWriter takes bytes while there is room, and then returns full, which may be nil.
type limitedWriter struct {
	io.WriteCloser
	room *atomic.Int64
	full error
}

func (w limitedWriter) Write(p []byte) (int, error) {
	if w.room.Add(-int64(len(p))) >= 0 {
		return w.WriteCloser.Write(p)
	}
	n, _ := w.WriteCloser.Write(p[:len(p)/2])
	return n, w.full
}

func (r *rig) limitStore(bytes int64, full error) *atomic.Int64 {
	room := new(atomic.Int64)
	room.Store(bytes)
	r.Store = watchedStore{r.store, func(_ string, w io.WriteCloser) io.WriteCloser { return limitedWriter{w, room, full} }}
	return room
}

func TestStorageFillsUpAtAnyPoint(t *testing.T) {
	for _, options := range []spec.Options{{SplitSize: 999}, {Reducers: 3, How: spec.FullJoin}, {Order: spec.KeyOrder}} {
		for _, full := range []error{fault.StorageFull(errors.New("quota")), nil} {
			r := newRig(t)
			r.useDisk()
			if options.SplitSize == 0 {
				r.Memory = 32 << 10
			}
			room := r.limitStore(1<<40, full)
			job := r.job(faultTable, otherTable, options)
			result := r.run(job)
			needed := 1<<40 - room.Load()
			for _, format := range []spec.Format{spec.CSV, spec.TSV, spec.XLSX} {
				room.Store(0)
				if _, err := result.Export(t.Context(), format, nil); err == nil || fault.From(err).Kind != fault.Storage {
					t.Errorf("%s export: got %v", format, err)
				}
			}
			result.Close()
			for tenths := range int64(10) {
				room.Store(needed * tenths / 10)
				r.refuses(job, fault.Storage, "no room")
			}
		}
	}
}

// Without an early end, these jobs would make ten thousand million rows.
func TestAFailedTaskStopsMakingRows(t *testing.T) {
	table := "k\n" + strings.Repeat("x\n", 100_000)
	for _, options := range []spec.Options{{AllowLarge: true}, {AllowLarge: true, Order: spec.KeyOrder}} {
		r := newRig(t)
		r.limitStore(8<<20, nil)
		r.isolate(64 << 10)
		r.refuses(r.job(table, table, options), fault.Storage, "no room")
	}
}

func TestTooLittleCapacityIsRefusedEarly(t *testing.T) {
	r := newRig(t)
	r.Capacity = 1000
	r.refuses(r.job(faultTable, otherTable, spec.Options{}), fault.Storage, "without storage on disk")
}

func TestInputChangesOrVanishes(t *testing.T) {
	changes := map[string]func(path string) error{
		"vanishes": os.Remove,
		"shrinks":  func(path string) error { return os.Truncate(path, 100) },
		"grows":    func(path string) error { return os.WriteFile(path, []byte(faultTable+"1,more\n"), 0o600) },
	}
	for name, change := range changes {
		for _, op := range []string{"prepare", "survey-keys", "find-hot", "map", "probe"} {
			path, machine := filepath.Join(t.TempDir(), "orders.csv"), local.New(0)
			if err := os.WriteFile(path, []byte(faultTable), 0o600); err != nil {
				t.Fatal(err)
			}
			r := &rig{t: t, Engine: &machine.Engine, store: machine.Store.(*storage.Spill)}
			once := sync.OnceValue(func() error { return change(path) })
			r.intercept(func(t *task.Task, work func() ([]byte, error)) ([]byte, error) {
				if t.Op == op && once() != nil {
					return nil, fmt.Errorf("%s: %w", name, once())
				}
				return work()
			})
			table, options := must(machine.Open(t.Context(), path))(t), phases[op]
			options.On = []spec.KeyPair{{Left: "k", Right: "k"}}
			r.refuses(engine.Job{Left: table, Right: table, Options: options}, fault.Changed, "orders.csv: the file changed or vanished")
		}
	}
}

// shrunkBlob has lost its end since its size was taken.
type shrunkBlob struct{ storage.Bytes }

func (b shrunkBlob) Size() int64 { return b.Bytes.Size() + 10 }

func TestInputEndsEarly(t *testing.T) {
	for _, encoding := range []string{"", "windows-1252"} {
		r := newRig(t)
		job := r.job("", otherTable, spec.Options{Left: spec.Reading{Encoding: encoding}})
		r.store.Add(job.Left.Files[0].Blob, func() (storage.Blob, error) { return shrunkBlob{storage.Bytes(strings.Repeat(faultTable, 20))}, nil })
		r.refuses(job, fault.Changed, "left.csv: the file changed")
	}
}
