package classroom

import (
	"context"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// desk is the state of an exercise, beside the code in its editor.
type desk struct {
	room *Classroom
	// allowed is the code that may run: what the learner last ran or checked, or the starting point.
	// It is nil until then, so that code from a link waits for a click.
	allowed *string

	checking host.Errand
	// verdict is on the allowed code. onFailing says that the stage has its input.
	verdict   *report.Verdict
	onFailing bool

	hints int
	// replaced is the code that the starting point or the worked answer took the place of, and mayLeave says that Tab leaves the editor.
	replaced *string
	mayLeave bool
}

func (d *desk) clear() {
	d.checking.Stop()
	*d = desk{room: d.room}
	if exercise := d.room.place.Lesson().Exercise; exercise != nil && d.room.place.Code() == exercise.Start {
		d.allowed = &exercise.Start
	}
}

func (d *desk) programJob() lesson.Job {
	job := d.room.place.Jobs()[0]
	job.Program.Code = *d.allowed
	return job
}

func (d *desk) rerun() {
	d.onFailing = false
	if d.allowed == nil {
		d.room.runs.clear()
		return
	}
	d.room.load([]lesson.Job{d.programJob()})
}

// isStale reports whether the editor has other code than what last ran.
func (d *desk) isStale() bool { return d.allowed == nil || *d.allowed != d.room.place.Code() }

func (d *desk) allow() {
	d.checking.Stop()
	if d.isStale() {
		d.verdict = nil
	}
	d.allowed, d.room.problem = new(d.room.place.Code()), ""
}

func (d *desk) write(code string) {
	d.room.place.Write(code)
	d.room.shared = ""
}

// swapIn puts the starting point or the worked answer into the editor, and keeps the learner's own code for bringBack.
func (d *desk) swapIn(code string) {
	if before, given := d.room.place.Code(), d.room.place.Lesson().Exercise; before != given.Start && before != given.Answer {
		d.replaced = &before
	}
	d.write(code)
}

func (d *desk) bringBack() {
	code := *d.replaced
	d.replaced = nil
	d.swapIn(code)
}

func (d *desk) run() {
	d.allow()
	d.verdict = nil
	job := d.programJob()
	d.onFailing = false
	d.room.runs.load([]lesson.Job{job}, func(runs []*lesson.Run) {
		d.room.present(job, runs)
		if d.room.failure == nil {
			screen.BringUp(".lesson-run")
		}
	})
}

func (d *desk) check() {
	d.allow()
	d.room.runs.stop()
	d.verdict = nil
	job, exercise := d.programJob(), d.room.place.Lesson().Exercise.Name
	d.checking.Start(d.room.host, func(ctx context.Context) (keep, drop func()) {
		tables := &run{}
		defer tables.release(d.room.host)
		whole := tables.store(d.room.host, job)
		verdict, err := d.room.host.Engine.CheckProgram(ctx, whole, exercise, job.Program.Code)
		if err != nil {
			verdict = &report.Verdict{Problem: fault.From(err).Message()}
		}
		return func() { d.takeVerdict(verdict, err == nil) }, nil
	})
}

// takeVerdict shows the run that it is about, unless the code fails or is stopped there.
func (d *desk) takeVerdict(verdict *report.Verdict, hasRun bool) {
	d.verdict, d.onFailing = verdict, verdict.Tables != nil && verdict.Line == 0
	switch {
	case d.onFailing:
		d.room.load([]lesson.Job{d.programJob().Failing(verdict)})
	case hasRun && verdict.Line == 0:
		d.rerun()
	default:
		d.room.forget()
	}
}

func (d *desk) isWorking() bool { return d.room.runs.cancel != nil || d.checking.Busy() }

func (d *desk) stop() {
	d.checking.Stop()
	d.room.runs.stop()
	d.room.forget()
	d.allowed = nil
}

func (d *desk) downloadResult() {
	result := d.room.outcome.Finished
	d.room.host.Background(func() func() {
		outputs, err := result.Export(context.Background(), spec.CSV, nil)
		return func() {
			if err != nil {
				d.room.problem = fault.From(err).Message()
			} else if d.room.outcome != nil && d.room.outcome.Finished == result {
				d.room.host.Download("result.csv", outputs[0].Blobs)
			}
		}
	})
}
