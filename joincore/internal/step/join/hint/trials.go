package hint

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/respelled"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Trial is other choices for the join, with all that a run under them would settle.
type Trial struct {
	Moves []move `json:",omitempty"`
	// DateOrder and Decimal are the answers that such a run would have to be given, if any.
	DateOrder spec.DateOrder `json:",omitempty"`
	Decimal   spec.Decimal   `json:",omitempty"`
	Keys      [2]keys.Spec
	Reach     partner.Reach `json:",omitzero"`

	options spec.Options
	// condition is set if it is new.
	condition *report.Condition
}

// includes reports whether t covers all the moves of another trial, and gives the answers that it gives.
func (t *Trial) includes(other *Trial) bool {
	lacks := func(wanted move) bool {
		return !slices.ContainsFunc(t.Moves, func(m move) bool { return m.covers(wanted) })
	}
	return !slices.ContainsFunc(other.Moves, lacks) && cmp.Or(other.DateOrder, t.DateOrder) == t.DateOrder && cmp.Or(other.Decimal, t.Decimal) == t.Decimal
}

// gates reports, of a trial that t includes, that a row which meets no key under t meets none there.
func (t *Trial) gates(other *Trial) bool {
	drops := slices.ContainsFunc(other.Keys[spec.Left].Forms, func(f keys.Form) bool { return f.Has(spec.IgnorePunctuation, spec.Digits) })
	return !slices.ContainsFunc(t.Moves, func(m move) bool {
		readsAnew := slices.Contains(keys.ValueRules, m.Rule) && (m.Rule != spec.Number || drops)
		return (readsAnew || m.isBold()) && !slices.Contains(other.Moves, m)
	})
}

func (t *Trial) isBold() bool { return slices.ContainsFunc(t.Moves, move.isBold) }

func (t *Trial) dropsMarks() bool {
	return slices.ContainsFunc(t.Moves, func(m move) bool { return m.Rule == spec.IgnorePunctuation || m.isBold() })
}

// altersFigure takes the cells of two keys that meet.
func (t *Trial) altersFigure(left, right []string) bool {
	return slices.ContainsFunc(textPartsOf(&t.Keys[spec.Left]), func(part int) bool { return respelled.AltersFigure(left[part], right[part]) })
}

func (t *Trial) isForSinglePairs() bool {
	return slices.ContainsFunc(t.Moves, func(m move) bool { return m.Part != sharedParts })
}

// mostTrials bounds the combinations. Moves that would pass it are tried alone.
const mostTrials = 48

// trials lists the other key rules under which a missed key could find a partner, each after those that it includes.
// Where rows are paired off, the rules in force come first: they find the keys whose partners were taken.
func (q *Question) trials(r *task.Runner) ([]Trial, error) {
	own, err := input.FindOwnRules(q.Options, q.Tables[spec.Left].Named)
	if err != nil {
		return nil, err
	}
	datesDiffer, err := q.datesMayDiffer(r)
	if err != nil {
		return nil, err
	}
	sets := combinations(q.moves(own, datesDiffer))
	if len(sets) == 1 {
		return nil, nil
	}
	if !q.pairsOff() {
		sets = sets[1:]
	}
	var trials []Trial
	for _, moves := range sets {
		trial := Trial{Moves: moves, Reach: q.Reach, options: q.optionsWith(moves)}
		if !q.planKeys(&trial) {
			continue
		}
		settled, err := q.settle(r, trial)
		if err != nil {
			return nil, err
		}
		trials = append(trials, settled...)
	}
	return trials, nil
}

func combinations(moves []move) [][]move {
	few.Sort(moves, func(a, b move) int { return rank(a.Rule) - rank(b.Rule) })
	sets := [][]move{nil}
	for _, m := range moves {
		for _, set := range sets {
			if (set == nil || len(sets) < mostTrials) && !slices.ContainsFunc(set, m.covers) {
				sets = append(sets, append(slices.Clone(set), m))
			}
		}
	}
	return sets
}

// optionsWith makes the moves. A pair that gets rules of its own starts from the shared ones.
func (q *Question) optionsWith(moves []move) spec.Options {
	options := *q.Options
	left := q.Tables[spec.Left]
	options.Rules = slices.Clone(options.Rules)
	for _, m := range moves {
		if m.Part == sharedParts {
			options.Keys = m.addTo(options.Keys)
		}
	}
	for _, m := range moves {
		if m.Part == sharedParts {
			continue
		}
		column := left.Key.AllColumns()[m.Part]
		at := ownRulesAt(options.Rules, left.Named, column)
		if at < 0 {
			shared := slices.DeleteFunc(slices.Clone(options.Keys), func(rule spec.Rule) bool {
				isIdle := !slices.Contains(q.Options.Keys, rule) && m.leavesIdle(rule)
				return isIdle || m.Part >= len(left.Key.Columns) && rule.IsForWholeCells()
			})
			at = len(options.Rules)
			options.Rules = append(options.Rules, spec.PairRules{Column: left.Named.Ref(column), Rules: shared})
		}
		options.Rules[at].Rules = m.addTo(options.Rules[at].Rules)
	}
	return options
}

func ownRulesAt(rules []spec.PairRules, left *table.Columns, column int) int {
	return slices.IndexFunc(rules, func(given spec.PairRules) bool {
		found, _ := left.Find(given.Column)
		return found == column
	})
}

// planKeys reports false if a run would refuse the trial's options.
func (q *Question) planKeys(t *Trial) bool {
	if _, err := t.options.Resolved(); err != nil {
		return false
	}
	named := [2]*table.Columns{q.Tables[spec.Left].Named, q.Tables[spec.Right].Named}
	own, err := input.FindOwnRules(&t.options, named[spec.Left])
	if err == nil {
		t.Keys, err = input.PlanKeys(&t.options, own, named)
	}
	return err == nil
}

// remedy puts a trial in force.
func (q *Question) remedy(t *Trial) fault.Remedy {
	var changed []string
	for _, option := range spec.AllOptions {
		if !slices.Equal(option.Get(&t.options), option.Get(q.Options)) {
			changed = append(changed, option.Name)
		}
	}
	if t.condition != nil {
		return spec.RemedyFor("Match that way", &t.options, changed...)
	}
	return spec.RemedyFor("Match them too", &t.options, changed...)
}

// ignoredBy says in words what a trial overlooks and the rules in force do not.
func (q *Question) ignoredBy(t *Trial) string {
	var ignored []string
	for _, m := range t.Moves {
		words := IgnoredBy(m.Rule)
		if left := q.Tables[spec.Left]; m.Part != sharedParts && len(q.textParts()) > 1 {
			words += " in " + human.Quote(left.Named.Name(left.Key.AllColumns()[m.Part]))
		}
		ignored = append(ignored, words)
	}
	return strings.Join(ignored, ", and also ")
}
