package cli

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// optionFlags are the flags that describe a job, made from spec.AllOptions. Each overrules the recipe, if there is one.
type optionFlags struct {
	command *cobra.Command
	recipe  string
	given   []givenFlag
}

// givenFlag is one use of a flag.
type givenFlag struct {
	option *spec.Option
	step   int
	text   string
	// forBoth says that it was given for both tables, so that one for a single table beats it.
	forBoth bool
}

// rank orders flags so that the narrower one has the last word: both tables, one table, one file.
func (g givenFlag) rank() int {
	switch {
	case g.forBoth:
		return 0
	case g.option.Scope == spec.OneFile:
		return 2
	}
	return 1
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
			f.add(option.ForBoth, usageOf(option)+"; also --left-"+option.ForBoth+", --right-"+option.ForBoth, option, rightTwin(option))
		}
	}
	command.Flags().StringVar(&f.recipe, "recipe", "", "take the choices saved in `FILE`; other flags overrule them")
	return f
}

func usageOf(option *spec.Option) string {
	if option.Values == nil {
		return option.Usage
	}
	return option.Usage + ": " + strings.Join(option.Values, ", ")
}

func rightTwin(left *spec.Option) *spec.Option {
	return &spec.AllOptions[slices.IndexFunc(spec.AllOptions, func(o spec.Option) bool { return o.ForBoth == left.ForBoth && o.Side == spec.Right })]
}

// add makes one flag for an option, or for the same option of both tables.
func (f *optionFlags) add(name, usage string, options ...*spec.Option) {
	take := func(text string) error {
		for _, option := range options {
			given := givenFlag{option: option, step: f.stepSoFar(), text: text, forBoth: len(options) > 1}
			if option.Scope == spec.WholeJob {
				given.step = 0
			}
			// The left table of a later step is no file.
			if !given.forBoth || given.step == 0 || option.Side == spec.Right {
				f.given = append(f.given, given)
			}
		}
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

// tables reads the words that are no flags. While flags are being parsed, it has only those before the current one.
func (f *optionFlags) tables() tableWords { return readTableWords(f.command.Flags().Args()) }

// stepSoFar is the step that a flag belongs to, if it is the one being parsed.
func (f *optionFlags) stepSoFar() int { return f.tables().lastStep() }

// options returns the choices as the user made them, without defaults.
func (f *optionFlags) options(ctx context.Context) (options spec.Options, err error) {
	if f.recipe != "" {
		options, err = unlessInterrupted(ctx, func() (spec.Options, error) { return readRecipe(f.recipe) })
		if err != nil {
			return options, fault.From(err).In(f.recipe)
		}
	}
	if err := f.tables().addSteps(&options); err != nil {
		return options, err
	}
	if err := f.overrule(&options); err != nil {
		return options, err
	}
	_, err = options.Resolved()
	return options, err
}

// overrule makes the flags' choices. A list's flags together replace the recipe's values, but those for single files add to them.
func (f *optionFlags) overrule(options *spec.Options) error {
	texts := map[givenFlag][]string{}
	for _, given := range slices.SortedStableFunc(slices.Values(f.given), func(a, b givenFlag) int { return a.rank() - b.rank() }) {
		use, step := givenFlag{option: given.option, step: given.step}, options.Step(given.step)
		if given.option.Scope == spec.OneFile {
			texts[use] = given.option.Get(step)
		}
		texts[use] = append(texts[use], given.text)
		if err := given.option.Set(step, texts[use]...); err != nil {
			return err
		}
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
