package engine

import (
	"errors"
	"io"

	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// runUntilSettled runs the job, and starts again after each step.Discovery. Few jobs make one, and finding
// out beforehand would cost the others a reading of their tables. The rows that were streamed by then did not depend on it.
func (p *planning) runUntilSettled() (*run.Run, error) {
	resumed := &table.Resuming{To: p.job.Stream}
	var stream io.Writer
	if p.job.Stream != nil {
		stream = resumed
	}
	runner := p.runner.Within("run")
	for {
		finished, err := p.runOnce(runner, stream)
		found, isDiscovery := errors.AsType[step.Discovery](err)
		// The tables of an earlier result must stay as they are.
		if !isDiscovery || p.earlier != nil {
			return finished, err
		}
		runner.Remove(task.Everything)
		found.Record()
		resumed.Rewind()
		if p.root, err = p.root.Again(plan.Variation{}); err != nil {
			return finished, err
		}
	}
}

// noteMixedFiles tells of the tables whose cells the result has in several notations, as its reader cannot tell which is which.
func (p *planning) noteMixedFiles(finished *run.Run) {
	isShown := map[*table.Table]bool{}
	for _, origins := range finished.Rows.Origins {
		for _, origin := range origins {
			isShown[origin.Table] = true
		}
	}
	for _, opened := range p.opened {
		if isShown[opened.Table] && p.tree.Settings.Format != spec.XLSX && opened.HasMixedNotations() {
			finished.Outcome(p.lastStage()).Note("The files of %s write amounts or dates differently, and their cells stay as they were written. "+
				"A workbook gets their values instead.", opened.Label)
		}
	}
}
