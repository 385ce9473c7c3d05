package engine

import (
	"errors"
	"io"

	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// runWithTwins runs the job, and starts again each time that a column turns out to need twins. Few jobs have such a
// column, and finding out beforehand would cost the others a reading of their tables.
func (p *planning) runWithTwins() (*run.Run, error) {
	resumed := &resumingWriter{to: p.job.Stream}
	var stream io.Writer
	if p.job.Stream != nil {
		stream = resumed
	}
	runner := p.runner.Within("run")
	for {
		finished, err := p.runOnce(runner, stream)
		mixed, needsTwins := errors.AsType[*notation.Mixed](err)
		// The tables of an earlier result must stay as they are.
		if !needsTwins || p.earlier != nil {
			return finished, err
		}
		runner.Remove(task.Everything)
		mixed.AddTwins()
		resumed.offered = 0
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

// resumingWriter leaves out the bytes that an earlier start has written. Those are the same, as their rows needed no twin.
type resumingWriter struct {
	to               io.Writer
	offered, written int64
}

func (w *resumingWriter) Write(p []byte) (int, error) {
	known := int(min(w.written-w.offered, int64(len(p))))
	n, err := w.to.Write(p[known:])
	w.offered += int64(known + n)
	w.written += int64(n)
	return known + n, err
}
