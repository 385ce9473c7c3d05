package workspace

import (
	"slices"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Extras says in a sentence each, in the order in which they happen, what the
// choices do that the screen has no control for. Only a recipe can bring them.
func (w *Workspace) Extras() []string {
	o := &w.Options
	var sentences []string
	sayIf := func(chosen bool, sentence string) {
		if chosen {
			sentences = append(sentences, sentence+".")
		}
	}
	for _, side := range spec.Sides {
		tests := o.InputTests(side)
		sayIf(len(tests) > 0, "Join only the "+side.String()+" rows where "+report.TestsInWords(tests))
		for _, c := range o.Combinations(side) {
			sayIf(true, "Combine the "+side.String()+" columns "+human.List(c.Columns)+" into "+human.Quote(c.Name)+", for the key")
		}
	}
	sayIf(slices.ContainsFunc(o.Select, isStar), "Keep only "+inWords(o.Select, ", ", selectorInWords))
	sayIf(o.RightPrefix != "", "Put "+human.Quote(o.RightPrefix)+" before the name of each right column")
	sayIf(len(o.Rename) > 0, "Rename "+inWords(o.Rename, ", ", renamingInWords))
	sayIf(o.Status != "", "Add the column "+human.Quote(o.Status)+", which says whether a row is from both tables or from one")
	sayIf(len(o.Where) > 0, "Keep only the joined rows where "+report.TestsInWords(o.Where))
	sayIf(len(o.GroupBy) > 0, "Make one row for each "+inWords(o.GroupBy, " and ", human.Quote))
	sayIf(len(o.Totals) > 0, "Work out "+inWords(o.Totals, " and ", totalInWords))
	sayIf(len(o.Sort) > 0, "Sort by "+inWords(o.Sort, ", then by ", sortKeyInWords))
	sayIf(o.Decimal != "", "Where an amount is unclear, take the "+string(o.Decimal)+" as its decimal mark")
	return sentences
}

// DropExtras takes back the choices that Extras lists, and a key or columns that need them. The others stay.
func (w *Workspace) DropExtras() {
	w.Cancel()
	w.dropOutcome()
	needsExtras := func(selector string) bool {
		side, ref, _ := spec.CutSide(selector)
		return isStar(selector) || w.IsCombined(side, ref)
	}
	if slices.ContainsFunc(w.Options.Select, needsExtras) {
		w.Options.Select = nil
	}
	isCombined := func(pair spec.KeyPair) bool {
		return w.IsCombined(spec.Left, pair.Left) || w.IsCombined(spec.Right, pair.Right)
	}
	if slices.ContainsFunc(w.Options.On, isCombined) {
		w.Options.On = nil
	}
	for _, option := range spec.AllOptions {
		if option.Since > spec.RecipeVersion {
			_ = option.Set(&w.Options, "") // The empty text takes any of these back.
		}
	}
	w.Failure = nil
	w.settleKey()
}

func inWords[T any](items []T, between string, spell func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = spell(item)
	}
	return strings.Join(words, between)
}

func selectorInWords(selector string) string {
	side, ref, _ := spec.CutSide(selector)
	if isStar(selector) {
		return "the " + side.String() + " table’s columns"
	}
	return "the " + side.String() + " column " + human.Quote(ref)
}

func renamingInWords(r spec.Renaming) string { return human.Quote(r.From) + " to " + human.Quote(r.To) }

func totalInWords(total spec.Total) string {
	switch total.Op {
	case spec.Count:
		return "the number of rows"
	case spec.Distinct:
		return "the number of different values of " + human.Quote(total.Column)
	}
	return "the " + string(total.Op) + " of " + human.Quote(total.Column)
}

func sortKeyInWords(key spec.SortKey) string {
	if key.Descending {
		return human.Quote(key.Column) + ", descending"
	}
	return human.Quote(key.Column)
}
