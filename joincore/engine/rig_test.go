package engine_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/executor"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
	_ "mrjoin/joincore/workbook" // It registers its codec.
	"mrjoin/joincore/worker"
)

// rig is an engine on a store in memory.
type rig struct {
	*engine.Engine
	t      testing.TB
	store  *storage.Spill
	inputs int
}

func newRig(t testing.TB) *rig {
	store := storage.NewSpill(1 << 30)
	return &rig{t: t, store: store, Engine: &engine.Engine{Store: store, Workers: 2, SharedMemory: true,
		Executor: worker.NewGoroutines(store)}}
}

func (r *rig) table(name string, files ...string) engine.Table {
	table := engine.Table{Name: name}
	for _, text := range files {
		r.inputs++
		blob, data := "input"+strconv.Itoa(r.inputs)+".", storage.Bytes(text)
		r.store.Add(blob, func() (storage.Blob, error) { return data, nil })
		table.Files = append(table.Files, engine.File{Name: name, Blob: blob})
	}
	return table
}

// job joins two texts, on their first columns unless the options name others.
func (r *rig) job(left, right string, options spec.Options) engine.Job {
	if options.On == nil {
		options.On = []spec.KeyPair{{Left: "1", Right: "1"}}
	}
	return engine.Job{Left: r.table("left.csv", left), Right: r.table("right.csv", right), Options: options}
}

func (r *rig) run(job engine.Job) *engine.Result {
	r.t.Helper()
	return must(r.Run(r.t.Context(), job))(r.t)
}

// exportable is a result, or any other rows.
type exportable interface {
	Export(context.Context, spec.Format, []int) ([]engine.Output, error)
	Save(io.Writer, engine.Output) error
}

func (r *rig) export(result exportable, format spec.Format, keep ...int) string {
	r.t.Helper()
	var text bytes.Buffer
	for _, output := range must(result.Export(r.t.Context(), format, keep))(r.t) {
		if err := result.Save(&text, output); err != nil {
			r.t.Fatal(err)
		}
	}
	return text.String()
}

// refuses demands a fault of that kind with those words in its text or its flags, and an empty store.
func (r *rig) refuses(job engine.Job, kind fault.Kind, words string) {
	r.t.Helper()
	_, err := r.Run(r.t.Context(), job)
	if err == nil || fault.From(err).Kind != kind || !strings.Contains(err.Error()+fault.From(err).Flag, words) {
		r.t.Errorf("got %v, want a %s fault with %q", err, kind, words)
	}
	r.wantEmptyStore()
}

