package stage

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/stage/ran"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/stage/scene"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// resultTable stands beside the numbers of the job's tables in the list to pick a row from.
const resultTable = -1

// follower is the state of "follow a row".
type follower struct {
	// table and number are the form's.
	table  int
	number string

	errand host.Errand
	row    *followedRow
	// records are its way through the join in view. visits are its way through the job, if that is more than one join.
	records []report.Record
	visits  []engine.Visit
	problem string
	// isAsked says that the row was named, and not clicked on the stage, so that the window goes to its way.
	isAsked bool
}

func (f *follower) fail(err error) { f.problem = fault.From(err).Sentence() }

// visitAt returns the way's visit to a stage's join, if that took a row on it.
func (f *follower) visitAt(stage int) *engine.Visit {
	if i := slices.IndexFunc(f.visits, func(visit engine.Visit) bool { return visit.Took != nil && visit.Stage == stage }); i >= 0 {
		return &f.visits[i]
	}
	return nil
}

// Unfollow shows all rows alike again.
func (e *Explorer) Unfollow() {
	e.follow.errand.Stop()
	e.follow = follower{table: e.follow.table, number: e.follow.number}
	if e.script != e.usual() {
		e.showUsual()
	}
}

// ask has the engine find something out about the followed row. What it returns runs on the page's loop.
func (e *Explorer) ask(find func(context.Context) (keep func(), err error)) {
	e.follow.errand.Start(e.host, func(ctx context.Context) (keep, drop func()) {
		show, err := find(ctx)
		if err != nil {
			return func() { e.follow.fail(err) }, nil
		}
		return func() {
			show()
			e.bringWayIntoView()
		}, nil
	})
}

func (e *Explorer) bringWayIntoView() {
	if e.follow.isAsked && !e.Embedded {
		screen.ScrollTo(".follow")
	}
}

// Follow shows the way of an input row of the join in view, counted from 0 among those that it took.
func (e *Explorer) Follow(side spec.Side, row int64) {
	e.Unfollow()
	if e.script != nil && e.script.Index(side, row) >= 0 {
		e.followRecords([]report.Record{*e.script.Rows[e.script.Index(side, row)].Record})
		return
	}
	if e.byCalls {
		e.follow.problem = fmt.Sprintf("%s has %s.", e.join.Name(side), human.Count(e.join.Table(side).Rows, "row"))
		return
	}
	number := e.join.Number
	e.ask(func(ctx context.Context) (func(), error) {
		record, err := e.joined.FollowOf(ctx, number, side, row)
		return func() { e.followRecords([]report.Record{record}) }, err
	})
}

// followRecords starts from rows of the join in view. The first is followed through the rest of the job.
func (e *Explorer) followRecords(records []report.Record) {
	first, number := &records[0], e.join.Number
	e.follow.row = &followedRow{fmt.Sprintf("row %s of %s", human.Number(first.Row+1), e.join.Name(first.Side)), e.join.Trace.Columns[first.Side], first.Cells}
	if e.join.Table(first.Side).FilteredRows > 0 {
		e.follow.row.title += ", counted after its filter"
	}
	e.light(records)
	if e.byCalls || e.join.IsWholeJob() {
		e.follow.table = int(first.Side)
		e.follow.number = strconv.FormatInt(first.Row+1, 10)
		return
	}
	e.ask(func(ctx context.Context) (func(), error) {
		visits, err := e.joined.WayThrough(ctx, number, first.Input())
		return func() { e.follow.visits = visits }, err
	})
}

// light shows some rows of the join in view. If the board lacks one of them, they get it to themselves.
func (e *Explorer) light(records []report.Record) {
	e.follow.records = records
	if e.script == nil || slices.ContainsFunc(records, func(r report.Record) bool { return e.script.Index(r.Side, r.Row) < 0 }) {
		e.show(replay.OfSample(e.join, e.joined.SampleOf(e.join.Number, records)))
	}
	e.seek(e.player.Last)
	e.other.seek(e.other.player.Last)
}

