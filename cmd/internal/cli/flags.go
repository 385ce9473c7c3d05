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
	"mrjoin/joincore/spec"
)

// optionFlags are the flags that describe a join. Each overrules the recipe, if there is one.
type optionFlags struct {
	command *cobra.Command
	recipe  string
	// edits run in order, and sideEdits after them, so that --left-sep beats --sep.
	edits, sideEdits []func(*spec.Options)
}

func addOptionFlags(command *cobra.Command) *optionFlags {
	f := &optionFlags{command: command}
	command.Flags().SortFlags = false
	addList(f, "on", "key column by name or position, as `K` or L=R; repeat for more (default: the one obvious pair)",
		func(text string) []spec.KeyPair { return []spec.KeyPair{spec.ParseKeyPair(text)} }, func(o *spec.Options) *[]spec.KeyPair { return &o.On })
	addChoice(f, "how", "which rows to keep", func(o *spec.Options) *spec.Kind { return &o.How })
	addChoice(f, "match", "which right rows of a repeated key to use", func(o *spec.Options) *spec.Match { return &o.Match })
	addList(f, "keys", "how keys compare, as `RULE,...`: "+strings.Join(spec.Choices["keys"], ", "), parseRules, func(o *spec.Options) *[]spec.Rule { return &o.Keys })
	f.complete("keys")
	f.addSwitch("match-blank", "let blank keys match each other", &f.edits, func(o *spec.Options, on bool) { o.MatchBlank = on })
	addChoice(f, "date-order", "how to read 03/02/2025 where a column does not settle it", func(o *spec.Options) *spec.DateOrder { return &o.DateOrder })
	addChoice(f, "expect", "stop if a key repeats where it should not", func(o *spec.Options) *spec.Expect { return &o.Expect })
	addList(f, "select", "the result's columns, as `left.NAME,right.2,...`", spec.ParseSelect, func(o *spec.Options) *[]string { return &o.Select })
	addValue(f, "null", "`TEXT` for the cells of a missing partner", &f.edits, asText, func(o *spec.Options, text string) { o.Null = &text })
	addChoice(f, "order", "the order of rows", func(o *spec.Options) *spec.Order { return &o.Order })
	addChoice(f, "format", "the output's format, if not that of its extension", func(o *spec.Options) *spec.Format { return &o.Format })
	f.addReading("", &f.edits, spec.Left, spec.Right)
	f.addReading("left-", &f.sideEdits, spec.Left)
	f.addReading("right-", &f.sideEdits, spec.Right)
	addChoice(f, "bad-rows", "what to do at a row with an extra cell", func(o *spec.Options) *spec.BadRows { return &o.BadRows })
	f.addSwitch("allow-large", "go on when repeated keys make the result explode", &f.edits, func(o *spec.Options, on bool) { o.AllowLarge = on })
	addChoice(f, "strategy", "where rows meet", func(o *spec.Options) *spec.Strategy { return &o.Strategy })
	addChoice(f, "skew", "what a shuffle does with hot keys", func(o *spec.Options) *spec.Skew { return &o.Skew })
	addValue(f, "mappers", "run `N` tasks at once (default: one for each core)", &f.edits, asCount, func(o *spec.Options, n int) { o.Mappers = n })
	addValue(f, "reducers", "shuffle into `N` partitions", &f.edits, asCount, func(o *spec.Options, n int) { o.Reducers = n })
	addValue(f, "split-size", "`BYTES` for each map task, such as 4MB", &f.edits, spec.ParseSize, func(o *spec.Options, n int64) { o.SplitSize = n })
	addValue(f, "memory", "the budget in `BYTES`; the rest goes to a temporary folder (default 1GB)", &f.edits, spec.ParseSize, func(o *spec.Options, n int64) { o.Memory = n })
	command.Flags().StringVar(&f.recipe, "recipe", "", "take the choices saved in `FILE`; other flags overrule them")
	return f
}

