//go:build js

package joinscreen

import (
	"cmp"
	"strconv"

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
	chosen := cmp.Or(s.Options.How, spec.LeftJoin)
	return ui.El("div", "kinds", ui.Each(kinds, func(_ int, k kind) ui.Node {
		radio := ui.Checked(ui.El("input", "spoken").Attr("type", "radio").Attr("name", "kind"), k.Kind == chosen)
		return ui.TestID(ui.El("label", "kind", ui.On(radio, "change", func(app.Event) { s.SetKind(k.Kind) }), kindPicture(k.Kind),
			ui.Say("strong", "", k.title), ui.Say("span", "fine", k.more), ui.Say("span", "kind-name", string(k.Kind)+" join")), "kind-"+string(k.Kind))
	})...).Attr("role", "radiogroup").Attr("aria-label", "Kind of join")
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

func (s *Screen) moreChoices() ui.Node {
	o := &s.Options
	count := func(label string, option *int, most int) ui.Node {
		text := ""
		if *option > 0 {
			text = strconv.Itoa(*option)
		}
		return ui.Field(label, ui.Input("number", text, func(value string) {
			n, _ := strconv.Atoi(value)
			*option = min(max(n, 0), most)
		}).Attr("min", 1).Attr("max", most).Attr("placeholder", "Automatic"))
	}
	size := func(label string, option *int64) ui.Node {
		text := ""
		if *option > 0 {
			text = spec.FormatSize(*option)
		}
		return ui.Field(label, ui.Input("text", text, func(value string) {
			var err error
			*option, err = spec.ParseSize(value)
			if err != nil && value != "" {
				s.Fail(err)
			}
		}).Attr("placeholder", "Automatic, or 64MB"))
	}
	null := ""
	if o.Null != nil {
		null = *o.Null
	}
	// A button elsewhere can make this choice, and it leaves rows out, so it shows while the section is closed.
	repeats := "Repeated keys, missing cells and order"
	if o.Match == spec.MatchFirst || o.Match == spec.MatchLast {
		repeats += ": only the " + string(o.Match) + " match is used"
	}
	return ui.El("div", "stack tight",
		ui.Details(repeats, ui.El("div", "fields",
			bound("If a key repeats on the right", &o.Match, "", "Use every match", "first", "Use the first", "last", "Use the last"),
			ui.Field("Fill missing cells with", ui.Input("text", null, func(text string) {
				o.Null = &text
				if text == "" {
					o.Null = nil
				}
			}).Attr("placeholder", "Nothing")),
			bound("Order of rows", &o.Order, "", "As in the left table", "key", "By key, as in Hadoop"),
			bound("A row with too many cells", &o.BadRows, "", "Stops the join", "skip", "Is set aside"),
		)),
		ui.Details("Strategy, mappers and reducers", ui.El("div", "fields",
			bound("Strategy", &o.Strategy, "", "Automatic", "map", "Map-side (broadcast)", "reduce", "Reduce-side (shuffle)"),
			count("Mappers", &o.Mappers, 16), count("Reducers", &o.Reducers, spec.MaxReducers),
			size("Split size", &o.SplitSize), size("Memory budget", &o.Memory),
			bound("Hot keys", &o.Skew, "", "Automatic", "spread", "Spread over reducers", "keep", "Keep on one reducer"),
		)),
	)
}
