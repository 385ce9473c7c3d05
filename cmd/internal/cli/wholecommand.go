package cli

import (
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// wholeCommand is what it takes to write a job's command anew. Advice does so where it adds a step or a pass, as no flag alone can.
type wholeCommand struct {
	options spec.Options
	paths   []string
	output  string
}

func needsWholeCommand(remedy fault.Remedy) bool { return remedy.Before != nil || remedy.AddsPass }

// place puts the paths in the order that the tables took, as those of a recipe may come in any.
func (w *wholeCommand) place(given, placed []engine.Table) {
	var paths []string
	for _, table := range placed {
		at := slices.IndexFunc(given, func(other engine.Table) bool { return other.Name == table.Name })
		paths = append(paths, w.paths[at])
	}
	w.paths = paths
}

// commandWith writes the command that follows a remedy.
func (f *optionFlags) commandWith(remedy fault.Remedy) string {
	options := f.whole.options
	if f.whole.paths == nil || options.Apply(remedy) != nil {
		return spec.Flags([]fault.Remedy{remedy})
	}
	line := options.ChainCommandLine(spec.ShellQuote, f.whole.output, f.whole.paths...)
	return strings.TrimSuffix(line, " -o "+spec.ShellQuote("./-"))
}

// sentenceOnSteps puts the command last, so that it can be copied.
func (f *optionFlags) sentenceOnSteps(remedy fault.Remedy, others []fault.Remedy) string {
	if len(others) == 0 {
		return "Run " + f.commandWith(remedy)
	}
	return f.sentence(others) + " Or, for that step, run " + f.commandWith(remedy)
}
