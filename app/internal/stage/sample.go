package stage

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
)

// sampling is the state of "Watch a sample".
type sampling struct {
	errand host.Errand
	// script is nil until a sample has been taken.
	script *replay.Script
	// typed has the cells of a key to add.
	typed   []string
	problem string
}

func (s *sampling) reset() {
	s.errand.Stop()
	*s = sampling{}
}

// watchSample plays a sample, with a named key unless that is nil. then, unless it is nil, follows once it is on the board.
func (e *Explorer) watchSample(named []string, then func()) {
	join := e.join
	e.sample.problem = ""
	e.sample.errand.Start(e.host, func(ctx context.Context) (keep, drop func()) {
		taken, err := e.joined.SampleKeys(ctx, join.Number, named)
		return func() {
			switch {
			case err != nil:
				e.sample.problem = fault.From(err).Sentence()
			case len(taken.Keys) == 0:
				e.sample.problem = "The tables have no rows to take a sample of."
			default:
				e.playSample(taken)
				if then != nil {
					then()
				}
			}
		}, nil
	})
}

func (e *Explorer) playSample(taken *report.JoinSample) {
	e.Unfollow()
	e.sample.script = replay.OfSample(e.join, taken)
	e.showUsual()
	e.Play(replay.Files, replay.Output)
	screen.ScrollTo(".sample-keys")
}

func (e *Explorer) watchTyped() {
	if !slices.ContainsFunc(e.sample.typed, func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
		e.sample.problem = "Type a key as it stands in one of the tables."
		return
	}
	var then func()
	if e.other.script != nil {
		then = e.runOther
	}
	e.watchSample(slices.Clone(e.sample.typed), then)
}

func (e *Explorer) closeSample() {
	e.Unfollow()
	e.sample.reset()
	e.showUsual()
}

func (e *Explorer) renderSampling() ui.Node {
	class := ""
	if e.whole == nil {
		class = "primary"
	}
	watch := ui.TestID(ui.Button(class, "Watch a sample", func() { e.watchSample(nil, nil) }), "watch-sample")
	if e.sample.script != nil {
		watch = ui.TestID(ui.Button("", "Close the sample", e.closeSample), "close-sample")
	}
	return ui.El("div", "sampling stack tight",
		ui.El("div", "sampling-bar", ui.El("div", "row", watch, e.renderOtherButton()), e.renderKeyForm()),
		ui.El("div", "stack tight", e.renderSampleNews(), e.other.renderNews()).Attr("role", "status"),
		ui.If(e.script != nil && e.script.Keys != nil, func() ui.Node { return renderLegend(e.script) }))
}

func (e *Explorer) renderKeyForm() ui.Node {
	names := e.joined.KeyNames(e.join.Number)
	if e.sample.typed == nil {
		e.sample.typed = make([]string, len(names))
	}
	typed := e.sample.typed
	boxes := ui.Each(names, func(i int, name string) ui.Node {
		box := ui.OnInput(ui.El("input", "").Attr("type", "text").Attr("autocomplete", "off").Attr("placeholder", "Any key"), typed[i], func(cell string) { typed[i] = cell })
		return ui.Field(name, ui.TestID(box, fmt.Sprint("sample-key-", i+1)))
	})
	send := ui.TestID(ui.Say("button", "button", "Watch this key").Attr("type", "submit"), "watch-key")
	return ui.On(ui.El("form", "sample-key", append(boxes, send)...).Attr("aria-label", "Name a key to watch"), "submit", func(event app.Event) {
		event.PreventDefault()
		e.watchTyped()
	})
}

func (e *Explorer) renderSampleNews() ui.Node {
	s := &e.sample
	if s.errand.Busy() {
		return renderWaiting("The join is running again, with a few keys traced…", "sample-waiting", s.errand.Stop)
	}
	return ui.If(s.problem != "", func() ui.Node { return ui.TestID(ui.Say("p", "notice warn", s.problem), "sample-problem") })
}

func renderWaiting(words, id string, cancel func()) ui.Node {
	return ui.TestID(ui.El("div", "notice waiting", ui.Say("p", "", words), ui.Button("quiet small", "Cancel", cancel)), id)
}
