package reshape

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// try runs the inner join that matches as some options do, and keeps only its counts.
func (s *search) try(o spec.Options, before []fault.Preparation) (*report.Step, error) {
	root, err := s.plan(o, before)
	if err != nil {
		return nil, err
	}
	runner := s.runner.Within("trial")
	defer runner.Remove(task.Everything)
	trial := run.New(runner, step.Mode{Untraced: true, IsTrial: true}, nil)
	if err := trial.Do(root, root.Shown()[:1], nil); err != nil {
		return nil, err
	}
	return &trial.Outcome(root.Step.Stage).Report, nil
}

func (s *search) plan(o spec.Options, before []fault.Preparation) (*plan.Node, error) {
	matching := spec.Options{How: spec.InnerJoin, On: o.On, Keys: o.Keys, Rules: o.Rules, Match: o.Match, Expect: o.Expect,
		Nearest: o.Nearest, Direction: o.Direction, Within: o.Within,
		LeftWhere: o.LeftWhere, RightWhere: o.RightWhere, LeftCombine: o.LeftCombine, RightCombine: o.RightCombine,
		BlankKeys: o.BlankKeys, MatchBlank: o.MatchBlank, DateOrder: o.DateOrder, Decimal: o.Decimal}
	if err := matching.Apply(fault.Remedy{Before: before}); err != nil {
		return nil, err
	}
	tree, err := matching.Tree()
	if err == nil {
		tree, err = tree.Resolved()
	}
	if err != nil {
		return nil, err
	}
	// A column is known by the stage that made it, so these must not be taken for those that made the tables.
	for added := range tree.AllSteps() {
		added.Stage += s.Step.Stage
	}
	last := len(tree.Steps) - 1
	join := &tree.Steps[last]
	var inputs [2]*plan.Node
	for side, steps := range [2][]spec.Step{tree.Steps[:last], join.With.Steps} {
		taken, err := s.Input(spec.Side(side))
		if err != nil {
			return nil, err
		}
		if inputs[side], err = taken.Then(steps, nil, plan.NoKey); err != nil {
			return nil, err
		}
	}
	return plan.Joined(join, inputs)
}

// keepsPairs reports whether all the rows that meet under the join's key also meet under a proposal's, which must only add columns.
// They do if the two keys together make as many pairs as the join's alone.
func (s *search) keepsPairs(p *proposal) (bool, error) {
	if s.told.Left.Matched == 0 {
		return true, nil
	}
	old := s.options
	old.Match = spec.MatchAll
	old.Expect = ""
	both := old
	both.On = slices.Clone(old.On)
	for _, pair := range p.options.On {
		if !slices.Contains(both.On, pair) {
			both.On = append(both.On, pair)
		}
	}
	for _, given := range p.options.Rules {
		both.Rules = s.withRules(both.Rules, given.Column, given.Rules)
	}
	was, err := s.try(old, nil)
	if err != nil {
		return false, err
	}
	kept, err := s.try(both, p.remedy.Before)
	if err != nil {
		return false, err
	}
	return kept.JoinedRows >= was.JoinedRows, nil
}
