package spec

import (
	"slices"
	"strings"

	"mrjoin/joincore/fault"
)

// Apply makes a remedy's changes. It leaves the lists that o shares with other Options as they are.
func (o *Options) Apply(remedy fault.Remedy) error {
	if remedy.Step < 0 || remedy.Step > len(o.Then) {
		return fault.New(fault.Usage, "the remedy is for step %d, which the job does not have", remedy.Step+1)
	}
	o.Then = slices.Clone(o.Then)
	texts := map[*Option][]string{}
	for _, change := range remedy.Changes {
		option := optionOf(change, remedy.Table)
		if option == nil || change.Open {
			return fault.New(fault.Usage, "the remedy has no value for the option %q, or there is no such option", change.Option)
		}
		step := o
		if option.Scope != WholeJob {
			step = o.Step(remedy.Step)
		}
		texts[option] = append(texts[option], change.Value)
		if err := option.Set(step, texts[option]...); err != nil {
			return err
		}
	}
	return nil
}

// IsForJob reports whether a remedy changes only what holds for the whole job.
func IsForJob(remedy fault.Remedy) bool {
	return !slices.ContainsFunc(remedy.Changes, func(change fault.Change) bool {
		option := optionOf(change, remedy.Table)
		return option == nil || option.Scope != WholeJob
	})
}

// optionOf returns the option that a change is for, or nil.
func optionOf(change fault.Change, table fault.Table) *Option {
	i := slices.IndexFunc(AllOptions, func(option Option) bool {
		return option.Name == change.Option || option.Scope == OneTable && option.ForBoth == change.Option && option.Side.Table() == table
	})
	if i < 0 {
		return nil
	}
	return &AllOptions[i]
}

// Flags spells remedies as the command takes them: "--match first or --allow-large".
func Flags(remedies []fault.Remedy) string {
	var alternatives []string
	for _, remedy := range remedies {
		var flags []string
		for _, change := range remedy.Changes {
			flags = append(flags, flagFor(change, remedy.Table))
		}
		alternatives = append(alternatives, strings.Join(flags, " "))
	}
	return strings.Join(alternatives, " or ")
}

func flagFor(change fault.Change, table fault.Table) string {
	option := optionOf(change, table)
	switch {
	case option == nil:
		return "--" + change.Option
	case change.Open:
		_, standIn, _ := strings.Cut(option.Usage, "`")
		standIn, _, _ = strings.Cut(standIn, "`")
		return "--" + option.Name + " " + standIn
	}
	return quoteWords(ShellQuote, option.Words(change.Value))
}
