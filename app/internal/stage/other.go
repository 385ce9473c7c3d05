package stage

import (
	"context"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
)

// otherRun is the same join by the other strategy, on a board of its own.
type otherRun struct {
	board
	errand  host.Errand
	refusal string
}

func (o *otherRun) close() {
	o.errand.Stop()
	o.load(nil)
	o.refusal = ""
}

// runOther draws the same rows as the job's own board, which first gets a sample if it has none.
func (e *Explorer) runOther() {
	e.other.close()
	if err := e.joined.CheckOtherStrategy(e.join.Number); err != nil {
		e.other.refuse(err)
		return
	}
	if e.script == nil {
		e.watchSample(nil, e.runOther)
		return
	}
	join := e.join
	like := &report.JoinSample{Step: *join.Step, Trace: *e.script.Trace, Keys: e.script.Keys}
	e.other.errand.Start(e.host, func(ctx context.Context) (keep, drop func()) {
		taken, err := e.joined.OtherStrategy(ctx, join.Number, like)
		return func() {
			if err != nil {
				e.other.refuse(err)
				return
			}
			e.other.board = board{host: e.host, prefix: "other-"}
			e.other.load(replay.OfSample(join, taken))
			e.other.Play(replay.Files, replay.Output)
			e.Play(replay.Files, replay.Output)
			screen.ScrollTo(".boards")
		}, nil
	})
}

// refuse leaves out the engine's advice, which is for a job that cannot run.
func (o *otherRun) refuse(err error) {
	o.refusal = "The engine did not run it: " + fault.From(err).Problem + "."
}

func strategyName(isMapSide bool) string {
	if isMapSide {
		return "map-side"
	}
	return "reduce-side"
}

func (e *Explorer) renderOtherButton() ui.Node {
	name := strategyName(!e.join.MapSide())
	if e.other.script != nil {
		return ui.TestID(ui.Button("", "Close the "+name+" run", e.other.close), "close-other")
	}
	return ui.TestID(ui.Button("", "Run it "+name+" too", e.runOther), "other-strategy")
}

func (o *otherRun) renderNews() ui.Node {
	if o.errand.Busy() {
		return renderWaiting("The join is running by the other strategy. Your result stays as it is…", "other-waiting", o.errand.Stop)
	}
	return ui.If(o.refusal != "", func() ui.Node { return ui.TestID(ui.Say("p", "notice warn", o.refusal), "other-refused") })
}

// renderHeading names the strategy, and what it moved.
func (b *board) renderHeading(opening string) ui.Node {
	c := &b.script.Counters
	moved := "It shuffled " + human.Count(c.ReduceInputRecords, "record") + ", " + human.Size(c.ReduceShuffleBytes) + ", to " + human.Count(b.script.Plan.Reducers, "reducer") + "."
	if b.script.MapSide() {
		moved = "It shuffled nothing, and gave " + human.Size(c.BroadcastBytes) + " to " + human.Count(b.script.Plan.MappersRun, "mapper") + "."
	}
	return b.named(ui.El("div", "", ui.Say("h3", "", opening+strategyName(b.script.MapSide())), ui.Say("p", "fine", moved)), "strategy-moved")
}
