// Package again offers the same job for another day or another machine.
package again

import (
	"strings"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/topic"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/saving"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/spec"
)

// View remembers only what was last copied.
type View struct {
	bench     *workbench.Workbench
	onWindows bool
	copied    string
}

// New shows the command as PowerShell takes it if onWindows is set.
func New(bench *workbench.Workbench, onWindows bool) *View {
	return &View{bench: bench, onWindows: onWindows}
}

// Render draws the view.
func (v *View) Render() ui.Node {
	p := v.bench.Plan
	judged := lists.Only(p.Steps, func(step *plan.Step) bool { return step.IsInForce() && step.InForce.Pairs != nil })
	spark := ui.Button("small", "Save a PySpark job", func() { v.bench.Downloads.Spark(v.bench.Plan) })
	return ui.El("div", "view stack again",
		leftOut(p.LeftOut()),
		v.recipe(judged),
		v.command(judged != nil),
		ui.El("section", "card stack", kit.HelpedHeading("On a cluster", "Spark jobs", topic.Spark),
			ui.Say("p", "fine", "For tables that are too big for one machine. It needs Spark 4."),
			ui.El("div", "row", ui.TestID(ui.OffIf(spark, !p.Ready(), "The job needs its tables and their keys first"), "spark"))),
	)
}

func leftOut(texts []string) ui.Node {
	return ui.If(texts != nil, func() ui.Node {
		items := ui.Each(texts, func(_ int, text string) ui.Node { return ui.Say("li", "", text) })
		return ui.TestID(ui.El("div", "notice warn compact",
			ui.Say("p", "", "The recipe, its link and the command leave out what is paused now:"), ui.El("ul", "", items...)), "left-out").Attr("role", "status")
	})
}

func (v *View) recipe(judged []*plan.Step) ui.Node {
	bench, link := v.bench, ui.Link(v.bench.Plan.Shared().Fragment())
	savePairs := func() {
		for _, step := range judged {
			bench.Reviews.SavePairs(bench.Plan, step, bench.Downloads)
		}
	}
	linkBox := ui.TestID(ui.Value(ui.El("input", ""), link), "recipe-link").Attr("type", "text").Attr("readonly", true)
	return ui.El("section", "card stack", kit.HelpedHeading("Next month, with new files", "recipes", topic.NextMonth),
		ui.Say("p", "fine", "A recipe is a small file that remembers this job: your steps and the names of your files and columns, but none of your rows. "+
			"Next month, drop it on this page with the new files, and press Join."),
		ui.El("div", "row", ui.TestID(ui.Button("small", "Save the recipe", func() { bench.Downloads.Recipe(bench.Plan) }), "save-recipe"),
			ui.If(judged != nil, func() ui.Node { return ui.Button("small", "Save the pairs", savePairs) }),
			ui.If(judged != nil, func() ui.Node {
				return ui.Say("span", "fine", "The pairs are your yes and no from the review. They quote your data, so no recipe or link holds them.")
			})),
		ui.El("div", "copy-line", ui.Field("The recipe as a link", linkBox), v.copyButton("Copy the link", link)), ui.LinkAdvice())
}

func (v *View) command(hasVerdicts bool) ui.Node {
	shell, quote := "a POSIX shell", spec.ShellQuote
	if v.onWindows {
		shell, quote = "PowerShell", spec.WindowsQuote
	}
	shared := v.bench.Plan.Shared()
	line, paths := shared.CommandLine(quote), strings.Join(shared.Paths(), " ")
	sayIf := func(holds bool, text string) ui.Node {
		return ui.If(holds, func() ui.Node { return ui.Say("p", "fine", text) })
	}
	formats := []string{"", "CSV"}
	for _, format := range saving.Formats {
		formats = append(formats, string(format.Format), format.Label)
	}
	return ui.El("section", "card stack", kit.HelpedHeading("As a command", "the command", topic.Command),
		ui.El("div", "copy-line", ui.El("div", "field", ui.Say("span", "field-name", "The same job, for "+shell),
			ui.TestID(ui.Say("pre", "command", line), "command")), v.copyButton("Copy the command", line)),
		sayIf(hasVerdicts, "It reads your verdicts from the saved pairs."),
		sayIf(strings.Contains(paths, plan.FolderMark), plan.FolderMark+"… stands for a folder that holds just that table’s files. They are stacked in the order of their names."),
		sayIf(strings.Contains(paths, plan.OtherMark), plan.OtherMark+" stands for where the second file of that name lies."),
		ui.If(!shared.WritesWorkbook(), func() ui.Node {
			return ui.El("div", "fields", kit.Settings(v.bench).Named("format").List("The command writes", formats...))
		}))
}

func (v *View) copyButton(label, text string) ui.Element {
	if v.copied == text {
		label = "Copied"
	}
	return ui.Button("small", label, func() {
		if ui.Copy(text) {
			v.copied = text
		}
	})
}
