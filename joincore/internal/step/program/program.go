// Package program runs a MapReduce job whose functions a user wrote: a mapper for each split, Hadoop's
// partitions, and reducers that sort. The interpreter is large, so this package only plans the tasks.
package program

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"mrjoin/joincore/executor"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// MaxCache is the most bytes of a table that setup can take.
const MaxCache = 4 << 20

// Step is a program, with the table that it reads besides the one that it is given.
type Step struct {
	spec.Program
	// Right may be nil.
	Right *table.Table
	// Print, if set, takes the first lines that each task printed.
	Print func(line string)

	columns *table.Columns
}

// Columns implements step.Step. Only the rows tell how many there are, so it is nil before Run.
func (s *Step) Columns() *table.Columns { return s.columns }

// run is a Step at work.
type run struct {
	*Step
	*step.Context
	plan   Plan
	tables []*table.Table
	// cached says that the right table goes to setup, and not to map.
	cached  bool
	splits  [2][]*table.Split
	mapped  [2][]Result
	reduced []Result
	// widest is a task that wrote rows. All others must agree with it.
	widest Result
}

// Run implements step.Step.
func (s *Step) Run(c *step.Context, in *table.Table, out *table.Collector) error {
	r := &run{Step: s, Context: c, plan: Plan{Program: s.Program}, tables: []*table.Table{in}}
	if s.Right != nil {
		r.tables = append(r.tables, s.Right)
	}
	for _, phase := range []func() error{r.load, r.spellOut, r.mapTables, r.reduce} {
		if err := phase(); err != nil {
			return ExplainLoss(err)
		}
	}
	writers := r.reduced
	if r.plan.Reducers == 0 {
		writers = slices.Concat(r.mapped[:]...)
	}
	for _, result := range writers {
		if err := out.Add(result.Part); err != nil {
			return err
		}
	}
	width := max(r.widest.Width, 1)
	s.columns = &table.Columns{Count: width, Origins: make([][]table.Origin, width)}
	r.tell(writers)
	return nil
}

// ExplainLoss blames the code for workers that died again and again.
func ExplainLoss(err error) error {
	if known, ok := errors.AsType[*fault.Error](err); ok && known.Kind == fault.Lost && errors.Is(err, executor.ErrLost) {
		return fault.New(fault.Limit, "your code was stopped, as it ran its worker out of memory").
			Try("Look for a list or a text that is made very large in one step, or that is nested very deeply.")
	}
	return err
}

// Functions runs the top level of some code, and lists the functions that it defines.
func Functions(r *task.Runner, code string) ([]report.Function, error) {
	if len(code) > spec.MaxCode {
		return nil, fault.New(fault.Limit, "the code is longer than the limit of %s", human.Size(spec.MaxCode)).Try("Shorten it.")
	}
	var loaded LoadResult
	if err := r.Run(LoadOp.Call(task.Named(report.Prepare, "load code"), task.Scratch, LoadArgs{code}, &loaded)); err != nil {
		return nil, err
	}
	if loaded.Mistake != nil {
		return nil, loaded.Mistake.fault("")
	}
	return loaded.Functions, nil
}

func (r *run) load() error {
	functions, err := Functions(r.Runner, r.Code)
	if slices.Contains(functions, report.ReduceFunction) {
		r.plan.Reducers = cmp.Or(r.Options.Reducers, 1)
	}
	r.cached = slices.Contains(functions, report.SetupFunction)
	r.plan.Traced = !r.Untraced && !slices.ContainsFunc(r.tables, func(t *table.Table) bool { return t.Size > report.SmallTable })
	switch {
	case !r.cached:
		return err
	case r.Right == nil:
		return fault.New(fault.Code, "setup takes the second table, and there is only one").Try("Remove setup, or add a table.")
	case r.Right.Size > MaxCache:
		return fault.New(fault.Limit, "%s has %s, and setup can take %s", r.Right.Label, human.Size(r.Right.Size), human.Size(MaxCache)).
			Try("A table that large goes through the shuffle: remove setup, and let map read both tables.")
	}
	return nil
}

// spellOut stores columnar tables as plain rows, as the interpreter's program has no codecs.
func (r *run) spellOut() error {
	for side, t := range r.tables {
		if !slices.ContainsFunc(t.Files, func(f *table.File) bool { return f.Layout.Columnar != nil }) {
			continue
		}
		splits := t.CutEvenly(&r.Budget)
		results, parts := make([]Result, len(splits)), []table.Part{}
		pass := table.Pass[table.Input, Result]{Op: copyOp, Phase: report.Prepare, Verb: "read", Folder: task.Scratch,
			Args:   func(s *table.Split) table.Input { return s.Input },
			Proved: func(_ *table.Split, result *Result) error { parts = append(parts, result.Part); return nil }}
		if err := pass.Run(r.Runner, splits, results); err != nil {
			return err
		}
		r.tables[side] = table.Stored(t.Columns, parts)
	}
	return nil
}

