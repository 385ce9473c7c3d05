// Package how is the view "How it ran": the real run, and the engine's settings for the next.
package how

import (
	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/stage"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/spec"
)

// View shows the run of the outcome.
type View struct {
	bench *workbench.Workbench
	// explorer is of that outcome, and is made when it is first needed.
	of       *runner.Outcome
	explorer *stage.Explorer
	// running is the job that ran at the last look, if any.
	running *runner.Run
}

// New has explored nothing yet.
func New(bench *workbench.Workbench) *View { return &View{bench: bench} }

// Follow lets go of a run that has left the screen, and makes way for a new one.
func (v *View) Follow() {
	if v.explorer != nil && v.of != v.bench.Runs.Outcome {
		v.explorer.Close()
		v.explorer = nil
	}
	v.of = v.bench.Runs.Outcome
	if run := v.bench.Runs.Run; v.explorer != nil && run != nil && run != v.running {
		v.explorer.Interrupt()
	}
	v.running = v.bench.Runs.Run
}

func (v *View) exploring() *stage.Explorer {
	if v.explorer == nil {
		v.explorer = stage.NewExplorer(v.bench.Host, v.of.Result)
	}
	return v.explorer
}

// ShowRow opens the view with the way of one of the outcome's rows.
func (v *View) ShowRow(row int64) {
	v.bench.Show(workbench.HowView)
	v.exploring().FollowOutput(row)
	ui.FocusSoon("#how-it-ran")
}

// Render draws the view.
func (v *View) Render() ui.Node {
	remark := ""
	switch {
	case v.of == nil:
		remark = "Nothing has run yet. After a run, this view shows how its rows were split, mapped, shuffled and reduced."
	case !v.bench.Runs.HasRows():
		remark = "This is the run from before the last change."
	}
	return ui.El("section", "view stack", ui.Say("h2", "spoken", "How it ran"),
		ui.El("div", "card settings", v.settings()),
		ui.If(remark != "", func() ui.Node { return ui.Say("p", "notice compact", remark) }),
		kit.WhileOutcome(v.bench, func() ui.Node { return ui.El("div", "card", v.exploring().Render()) }),
	).ID("how-it-ran").Attr("tabindex", -1).Attr("aria-label", "How it ran")
}

func (v *View) settings() ui.Node {
	// Each is a Web Worker with its own memory.
	const mostMappers = 16
	settings := kit.Settings(v.bench)
	return ui.Details("Strategy, mappers and reducers", ui.El("div", "fields",
		settings.Named("strategy").List("Strategy", "", "Automatic", "map", "Map-side (broadcast)", "reduce", "Reduce-side (shuffle)"),
		settings.Named("mappers").Count("Mappers", mostMappers),
		settings.Named("reducers").Count("Reducers", spec.MaxReducers),
		settings.Named("split-size").Text("Split size", "Automatic, or 64MB"),
		settings.Named("memory").Text("Memory budget", "Automatic, or 64MB"),
		settings.Named("skew").List("Hot keys", "", "Automatic", "spread", "Spread over reducers", "keep", "Keep on one reducer"),
	))
}
