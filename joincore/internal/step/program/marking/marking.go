// Package marking checks a program against an exercise. It runs both the program and the engine's own
// join on many small tables, all within one task, and looks for the smallest on which they differ.
package marking

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step/program"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
	"mrjoin/joincore/worker"
)

// inputs is how many are generated. They grow, so that the first one to fail is small already.
const inputs = 16

func init() { program.CheckOp.Implement(check) }

type marker struct {
	ctx      context.Context
	engine   *engine.Engine
	store    *storage.Spill
	exercise *exercise
	code     string
	ways     []report.Way
	runs     int
}

func check(env *task.Env, args *program.CheckArgs, verdict *report.Verdict) error {
	store := storage.NewSpill(1 << 30)
	defer store.Close()
	m := &marker{ctx: env.Ctx, store: store, exercise: exerciseOf(args), code: args.Code,
		engine: &engine.Engine{Store: store, Workers: 1, SharedMemory: true, Executor: worker.NewGoroutines(store)}}
	if m.exercise == nil {
		return fault.New(fault.Usage, "there is no exercise %q", args.Exercise)
	}
	runner := &task.Runner{Ctx: env.Ctx, Scheduler: &task.Scheduler{Executor: m.engine.Executor, Store: store, Budget: task.Budget{Workers: 1}}}
	functions, err := program.Functions(runner, args.Code)
	if err != nil {
		blame(verdict, err)
		return nil
	}
	verdict.Problem = m.exercise.judgeFunctions(functions)
	if verdict.Problem != "" {
		return nil
	}
	m.ways = waysFor(functions)
	random := rand.New(rand.NewPCG(1, 1))
	for verdict.Inputs < inputs && verdict.Problem == "" && m.ctx.Err() == nil {
		verdict.Inputs++
		if failure := m.try(m.exercise.generate(random, verdict.Inputs)); failure != nil {
			m.describe(m.shrink(failure), verdict)
		}
	}
	verdict.Passed, verdict.Runs = verdict.Problem == "", m.runs
	return m.ctx.Err()
}

// plainWay is the first. Each of the others differs from it in one respect, which is then to blame.
var plainWay = report.Way{Mappers: 1, Reducers: 1, Values: spec.AsEmitted, Combiner: spec.CombineOnce}

func waysFor(functions []report.Function) []report.Way {
	ways := []report.Way{plainWay}
	add := func(change func(*report.Way)) {
		ways = append(ways, plainWay)
		change(&ways[len(ways)-1])
	}
	if slices.Contains(functions, report.ReduceFunction) {
		add(func(w *report.Way) { w.Values = spec.Reversed })
		add(func(w *report.Way) { w.Values = spec.Shuffled })
		add(func(w *report.Way) { w.Reducers = 3 })
	}
	if slices.Contains(functions, report.CombineFunction) {
		add(func(w *report.Way) { w.Combiner = spec.CombineNever })
		add(func(w *report.Way) { w.Combiner = spec.CombineTwice })
	}
	add(func(w *report.Way) { w.Mappers = 2 })
	add(func(w *report.Way) { w.Mappers = 3 })
	return ways
}

// failure is a run that did not give what is due.
type failure struct {
	tables    []report.Sample
	way       report.Way
	want, got [][]string
	// err is set if the code failed, and waste if its rows are right but it shuffled too much.
	err   error
	waste string
}

// try returns the first way of running the code that fails on some tables, or nil.
func (m *marker) try(tables []report.Sample) *failure {
	job := m.jobFor(tables)
	defer m.store.Remove("input")
	var want [][]string
	if m.exercise.options != nil {
		var err error
		want, err = m.enginesRows(job)
		if err != nil {
			return &failure{tables: tables, way: plainWay, err: err}
		}
	}
	for i, way := range m.ways {
		got, counters, err := m.run(job, way)
		if i == 0 && m.exercise.options == nil {
			want = got
		}
		f := &failure{tables: tables, way: way, want: want, got: got, err: err}
		if missing, extra := m.exercise.compare(want, got); err != nil || len(missing)+len(extra) > 0 {
			return f
		}
		f.waste = m.exercise.judgeCounters(way, counters)
		if f.waste != "" {
			return f
		}
	}
	return nil
}

// shrink drops one row after another, for as long as the code still fails. Code that had to be stopped is not run again.
func (m *marker) shrink(f *failure) *failure {
	if known, ok := errors.AsType[*fault.Error](f.err); ok && known.Kind == fault.Limit {
		return f
	}
	for side, table := range f.tables {
		for row := range slices.Backward(table.Rows) {
			smaller := slices.Clone(f.tables)
			smaller[side].Rows = slices.Delete(slices.Clone(table.Rows), row, row+1)
			if next := m.try(smaller); next != nil && m.ctx.Err() == nil {
				return m.shrink(next)
			}
		}
	}
	return f
}

func (m *marker) jobFor(tables []report.Sample) engine.Job {
	reading := spec.Reading{Separator: "comma", Skip: new(0)}
	job := engine.Job{Untraced: true, Options: spec.Options{Left: reading, Right: reading}}
	for side, sample := range tables {
		var text bytes.Buffer
		_ = csv.NewWriter(&text).WriteAll(append([][]string{sample.Header}, sample.Rows...)) // A buffer does not fail.
		blob := "input" + strconv.Itoa(side)
		m.store.Add(blob, func() (storage.Blob, error) { return storage.Bytes(text.Bytes()), nil })
		*[2]*engine.Table{&job.Left, &job.Right}[side] = engine.Table{Name: sample.Name, Files: []engine.File{{Name: sample.Name, Blob: blob}}}
	}
	return job
}

func (m *marker) enginesRows(job engine.Job) ([][]string, error) {
	if job.Right.Files == nil {
		job.Right = job.Left
	}
	options := *m.exercise.options
	options.Left, options.Right = job.Options.Left, job.Options.Right
	job.Options = options
	result, err := m.engine.Run(m.ctx, job)
	if err != nil {
		return nil, err
	}
	rows, _, err := m.rowsOf(result.Finished, nil)
	return rows, err
}

func (m *marker) run(job engine.Job, way report.Way) ([][]string, report.Counters, error) {
	m.runs++
	job.Options.Mappers, job.Options.Reducers = way.Mappers, way.Reducers
	return m.rowsOf(m.engine.RunProgram(m.ctx, job, spec.Program{Code: m.code, Values: way.Values, Combiner: way.Combiner}, nil))
}

func (m *marker) rowsOf(result *engine.Finished, err error) ([][]string, report.Counters, error) {
	const mostRows = 1000
	if err != nil {
		return nil, report.Counters{}, err
	}
	defer result.Close()
	rows, err := result.Rows(m.ctx, 0, mostRows)
	return rows, result.Report.Counters, err
}
