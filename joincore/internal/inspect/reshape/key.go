package reshape

import (
	"slices"
	"strconv"

	"mrjoin/joincore/spec"
)

// keyColumns lists those of one side, pair by pair. A combined one comes after the table's own.
func (s *search) keyColumns(side spec.Side) []int { return s.Tables[side].Key.AllColumns() }

// ownColumns lists those that a step before the join can name.
func (s *search) ownColumns(side spec.Side) (columns []int) {
	t := s.Tables[side]
	for column := t.Margin; column < t.Shown(); column++ {
		columns = append(columns, column)
	}
	return columns
}

// otherColumns lists those that are not in the key.
func (s *search) otherColumns(side spec.Side) []int {
	return slices.DeleteFunc(s.ownColumns(side), func(column int) bool { return slices.Contains(s.keyColumns(side), column) })
}

func (s *search) ref(side spec.Side, column int) string { return s.Tables[side].Named.Ref(column) }

// freeName numbers a name that a table has already.
func (s *search) freeName(side spec.Side, wanted string) string {
	name := wanted
	for number := 2; s.Tables[side].Named.Has(name); number++ {
		name = wanted + " " + strconv.Itoa(number)
	}
	return name
}

// isFor reports whether some rules are those of a left column, which a step may have yet to make.
func (s *search) isFor(given spec.PairRules, ref string) bool {
	named := s.Tables[spec.Left].Named
	column, err := named.Find(given.Column)
	return given.Column == ref || err == nil && named.Ref(column) == ref
}

// ownRules returns those that a left column has for itself, or nil.
func (s *search) ownRules(ref string) []spec.Rule {
	for _, given := range s.options.Rules {
		if s.isFor(given, ref) {
			return given.Rules
		}
	}
	return nil
}

// withRules gives a left column other rules of its own, or for nil none.
func (s *search) withRules(all []spec.PairRules, ref string, rules []spec.Rule) []spec.PairRules {
	all = slices.DeleteFunc(slices.Clone(all), func(given spec.PairRules) bool { return s.isFor(given, ref) })
	if rules == nil {
		return all
	}
	return append(all, spec.PairRules{Column: ref, Rules: rules})
}

// withKey returns the join's options under another key, without the rules and the combined columns that only the old one used.
func (s *search) withKey(on []spec.KeyPair) spec.Options {
	o := s.options
	o.On = on
	o.Rules = nil
	o.LeftCombine = nil
	o.RightCombine = nil
	for _, pair := range on {
		o.Rules = s.withRules(o.Rules, pair.Left, s.ownRules(pair.Left))
	}
	for _, combined := range s.options.LeftCombine {
		if slices.ContainsFunc(on, func(pair spec.KeyPair) bool { return pair.Left == combined.Name }) {
			o.LeftCombine = append(o.LeftCombine, combined)
		}
	}
	for _, combined := range s.options.RightCombine {
		if slices.ContainsFunc(on, func(pair spec.KeyPair) bool { return pair.Right == combined.Name }) {
			o.RightCombine = append(o.RightCombine, combined)
		}
	}
	return o
}
