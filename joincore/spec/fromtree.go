package spec

import (
	"slices"

	"mrjoin/internal/few"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// Options writes the tree in as few stages as hold its steps. They give the same tree again, but for its stages' numbers.
func (t *Tree) Options() (Options, error) {
	if err := t.checkShape(); err != nil {
		return Options{}, err
	}
	options := t.stages()
	options.copyJobOptions(&t.Settings)
	for _, source := range t.Tables() {
		options.Known = append(options.Known, source.KnownTable)
	}
	return options, nil
}

// checkShape refuses steps that are unknown, or have choices that they do not take.
func (t *Tree) checkShape() *fault.Error {
	var forJob Options
	forJob.copyJobOptions(&t.Settings)
	if !slices.Equal(forJob.flags(), t.Settings.flags()) || len(t.Settings.Then) > 0 {
		return fault.New(fault.Usage, "the settings have a choice that is not for the whole job").Try("Move it to its step.")
	}
	for step := range t.AllSteps() {
		kind := human.Quote(string(step.Kind))
		switch {
		case step.Type() == nil:
			kinds := few.Map(AllStepTypes, func(t StepType) string { return string(t.Kind) })
			return fault.New(fault.Usage, "there is no step %s", kind).Try("The steps are: " + human.List(kinds) + ".")
		case (step.Kind == JoinStep) != (step.With != nil):
			return fault.New(fault.Usage, "a join takes a second table, and no other step does, but a step %s has it otherwise", kind)
		case len(step.Then) > 0 || !step.isWhole():
			return fault.New(fault.Usage, "a step %s lacks its choices, or has those of another step", kind)
		}
	}
	return nil
}

// isWhole reports whether the step's options ask for this step, and for no other.
func (s *Step) isWhole() bool {
	stage := s.Options
	stage.NoJoin = s.With == nil
	return areSameSteps(stage.steps(), []Step{*s})
}

// stages returns the first stage of the branch, with the others in Then.
func (b *Branch) stages() Options {
	var chain []Options
	var written []Step
	for _, step := range b.Steps {
		if step.Kind != JoinStep && chain != nil {
			last := &chain[len(chain)-1]
			written = append(written, step)
			if merged := last.with(&step); areSameSteps(merged.steps(), written) {
				*last = merged
				continue
			}
		}
		chain = append(chain, step.asStage())
		written = []Step{step}
	}
	// The two tables of a stage share their choice on bad rows.
	if chain == nil || !chain[0].NoJoin && chain[0].Bracket == nil && chain[0].BadRows != b.Table.BadRows {
		chain = slices.Insert(chain, 0, Options{NoJoin: true})
	}
	first := chain[0]
	first.setReading(Left, &b.Table)
	if len(chain) > 1 {
		first.Then = chain[1:]
	}
	return first
}

// asStage returns the stage that has just this step.
func (s *Step) asStage() Options {
	stage := s.Options
	switch {
	case s.With == nil:
		stage.NoJoin = true
	case len(s.With.Steps) == 0:
		stage.setReading(Right, &s.With.Table)
	default:
		stage.Bracket = new(s.With.stages())
	}
	return stage
}

func (o *Options) setReading(side Side, from *Source) {
	*o.Reading(side) = from.Reading
	*o.FileReadings(side) = from.Files
	o.BadRows = from.BadRows
}

// with returns the stage with one more step's choices.
func (o Options) with(step *Step) Options {
	for _, option := range AllOptions {
		if option.Get(&step.Options) != nil {
			option.copy(&o, &step.Options)
		}
	}
	if step.Kind == DuplicatesStep {
		o.Pairs = slices.Concat(o.Pairs, step.Pairs)
	}
	return o
}

func areSameSteps(some, others []Step) bool {
	return slices.EqualFunc(some, others, func(a, b Step) bool {
		return a.Kind == b.Kind && slices.Equal(a.flags(), b.flags()) && len(a.Pairs) == len(b.Pairs)
	})
}
