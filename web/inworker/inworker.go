//go:build js

// Package inworker is the inside of a Web Worker: it takes tasks from
// worker.js, which also lends it the browser's files.
package inworker

import (
	"context"
	"runtime"
	"syscall/js"

	"mrjoin/joincore/worker"
)

// chunk balances the cost of a call into the browser against the processor's cache.
const chunk = 1 << 20

// Serve does tasks until the worker is ended.
func Serve() {
	glue := js.Global().Get("mrjoin")
	w := worker.New(&store{glue: glue}, chunk)
	bodies := make(chan []byte, 1)
	js.Global().Set("mrjoinDo", js.FuncOf(func(_ js.Value, args []js.Value) any {
		body := make([]byte, args[0].Length())
		js.CopyBytesToGo(body, args[0])
		bodies <- body
		return nil
	}))
	for body := range bodies {
		// The page cancels by ending the worker.
		reply := w.Do(context.Background(), body)
		array := js.Global().Get("Uint8Array").New(len(reply))
		js.CopyBytesToJS(array, reply)
		glue.Call("reply", array)
		collect()
	}
}

// collected is how much had been allocated at the last collection.
var collected uint64

// collect frees a task's large buffers for the next. Left alone, the collector
// would let the heap double first, and wasm memory never shrinks.
func collect() {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	if stats.TotalAlloc-collected > 32<<20 {
		runtime.GC()
		collected = stats.TotalAlloc
	}
}

// Here reports whether the program runs in a Web Worker.
func Here() bool { return js.Global().Get("document").IsUndefined() }
