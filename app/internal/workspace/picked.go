package workspace

import (
	"context"
	"slices"

	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Count is a figure of the match report.
type Count struct {
	Join  int
	Side  spec.Side
	Among engine.Among
}

// Picked is the rows that a count stands for.
type Picked struct {
	Count
	// Grid is nil while they are being found.
	Grid *grid.Grid
	// Hidden names their columns that are hidden as in the result, unless the user has Revealed them.
	Hidden   string
	Revealed bool

	held *holding
	// reasons are by the number of the first row that they are about.
	reasons    map[int64][]report.Reason
	explaining host.Errand
}

// Pick shows the rows behind a count.
func (w *Workspace) Pick(count Count) {
	o, picked := w.Outcome, &Picked{Count: count, reasons: map[int64][]report.Reason{}}
	o.Unpick()
	o.Picked = picked
	w.Show(ResultView)
	o.held.again()
	o.picking.Start(w.host, func(ctx context.Context) (keep, drop func()) {
		rows, err := o.Result.Pick(ctx, count.Join, count.Side, count.Among)
		if err != nil {
			return func() { o.held.release(); o.Picked = nil; w.Fail(err) }, o.held.release
		}
		return func() {
			o.held.release()
			picked.Grid, picked.held = grid.New(w.host, rows, w.Fail), hold(rows)
			picked.showColumns(o, every(picked.Grid.Heading))
			w.followPicked()
		}, func() { o.held.release(); rows.Close() }
	})
}

// Reveal shows the picked rows with or without their hidden columns. It holds for these rows alone.
func (w *Workspace) Reveal(on bool) {
	if picked := w.Outcome.Picked; picked != nil {
		picked.Revealed = on
		w.followPicked()
	}
}

// followPicked keeps the result's hidden columns out of the picked rows.
func (w *Workspace) followPicked() {
	o := w.Outcome
	picked := o.Picked
	if picked == nil || picked.Grid == nil {
		return
	}
	heading := picked.Grid.Heading
	shown := every(heading)
	if w.hidesColumns() {
		var err error
		shown, err = o.Result.KeptOf(picked.held.result, o.Grid.Kept)
		if err != nil {
			o.Unpick()
			w.Fail(err)
			return
		}
	}
	picked.Hidden = someNames(refsOf(heading, only(every(heading), func(index int) bool { return !slices.Contains(shown, index) })))
	if picked.Revealed {
		shown = every(heading)
	}
	if !slices.Equal(shown, picked.Grid.Kept) {
		picked.showColumns(o, shown)
	}
}

func (p *Picked) showColumns(o *Outcome, shown []int) {
	key := firstKeyColumn(&o.Step(p.Join).Plan, p.Side)
	p.Grid.Show(shown, p.Grid.Heading.Index(key))
}

func firstKeyColumn(plan *report.Plan, side spec.Side) string {
	if pairs := slices.Concat(plan.On, plan.Similar); len(pairs) > 0 {
		return pairs[0].Of(side)
	}
	return plan.Condition.Of(side)[0]
}

// Unpick goes back to the result.
func (o *Outcome) Unpick() {
	o.picking.Stop()
	if o.Picked != nil && o.Picked.Grid != nil {
		o.Picked.explaining.Stop()
		o.Picked.Grid.Close()
		o.Picked.held.release()
	}
	o.Picked = nil
}
