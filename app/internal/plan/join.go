package plan

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Key is a join's as it is in force, and where it came from.
type Key struct {
	// Passes has one at least.
	Passes []*Pass
	// Candidates ranks the pairs that could be the key. Suggested says that the first pass has the best, and not the user's.
	Candidates []report.Candidate
	Suggested  bool
	// Lost has the chosen key, if a suggestion stands in for it because a table lacks its columns.
	Lost []key.Pair
	// IsWholeRows says that a comparison has no key, as none is chosen or obvious.
	IsWholeRows bool
	// InDoubt says that the user should check it.
	InDoubt bool

	isAwaited bool
	// verdicts has the versions of those that are followed.
	verdicts []int64
}

// settleJoin reports whether the join has all that it needs to be planned.
func (s *Step) settleJoin(areTablesKnown bool) (isWhole bool) {
	if s.Right.Table == nil {
		s.Paused = lacksTable
	}
	if !areTablesKnown {
		return false
	}
	s.settleKey()
	s.followVerdicts()
	if !s.Key.IsWholeRows && slices.ContainsFunc(s.Key.Passes, func(pass *Pass) bool { return !pass.IsWhole() }) {
		return false
	}
	if !s.plan.isStrict() {
		s.pauseIdleChoices()
	}
	if s.How.Filters() {
		s.InForce.Select = lists.Only(s.InForce.Select, func(selector string) bool {
			side, ref, _ := spec.CutSide(selector)
			return side == spec.Left || ref == "*"
		})
	}
	return true
}

// settleKey keeps a chosen key that still fits, and otherwise takes the best suggestion.
func (s *Step) settleKey() {
	var isAnswered bool
	// Suggestions are asked for once for each two tables, whatever is chosen for their join.
	s.Key.Candidates, isAnswered = s.plan.answers.Suggest(s.JobWith(spec.Options{}))
	// Neither a recipe's key nor one of several passes is replaced: the fault says what is missing.
	if len(s.FirstPass().Pairs) > 0 && (s.keyFits() || s.plan.isStrict() || s.HasPasses()) {
		return
	}
	s.Key.Lost = s.FirstPass().Pairs
	s.Key.isAwaited = !isAnswered
	key.Drop(&s.InForce)
	s.Key.IsWholeRows = isAnswered && s.Key.Lost == nil && Comparison{s}.goesByWholeRows()
	if len(s.Key.Candidates) > 0 && !s.Key.IsWholeRows {
		s.InForce.On = []spec.KeyPair{s.Key.Candidates[0].Pair}
		s.Key.Suggested = true
	}
	s.Key.InDoubt = s.Key.Suggested && (s.Key.Lost != nil || !report.Obvious(s.Key.Candidates))
	s.readPasses(nil)
}

func (s *Step) keyFits() bool {
	for _, pair := range s.Key.Pairs() {
		for _, side := range spec.Sides {
			lacks := func(ref string) bool { return ref != "" && !s.IsCombined(side, ref) && s.In[side].Index(ref) < 0 }
			if slices.ContainsFunc(pair.Of(side), lacks) {
				return false
			}
		}
	}
	return true
}

// WithKeysSettled returns the document with each suggested key chosen, so that another table cannot move it.
func (p *Plan) WithKeysSettled() *document.Document {
	d := p.Document.Clone()
	for _, join := range p.Joins() {
		if chosen := d.Step(join.ID); join.Key.Suggested {
			first := key.PassesOf(&chosen.Options, chosen.Layouts)[0]
			chosen.Layouts = []key.Layout{{Confidence: cmp.Or(first.Confidence, first.Layout.Confidence)}}
			key.Drop(&chosen.Options)
			chosen.On = join.InForce.On
			chosen.IsGuess = join.Key.InDoubt
		}
	}
	return d
}

