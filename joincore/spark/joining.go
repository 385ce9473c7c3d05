package spark

import (
	"slices"
	"strconv"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

var facts = map[match.Fact]string{match.Status: "status", match.Change: "change",
	match.ChangedColumns: "changed_columns", match.Pass: "pass"}

// joining is a join as the script does it.
type joining struct {
	*join.Outline
	options *spec.Options
	columns *table.Columns
}

func newJoining(chosen *spec.Step, planned *join.Step) *joining {
	return &joining{Outline: planned.Outline(), options: &chosen.Options, columns: planned.Columns()}
}

// addTo writes the join's choices in the order in which they take effect.
func (s *joining) addTo(a *arguments, needed features) {
	o := s.options
	names := [2][]string{refs(s.Named[spec.Left]), refs(s.Named[spec.Right])}
	a.addText("how", string(o.How))
	for _, side := range spec.Sides {
		a.addList(side.String()+"_where", tests(s.Inputs[side].Where, names[side]))
		var hidden []string
		for i, combination := range o.Combinations(side) {
			hidden = append(hidden, tuple(literal(combination.Name), list(pick(names[side], s.Inputs[side].Combine[i]))))
		}
		a.addList(side.String()+"_combine", hidden)
	}
	s.addMatching(a, names)
	a.addText("expect", string(o.Expect))
	a.add(needed["guard"] && o.AllowLarge, "allow_large", "True")
	a.add(true, "columns", block("[", s.outputs(names), "]"))
	a.addText("null", *o.Null)
	a.add(needed["bare-null"] && s.hasBareNull(), "null_is_bare", "True")
}

func (s *joining) addMatching(a *arguments, names [2][]string) {
	o := s.options
	passes := s.options.Passes()
	addPass(a, &passes[0], s.Passes[0], names)
	a.add(len(s.Verdicts) > 0, "pairs", block("[", few.Map(s.Verdicts, verdicts), "]"))
	var further []string
	for number := 1; number < len(passes); number++ {
		own := arguments{literal("pass")}
		addPass(&own, &passes[number], s.Passes[number], names)
		further = append(further, own.call("Step"))
	}
	a.add(further != nil, "or_else", block("[", further, "]"))
	a.add(s.picks() || o.Match == spec.MatchOnce, "match", literal(o.Match))
	s.addComparing(a, names)
}

func addPass(a *arguments, o *spec.Options, key [2]keys.Spec, names [2][]string) {
	left, right := &key[spec.Left], &key[spec.Right]
	a.addList("on", pairs(names, left.Columns, right.Columns, left.Forms))
	if tail := right.Tail; tail != nil {
		ends := pairs(names, left.Tail.Columns, tail.Columns, tail.Forms)
		a.add(tail.Kind == spec.NearestValue, "nearest", ends[0])
		a.add(tail.Kind.HasRanges(), string(tail.Kind), list(ends))
	}
	a.addText("direction", string(o.Direction))
	a.addText("within", strings.Join(strings.Fields(string(o.Within)), ""))
	a.add(o.ExcludeEqual, "exclude_equal", "True")
	a.add(o.ExcludeHigh, "exclude_high", "True")
	a.add(o.MatchBlank, "match_blank", "True")
}

func (s *joining) addComparing(a *arguments, names [2][]string) {
	left, right := &s.Inputs[spec.Left].Compared, &s.Inputs[spec.Right].Compared
	forms := slices.Clone(left.Forms)
	for i, isForTolerance := range s.MayBeCodes {
		if isForTolerance {
			forms[i].Rules = nil // The script finds them, once it knows the kinds of the real files' columns.
		}
	}
	a.addList("compared", pairs(names, left.Columns, right.Columns, forms))
	if s.Changed >= 0 {
		a.add(true, "changed", names[spec.Left][s.Changed])
	}
	a.addText("tolerance", s.options.Tolerance.Plain())
}

func (s *joining) outputs(names [2][]string) (outputs []string) {
	for i, cell := range s.Cells {
		a := arguments{literal(s.columns.Name(i))}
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

func pick(names []string, columns []int) []string {
	return few.Map(columns, func(column int) string { return names[column] })
}

// pairs gives each right column its left one. Under between, both ends of a range have the same.
func pairs(names [2][]string, left, right []int, forms []keys.Form) (listed []string) {
	for i, column := range right {
		a := arguments{names[spec.Left][left[min(i, len(left)-1)]], names[spec.Right][column]}
		a.addList("rules", few.Map(forms[i].Rules, literal))
		listed = append(listed, a.call("Pair"))
	}
	return listed
}

func tests(all filter.Filter, names []string) []string {
	return few.Map(all, func(test filter.Test) string { return tuple(names[test.Index], literal(test.Is), literal(test.Value)) })
}

func verdicts(set alike.VerdictSet) string {
	return tuple(list(few.Map(set.Parts, strconv.Itoa)), block("[", few.Map(set.Verdicts, func(verdict spec.Verdict) string {
		return tuple(literals(verdict.Left), literals(verdict.Right), map[bool]string{false: `"no"`, true: `"yes"`}[verdict.Yes])
	}), "]"))
}
