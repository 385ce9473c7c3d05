package engine

import (
	"context"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// SuggestKeys ranks the pairs of columns that could be the key of a stage's join, best first. step counts from 0. It reads only
// the heads of files. The join's own key does not count, nor does any choice that takes effect after it.
func (e *Engine) SuggestKeys(ctx context.Context, job Job, step int) ([]report.Candidate, error) {
	job.Options = job.Options.Clone()
	if stages := job.Options.Stages(); step >= 0 && step < len(stages) {
		stages[step].On = nil
	}
	p := newPlanning(e.newRunner(ctx), &job)
	p.headsOnly = true
	candidates, err := p.suggestKeys(step)
	return candidates, forCaller(ctx, err)
}

func (p *planning) suggestKeys(stage int) ([]report.Candidate, error) {
	if files := p.job.twoFiles(); stage == 0 && files != nil {
		return source.Suggest(p.runner, files[spec.Left], files[spec.Right])
	}
	join, inputs, err := p.upToKey(stage)
	if err != nil {
		return nil, err
	}
	candidates, err := p.suggest(join, inputs)
	return candidates, fault.InStep(stage, err)
}

// twoFiles returns those that the first stage joins, if they are all that bears on its key. Their heads then need be read only once.
func (j *Job) twoFiles() (files []source.File) {
	o := &j.Options
	if o.NoJoin || o.Bracket != nil || len(o.LeftWhere)+len(o.RightWhere) > 0 {
		return nil
	}
	for _, side := range spec.Sides {
		given, err := j.firstTable(side)
		if err != nil || len(given.Files) != 1 {
			return nil
		}
		files = append(files, given.Files[0])
	}
	return files
}
