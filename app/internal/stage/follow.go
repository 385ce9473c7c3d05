package stage

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/stage/scene"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// resultTable stands beside the two sides in the list of tables to pick a row from.
const resultTable spec.Side = 2

// follower is the state of "follow a row".
type follower struct {
	table  spec.Side
	number string
	// cancel is set while a row is being traced.
	cancel  context.CancelFunc
	records []report.Record
	problem string
}

func (f *follower) fail(err error) { f.problem = fault.From(err).Message() }

// Follow shows the way of an input row of the join in view, counted from 0 among those that it took.
func (e *Explorer) Follow(side spec.Side, row int64) {
	if e.byCalls {
		e.followTraced(side, row)
		return
	}
	number := e.join.Number
	e.trace(side, row, func(ctx context.Context) ([]report.Record, error) {
		record, err := e.joined.FollowOf(ctx, number, side, row)
		return []report.Record{record}, err
	})
}

// followTraced needs no further run, as a script of calls has every row.
func (e *Explorer) followTraced(side spec.Side, row int64) {
	e.Unfollow()
	if rows := e.join.Table(side).Rows; e.script == nil || row >= rows {
		e.follow.problem = fmt.Sprintf("%s has %s.", e.join.Name(side), human.Count(rows, "row"))
		return
	}
	e.follow.records = []report.Record{*e.script.Rows[e.script.Index(side, row)].Record}
	e.seek(e.player.Last)
}

// FollowOutput shows the ways of the rows that made a result row, counted from 0.
func (e *Explorer) FollowOutput(row int64) {
	e.turnToLast()
	e.trace(resultTable, row, func(ctx context.Context) ([]report.Record, error) { return e.joined.FollowOutput(ctx, row) })
}

// Unfollow shows all rows alike again.
func (e *Explorer) Unfollow() {
	if e.follow.cancel != nil {
		e.follow.cancel()
	}
	e.follow = follower{table: e.follow.table, number: e.follow.number}
}

func (e *Explorer) trace(table spec.Side, row int64, find func(context.Context) ([]report.Record, error)) {
	e.Unfollow()
	ctx, cancel := context.WithCancel(context.Background())
	e.follow = follower{table: table, number: strconv.FormatInt(row+1, 10), cancel: cancel}
	e.host.Background(func() func() {
		records, err := find(ctx)
		return func() {
			if ctx.Err() != nil {
				return
			}
			e.Unfollow()
			if err != nil {
				e.follow.fail(err)
				return
			}
			e.follow.records = records
			e.seek(e.player.Last)
		}
	})
}

// pick follows the rows of the chip that was clicked. A click beside the chips lets go.
func (e *Explorer) pick(event app.Event) {
	e.Unfollow()
	chip := event.Get("target").Call("closest", "["+scene.PickAttribute+"]")
	if !chip.Truthy() {
		return
	}
	for field := range strings.FieldsSeq(chip.Call("getAttribute", scene.PickAttribute).String()) {
		if i, err := strconv.Atoi(field); err == nil && i < len(e.script.Rows) {
			e.follow.records = append(e.follow.records, *e.script.Rows[i].Record)
		}
	}
	if records := e.follow.records; len(records) > 0 {
		e.follow.table, e.follow.number = records[0].Side, strconv.FormatInt(records[0].Row+1, 10)
	}
	e.seek(e.player.Last)
}

func (e *Explorer) followTyped() {
	number, err := strconv.ParseInt(strings.NewReplacer(",", "", " ", "").Replace(e.follow.number), 10, 64)
	switch {
	case err != nil || number < 1:
		e.Unfollow()
		e.follow.problem = "Type the number of a row. The first is 1."
	case e.follow.table == resultTable:
		e.FollowOutput(number - 1)
	default:
		e.Follow(e.follow.table, number-1)
	}
}

func (e *Explorer) renderFollow() ui.Node {
	j, f := e.join, &e.follow
	choice := func(table spec.Side, name string, rows int64) ui.Choice[spec.Side] {
		return ui.Choice[spec.Side]{Value: table, Label: name + " (" + human.Count(rows, "row") + ")"}
	}
	var tables []ui.Choice[spec.Side]
	for _, side := range spec.Sides {
		name := j.Name(side)
		if name == "" {
			continue
		}
		if j.Table(side).FilteredRows > 0 {
			name += ", filtered"
		}
		tables = append(tables, choice(side, name, j.Table(side).Rows))
	}
	if j.MakesResult() && !e.byCalls {
		tables = append(tables, choice(resultTable, "The result", j.ResultRows))
	}
	number := ui.Input("text", f.number, func(typed string) { f.number = typed }).Attr("inputmode", "numeric")
	ui.On(number, "keydown", func(event app.Event) {
		if event.Get("key").String() == "Enter" {
			f.number = ui.Entered(event)
			e.followTyped()
		}
	})
	hint := "Click any row on the stage, or name one here."
	if e.script == nil {
		hint = "Name any row. The join runs again with that row traced."
	}
	return ui.El("div", "follow stack tight",
		ui.El("div", "follow-form",
			ui.El("div", "", ui.Say("h3", "", "Follow a row"), ui.Say("p", "fine", hint)),
			ui.El("div", "follow-fields",
				ui.Field("Table", ui.TestID(ui.Select(f.table, tables, func(table spec.Side) { f.table = table }), "follow-table")),
				ui.El("div", "follow-row", ui.Field("Row", ui.TestID(number, "follow-row")), ui.TestID(ui.Button("", "Follow", e.followTyped), "follow")),
				ui.If(f.records != nil || f.cancel != nil, func() ui.Node { return ui.Button("quiet", "Let go", e.Unfollow) }))),
		ui.El("div", "stack tight", e.renderWays()...).Attr("role", "status"))
}

func (e *Explorer) wayOf(record *report.Record) []replay.Stop {
	if e.byCalls {
		return e.script.WayThroughCalls(e.script.Index(record.Side, record.Row))
	}
	return replay.Way(e.join, record)
}

func (e *Explorer) renderWays() []ui.Node {
	switch f := &e.follow; {
	case f.cancel != nil:
		return []ui.Node{ui.Say("p", "notice", "Tracing row "+f.number+"…")}
	case f.problem != "":
		return []ui.Node{ui.TestID(ui.Say("p", "notice warn", f.problem), "follow-problem")}
	}
	return ui.Each(e.follow.records, func(_ int, record report.Record) ui.Node {
		way := e.wayOf(&record)
		stops := ui.Each(way, func(n int, stop replay.Stop) ui.Node {
			rows := ui.Each(stop.Rows, func(_ int, row string) ui.Node {
				// What the join added to the row stands out.
				if added, isLonger := strings.CutPrefix(row, way[0].Rows[0]+","); isLonger && n == len(way)-1 {
					return ui.El("code", "", ui.Text(way[0].Rows[0]+","), ui.Say("b", "", added))
				}
				return ui.Say("code", "", row)
			})
			return ui.El("li", "", append([]ui.Node{ui.Say("strong", "", stop.Name), ui.Say("p", "", stop.Sentence)}, rows...)...)
		})
		title := fmt.Sprintf("Row %s of the %s table", human.Number(record.Row+1), record.Side)
		if e.join.Table(record.Side).FilteredRows > 0 {
			title += ", counted after its filter"
		}
		return ui.TestID(ui.El("div", "way way-"+record.Side.String(), ui.Say("h4", "", title), ui.El("ol", "", stops...)), "way")
	})
}
