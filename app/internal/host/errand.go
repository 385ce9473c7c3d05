package host

import "context"

// Errand is background work of which only the latest request counts. The zero Errand is idle.
type Errand struct {
	cancel context.CancelFunc
}

// Work runs off the page's loop. Of what it returns, keep runs on the loop if
// the work is still wanted, and otherwise drop, which may be nil.
type Work func(context.Context) (keep, drop func())

// Start stops what the errand was doing, and gives it new work.
func (e *Errand) Start(h *Host, work Work) {
	e.Stop()
	ctx, cancel := context.WithCancel(context.Background())
	e.cancel = cancel
	h.Background(func() func() {
		keep, drop := work(ctx)
		return func() {
			if ctx.Err() == nil {
				e.Stop()
				keep()
			} else if drop != nil {
				drop()
			}
		}
	})
}

// Stop cancels the work. Its answer is dropped, even if it is on its way already.
func (e *Errand) Stop() {
	if e.cancel != nil {
		e.cancel()
		e.cancel = nil
	}
}

// Busy reports whether an answer is awaited.
func (e *Errand) Busy() bool { return e.cancel != nil }
