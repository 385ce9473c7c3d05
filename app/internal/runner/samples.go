package runner

import (
	"context"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/engine"
)

// Sampling fetches the first rows at a point of the plan, for a form to try its choices on.
type Sampling struct {
	// Sample is nil until they have come, and stays so if they cannot be made.
	Sample *engine.Sample
	host.Errand
}

// Sample makes the rows unless they are at hand. What is wrong with them is for their own run to say.
func (r *Runs) Sample(rows plan.Rows) *Sampling {
	s, job := &Sampling{}, rows.Job()
	asked := job.ForEngine()
	fetch := func(ctx context.Context) (*engine.Sample, error) {
		result, err := r.env.Host.Engine.Run(ctx, asked)
		if err != nil {
			return nil, err
		}
		defer result.Close()
		return result.Sample(ctx)
	}
	release := func() {}
	if found := r.find(job.Signature()); found != nil {
		fetch = found.Result.Sample
		found.held.again()
		release = found.held.release
	}
	s.Start(r.env.Host, func(ctx context.Context) (keep, drop func()) {
		sample, err := fetch(ctx)
		return func() {
			release()
			if err == nil {
				s.Sample = sample
			}
		}, release
	})
	return s
}
