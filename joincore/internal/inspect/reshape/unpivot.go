package reshape

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// fewestHeaders is how many right columns a left one must name.
const fewestHeaders = 2

// unpivotings looks for a left column whose cells name columns of figures on the right.
// The join may well have matched every row, as when its key is only the account.
func (s *search) unpivotings() []proposal {
	right := s.Tables[spec.Right].Named
	headers := s.otherColumns(spec.Right)
	if s.told.Left.Matched == 0 {
		headers = s.ownColumns(spec.Right)
	}
	if !right.HasHeader() || len(headers) < fewestHeaders {
		return nil
	}
	byName := map[string]int{}
	for _, column := range headers {
		byName[strings.ToLower(strings.TrimSpace(right.Name(column)))] = column
	}
	for _, column := range s.ownColumns(spec.Left) {
		named := namedBy(s.head(spec.Left).cells(column), byName)
		if len(named) >= fewestHeaders && !slices.ContainsFunc(named, s.holdsText) {
			return s.unpivoting(column, named)
		}
	}
	return nil
}

// namedBy lists, in order, the columns that some cells name. It is nil unless at least half of them name one.
func namedBy(names cells, byName map[string]int) (named []int) {
	naming := 0
	for _, name := range names {
		if column, ok := byName[strings.ToLower(name)]; ok {
			named = append(named, column)
			naming++
		}
	}
	if 2*naming < len(names) {
		return nil
	}
	slices.Sort(named)
	return slices.Compact(named)
}

// holdsText is false of a right column of figures, which may have gaps such as N/A.
func (s *search) holdsText(column int) bool {
	return s.head(spec.Right).cells(column).mostly(func(cell string) bool {
		return !isAmount(cell) && !slices.Contains([]string{"N/A", "NA", "NULL", "..", ":", "-"}, strings.ToUpper(cell))
	})
}

func (s *search) unpivoting(column int, named []int) []proposal {
	right := s.Tables[spec.Right].Named
	kept := slices.DeleteFunc(s.ownColumns(spec.Right), func(other int) bool { return s.isTurned(other, named) })
	if len(kept) == 0 {
		return nil
	}
	step := spec.Options{Into: []string{s.freeName(spec.Right, s.Tables[spec.Left].Named.Name(column)), s.freeName(spec.Right, "value")}}
	if strings.EqualFold(step.Into[0], step.Into[1]) {
		step.Into[0] = s.freeName(spec.Right, "name")
	}
	for _, other := range kept {
		step.UnpivotExcept = append(step.UnpivotExcept, right.Ref(other))
	}
	pair := spec.KeyPair{Left: s.ref(spec.Left, column), Right: step.Into[0]}
	p := proposal{options: s.withKey(append(s.rowKey(column, kept), pair)), judge: s.judgeUnpivoting, examples: []report.Pair{}}
	var names []string
	for _, other := range named {
		names = append(names, strings.TrimSpace(right.Name(other)))
	}
	isInOtherCase := func(cell string) bool {
		return !slices.Contains(names, cell) && slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, cell) })
	}
	if slices.ContainsFunc(s.head(spec.Left).cells(column), isInOtherCase) {
		p.options.Rules = s.withRules(p.options.Rules, pair.Left, []spec.Rule{spec.IgnoreCase})
	}
	p.words = fmt.Sprintf("The right table has a column for each %s, such as %s and %s. Turn those columns into rows, so that each left row gets its own figure.",
		human.Quote(s.Tables[spec.Left].Named.Name(column)), human.Quote(names[0]), human.Quote(names[1]))
	p.remedy = spec.RemedyFor("Turn those columns into rows", &p.options, s.changed(&p.options)...)
	p.remedy.Before = []fault.Preparation{s.preparation(spec.Right, step)}
	return []proposal{p}
}

// isTurned is true of the named columns and their like: the figures that follow the first, and those before it that are named in its way.
func (s *search) isTurned(column int, named []int) bool {
	right := s.Tables[spec.Right].Named
	switch {
	case slices.Contains(named, column):
		return true
	case s.holdsText(column), s.told.Left.Matched > 0 && slices.Contains(s.keyColumns(spec.Right), column):
		return false
	}
	return column > named[0] || shapeOf(right.Name(column)) == shapeOf(right.Name(named[0]))
}

// shapeOf is the same for Jan and Feb, for USD and JPY, and for 2019 and 2020.
func shapeOf(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '0'
		case unicode.IsUpper(r):
			return 'A'
		case unicode.IsLetter(r):
			return 'a'
		}
		return r
	}, name)
}

// rowKey returns the pairs that find a left row its right one. Where the join's own found none, that is the pair which shares most values.
func (s *search) rowKey(naming int, kept []int) []spec.KeyPair {
	if s.told.Left.Matched > 0 {
		return slices.Clone(s.options.On)
	}
	var best []spec.KeyPair
	most := 0
	for _, other := range kept {
		values := s.head(spec.Right).cells(other).set()
		for _, column := range s.ownColumns(spec.Left) {
			shared := s.head(spec.Left).cells(column).count(func(cell string) bool { return values[strings.ToLower(cell)] })
			if strings.EqualFold(s.ref(spec.Left, column), s.ref(spec.Right, other)) {
				shared++
			}
			if column != naming && shared > most {
				best = []spec.KeyPair{{Left: s.ref(spec.Left, column), Right: s.ref(spec.Right, other)}}
				most = shared
			}
		}
	}
	return best
}

// judgeUnpivoting goes by counts alone, as the new key only adds to the old one. A pair is lost where its figure is missing.
func (s *search) judgeUnpivoting(p *proposal, tried *report.Step) (isWorth bool, loss string) {
	isByNearest := s.options.Condition().Kind != ""
	lost := s.told.Left.Matched - tried.Left.Matched
	// Only a table of one row needs no key for its rows.
	lacksRowKey := len(p.options.On) == 1 && !isByNearest && len(s.head(spec.Right).rows) > 1
	switch {
	case lacksRowKey || lost > tried.Left.Matched:
		return false, ""
	case lost > 0:
		return true, human.Count(lost, "row") + " would no longer match, as the right table has no such figure."
	case isByNearest:
		return true, "Where a figure is blank, a row would get the nearest one that is filled."
	case s.told.Left.Matched > 0 && s.told.Right.RepeatedKeys > 0:
		return true, "Of the right rows that share a key, those whose figure is blank would drop out."
	}
	return true, ""
}