var copyOp = task.Define("copy-rows", func(env *task.Env, in *table.Input, result *Result) error {
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	err := in.EachRow(env, &result.Progress, func(buf []byte, row scan.Row) bool {
		out.Add(buf[row.Start:row.End])
		return true
	})
	result.Part = out.Finish()
	return err
})

// sources names the tables as map is told: by their files, without the ending.
func (r *run) sources() (sources [2]Source) {
	for side, t := range r.tables {
		sources[side].Name, _, _ = strings.Cut(path.Base(t.Label), ".")
		for column := range t.Count {
			sources[side].Columns = append(sources[side].Columns, t.Name(column))
		}
	}
	if sources[spec.Left].Name == sources[spec.Right].Name {
		sources[spec.Right].Name += "_2"
	}
	return sources
}

func (r *run) mapTables() error {
	sources, read := r.sources(), r.tables
	var cache []table.Input
	if r.cached {
		read = read[:1]
		for _, whole := range r.tables[spec.Right].Cut(MaxCache+1, 0) {
			cache = append(cache, whole.Input)
		}
	}
	larger := slices.MaxFunc(read, func(a, b *table.Table) int { return cmp.Compare(a.Size, b.Size) })
	size := cmp.Or(r.Options.SplitSize, min(larger.ShareOf(int64(r.Workers)), table.SplitSize(&r.Budget, larger.Size, true)))
	r.Report.Plan.SplitSize = max(size, larger.Size/table.MaxSplits+1)
	for side, t := range read {
		r.splits[side] = t.Cut(r.Report.Plan.SplitSize, len(r.splits[spec.Left]))
		r.mapped[side] = make([]Result, len(r.splits[side]))
		pass := table.Pass[MapArgs, Result]{Op: MapOp, Phase: report.Map, Verb: "map", Folder: task.Mapped,
			Args: func(s *table.Split) MapArgs {
				return MapArgs{s.Input, &r.plan, sources[side], cache, sources[spec.Right]}
			},
			Proved: func(s *table.Split, result *Result) error { return r.take(result, s) }}
		if r.plan.Reducers == 0 {
			pass.Folder = task.Rows
		}
		if err := pass.Run(r.Runner, r.splits[side], r.mapped[side]); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) reduce() error {
	var segments []shuffle.Segment
	for _, result := range slices.Concat(r.mapped[:]...) {
		segments = append(segments, result.Segments...)
	}
	r.reduced = make([]Result, r.plan.Reducers)
	// The first mistake is the lowest reducer's, whichever ends first.
	inOrder := task.NewInOrder(r.plan.Reducers, func(i int) error { return r.take(&r.reduced[i], nil) })
	var calls []*task.Call
	for i, partition := range shuffle.ByPartition(r.plan.Reducers, segments) {
		call := ReduceOp.Call(task.Numbered(report.Reduce, "reduce", fault.NoTable, i), task.Rows, ReduceArgs{&r.plan, partition}, &r.reduced[i])
		calls = append(calls, inOrder.After(call, i))
	}
	return r.Runner.Run(calls...)
}

// take deals with a task's result. split is nil for a reducer.
func (r *run) take(result *Result, split *table.Split) error {
	for i := 0; r.Print != nil && i < len(result.Printed); i++ {
		r.Print(result.Printed[i])
	}
	switch mistake := result.Mistake; {
	case mistake != nil && mistake.Function == report.MapFunction:
		return mistake.fault(fmt.Sprintf(", which is line %d of %s", split.Line+mistake.RowLine, split.File.Name))
	case mistake != nil:
		return mistake.fault("")
	case r.widest.Width == 0:
		r.widest = *result
	case result.Width != 0 && result.Width != r.widest.Width:
		return Uneven(result.Width, result.WidthLine, r.widest.Width, r.widest.WidthLine).fault("")
	}
	return nil
}

// Uneven reports a row of another width than one before it.
func Uneven(width, line, earlierWidth, earlierLine int) *Mistake {
	return &Mistake{Line: line, Problem: fmt.Sprintf("this wrote a row of %s, and line %d wrote one of %d", human.Count(width, "cell"), earlierLine, earlierWidth),
		Advice: "All rows of a table need the same number. Write None for a cell that is missing."}
}

// fault takes words on where the row that map was given stands.
func (m *Mistake) fault(where string) *fault.Error {
	problem := m.Problem
	if m.Function != "" {
		problem += fmt.Sprintf(". The call of %s had %s%s", m.Function, m.Given, where)
	}
	kind := fault.Code
	if m.IsLimit {
		kind = fault.Limit
	}
	failure := fault.New(kind, "%s", problem).Try(m.Advice)
	if m.Line > 0 {
		return failure.In(fault.CodeFile).At(int64(m.Line))
	}
	return failure
}
