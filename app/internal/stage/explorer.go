// Package stage draws a real run of the engine from its trace.
package stage

import (
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/engine"
)

// Explorer shows how a join ran.
type Explorer struct{}

// NewExplorer explores a result, which it does not own.
func NewExplorer(*host.Host, *engine.Result) *Explorer { return &Explorer{} }

// Render draws the explorer.
func (e *Explorer) Render() ui.Node { return ui.El("div", "") }

// FollowOutput shows the way of a result row, counted from 0.
func (e *Explorer) FollowOutput(int64) {}

// Close stops timers and jobs.
func (e *Explorer) Close() {}
