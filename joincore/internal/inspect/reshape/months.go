package reshape

import (
	"fmt"
	"slices"

	"mrjoin/joincore/internal/expr/syntax"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// months looks for a key of months, such as Jan-25, against days or against months in another spelling.
func (s *search) months() (proposals []proposal) {
	if s.Told == nil || s.told.Left.Matched > 0 || s.isMendedByRules() {
		return nil
	}
	for part := range s.options.On {
		var hasMonths bool
		areDated := true
		for _, side := range spec.Sides {
			column := s.keyColumns(side)[part]
			keys := s.head(side).cells(column)
			hasMonths = hasMonths || keys.all(isMonth)
			areDated = areDated && (keys.all(isMonth) || keys.all(isDay)) && slices.Contains(s.ownColumns(side), column)
		}
		if hasMonths && areDated {
			proposals = append(proposals, s.byMonth(part))
		}
	}
	return proposals
}

func isDay(cell string) bool {
	_, _, ok := value.CutDay([]byte(cell))
	return ok
}

func isMonth(cell string) bool {
	_, outcome := new(value.Notation).ReadMoment([]byte(cell))
	return outcome == value.Read && !isDay(cell)
}

func (s *search) byMonth(part int) proposal {
	var columns [2]int
	var added [2]spec.Addition
	for _, side := range spec.Sides {
		columns[side] = s.keyColumns(side)[part]
		formula := "TEXT(" + syntax.SpellColumn(s.ref(side, columns[side])) + `, "yyyy-mm")`
		added[side] = spec.Addition{Name: s.freeName(side, "Year and month"), Formula: formula}
	}
	on := slices.Clone(s.options.On)
	on[part] = spec.KeyPair{Left: added[spec.Left].Name, Right: added[spec.Right].Name}
	p := proposal{options: s.withKey(on), judge: func(*proposal, *report.Step) (bool, string) { return true, "" }}
	p.words = fmt.Sprintf("Both %s and %s tell a month, each in its own way. Write both as 2025-01, and join on that.",
		s.named(spec.Left, columns[spec.Left]), s.named(spec.Right, columns[spec.Right]))
	p.remedy = spec.RemedyFor("Match them by month", &p.options, s.changed(&p.options)...)
	for _, side := range spec.Sides {
		p.remedy.Before = append(p.remedy.Before, s.preparation(side, spec.Options{Add: []spec.Addition{added[side]}}))
	}
	return p
}
