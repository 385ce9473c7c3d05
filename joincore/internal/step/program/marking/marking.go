// Package marking checks a program against an exercise or a rubric. It runs the program on many
// small tables and in many ways, all within one task, and looks for the smallest on which it is wrong.
package marking

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/program"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func init() {
	program.CheckOp.Implement(check)
	program.RubricOp.Implement(makeRubric)
}

// marker checks one program.
type marker struct {
	*bench
	exercise *exercise
	ways     []report.Way
	// passed has the inputs so far on which the program was right.
	passed []report.Case
}

func check(env *task.Env, args *program.CheckArgs, verdict *report.Verdict) error {
	e := exerciseOf(args)
	if e == nil {
		return fault.New(fault.Usage, "there is no exercise %q", args.Exercise)
	}
	m := &marker{bench: newBench(env.Ctx, args.Code), exercise: e}
	defer m.close()
	*verdict = m.mark()
	return m.ctx.Err()
}

// makeRubric takes for expected what the solution writes, and then marks the solution by that.
func makeRubric(env *task.Env, args *program.RubricArgs, result *program.RubricResult) error {
	m := &marker{bench: newBench(env.Ctx, args.Solution), exercise: open(args.Tables, false)}
	defer m.close()
	result.Verdict = m.mark()
	if !result.Verdict.Passed {
		return m.ctx.Err()
	}
	rubric := &report.Rubric{Cases: m.passed, Demands: args.Demands, ManyKeys: m.writesFromManyKeys(args.Tables)}
	for i, one := range rubric.Cases {
		rubric.Cases[i].Ties = m.tiesIn(one.Tables, plainWay, one.Expected)
	}
	m.exercise = assigned(rubric)
	result.Verdict = m.mark()
	if result.Verdict.Passed {
		result.Rubric = rubric
	}
	return m.ctx.Err()
}

func (m *marker) mark() (verdict report.Verdict) {
	functions, err := m.functions()
	if err != nil {
		blame(&verdict, err)
		return verdict
	}
	m.ways = waysFor(functions)
	m.passed = nil
	verdict.Problem = m.exercise.judgeFunctions(functions)
	var failed *failure
	if verdict.Problem == "" {
		failed = m.firstFailure()
	}
	if failed != nil {
		m.describe(failed, &verdict)
	}
	if m.exercise.rubric != nil && (failed == nil || failed.err == nil) {
		verdict.Shuffled = m.shuffledFrom(m.exercise.rubric.Whole().Tables)
	}
	if verdict.Problem == "" {
		verdict.Problem = m.judgeWhole(verdict.Shuffled)
	}
	verdict.Passed = verdict.Problem == ""
	verdict.Inputs = len(m.passed)
	verdict.Runs = m.runs
	verdict.Note = m.exercise.note
	return verdict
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

// failure is a run that did not give what is expected.
type failure struct {
	input
	way report.Way
	got [][]string
	// err is set if the code failed, and waste if its rows are right but its shuffle is not.
	err   error
	waste string
}

// failsOutright says that the code did not get through the input in the plainest way.
func (f *failure) failsOutright() bool { return f.err != nil && f.way == plainWay }

func (f *failure) wasStopped() bool { return f.err != nil && fault.From(f.err).Kind == fault.Limit }

func (m *marker) firstFailure() *failure {
	// excused is the first part that the code did not get through.
	var excused *failure
	for _, in := range m.exercise.inputs {
		if m.ctx.Err() != nil {
			return nil
		}
		failed := m.try(&in)
		switch {
		case failed == nil:
			m.passed = append(m.passed, in.Case)
		case excused != nil && !in.isPart && isSameFault(excused, failed):
			return m.shrink(excused)
		case !in.isPart || !failed.failsOutright() || failed.wasStopped():
			return m.shrink(failed)
		case excused == nil:
			excused = failed
		}
	}
	if m.passed == nil {
		return excused
	}
	return nil
}

// try returns the first way of running the code that fails on an input, or nil. It fills in the rows that are expected.
func (m *marker) try(in *input) *failure {
	e := m.exercise
	if e.oracle != nil {
		var err error
		in.Expected, err = m.enginesRows(in.Tables, *e.oracle)
		if err != nil {
			return &failure{input: *in, way: plainWay, err: err}
		}
	}
	for _, way := range m.ways {
		got, err := m.run(in.Tables, way)
		if way == plainWay && e.isOpen() {
			in.Expected = got.rows
		}
		isRight := err == nil && e.agree(in.Expected, got.rows)
		if err == nil && !isRight {
			got.rows = m.settleTies(in, way, got.rows)
			isRight = e.agree(in.Expected, got.rows)
		}
		f := &failure{input: *in, way: way, got: got.rows, err: err}
		if !isRight {
			return f
		}
		if way == plainWay {
			f.waste = e.judgeShuffle(in, got.counters)
		}
		if f.waste != "" {
			return f
		}
	}
	return nil
}

// shrink drops one row after another, for as long as the code still fails. A rubric does not say what would then be expected.
func (m *marker) shrink(f *failure) *failure {
	const mostRows = 60
	if f.wasStopped() || m.exercise.rubric != nil || report.RowsIn(f.Tables) > mostRows {
		return f
	}
	for side, table := range f.Tables {
		for row := range slices.Backward(table.Rows) {
			smaller := input{Case: report.Case{Tables: slices.Clone(f.Tables)}}
			smaller.Tables[side].Rows = slices.Delete(slices.Clone(table.Rows), row, row+1)
			next := m.try(&smaller)
			if next != nil && m.ctx.Err() == nil && (!m.exercise.isOpen() || isSameFault(f, next)) {
				return m.shrink(next)
			}
		}
	}
	return f
}

// isSameFault keeps a smaller input from failing only because a row has lost its partner.
func isSameFault(a, b *failure) bool {
	if a.err == nil || b.err == nil {
		return a.err == nil && b.err == nil
	}
	return problemOf(a.err) == problemOf(b.err)
}

// judgeWhole finds what no single input shows.
func (m *marker) judgeWhole(shuffled *int64) string {
	e := m.exercise
	if e.isOpen() && !slices.ContainsFunc(m.passed, func(c report.Case) bool { return len(c.Expected) > 0 }) {
		return "Your code wrote no row, so there is nothing to check. Make the rows of the result with write(cell, …)."
	}
	if e.crowds != nil && m.shuffleGrows(e.crowds[0], e.crowds[1]) {
		return "The rows are right, but the combiner only packs the values together: with twice the rows for the same keys, nearly twice the bytes are shuffled. " +
			"It should boil them down, as a sum does."
	}
	if e.rubric == nil || shuffled == nil {
		return ""
	}
	if limit := e.rubric.Demands.MaxShuffled; limit > 0 && *shuffled > limit {
		return "The rows are right, but two mappers shuffle " + human.Count(*shuffled, "record") + " from the whole tables, and the limit is " + human.Number(limit) + "."
	}
	return ""
}
