package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// withAdvice has a fault say how the command takes its remedies.
func (f *optionFlags) withAdvice(err error) error {
	if failure, ok := errors.AsType[*fault.Error](err); ok && len(failure.Remedies) > 0 {
		failure.Advice += " " + f.sentence(failure.Remedies)
	}
	return err
}

// sentence says how to take the advice of a fault or a warning.
func (f *optionFlags) sentence(remedies []fault.Remedy) string {
	if needsWholeCommand(remedies[0]) {
		return f.sentenceOnSteps(remedies[0], remedies[1:])
	}
	advice := f.advice(remedies...)
	if slices.Contains(remedies[0].Changes, fault.Change{Option: "match", Value: string(spec.MatchAll)}) {
		return "Mind that --match first would drop all but one. Use " + advice + "." // It is what a user would try next.
	}
	if strings.HasPrefix(advice, "--") {
		return "Use " + advice + "."
	}
	return "Run " + advice + "."
}

// advice spells remedies as flags, to follow a verb, and says where they go in a chain.
func (f *optionFlags) advice(remedies ...fault.Remedy) string {
	if needsWholeCommand(remedies[0]) {
		return f.commandWith(remedies[0])
	}
	remedies = withoutWider(remedies)
	var alternatives []string
	for i, remedy := range remedies {
		spelled := f.withoutSide(f.spell(remedy), remedy)
		if i == len(remedies)-1 || f.widerFlag(remedy) != f.widerFlag(remedies[i+1]) {
			spelled += f.widerFlag(remedy)
		}
		if len(alternatives) > 0 && !strings.HasPrefix(spelled, "--") {
			spelled = "run " + spelled
		}
		alternatives = append(alternatives, spelled)
	}
	if spec.IsForJob(remedies[0]) {
		return strings.Join(alternatives, " or ")
	}
	return strings.Join(alternatives, " or ") + f.passOf(remedies[0]) + f.placeOf(remedies[0].Step)
}

// passOf says in which of several passes a remedy's flags stand.
func (f *optionFlags) passOf(remedy fault.Remedy) string {
	if remedy.Step >= len(f.stages) || len(f.stages[remedy.Step].options.Or) == 0 || !spec.IsForPass(remedy) {
		return ""
	}
	return fmt.Sprintf(" in pass %d", remedy.Pass+1)
}

// withoutSide spells a choice on reading as --sep rather than --left-sep, where its stage has only one table.
func (f *optionFlags) withoutSide(flags string, remedy fault.Remedy) string {
	both := spec.ForBothTables(remedy.Changes[0], remedy.Table)
	isForStage := slices.ContainsFunc(spec.AllOptions, func(option spec.Option) bool { return option.Name == both })
	if both == "" || isForStage || !f.isAlone(remedy.Step) {
		return flags
	}
	return strings.ReplaceAll(flags, "--left-"+both, "--"+both)
}

// withoutWider drops the remedies that make one file's change for its whole table, as widerFlag tells of those.
func withoutWider(remedies []fault.Remedy) []fault.Remedy {
	return slices.DeleteFunc(slices.Clone(remedies), func(wide fault.Remedy) bool {
		return wide.File == "" && slices.ContainsFunc(remedies, func(narrow fault.Remedy) bool {
			return narrow.File != "" && narrow.Table == wide.Table && tableFlag(narrow) == tableFlag(wide)
		})
	})
}

func (f *optionFlags) spell(remedy fault.Remedy) string {
	flags := spec.Flags([]fault.Remedy{remedy})
	if remedy.File != "" {
		return flags + f.overruledFileFlags(remedy)
	}
	if f.widerFlag(remedy) != "" {
		return flags
	}
	// A flag that was given would overrule the remedy, or add to its list, so it must go.
	added, replaced := remedy, fault.Remedy{}
	for _, given := range f.given {
		if isChanged(remedy, given) {
			replaced.Changes = append(replaced.Changes, fault.Change{Option: given.option.Name, Value: given.text})
		}
	}
	added.Changes = slices.DeleteFunc(slices.Clone(remedy.Changes), func(c fault.Change) bool { return f.isDoneByLeavingOut(c, remedy) })
	addedFlags := spec.Flags([]fault.Remedy{added})
	switch {
	case replaced.Changes == nil:
		return flags + f.leftOutOfRecipe(remedy)
	case addedFlags == "":
		return "it without " + spec.Flags([]fault.Remedy{replaced}) + f.leftOutOfRecipe(remedy)
	}
	return addedFlags + " in place of " + spec.Flags([]fault.Remedy{replaced}) + f.leftOutOfRecipe(remedy)
}