// followInput shows the way of a row of one of the job's tables. Both count from 0.
func (e *Explorer) followInput(table int, row int64) {
	if e.byCalls || e.join.IsWholeJob() {
		e.Follow(spec.Side(table), row)
		return
	}
	e.Unfollow()
	e.ask(func(ctx context.Context) (func(), error) {
		visits, err := e.joined.WayForward(ctx, table, row)
		return func() {
			start := &visits[0]
			e.follow.row = &followedRow{fmt.Sprintf("row %s of %s", human.Number(row+1), start.Title), start.Columns, start.Rows[0].Cells}
			e.showWay(visits)
		}, err
	})
}

// FollowOutput shows the ways of the rows that made a result row, counted from 0.
func (e *Explorer) FollowOutput(row int64) {
	e.Unfollow()
	e.follow.isAsked = true
	e.follow.table = resultTable
	e.follow.number = strconv.FormatInt(row+1, 10)
	if row >= e.result.Count {
		e.follow.problem = "The result has " + human.Count(e.result.Count, "row") + "."
		return
	}
	// The row itself comes first, as its way may take as long as the job did.
	e.ask(func(ctx context.Context) (func(), error) {
		rows, err := e.result.Rows(ctx, row, 1)
		return func() {
			e.follow.row = &followedRow{"row " + human.Number(row+1) + " of the result", engine.Names(e.result.Columns), rows[0]}
			e.traceBack(row)
		}, err
	})
}

// traceBack replays the job step by step, unless it is one join.
func (e *Explorer) traceBack(row int64) {
	if e.join.IsWholeJob() {
		e.ask(func(ctx context.Context) (func(), error) {
			records, err := e.joined.FollowOutput(ctx, row)
			return func() { e.light(records) }, err
		})
		return
	}
	e.ask(func(ctx context.Context) (func(), error) {
		visits, err := e.joined.WayBack(ctx, row)
		return func() { e.showWay(visits) }, err
	})
}

// showWay lights the way in the join in view or, if it does not lead there, in the last one that it can be drawn in.
func (e *Explorer) showWay(visits []engine.Visit) {
	e.follow.visits = visits
	if visit := e.follow.visitAt(e.join.Number); visit != nil && e.canShow(visit) {
		e.showVisit(visit)
		return
	}
	for i := range slices.Backward(visits) {
		if e.canShow(&visits[i]) {
			e.showVisit(&visits[i])
			return
		}
	}
}

func (e *Explorer) canShow(visit *engine.Visit) bool {
	return visit.Took != nil && ran.Pick(&e.result.Report, &e.result.Trace, visit.Stage).Untraced() == ""
}

// showVisit brings a join of the way into view, and lights the rows that it took.
func (e *Explorer) showVisit(visit *engine.Visit) {
	e.follow.errand.Stop()
	e.follow.records = nil
	if visit.Stage != e.join.Number {
		e.bringUp(visit.Stage)
	}
	if !e.canShow(visit) {
		return
	}
	e.ask(func(ctx context.Context) (func(), error) {
		records, err := e.joined.FollowRows(ctx, visit.Stage, visit.Took)
		return func() { e.light(records) }, err
	})
}

// pick follows the rows of the chip that was clicked. A click beside the chips lets go.
func (e *Explorer) pick(event app.Event) {
	chip := event.Get("target").Call("closest", "["+scene.PickAttribute+"]")
	if !chip.Truthy() {
		if e.script == e.usual() {
			e.Unfollow()
		}
		return
	}
	var records []report.Record
	for field := range strings.FieldsSeq(chip.Call("getAttribute", scene.PickAttribute).String()) {
		if i, err := strconv.Atoi(field); err == nil && e.script != nil && i < len(e.script.Rows) {
			records = append(records, *e.script.Rows[i].Record)
		}
	}
	if records != nil {
		e.Unfollow()
		e.followRecords(records)
	}
}

// sentence tells a board's frame, or at the end what became of the row that is followed.
func (e *Explorer) sentence(b *board) string {
	if len(e.follow.records) == 0 || b.player.At < b.player.Last || e.byCalls {
		return b.frame().Sentence
	}
	row := &e.follow.records[0]
	return fmt.Sprintf("Following %s. %s %s", replay.Quote(row.Cells), replay.Met(e.join, row), replay.Wrote(e.join, row))
}
