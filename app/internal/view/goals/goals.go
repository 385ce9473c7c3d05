// Package goals lets the user pick a job by name, and tells what was set up for it.
package goals

import (
	"strconv"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/goal"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/panel"
	"mrjoin/app/internal/workbench"
)

const question = "What do you want to do?"

// View holds nothing of its own.
type View struct {
	Bench *workbench.Workbench
	Panel *panel.Panel
}

// Cards are for the first screen. A second click takes the choice back.
func (v View) Cards() ui.Node {
	cards := ui.Each(goal.All, func(_ int, offered *goal.Goal) ui.Node {
		isPicked := v.Bench.Goal() == offered
		card := ui.Button("goal", "", func() {
			if isPicked {
				v.Bench.Change(dropGoal)
			} else {
				v.Bench.Pursue(offered)
			}
		})
		card.Body(ui.Say("strong", "", offered.Title), ui.Say("span", "fine", offered.More))
		return ui.TestID(card.Attr("aria-pressed", strconv.FormatBool(isPicked)), "goal-"+offered.Name)
	})
	return ui.El("section", "stack tight goals", ui.Say("h2", "", question), ui.El("div", "goal-cards", cards...))
}

func dropGoal(d *document.Document) { d.Goal = document.Goal{} }

// MenuButton offers them for the tables that are there.
func (v View) MenuButton(label string) ui.Element {
	return ui.Button("quiet small opens", label, func() { v.Panel.Open(question, panel.PressedButton, v.menu) })
}

func (v View) menu() ui.Node {
	items := ui.Each(goal.All, func(_ int, offered *goal.Goal) ui.Node {
		return v.Panel.Item(offered.Title, offered.More, func() { v.Bench.Pursue(offered) })
	})
	return ui.El("div", "menu", append(items, ui.Say("p", "fine", "Its steps take the place of yours. Undo brings those back."))...)
}

// Notice names the job that is picked, and says what its steps do.
func (v View) Notice() ui.Node {
	picked, state := v.Bench.Goal(), v.Bench.Document().Goal
	return ui.If(picked != nil, func() ui.Node {
		class, says := "notice compact goal-notice", state.Says
		switch {
		case state.IsAdjusted:
			says = "Its steps now have your own changes or decisions."
		case picked.PlacesIn(v.Bench.Plan) == nil:
			says = awaited(picked)
		case state.InDoubt:
			class += " warn"
		}
		again := ui.If(state.IsAdjusted, func() ui.Node { return ui.Button("quiet small", "Set it up again", func() { v.Bench.Pursue(picked) }) })
		return ui.TestID(ui.El("div", class, ui.El("div", "row apart",
			ui.El("p", "", ui.Say("strong", "", picked.Title+". "), ui.Text(says+" "), kit.HelpLink("Guide", picked.Guide)),
			ui.El("div", "row", again, v.MenuButton("Another job")))), "goal").Attr("role", "status")
	})
}

func awaited(picked *goal.Goal) string {
	if len(picked.Places) == 1 {
		return "It takes one table: " + picked.Places[0].Noun + "."
	}
	return "It takes two tables: " + picked.Places[0].Noun + ", and " + picked.Places[1].Noun + "."
}
