package engine

import (
	"errors"
	"io"
	"strconv"

	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/spec"
)

// runWithTwins runs the chain, and starts again each time that a column turns out to need twins. Few jobs have such a
// column, and finding out beforehand would cost the others a reading of their tables.
func (c *chain) runWithTwins(job *Job) (*table.Table, error) {
	logs := make([]remark.Log, len(c.stages))
	for i, s := range c.stages {
		logs[i] = s.Log
	}
	resumed := &resumingWriter{to: job.Stream}
	var stream io.Writer
	if job.Stream != nil {
		stream = resumed
	}
	for {
		rows, err := c.run(stream)
		mixed, needsTwins := errors.AsType[*notation.Mixed](err)
		if err == nil {
			c.noteMixedFiles(rows.Columns)
		}
		if !needsTwins {
			return rows, err
		}
		mixed.AddTwins()
		resumed.offered = 0
		for i, s := range c.stages {
			*s.Outcome = step.Outcome{Log: logs[i]}
			if err := c.planAgain(s, job.Options.Step(i)); err != nil {
				return nil, inStep(i, err)
			}
		}
		c.last().DropTwins()
	}
}

// noteMixedFiles tells of the tables whose cells the result has in several notations, as its reader cannot tell which is which.
func (c *chain) noteMixedFiles(result *table.Columns) {
	isShown := map[*table.Table]bool{}
	for _, origins := range result.Origins {
		for _, origin := range origins {
			isShown[origin.Table] = true
		}
	}
	for _, opened := range c.opened {
		if isShown[opened.Table] && c.last().Options.Format != spec.XLSX && opened.HasMixedNotations() {
			c.last().Note("The files of %s write amounts or dates differently, and their cells stay as they were written. "+
				"A workbook gets their values instead.", opened.Label)
		}
	}
}

// planAgain forgets what a stage has made.
func (c *chain) planAgain(s *stage, given *spec.Options) (err error) {
	for i := range s.Steps {
		s.Within(strconv.Itoa(i)).Remove(task.Everything)
	}
	s.left = c.leftOf(s.Step)
	s.Stage, err = plan.New(s.Options, given, s.left, c.opened[s.Step+1].Table)
	return err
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
