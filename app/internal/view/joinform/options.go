//go:build js

package joinform

import (
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/spec"
)

func (f *Form) moreChoices() ui.Node {
	options, join := f.options(), f.join()
	badRows := kit.Option{Set: func(value string) { f.bench.Change(f.join().SetAside(value != "")) }}
	if join.Right.Table.Aside || join.Branch.Table.Aside && join.Before().LastJoin() == nil {
		badRows.Value = string(spec.SkipBadRows)
	}
	return ui.Details("Repeated keys, missing cells and order", ui.El("div", "fields",
		ui.If(join.How != spec.Compare, func() ui.Node {
			return options.Named("match").List("If a key repeats on the right", "", "Use every match", "first", "Use the first", "last", "Use the last", "once", "Pair rows off")
		}),
		options.Named("null").Text("Fill missing cells with", "Nothing"),
		options.Named("order").List("Order of rows", "", "As in the left table", "key", "By key, as in Hadoop"),
		badRows.List("A row with too many cells", "", "Stops the join", "skip", "Is set aside"),
		options.Named("right-prefix").Text("Before each right name, put", "Nothing"),
		options.Named("status").Text("Say which tables have a row, in", "No column")),
		options.Named("allow-large").Check("Go on however many rows repeated keys make"))
}
