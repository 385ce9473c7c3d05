// Package schedule runs tasks on an executor's workers until each has one
// attempt that counts. A lost attempt is repeated; a failed one is not.
package schedule

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"time"

	"mrjoin/joincore/executor"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/storage"
)

// MaxAttempts is Hadoop's number.
const MaxAttempts = 4

// Done takes a task's result, on the goroutine that called Run. The tasks that it returns run next.
type Done func(*task.Task, *task.Result) ([]*task.Task, error)

// Scheduler runs the phases of one job, one after another.
type Scheduler struct {
	Executor executor.Executor
	Store    storage.Store
	Workers  int
	// Observe, if set, is told of every change.
	Observe func(report.Progress)

	// Spans lists the attempts that have ended, up to report.MaxSpans.
	Spans    []report.Span
	Lost     int64
	began    time.Time
	progress report.Progress
	attempts int
	// expected counts the tasks that are in their phase's total but have not come yet.
	expected map[report.Phase]int
}

type attempt struct {
	task     *task.Task
	number   int
	workbook bool
	// sent is the task with this attempt's own blob names.
	sent   task.Task
	span   report.Span
	result task.Result
	err    error
}

// Run returns when all tasks are done, or at the first error once no worker is busy any more.
func (s *Scheduler) Run(ctx context.Context, tasks []*task.Task, done Done) (err error) {
	if s.began.IsZero() {
		s.began = time.Now()
	}
	for len(s.progress.Running) < s.Workers {
		s.progress.Running, s.progress.Finished = append(s.progress.Running, report.Span{}), append(s.progress.Finished, 0)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	ended := make(chan *attempt)
	queue := s.enqueue(nil, tasks)
	busy := 0
	dispatch := func() {
		for worker := 0; err == nil && worker < s.Workers && len(queue) > 0; worker++ {
			if s.progress.Running[worker].Task == "" {
				s.start(ctx, queue[0], worker, ended)
				queue, busy = queue[1:], busy+1
			}
		}
		s.notify()
	}
	for dispatch(); busy > 0; dispatch() {
		a := <-ended
		busy--
		s.end(a)
		if err != nil {
			continue
		}
		dispatch() // The worker need not wait for its result to be dealt with.
		if queue, err = s.settle(a, queue, done); err != nil {
			stop()
		}
	}
	return err
}

// Expect announces the tasks of a phase that takes several runs, so that its progress does not fall back between them.
func (s *Scheduler) Expect(phase report.Phase, tasks int) {
	s.expected = map[report.Phase]int{phase: tasks}
	s.phase(phase).Total += tasks
}

func (s *Scheduler) enqueue(queue []*attempt, tasks []*task.Task) []*attempt {
	first := make([]*attempt, len(tasks))
	for i, t := range tasks {
		first[i] = &attempt{task: t, number: 1}
		if s.expected[t.Phase] > 0 {
			s.expected[t.Phase]--
		} else {
			s.phase(t.Phase).Total++
		}
	}
	return slices.Insert(queue, 0, first...)
}

func (s *Scheduler) phase(phase report.Phase) *report.PhaseProgress {
	i := slices.IndexFunc(s.progress.Phases, func(p report.PhaseProgress) bool { return p.Phase == phase })
	if i < 0 {
		i, s.progress.Phases = len(s.progress.Phases), append(s.progress.Phases, report.PhaseProgress{Phase: phase})
	}
	return &s.progress.Phases[i]
}

func (s *Scheduler) start(ctx context.Context, a *attempt, worker int, ended chan<- *attempt) {
	s.attempts++
	own := strconv.Itoa(s.attempts) + "."
	a.sent = *a.task
	a.sent.Out, a.sent.Aside, a.sent.Bad = a.task.Out+own, a.task.Aside+own, a.task.Bad+own
	a.span = report.Span{Phase: a.task.Phase, Task: a.task.Label, Attempt: a.number, Worker: worker, Start: time.Since(s.began)}
	s.progress.Running[worker] = a.span
	go func() {
		var body, reply []byte
		if body, a.err = json.Marshal(&a.sent); a.err == nil {
			reply, a.err = s.Executor.Run(ctx, worker, executor.Request{Body: body, Reads: a.sent.Reads(), Workbook: a.workbook})
		}
		if a.err == nil {
			a.err = json.Unmarshal(reply, &a.result)
		}
		a.span.End = time.Since(s.began)
		ended <- a
	}()
}

func (s *Scheduler) end(a *attempt) {
	s.progress.Running[a.span.Worker] = report.Span{}
	if a.span.Lost = errors.Is(a.err, executor.ErrLost); a.span.Lost {
		s.Lost++
		s.progress.Lost = append(s.progress.Lost, a.span)
	}
	if len(s.Spans) < report.MaxSpans {
		s.Spans = append(s.Spans, a.span)
	}
}

func (s *Scheduler) settle(a *attempt, queue []*attempt, done Done) ([]*attempt, error) {
	switch {
	case a.span.Lost && a.number == MaxAttempts:
		return nil, fault.New(fault.Lost, "the task %q lost its worker %d times (%v)", a.task.Label, MaxAttempts, a.err).
			Try("The workers may be running out of memory. Close other tabs, or lower the memory budget or the number of mappers.")
	case a.span.Lost:
		s.Discard(&a.sent)
		return slices.Insert(queue, 0, &attempt{task: a.task, number: a.number + 1, workbook: a.workbook}), nil
	case a.err != nil:
		return nil, a.err
	case a.result.NeedsWorkbook && a.workbook:
		return nil, fault.New(fault.Input, "this build of mrjoin has no xlsx code")
	case a.result.NeedsWorkbook:
		return slices.Insert(queue, 0, &attempt{task: a.task, number: a.number, workbook: true}), nil
	}
	s.phase(a.task.Phase).Done++
	s.progress.Finished[a.span.Worker]++
	a.result.Attempt = &a.sent
	more, err := done(a.task, &a.result)
	return s.enqueue(queue, more), err
}

// Discard frees what an attempt wrote.
func (s *Scheduler) Discard(sent *task.Task) {
	for _, name := range []string{sent.Out, sent.Aside, sent.Bad} {
		s.Store.Remove(name)
	}
}

func (s *Scheduler) notify() {
	if s.Observe != nil {
		p := &s.progress
		s.Observe(report.Progress{Phases: slices.Clone(p.Phases), Running: slices.Clone(p.Running),
			Finished: slices.Clone(p.Finished), Lost: slices.Clone(p.Lost)})
	}
}

// All runs tasks and returns their results in the tasks' order. A fault in one ends them all.
func (s *Scheduler) All(ctx context.Context, tasks ...*task.Task) ([]*task.Result, error) {
	results := make([]*task.Result, len(tasks))
	err := s.Run(ctx, tasks, func(t *task.Task, result *task.Result) ([]*task.Task, error) {
		results[slices.Index(tasks, t)] = result
		if result.Fault != nil {
			return nil, result.Fault
		}
		return nil, nil
	})
	return results, err
}
