//go:build js

package joinscreen

import (
	"cmp"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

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

func (s *Screen) kindChoice() ui.Node {
	number, chosen := s.Editing, cmp.Or(s.edited().Options.How, spec.LeftJoin)
	cards := ui.El("div", "kinds", ui.Each(kinds, func(_ int, k kind) ui.Node {
		radio := ui.Checked(ui.El("input", "spoken").Attr("type", "radio").Attr("name", "kind"), k.Kind == chosen)
		return ui.TestID(ui.El("label", "kind", ui.On(radio, "change", func(app.Event) { s.Choose(number, func(o *spec.Options) { o.How = k.Kind }) }), kindPicture(k.Kind),
			ui.Say("strong", "", k.title), ui.Say("span", "kind-name", string(k.Kind)+" join")).Attr("title", k.title+": "+k.more), "kind-"+string(k.Kind))
	})...).Attr("role", "radiogroup").Attr("aria-label", "Kind of join")
	current := kinds[slices.IndexFunc(kinds, func(k kind) bool { return k.Kind == chosen })]
	return ui.El("div", "stack tight", cards, ui.Say("p", "fine", current.title+": "+current.more+"."))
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
	}
	return ui.SVG("svg", "venn", "viewBox", "0 0 52 34", "aria-hidden", "true").Body(
		part("only-left", k.KeepsUnmatched(spec.Left), "M26 3.14a16 16 0 1 0 0 27.72a16 16 0 0 1 0-27.72"),
		part("only-right", k.KeepsUnmatched(spec.Right), "M26 3.14a16 16 0 1 1 0 27.72a16 16 0 0 0 0-27.72"),
		part(both, k != spec.AntiJoin, "M26 3.14a16 16 0 0 1 0 27.72a16 16 0 0 1 0-27.72"),
	)
}
