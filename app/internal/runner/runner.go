// Package runner has the engine answer the page's questions, run its jobs and write its downloads.
// Each answer is filed under its question, so that a late one cannot be taken for another's. All methods are for the page's loop.
package runner

import (
	"mrjoin/app/internal/alert"
	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
)

// Env is what all parts of the runner share.
type Env struct {
	Host *host.Host
	*alert.Alerts
	// Answered is called when an answer has come that bears on the plan.
	Answered func()
}

// holding closes rows once the screen and all work on them have let go.
type holding struct {
	rows    *engine.RowSet
	holders int
}

func hold(rows *engine.RowSet) *holding { return &holding{rows, 1} }

func (h *holding) again() { h.holders++ }

func (h *holding) release() {
	h.holders--
	if h.holders == 0 {
		h.rows.Close()
	}
}
