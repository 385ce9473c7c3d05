package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/formula"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// treeSample is a random tree, with steps in any order. Each choice is made by looking at the oracle's table so far.
type treeSample struct {
	chainSample
	maxRows, variety int
	// steps counts those so far, which keeps new names apart.
	steps  int
	tree   spec.Tree
	result relation
}

func newTreeSample(seed uint64, maxRows int) *treeSample {
	s := &treeSample{maxRows: maxRows}
	s.sample = &sample{Rand: rand.New(rand.NewPCG(seed, 5)), seed: seed}
	s.variety = 1 + s.IntN(maxRows)
	s.tree.Branch, s.result = s.branch(0)
	return s
}

func (s *treeSample) branch(depth int) (spec.Branch, relation) {
	source := s.newSource(s.maxRows, s.variety)
	s.sources = append(s.sources, source)
	branch, rows := spec.Branch{Table: spec.Source{Reading: source.reading}}, source.relation
	for count := s.IntN(6 - 2*depth); len(branch.Steps) < count || depth == 0 && branch.Steps == nil; {
		step := spec.Step{Kind: pick(s.sample, spec.AllStepTypes...).Kind}
		if step.Kind == spec.JoinStep && depth == 2 {
			continue
		}
		s.steps++
		rows = s.choose(&step, rows, depth)
		branch.Steps = append(branch.Steps, step)
	}
	return branch, rows
}

// choose fills in a step's options, and returns what it makes of the rows.
func (s *treeSample) choose(step *spec.Step, t relation, depth int) relation {
	o := &step.Options
	switch step.Kind {
	case spec.JoinStep:
		right, rows := s.branch(depth + 1)
		join := stepOracle{inputs: [2]relation{t, rows}}
		s.chooseJoin(&join, 3*s.maxRows)
		join.choices.RightPrefix = fmt.Sprint("r", s.steps, ".")
		join.options = join.choices
		step.Options, step.With = join.choices, &right
		return join.joinOracle.joined()
	case spec.RenameStep:
		o.Rename = []spec.Renaming{{From: s.anyColumn(t), To: fmt.Sprint("new,", s.steps)}}
		renamed := relation{names: slices.Clone(t.names), rows: t.rows}
		renamed.names[t.find(o.Rename[0].From)] = o.Rename[0].To
		return renamed
	case spec.UnpivotStep:
		return s.chooseUnpivoting(step, t)
	case spec.AddStep:
		return s.chooseFormula(o, t)
	case spec.FilterStep:
		for o.Where == nil {
			o.Where = s.tests(t)
		}
		return t.where(o.Where)
	case spec.DuplicatesStep:
		return s.chooseDuplicates(step, t)
	case spec.TotalsStep:
		for {
			*o = spec.Options{}
			s.chooseTotals(o, t)
			if dates, ok := s.columnWith(t, func(cells []string) bool { return kindOf(cells...) == report.Instants }); ok {
				o.Totals = append(o.Totals, spec.Total{Op: pick(s.sample, spec.Min, spec.Max), Column: dates})
			}
			if totalled, ok := t.totalled(o.GroupBy, o.Totals); ok {
				return totalled
			}
		}
	case spec.SortStep:
		o.Sort = []spec.SortKey{{Column: s.anyColumn(t), Descending: s.oneIn(2)}}
		return t.sorted(o.Sort)
	case spec.UniqueStep:
		o.Unique = pick(s.sample, []string{"*"}, []string{s.keyColumn(t)}, []string{s.keyColumn(t), s.anyColumn(t)})
		o.Keys = pick(s.sample, nil, []spec.Rule{spec.Exact}, []spec.Rule{spec.IgnoreCase})
		return t.firstOfEach(o)
	case spec.KeepStep:
		columns := s.Perm(len(t.names))
		for _, column := range columns[s.IntN(len(columns)):] {
			o.Keep = append(o.Keep, s.ref(t, column))
		}
		return t.kept(o.Keep)
	case spec.ReadStep:
		return t
	}
	panic("the oracle does not know the step " + step.Kind)
}