// addReading adds the flags on how files are read. Help lists those for both sides only.
func (f *optionFlags) addReading(prefix string, edits *[]func(*spec.Options), sides ...spec.Side) {
	each := func(o *spec.Options, edit func(*spec.Reading)) {
		for _, side := range sides {
			edit(o.Reading(side))
		}
	}
	also := func(name string) string { return "; also --left-" + name + ", --right-" + name }
	addValue(f, prefix+"sep", "the separator `CHAR`, or tab"+also("sep"), edits, asText,
		func(o *spec.Options, text string) { each(o, func(r *spec.Reading) { r.Separator = text }) })
	addValue(f, prefix+"encoding", "the encoding's `NAME`, such as windows-1252"+also("encoding"), edits, asText,
		func(o *spec.Options, text string) { each(o, func(r *spec.Reading) { r.Encoding = text }) })
	addValue(f, prefix+"skip", "skip `N` lines above the header"+also("skip"), edits, strconv.Atoi,
		func(o *spec.Options, n int) { each(o, func(r *spec.Reading) { r.Skip = &n }) })
	f.addSwitch(prefix+"no-header", "the first row is data"+also("no-header"), edits,
		func(o *spec.Options, on bool) { each(o, func(r *spec.Reading) { r.NoHeader = on }) })
	f.addSwitch(prefix+"no-quotes", "read every quote as text"+also("no-quotes"), edits,
		func(o *spec.Options, on bool) { each(o, func(r *spec.Reading) { r.NoQuotes = on }) })
	addValue(f, prefix+"sheet", "a workbook's sheet, by `NAME` or position"+also("sheet"), edits, asText,
		func(o *spec.Options, text string) { each(o, func(r *spec.Reading) { r.Sheet = text }) })
	for _, name := range []string{"sep", "encoding", "skip", "no-header", "no-quotes", "sheet"} {
		f.command.Flags().Lookup(prefix + name).Hidden = prefix != ""
	}
}

func asText(text string) (string, error) { return text, nil }

func asCount(text string) (int, error) {
	if n, err := strconv.Atoi(text); err == nil && n > 0 {
		return n, nil
	}
	return 0, fault.New(fault.Usage, "it must be a whole number from 1")
}

func parseRules(text string) (rules []spec.Rule) {
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		rules = append(rules, spec.Rule(name))
	}
	return rules
}

func addValue[T any](f *optionFlags, name, usage string, edits *[]func(*spec.Options), parse func(string) (T, error), set func(*spec.Options, T)) {
	f.command.Flags().Func(name, usage, func(text string) error {
		value, err := parse(text)
		*edits = append(*edits, func(o *spec.Options) { set(o, value) })
		return err
	})
}

func (f *optionFlags) addSwitch(name, usage string, edits *[]func(*spec.Options), set func(*spec.Options, bool)) {
	f.command.Flags().BoolFunc(name, usage, func(text string) error {
		on, err := strconv.ParseBool(text)
		*edits = append(*edits, func(o *spec.Options) { set(o, on) })
		return err
	})
}

func addChoice[T ~string](f *optionFlags, name, usage string, field func(*spec.Options) *T) {
	usage += ": " + strings.Join(spec.Choices[name], ", ")
	addValue(f, name, usage, &f.edits, asText, func(o *spec.Options, text string) { *field(o) = T(text) })
	f.complete(name)
}

// addList adds a flag that can be repeated. Its values together replace the recipe's.
func addList[T any](f *optionFlags, name, usage string, parse func(string) []T, field func(*spec.Options) *[]T) {
	var all []T
	f.command.Flags().Func(name, usage, func(text string) error {
		all = append(all, parse(text)...)
		f.edits = append(f.edits, func(o *spec.Options) { *field(o) = all })
		return nil
	})
}

func (f *optionFlags) complete(name string) {
	// It fails only for a flag that is missing or has a completion already.
	_ = f.command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(spec.Choices[name], cobra.ShellCompDirectiveNoFileComp))
}

// options returns the choices as the user made them, without defaults.
func (f *optionFlags) options(ctx context.Context) (options spec.Options, err error) {
	if f.recipe != "" {
		options, err = unlessInterrupted(ctx, func() (spec.Options, error) { return readRecipe(f.recipe) })
		if err != nil {
			return options, fault.From(err).In(f.recipe)
		}
	}
	for _, edit := range slices.Concat(f.edits, f.sideEdits) {
		edit(&options)
	}
	_, err = options.Resolved()
	return options, err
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
