package cli

import (
	"context"
	"io"
	"io/fs"
	"os"
)

// unlessInterrupted waits for a call that may block for ever, as on a pipe with
// nobody at the other end. The call cannot be stopped, so it is left behind when ctx ends.
func unlessInterrupted[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var none T
	if err := ctx.Err(); err != nil {
		return none, err
	}
	type outcome struct {
		value T
		err   error
	}
	returned := make(chan outcome, 1)
	go func() {
		value, err := call()
		returned <- outcome{value, err}
	}()
	select {
	case got := <-returned:
		return got.value, got.err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// interruptibleWriter stops waiting for a stalled reader when ctx ends.
type interruptibleWriter struct {
	ctx context.Context
	to  io.Writer
}

func (w interruptibleWriter) Write(p []byte) (int, error) {
	return unlessInterrupted(w.ctx, func() (int, error) { return w.to.Write(p) })
}

// fileBehind returns the file that a standard stream is, or nil.
func fileBehind(stream any) *os.File {
	if w, ok := stream.(interruptibleWriter); ok {
		stream = w.to
	}
	file, _ := stream.(*os.File)
	return file
}

// statStream describes the file that a standard stream is, or returns nil.
func statStream(stream any) fs.FileInfo {
	info, _ := fileBehind(stream).Stat() // A nil file gives an error.
	return info
}
