//go:build js

package joinscreen

import "mrjoin/app/internal/ui"

// reuse offers the same join for another day or another machine.
func (s *Screen) reuse() ui.Node {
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
	return ui.El("section", "card", ui.Details("Do this again: recipe, link, command line or Spark job",
		ui.Say("p", "fine", "A recipe holds your choices and none of your rows. Open it next month with new files."),
		ui.El("div", "row",
			ui.TestID(ui.Button("small", "Save the recipe", s.SaveRecipe), "save-recipe"),
			ui.TestID(ui.Button("small", "Save a PySpark job", s.DownloadSpark), "spark")),
		ui.El("div", "copy-line", ui.Field("The recipe as a link", ui.TestID(ui.Value(ui.El("input", ""), link), "recipe-link").Attr("type", "text").Attr("readonly", true)),
			copyButton("Copy the link", link)),
		ui.El("div", "copy-line", ui.El("div", "field", ui.Say("span", "field-name", "The same join as a command, for "+shell),
			ui.TestID(ui.Say("pre", "command", command), "command")), copyButton("Copy the command", command)),
	))
}
