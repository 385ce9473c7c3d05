//go:build js

package joinscreen

import (
	"slices"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
)

// againView offers the same job for another day or another machine.
func (s *Screen) againView() ui.Node {
	copyButton := func(label, text string) ui.Element {
		if s.copied == text {
			label = "Copied"
		}
		return ui.Button("small", label, func() {
			if ui.Copy(text) {
				s.copied = text
			}
		})
	}
	shell := "a POSIX shell"
	if s.OnWindows {
		shell = "PowerShell"
	}
	link, command := ui.Link(s.RecipeFragment()), s.CommandLine()
	gathers := slices.ContainsFunc(s.Plan.Places, func(table *workspace.Table) bool { return table != nil && table.Gathered })
	hasVerdicts := slices.ContainsFunc(s.Plan.Joins, func(planned workspace.PlannedJoin) bool { return planned.Options.Pairs != nil })
	savePairs := func() {
		for number := range s.Plan.Joins {
			s.SavePairs(number)
		}
	}
	return ui.El("div", "view stack again",
		ui.El("section", "card stack", ui.Say("h2", "", "Next month, with new files"),
			ui.Say("p", "fine", "A recipe holds your steps and none of your rows."),
			ui.El("div", "row", ui.TestID(ui.Button("small", "Save the recipe", s.SaveRecipe), "save-recipe"),
				ui.If(hasVerdicts, func() ui.Node { return ui.Button("small", "Save the pairs", savePairs) }),
				ui.If(hasVerdicts, func() ui.Node {
					return ui.Say("span", "fine", "Your verdicts are data, so no recipe or link holds them.")
				})),
			ui.El("div", "copy-line", ui.Field("The recipe as a link", ui.TestID(ui.Value(ui.El("input", ""), link), "recipe-link").Attr("type", "text").Attr("readonly", true)),
				copyButton("Copy the link", link))),
		ui.El("section", "card stack", ui.Say("h2", "", "As a command"),
			ui.El("div", "copy-line", ui.El("div", "field", ui.Say("span", "field-name", "The same job, for "+shell),
				ui.TestID(ui.Say("pre", "command", command), "command")), copyButton("Copy the command", command)),
			ui.If(hasVerdicts, func() ui.Node { return ui.Say("p", "fine", "It reads your verdicts from the saved pairs.") }),
			ui.If(gathers, func() ui.Node {
				return ui.Say("p", "fine", "FOLDER-OF-… stands for a folder that holds just that table’s files. They are stacked in the order of their names.")
			})),
		ui.El("section", "card stack", ui.Say("h2", "", "On a cluster"),
			ui.Say("p", "fine", "For tables that are too big for one machine."),
			ui.El("div", "row", ui.TestID(ui.Disabled(ui.Button("small", "Save a PySpark job", s.DownloadSpark), !s.Plan.Ready()), "spark"))),
	)
}
