package spec

import (
	"slices"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// Apply makes a remedy's changes. It leaves the lists that o shares with other Options as they are.
//
// A change in how one file is read goes to its FileReading, which starts as a copy of the table's
// Reading. One for a whole table also reaches the files that agreed with the table on that matter.
// A remedy that adds steps leaves the stages numbered anew.
func (o *Options) Apply(remedy fault.Remedy) error {
	if remedy.Step < 0 || remedy.Step >= len(o.Stages()) {
		return fault.New(fault.Usage, "the remedy is for step %d, which the job does not have", remedy.Step+1)
	}
	pass := remedy.Pass
	if passes := 1 + len(o.Step(remedy.Step).Or); remedy.AddsPass {
		pass = passes
	} else if pass < 0 || pass >= passes {
		return fault.New(fault.Usage, "the remedy is for pass %d, which the join does not have", pass+1)
	}
	*o = o.Clone()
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
		if option.ForPass {
			step = step.Pass(pass)
		}
		if option.Scope == OneTable {
			if err := step.changeReading(option, remedy.File, change.Value); err != nil {
				return err
			}
			continue
		}
		if change.Clears {
			option.Copy(step, &Options{})
			continue
		}
		texts[option] = append(texts[option], change.Value)
		if err := option.Set(step, texts[option]...); err != nil {
			return err
		}
	}
	return o.prepare(remedy)
}

// RemedyFor returns the remedy that gives some options the values that they have in o, or clears them.
func RemedyFor(label string, o *Options, names ...string) fault.Remedy {
	remedy := fault.Remedy{Label: label}
	for _, name := range names {
		option := optionOf(fault.Change{Option: name}, fault.NoTable)
		texts := option.Get(o)
		switch {
		case texts == nil && option.IsSwitch:
			texts = []string{"false"}
		case texts == nil && option.IsCleared(""):
			texts = []string{""}
		case texts == nil:
			remedy.Changes = append(remedy.Changes, fault.Change{Option: name, Clears: true})
		}
		for _, text := range texts {
			remedy.Changes = append(remedy.Changes, fault.Change{Option: name, Value: text})
		}
	}
	return remedy
}

// AlsoBlank returns the remedy that adds a word to those for a blank.
func (o *Options) AlsoBlank(word string) fault.Remedy {
	return RemedyFor("Count "+human.Quote(word)+" as blank", &Options{BlankKeys: append(slices.Clone(o.BlankKeys), word)}, "blank-keys")
}

// changeReading is for the whole table if file is "".
func (o *Options) changeReading(option *Option, file, value string) error {
	files := &fileOptions[option.Side]
	differences := files.Get(o)
	if file != "" {
		return files.Set(o, append(differences, spellFileChoice(file, option, value))...)
	}
	if err := option.Set(o, value); err != nil {
		return err
	}
	return files.Set(o, differences...)
}

// IsForReading reports whether a remedy changes only how a table or a file is read.
func IsForReading(remedy fault.Remedy) bool {
	return !slices.ContainsFunc(remedy.Changes, func(change fault.Change) bool {
		option := optionOf(change, fault.LeftTable)
		return option == nil || option.Scope != OneTable
	})
}

// ForBothTables names the option that makes a change to one table's reading for both tables. It is "" for other changes.
func ForBothTables(change fault.Change, table fault.Table) string {
	option := optionOf(change, table)
	if option == nil {
		return ""
	}
	return option.ForBoth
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

// Flags spells remedies as the command takes them: "--match first or --allow-large". A change that clears has no flag.
func Flags(remedies []fault.Remedy) string {
	var alternatives []string
	for _, remedy := range remedies {
		flags := few.Map(remedy.Before, inBrackets)
		if remedy.AddsPass {
			flags = append(flags, Or)
		}
		for _, change := range remedy.Changes {
			if !change.Clears {
				flags = append(flags, flagFor(change, remedy))
			}
		}
		alternatives = append(alternatives, strings.Join(flags, " "))
	}
	return strings.Join(alternatives, " or ")
}

func flagFor(change fault.Change, remedy fault.Remedy) string {
	option := optionOf(change, remedy.Table)
	if option == nil {
		return "--" + change.Option
	}
	value := change.Value
	if change.Open {
		value = option.standIn()
	}
	switch {
	case option.Scope == OneTable && remedy.File != "":
		return quoteWords(ShellQuote, fileOptions[option.Side].Words(spellFileChoice(remedy.File, option, value)))
	case change.Open:
		return "--" + option.Name + " " + value
	}
	return quoteWords(ShellQuote, option.Words(value))
}

// standIn is the word that stands for the option's value in its help.
func (option *Option) standIn() string {
	_, rest, _ := strings.Cut(option.Usage, "`")
	word, _, _ := strings.Cut(rest, "`")
	return word
}
