package spec

import (
	"slices"
	"strings"
)

// The columns that each kind of step names.

// KeyColumns lists the columns of one side that are to match.
func (o *Options) KeyColumns(side Side) []string {
	var refs []string
	for _, pair := range o.KeyPairs() {
		refs = append(refs, pair.Of(side))
	}
	return append(refs, o.Condition().Of(side)...)
}

func joinNamed(o *Options, side Side) []string {
	refs := slices.Concat(o.KeyColumns(side), testedColumns(o.InputTests(side)))
	for _, selector := range o.Select {
		if of, ref, ok := CutSide(selector); ok && of == side && ref != "*" {
			refs = append(refs, ref)
		}
	}
	for _, combination := range o.Combinations(side) {
		refs = slices.DeleteFunc(refs, func(ref string) bool { return isSameName(ref, combination.Name) })
		refs = append(refs, combination.Columns...)
	}
	return refs
}

func isSameName(a, b string) bool {
	return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}

func testedColumns(tests []Test) []string {
	return each(tests, func(test Test) string { return test.Column })
}

func renameNamed(o *Options, _ Side) []string {
	return each(o.Rename, func(renaming Renaming) string { return renaming.From })
}

func filterNamed(o *Options, _ Side) []string { return testedColumns(o.Where) }

func totalsNamed(o *Options, _ Side) []string {
	refs := slices.Clone(o.GroupBy)
	for _, total := range o.Totals {
		if total.Op != Count {
			refs = append(refs, total.Column)
		}
	}
	return refs
}

func sortNamed(o *Options, _ Side) []string {
	return each(o.Sort, func(key SortKey) string { return key.Column })
}

func keepNamed(o *Options, _ Side) []string { return o.Keep }

func readNamed(*Options, Side) []string { return nil }

func each[T any](values []T, text func(T) string) []string {
	var texts []string
	for _, value := range values {
		texts = append(texts, text(value))
	}
	return texts
}
