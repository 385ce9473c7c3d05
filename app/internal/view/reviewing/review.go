//go:build js

// Package reviewing draws the review of similar keys, and takes its keys.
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

// groupLooks has each group's name, what it means for the result, and what it says when it has no key.
var groupLooks = [review.Groups]struct{ name, means, empty string }{
	review.ToCheck:     {"To check", "These stay unmatched unless you accept them.", "Nothing is left to check."},
	review.Sure:        {"Sure", "These are matched unless you reject them.", "No key is sure at this confidence."},
	review.NoCandidate: {"No candidate", "These stay unmatched unless you find their partner.", "Every key has a candidate or a verdict."},
	review.Decided:     {"Decided", "These follow your verdicts, whatever their scores.", "No key has a verdict yet."},
}

// View is the review.
type View struct {
	bench *workbench.Workbench
	files *files.Files
	// judged tells of the latest verdict, which was the workbench's change number judgedAt.
	judged   string
	judgedAt int
	// inHand is the key that was last scrolled to.
	inHand *report.Proposal
}

// New returns the view.
func New(bench *workbench.Workbench, picker *files.Files) *View {
	return &View{bench: bench, files: picker}
}

func (v *View) review() *runner.Review { return v.bench.Reviews.Review }

func (v *View) join() *plan.Step { return v.bench.Plan.Step(v.review().Join) }

// Render draws the view.
func (v *View) Render() ui.Node {
	if v.judgedAt != v.bench.Changes {
		v.judged = ""
	}
	r := v.review()
	isListed := r != nil && r.List != nil
	return ui.El("section", "review",
		ui.If(len(v.bench.Plan.SimilarJoins()) > 1, v.reviewedJoins),
		ui.While(func() bool { return isListed && v.review() == r }, func() ui.Node { return v.reviewOf(r.List) }),
		ui.If(!isListed, func() ui.Node {
			return ui.El("div", "grid-room",
				kit.Progress(v.bench.Runs.Run),
				ui.If(r != nil && r.Loading(), func() ui.Node { return ui.Say("p", "no-rows", "Listing the keys…").Attr("role", "status") }),
				ui.If(v.bench.Runs.Run == nil && r == nil && !v.bench.Plan.Waiting(), func() ui.Node {
					return ui.El("div", "card row floating", ui.Say("p", "", "The candidates come from a join."),
						ui.Button("primary small", "Find the candidates", func() { v.bench.Show(v.bench.View) }))
				}))
		}),
	).ID("review").Attr("tabindex", -1).Attr("aria-label", "Review of similar keys")
}

func (v *View) reviewedJoins() ui.Node {
	return ui.El("div", "row review-tools", ui.Each(v.bench.Plan.SimilarJoins(), func(_ int, join *plan.Step) ui.Node {
		return ui.Button("small", join.Title(), func() { v.bench.OpenReview(join.ID) }).
			Attr("aria-pressed", strconv.FormatBool(v.review() != nil && v.review().Join == join.ID))
	})...)
}

func (v *View) reviewOf(l *review.List) ui.Node {
	if len(l.Proposals) == 0 {
		return ui.Say("p", "view soft", "Every left key has an equal or is blank, so there is nothing to review.")
	}
	return ui.El("div", "review-body",
		ui.El("div", "row review-tools", groupButtons(l), v.confidence(l)),
		ui.El("div", "review-keys", v.keyTools(l), keyList(l), keyPager(l)),
		ui.El("div", "review-key", ui.If(l.InHand() != nil, func() ui.Node { return v.keyInHand(l) }), ui.If(l.InHand() == nil, func() ui.Node { return v.reviewEnd(l) })),
		v.reviewStatus())
}

func groupButtons(l *review.List) ui.Node {
	var buttons []ui.Node
	for group := range review.Groups {
		buttons = append(buttons, ui.Button("small tally", groupLooks[group].name, func() { l.Open(group) }).
			Body(ui.Text(groupLooks[group].name+" "), ui.Say("strong", "", human.Number(l.Len(group)))).Attr("aria-pressed", strconv.FormatBool(group == l.Group)))
	}
	return ui.TestID(ui.El("div", "row", buttons...), "groups").Attr("role", "group").Attr("aria-label", "Groups of keys")
}

// confidence has the counts follow the hand, and makes one choice of where it is let go.
func (v *View) confidence(l *review.List) ui.Node {
	const perCent = spec.Certain / 100
	chanceOf := func(value string) spec.Chance {
		cents, _ := strconv.Atoi(value)
		return spec.Chance(cents) * perCent
	}
	slider := ui.Input("range", strconv.Itoa(int(l.Least/perCent)), func(value string) { v.bench.Change(v.join().SetLeast(chanceOf(value))) })
	ui.On(slider, "input", func(e app.Event) { l.SetLeast(chanceOf(ui.Entered(e))) })
	return ui.El("label", "confidence", ui.Text("Sure from"), ui.TestID(slider, "confidence").Attr("aria-valuetext", score(l.Least)), ui.Say("strong", "", score(l.Least)))
}

// score rounds down, so that no key looks sure that is not.
func score(chance spec.Chance) string { return strconv.Itoa(int(chance*100/spec.Certain)) + "%" }

func (v *View) keyTools(l *review.List) ui.Node {
	return ui.El("div", "row key-tools",
		ui.Say("p", "fine", groupLooks[l.Group].means),
		ui.If(l.Group == review.Sure && l.InHand() != nil, func() ui.Node {
			return ui.Button("small", "Accept all "+human.Number(l.Len(review.Sure)), func() { v.judge((*review.List).AcceptSure) })
		}),
		ui.SearchBox("Find a left key", l.Filter, l.Find))
}

func keyList(l *review.List) ui.Node {
	var lines []ui.Node
	for at, end := l.Page(); at < end; at++ {
		line := ui.On(keyLine(l.Key(at), l.Group), "click", func(app.Event) { l.Go(at) }).Attr("aria-selected", strconv.FormatBool(at == l.At))
		lines = append(lines, line.ID("key-"+strconv.Itoa(at)))
	}
	empty := groupLooks[l.Group].empty
	if l.Filter != "" {
		empty = "No key of this group holds " + human.Quote(l.Filter) + "."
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
	case group == review.NoCandidate:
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

func keyPager(l *review.List) ui.Node {
	first, end := l.Page()
	all := l.Len(l.Group)
	return ui.If(all > review.PageSize, func() ui.Node {
		return ui.El("div", "row apart key-pager",
			ui.OffIf(ui.Button("quiet small", "Earlier", func() { l.Go(first - review.PageSize) }), first == 0, "These are the first keys"),
			ui.Say("span", "fine", human.Number(first+1)+" to "+human.Number(end)+" of "+human.Number(all)),
			ui.OffIf(ui.Button("quiet small", "Later", func() { l.Go(end) }), end == all, "These are the last keys"))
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
	save := ui.Button("quiet small", "Save the pairs", func() { v.bench.Reviews.SavePairs(v.bench.Plan, v.join(), v.bench.Downloads) })
	return ui.El("div", "grid-status",
		ui.TestID(ui.Say("p", "news", v.judged).Attr("role", "status"), "judged"),
		ui.OffIf(keyButton("quiet small", "Undo", "U", v.takeBack), !v.canTakeBack(), "The last change was no verdict"),
		v.files.PairsButton(v.review().Join),
		ui.OffIf(save, v.join().InForce.Pairs == nil, "There is no verdict yet"))
}
