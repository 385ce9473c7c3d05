package classroom

import (
	"context"
	"slices"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/joincore/engine"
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

	// input is the case of an assignment that Run takes.
	input int
	// wasBegun says that the assignment had code or a name already when it was opened.
	wasBegun bool

	hints int
	// mayLeave says that Tab leaves the editor.
	mayLeave bool
}

func (d *desk) clear() {
	d.checking.Stop()
	*d = desk{room: d.room}
	switch place := &d.room.place; {
	case place.Assignment != nil:
		d.wasBegun = place.Own.Code != nil || place.Student != ""
		d.input = largestOnStage(place.Assignment.Cases)
	case place.Lesson().Exercise != nil && place.LessonNumber != lesson.Marking && place.Content().Code == nil:
		d.allowed = new(place.Code())
	}
}

// largestOnStage picks the case to watch row by row.
func largestOnStage(cases []report.Case) int {
	for i, one := range slices.Backward(cases) {
		if max(report.RowsIn(one.Tables), len(one.Expected)) <= lesson.MaxRows {
			return i
		}
	}
	return len(cases) - 1
}

func (d *desk) programJob() lesson.Job {
	job := d.room.place.Jobs()[0]
	if a := d.room.place.Assignment; a != nil {
		job = job.On(a.Cases[d.input].Tables)
	}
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
	d.allowed = new(d.room.place.Code())
	d.room.problem = ""
	d.keepVersion()
}

func (d *desk) keepVersion() {
	d.room.place.KeepCode()
	d.room.keep()
}

func (d *desk) write(code string) {
	d.room.place.Write(code)
	d.room.keep()
	d.room.shared = ""
}

// swapIn puts other code into the editor, and keeps a version of the learner's.
func (d *desk) swapIn(code string) {
	d.room.place.KeepCode()
	d.write(code)
}

// replaced is the learner's latest code, if the starter or the worked answer stands in its place.
func (d *desk) replaced() *string {
	if place := &d.room.place; place.Own.Code == nil || place.Code() == place.Lesson().Exercise.Answer {
		return place.LatestCode()
	}
	return nil
}

func (d *desk) runOn(input int) {
	d.input = input
	d.rerun()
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
	eng, a := d.room.host.Engine, d.room.place.Assignment
	code, exercise := d.room.place.Code(), d.room.place.Lesson().Exercise.Name
	d.judge(func(ctx context.Context, job engine.Job) (*report.Verdict, error) {
		if a != nil {
			return markOne(ctx, eng, &a.Rubric, code)
		}
		return eng.CheckProgram(ctx, job, exercise, code)
	}, func() {})
}

func markOne(ctx context.Context, eng *engine.Engine, rubric *report.Rubric, code string) (verdict *report.Verdict, err error) {
	err = eng.Mark(ctx, rubric, []string{code}, func(_ int, marked *report.Verdict) { verdict = marked })
	return verdict, err
}

// judge gets a verdict on the editor's code in the background, shows it, and calls then.
func (d *desk) judge(get func(context.Context, engine.Job) (*report.Verdict, error), then func()) {
	d.allow()
	d.room.runs.stop()
	d.verdict = nil
	job := d.programJob()
	d.checking.Start(d.room.host, func(ctx context.Context) (keep, drop func()) {
		var verdict *report.Verdict
		err := withTables(d.room.host, job, func(whole engine.Job) (err error) {
			verdict, err = get(ctx, whole)
			return err
		})
		if err != nil {
			verdict = &report.Verdict{Problem: inClassroomsWords(err).Message()}
		}
		return func() {
			if verdict.Passed {
				d.room.place.NotePass(job.Program.Code)
				d.room.keep()
			}
			d.takeVerdict(verdict)
			then()
		}, nil
	})
}

// takeVerdict shows the run that it is about, unless the code fails or is stopped there.
func (d *desk) takeVerdict(verdict *report.Verdict) {
	d.verdict = verdict
	d.onFailing = verdict.Tables != nil && verdict.Line == 0
	switch {
	case d.onFailing:
		d.room.load([]lesson.Job{d.programJob().Failing(verdict)})
	case verdict.Runs > 0 && verdict.Line == 0:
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
