package unpivot

import (
	"regexp"
	"slices"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/source/tidy"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

var yearOrQuarter = regexp.MustCompile(`(?i)^(FY ?)?(19|20)\d\d\b|\bQ[1-4]\b`)

func isPeriod(name string) bool {
	name = strings.TrimSpace(name)
	isDay := func(text string) bool {
		_, outcome := (&value.Notation{DateOrder: spec.DayFirst}).ReadMoment([]byte(text))
		return outcome == value.Read
	}
	return yearOrQuarter.MatchString(name) || isDay(name) || isDay("1 "+name+" 2001")
}

// Strays lists the names that are unlike the others: those of totals and, among months or years, any that is neither.
func Strays(names []string) (strays []string) {
	periods := len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isPeriod(name) }))
	for _, name := range names {
		if tidy.NamesTotal(name) || 2*periods > len(names) && !isPeriod(name) {
			strays = append(strays, name)
		}
	}
	if len(strays) == len(names) {
		return nil
	}
	return strays
}

// warnOfStrays is for the column that would be counted in any sum of the cells, such as a total.
func (s *Step) warnOfStrays(c *step.Context) {
	strays := Strays(s.Layout.Names)
	if strays == nil {
		return
	}
	staying := slices.Clone(c.Options.UnpivotExcept)
	for i, name := range s.Layout.Names {
		if slices.Contains(strays, name) {
			staying = append(staying, s.refs[i])
		}
	}
	_, cells := c.Options.UnpivotNames()
	c.Advise(spec.RemedyFor("Let such columns stay", &spec.Options{UnpivotExcept: staying}, "unpivot-except"),
		"%s became rows too, though unlike the other columns. A sum of %s would count those cells.", human.List(strays), human.Quote(cells))
}
