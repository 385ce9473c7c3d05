package marks

import (
	"context"
	"sync"
)

// lazy is a value that is worked out once, on first need.
type lazy[T any] struct {
	start sync.Once
	done  chan struct{}
	value T
	err   error
}

// get waits for the value. If ctx ends first, the work goes on for the next caller.
func (l *lazy[T]) get(ctx context.Context, work func() (T, error)) (T, error) {
	l.start.Do(func() {
		l.done = make(chan struct{})
		go func() {
			l.value, l.err = work()
			close(l.done)
		}()
	})
	select {
	case <-l.done:
		return l.value, l.err
	case <-ctx.Done():
		return *new(T), ctx.Err()
	}
}
