package join

import (
	"math/rand/v2"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/shuffle/index"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/step/join/input"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/step/totals"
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
	// writing is for the tasks that make finished rows, and deliver takes what they wrote, in order.
	writing writing
	deliver func(*written) error
	// check is called once the findings are complete, and before a task that was held back writes in full.
	check func(*findings) error
	// unguarded lets tasks write whatever they make, as no refusal can follow.
	unguarded bool
	// isRerun says that the join has run before, and now only answers a question about its rows.
	isRerun bool
	// presumed is set while the left table's values are only taken to be plain.
	presumed *input.Presumption
	verdicts []alike.VerdictSet
	aliases  *aliasing
}

// findings is what a strategy's tasks have found out.
type findings struct {
	// read has an entry for each split of each side.
	read [2][]*splitResult
	// rows counts the joined rows.
	rows  int64
	tally match.Tally
	// alone counts the unmatched rows of each side, unless hot keys were spread. several and differences add up the tasks' summaries.
	alone       [2]int64
	several     int64
	differences match.Differences
	misses      []shuffle.Segment
	histories   []*match.History
	// pending are tasks that complete the findings, to run along with the check's own.
	pending   []*task.Call
	unmatched [2][][]stretch
	counters  report.Counters
	// mappers and reduced, which has each reducer's rows, are for the trace.
	mappers [2][]step.Mapper
	reduced []int64
}

// noteSplit takes in the next split of a side, and the segments that it shuffled.
func (f *findings) noteSplit(side spec.Side, read *splitResult, shuffled []shuffle.Segment) {
	f.read[side] = append(f.read[side], read)
	f.mappers[side] = append(f.mappers[side], step.Mapper{Bytes: read.Read.End - read.Read.Begin, Rows: read.Read.Rows, Segments: shuffled})
}

// noteTask takes in what one task has joined.
func (f *findings) noteTask(summary *match.Summary, misses []shuffle.Segment, unmatched [2]match.StoredBits) {
	f.rows, f.several, f.misses = f.rows+summary.Rows, f.several+summary.Several, append(f.misses, misses...)
	f.differences.Add(summary.Differences)
	for side, bits := range unmatched {
		f.alone[side] += bits.Marked
	}
}

// Run implements step.Step.
func (s *Step) Run(c *step.Context, left *table.Table, out *table.Collector) error {
	return s.run(c, left, nil, func(w *written) error { return out.Add(w.Part) })
}

// Combine implements totals.Mappers.
func (s *Step) Combine(c *step.Context, left *table.Table, plan *totals.Plan, take func(*totals.Partial) error) error {
	return s.run(c, left, plan, func(w *written) error {
		if w.Partial == nil {
			return nil // The split held no row, so it had no task.
		}
		return take(w.Partial)
	})
}

// SettleTests settles how each column that a test reads writes its values. That needs only files, so it can come before any step.
func (s *Step) SettleTests(c *step.Context) error {
	for side, named := range s.named {
		if err := s.inputs[side].Where.Settle(c, named); err != nil {
			return err
		}
	}
	return s.Where.Settle(c, s.columns)
}

// Tables returns the two tables, with the notation of their keys settled.
func (s *Step) Tables(c *step.Context, left *table.Table) (tables [2]*input.Table, err error) {
	tables = s.unsettledTables(left)
	return tables, input.Settle(c, tables)
}

func (s *Step) unsettledTables(left *table.Table) (tables [2]*input.Table) {
	for side, t := range [2]*table.Table{left, s.right} {
		tables[side] = &input.Table{Table: t, Plan: s.inputs[side], Named: s.named[side]}
	}
	return tables
}

func (s *Step) run(c *step.Context, left *table.Table, combining *totals.Plan, deliver func(*written) error) error {
	defer c.Remove(task.Temporary)
	tables := s.unsettledTables(left)
	presumed, err := input.Presume(c, tables)
	if err != nil {
		return err
	}
	s.noteIdleRules(&c.Log)
	r := s.newRun(c, tables)
	r.presumed = presumed
	r.writing = writing{Where: s.Where, Totals: combining, Columns: s.columns.Count}
	r.check = func(found *findings) error { return s.check(r, found) }
	var filtered filter.Stats
	r.deliver = func(w *written) error {
		filtered.Add(w.Filtered)
		return deliver(w)
	}
	if !c.Untraced {
		r.plan.Tracing = match.Tracing{All: max(left.Size, s.right.Size) <= report.SmallTable, First: report.SampledRows}
	}
	found, err := r.join()
	if err != nil {
		return err
	}
	if err := refuseClash(c.Runner, s.Where, filtered.Clash, s.columns); err != nil {
		return err
	}
	if s.Where != nil {
		c.Report.Where = &report.Filter{Tests: s.options.Where, KeptRows: found.rows - filtered.Dropped}
		s.Where.Warn(&c.Log, filtered, found.rows-filtered.Dropped, "the join")
	}
	c.Trace = trace(r, found)
	s.Finished = newFinished(s, r, found)
	c.Report.Similar, err = s.Finished.reportAliases(c.Runner)
	if err != nil {
		return err
	}
	c.Report.Reasons, err = s.Finished.explain(c.Runner, c.Trace.Records)
	return err
}

func (s *Step) newRun(c *step.Context, tables [2]*input.Table) *run {
	options := s.options
	c.Report = report.Step{Plan: report.Plan{On: s.On, Similar: s.Similar, Condition: input.DescribeCondition(options, tables), How: options.How,
		PairsOff: options.Match == spec.MatchOnce, Order: options.Order,
		Mappers: c.Workers, Memory: c.Memory}}
	r := &run{Context: c, tables: tables, unguarded: options.AllowLarge, verdicts: s.verdicts,
		plan: match.Plan{Seed: rand.Uint64(), Inputs: [2]input.Plan{tables[spec.Left].Plan, tables[spec.Right].Plan}, Shape: s.shape(),
			How: options.How, Match: options.Match, Order: options.Order, Hold: min(c.TaskMemory*7/10, index.MaxSize)}}
	if r.plan.HasCondition() {
		r.plan.Reach = partner.Reach{Direction: c.Report.Plan.Condition.Direction, Within: options.Within}
	}
	if s.comparison != nil {
		r.plan.Comparison = &s.comparison.Comparison
	}
	return r
}

func (r *run) join() (*findings, error) {
	if err := r.adopt(r.chooseStrategy()); err != nil {
		return nil, err
	}
	if err := r.findAliases(); err != nil {
		return nil, err
	}
	if r.Report.Plan.Strategy == spec.ReduceSide {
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

func (r *run) splitArgs(side spec.Side, split *table.Split) splitArgs {
	return splitArgs{Input: r.plan.Narrowed(side, split.Input), Side: side, Plan: &r.plan}
}

// mapTable runs the map tasks of one side.
func (r *run) mapTable(side spec.Side, phase report.Phase, verb string, proved func(*table.Split, *mapResult) error) ([]mapResult, error) {
	results := make([]mapResult, len(r.tables[side].Splits))
	pass := table.Pass[splitArgs, mapResult]{Op: mapOp, Phase: phase, Verb: verb, Folder: task.Mapped, Proved: proved,
		Args: func(split *table.Split) splitArgs { return r.splitArgs(side, split) }}
	if err := pass.Run(r.Runner, r.tables[side].Splits, results); err != nil {
		return nil, err
	}
	for i := range results {
		r.plan.RightTraits |= results[i].Traits
	}
	return results, nil
}
