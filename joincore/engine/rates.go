package engine

import (
	"context"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/estimate"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// MatchRates estimates, for each key, the share of a step's left rows that would find a partner. step counts
// from 0. A sample of the whole left table is followed through the steps before, and looked up in all right rows.
//
// It is made for the background. It need not wait for a job, nor a job for it, and when ctx ends it lets
// its short tasks finish, so that no worker has to be replaced. It leaves nothing in the store.
func (e *Engine) MatchRates(ctx context.Context, job Job, step int, keys [][]spec.KeyPair) ([]report.Rate, error) {
	partial, err := job.upToKey(step)
	if err != nil || len(keys) == 0 {
		return nil, err
	}
	if slices.ContainsFunc(keys, func(key []spec.KeyPair) bool { return len(key) == 0 }) {
		return nil, fault.New(fault.Usage, "a key has no pair of columns").Try("Give each key at least one.")
	}
	// Taking turns with Warm would leave that unfinished when the job comes.
	e.warming.RLock()
	defer e.warming.RUnlock()
	c := &chain{runner: e.newBackgroundRunner(ctx, len(keys))}
	defer c.runner.Remove(task.Everything)
	if err := c.openUpToKey(partial); err != nil {
		return nil, forCaller(ctx, err)
	}
	joins := make([]estimate.Join, len(c.stages))
	for i, s := range c.stages {
		joins[i] = estimate.Join{Context: s.Context, Left: s.left, Right: c.opened[i+1].Table}
		if i < step {
			joins[i].Planned = s.Join
		}
	}
	rates, err := estimate.Rates(c.opened[0].Table, joins, keys)
	return rates, forCaller(ctx, err)
}
