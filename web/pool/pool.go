//go:build js

// Package pool is the page's side of the Web Workers: the executor, and the handles on what they store.
package pool

import (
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
	maxWorkers = 8
	warmAfter  = 100 * time.Millisecond
	// A worker that is silent for so long during a task, or before its first word, is taken for dead.
	silence      = 45 * time.Second
	firstSilence = 15 * time.Second
	// Wasm memory never shrinks, so a worker that grew past bloated is replaced once it has idled.
	bloated = 128 << 20
	idle    = 5 * time.Second
)

// Pool runs tasks on Web Workers. The page has one thread, so it needs no locks.
type Pool struct {
	Store  *Store
	slots  map[int]*slot
	spawns int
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
	e := &engine.Engine{Executor: p, Store: p.Store, Workers: 2, Memory: engine.DefaultMemory}
	navigator := js.Global().Get("navigator")
	if cores := navigator.Get("hardwareConcurrency"); cores.Truthy() {
		e.Workers = min(max(cores.Int(), 2), maxWorkers)
	}
	if gigabytes := navigator.Get("deviceMemory"); gigabytes.Truthy() {
		e.Memory = min(e.Memory, int64(gigabytes.Float()*(1<<30)/4))
	}
	go func() {
		if !p.Store.openFolder() {
			e.Capacity = e.Memory
		}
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
		_ = p.ensure(s, false) // The next task will report it.
		s.free <- struct{}{}
	default:
	}
}

func (p *Pool) ensure(s *slot, workbook bool) error {
	if s.process != nil && s.process.alive() && (s.process.workbook || !workbook) {
		return nil
	}
	name := "mrjoin.wasm"
	if workbook {
		name = "xlsx.wasm"
	}
	module, err := promise.Await(js.Global().Call("mrjoinModule", name))
	if err != nil {
		return fault.New(fault.Input, "a part of mrjoin could not be loaded (%v)", err).
			Try("Workbooks need the network once. If you are online, the site may have been updated: reload the page.")
	}
	if s.process != nil {
		s.process.end("it was replaced")
	}
	<-p.Store.ready
	p.spawns++
	s.process = spawn(p.Store, module, strconv.Itoa(p.spawns), workbook)
	return nil
}

// Run implements executor.Executor.
func (p *Pool) Run(ctx context.Context, worker int, request executor.Request) ([]byte, error) {
	s := p.slot(worker)
	select {
	case <-s.free:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Loading the xlsx code can take long, and Cancel must not wait for it.
	var err error
	ensured := make(chan struct{})
	go func() {
		err = p.ensure(s, request.Workbook)
		close(ensured)
	}()
	select {
	case <-ensured:
		defer func() { s.free <- struct{}{} }()
		if err != nil {
			return nil, err
		}
	case <-ctx.Done():
		go func() {
			<-ensured
			s.free <- struct{}{}
		}()
		return nil, ctx.Err()
	}
	reply, err := s.process.run(ctx, request)
	if errors.Is(err, context.Canceled) {
		s.recycle.Reset(0)
	} else {
		s.recycle.Reset(idle)
	}
	return reply, err
}

// Kill ends a worker at once. Its task, if it has one, is lost and runs again.
func (p *Pool) Kill(worker int) {
	if process := p.slot(worker).process; process != nil {
		process.end("it was killed")
	}
}

func lost(why string) error { return fmt.Errorf("%w: %s", executor.ErrLost, why) }
