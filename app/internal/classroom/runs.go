package classroom

import (
	"context"
	"slices"
	"time"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// run is an ended job with the tables that it keeps in the store, so that its rows can be followed.
type run struct {
	lesson.Run
	tables []engine.Table
}

// execute runs a lesson's job. With a pace, observe is told how it goes.
func execute(ctx context.Context, h *host.Host, job lesson.Job, pace time.Duration, observe func(report.Progress)) *run {
	r := &run{}
	whole := r.store(h, job)
	if r.Err != nil {
		return r
	}
	whole.Pace, whole.Observe = pace, func(progress report.Progress) {
		r.Spans = progress.Ended
		if observe != nil {
			observe(progress)
		}
	}
	if job.IsProgram() {
		r.Finished, r.Err = h.Engine.RunProgram(ctx, whole, job.Program, r.print)
	} else if r.Joined, r.Err = h.Engine.Run(ctx, whole); r.Err == nil {
		r.Finished = r.Joined.Finished
	}
	switch {
	case r.Err != nil:
	case r.Trace.Complete:
		r.Output, r.Err = r.Rows(ctx, 0, int(r.Report.ResultRows))
	case job.IsProgram():
		r.Output, r.Err = r.Rows(ctx, 0, lesson.MaxRows)
	}
	return r
}

// store puts a job's tables into the store, and returns it as the engine takes it.
func (r *run) store(h *host.Host, job lesson.Job) engine.Job {
	var tables [2]engine.Table
	for side, table := range job.Tables {
		switch {
		case r.Err != nil || table.Name == "":
		case table.IsMissing():
			r.Err = fault.New(fault.Input, "the page has only its name").In(table.Name).Try("Choose the file.")
		case table.IsFile:
			tables[side] = *table.File
		default:
			tables[side], r.Err = h.TextTable(table.Name, table.CSV())
			r.tables = append(r.tables, tables[side])
		}
	}
	whole := job.Template()
	whole.Left, whole.Right = tables[spec.Left], tables[spec.Right]
	return whole
}

// withTables lends work a job whose tables are in the store.
func withTables(h *host.Host, job lesson.Job, work func(engine.Job) error) error {
	tables := &run{}
	defer tables.release(h)
	whole := tables.store(h, job)
	if tables.Err != nil {
		return tables.Err
	}
	return work(whole)
}

func (r *run) print(line string) {
	const kept = 60
	if len(r.Printed) < kept {
		r.Printed = append(r.Printed, line)
	}
}

func (r *run) release(h *host.Host) {
	if r.Finished != nil {
		r.Close()
	}
	for _, table := range r.tables {
		h.Release(table)
	}
}

// runs keeps the runs of the current step, and spares the next step those that it shares.
type runs struct {
	host *host.Host
	kept map[lesson.Job]*run
	// cancel is set while jobs are running.
	cancel context.CancelFunc
}

// load calls ready with a run for each job, unless load or clear is called again before.
func (rs *runs) load(jobs []lesson.Job, ready func([]*lesson.Run)) {
	rs.stop()
	missing := slices.DeleteFunc(slices.Clone(jobs), func(job lesson.Job) bool { return rs.kept[job] != nil && rs.kept[job].Err == nil })
	if len(missing) == 0 {
		ready(rs.keep(jobs, map[lesson.Job]*run{}))
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	rs.cancel = cancel
	rs.host.Background(func() func() {
		fresh := map[lesson.Job]*run{}
		for _, job := range missing {
			if ctx.Err() == nil && fresh[job] == nil {
				fresh[job] = execute(ctx, rs.host, job, 0, nil)
			}
		}
		return func() {
			if ctx.Err() == nil {
				rs.stop()
				ready(rs.keep(jobs, fresh))
				return
			}
			for _, r := range fresh {
				r.release(rs.host)
			}
		}
	})
}

// keep holds on to the runs of these jobs, fresh or old, and releases all others.
func (rs *runs) keep(jobs []lesson.Job, fresh map[lesson.Job]*run) (ordered []*lesson.Run) {
	for job, old := range rs.kept {
		if fresh[job] == nil && slices.Contains(jobs, job) {
			fresh[job] = old
		} else {
			old.release(rs.host)
		}
	}
	rs.kept = fresh
	for _, job := range jobs {
		ordered = append(ordered, &fresh[job].Run)
	}
	return ordered
}

func (rs *runs) stop() {
	if rs.cancel != nil {
		rs.cancel()
		rs.cancel = nil
	}
}

func (rs *runs) clear() {
	rs.stop()
	rs.keep(nil, nil)
}