func (r *rig) wantEmptyStore() {
	r.t.Helper()
	if n := r.store.Len(); n > 0 {
		r.t.Errorf("%d blobs are left in the store", n)
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

type executorFunc func(context.Context, int, executor.Request) ([]byte, error)

func (f executorFunc) Run(ctx context.Context, worker int, request executor.Request) ([]byte, error) {
	return f(ctx, worker, request)
}

// intercept puts around between the scheduler and the workers. Each call of work runs the task.
func (r *rig) intercept(around func(t *task.Task, work func() ([]byte, error)) ([]byte, error)) {
	inner := r.Executor
	r.Executor = executorFunc(func(ctx context.Context, worker int, request executor.Request) ([]byte, error) {
		var t task.Task
		if err := json.Unmarshal(request.Body, &t); err != nil {
			return nil, err
		}
		return around(&t, func() ([]byte, error) { return inner.Run(ctx, worker, request) })
	})
}

// argsOf reads those of a task's arguments that A has fields for.
func argsOf[A any](t *task.Task) (args A) {
	if err := json.Unmarshal(t.Args, &args); err != nil {
		panic(err)
	}
	return args
}

// isolate gives each worker its own memory, and only the blobs that its task declares, as in a browser.
func (r *rig) isolate(chunk int) {
	var workers sync.Map
	r.SharedMemory = false
	r.Executor = executorFunc(func(ctx context.Context, number int, request executor.Request) ([]byte, error) {
		fresh := &isolated{Store: r.Store}
		fresh.worker = worker.New(fresh, chunk)
		known, _ := workers.LoadOrStore(number, fresh)
		w := known.(*isolated)
		w.busy.Lock()
		defer w.busy.Unlock()
		w.mayOpen = slices.Clone(request.Reads)
		return w.worker.Do(ctx, request.Body), ctx.Err()
	})
}

// isolated is a worker with its view of the store.
type isolated struct {
	storage.Store
	worker  *worker.Worker
	busy    sync.Mutex
	mayOpen []string
}

func (w *isolated) Open(name string) (storage.Blob, error) {
	if !slices.Contains(w.mayOpen, name) {
		return nil, fault.New(fault.Internal, "the task has not declared the blob %q", name)
	}
	return w.Store.Open(name)
}

func (w *isolated) Create(name string) (io.WriteCloser, error) {
	w.mayOpen = append(w.mayOpen, name)
	return w.Store.Create(name)
}

// lines is a header and count rows.
func lines(header string, count int, row func(i int) string) string {
	var text strings.Builder
	text.WriteString(header + "\n")
	for i := range count {
		text.WriteString(row(i) + "\n")
	}
	return text.String()
}

// countTasks counts, by operation, the tasks that run from now on.
func (r *rig) countTasks() map[string]int {
	var mu sync.Mutex
	counts := map[string]int{}
	r.intercept(func(t *task.Task, work func() ([]byte, error)) ([]byte, error) {
		mu.Lock()
		counts[t.Op]++
		mu.Unlock()
		return work()
	})
	return counts
}

// onEach calls before ahead of each task, with its operation.
func (r *rig) onEach(before func(op string)) {
	r.intercept(func(t *task.Task, work func() ([]byte, error)) ([]byte, error) {
		before(t.Op)
		return work()
	})
}

// parseChoices reads words such as "on:k sort:a then on:b", each an option's name and its text. A + is a space.
// "alone" says that a stage has no join, and the words between [ and ] make its right table.
func parseChoices(t testing.TB, text string) spec.Options {
	t.Helper()
	var options spec.Options
	parseChain(t, strings.Fields(text), &options, &options)
	return options
}

// parseChain returns the words after its closing bracket.
func parseChain(t testing.TB, words []string, first, job *spec.Options) []string {
	t.Helper()
	for len(words) > 0 {
		word, stage := words[0], first.Chain()[len(first.Then)]
		words = words[1:]
		switch word {
		case "then":
			first.Then = append(first.Then, spec.Options{})
		case "or":
			stage.Or = append(stage.Or, spec.Options{})
		case "alone":
			stage.NoJoin = true
		case "[":
			stage.Bracket = &spec.Options{NoJoin: true}
			words = parseChain(t, words, stage.Bracket, job)
		case "]":
			return words
		default:
			name, text, _ := strings.Cut(strings.ReplaceAll(word, "+", " "), ":")
			option := &spec.AllOptions[slices.IndexFunc(spec.AllOptions, func(o spec.Option) bool { return o.Name == name })]
			if option.Scope == spec.WholeJob {
				stage = job
			} else if option.ForPass {
				stage = stage.Pass(len(stage.Or))
			}
			if option.ForPass {
				stage = stage.Pass(len(stage.Or))
			}
			if err := option.Set(stage, append(option.Get(stage), text)...); err != nil {
				t.Fatal(err)
			}
		}
	}
	return nil
}

// chain joins texts named left.csv, right.csv and third.csv, with choices as parseChoices reads them.
func (r *rig) chain(choices string, texts ...string) engine.Job {
	r.t.Helper()
	var tables []engine.Table
	for i, text := range texts {
		tables = append(tables, r.table([]string{"left.csv", "right.csv", "third.csv"}[i], text))
	}
	return engine.NewJob(parseChoices(r.t, choices), tables...)
}
