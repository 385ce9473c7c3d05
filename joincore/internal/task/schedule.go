package task

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"time"

	"mrjoin/joincore/executor"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/storage"
)

// MaxAttempts is Hadoop's number.
const MaxAttempts = 4

// Scheduler runs the tasks of one job until each has one attempt that counts.
// A lost attempt is repeated; a failed one is not.
type Scheduler struct {
	Budget
	Executor executor.Executor
	Store    storage.Store
	// Observe, if set, is told of every change.
	Observe func(report.Progress)
	// Pace holds each map and reduce task back for so long.
	Pace time.Duration
	// Brief says that all tasks are short and write nothing, so that a cancelled one may be left to end.
	Brief bool
	// InTurn gives each task to the worker that its number picks, and not to the first that is free.
	InTurn bool
	// Program names the wasm file in which the tasks run, or is "" for any.
	Program string
	// Spans lists the attempts that have ended, up to report.MaxSpans.
	Spans []report.Span

	progress
	began    time.Time
	attempts int
}

type attempt struct {
	*Call
	number int
	// program is the one that an earlier attempt asked for, if any.
	program string
	span    report.Span
	reply   Result
	err     error
}

// Run returns when all calls are done, or at the first error once no worker is busy any more.
func (r *Runner) Run(calls ...*Call) (err error) {
	if r.began.IsZero() {
		r.began = time.Now()
	}
	r.addWorkers(r.Workers)
	ctx, stop := context.WithCancel(r.Ctx)
	defer stop()
	ended := make(chan *attempt)
	queue := r.enqueue(nil, calls)
	busy := 0
	dispatch := func() {
		for worker := 0; err == nil && worker < r.Workers && len(queue) > 0; worker++ {
			if next := r.nextFor(worker, queue); next >= 0 {
				r.start(ctx, queue[next], worker, ended)
				copy(queue[1:], queue[:next])
				queue = queue[1:]
				busy++
			}
		}
		if r.Observe != nil {
			r.Observe(r.snapshot(r.Spans))
		}
	}
	for dispatch(); busy > 0; dispatch() {
		a := <-ended
		busy--
		r.end(a)
		if err != nil {
			continue
		}
		dispatch() // The worker need not wait for its result to be dealt with.
		queue, err = r.settle(a, queue)
		if err != nil {
			stop()
		}
	}
	return err
}

// nextFor returns the place in the queue of the attempt that a worker can start now, or -1.
func (r *Runner) nextFor(worker int, queue []*attempt) int {
	if !r.isIdle(worker) {
		return -1
	}
	return slices.IndexFunc(queue, func(a *attempt) bool { return !r.InTurn || a.label.number%r.Workers == worker })
}

// Expect announces the tasks of a phase that takes several runs, so that its progress does not fall back between them.
func (r *Runner) Expect(phase report.Phase, tasks int) { r.expect(r.Stage, phase, tasks) }

func (r *Runner) enqueue(queue []*attempt, calls []*Call) []*attempt {
	first := make([]*attempt, len(calls))
	for i, call := range calls {
		first[i] = &attempt{Call: call, number: 1, program: r.Program}
		r.noteQueued(r.Stage, call.label.phase)
	}
	return slices.Insert(queue, 0, first...)
}

func (r *Runner) start(ctx context.Context, a *attempt, worker int, ended chan<- *attempt) {
	r.attempts++
	own := func(folder Folder) string { return r.Prefix + string(folder) + strconv.Itoa(r.attempts) + "." }
	a.blobs = Blobs{Out: own(a.folder), Scratch: own(Temporary + "scratch/"), Kept: own(Kept + "notes/")}
	sent := Task{Op: a.op, Blobs: a.blobs, Memory: r.TaskMemory}
	if phase := a.label.phase; phase == report.Broadcast || phase == report.Map || phase == report.Reduce {
		sent.Pace = r.Pace
	}
	a.span = report.Span{Step: r.Stage, Phase: a.label.phase, Task: a.label.name, Table: a.label.table, Number: a.label.number,
		Attempt: a.number, Worker: worker, Start: time.Since(r.began)}
	r.noteStarted(a.span)
	go func() {
		a.err = r.send(ctx, &sent, a)
		a.span.End = time.Since(r.began)
		ended <- a
	}()
}

func (r *Runner) send(ctx context.Context, sent *Task, a *attempt) error {
	args, err := json.Marshal(a.args)
	if err != nil {
		return err
	}
	sent.Args = args
	body, err := json.Marshal(sent)
	if err != nil {
		return err
	}
	reads := slices.DeleteFunc(slices.Clone(a.args.Reads()), func(blob string) bool { return blob == "" })
	slices.Sort(reads)
	request := executor.Request{Body: body, Reads: slices.Compact(reads), Program: a.program}
	request.Brief = r.Brief
	reply, err := r.Executor.Run(ctx, a.span.Worker, request)
	if err != nil {
		return err
	}
	return json.Unmarshal(reply, &a.reply)
}

func (r *Runner) end(a *attempt) {
	a.span.Lost = errors.Is(a.err, executor.ErrLost)
	r.noteEnded(a.span)
	if len(r.Spans) < report.MaxSpans {
		r.Spans = append(r.Spans, a.span)
	}
}

func (r *Runner) settle(a *attempt, queue []*attempt) ([]*attempt, error) {
	switch needs := a.reply.Needs; {
	case a.span.Lost && a.number == MaxAttempts:
		return nil, fault.New(fault.Lost, "the task %q lost its worker %d times (%v)", a.label.name, MaxAttempts, a.err).
			Try("The workers may be running out of memory. Close other tabs, or lower the memory budget or the number of mappers.")
	case a.span.Lost:
		r.Discard(a.Call)
		return slices.Insert(queue, 0, &attempt{Call: a.Call, number: a.number + 1, program: a.program}), nil
	case a.err != nil:
		return nil, a.err
	case needs != "" && needs != a.program:
		return slices.Insert(queue, 0, &attempt{Call: a.Call, number: a.number, program: needs}), nil
	}
	r.noteDone(a.span)
	if err := a.decode(a.reply.Value); err != nil {
		return nil, err
	}
	if a.Done != nil {
		more, err := a.Done(a.reply.Fault)
		return r.enqueue(queue, more), err
	}
	if a.reply.Fault != nil {
		return nil, a.reply.Fault
	}
	return queue, nil
}
