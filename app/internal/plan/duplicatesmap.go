package plan

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/spec"
)

// MapJob gives a line for each row of a search: its number and that of the row which stands for it, and the first cell of both
// if the result shows that column. While all rows stay, a group's first stands for it.
func (s *Step) MapJob() *Job {
	number := s.NumberColumn()
	named := []string{number}
	in, result := s.In[spec.Left], s.plan.Result()
	first := Every(in)[0]
	isFirst := func(column int) bool { return result.Unhidden().Heading().Identities[column] == in.Identities[first] }
	if slices.ContainsFunc(result.Shown(), isFirst) {
		named = append(named, in.Columns[first].Ref)
	}
	numbered := func() *Job {
		job := s.After().Job()
		job.Options.Chain()[len(job.Options.Then)].RowColumn = number
		return job
	}
	all, kept := numbered(), numbered()
	document.CopySettings(&kept.Options, &spec.Options{})
	_, steps := s.Keeping()
	for _, step := range lists.Only(steps, (*Step).IsInForce) {
		kept.extend(step.InForce, step.ID)
	}
	if steps == nil {
		kept.extend(keepingSteps("", number)[0].Options, s.ID)
	}
	renamings := lists.Map(named, func(ref string) spec.Renaming { return spec.Renaming{From: ref, To: "kept_" + ref} })
	for _, job := range []*Job{all, kept} {
		job.extend(spec.Options{Keep: append(slices.Clip(named), spec.GroupColumn)}, s.ID)
	}
	kept.extend(spec.Options{Rename: renamings}, s.ID)

	all.Stages = append(all.Stages, kept.Stages...)
	all.Tables = append(all.Tables, kept.Tables...)
	all.extend(spec.Options{Bracket: &kept.Options, On: []spec.KeyPair{{Left: spec.GroupColumn, Right: spec.GroupColumn}}}, s.ID)
	all.extend(spec.Options{Sort: []spec.SortKey{{Column: number}}}, s.ID)
	all.extend(spec.Options{Keep: slices.Concat(named, lists.Map(renamings, func(r spec.Renaming) string { return r.To }))}, s.ID)
	all.Options.Format = ""
	return all
}

// extend adds a stage to a job that is run whole, and so needs no cut.
func (j *Job) extend(options spec.Options, step document.ID) {
	options.NoJoin = options.Bracket == nil
	j.Options.Then = append(j.Options.Then, options)
	j.Stages = append(j.Stages, document.Stage{Step: step})
}
