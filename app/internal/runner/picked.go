package runner

import (
	"context"
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Count is a figure of a join's match report.
type Count struct {
	Join  document.ID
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

	outcome *Outcome
	held    *holding
}

// Pick shows the rows behind a count.
func (o *Outcome) Pick(count Count) {
	picked := &Picked{Count: count, outcome: o}
	stage := o.Job.StageOf(count.Join)
	o.Unpick()
	o.Picked = picked
	o.held.again()
	o.picking.Start(o.env.Host, func(ctx context.Context) (keep, drop func()) {
		rows, err := o.Result.Pick(ctx, stage, count.Side, count.Among)
		if err != nil {
			return func() {
				o.held.release()
				o.Picked = nil
				o.env.Fail(err)
			}, o.held.release
		}
		drop = func() {
			o.held.release()
			rows.Close()
		}
		return func() {
			o.held.release()
			picked.held = hold(rows)
			picked.Grid = grid.New(o.env.Host, rows, o.env.Fail)
			picked.showColumns(lists.Indexes(len(rows.Columns)))
			o.followPicked()
			picked.revealReasons()
		}, drop
	})
}

// Unpick goes back to the outcome's own rows.
func (o *Outcome) Unpick() {
	o.picking.Stop()
	if o.Picked != nil && o.Picked.Grid != nil {
		o.Picked.Grid.Close()
		o.Picked.held.release()
	}
	o.Picked = nil
}

// Reveal shows the rows with or without their hidden columns. It holds for these rows alone.
func (p *Picked) Reveal(on bool) {
	p.Revealed = on
	p.outcome.followPicked()
}

// followPicked keeps the result's hidden columns out of the picked rows.
func (o *Outcome) followPicked() {
	picked := o.Picked
	if picked == nil || picked.Grid == nil {
		return
	}
	heading := picked.Grid.Heading
	all := lists.Indexes(len(heading.Columns))
	shown := all
	if o.hidesColumns {
		var err error
		shown, err = o.Result.KeptOf(picked.held.rows, o.Grid.Kept)
		if err != nil {
			o.Unpick()
			o.env.Fail(err)
			return
		}
	}
	picked.Hidden = plan.SomeNames(plan.RefsOf(heading, lists.Only(all, func(index int) bool { return !slices.Contains(shown, index) })))
	if picked.Revealed {
		shown = all
	}
	if !slices.Equal(shown, picked.Grid.Kept) {
		picked.showColumns(shown)
	}
}

func (p *Picked) showColumns(shown []int) {
	p.Grid.Show(shown, p.Grid.Heading.Index(firstKeyColumn(&p.outcome.Step(p.Join).Plan, p.Side)))
}

func (p *Picked) revealReasons() {
	if p.Among == engine.Explained {
		last := len(p.Grid.Heading.Columns) - 1
		p.Grid.Sentences = []int{last}
		p.Grid.OpenAt(p.Grid.Sentences)
	}
}

func firstKeyColumn(plan *report.Plan, side spec.Side) string {
	if pairs := slices.Concat(plan.On, plan.Similar); len(pairs) > 0 {
		return pairs[0].Of(side)
	}
	return plan.Condition.Of(side)[0]
}
