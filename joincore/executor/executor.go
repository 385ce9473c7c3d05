// Package executor is the seam between the one scheduler and the places where
// tasks run: goroutines for the command, Web Workers for the page.
package executor

import (
	"context"
	"errors"
)

// ErrLost says that the worker died during the task. Unlike a failure, that is worth another attempt.
var ErrLost = errors.New("the worker was lost")

// CodeProgram is the wasm file that runs users' code and writes Spark jobs. Its memory cannot grow past
// CodeMemory bytes, so that such code can end its worker but not the page.
const (
	CodeProgram = "starlark.wasm"
	CodeMemory  = 512 << 20
)

// Request is an attempt at a task.
type Request struct {
	// Body is for worker.Worker.Do.
	Body []byte
	// Reads names the blobs that the worker must be able to open.
	Reads []string
	// Program names the wasm file that has the code for the task. It is "" if any worker will do.
	Program string
	// Brief says that the task is short and writes nothing. If it is cancelled, it may be left to end
	// unheard, where stopping it would cost the worker.
	Brief bool
}

// Executor runs requests on numbered workers, starting them on first need.
type Executor interface {
	// Run waits for the worker to be free and returns its reply. The blobs that
	// it wrote can then be read everywhere. When ctx ends, Run returns promptly,
	// and the worker writes nothing after that.
	Run(ctx context.Context, worker int, request Request) ([]byte, error)
}
