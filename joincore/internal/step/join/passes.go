package join

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// passing is one running of a join that has several passes. All cut the tables alike, so that a bit can stand for a row.
type passing struct {
	*step.Context
	step      *Step
	sources   [2]input.Source
	tracing   match.Tracing
	splitSize int64

	// These have an entry for each pass so far.
	contexts []*step.Context
	finished []*Finished
	found    []*findings
	// marks has an entry for each split of each side.
	marks [2][]markResult
}

// turn is what a run must know to be one of those passes. Its methods may be called on nil.
type turn struct {
	*passing
	number int
}

func (s *Step) runPasses(c *step.Context, sources [2]input.Source, out *fused.Output, tracing match.Tracing) (*Finished, error) {
	return s.newPassing(c, sources, tracing).run(out)
}

func (s *Step) newPassing(c *step.Context, sources [2]input.Source, tracing match.Tracing) *passing {
	larger := max(sources[spec.Left].Size, sources[spec.Right].Size)
	return &passing{Context: c, step: s, sources: sources, tracing: tracing,
		splitSize: cmp.Or(c.Options.SplitSize, table.SplitSize(&c.Budget, larger, c.Options.Match == spec.MatchOnce))}
}

func (p *passing) run(out *fused.Output) (*Finished, error) {
	defer func() {
		for _, c := range p.contexts {
			c.Remove(task.Temporary)
			c.Remove(task.Rows)
		}
	}()
	for number := range p.step.passes {
		err := p.runPass(number)
		p.takeRemarks(number)
		if err != nil {
			return nil, inPass(err, number, len(p.step.passes))
		}
	}
	whole := p.whole()
	if err := p.merge(whole, out); err != nil {
		return nil, err
	}
	p.tell(whole)
	return whole, nil
}

func (p *passing) runPass(number int) error {
	planned := &p.step.passes[number]
	options := *planned.options
	options.SplitSize = p.splitSize
	t := &turn{p, number}
	options.How = t.kind(options.How)
	one := *p.step
	one.options = &options
	one.takeKeyOf(planned)

	c := *p.Context
	c.Runner = p.Within("pass" + strconv.Itoa(number+1))
	c.Outcome = &step.Outcome{}
	c.Options = &options
	c.IsTrial = c.IsTrial || !t.getsHints()
	p.contexts = append(p.contexts, &c)
	tracing := p.tracing
	if number > 0 {
		tracing = match.Tracing{Follow: tracing.Follow, Lineage: tracing.Lineage}
	}
	finished, found, err := one.runOne(&c, p.sources, &fused.Output{}, tracing, t)
	if err != nil {
		return err
	}
	p.finished = append(p.finished, finished)
	p.found = append(p.found, found)
	return p.markMatched(finished)
}

func (t *turn) defers() bool { return t.number < len(t.step.passes)-1 }

// getsHints is false for the earlier passes of a large table, whose unmatched keys would take long to count.
func (t *turn) getsHints() bool {
	return t == nil || !t.defers() || t.sources[spec.Left].Size <= smallTable
}

// isFirst reports whether the run sees all rows, and so is to tell of the odd ones.
func (t *turn) isFirst() bool { return t == nil || t.number == 0 }

// kind is the one that the pass runs as. Only the last writes left rows without a partner, and none such right ones.
func (t *turn) kind(whole spec.Kind) spec.Kind {
	switch {
	case whole.Filters():
		return whole
	case whole.KeepsUnmatched(spec.Left) && !t.defers():
		return spec.LeftJoin
	}
	return spec.InnerJoin
}

func (r *run) takeTurn(t *turn) {
	if t == nil {
		return
	}
	r.turn = t
	r.plan.IsFramed = true
	r.plan.Defers = t.defers()
	r.plan.Shape.Pass = strconv.Itoa(t.number + 1)
}

// leaveOutGone is for splits that have just been cut.
func (t *turn) leaveOutGone(tables [2]*input.Table) {
	if t.isFirst() {
		return
	}
	for _, side := range spec.Sides {
		for i, split := range tables[side].Splits {
			if side == spec.Left || t.Options.Match == spec.MatchOnce {
				split.Gone = t.marks[side][i].Matched.Segment()
			}
		}
	}
}

// firstRow counts the rows before a split, with those that are gone.
func (t *turn) firstRow(side spec.Side, split *table.Split) int64 {
	if t.isFirst() {
		return split.Row
	}
	return t.finished[0].Tables[side].Splits[split.Index].Row
}

// forHints gives the right table with all its rows, as hints read it in stretches of their own.
func (t *turn) forHints(tables [2]*input.Table) [2]*input.Table {
	if !t.isFirst() {
		whole := *tables[spec.Right]
		whole.Splits = t.finished[0].Tables[spec.Right].Splits
		tables[spec.Right] = &whole
	}
	return tables
}

// inPass says which pass a fault is about. One that the first meets in a file is the whole join's.
func inPass(err error, number, passes int) error {
	failure, ok := errors.AsType[*fault.Error](err)
	if ok && (number > 0 || slices.ContainsFunc(failure.Remedies, spec.IsForPass)) {
		_ = failure.InPass(number, passes)
	}
	return err
}

// whole is the join as those see it who ask about its rows: with the tables of the first pass, and a bit for each row in their order.
func (p *passing) whole() *Finished {
	first := p.finished[0]
	whole := &Finished{Step: p.step, Tables: first.Tables, Accounts: first.Accounts, Plan: first.Plan,
		passes: p.finished, sources: p.sources, options: *p.Options}
	whole.options.SplitSize = p.splitSize
	whole.Plan.How = p.Options.How
	whole.Plan.Reducers = 0
	whole.Plan.HotKeys = nil
	for side, marks := range p.marks {
		for i, split := range whole.Tables[side].Splits {
			whole.unmatched[side] = append(whole.unmatched[side], record.StretchOf(0, marks[i].Unmatched, 0, split.Read.Rows))
		}
	}
	return whole
}

// retracePasses gives each traced row as the pass had it that matched it, or else as the last.
func (f *Finished) retracePasses(c *step.Context, out *fused.Output, tracing match.Tracing) ([]report.Record, error) {
	p := f.Step.newPassing(c, f.sources, tracing)
	if _, err := p.run(out); err != nil {
		return nil, err
	}
	records := p.contexts[0].Trace.Records
	for _, later := range p.contexts[1:] {
		for _, again := range later.Trace.Records {
			at := slices.IndexFunc(records, func(r report.Record) bool { return r.Side == again.Side && r.Row == again.Row })
			// A right row may have met left rows in several passes. The one that is followed with it counts.
			meetsTraced := slices.ContainsFunc(again.Meetings, func(m report.Meeting) bool { return m.Partner >= 0 })
			if !records[at].Matched || meetsTraced {
				records[at] = again
			}
		}
	}
	return records, nil
}
