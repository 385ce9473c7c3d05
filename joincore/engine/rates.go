package engine

import (
	"context"
	"errors"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/inspect/estimate"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// MatchRates estimates, for each key, the share of a join's left rows that would find a partner. step counts from 0.
// A sample of the whole left table is looked up in all right rows. The rates are known only for tables that are at most filtered.
//
// It is made for the background. It need not wait for a job, nor a job for it, and when ctx ends it lets
// its short tasks finish, so that no worker has to be replaced. It leaves nothing in the store.
func (e *Engine) MatchRates(ctx context.Context, job Job, stage int, keys [][]spec.KeyPair) ([]report.Rate, error) {
	if slices.ContainsFunc(keys, func(key []spec.KeyPair) bool { return len(key) == 0 }) {
		return nil, fault.New(fault.Usage, "a key has no pair of columns").Try("Give each key at least one.")
	}
	if len(keys) == 0 {
		return nil, nil
	}
	// Taking turns with Warm would leave that unfinished when the job comes.
	e.warming.RLock()
	defer e.warming.RUnlock()
	p := newPlanning(e.newBackgroundRunner(ctx, len(keys)), &job)
	defer p.runner.Remove(task.Everything)
	rates, err := p.rates(stage, keys)
	if _, isDiscovery := errors.AsType[step.Discovery](err); isDiscovery || err == nil && rates == nil {
		return estimate.Unknown(len(keys)), nil
	}
	return rates, forCaller(ctx, err)
}

// rates is nil if they cannot be told.
func (p *planning) rates(stage int, keys [][]spec.KeyPair) ([]report.Rate, error) {
	tree, err := p.job.Options.Tree()
	if err != nil {
		return nil, err
	}
	// The tables of other joins need not even be opened.
	if branch := tree.UpToJoin(stage); branch != nil && len(branch.Tables()) > len(spec.Sides) {
		return nil, nil
	}
	join, inputs, err := p.upToKey(stage)
	if err != nil {
		return nil, err
	}
	var tables [2]*input.Table
	for _, side := range spec.Sides {
		if tables[side], err = p.asRead(join, side, inputs[side]); tables[side] == nil {
			return nil, err
		}
	}
	rates, err := estimate.Rates(p.context(join), tables, keys)
	return rates, fault.InStep(stage, err)
}

// asRead returns one table of a join with its tests settled, or nil if steps would have to make it first.
func (p *planning) asRead(join *spec.Step, side spec.Side, node *plan.Node) (*input.Table, error) {
	settled, err := node.Settled(func(node *plan.Node) *step.Context { return p.context(node.Step) }, nil)
	if err != nil {
		return nil, err
	}
	read, isAsRead, err := settled.AsRead(side)
	if !isAsRead {
		return nil, err
	}
	planned, named, err := input.NewPlan(join, side, read.Columns)
	if err == nil {
		planned.Where, err = planned.Where.Settled(p.context(join), named)
	}
	if err != nil {
		return nil, fault.InStep(join.Stage, err)
	}
	return read.Over(read.Node.Table).Under(planned, named), nil
}

// context is for a step's questions where the job does not run. Nobody hears what it tells.
func (p *planning) context(of *spec.Step) *step.Context {
	return &step.Context{Runner: p.runner.InStage(of.Stage), Outcome: &step.Outcome{}, Options: &of.Options}
}
