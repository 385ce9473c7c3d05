package spec

import (
	"slices"

	"mrjoin/joincore/fault"
)

// PreparationFor returns the preparation that puts one side of a join through the step that some options ask for.
func PreparationFor(side Side, step *Options) fault.Preparation {
	preparation := fault.Preparation{Table: side.Table()}
	for _, option := range AllOptions {
		for _, text := range option.Get(step) {
			preparation.Changes = append(preparation.Changes, fault.Change{Option: option.Name, Value: text})
		}
	}
	return preparation
}

// StepsBefore returns the steps that a remedy puts before its join, for each side.
func StepsBefore(remedy fault.Remedy) (steps [2][]Step, _ error) {
	for _, preparation := range remedy.Before {
		stage := Options{NoJoin: true}
		if err := stage.Apply(fault.Remedy{Changes: preparation.Changes}); err != nil {
			return steps, err
		}
		side := Left
		if preparation.Table == fault.RightTable {
			side = Right
		}
		steps[side] = append(steps[side], stage.steps()...)
	}
	return steps, nil
}

// prepare adds the steps of a remedy to the job.
func (o *Options) prepare(remedy fault.Remedy) error {
	if remedy.Before == nil {
		return nil
	}
	steps, err := StepsBefore(remedy)
	if err != nil {
		return err
	}
	tree, err := o.Tree()
	if err != nil {
		return err
	}
	if !tree.insertBefore(remedy.Step, steps) {
		return fault.New(fault.Usage, "the remedy is for a join, and step %d has none", remedy.Step+1)
	}
	prepared, err := tree.Options()
	if err != nil {
		return err
	}
	prepared.Known = o.Known
	*o = prepared
	return nil
}

// insertBefore reports whether it has found the join of that stage.
func (b *Branch) insertBefore(stage int, steps [2][]Step) bool {
	for i, step := range b.Steps {
		switch {
		case step.With == nil:
		case step.Stage == stage:
			step.With.Steps = append(step.With.Steps, steps[Right]...)
			b.Steps = slices.Insert(b.Steps, i, steps[Left]...)
			return true
		case step.With.insertBefore(stage, steps):
			return true
		}
	}
	return false
}

// inBrackets spells a preparation, with a stand-in for its table.
func inBrackets(preparation fault.Preparation) string {
	table := "LEFT"
	if preparation.Table == fault.RightTable {
		table = "RIGHT"
	}
	return OpenBracket + " " + table + " " + Flags([]fault.Remedy{{Changes: preparation.Changes}}) + " " + CloseBracket
}
