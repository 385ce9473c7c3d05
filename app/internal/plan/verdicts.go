package plan

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// FollowedVerdicts has the versions of those that are in force.
func (s *Step) FollowedVerdicts() []int64 { return s.Key.verdicts }

// judgedPairs are those that verdicts can be about.
func (s *Step) judgedPairs() []spec.KeyPair {
	if s.FindsDuplicates() {
		return lists.Map(s.Duplicates, func(ref string) spec.KeyPair { return spec.KeyPair{Left: ref, Right: ref} })
	}
	if slices.ContainsFunc(s.Judged().Pairs, key.Pair.IsCondition) {
		return nil
	}
	whole := lists.Only(s.Judged().Pairs, func(pair key.Pair) bool { return !pair.IsHalf() })
	return lists.Map(whole, func(pair key.Pair) spec.KeyPair { return spec.KeyPair{Left: pair.Left, Right: pair.Right} })
}

// partnerSide is that of the table in which the right keys of verdicts are.
func (s *Step) partnerSide() spec.Side {
	if s.Right == nil {
		return spec.Left
	}
	return spec.Right
}

func (s *Step) isSameOn(side spec.Side, a, b spec.KeyPair) bool {
	return key.SameColumn(s.In[min(side, s.partnerSide())], a.Of(side), b.Of(side))
}

// outside returns those of some pairs that are not among others.
func (s *Step) outside(some, others []spec.KeyPair) []spec.KeyPair {
	return lists.Only(some, func(pair spec.KeyPair) bool {
		return !slices.ContainsFunc(others, func(other spec.KeyPair) bool {
			return s.isSameOn(spec.Left, pair, other) && s.isSameOn(spec.Right, pair, other)
		})
	})
}

// follows reports whether verdicts on some columns can be followed under the step's key.
func (s *Step) follows(columns []spec.KeyPair) bool {
	return s.outside(columns, s.judgedPairs()) == nil
}

func (s *Step) followVerdicts() {
	var columns []spec.KeyPair
	isFollowed := false
	for _, given := range s.Verdicts {
		if !slices.Equal(given.Columns, columns) {
			columns = given.Columns
			isFollowed = s.follows(columns)
		}
		if isFollowed && given.Dropped == 0 {
			s.InForce.Pairs = append(s.InForce.Pairs, given.Pairs)
			s.Key.verdicts = append(s.Key.verdicts, given.Version)
		}
	}
}

func (s *Step) pairsInWords(columns []spec.KeyPair) string {
	if s.FindsDuplicates() {
		return lists.InWords(columns, ", ", func(pair spec.KeyPair) string { return key.ColumnInWords(pair.Left) })
	}
	return lists.InWords(columns, " and ", func(pair spec.KeyPair) string {
		return key.ColumnInWords(pair.Left) + " ≈ " + key.ColumnInWords(pair.Right)
	})
}

// VerdictLines has a line for the verdicts on each set of columns, and one for those that a reload has dropped.
func (s *Step) VerdictLines() (lines []Line) {
	for all := s.Verdicts; len(all) > 0; {
		first, count := all[0], 0
		isOther := func(other document.Verdicts) bool {
			return !slices.Equal(other.Columns, first.Columns) || (other.Dropped > 0) != (first.Dropped > 0)
		}
		for _, given := range all {
			if !isOther(given) {
				count += given.Count()
			}
		}
		line := Line{Text: "Follow " + human.Count(count, "verdict") + " on " + s.pairsInWords(first.Columns), IsVerdicts: true,
			Remove: func(d *document.Document) { d.Step(s.ID).Verdicts = lists.Only(s.Verdicts, isOther) }}
		switch {
		case first.Dropped > 0:
			line.Paused = "Not applied: they were too many to outlast the reload. Load their file again."
		case slices.ContainsFunc(s.Judged().Pairs, key.Pair.IsCondition):
			line.Paused = "Not applied: verdicts are for equal or similar keys."
		case !s.follows(first.Columns):
			line.Paused = "Not applied: those columns are no pair of the key now."
			if s.HasPasses() {
				line.Paused = "Not applied: verdicts are for pass " + human.Number(s.Judged().Index+1) + ", which has no such pair."
			} else if s.FindsDuplicates() {
				line.Paused = "Not applied: not all of those columns are compared now."
			}
			line.Offers = lists.Map(s.heirsOf(first.Columns), func(heirs []spec.KeyPair) Offer {
				move := func(d *document.Document) { d.Step(s.ID).MoveVerdicts(first.Columns, heirs) }
				return Offer{"Apply them to " + s.pairsInWords(heirs), move}
			})
		}
		lines = append(lines, line)
		all = lists.Only(all, isOther)
	}
	return lines
}

// heirsOf lists the ways in which pairs of the key can stand for those among some columns that it lacks.
func (s *Step) heirsOf(columns []spec.KeyPair) [][]spec.KeyPair {
	lacking := s.outside(columns, s.judgedPairs())
	free := s.outside(s.judgedPairs(), columns)
	replacing := func(heirs ...spec.KeyPair) []spec.KeyPair {
		return lists.Changed(columns, func(pair *spec.KeyPair) {
			if at := slices.Index(lacking, *pair); at >= 0 {
				*pair = heirs[at]
			}
		})
	}
	switch {
	case len(free) < len(lacking):
		return nil
	case len(lacking) == 1:
		return lists.Map(free, func(heir spec.KeyPair) []spec.KeyPair { return replacing(heir) })
	}
	// A pair that still has one of its columns is known by that, and the others go by their order.
	for i, old := range lacking {
		isAkin := func(pair spec.KeyPair) bool {
			return s.isSameOn(spec.Left, pair, old) || s.isSameOn(spec.Right, pair, old)
		}
		if at := slices.IndexFunc(free, isAkin); at >= 0 {
			heir := free[at]
			free[at] = free[i]
			free[i] = heir
		}
	}
	return [][]spec.KeyPair{replacing(free...)}
}
