//go:build js

// Package reviewing draws the review of similar keys or of duplicates, and takes its keys.
package reviewing

import (
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/review"
	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/files"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// looks has each group's name, what it means for the result, and what it says when it is empty.
type looks [review.Groups]struct{ name, means, empty string }

var keyLooks = &looks{
	review.ToCheck:     {"To check", "These stay unmatched unless you accept them.", "Nothing is left to check."},
	review.Sure:        {"Sure", "These are matched unless you reject them.", "No key is sure at this confidence."},
	review.NoCandidate: {"No candidate", "These stay unmatched unless you find their partner.", "Every key has a candidate or a verdict."},
	review.Decided:     {"Decided", "These follow your verdicts, whatever their scores.", "No key has a verdict yet."},
}

// View is the review.
type View struct {
	bench *workbench.Workbench
	files *files.Files
	// goalNotice tells what was set up, where a job starts in this view.
	goalNotice func() ui.Node
	// judged tells of the latest verdict, which was the workbench's change number judgedAt.
	judged   string
	judgedAt int
	// scrolled is the place that was last scrolled to.
	scrolled place
}

type place struct {
	cursor *review.Cursor
	group  review.Group
	at     int
}

// New returns the view.
func New(bench *workbench.Workbench, picker *files.Files, goalNotice func() ui.Node) *View {
	return &View{bench: bench, files: picker, goalNotice: goalNotice}
}

func (v *View) review() *runner.Review { return v.bench.Reviews.Review }

func (v *View) step() *plan.Step { return v.bench.Plan.Step(v.review().Step) }

// Render draws the view.
func (v *View) Render() ui.Node {
	if v.judgedAt != v.bench.Changes {
		v.judged = ""
	}
	r := v.review()
	isListed := r.Cursor() != nil
	return ui.El("section", "review",
		ui.If(v.bench.Goal() != nil && v.bench.Goal().StartsInReview, v.goalNotice),
		ui.If(len(v.bench.Plan.Reviewed()) > 1, v.reviewedSteps),
		ui.While(func() bool { return isListed && v.review() == r }, v.notices),
		ui.While(func() bool { return isListed && v.review() == r }, func() ui.Node {
			if r.Duplicates != nil {
				return v.duplicates(r.Duplicates)
			}
			return v.reviewOf(r.List)
		}),
		ui.If(!isListed, func() ui.Node {
			return ui.El("div", "grid-room",
				kit.Progress(v.bench.Runs.Run),
				ui.If(r != nil && r.Loading(), func() ui.Node {
					return ui.Say("p", "no-rows", "Making the list…").Attr("role", "status")
				}),
				ui.If(v.bench.Runs.Run == nil && r == nil && !v.bench.Plan.Waiting(), func() ui.Node {
					return ui.El("div", "card row floating", ui.Say("p", "", "The candidates come from a run."),
						ui.Button("primary small", "Find the candidates", func() { v.bench.Show(v.bench.View) }))
				}))
		}),
	).ID("review").Attr("tabindex", -1).Attr("aria-label", "Review")
}

func (v *View) reviewedSteps() ui.Node {
	return ui.El("div", "row review-tools", ui.Each(v.bench.Plan.Reviewed(), func(_ int, step *plan.Step) ui.Node {
		title := "Duplicates in " + step.Branch.Title()
		if !step.FindsDuplicates() {
			title = step.Title()
		}
		return ui.Button("small", title, func() { v.bench.OpenReview(step.ID) }).
			Attr("aria-pressed", strconv.FormatBool(v.review() != nil && v.review().Step == step.ID))
	})...)
}

func (v *View) reviewOf(l *review.List) ui.Node {
	if len(l.Proposals) == 0 {
		return ui.Say("p", "view soft", "Every left key has an equal or is blank, so there is nothing to review.")
	}
	line := func(at int) ui.Element { return keyLine(l.Key(at), l.Group) }
	return ui.El("div", "review-body",
		ui.El("div", "row review-tools", groupButtons(&l.Cursor, keyLooks), v.confidence(l.Least, l.SetLeast)),
		ui.El("div", "review-keys", v.keyTools(l), entryList(&l.Cursor, keyLooks, line), pager(&l.Cursor)),
		ui.El("div", "review-key", ui.If(l.InHand() != nil, func() ui.Node { return v.keyInHand(l) }), ui.If(l.InHand() == nil, func() ui.Node { return v.reviewEnd(l) })),
		v.reviewStatus())
}

func groupButtons(l *review.Cursor, groupLooks *looks) ui.Node {
	var buttons []ui.Node
	for group := range review.Groups {
		buttons = append(buttons, ui.Button("small tally", groupLooks[group].name, func() { l.Open(group) }).
			Body(ui.Text(groupLooks[group].name+" "), ui.Say("strong", "", human.Number(l.Len(group)))).Attr("aria-pressed", strconv.FormatBool(group == l.Group)))
	}
	return ui.TestID(ui.El("div", "row", buttons...), "groups").Attr("role", "group").Attr("aria-label", "What to list")
}

// confidence has the counts follow the hand, and makes one choice of where it is let go.
func (v *View) confidence(least spec.Chance, try func(spec.Chance)) ui.Node {
	const perCent = spec.Certain / 100
	chanceOf := func(value string) spec.Chance {
		cents, _ := strconv.Atoi(value)
		return spec.Chance(cents) * perCent
	}
	slider := ui.Input("range", strconv.Itoa(int(least/perCent)), func(value string) { v.bench.Change(v.step().SetLeast(chanceOf(value))) })
	ui.On(slider, "input", func(e app.Event) { try(chanceOf(ui.Entered(e))) })
	return ui.El("label", "confidence", ui.Text("Sure from"),
		ui.TestID(slider, "confidence").Attr("aria-valuetext", score(least)), ui.Say("strong", "", score(least)))
}

// score rounds down, so that no key looks sure that is not.
func score(chance spec.Chance) string { return strconv.Itoa(int(chance*100/spec.Certain)) + "%" }

func (v *View) keyTools(l *review.List) ui.Node {
	return ui.El("div", "row key-tools",
		ui.Say("p", "fine", keyLooks[l.Group].means),
		ui.If(l.Group == review.Sure && l.InHand() != nil, func() ui.Node {
			return ui.Button("small", "Accept all "+human.Number(l.Len(review.Sure)), func() { v.judge((*review.List).AcceptSure) })
		}),
		ui.SearchBox("Find a left key", l.Filter, l.Find))
}

func entryList(l *review.Cursor, groupLooks *looks, draw func(at int) ui.Element) ui.Node {
	var lines []ui.Node
	for at, end := l.Page(); at < end; at++ {
		line := ui.On(draw(at), "click", func(app.Event) { l.Go(at) }).Attr("aria-selected", strconv.FormatBool(at == l.At))
		lines = append(lines, line.ID("key-"+strconv.Itoa(at)))
	}
	empty := groupLooks[l.Group].empty
	if l.Filter != "" {
		empty = "Nothing here holds " + human.Quote(l.Filter) + "."
	}
	// The box stays when it empties, or the keyboard would fall into the one for finding a key.
	box := ui.El("div", "key-list", lines...).Attr("role", "group").Attr("tabindex", 0).Attr("aria-label", groupLooks[l.Group].name)
	if lines != nil {
		ui.TestID(box, "review-keys").Attr("role", "listbox").Attr("aria-activedescendant", "key-"+strconv.Itoa(l.At))
	}
	return ui.El("div", "key-room", box, ui.If(lines == nil, func() ui.Node { return ui.Say("p", "no-rows", empty) }))
}

func keyLine(p *report.Proposal, group review.Group) ui.Element {
	partner, mark := p.Confirmed, "Yes"
	switch {
	case group == review.NoCandidate, group == review.ToCheck && p.Best() < 0:
		mark = ""
	case group == review.Decided && partner == nil:
		mark = "No"
	case partner == nil:
		partner, mark = p.Partners[p.Best()].Cells, score(p.Partners[p.Best()].Chance)
	}
	return ui.El("div", "key-line", spelled(p.Cells, partner).Class("left"), spelled(partner, p.Cells).Class("right"),
		ui.Say("span", "fine", human.Count(p.Rows, "row")), ui.Say("strong", "", mark)).Attr("role", "option")
}

// spelled shows a key with the letters marked that another, which may be nil, lacks. Cells may have changed places.
func spelled(cells, other []string) ui.Element {
	text, otherText := strings.Join(cells, " · "), strings.Join(other, " ")
	if other == nil {
		otherText = text
	}
	return ui.El("span", "spelled", ui.Each(review.Difference(text, otherText), func(_ int, stretch review.Stretch) ui.Node {
		if stretch.Differs {
			return ui.Say("mark", "", stretch.Text)
		}
		return ui.Text(stretch.Text)
	})...)
}

func pager(l *review.Cursor) ui.Node {
	first, end := l.Page()
	all := l.Len(l.Group)
	return ui.If(all > review.PageSize, func() ui.Node {
		return ui.El("div", "row apart key-pager",
			ui.OffIf(ui.Button("quiet small", "Earlier", func() { l.Go(first - review.PageSize) }), first == 0, "These are the first"),
			ui.Say("span", "fine", human.Number(first+1)+" to "+human.Number(end)+" of "+human.Number(all)),
			ui.OffIf(ui.Button("quiet small", "Later", func() { l.Go(end) }), end == all, "These are the last"))
	})
}

// reviewEnd stands where the key in hand would, and leads on.
func (v *View) reviewEnd(l *review.List) ui.Node {
	return ui.If(l.Filter == "", func() ui.Node {
		return ui.El("div", "stack tight",
			ui.Say("p", "soft", "The result takes the sure keys and your verdicts. Save the pairs, and next time only new keys need a look."),
			ui.El("div", "row", ui.Button("primary small", "See the result", v.showResult)))
	})
}

func (v *View) reviewStatus() ui.Node {
	save := ui.Button("quiet small", "Save the pairs", v.savePairs)
	return ui.El("div", "grid-status",
		ui.TestID(ui.Say("p", "news", v.judged).Attr("role", "status"), "judged"),
		ui.OffIf(keyButton("quiet small", "Undo", "U", v.takeBack),
			!v.bench.CanTakeBack(v.review().Step), "There is no verdict to take back"),
		v.files.PairsButton(v.review().Step),
		ui.OffIf(save, v.step().InForce.Pairs == nil, "There is no verdict yet"))
}
