package spec

import (
	"slices"
	"strings"

	"mrjoin/internal/few"
)

// columnVisitor is shown each place where a step's options name a column of one of its tables.
type columnVisitor func(side Side, ref *string)

// EditColumns lets edit change each name of a column in the step's options. The lists that the step shares with others stay as they are.
func (s *Step) EditColumns(edit func(side Side, ref *string)) {
	s.Type().columns(&s.Options, edit)
	s.Rules = columnVisitor(edit).rules(s.Rules)
}

// Names lists the columns that the step needs of one of its tables. Only a join has a right one.
func (s *Step) Names(side Side) (refs []string) {
	if s.Kind == JoinStep {
		return joinNamed(&s.Options, side)
	}
	options := s.Options
	s.Type().columns(&options, func(of Side, ref *string) {
		if of == side {
			refs = append(refs, *ref)
		}
	})
	return refs
}

func edited[T any](items []T, edit func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		edit(&items[i])
	}
	return items
}

func (visit columnVisitor) left(ref *string) { visit(Left, ref) }

func (visit columnVisitor) tests(side Side, tests []Test) []Test {
	return edited(tests, func(test *Test) { visit(side, &test.Column) })
}

func (visit columnVisitor) pair(pair *KeyPair) {
	visit(Left, &pair.Left)
	visit(Right, &pair.Right)
}

func (visit columnVisitor) rules(all []PairRules) []PairRules {
	return edited(all, func(given *PairRules) { visit(Left, &given.Column) })
}

func (visit columnVisitor) pass(o *Options) {
	o.On = edited(o.On, visit.pair)
	o.Similar = edited(o.Similar, visit.pair)
	visit.pair(&o.Nearest)
	visit.pair(&o.Contains)
	visit.pair(&o.AddsUp)
	visit(Left, &o.Between.Value)
	visit(Right, &o.Between.Low)
	visit(Right, &o.Between.High)
	for _, columns := range []*TwoEach{&o.Overlaps, &o.NearestPlace} {
		for i := range columns.Left {
			visit(Left, &columns.Left[i])
			visit(Right, &columns.Right[i])
		}
	}
}

func (visit columnVisitor) combinations(side Side, all []Combination) []Combination {
	return edited(all, func(c *Combination) { c.Columns = edited(c.Columns, func(ref *string) { visit(side, ref) }) })
}

// joinColumns leaves out its renamings, which name the joined columns.
func joinColumns(o *Options, visitAll columnVisitor) {
	visit := columnVisitor(func(side Side, ref *string) {
		if *ref != "" && *ref != "*" {
			visitAll(side, ref)
		}
	})
	visit.pass(o)
	o.Or = edited(o.Or, func(pass *Options) {
		visit.pass(pass)
		pass.Rules = visit.rules(pass.Rules)
	})
	visit(Left, &o.Changed)
	o.Ignore = edited(o.Ignore, visit.left)
	o.LeftWhere = visit.tests(Left, o.LeftWhere)
	o.RightWhere = visit.tests(Right, o.RightWhere)
	o.LeftCombine = visit.combinations(Left, o.LeftCombine)
	o.RightCombine = visit.combinations(Right, o.RightCombine)
	o.Select = edited(o.Select, func(selector *string) {
		if side, ref, ok := CutSide(*selector); ok {
			visit(side, &ref)
			*selector = side.String() + "." + ref
		}
	})
}

func renameColumns(o *Options, visit columnVisitor) {
	o.Rename = edited(o.Rename, func(renaming *Renaming) { visit(Left, &renaming.From) })
}

func filterColumns(o *Options, visit columnVisitor) { o.Where = visit.tests(Left, o.Where) }

func totalsColumns(o *Options, visit columnVisitor) {
	o.GroupBy = edited(o.GroupBy, visit.left)
	o.Totals = edited(o.Totals, func(total *Total) {
		if total.Op != Count {
			visit(Left, &total.Column)
		}
	})
}

func sortColumns(o *Options, visit columnVisitor) {
	o.Sort = edited(o.Sort, func(key *SortKey) { visit(Left, &key.Column) })
}

func keepColumns(o *Options, visit columnVisitor) {
	o.Keep = edited(o.Keep, visit.left)
	o.Drop = edited(o.Drop, visit.left)
}

func readColumns(*Options, columnVisitor) {}

// KeyColumns lists the columns of one side that are to match in the first pass.
func (o *Options) KeyColumns(side Side) []string {
	var refs []string
	for _, pair := range o.KeyPairs() {
		refs = append(refs, pair.Of(side))
	}
	return append(refs, o.Condition().Of(side)...)
}

func joinNamed(o *Options, side Side) []string {
	refs := slices.Concat(o.KeyColumns(side), testedColumns(o.InputTests(side)))
	for i := range o.Or {
		refs = append(refs, o.Or[i].KeyColumns(side)...)
	}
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
	return few.Map(tests, func(test Test) string { return test.Column })
}
