package workspace

import (
	"slices"

	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Outcome is a finished job, and what the user has made of it.
type Outcome struct {
	Result *engine.Result
	Grid   *grid.Grid
	// Picked is nil unless the rows behind a count are shown in place of the result.
	Picked *Picked
	// DownloadWarnings say what the latest download could not hold.
	DownloadWarnings []string
	// DownloadRemedies are by their index there.
	DownloadRemedies map[int][]fault.Remedy

	made            origin
	outdated, saved bool
	held            *holding
	picking         host.Errand
}

// holding closes a result once the screen and every download have let go of it.
type holding struct {
	result  *engine.RowSet
	holders int
}

func hold(result *engine.RowSet) *holding { return &holding{result, 1} }

func (h *holding) again() { h.holders++ }

func (h *holding) release() {
	h.holders--
	if h.holders == 0 {
		h.result.Close()
	}
}

// newOutcome takes the place of the last one, with its search and its place among the columns.
func (w *Workspace) newOutcome(result *engine.Result, made origin) *Outcome {
	o := &Outcome{Result: result, Grid: grid.New(w.host, result.RowSet, w.Fail), made: made, held: hold(result.RowSet)}
	o.follow(&w.Plan)
	if o.outdated {
		o.Grid.Show(every(o.Grid.Heading), -1)
	}
	if w.Outcome != nil {
		o.Grid.Succeed(w.Outcome.Grid)
	}
	w.dropOutcome()
	return o
}

// follow shows the columns that the plan keeps, if this result has the plan's rows and those columns.
func (o *Outcome) follow(p *Plan) {
	o.outdated = !o.made.serves(p)
	if o.outdated {
		return
	}
	last, shown := p.Last(), every(o.Grid.Heading)
	if last.Options.Keep != nil {
		shown = changed(last.Shown(), func(index *int) { *index = o.indexOf(last, *index) })
	}
	o.outdated = slices.Contains(shown, -1)
	if !o.outdated && !slices.Equal(shown, o.Grid.Kept) {
		o.Grid.Show(shown, o.indexOf(last, p.keyColumn()))
	}
}

// indexOf finds a column of the last join's Final in the result, or gives -1.
func (o *Outcome) indexOf(last *PlannedJoin, index int) int {
	if position, isThere := o.made.narrowed[index]; isThere {
		return position
	}
	if index < 0 || o.made.narrowed != nil {
		return -1
	}
	return o.Grid.Heading.Index(last.Final.Columns[index].Ref)
}

// keyColumn finds the first table's key, or the first group of totals, in the last join's Final. It may be -1.
func (p *Plan) keyColumn() int {
	if len(p.Last().Options.GroupBy) > 0 {
		return 0
	}
	first := &p.Joins[0]
	table := first.Tables[spec.Left]
	key := table.Index(first.Pairs[0].Left)
	if key < 0 {
		return -1
	}
	return slices.Index(p.Last().sources, source{place: 0, ref: table.Columns[key].Ref})
}

func (w *Workspace) dropOutcome() {
	if o := w.Outcome; o != nil {
		o.Unpick()
		o.Grid.Close()
		o.held.release()
		w.Outcome = nil
	}
}

// Step tells of a join of the outcome, and of what was done to its rows.
func (o *Outcome) Step(number int) *report.Step { return &o.Result.Report.Steps[number] }

// ShownGrid is the grid that is in view. It is nil while a count's rows are being found.
func (o *Outcome) ShownGrid() *grid.Grid {
	if o.Picked != nil {
		return o.Picked.Grid
	}
	return o.Grid
}
