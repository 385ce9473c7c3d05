package join

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/join/hint"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/respelled"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// mostRuleHints leaves the columns with the fewest such changes to the next run.
const mostRuleHints = 5

// fewestStamped is how many pairs it takes to call a column that changed in all of them a stamp.
const fewestStamped = 10

// adviseOnChanges tells of the changes that may be none. spellings has an entry for each compared column.
func (s *Step) adviseOnChanges(log *remark.Log, told *report.Step, spellings []respelled.Findings) {
	columns := told.Compare.Columns
	explained := slices.DeleteFunc(table.Every(len(columns)), func(i int) bool { return spellings[i].Best().Count == 0 })
	few.Sort(explained, func(a, b int) int { return cmp.Compare(spellings[b].Best().Count, spellings[a].Best().Count) })
	for _, i := range explained[:min(len(explained), mostRuleHints)] {
		s.adviseRules(log, i, &columns[i], spellings[i].Best())
	}

	inEveryPair := slices.DeleteFunc(table.Every(len(columns)), func(i int) bool { return columns[i].Changed < told.Left.Matched })
	if told.Left.Matched < fewestStamped || len(inEveryPair) == len(columns) || s.options.Changed != "" {
		return
	}
	var stamps []string
	without := &spec.Options{Ignore: slices.Clone(s.options.Ignore)}
	for _, i := range inEveryPair {
		switch found := &spellings[i]; {
		case found.IsBeyondRules():
			stamps = append(stamps, columns[i].Name)
			without.Ignore = append(without.Ignore, columns[i].Ref)
		case found.SameDay && found.Best().Count == 0:
			log.Advise(spec.RemedyFor("Compare just the day", s.withRules(i, []spec.Rule{spec.Date}), "rule"),
				"All the rows that are in both tables differ in %s, some only in the time of day. If that is only a stamp, compare just its day.",
				human.Quote(columns[i].Name))
		}
	}
	if stamps != nil {
		log.Advise(spec.RemedyFor("Compare without "+human.List(stamps), without, "ignore"),
			"All the rows that are in both tables differ in %s. "+
				"If that is only a stamp, such as the day of the export, leave it out of the comparison.", human.List(stamps))
	}
}

func (s *Step) adviseRules(log *remark.Log, compared int, column *report.ComparedColumn, found respelled.Count) {
	var ignored []string
	for _, rule := range found.Rules() {
		ignored = append(ignored, hint.IgnoredBy(rule))
	}
	log.Advise(spec.RemedyFor("Overlook that in "+human.Quote(column.Name), s.withRules(compared, found.Rules()), "rule"),
		"%s of the %s in %s would be none if %s were ignored, such as %s to %s.",
		human.Number(found.Count), human.Count(column.Changed, "change"), human.Quote(column.Name),
		strings.Join(ignored, ", and also "), human.Quote(found.Example[spec.Left]), human.Quote(found.Example[spec.Right]))
}

// withRules returns the options that add some to those by which a column is compared, also where its kind brought them.
func (s *Step) withRules(compared int, added []spec.Rule) *spec.Options {
	named, plan := s.named[spec.Left], &s.inputs[spec.Left].Compared
	rules := slices.Concat(plan.Forms[compared].Rules, added)
	if slices.Contains(added, spec.Date) {
		rules = slices.DeleteFunc(rules, func(rule spec.Rule) bool { return rule == spec.Instant })
	}
	others := slices.DeleteFunc(slices.Clone(s.options.Rules), func(given spec.PairRules) bool {
		column, _ := named.Find(given.Column)
		return column == plan.Columns[compared]
	})
	return &spec.Options{Rules: append(others, spec.PairRules{Column: named.Ref(plan.Columns[compared]), Rules: rules})}
}
