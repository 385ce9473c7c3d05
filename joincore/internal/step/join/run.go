package join

import (
	"math/rand/v2"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/shuffle/index"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// run is one running of a join, as both strategies need it.
type run struct {
	*step.Context
	plan   match.Plan
	tables [2]*input.Table
	step   *Step
	// out is for the tasks that make finished rows.
	out *fused.Output
	// discards says that nobody reads those rows, so they need not be put in order.
	discards bool
	// unguarded lets tasks write whatever they make, as no refusal can follow.
	unguarded bool
	// The next three are set by adopt, but a rerun brings the size of its right splits.
	strategy                  spec.Strategy
	splitSize, rightSplitSize int64
	// presumed is set while the left table's values are only taken to be plain.
	presumed *input.Presumption
	verdicts []alike.VerdictSet
	aliases  *aliasing
	// turn is nil unless this is one pass of several.
	turn *turn
}

// findings is what a strategy's tasks have found out.
type findings struct {
	// read has an entry for each split of each side.
	read [2][]*record.SplitResult
	// rows counts the joined rows.
	rows  int64
	tally match.Tally
	// alone counts the unmatched rows of each side, unless hot keys were spread. several and differences add up the tasks' summaries.
	alone       [2]int64
	several     int64
	severalKeys int64
	doubts      []shuffle.Segment
	// framed has the rows of each left split, in a pass of several.
	framed      []woven
	differences match.Differences
	misses      []shuffle.Segment
	histories   []*match.History
	// pending are tasks that complete the findings, to run along with the check's own.
	pending   []*task.Call
	unmatched [2][][]record.Stretch
	counters  report.Counters
	// These are for the trace. probed has the rows that a map-side join made of each left split.
	probed   []int64
	mappers  [2][]step.Mapper
	reducers []report.Reducer
}

// noteSplit takes in the next split of a side, and the segments that it shuffled.
func (f *findings) noteSplit(side spec.Side, read *record.SplitResult, shuffled []shuffle.Segment) {
	f.read[side] = append(f.read[side], read)
	f.mappers[side] = append(f.mappers[side], step.Mapper{Bytes: read.Read.End - read.Read.Begin, Rows: read.Read.Rows, Segments: shuffled})
}

// noteTask takes in what one task has joined.
func (f *findings) noteTask(summary *match.Summary, misses []shuffle.Segment, unmatched [2]match.StoredBits) {
	f.rows, f.several, f.misses = f.rows+summary.Rows, f.several+summary.Several, append(f.misses, misses...)
	f.severalKeys += summary.SeveralKeys
	f.differences.Add(summary.Differences)
	for side, bits := range unmatched {
		f.alone[side] += bits.Marked
	}
}

func (f *findings) splitsOf(side spec.Side) []*input.SplitResult {
	read := make([]*input.SplitResult, len(f.read[side]))
	for i, split := range f.read[side] {
		read[i] = &split.SplitResult
	}
	return read
}

func (f *findings) account(r *run, side spec.Side) *input.Account {
	return r.tables[side].Account(f.splitsOf(side))
}

// Tables returns two tables as the join reads them.
func (s *Step) Tables(sources [2]input.Source) (tables [2]*input.Table) {
	for side, source := range sources {
		tables[side] = source.Under(s.inputs[side], s.named[side])
	}
	return tables
}

// Run joins two tables, and hands the rows to out.
func (s *Step) Run(c *step.Context, sources [2]input.Source, out *fused.Output) (*Finished, error) {
	defer c.Remove(task.Temporary)
	var tracing match.Tracing
	if !c.Untraced {
		tracing = match.Tracing{All: max(sources[spec.Left].Size, sources[spec.Right].Size) <= report.SmallTable, First: report.SampledRows}
	}
	if s.hasPasses() {
		return s.runPasses(c, sources, out, tracing)
	}
	finished, _, err := s.runOne(c, sources, out, tracing, nil)
	return finished, err
}

func (s *Step) runOne(c *step.Context, sources [2]input.Source, out *fused.Output, tracing match.Tracing, as *turn) (*Finished, *findings, error) {
	tables := s.Tables(sources)
	presumed, err := input.Presume(c, tables)
	if err != nil {
		return nil, nil, err
	}
	s.noteIdleRules(&c.Log)
	r := s.newRun(c, tables, out)
	r.presumed = presumed
	r.traceBy(tracing)
	r.takeTurn(as)
	found, err := r.join()
	if err != nil {
		return nil, nil, err
	}
	c.Trace = trace(r, found)
	finished := newFinished(s, r, found)
	if !c.IsReplay {
		c.Report.Similar = finished.reportAliases()
	}
	return finished, found, nil
}

func (r *run) traceBy(tracing match.Tracing) {
	r.plan.Tracing = tracing
	if !tracing.Lineage {
		return
	}
	var idAt [2]int
	if r.plan.Comparison != nil {
		idAt = [2]int{r.tables[spec.Left].Named.Count, r.tables[spec.Right].Named.Count}
	}
	r.plan.Shape = match.Shape{Carry: []int{0}, Cells: []match.Cell{{Left: idAt[spec.Left], Right: -1}, {Left: -1, Right: idAt[spec.Right]}}}
}

func (s *Step) newRun(c *step.Context, tables [2]*input.Table, out *fused.Output) *run {
	options := s.options
	condition := input.DescribeCondition(options, tables)
	c.Report = report.Step{Plan: report.Plan{On: s.On, Similar: s.Similar, Condition: condition, How: options.How,
		PairsOff: options.Match == spec.MatchOnce, Order: options.Order, Mappers: c.Workers, Memory: c.Memory}}
	r := &run{Context: c, step: s, tables: tables, out: out, unguarded: options.AllowLarge || c.IsReplay, verdicts: s.verdicts,
		plan: match.Plan{Seed: rand.Uint64(), Inputs: [2]input.Plan{tables[spec.Left].Plan, tables[spec.Right].Plan}, Shape: s.shape(),
			How: options.How, Match: options.Match, Order: options.Order, Hold: min(c.TaskMemory*7/10, index.MaxSize)}}
	if condition != nil {
		r.plan.Reach = partner.Reach{Direction: condition.Direction, Within: options.Within, ExcludeEqual: options.ExcludeEqual, EachKey: options.EachKey}
	}
	if s.comparison != nil {
		r.plan.Comparison = &s.comparison.Comparison
	}
	return r
}

// check is called once the findings are complete, and before a task that was held back writes in full.
func (r *run) check(found *findings) error {
	if r.IsReplay {
		return r.Run(found.pending...)
	}
	return r.step.check(r, found)
}

func (r *run) join() (*findings, error) {
	if err := r.adopt(r.chooseStrategy()); err != nil {
		return nil, err
	}
	if err := r.findAliases(); err != nil {
		return nil, err
	}
	if r.strategy == spec.ReduceSide {
		return joinReduceSide(r)
	}
	return joinMapSide(r)
}

// settleLeft reads the left table's values, if they were only presumed to be plain.
func (r *run) settleLeft() error {
	if r.presumed == nil {
		return nil
	}
	err := r.presumed.Settle(r.Context)
	r.plan.Inputs[spec.Left], r.presumed = r.tables[spec.Left].Plan, nil
	return err
}

func (r *run) argsFor(side spec.Side, split *table.Split) record.SplitArgs {
	return record.SplitArgs{Input: r.plan.Narrowed(side, split.Input), Side: side, Plan: &r.plan}
}

// mapTable runs the map tasks of one side.
func (r *run) mapTable(side spec.Side, phase report.Phase, verb string, proved func(*table.Split, *mapResult) error) ([]mapResult, error) {
	results := make([]mapResult, len(r.tables[side].Splits))
	pass := table.Pass[record.SplitArgs, mapResult]{Op: mapOp, Phase: phase, Verb: verb, Folder: task.Mapped, Proved: proved,
		Args: func(split *table.Split) record.SplitArgs { return r.argsFor(side, split) }}
	if err := pass.Run(r.Runner, r.tables[side].Splits, results); err != nil {
		return nil, err
	}
	for i := range results {
		r.plan.RightTraits |= results[i].Traits
	}
	return results, nil
}
