//go:build js

package joinform

import (
	"cmp"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/spec"
)

type kind struct {
	spec.Kind
	title, more string
}

var kinds = []kind{
	{spec.LeftJoin, "All left rows", "with what matches on the right"},
	{spec.InnerJoin, "Only matches", "rows that both tables have"},
	{spec.RightJoin, "All right rows", "with what matches on the left"},
	{spec.FullJoin, "Everything", "all rows of both, matched or not"},
	{spec.SemiJoin, "Left rows that match", "no columns are added"},
	{spec.AntiJoin, "Left rows that don’t", "what the right table lacks"},
}

var comparing = kind{spec.Compare, "What changed", "the rows that were added, removed or changed between the old table on the left and the new one on the right"}

func (f *Form) kindChoice() ui.Node {
	join := plan.Comparison{Step: f.join()}
	chosen, offered := cmp.Or(join.InForce.How, spec.LeftJoin), append(slices.Clone(kinds), comparing)
	if join.HasSameColumns() {
		offered = append([]kind{comparing}, kinds...)
	}
	cards := ui.El("div", "kinds", ui.Each(offered, func(_ int, k kind) ui.Node {
		radio := ui.Checked(ui.El("input", "spoken").Attr("type", "radio").Attr("name", "kind"), k.Kind == chosen)
		class, name := "kind", string(k.Kind)+" join"
		if k == comparing {
			class, name = "kind comparing", "compare"
		}
		return ui.TestID(ui.El("label", class, ui.On(radio, "change", func(app.Event) { f.bench.Change(f.join().SetKind(k.Kind)) }), kindPicture(k.Kind),
			ui.Say("strong", "", k.title), ui.Say("span", "kind-name", name),
			ui.If(k == comparing && join.HasSameColumns(), func() ui.Node { return ui.Say("span", "soft", "Both tables have the same columns") }),
		).Attr("title", k.title+": "+k.more), "kind-"+string(k.Kind))
	})...).Attr("role", "radiogroup").Attr("aria-label", "Kind of join")
	current := offered[slices.IndexFunc(offered, func(k kind) bool { return k.Kind == chosen })]
	return ui.El("div", "stack tight", cards, ui.Say("p", "fine", current.title+": "+current.more+"."),
		ui.If(chosen == spec.Compare, f.comparedColumns),
		ui.If(chosen != spec.Compare, f.pairingOff))
}

func (f *Form) pairingOff() ui.Node {
	match := f.options().Named("match")
	if match.Value == string(spec.MatchOnce) && key.Has(f.join().Key.Pairs(), key.AddsUp) {
		return ui.Say("p", "fine", "Rows are paired off, as each can be part of only one sum.")
	}
	return ui.TestID(ui.Check("Pair rows off, so that each has one partner at most", match.Value == string(spec.MatchOnce), func(on bool) {
		match.Set(map[bool]string{true: string(spec.MatchOnce)}[on])
	}), "match-once")
}

// kindPicture is two overlapping circles, with the parts that are kept filled in.
func kindPicture(k spec.Kind) ui.Node {
	part := func(class string, kept bool, path string) ui.Node {
		if !kept {
			class = "dropped"
		}
		return ui.SVG("path", class, "d", path)
	}
	both := "both"
	if k.Filters() {
		both = "only-left"
	} else if k == spec.Compare {
		both = "differing"
	}
	return ui.SVG("svg", "venn", "viewBox", "0 0 52 34", "aria-hidden", "true").Body(
		part("only-left", k.KeepsUnmatched(spec.Left), "M26 3.14a16 16 0 1 0 0 27.72a16 16 0 0 1 0-27.72"),
		part("only-right", k.KeepsUnmatched(spec.Right), "M26 3.14a16 16 0 1 1 0 27.72a16 16 0 0 0 0-27.72"),
		part(both, k != spec.AntiJoin, "M26 3.14a16 16 0 0 1 0 27.72a16 16 0 0 1 0-27.72"),
	)
}