// widerFlag names, in brackets, the flag that makes a remedy's change for more files. It is "" if there is none.
func (f *optionFlags) widerFlag(remedy fault.Remedy) string {
	if remedy.File != "" {
		return " (" + tableFlag(remedy) + " is for all files of the table)"
	}
	if both := spec.ForBothTables(remedy.Changes[0], remedy.Table); both != "" && remedy.Step == 0 && !f.isAlone(0) {
		return " (--" + both + " is for both tables)"
	}
	return ""
}

func isChanged(remedy fault.Remedy, given givenFlag) bool {
	if given.option.ForPass && (given.pass != remedy.Pass || remedy.AddsPass) {
		return false
	}
	return (given.step == remedy.Step || given.option.Scope == spec.WholeJob) &&
		slices.ContainsFunc(remedy.Changes, func(c fault.Change) bool { return c.Option == given.option.Name })
}

// isDoneByLeavingOut is false with a recipe, whose choice cannot be left out, only overruled.
func (f *optionFlags) isDoneByLeavingOut(change fault.Change, remedy fault.Remedy) bool {
	return f.recipe == "" && !change.Open && slices.ContainsFunc(f.given, func(given givenFlag) bool {
		return isChanged(remedy, given) && given.option.Name == change.Option && given.option.IsCleared(change.Value)
	})
}

// leftOutOfRecipe names a choice that no flag can take back.
func (f *optionFlags) leftOutOfRecipe(remedy fault.Remedy) string {
	at := slices.IndexFunc(remedy.Changes, func(c fault.Change) bool { return c.Clears })
	if f.recipe == "" || at < 0 {
		return ""
	}
	return fmt.Sprintf(", with no %q in the recipe", remedy.Changes[at].Option)
}

// tableFlag names the flag that does for a whole table what a remedy does for one file.
func tableFlag(remedy fault.Remedy) string {
	remedy.File = ""
	name, _, _ := strings.Cut(spec.Flags([]fault.Remedy{remedy}), " ")
	return name
}

// overruledFileFlags names the given flags that make the same choice for the same file as a remedy, as the last one would count.
func (f *optionFlags) overruledFileFlags(remedy fault.Remedy) string {
	var replaced fault.Remedy
	for _, given := range f.given {
		if given.option.Scope != spec.OneFile || given.step != remedy.Step || given.option.Side.Table() != remedy.Table {
			continue
		}
		if file, option := spec.FileChoice(given.text); file == remedy.File && option == remedy.Changes[0].Option {
			replaced.Changes = append(replaced.Changes, fault.Change{Option: given.option.Name, Value: given.text})
		}
	}
	if replaced.Changes == nil {
		return ""
	}
	return " in place of " + spec.Flags([]fault.Remedy{replaced})
}

// placeOf says where a stage's flags stand. With only one, that needs no saying.
func (f *optionFlags) placeOf(step int) string {
	switch {
	case len(f.stages) <= 1 || step >= len(f.stages):
		return ""
	case f.stages[step].after == "":
		return fmt.Sprintf(" in step %d, after --in-step %[1]d", step+1)
	}
	return fmt.Sprintf(" in step %d, right after %s", step+1, f.stages[step].after)
}

// isAlone reports whether a stage has no join, and so no sides to tell apart.
func (f *optionFlags) isAlone(step int) bool {
	return step < len(f.stages) && f.stages[step].options.NoJoin
}
