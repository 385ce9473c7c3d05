package workbench_test

import (
	"mrjoin/app/internal/document"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// These do what the page's controls do. Those on a join are for the first.

func (r *rig) choose(edit func(*spec.Options)) { r.Change(r.joinAt(0).Choose(edit)) }

func (r *rig) swap() { r.Change(r.joinAt(0).Swap()) }

func (r *rig) comparison() plan.Comparison { return plan.Comparison{Step: r.joinAt(0)} }

func (r *rig) editPair(index int, edit func(*key.Pair)) {
	r.Change(r.joinAt(0).FirstPass().EditPair(index, edit))
}

func (r *rig) setRelation(is key.Relation) { r.editPair(0, func(p *key.Pair) { p.SetRelation(is) }) }

func (r *rig) pickKeyColumn(side spec.Side, ref string) {
	r.Change(r.joinAt(0).PickColumn(side, ref))
}

func (r *rig) give(pairs spec.Pairs) {
	r.Change(func(d *document.Document) { d.Joins()[0].Give(document.Verdicts{Pairs: pairs}) })
}

func (r *rig) remove(step *plan.Step) { r.Change(func(d *document.Document) { d.Remove(step.ID) }) }

func (r *rig) removeJoin(number int) { r.remove(r.joinAt(number)) }

// take is for a remedy of the whole job.
func (r *rig) take(remedy fault.Remedy) {
	r.Workbench.Take(remedy, r.Plan.Result().Job().Stages[remedy.Step])
}

// addStep adds one to the rows in view.
func (r *rig) addStep(kind spec.StepKind, options spec.Options) {
	r.Finish()
	r.Change(r.Rows().For(kind).Add(kind, options))
}

func (r *rig) filter(test spec.Test) {
	r.addStep(spec.FilterStep, spec.Options{Where: []spec.Test{test}})
}

func (r *rig) total(groups []string, totals []spec.Total) {
	r.addStep(spec.TotalsStep, spec.Options{GroupBy: groups, Totals: totals})
}

func (r *rig) sortBy(by spec.SortKey) { r.Change(r.Rows().Unhidden().SortBy(by, false)) }

func (r *rig) rename(ref, name string) *fault.Error {
	edit, failure := r.Rows().Unhidden().Rename(ref, name)
	if failure == nil {
		r.Change(edit)
	}
	return failure
}

func (r *rig) hide(refs ...string) {
	r.Finish()
	r.Change(r.Rows().Hide(plan.IndexesIn(r.Rows().Unhidden().Heading(), refs)...))
}

func (r *rig) arrange(shown []int) { r.Change(r.Rows().Arrange(shown)) }

func (r *rig) reread(place int, member string, edit func(*spec.Reading)) {
	r.Change(func(d *document.Document) { d.Reread(r.place(place), member, edit) })
}

func (r *rig) add(place int, more *document.Table) {
	r.Append(r.place(place), more)
	r.Finish()
}

func (r *rig) removeFile(place int, file engine.File) {
	r.Change(func(d *document.Document) { d.RemoveFile(r.place(place), file) })
}

func (r *rig) use(place int, table *document.Table) {
	r.Change(func(d *document.Document) { d.Use(r.place(place), table) })
}

func (r *rig) setWithReport(on bool) { r.Change(func(d *document.Document) { d.SetWithReport(on) }) }

func (r *rig) save(format spec.Format) { r.Downloads.Result(r.Plan, r.Runs.Outcome, format) }

func (r *rig) saveShown(format spec.Format) {
	r.Downloads.Shown(r.Plan, r.Rows(), r.Runs.Outcome, format)
}

func (r *rig) command() string { return r.Plan.Shared().CommandLine(spec.ShellQuote) }

// goOnWithoutTheStep fails unless the job waits for that answer.
func (r *rig) goOnWithoutTheStep() {
	r.t.Helper()
	if r.Finish(); r.Plan.Ready() || !r.Plan.Faulty().CanPause {
		r.t.Fatal("a step that lacks its column is passed over unasked")
	}
	r.Change(r.Plan.Faulty().Pause())
}
