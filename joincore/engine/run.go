package engine

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// variant changes a job that is run again to answer a question about its result.
type variant struct {
	// quiet leaves out the checks and hints, which the first run has made.
	quiet   bool
	lineage bool
	follow  []uint64
}

// run is the state of one job. Its steps are spread over this package's files, along the way of the data.
type run struct {
	*scope
	ctx     context.Context
	engine  *Engine
	job     Job
	variant variant
	// options are the job's with their defaults filled in.
	options spec.Options

	tables  [2]*input
	columns []Column
	plan    task.Plan
	report  report.Report
	tally   task.Tally
	// reducers holds each reducer's result; ways, what else was seen of traced rows.
	reducers []*task.Result
	ways     []*task.Way
	delivery delivery
}

func (e *Engine) newRun(ctx context.Context, job Job, v variant) (*run, error) {
	options, err := job.Options.Resolved()
	if err != nil {
		return nil, err
	}
	r := &run{scope: e.newScope(), ctx: ctx, engine: e, job: job, variant: v, options: options}
	r.Observe = job.Observe
	r.plan = task.Plan{Seed: rand.Uint64(), How: options.How, Match: options.Match, Order: options.Order,
		SkipBad: options.BadRows == spec.SkipBadRows, Follow: v.follow, Lineage: v.lineage, Pace: job.Pace}
	r.report.Plan = report.Plan{How: options.How, Order: options.Order, Memory: cmp.Or(options.Memory, e.Memory, DefaultMemory)}
	r.shareMemory()
	return r, nil
}

func (e *Engine) run(ctx context.Context, job Job, v variant) (*Result, error) {
	e.running.Lock()
	defer e.running.Unlock()
	began := time.Now()
	r, err := e.newRun(ctx, job, v)
	if err != nil {
		return nil, err
	}
	if err = r.describe(); err == nil {
		err = r.join()
	}
	if err != nil {
		r.remove("")
		return nil, cmp.Or(ctx.Err(), err)
	}
	r.remove(tmp)
	r.report.Seconds = time.Since(began).Seconds()
	return r.result(), nil
}

// describe settles everything about the join that depends on the files but not on the plan.
func (r *run) describe() error {
	for _, step := range []func() error{r.prepareTables, r.surveyWidths, r.chooseKeys, r.surveyDates, r.chooseColumns} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) join() error {
	r.chooseTracing()
	if err := r.chooseStrategy(); err != nil {
		return err
	}
	if r.report.Plan.Strategy == spec.MapSide {
		// The table may turn out larger than its sample promised.
		if fits, err := r.broadcast(); err != nil {
			return err
		} else if fits {
			return r.joinMapSide()
		}
	}
	return r.joinReduceSide()
}

func (r *run) note(format string, args ...any) {
	r.report.Notes = append(r.report.Notes, fmt.Sprintf(format, args...))
}

func (r *run) warn(format string, args ...any) {
	r.report.Warnings = append(r.report.Warnings, fmt.Sprintf(format, args...))
}

// advise gives a warning, with the flag by which the command takes its advice.
func (r *run) advise(flag, format string, args ...any) {
	r.warn(format, args...)
	if r.report.WarningFlags == nil {
		r.report.WarningFlags = map[string]string{}
	}
	r.report.WarningFlags[r.report.Warnings[len(r.report.Warnings)-1]] = flag
}
