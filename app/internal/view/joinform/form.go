//go:build js

// Package joinform draws the choices of one join: its key, the columns that it brings, and the rows that it keeps.
package joinform

import (
	"slices"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/topic"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/files"
	"mrjoin/app/internal/view/forms"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/panel"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/spec"
)

// Form is that of the join which the workbench edits.
type Form struct {
	bench *workbench.Workbench
	files *files.Files
	forms *forms.Forms
	panel *panel.Panel
}

// New returns the form.
func New(bench *workbench.Workbench, picker *files.Files, stepForms *forms.Forms, dialog *panel.Panel) *Form {
	return &Form{bench, picker, stepForms, dialog}
}

// Render draws it once the columns of both tables are known.
func (f *Form) Render() ui.Node {
	join := f.join()
	for _, side := range spec.Sides {
		if len(join.Columns(side)) > 0 {
			continue
		}
		isUnfinished := join.IsInForce() && !join.Input(side).IsAsRead() && join.Input(side).Branch.Table.Filled() && !f.bench.Plan.Waiting()
		return ui.If(isUnfinished, func() ui.Node {
			return ui.Say("p", "notice", "Finish the steps before this join first: their result is its "+side.String()+" table.")
		})
	}
	return ui.El("div", "choices",
		ui.El("div", "stack",
			ui.El("section", "card stack", kit.HelpedHeading("Which columns should match?", "keys", f.keyTopic()), f.keyChoice()),
			ui.If(join.Out != nil && !join.How.Filters() && join.How != spec.Compare, f.bringing)),
		ui.El("section", "card stack", kit.HelpedHeading("Which rows should be kept?", "the kinds of join", kindTopic(join)), f.kindChoice(), f.moreChoices()))
}

func (f *Form) keyTopic() topic.Topic {
	switch join := f.join(); {
	case f.bench.Goal() != nil:
		return f.bench.Goal().Guide
	case join.HasPasses():
		return topic.Passes
	case join.InForce.SeeksSimilar():
		return topic.SimilarKeys
	case slices.ContainsFunc(join.Key.Pairs(), key.Pair.IsCondition):
		return topic.Conditions
	}
	return topic.Keys
}

func kindTopic(join *plan.Step) topic.Topic {
	if join.How == spec.Compare {
		return topic.Comparing
	}
	return topic.KindsOfJoin
}

// join is taken anew by each handler, as two events can come before a redraw.
func (f *Form) join() *plan.Step { return f.bench.Edited() }

func (f *Form) choose(edit func(*spec.Options)) {
	f.bench.Failure = nil
	f.bench.Change(f.join().Choose(edit))
}

func (f *Form) options() kit.Options {
	return kit.Options{Chosen: &f.join().Options, Change: f.choose, Fail: f.bench.Fail}
}
