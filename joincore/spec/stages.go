package spec

import (
	"cmp"
	"slices"

	"mrjoin/internal/few"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// Stages lists the choices of each stage, for a caller to change: o's own, and those in Then and in brackets.
// A stage comes after the stages of its Bracket. Messages, reports and remedies count them as steps.
func (o *Options) Stages() []*Options {
	var stages []*Options
	for _, stage := range o.Chain() {
		if stage.Bracket != nil {
			stages = append(stages, stage.Bracket.Stages()...)
		}
		stages = append(stages, stage)
	}
	return stages
}

// Chain lists o and each of Then.
func (o *Options) Chain() []*Options {
	chain := []*Options{o}
	for i := range o.Then {
		chain = append(chain, &o.Then[i])
	}
	return chain
}

// Step returns one of Stages, counted from 0.
func (o *Options) Step(stage int) *Options { return o.Stages()[stage] }

// Clone returns options whose stages can be changed. It shares the lists within them.
func (o Options) Clone() Options {
	o.Then = slices.Clone(o.Then)
	for _, stage := range o.Chain() {
		if stage.Bracket != nil {
			stage.Bracket = new(stage.Bracket.Clone())
		}
	}
	return o
}

// TableCount is how many tables the job takes.
func (o *Options) TableCount() int {
	count := 1
	for _, stage := range o.Stages() {
		if !stage.NoJoin {
			count++
		}
	}
	return count
}

// SharedTables groups the job's tables, by their numbers, into those that a recipe knows to have the same files.
func (o *Options) SharedTables() (groups [][]int) {
	for number := range o.TableCount() {
		group := len(groups)
		if number < len(o.Known) {
			isEarlier := func(numbers []int) bool { return slices.Contains(numbers, o.Known[number].SameAs-1) }
			if at := slices.IndexFunc(groups, isEarlier); at >= 0 {
				group = at
			}
		}
		if group == len(groups) {
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], number)
	}
	return groups
}

// CheckTables refuses a number of tables that does not fit the job.
func (o *Options) CheckTables(count int) error {
	switch wanted := o.TableCount(); {
	case count == wanted, count == len(o.SharedTables()):
		return nil
	case len(o.Known) == wanted && wanted > 1 && o.Known[0].Name != "":
		names := few.Map(o.SharedTables(), func(numbers []int) string { return o.Known[numbers[0]].Name })
		return fault.New(fault.Usage, "the recipe takes %s, not %d", human.Count(len(names), "table"), count).
			Try("Last time they were " + human.List(names) + ". A folder or a quoted pattern makes one table of several files.")
	case wanted == 1:
		return fault.New(fault.Usage, "a job without a join takes 1 table, not %d", count).Try("Give one. A folder or a pattern stacks several files.")
	default:
		return fault.New(fault.Usage, "a job of %s takes %d tables, not %d", human.Count(wanted-1, "join"), wanted, count).
			Try("Give the left table, and then the right table of each join.")
	}
}

// checkStages refuses the choices that no step and no table would take, as they must not be dropped in silence.
func (o *Options) checkStages() *fault.Error {
	stages := o.Stages()
	if len(stages) > MaxSteps {
		return fault.New(fault.Limit, "the job has %d steps, and the limit is %d", len(stages), MaxSteps).Try("Save a result, and go on from that file.")
	}
	startsChain := map[*Options]bool{o: true}
	for _, stage := range stages {
		startsChain[stage.Bracket] = true
	}
	for number, stage := range stages {
		if err := stage.checkStage(stage == o, startsChain[stage]); err != nil {
			return err.InStep(number)
		}
	}
	return nil
}

// withoutJoin has the way to do with one table what some options of a join do.
var withoutJoin = map[string]string{"select": `Without a join, "keep" picks columns.`, "left-where": `Without a join, "where" picks rows.`}

func (o *Options) checkStage(startsJob, startsChain bool) *fault.Error {
	switch {
	case !startsChain && o.choosesReading(Left):
		return fault.New(fault.Usage, "the left table of a later step is the result so far, so there is no choice in how it is read").
			Try("Make that choice where its table is named.")
	case !startsChain && len(o.Then) > 0:
		return fault.New(fault.Usage, "a later step has steps of its own").Try("List them all after the first.")
	case o.Bracket != nil && o.NoJoin:
		return fault.New(fault.Usage, "a step without a join has a job for its right table").Try("Leave one of the two out.")
	case o.Bracket != nil && o.choosesReading(Right):
		return fault.New(fault.Usage, "the right table is the result of other steps, so there is no choice in how it is read").
			Try("Make that choice where its table is named.")
	case o.BadRows != "" && !startsChain && (o.NoJoin || o.Bracket != nil):
		return fault.New(fault.Usage, "this step reads no file, so it meets no bad rows").Try("Make that choice where the table is named.")
	case o.NoJoin && len(o.Or) > 0:
		return fault.New(fault.Usage, "passes are for a join, and this step has none").Try("Give them after the table to join.")
	case o.NoJoin && len(o.Pairs) > 0 && !o.JudgesDuplicates():
		return fault.New(fault.Usage, "a list of pairs is for a join, and this step has none").Try("Give it after the table to join.")
	}
	var steps []Step
	if o.NoJoin {
		steps = o.steps()
	}
	for i := range AllOptions {
		option := &AllOptions[i]
		isTaken := func(step Step) bool { return step.Type().takes(option) }
		switch {
		case option.Get(o) == nil:
		case option.Scope == WholeJob && !startsJob:
			return fault.New(fault.Usage, "the option %q holds for the whole job, so a later step cannot have its own", option.Name).
				Try("Move it to the first step.")
		case o.NoJoin && option.IsOnlyForJoins():
			return fault.New(fault.Usage, "the option %q is for a join, and this step has no table to join", option.Name).
				Try(cmp.Or(withoutJoin[option.Name], "Move it after the table to join, or after that table's brackets, or leave it out.")).Offer(RemedyFor("Leave it out", &Options{}, option.Name))
		case o.NoJoin && option.isForSteps() && !slices.ContainsFunc(steps, isTaken):
			return fault.New(fault.Usage, "the option %q says how keys compare, and this step has no key", option.Name).
				Try("Leave it out.").Offer(RemedyFor("Leave it out", &Options{}, option.Name))
		}
	}
	return nil
}

func (o *Options) choosesReading(side Side) bool {
	return *o.Reading(side) != (Reading{}) || len(*o.FileReadings(side)) > 0
}
