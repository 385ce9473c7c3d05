package engine

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// upToKey returns the job as far as it bears on one step's key: the steps before that one, and how
// it takes its rows. A mistake in the rest must not keep the user from choosing the key.
func (j Job) upToKey(step int) (*Job, error) {
	if step < 0 || step > len(j.Options.Then) {
		return nil, fault.New(fault.Usage, "there is no step %d", step).
			Try("The job has " + human.Count(1+len(j.Options.Then), "step") + ", counted from 0.")
	}
	j.Options.Then, j.Then = slices.Clone(j.Options.Then[:step]), j.Then[:min(step, len(j.Then))]
	j.Options.Format, j.Options.Strategy, j.Options.Skew = "", "", ""
	o := j.Options.Step(step)
	*o = spec.Options{Left: o.Left, Right: o.Right, LeftFiles: o.LeftFiles, RightFiles: o.RightFiles, BadRows: o.BadRows,
		LeftWhere: o.LeftWhere, RightWhere: o.RightWhere, LeftCombine: o.LeftCombine, RightCombine: o.RightCombine,
		On: o.On, Keys: o.Keys, Rules: o.Rules, BlankKeys: o.BlankKeys, MatchBlank: o.MatchBlank, DateOrder: o.DateOrder, Decimal: o.Decimal}
	return &j, nil
}

// openUpToKey plans all steps of such a job but the last, of which it only opens the tables.
func (c *chain) openUpToKey(job *Job) error {
	steps, err := job.steps()
	if err != nil {
		return err
	}
	last := len(steps) - 1
	for number := range last {
		if err := c.addStage(job, number, &steps[number]); err != nil {
			return inStep(number, err)
		}
	}
	return inStep(last, c.openStage(job, last, &steps[last]))
}
