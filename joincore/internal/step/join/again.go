package join

import (
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Retrace runs the join again, just as it ran but without the fused steps, and returns the rows that tracing asks for.
// out may be nil. Under Lineage, it gets rows of two cells: the IDs of a left and a right row.
func (f *Finished) Retrace(runner *task.Runner, tracing match.Tracing, out *table.Collector) ([]report.Record, error) {
	c := &step.Context{Runner: runner, Outcome: &step.Outcome{}, Mode: step.Mode{IsReplay: true}, Options: &f.options}
	if f.Step.hasPasses() {
		return f.retracePasses(c, deliverTo(out), tracing)
	}
	r := f.rerun(f.Step, c, out)
	r.rightSplitSize = f.rightSplitSize
	r.traceBy(tracing)
	found, err := r.join()
	if err != nil {
		return nil, err
	}
	return tracedRecords(r, found), nil
}

// OtherOptions returns the join's with the strategy that it did not use, unless that cannot do such a join.
func (f *Finished) OtherOptions() (*spec.Options, error) {
	if f.options.Strategy == spec.MapSide {
		return f.Step.options.WithStrategy(spec.ReduceSide)
	}
	return f.Step.options.WithStrategy(spec.MapSide)
}

// ByOtherStrategy runs a join of one pass as it would have run if the other strategy had been asked for. It keeps no rows.
func (f *Finished) ByOtherStrategy(runner *task.Runner) (*Finished, *step.Outcome, error) {
	options, err := f.OtherOptions()
	if err != nil {
		return nil, nil, err
	}
	defer runner.Remove(task.Temporary)
	other := *f.Step
	other.options = options
	c := &step.Context{Runner: runner, Outcome: &step.Outcome{}, Mode: step.Mode{IsTrial: true}, Options: options}
	r := f.rerun(&other, c, nil)
	r.traceBy(f.Plan.Tracing)
	found, err := r.join()
	if err != nil {
		return nil, nil, err
	}
	c.Trace = trace(r, found)
	return newFinished(&other, r, found), c.Outcome, nil
}

// rerun prepares a run over the same tables, whose values and aliases are settled already.
func (f *Finished) rerun(s *Step, c *step.Context, out *table.Collector) *run {
	r := s.newRun(c, [2]*input.Table{new(*f.Tables[spec.Left]), new(*f.Tables[spec.Right])}, deliverTo(out))
	r.aliases = f.aliases
	r.discards = out == nil
	return r
}

func deliverTo(out *table.Collector) *fused.Output {
	if out == nil {
		out = &table.Collector{}
	}
	return &fused.Output{Deliver: func(w *fused.Written) error { return out.Add(w.Part) }}
}
