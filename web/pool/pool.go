//go:build js

// Package pool is the page's side of the Web Workers: the executor, and the handles on what they store.
package pool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"syscall/js"
	"time"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/executor"
	"mrjoin/joincore/fault"
	"mrjoin/web/internal/promise"
)

const (
	warmAfter = 100 * time.Millisecond
	// A worker that is silent for so long during a task, or before its first word, is taken for dead.
	silence      = 45 * time.Second
	firstSilence = 15 * time.Second
	// Wasm memory never shrinks, so a worker that grew past bloated is replaced once it has idled.
	bloated = 128 << 20
	idle    = 5 * time.Second
	// startAttempts is how many workers in a row may fail to start for one task.
	startAttempts = 2
	killed        = "it was killed"
)

// Pool runs tasks on Web Workers. The page has one thread, so it needs no locks.
type Pool struct {
	Store  *Store
	slots  map[int]*slot
	spawns int
	// anyStarted says that a worker has run in this browser.
	anyStarted bool
	// keepToMemory limits the engine's jobs to what fits without OPFS.
	keepToMemory func()
}

// slot is a worker's place. Whoever takes from free may use and replace the process.
type slot struct {
	free    chan struct{}
	process *process
	recycle *time.Timer
}

// Start returns a pool whose workers are starting already, and an engine on it.
func Start() (*Pool, *engine.Engine) {
	p := &Pool{Store: newStore(), slots: map[int]*slot{}}
	budget, capacity := memoryLimits()
	e := &engine.Engine{Executor: p, Store: p.Store, Workers: workerCount(), Memory: budget}
	p.keepToMemory = func() { e.Capacity = capacity }
	go func() {
		p.Store.openFolder()
		for worker := range e.Workers {
			p.refresh(p.slot(worker))
		}
		// A visitor who goes straight for an example should not wait for this.
		time.Sleep(warmAfter)
		_ = e.Warm(context.Background()) // The first real job will report what is wrong.
	}()
	return p, e
}

func (p *Pool) slot(worker int) *slot {
	if p.slots[worker] == nil {
		s := &slot{free: make(chan struct{}, 1)}
		s.free <- struct{}{}
		s.recycle = time.AfterFunc(idle, func() { p.refresh(s) })
		p.slots[worker] = s
	}
	return p.slots[worker]
}

// refresh gives a free slot a fresh worker, if its own is missing, dead or bloated.
func (p *Pool) refresh(s *slot) {
	select {
	case <-s.free:
		if s.process != nil && s.process.memory > bloated {
			s.process.end("it was replaced")
		}
		if s.process == nil || !s.process.alive() {
			_ = p.ensure(s, "") // The next task will report it.
		}
		s.free <- struct{}{}
	default:
	}
}

// ensure gives a slot a worker that runs a program. For "", any will do whose memory has no cap.
func (p *Pool) ensure(s *slot, program string) error {
	if s.process != nil && s.process.alive() && (program == "" && s.process.program != executor.CodeProgram || program == s.process.program) {
		return nil
	}
	name := cmp.Or(program, "mrjoin.wasm")
	module, err := promise.Await(js.Global().Call("mrjoinModule", name))
	if err != nil {
		return fault.New(fault.Input, "a part of mrjoin could not be loaded (%v)", err).
			Try("Workbooks, Parquet, text that is not UTF-8, Spark jobs and the exercises need the network once. " +
				"If you are online, the site may have been updated: reload the page.")
	}
	if s.process != nil {
		s.process.end("it was replaced")
	}
	<-p.Store.ready
	p.spawns++
	s.process = spawn(p.Store, module, strconv.Itoa(p.spawns), name)
	return nil
}

// awaitWorker gives a slot a worker that has started. Every job has a task
// before it is planned, so the engine learns in time where its files can go.
func (p *Pool) awaitWorker(s *slot, program string) error {
	for range startAttempts {
		if err := p.ensure(s, program); err != nil {
			return err
		}
		if s.process.awaitStart() {
			p.anyStarted = true
			if !s.process.onDisk {
				p.keepToMemory()
			}
			return nil
		}
		if s.process.why == killed {
			return lost(killed)
		}
	}
	if !p.anyStarted {
		js.Global().Call("mrjoinStop", "workers", "Worker: "+s.process.why)
	}
	return fault.New(fault.Lost, "a worker could not start (%s)", s.process.why).
		Try("Check your connection and close other tabs, then try again. If that does not help, reload the page.")
}

// Run implements executor.Executor.
func (p *Pool) Run(ctx context.Context, worker int, request executor.Request) ([]byte, error) {
	s := p.slot(worker)
	select {
	case <-s.free:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Loading a program can take long, and Cancel must not wait for it.
	var err error
	ensured := make(chan struct{})
	go func() {
		err = p.awaitWorker(s, request.Program)
		close(ensured)
	}()
	select {
	case <-ensured:
	case <-ctx.Done():
		s.freeAfter(ensured)
		return nil, ctx.Err()
	}
	if err == nil && request.Brief {
		return s.runToEnd(ctx, request)
	}
	defer func() { s.free <- struct{}{} }()
	if err != nil {
		return nil, err
	}
	return s.run(ctx, request)
}

func (s *slot) freeAfter(done <-chan struct{}) {
	go func() {
		<-done
		s.free <- struct{}{}
	}()
}

func (s *slot) run(ctx context.Context, request executor.Request) ([]byte, error) {
	reply, err := s.process.run(ctx, request)
	if errors.Is(err, context.Canceled) {
		s.recycle.Reset(0)
	} else {
		s.recycle.Reset(idle)
	}
	return reply, err
}

// runToEnd returns when ctx ends, but leaves the worker to its task, which is over sooner than a new worker would start.
// It frees the slot then.
func (s *slot) runToEnd(ctx context.Context, request executor.Request) ([]byte, error) {
	var reply []byte
	var err error
	ended := make(chan struct{})
	go func() {
		reply, err = s.run(context.WithoutCancel(ctx), request)
		close(ended)
	}()
	s.freeAfter(ended)
	select {
	case <-ended:
		return reply, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Kill ends a worker at once. Its task, if it has one, is lost and runs again.
func (p *Pool) Kill(worker int) {
	if process := p.slot(worker).process; process != nil {
		process.end(killed)
	}
}

func lost(why string) error { return fmt.Errorf("%w: %s", executor.ErrLost, why) }
