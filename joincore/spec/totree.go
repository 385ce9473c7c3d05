package spec

import "slices"

// Tree turns the choices into steps. It refuses only those that have no place there: see Tree.Resolved.
func (o *Options) Tree() (Tree, error) {
	if err := o.checkStages(); err != nil {
		return Tree{}, withFlag(err)
	}
	return o.tree(), nil
}

func (o *Options) tree() Tree {
	tree := Tree{Branch: (&numbering{known: o.Known}).branch(o)}
	tree.Settings.copyJobOptions(o)
	return tree
}

// numbering counts the tables and the stages while a tree is made.
type numbering struct {
	known          []KnownTable
	tables, stages int
}

func (n *numbering) branch(first *Options) Branch {
	branch := Branch{Table: n.source(first, Left)}
	for _, stage := range first.Chain() {
		var right *Branch
		switch {
		case stage.Bracket != nil:
			right = new(n.branch(stage.Bracket))
		case !stage.NoJoin:
			right = &Branch{Table: n.source(stage, Right)}
		}
		if stage == first {
			branch.Table.Stage = n.stages
		}
		for _, step := range stage.steps() {
			step.Stage = n.stages
			if step.Kind == JoinStep {
				step.With = right
			}
			branch.Steps = append(branch.Steps, step)
		}
		n.stages++
	}
	return branch
}

func (n *numbering) source(stage *Options, side Side) Source {
	source := Source{Reading: *stage.Reading(side), Files: *stage.FileReadings(side), BadRows: stage.BadRows,
		Number: n.tables, Stage: n.stages, Side: side}
	if n.tables < len(n.known) {
		source.KnownTable = n.known[n.tables]
	}
	n.tables++
	return source
}

// steps lists those that one stage asks for. There is at least one.
func (o *Options) steps() []Step {
	var steps []Step
	for i := range AllStepTypes {
		t := &AllStepTypes[i]
		if t.isAskedFor(o) || t.Kind == ReadStep && steps == nil {
			steps = append(steps, t.stepIn(o))
		}
	}
	divideRules(steps)
	return steps
}

// divideRules leaves each rule of a stage to the steps that compare its column. One that none compares stays with the first, to be refused.
func divideRules(steps []Step) {
	var ruled []*Step
	for i := range steps {
		if steps[i].Rules != nil {
			ruled = append(ruled, &steps[i])
		}
	}
	for i, step := range ruled {
		rules := step.Rules
		step.Rules = nil
		for _, rule := range rules {
			compares := func(s *Step) bool { return s.compares(rule.Column) }
			if compares(step) || i == 0 && !slices.ContainsFunc(ruled, compares) {
				step.Rules = append(step.Rules, rule)
			}
		}
	}
}

func (s *Step) compares(column string) bool {
	compared := s.Names(Left)
	if s.Kind == JoinStep {
		compared = s.KeyColumns(Left)
	}
	return s.How == Compare || slices.ContainsFunc(compared, func(ref string) bool { return isSameName(ref, column) })
}

func (t *StepType) isAskedFor(stage *Options) bool {
	switch {
	case t.Kind == JoinStep:
		return !stage.NoJoin
	case t.Kind == RenameStep && !stage.NoJoin:
		return false
	}
	return slices.ContainsFunc(AllOptions, func(option Option) bool {
		return slices.Contains(t.askedBy, option.Name) && option.Get(stage) != nil
	})
}

// stepIn takes a step's options from those of its stage.
func (t *StepType) stepIn(stage *Options) Step {
	step := Step{Kind: t.Kind}
	for i := range AllOptions {
		if option := &AllOptions[i]; option.Get(stage) != nil && t.takes(option) {
			option.copy(&step.Options, stage)
		}
	}
	if t.Kind == JoinStep {
		step.Or = stage.Or
	}
	if t.Kind == JoinStep && stage.JudgesDuplicates() {
		step.Confidence = ""
	}
	if t.Kind == JoinStep && !stage.JudgesDuplicates() || t.Kind == DuplicatesStep && stage.JudgesDuplicates() {
		step.Pairs = stage.Pairs
	}
	return step
}
