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

func (c *Classroom) clearDesk() {
	c.desk.checking.Stop()
	c.desk = desk{}
	if exercise := c.place.Lesson().Exercise; exercise != nil && c.place.Code() == exercise.Start {
		c.desk.allowed = &exercise.Start
	}
}

func (c *Classroom) programJob() lesson.Job {
	job := c.place.Jobs()[0]
	job.Program.Code = *c.desk.allowed
	return job
}

func (c *Classroom) rerunCode() {
	c.desk.onFailing = false
	if c.desk.allowed == nil {
		c.runs.clear()
		return
	}
	c.load([]lesson.Job{c.programJob()})
}

// isStale reports whether the editor has other code than what last ran.
func (c *Classroom) isStale() bool { return c.desk.allowed == nil || *c.desk.allowed != c.place.Code() }

func (c *Classroom) allow() {
	c.desk.checking.Stop()
	if c.isStale() {
		c.desk.verdict = nil
	}
	c.desk.allowed, c.problem = new(c.place.Code()), ""
}

func (c *Classroom) write(code string) {
	c.place.Write(code)
	c.shared = ""
}

// swapIn puts the starting point or the worked answer into the editor, and keeps the learner's own code for bringBack.
func (c *Classroom) swapIn(code string) {
	if before, given := c.place.Code(), c.place.Lesson().Exercise; before != given.Start && before != given.Answer {
		c.desk.replaced = &before
	}
	c.write(code)
}

func (c *Classroom) bringBack() {
	code := *c.desk.replaced
	c.desk.replaced = nil
	c.swapIn(code)
}

func (c *Classroom) runCode() {
	c.allow()
	c.desk.verdict = nil
	job := c.programJob()
	c.desk.onFailing = false
	c.runs.load([]lesson.Job{job}, func(runs []*lesson.Run) {
		c.present(job, runs)
		if c.failure == nil {
			screen.BringUp(".lesson-run")
		}
	})
}

func (c *Classroom) checkCode() {
	c.allow()
	c.runs.stop()
	c.desk.verdict = nil
	job, exercise := c.programJob(), c.place.Lesson().Exercise.Name
	c.desk.checking.Start(c.host, func(ctx context.Context) (keep, drop func()) {
		tables := &run{}
		defer tables.release(c.host)
		whole := tables.store(c.host, job)
		verdict, err := c.host.Engine.CheckProgram(ctx, whole, exercise, job.Program.Code)
		if err != nil {
			verdict = &report.Verdict{Problem: fault.From(err).Message()}
		}
		return func() { c.takeVerdict(verdict, err == nil) }, nil
	})
}

// takeVerdict shows the run that it is about, unless the code fails or is stopped there.
func (c *Classroom) takeVerdict(verdict *report.Verdict, hasRun bool) {
	c.desk.verdict, c.desk.onFailing = verdict, verdict.Tables != nil && verdict.Line == 0
	switch {
	case c.desk.onFailing:
		c.load([]lesson.Job{c.programJob().Failing(verdict)})
	case hasRun && verdict.Line == 0:
		c.rerunCode()
	default:
		c.forget()
	}
}

func (c *Classroom) isWorking() bool { return c.runs.cancel != nil || c.desk.checking.Busy() }

func (c *Classroom) stopCode() {
	c.desk.checking.Stop()
	c.runs.stop()
	c.forget()
	c.desk.allowed = nil
}

// TakesFiles reports whether the open exercise is in view.
func (c *Classroom) TakesFiles() bool { return c.place.Lesson().TakesFiles() }

// Put gives the open exercise a table.
func (c *Classroom) Put(side spec.Side, table lesson.Table) {
	if c.TakesFiles() {
		c.place.Put(side, table)
		c.desk.checking.Stop()
		c.desk.verdict, c.problem = nil, ""
		c.rerun()
	}
}

func (c *Classroom) downloadResult() {
	result := c.outcome.Finished
	c.host.Background(func() func() {
		outputs, err := result.Export(context.Background(), spec.CSV, nil)
		return func() {
			if err != nil {
				c.problem = fault.From(err).Message()
			} else if c.outcome != nil && c.outcome.Finished == result {
				c.host.Download("result.csv", outputs[0].Blobs)
			}
		}
	})
}
