package engine

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

func (s *stage) guessKey(left, right *table.Columns) error {
	if combined := slices.Concat(s.Options.LeftCombine, s.Options.RightCombine); combined != nil {
		return fault.New(fault.Column, "there is a combined column %s, but no key is named", human.Quote(combined[0].Name)).
			Try("Say which column of the other table it is to match.").Offer(fault.Ask("Choose the key", "on"))
	}
	candidates, err := s.SuggestKeys()
	if err != nil {
		return err
	}
	pair, err := source.ObviousKey(candidates, left, right)
	if err != nil {
		return err
	}
	s.Options.On, s.keyIsGuessed = []spec.KeyPair{pair}, true
	s.Note("Joined on %s = %s, the one obvious pair of key columns.", human.Quote(pair.Left), human.Quote(pair.Right))
	return nil
}

// warnAboutKey tells of what may be wrong with the key of a stage that has run.
func (c *chain) warnAboutKey(s *stage) {
	if s.keyIsGuessed && s.Report.NoMatch != nil {
		pair := s.Options.On[0]
		s.Advise(fault.Ask("Choose the key", "on"), "The key %s = %s was guessed, and no row matched on it. If it is the wrong one, name another.",
			human.Quote(pair.Left), human.Quote(pair.Right))
	}
	for _, earlier := range c.stages[:s.Step] {
		isFilled := func(origin table.Origin) bool { return c.mayHaveFilled(earlier, origin.Table) }
		if null := *earlier.Options.Null; null != "" && s.Report.Left.Matched > 0 && slices.ContainsFunc(s.Join.LeftKeyOrigins(), isFilled) {
			earlier.Advise(fault.Set("Leave missing cells blank", "null", ""),
				"Missing cells got the text %s, and step %d may have taken that for a key. Blank cells would match nothing.", human.Quote(null), s.Step+1)
		}
	}
}

// mayHaveFilled reports whether a stage wrote rows that lack the cells of a table.
func (c *chain) mayHaveFilled(s *stage, t *table.Table) bool {
	// opened has the tables of the stage's left side, then its right one, and then those of later stages.
	position := slices.IndexFunc(c.opened, func(opened *source.Table) bool { return opened.Table == t })
	alone := spec.Right
	if position == s.Step+1 {
		alone = spec.Left
	}
	return position <= s.Step+1 && s.Options.How.KeepsUnmatched(alone) && s.Report.Table(alone).Unmatched > 0
}
