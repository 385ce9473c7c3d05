//go:build js

package pool

import (
	"context"
	"syscall/js"
	"time"

	"mrjoin/joincore/executor"
	"mrjoin/web/internal/promise"
)

// process is one Web Worker, from its start to its death.
type process struct {
	store *Store
	// label starts the names of the OPFS files that it writes.
	label string
	// program names its wasm file.
	program  string
	worker   js.Value
	handlers []js.Func
	replies  chan []byte
	watchdog *time.Timer
	busy     bool
	// started is closed once it can take tasks, and onDisk says whether it can write to OPFS.
	started chan struct{}
	onDisk  bool
	// dead is closed when it ends, and why says how.
	dead   chan struct{}
	why    string
	memory int
}

func spawn(store *Store, module js.Value, label, program string) *process {
	p := &process{store: store, label: label, program: program,
		replies: make(chan []byte, 1), started: make(chan struct{}), dead: make(chan struct{})}
	p.watchdog = time.AfterFunc(firstSilence, func() { p.end("it stopped answering") })
	if err := promise.Catch(func() { p.connect(module) }); err != nil {
		p.end(err.Error())
	}
	return p
}

func (p *process) connect(module js.Value) {
	p.worker = glue.Call("spawn")
	p.listen("onmessage", func(event js.Value) { p.receive(event.Get("data")) })
	p.listen("onerror", func(js.Value) { p.end("its script failed or could not be loaded") })
	p.listen("onmessageerror", func(js.Value) { p.end("its answer could not be read") })
	p.worker.Call("postMessage", map[string]any{"module": module, "folder": p.store.folderPath(), "label": p.label, "lock": p.lock()})
}

func (p *process) lock() string { return "mrjoin worker " + p.store.tab + " " + p.label }

func (p *process) listen(property string, handle func(event js.Value)) {
	handler := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	p.handlers = append(p.handlers, handler)
	p.worker.Set(property, handler)
}

func (p *process) receive(message js.Value) {
	if p.busy || !p.hasStarted() {
		p.watchdog.Reset(silence)
	}
	switch {
	case message.Get("started").Truthy():
		p.watchdog.Stop()
		p.onDisk = message.Get("onDisk").Bool()
		close(p.started)
	case message.Get("body").Truthy():
		body := make([]byte, message.Get("body").Length())
		js.CopyBytesToGo(body, message.Get("body"))
		p.store.adopt(message.Get("finished"))
		p.memory = message.Get("memory").Int()
		p.replies <- body
	case message.Get("died").Truthy():
		p.end(message.Get("died").String())
	case message.Get("locked").Truthy():
		whenLockFree(p.lock(), func() { p.end("it died") })
	}
}

func (p *process) hasStarted() bool {
	select {
	case <-p.started:
		return true
	default:
		return false
	}
}

// awaitStart reports whether the worker started before it ended.
func (p *process) awaitStart() bool {
	select {
	case <-p.started:
	case <-p.dead:
	}
	return p.hasStarted()
}

func (p *process) run(ctx context.Context, request executor.Request) ([]byte, error) {
	if !p.alive() {
		return nil, lost(p.why)
	}
	body := js.Global().Get("Uint8Array").New(len(request.Body))
	js.CopyBytesToJS(body, request.Body)
	glue.Call("send", p.worker, body, array(request.Reads))
	p.busy = true
	p.watchdog.Reset(silence)
	defer func() {
		p.busy = false
		p.watchdog.Stop()
	}()
	select {
	case reply := <-p.replies:
		return reply, nil
	case <-p.dead:
		return nil, lost(p.why)
	case <-ctx.Done():
		p.end("it was cancelled")
		return nil, ctx.Err()
	}
}

func (p *process) alive() bool { return p.why == "" }

func (p *process) end(why string) {
	if !p.alive() {
		return
	}
	p.why = why
	p.watchdog.Stop()
	if p.worker.Truthy() {
		p.worker.Call("terminate")
		for _, property := range []string{"onmessage", "onerror", "onmessageerror"} {
			p.worker.Set(property, nil)
		}
	}
	for _, handler := range p.handlers {
		handler.Release()
	}
	close(p.dead)
	go p.store.sweep(p.label)
}

func array(names []string) []any {
	values := make([]any, len(names))
	for i, name := range names {
		values[i] = name
	}
	return values
}
