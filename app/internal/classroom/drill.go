package classroom

import (
	"context"
	"fmt"
	"time"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
)

// drillPace is long enough to read a worker's task and reach its button.
const drillPace = 3 * time.Second

// drill is a slow run whose workers the learner may kill.
type drill struct {
	host *host.Host
	// cancel is set while it runs, and ended afterwards.
	cancel   context.CancelFunc
	progress report.Progress
	ended    *run
}

func (d *drill) reset() {
	if d.cancel != nil {
		d.cancel()
	}
	if d.ended != nil {
		d.ended.release(d.host)
	}
	*d = drill{host: d.host}
}

// start calls ended, unless the drill is reset first.
func (d *drill) start(job lesson.Job, ended func(*lesson.Run)) {
	ctx, cancel := context.WithCancel(context.Background())
	d.cancel = cancel
	observe := func(progress report.Progress) {
		d.host.Post(func() {
			if ctx.Err() == nil {
				d.progress = progress
			}
		})
	}
	d.host.Background(func() func() {
		r := execute(ctx, d.host, job, drillPace, observe)
		return func() {
			if ctx.Err() != nil {
				r.release(d.host)
				return
			}
			cancel()
			d.cancel = nil
			d.ended = r
			ended(&r.Run)
		}
	})
}

func (d *drill) render(mappers int, start func()) ui.Node {
	label := "Start the slow job"
	if d.cancel != nil || d.ended != nil {
		label = "Start again"
	}
	workers := make([]ui.Node, mappers)
	for worker := range workers {
		workers[worker] = d.renderWorker(worker)
	}
	return ui.El("div", "stack",
		ui.El("div", "row apart", ui.TestID(ui.Say("p", "drill-news", d.news()).Attr("role", "status"), "drill-news"),
			ui.TestID(ui.Button("", label, start), "drill-start")),
		ui.El("ul", "drill-workers", workers...))
}

// news says in a sentence how the drill stands.
func (d *drill) news() string {
	switch lost := d.progress.Lost; {
	case d.ended != nil && d.ended.Err != nil:
		return "The job gave up: " + fault.From(d.ended.Err).Problem + "."
	case d.ended != nil:
		return "The job has finished, with " + human.Count(len(lost), "lost attempt") + "."
	case d.cancel == nil:
		return "The workers are waiting."
	case len(d.progress.Phases) == 0:
		return "The job is starting."
	case len(lost) > 0:
		last := lost[len(lost)-1]
		return fmt.Sprintf("%s Worker %d was killed during “%s” and replaced.", d.phase(), last.Worker+1, last.Task)
	}
	return d.phase()
}

func (d *drill) phase() string {
	return fmt.Sprintf("The %s phase is running.", d.progress.Phases[len(d.progress.Phases)-1].Phase)
}

func (d *drill) renderWorker(worker int) ui.Node {
	var span report.Span
	if running := d.progress.Running; d.cancel != nil && worker < len(running) {
		span = running[worker]
	}
	class, task, attempt := "drill-worker", "idle", "no task"
	held := span.Phase == report.Map || span.Phase == report.Reduce
	if span.Task != "" {
		class, task, attempt = "drill-worker busy", span.Task, fmt.Sprintf("attempt %d", span.Attempt)
	}
	if span.Attempt > 1 {
		class += " again"
	}
	// A bar of another tag is a new element to go-app, so its animation starts over.
	bar := ui.If(held, func() ui.Node {
		tag := [2]string{"i", "b"}[(span.Attempt+d.progress.Finished[worker])%2]
		return ui.Style(ui.El(tag, ""), fmt.Sprintf("animation-duration: %dms", drillPace.Milliseconds()))
	})
	// A disabled button would lose the keyboard's focus between two tasks.
	kill := ui.Button("kill", "Kill", func() {
		if held {
			d.host.Kill(worker)
		}
	}).Attr("aria-label", fmt.Sprint("Kill worker ", worker+1)).Attr("aria-disabled", !held)
	return ui.El("li", class, ui.Say("span", "field-name", fmt.Sprint("Worker ", worker+1)),
		ui.TestID(ui.Say("strong", "", task), fmt.Sprint("worker-task-", worker+1)), ui.Say("span", "fine", attempt),
		ui.El("div", "drill-bar", bar), ui.TestID(kill, fmt.Sprint("kill-", worker+1)))
}

// renderComparison shows the rows of the run left in peace, and beside them the drill's.
func renderComparison(o *lesson.Outcome) ui.Node {
	return ui.El("div", "internals", renderRows("Result, left in peace", o.Output), ui.If(o.Drill != nil, func() ui.Node {
		switch {
		case o.Drill.Err != nil:
			return renderRows("Result of your run: none, as it gave up", nil)
		case o.Survived():
			return renderRows("Result of your run: the same ✓", o.Drill.Output)
		}
		return renderRows("Result of your run: different", o.Drill.Output)
	}))
}
