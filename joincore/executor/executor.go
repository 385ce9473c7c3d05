// Package executor is the seam between the one scheduler and the places where
// tasks run: goroutines for the command, Web Workers for the page.
package executor

import (
	"context"
	"errors"
)

// ErrLost says that the worker died during the task. Unlike a failure, that is worth another attempt.
var ErrLost = errors.New("the worker was lost")

// Request is an attempt at a task.
type Request struct {
	// Body is for worker.Worker.Do.
	Body []byte
	// Reads names the blobs that the worker must be able to open.
	Reads []string
	// Workbook asks for a worker that has the xlsx code.
	Workbook bool
}

// Executor runs requests on numbered workers, starting them on first need.
type Executor interface {
	// Run waits for the worker to be free and returns its reply. The blobs that
	// it wrote can then be read everywhere. When ctx ends, Run returns promptly,
	// and the worker writes nothing after that.
	Run(ctx context.Context, worker int, request Request) ([]byte, error)
}
