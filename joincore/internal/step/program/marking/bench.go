package marking

import (
	"context"
	"strconv"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/program"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
	"mrjoin/joincore/worker"
)

// bench runs one program on small tables, with an engine of its own in memory.
type bench struct {
	ctx    context.Context
	engine *engine.Engine
	store  *storage.Spill
	code   string
	runs   int
}

func newBench(ctx context.Context, code string) *bench {
	store := storage.NewSpill(1 << 30)
	return &bench{ctx: ctx, store: store, code: code,
		engine: &engine.Engine{Store: store, Workers: 1, SharedMemory: true, Executor: worker.NewGoroutines(store)}}
}

func (b *bench) close() { _ = b.store.Close() } // All of it is in memory.

func (b *bench) functions() ([]report.Function, error) {
	scheduler := &task.Scheduler{Executor: b.engine.Executor, Store: b.store, Budget: task.Budget{Workers: 1}}
	return program.Functions(&task.Runner{Ctx: b.ctx, Scheduler: scheduler}, b.code)
}

const inputPrefix = "input"

// jobFor replaces the tables of the job before it.
func (b *bench) jobFor(tables []report.Sample, options spec.Options) engine.Job {
	b.store.Remove(inputPrefix)
	var stored [2]engine.Table
	for side, sample := range tables {
		blob := inputPrefix + strconv.Itoa(side)
		text := storage.Bytes(sample.CSV())
		b.store.Add(blob, func() (storage.Blob, error) { return text, nil })
		stored[side] = engine.Table{Name: sample.Name, Files: []engine.File{{Name: sample.Name, Blob: blob}}}
	}
	options.Left = spec.PlainReading()
	if len(tables) > 1 {
		options.Right = options.Left
	}
	return engine.Job{Left: stored[spec.Left], Right: stored[spec.Right], Options: options, Untraced: true}
}

func (b *bench) enginesRows(tables []report.Sample, options spec.Options) ([][]string, error) {
	result, err := b.engine.Run(b.ctx, b.jobFor(tables, options))
	if err != nil {
		return nil, err
	}
	defer result.Close()
	return result.Rows(b.ctx, 0, report.MaxExpectedRows)
}

// outcome is what a run of the program gave.
type outcome struct {
	rows     [][]string
	counters report.Counters
	reducers []report.Reducer
}

func (b *bench) run(tables []report.Sample, way report.Way) (outcome, error) {
	return b.runLeaning(tables, way, 0)
}

func (b *bench) runLeaning(tables []report.Sample, way report.Way, lean int) (outcome, error) {
	b.runs++
	job := b.jobFor(tables, spec.Options{Mappers: way.Mappers, Reducers: way.Reducers})
	result, err := b.engine.RunProgram(b.ctx, job, spec.Program{Code: b.code, Values: way.Values, Combiner: way.Combiner, Lean: lean}, nil)
	if err != nil {
		return outcome{}, err
	}
	defer result.Close()
	if rows := result.Report.ResultRows; rows > report.MaxExpectedRows {
		return outcome{}, fault.New(fault.Limit, "your code wrote %s, and a check takes up to %s", human.Count(rows, "row"), human.Number(report.MaxExpectedRows))
	}
	rows, err := result.Rows(b.ctx, 0, report.MaxExpectedRows)
	return outcome{rows, result.Report.Counters, result.Trace.Reducers}, err
}

// shuffledFrom counts the records that two mappers send. It is nil if the code fails.
func (b *bench) shuffledFrom(tables []report.Sample) *int64 {
	way := plainWay
	way.Mappers = 2
	got, err := b.run(tables, way)
	if err != nil {
		return nil
	}
	return &got.counters.ReduceInputRecords
}

func (b *bench) writesFromManyKeys(tables []report.Sample) bool {
	way := plainWay
	way.Reducers = 7
	got, _ := b.run(tables, way) // A failure has no reducers.
	writers := 0
	for _, reducer := range got.reducers {
		if reducer.Output > 0 {
			writers++
		}
	}
	return writers > 1
}

// shuffleGrows takes two inputs with the same keys, of which the second has twice the rows. Code that refuses them is not blamed.
func (b *bench) shuffleGrows(single, double []report.Sample) bool {
	less, lessErr := b.run(single, plainWay)
	more, moreErr := b.run(double, plainWay)
	return lessErr == nil && moreErr == nil && 2*more.counters.ReduceShuffleBytes > 3*less.counters.ReduceShuffleBytes
}
