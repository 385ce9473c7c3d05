package spark

import (
	"strconv"
	"strings"

	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/keep"
	"mrjoin/joincore/internal/step/totals"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

var facts = map[match.Fact]string{match.Status: "status", match.Change: "change", match.ChangedColumns: "changed_columns"}

// setting writes the script's Step, with its choices in the order in which they take effect.
func (s *stage) setting(needed features) string {
	o, names := s.options, [2][]string{refs(s.Named[spec.Left]), refs(s.Named[spec.Right])}
	a := arguments{"how=" + literal(o.How)}
	for _, side := range spec.Sides {
		a.addList(side.String()+"_where", tests(s.Inputs[side].Where, names[side]))
		var hidden []string
		for i, combination := range o.Combinations(side) {
			hidden = append(hidden, tuple(literal(combination.Name), list(pick(names[side], s.Inputs[side].Combine[i]))))
		}
		a.addList(side.String()+"_combine", hidden)
	}
	s.addMatching(&a, names)
	a.add(needed["days"] && o.DateOrder != "", "date_order", literal(o.DateOrder))
	a.add(needed["amounts"] && o.Decimal != "", "decimal", literal(o.Decimal))
	a.addText("expect", string(o.Expect))
	a.add(needed["guard"] && o.AllowLarge, "allow_large", "True")
	a.add(true, "columns", block("[", s.outputs(names), "]"))
	a.addText("null", *o.Null)
	a.add(needed["bare-null"] && s.hasBareNull(), "null_is_bare", "True")
	s.addFollowers(&a)
	return block("Step(", a, ")")
}

func (s *stage) addMatching(a *arguments, names [2][]string) {
	o, left, right := s.options, &s.Inputs[spec.Left], &s.Inputs[spec.Right]
	a.addList("on", pairs(names, left.Key.Columns, right.Key.Columns, left.Key.Forms))
	if tail := right.Key.Tail; tail != nil {
		ends := pairs(names, left.Key.Tail.Columns, tail.Columns, tail.Forms)
		a.add(tail.Kind == spec.NearestValue, "nearest", ends[0])
		a.add(tail.Kind == spec.InRange, "between", list(ends))
	}
	a.addText("direction", string(o.Direction))
	a.addText("within", strings.Join(strings.Fields(string(o.Within)), ""))
	a.add(o.ExcludeHigh, "exclude_high", "True")
	a.add(len(s.Verdicts) > 0, "pairs", block("[", spellAll(s.Verdicts, verdicts), "]"))
	a.add(s.picks() || o.Match == spec.MatchOnce, "match", literal(o.Match))
	a.addList("compared", pairs(names, left.Compared.Columns, right.Compared.Columns, left.Compared.Forms))
	if s.Changed >= 0 {
		a.add(true, "changed", names[spec.Left][s.Changed])
	}
	a.addList("blank_keys", spellAll(o.BlankKeys, func(word string) string { return literal(strings.TrimSpace(word)) }))
	a.add(o.MatchBlank, "match_blank", "True")
}

func (s *stage) outputs(names [2][]string) (outputs []string) {
	for i, cell := range s.Cells {
		a := arguments{literal(s.Join.Columns().Name(i))}
		for side, column := range [2]int{cell.Left, cell.Right} {
			if column >= 0 {
				a.add(true, spec.Side(side).String(), names[side][column])
			}
		}
		a.addText("tells", facts[cell.Tells])
		outputs = append(outputs, a.call("Output"))
	}
	return outputs
}

func (s *stage) addFollowers(a *arguments) {
	o, names := s.options, refs(s.Join.Columns())
	a.addList("where", tests(s.Join.Where, names))
	if totalled, ok := s.Steps[0].(*totals.Step); ok {
		read, groups := spellAll(totalled.Inputs(), func(column *int) string { return names[*column] }), len(o.GroupBy)
		a.addList("group_by", read[:groups])
		var listed []string
		for i, total := range o.Totals {
			column := "None"
			if total.Op != spec.Count {
				column, read = read[groups], read[1:]
			}
			listed = append(listed, tuple(literal(totalled.Columns().Name(groups+i)), literal(total.Op), column))
		}
		a.addList("totals", listed)
	}
	sorted := s.Steps[0].Columns()
	names = refs(sorted)
	a.addList("sort", spellAll(o.Sort, func(key spec.SortKey) string {
		column, _ := sorted.Find(key.Column) // Planning has found it.
		return tuple(names[column], map[bool]string{false: `"asc"`, true: `"desc"`}[key.Descending])
	}))
	a.addList("keep", pick(names, s.kept()))
}

// kept is nil unless the stage ends by dropping columns that its join has made.
func (s *stage) kept() []int {
	if kept, ok := s.Steps[len(s.Steps)-1].(*keep.Step); ok {
		return kept.Indexes
	}
	return nil
}

func pick(names []string, columns []int) []string {
	return spellAll(columns, func(column int) string { return names[column] })
}

// pairs gives each right column its left one. Both ends of a range have the same.
func pairs(names [2][]string, left, right []int, forms []keys.Form) (listed []string) {
	for i, column := range right {
		a := arguments{names[spec.Left][left[min(i, len(left)-1)]], names[spec.Right][column]}
		a.addList("rules", spellAll(forms[i].Rules, literal))
		listed = append(listed, a.call("Pair"))
	}
	return listed
}

func tests(all filter.Filter, names []string) []string {
	return spellAll(all, func(test filter.Test) string { return tuple(names[test.Index], literal(test.Is), literal(test.Value)) })
}

func verdicts(set alike.VerdictSet) string {
	return tuple(list(spellAll(set.Parts, strconv.Itoa)), block("[", spellAll(set.Verdicts, func(verdict spec.Verdict) string {
		return tuple(literals(verdict.Left), literals(verdict.Right), map[bool]string{false: `"no"`, true: `"yes"`}[verdict.Yes])
	}), "]"))
}
