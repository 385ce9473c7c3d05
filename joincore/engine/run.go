package engine

import (
	"context"
	"io"
	"strconv"
	"time"

	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/sink/rerun"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
)

func (e *Engine) run(ctx context.Context, job Job) (*Result, error) {
	e.running.Lock()
	defer e.running.Unlock()
	began := time.Now()
	c, err := e.planChain(ctx, &job)
	if err != nil {
		return nil, forCaller(ctx, err)
	}
	rows, err := c.runWithTwins(&job)
	if err != nil {
		c.runner.Remove(task.Everything)
		return nil, forCaller(ctx, c.withWarnings(err))
	}
	result := newResult(e, c.runner.Prefix, rows, c.last().Listed)
	result.Report, result.Trace, result.chain = c.report(), c.trace(), c
	result.marker, result.changes = result.newMarker(), result.findChanges()
	result.lineage = lineage{stages: c.stages, chain: c, tag: c.tagRows}
	result.Report.Seconds = time.Since(began).Seconds()
	return result, nil
}

func (c *chain) last() *stage { return c.stages[len(c.stages)-1] }

func (c *chain) finished() (stages []rerun.Stage) {
	for _, s := range c.stages {
		stages = append(stages, rerun.Stage{Stage: s.Stage, Context: s.Context})
	}
	return stages
}

// run returns the last stage's table. If stream is set, that table's rows go there instead.
func (c *chain) run(stream io.Writer) (rows *table.Table, err error) {
	for _, s := range c.stages {
		if err := s.Join.SettleTests(s.Context); err != nil {
			return nil, inStep(s.Step, err)
		}
	}
	rows = c.opened[0].Table
	for _, s := range c.stages {
		var to io.Writer
		if s == c.last() {
			to = stream
		}
		rows, err = s.run(rows, to)
		if err != nil {
			return nil, inStep(s.Step, err)
		}
		c.warnAboutKey(s)
	}
	return rows, nil
}

// run keeps the left table, in which the join's unmatched rows can be looked up later, but no table between its steps.
func (s *stage) run(rows *table.Table, stream io.Writer) (*table.Table, error) {
	defer s.Remove(task.Temporary)
	if stream != nil && s.Columns().HasHeader() {
		if _, err := stream.Write(sink.Header(s.Columns().Names, sink.Plain)); err != nil {
			return nil, err
		}
	}
	for i, planned := range s.Steps {
		c, out := s.Within(strconv.Itoa(i)), &table.Collector{Store: s.Store}
		if i == len(s.Steps)-1 {
			out.Stream = stream
		}
		if err := planned.Run(c, rows, out); err != nil {
			return nil, err
		}
		c.Remove(task.Temporary)
		if i > 0 {
			s.Within(strconv.Itoa(i - 1)).Remove(task.Rows)
		}
		rows = table.Stored(planned.Columns(), out.Parts)
	}
	s.Report.ResultRows = rows.Rows
	return rows, nil
}