// chooseFormula adds a column's length or its copy, or puts that in the column's place.
func (s *treeSample) chooseFormula(o *spec.Options, t relation) relation {
	from := s.IntN(len(t.names))
	made := relation{names: append(slices.Clip(t.names), fmt.Sprint("made", s.steps))}
	isLength := s.oneIn(2)
	text := formula.Column(s.ref(t, from))
	if isLength {
		text = "LEN(" + text + ")"
	}
	place := len(t.names)
	if s.oneIn(3) && strings.HasPrefix(t.names[from], "made") {
		made.names, place = t.names, from
	}
	o.Add = []spec.Addition{{Name: made.names[place], Formula: text}}
	for _, row := range t.rows {
		cell := row[from]
		if isLength {
			cell = fmt.Sprint(utf8.RuneCountInString(cell))
		}
		made.rows = append(made.rows, slices.Concat(row[:place], []string{cell}, row[min(place+1, len(row)):]))
	}
	return made
}

// chooseUnpivoting turns one column, as the oracle reads all cells of a column in one notation.
func (s *treeSample) chooseUnpivoting(step *spec.Step, t relation) relation {
	if len(t.names) == 1 {
		step.Kind = spec.ReadStep
		return t
	}
	columns := s.Perm(len(t.names))
	for _, column := range columns[1:] {
		step.UnpivotExcept = append(step.UnpivotExcept, s.ref(t, column))
	}
	step.Into = []string{fmt.Sprint("name", s.steps), fmt.Sprint("value", s.steps)}
	staying := t.kept(step.UnpivotExcept)
	turned := relation{names: slices.Concat(staying.names, step.Into)}
	for i, row := range t.rows {
		if cell := row[columns[0]]; !isBlank(cell) {
			turned.rows = append(turned.rows, append(slices.Clip(staying.rows[i]), t.names[columns[0]], cell))
		}
	}
	return turned
}

// chooseDuplicates asks for certainty, so that only equal rows are grouped.
func (s *treeSample) chooseDuplicates(step *spec.Step, t relation) relation {
	if slices.Contains(t.names, spec.GroupColumn) {
		step.Kind = spec.ReadStep
		return t
	}
	step.Duplicates = pick(s.sample, []string{s.keyColumn(t)}, []string{s.keyColumn(t), s.anyColumn(t)})
	step.Confidence = "1"
	step.Keys = pick(s.sample, nil, []spec.Rule{spec.IgnoreCase})
	var columns []int
	for _, ref := range step.Duplicates {
		columns = append(columns, t.find(ref))
	}
	keyer := sample{options: spec.Options{Keys: step.Keys, MatchBlank: true}}
	firsts := map[string]int{}
	grouped := relation{names: append(slices.Clip(t.names), spec.GroupColumn)}
	for i, row := range t.rows {
		key, _ := keyer.key(row, columns)
		if firsts[key] == 0 || len(key) < len(columns) {
			firsts[key] = i + 1
		}
		grouped.rows = append(grouped.rows, append(slices.Clip(row), fmt.Sprint(firsts[key])))
	}
	return grouped
}

func (t relation) firstOfEach(o *spec.Options) relation {
	var columns []int
	for column := range t.names {
		if o.IsOnWholeRows() || slices.ContainsFunc(o.Unique, func(ref string) bool { return t.find(ref) == column }) {
			columns = append(columns, column)
		}
	}
	keyer, seen := sample{options: spec.Options{Keys: o.Keys, MatchBlank: true}}, map[string]bool{}
	t.rows = slices.DeleteFunc(slices.Clone(t.rows), func(row []string) bool {
		key, _ := keyer.key(row, columns)
		isRepeat := seen[key]
		seen[key] = len(key) >= len(columns)
		return isRepeat
	})
	return t
}

// job has the tree under a new random plan.
func (s *treeSample) job(r *rig) engine.Job {
	s.options = must(s.tree.Options())(r.t)
	s.options.Known = nil
	s.options.Strategy = pick(s.sample, spec.Auto, spec.ReduceSide)
	s.options.Reducers = pick(s.sample, 0, 0, 1, 3, 7)
	s.options.SplitSize = pick[int64](s.sample, 0, 0, 100, 300, 1000)
	var tables []engine.Table
	for i, source := range s.sources {
		tables = append(tables, r.table(fmt.Sprint("table", i), source.files...))
	}
	return engine.NewJob(s.options, tables...)
}
