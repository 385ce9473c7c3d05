package cli

import (
	"context"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// optionFlags are the flags that describe a job, made from spec.AllOptions. Each overrules the recipe, if there is one.
type optionFlags struct {
	command    *cobra.Command
	recipe     string
	firstStage firstStage
	uses       []flagUse
	// spots has those of all flags that belong to a stage.
	spots []spot
	// aim is the latest use of --in-step.
	aim spot

	// The rest is set by options.
	layout *layout
	stages []*stage
	given  []givenFlag

	// whole is set for a job that runs.
	whole wholeCommand
}

// spot is where a flag stands: after so many words. step is the one from 1 that --in-step gave it, or 0.
type spot struct{ words, step int }

// flagUse is a flag as it was typed. It has two options if it is for both tables.
type flagUse struct {
	spot
	options []*spec.Option
	text    string
}

// givenFlag is one choice that a flag makes.
type givenFlag struct {
	option *spec.Option
	step   int
	// pass is 0 unless the option is one for a pass.
	pass int
	text string
	// forBoth says that it was given for both tables, so that one for a single table beats it.
	forBoth bool
	// isOuter says that it stands outside the bracket of its table, so that one inside beats it.
	isOuter bool
}

// rank orders flags so that the narrower one has the last word: both tables, one table, one file.
func (g givenFlag) rank() int {
	switch {
	case g.option.Scope == spec.OneFile:
		return 4
	case g.isOuter && g.forBoth:
		return 0
	case g.isOuter:
		return 1
	case g.forBoth:
		return 2
	}
	return 3
}

func addOptionFlags(command *cobra.Command) *optionFlags {
	f := &optionFlags{command: command}
	command.Flags().SortFlags = false
	for i := range spec.AllOptions {
		option := &spec.AllOptions[i]
		f.add(option.Name, usageOf(option), option)
		if option.Scope != spec.OneTable {
			continue
		}
		// A notation for both tables is an option of the step, which has its flag already.
		if slices.ContainsFunc(spec.AllOptions, func(other spec.Option) bool { return other.Name == option.ForBoth }) {
			continue
		}
		// Help lists only the flag for both tables.
		command.Flags().Lookup(option.Name).Hidden = true
		if option.Side == spec.Left {
			f.add(option.ForBoth, usageOf(option)+"; also --left-"+option.ForBoth+", --right-"+option.ForBoth, option, onSide(option, spec.Right))
		}
	}
	command.Flags().StringVar(&f.recipe, "recipe", "", "take the choices saved in `FILE`; other flags overrule them")
	command.Flags().Func("in-step", "give the flags that follow to step `N`, as for one that only a recipe has", f.takeAim)
	return f
}

func usageOf(option *spec.Option) string {
	if option.Values == nil {
		return option.Usage
	}
	return option.Usage + ": " + strings.Join(option.Values, ", ")
}

// onSide returns the option that does for one side what another does for either.
func onSide(option *spec.Option, side spec.Side) *spec.Option {
	return &spec.AllOptions[slices.IndexFunc(spec.AllOptions, func(o spec.Option) bool {
		return o.Scope == option.Scope && o.ForBoth == option.ForBoth && o.Side == side
	})]
}

// add makes one flag for an option, or for the same option of both tables.
func (f *optionFlags) add(name, usage string, options ...*spec.Option) {
	take := func(text string) error {
		f.uses = append(f.uses, flagUse{f.spot(), options, text})
		return options[0].Set(&spec.Options{}, text)
	}
	if options[0].IsSwitch {
		f.command.Flags().BoolFunc(name, usage, take)
	} else {
		f.command.Flags().Func(name, usage, take)
	}
	if values := options[0].Values; values != nil {
		// It fails only for a flag that is missing or has a completion already.
		_ = f.command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	}
}

func (f *optionFlags) takeAim(text string) error {
	step, err := strconv.Atoi(text)
	if err != nil || step < 1 {
		return fault.New(fault.Usage, "it must be a whole number from 1")
	}
	f.aim = spot{words: f.command.Flags().NArg(), step: step}
	return nil
}

// spot is that of the flag that is being parsed, when only the words before it are known. It notes that a flag stands there.
func (f *optionFlags) spot() spot {
	here := spot{words: f.command.Flags().NArg()}
	if f.aim.words == here.words {
		here = f.aim
	}
	f.spots = append(f.spots, here)
	return here
}

// stageAt returns the number of the stage to which a flag belongs.
func (f *optionFlags) stageAt(at spot) int {
	if at.step > 0 {
		return at.step - 1
	}
	return slices.Index(f.stages, f.layout.owners[at.words])
}

// options returns the choices as the user made them, without defaults.
func (f *optionFlags) options(ctx context.Context) (spec.Options, error) {
	if err := f.readWords(ctx); err != nil {
		return spec.Options{}, err
	}
	for _, at := range f.spots {
		if at.step > len(f.stages) {
			return spec.Options{}, fault.New(fault.Usage, "there is no step %d", at.step).Try("The job has " + human.Count(len(f.stages), "step") + ".")
		}
	}
	for _, use := range f.uses {
		f.given = append(f.given, f.choicesOf(use)...)
	}
	options := optionsOf(f.layout.chain)
	if err := f.overrule(&options); err != nil {
		return options, err
	}
	_, err := options.Resolved()
	return options, err
}

func (f *optionFlags) readWords(ctx context.Context) error {
	isFlagged := map[int]bool{}
	for _, at := range f.spots {
		isFlagged[at.words] = true
	}
	f.layout = newLayout(f.command.Flags().Args(), isFlagged)
	defer func() { f.stages = numbered(f.layout.chain) }()
	if f.recipe == "" {
		return f.layout.read(f.firstStage)
	}
	recipe, err := unlessInterrupted(ctx, func() (spec.Options, error) { return readRecipe(f.recipe) })
	if err != nil {
		return fault.From(err).In(f.recipe)
	}
	return f.layout.readUnder(recipe)
}

// choicesOf takes a flag on reading to the stage in which its table is named, which may be one in brackets.
func (f *optionFlags) choicesOf(use flagUse) (choices []givenFlag) {
	own := f.stageAt(use.spot)
	add := func(option *spec.Option, to *stage) {
		number := slices.Index(f.stages, to)
		isOuter := number != own && option.Scope != spec.WholeJob
		given := givenFlag{option: option, step: number, text: use.text, forBoth: len(use.options) > 1, isOuter: isOuter}
		if option.ForPass && to == f.layout.owners[use.words] {
			given.pass = f.layout.passes[use.words]
		}
		choices = append(choices, given)
	}
	for _, option := range use.options {
		switch {
		case option.Scope == spec.WholeJob:
			add(option, f.layout.chain[0])
		case option.Name == "bad-rows":
			for _, side := range spec.Sides {
				if to, _ := f.stages[own].reader(side); to != nil {
					add(option, to)
				}
			}
		case option.Scope != spec.OneStage:
			if to, side := f.stages[own].reader(option.Side); to != nil {
				add(onSide(option, side), to)
			}
		}
	}
	// If it is for a table that the stage does not have, the check of the options says so.
	if choices == nil {
		add(use.options[0], f.overruled(use))
	}
	return slices.Compact(choices)
}

// overruled returns the stage of a flag. If a recipe has that choice only in a stage that no table stands for, it is that one.
func (f *optionFlags) overruled(use flagUse) *stage {
	own := f.stages[f.stageAt(use.spot)]
	hasChoice := func(s *stage) bool { return use.options[0].Get(&s.options) != nil }
	if use.step > 0 || f.layout.passes[use.words] > 0 || !own.isOfRecipe || hasChoice(own) {
		return own
	}
	for _, s := range slices.Backward(f.stages) {
		if s.options.NoJoin && hasChoice(s) {
			return s
		}
	}
	return own
}

// overrule makes the flags' choices. A list's flags together replace the recipe's values, but those for single files and formulas add to them.
func (f *optionFlags) overrule(options *spec.Options) error {
	texts, stages := map[givenFlag][]string{}, options.Stages()
	saved := map[*spec.Options][]spec.Addition{}
	for _, stage := range stages {
		saved[stage] = stage.Add
	}
	for _, given := range slices.SortedStableFunc(slices.Values(f.given), func(a, b givenFlag) int { return a.rank() - b.rank() }) {
		use, step := givenFlag{option: given.option, step: given.step, pass: given.pass}, stages[given.step].Pass(given.pass)
		if given.option.Scope == spec.OneFile {
			texts[use] = given.option.Get(step)
		}
		texts[use] = append(texts[use], given.text)
		if err := given.option.Set(step, texts[use]...); err != nil {
			return err
		}
	}
	for stage, additions := range saved {
		stage.AddAfter(additions)
	}
	return nil
}

func readRecipe(path string) (spec.Options, error) {
	file, err := os.Open(path)
	if err != nil {
		return spec.Options{}, fault.New(fault.Usage, "the recipe cannot be read (%v)", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, spec.MaxRecipeSize+1))
	if err != nil {
		return spec.Options{}, fault.New(fault.Usage, "the recipe cannot be read (%v)", err)
	}
	return spec.ParseRecipe(data)
}
