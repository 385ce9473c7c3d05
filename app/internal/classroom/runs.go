package classroom

import (
	"context"
	"slices"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
)

// run is an ended job with the tables that it keeps in the store, so that its rows can be followed.
type run struct {
	lesson.Run
	tables []engine.Table
}

// execute runs a lesson's job. template carries what else the engine is to be told.
func execute(ctx context.Context, h *host.Host, job lesson.Job, template engine.Job) *run {
	r := &run{}
	for _, table := range job.Tables {
		stored, err := h.TextTable(table.Name, table.CSV())
		r.tables = append(r.tables, stored)
		if err != nil {
			r.Err = err
			return r
		}
	}
	template.Left, template.Right, template.Options = r.tables[0], r.tables[1], job.Options()
	r.Result, r.Err = h.Engine.Run(ctx, template)
	if r.Err == nil && r.Trace.Complete {
		r.Output, r.Err = r.Rows(ctx, 0, int(r.Report.ResultRows))
	}
	return r
}

func (r *run) release(h *host.Host) {
	if r.Result != nil {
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
				fresh[job] = execute(ctx, rs.host, job, engine.Job{})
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
