package engine

import (
	"context"

	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Suggest ranks the pairs of columns that could be the key, best first.
func (e *Engine) Suggest(ctx context.Context, job Job, left, right *Preview) ([]report.Candidate, error) {
	job.Left.Files, job.Right.Files = []File{left.file}, []File{right.file}
	return e.suggestFromFirstFiles(ctx, &job)
}

func (e *Engine) suggestFromFirstFiles(ctx context.Context, job *Job) ([]report.Candidate, error) {
	tables := job.sourcesOf(0)
	return source.Suggest(e.newRunner(ctx), tables[spec.Left].Files[0], tables[spec.Right].Files[0])
}

// SuggestKeys is Suggest for any step of a chain, counted from 0. It reads only the heads of
// files. The step's own key does not count, nor does any choice that takes effect after it.
func (e *Engine) SuggestKeys(ctx context.Context, job Job, step int) ([]report.Candidate, error) {
	partial, err := job.upToKey(step)
	if err != nil {
		return nil, err
	}
	options := partial.Options.Step(step)
	options.On = nil
	// Two files without tests need no columns worked out, which spares reading their heads twice.
	if step == 0 && len(job.Left.Files) == 1 && len(job.Right.Files) == 1 && len(options.LeftWhere)+len(options.RightWhere) == 0 {
		candidates, err := e.suggestFromFirstFiles(ctx, partial)
		return candidates, forCaller(ctx, err)
	}
	c := &chain{runner: e.newRunner(ctx), headsOnly: true}
	if err := c.openUpToKey(partial); err != nil {
		return nil, forCaller(ctx, err)
	}
	candidates, err := c.last().SuggestKeys()
	return candidates, forCaller(ctx, inStep(step, err))
}
