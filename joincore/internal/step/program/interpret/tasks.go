package interpret

import (
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/program"
	"mrjoin/joincore/internal/step/program/python/library"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
)

func init() {
	program.LoadOp.Implement(func(_ *task.Env, args *program.LoadArgs, result *program.LoadResult) error {
		var m machine
		result.Mistake = m.start(args.Code)
		result.Functions = slices.Sorted(maps.Keys(m.functions))
		return nil
	})
	program.MapOp.Implement(mapSplit)
	program.ReduceOp.Implement(reducePartition)
}

// worker is a map task or a reduce task. It ends at its first mistake, which it leaves in its result.
type worker struct {
	machine
	env    *task.Env
	plan   *program.Plan
	result *program.Result
	// mapper is the number of a map task.
	mapper int
	// send takes the emitted records, and key is the one that combine was given.
	send    func(*shuffle.Record, []byte)
	key     string
	rows    table.Writer
	scratch []byte
}

func newWorker(env *task.Env, plan *program.Plan, result *program.Result) *worker {
	w := &worker{env: env, plan: plan, result: result}
	w.emit, w.write = w.emitRecord, w.writeRow
	w.rows.Reset(env.Create(env.Out+"rows"), env.Chunk)
	if plan.Traced {
		result.Log = &program.Log{}
	}
	library.SetLean(&w.thread, plan.Lean)
	result.Mistake = w.start(plan.Code)
	w.printed = printout{} // Every task runs the top level, which would print the same again.
	return w
}

func (w *worker) isWell() bool { return w.result.Mistake == nil && w.env.Err() == nil }

func (w *worker) finish() { w.result.Part, w.result.Printed = w.rows.Finish(), w.printed.lines }

// log returns nil once the task has done too much to be traced.
func (w *worker) log() *program.Log {
	if log := w.result.Log; log != nil && max(len(log.Calls.Calls), len(log.Made), len(log.Cache)) >= report.MaxCalls {
		w.result.Log = nil
	}
	return w.result.Log
}

func (w *worker) run(call report.Call, size int, given func() string, args ...starlark.Value) {
	if log := w.log(); log != nil {
		call.Line = lineOf(w.functions[call.Function])
		log.Add(call)
	}
	w.result.Mistake = w.call(call.Function, size, given, args...)
}

func logMade(log *program.Log, made report.Made) {
	call := &log.Calls.Calls[len(log.Calls.Calls)-1]
	call.Made, log.Made = append(call.Made, len(log.Made)), append(log.Made, made)
}

func (w *worker) emitRecord(key string, value starlark.Value, line int) (err error) {
	if w.running == report.CombineFunction && key != w.key {
		return &refusal{problem: "a combiner must keep its key, as the record's reducer is chosen already", advice: "Call emit(key, …)."}
	}
	w.scratch, err = appendValue(append(w.scratch[:0], key...), value, 0)
	if err != nil {
		return err
	}
	if err := w.guard.made(len(w.scratch)); err != nil {
		return err
	}
	w.scratch = word.Room(w.scratch, 0)
	record := shuffle.Whole(w.scratch, len(key))
	if log := w.log(); log != nil {
		record.SetPlace(uint32(program.RecordID(w.mapper, len(log.Made))))
		logMade(log, report.Made{Key: key, Value: show(value), Hash: keys.HadoopHash([]byte(key)), Reducer: keys.Reducer([]byte(key), w.plan.Reducers), Line: line})
	}
	if w.running == report.MapFunction {
		w.result.Emitted++
	}
	w.send(&record, w.scratch)
	return nil
}

func (w *worker) writeRow(cells []string, line int) error {
	if w.result.Width == 0 {
		w.result.Width, w.result.WidthLine = len(cells), line
	}
	if len(cells) != w.result.Width {
		uneven := program.Uneven(len(cells), line, w.result.Width, w.result.WidthLine)
		return &refusal{problem: uneven.Problem, advice: uneven.Advice}
	}
	w.scratch = w.scratch[:0]
	for _, cell := range cells {
		w.scratch = append(scan.AppendCell(w.scratch, []byte(cell), ','), ',')
	}
	if len(w.scratch) > maxValueSize || len(cells) > scan.MaxColumns {
		return &refusal{problem: fmt.Sprintf("a row may have %s and %s, and this one has more", human.Size(maxValueSize), human.Count(scan.MaxColumns, "cell")), isLimit: true}
	}
	if err := w.guard.made(len(w.scratch)); err != nil {
		return err
	}
	if log := w.log(); log != nil {
		logMade(log, report.Made{Cells: cells, Line: line})
	}
	w.rows.Add(w.scratch[:len(w.scratch)-1])
	return nil
}
