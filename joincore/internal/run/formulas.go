package run

import (
	"errors"

	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/step/compute"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
)

// do starts again each time that a formula has met a value whose notation must be settled first.
func (w *work) do(runner *task.Runner, out *table.Collector) error {
	for {
		forget := w.markOutcomes()
		err := w.attempt(runner, out)
		stop, isStop := errors.AsType[*compute.Stop](err)
		if !isStop {
			return err
		}
		forget()
		runner.Remove(task.Everything)
		out.Restart()
		stopped := w.Later[stop.Fused]
		found, err := stopped.Planned.(*compute.Step).Settle(w.context(stopped.Node, runner), stop)
		if err != nil {
			return inStepOf(stopped.Node, err)
		}
		stopped.Programs.Settle(stopped.Programs[stop.Program].Inputs[stop.Input].Column, found)
	}
}

// tellOfLater takes the stats of each such step.
func (w *work) tellOfLater(runner *task.Runner, stats []fused.LaterStats) error {
	for i, step := range w.Later {
		if formulas, ok := step.Planned.(*compute.Step); ok {
			formulas.Tell(w.context(step.Node, runner), stats[i].Tallies, w.Count(step.Inputs[0]))
			continue
		}
		if err := w.tellOfFilters(runner, plan.Filters{{Node: step.Node, Tests: step.Where}}, stats[i].Filtered, w.Count(step.Inputs[0])); err != nil {
			return err
		}
	}
	return nil
}