// pauseIdleChoices leaves out those for columns that are not there, or are not compared.
func (s *Step) pauseIdleChoices() {
	o := &s.InForce
	o.Ignore = lists.Only(o.Ignore, func(ref string) bool { return max(s.In[spec.Left].Index(ref), s.In[spec.Right].Index(ref)) >= 0 })
	o.Rules = lists.Only(o.Rules, func(given spec.PairRules) bool { return s.isForKey(given) || s.compares(given.Column) })
	if o.Changed != "" && !s.compares(o.Changed) {
		o.Changed = ""
	}
	if present := lists.Only(o.Select, s.canSelect); present != nil {
		o.Select = present
	}
}

func (s *Step) canSelect(selector string) bool {
	side, ref, _ := spec.CutSide(selector)
	return ref == "*" || s.In[side].Index(ref) >= 0 || s.IsCombined(side, ref)
}

func (s *Step) isForKey(given spec.PairRules) bool {
	return key.NamesLeft(s.FirstPass().Pairs, s.In[spec.Left], given.Column)
}

// IsCombined reports whether ref names one of a side's combined columns, which no heading has.
func (s *Step) IsCombined(side spec.Side, ref string) bool {
	return engine.NamesCombined(&s.Options, side, ref)
}

// IsPlain reports whether only the equal keys of one pass match.
func (s *Step) IsPlain() bool {
	isInexact := func(pair key.Pair) bool { return pair.Is != key.Equal }
	return s.InForce.Pairs == nil && !s.HasPasses() && !s.Key.IsWholeRows && !slices.ContainsFunc(s.Key.Pairs(), isInexact)
}

// RatingJob returns the job whose last join has only the choices that bear on its match rate.
func (s *Step) RatingJob() *Job {
	o := &s.InForce
	return s.JobWith(spec.Options{On: o.On, Keys: o.Keys, Rules: lists.Only(o.Rules, s.isForKey), LeftCombine: o.LeftCombine, RightCombine: o.RightCombine,
		BlankKeys: o.BlankKeys, MatchBlank: o.MatchBlank, DateOrder: o.DateOrder, Decimal: o.Decimal})
}

// KindOf says what a pair's values seem to be, by the first cells of its left column.
func (s *Step) KindOf(pair key.Pair) report.ValueKind {
	cells, _ := s.firstCells(spec.Left, pair.Left)
	return engine.KindOf(cells)
}

func (s *Step) firstCells(side spec.Side, ref string) ([]string, *Branch) {
	refs := []string{ref}
	for _, combination := range s.Combinations(side) {
		if combination.Name == ref {
			refs = combination.Columns
		}
	}
	return s.plan.FirstCells(s.In[side], refs...)
}

// Sample is a real cell, and what it is compared as. It has two forms where its column's notation is still open.
type Sample struct {
	Cell  string
	Forms []string
}

// Samples shows rules at work on a few of a column's first cells: those that they change, if there are any.
func (s *Step) Samples(side spec.Side, ref string, rules []spec.Rule) []Sample {
	const shown = 3
	cells, from := s.firstCells(side, ref)
	options := s.InForce
	if from != nil && len(from.Table.Files) > 0 {
		reading := from.Table.Of(from.Table.MemberName(from.Table.Files[0]))
		options.Decimal = cmp.Or(reading.Decimal, options.Decimal)
		options.DateOrder = cmp.Or(reading.DateOrder, options.DateOrder)
	}
	var altered, same []Sample
	for i, forms := range engine.ComparedForms(cells, rules, &options) {
		switch sample := (Sample{cells[i], forms}); {
		case strings.TrimSpace(sample.Cell) == "" || slices.Contains(cells[:i], sample.Cell):
		case slices.Equal(forms, cells[i:i+1]):
			same = append(same, sample)
		default:
			altered = append(altered, sample)
		}
	}
	all := append(altered, same...)
	return all[:min(len(all), shown)]
}

// Columns lists those of one side. While a table is read again, they are the last known.
func (s *Step) Columns(side spec.Side) []engine.Column {
	if s.In[side] != nil {
		return s.In[side].Columns
	}
	if rows := s.Input(side); rows.IsAsRead() && rows.Branch.Look.Preview != nil {
		return rows.Branch.Look.Preview.Columns
	}
	return nil
}
