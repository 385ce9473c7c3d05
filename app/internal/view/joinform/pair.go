//go:build js

package joinform

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf8"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// columnRoles has, for the relations with two columns on each side, what those hold.
var columnRoles = map[key.Relation][2]string{key.Overlaps: {"start", "end"}, key.NearestPlace: {"latitude", "longitude"}}

// keyPair draws one line of the key: its columns, what must hold between them, and how they compare.
func (f passForm) keyPair(pairs []key.Pair, i int) ui.Node {
	pair := pairs[i]
	class := "key-pair"
	if f.isWordy(pairs, i) {
		class += " wordy"
	}
	return ui.El("div", "pair",
		ui.El("div", class, f.pairColumn(pair, i, spec.Left), f.secondColumn(pair, i, spec.Left), f.relation(pairs, i),
			f.pairColumn(pair, i, spec.Right), f.secondColumn(pair, i, spec.Right),
			ui.If(len(pairs) > 1, func() ui.Node {
				return ui.Icon("close", "Remove this pair of columns", func() { f.setKey(slices.Delete(slices.Clone(pairs), i, i+1)) })
			})),
		ui.If(pair.IsCondition() && !pair.IsHalf(), func() ui.Node { return f.reach(pair, i) }),
		ui.If(!pair.Is.ReadsValues() && !pair.IsHalf(), func() ui.Node { return f.pairRules(pair, i) }))
}

// isWordy reports whether a pair's words would leave too little of one line for the names of its columns.
func (f passForm) isWordy(pairs []key.Pair, i int) bool {
	const lettersInLine = 36
	pair, longest := pairs[i], 0
	for _, ref := range slices.Concat(pair.Of(spec.Left), pair.Of(spec.Right)) {
		longest = max(longest, utf8.RuneCountInString(cmp.Or(ref, "Choose a column…")))
	}
	return 2*longest+len(pair.Is.Words(f.join().KindOf(pair), pairs)) > lettersInLine
}

func (f passForm) secondColumn(pair key.Pair, i int, side spec.Side) ui.Node {
	return ui.If(pair.Is.HasSecond(side), func() ui.Node {
		list := kit.ColumnList(f.join().In[side], f.join().Columns(side), pair.Second[side], func(ref string) {
			f.editPair(i, func(p *key.Pair) { p.Second[side] = ref })
		})
		label := "and"
		if roles, hasRoles := columnRoles[pair.Is]; hasRoles {
			label = kit.SideName(side) + " " + roles[1]
		}
		return ui.Field(label, list).Class(side.String() + " second")
	})
}

// severalColumns is the entry of a list that combines columns. No column has such a ref.
const severalColumns = "\x00several"

func (f passForm) pairColumn(pair key.Pair, i int, side spec.Side) ui.Node {
	join, ref, name := f.join(), pair.Of(side)[0], "the result so far"
	if rows := join.Input(side); rows.LastJoin() == nil {
		name = human.Clip(rows.Branch.Table.FullName(), 80)
	}
	current, choices := kit.ListedColumns(join.In[side], f.join().Columns(side), ref)
	if join.IsCombined(side, ref) {
		current, choices = ref, append([]kit.TextChoice{{Value: ref, Label: human.Clip(ref, 80) + " (combined)"}}, kit.ColumnChoices(f.join().Columns(side))...)
	}
	if len(f.join().Columns(side)) > 1 && join.In[side] != nil {
		choices = append(choices, kit.TextChoice{Value: severalColumns, Label: "Several columns together…"})
	}
	label := kit.SideName(side) + ": " + name
	if roles, hasRoles := columnRoles[pair.Is]; hasRoles {
		label = kit.SideName(side) + " " + roles[0]
	}
	return ui.Field(label, ui.Select(current, choices, func(ref string) {
		if ref == severalColumns {
			f.openCombine(i, side)
			return
		}
		f.editPair(i, func(p *key.Pair) { p.SetColumn(side, ref) })
	})).Class(side.String())
}

func (f passForm) relation(pairs []key.Pair, i int) ui.Node {
	values := f.join().KindOf(pairs[i])
	var choices []ui.Choice[key.Relation]
	for _, is := range key.RelationsFor(pairs, i) {
		choices = append(choices, ui.Choice[key.Relation]{Value: is, Label: is.Words(values, lists.Without(pairs, i))})
	}
	list := ui.Select(pairs[i].Is, choices, func(is key.Relation) {
		f.editPair(i, func(p *key.Pair) { p.SetRelation(is) })
	}).Attr("aria-label", "How the columns match")
	return ui.TestID(ui.OffIf(list, len(choices) == 1, "Beside this condition, the other pairs are equal").Class("relation"), "relation")
}

// openCombine asks for the columns that are to make one side of a pair, in their order.
func (f passForm) openCombine(index int, side spec.Side) {
	heading, refs, problem := f.join().In[side], make([]string, 2), ""
	send := func() {
		chosen := slices.DeleteFunc(slices.Clone(refs), func(ref string) bool { return ref == "" })
		if len(chosen) < 2 {
			problem = "Choose at least two columns."
			return
		}
		f.panel.Close()
		f.bench.Change(f.pass().Combine(index, side, chosen))
	}
	f.panel.Open("Several columns together", "select:focus", func() ui.Node {
		parts := ui.Each(refs, func(i int, ref string) ui.Node {
			return ui.Field("Part "+strconv.Itoa(i+1), kit.ColumnList(heading, heading.Columns, ref, func(ref string) { refs[i] = ref }))
		})
		return ui.Form(send,
			ui.Say("p", "fine", "Their cells are joined by a space, as a first and a last name are. The result gets no new column."),
			ui.El("div", "stack tight", parts...),
			ui.El("div", "row", ui.Button("quiet small flush", "Add a part", func() { refs = append(refs, "") })),
			f.panel.FormEnd("Combine", problem))
	})
}
