package workspace

import (
	"fmt"
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Plan is the state as it would run now.
type Plan struct {
	Joins  []PlannedJoin
	Places []*Table
	Spare  []*Table
	// Recipe says where the choices came from, if they were loaded.
	Recipe string

	// signature is the same for two plans that give the same rows.
	signature string
}

// PlannedJoin is one join of a plan, and what follows it.
type PlannedJoin struct {
	// Options are in force: they have the suggested key, and lack the choices that are paused.
	Options spec.Options
	// Tables has each side's columns. This and the other headings are nil while they are not known.
	Tables [2]*engine.Heading
	// Joined is what a filter and totals choose from, and Final what a sort and the column picker do.
	Joined, Final *engine.Heading
	// Pairs is the key in Options, and Key says where it came from.
	Pairs []Pair
	Key   Key
	// Fault is what a run would find wrong with the choices.
	Fault *fault.Error
	// Lines are the choices that are not the default, but for the key and the kind.
	Lines []Line

	// waiting says that a preview or a suggestion is on its way.
	waiting bool
	// unnamed is Joined before any column is renamed, and given is what the next join gets.
	unnamed, given *engine.Heading
	// values is what the condition's columns seem to hold.
	values report.ValueKind
	// sources are those of Final's columns.
	sources []source
	// lost are the hidden columns that Final lacks, and withheld its new ones that are hidden for that reason.
	lost     []string
	withheld []int
	// verdictIDs stand for Options.Pairs, and basis for the candidates of its similar keys.
	verdictIDs []int
	basis      string
}

// Last returns the join whose rows are the result.
func (p *Plan) Last() *PlannedJoin { return &p.Joins[len(p.Joins)-1] }

// Ready reports whether the job can run.
func (p *Plan) Ready() bool { return p.Last().given != nil }

// Waiting reports whether a table is still being read, or a key looked for.
func (p *Plan) Waiting() bool {
	return slices.ContainsFunc(p.Joins, func(planned PlannedJoin) bool { return planned.waiting })
}

// HasFilesOf reports whether another plan has the same files in the same places.
func (p *Plan) HasFilesOf(other *Plan) bool { return sameFiles(p.Places, other.Places) }

// Fault is the first that a run would find in the choices, or nil.
func (p *Plan) Fault() *fault.Error {
	for _, planned := range p.Joins {
		if planned.Fault != nil {
			return planned.Fault
		}
	}
	return nil
}

// job is the plan's first joins. It lacks the choice of a report, which is made when a file is saved and changes no row.
func (p *Plan) job(joins int) engine.Job {
	tables, steps := make([]engine.Table, joins+1), make([]spec.Options, joins)
	for i, table := range p.Places[:joins+1] {
		if table != nil {
			tables[i] = table.Table
		}
	}
	for i := range steps {
		steps[i] = p.Joins[i].Options
	}
	steps[0].WithReport = false
	return engine.Job{Left: tables[0], Right: tables[1], Then: tables[2:], Options: chained(steps)}
}

// sign spells the tables of a job's joins, and its choices.
func (p *Plan) sign(options spec.Options) string {
	var ids []int
	for _, table := range p.Places[:len(options.Then)+2] {
		if table != nil {
			ids = append(ids, table.id)
		}
	}
	for number := range len(options.Then) + 1 {
		if options.Step(number).Pairs != nil {
			ids = append(append(ids, -1-number), p.Joins[number].verdictIDs...)
		}
	}
	return fmt.Sprint(ids) + string(options.Recipe())
}

// derive also brings the names in the state's choices up to date, which is no change for the history.
func (w *Workspace) derive() Plan {
	w.state = w.state.clone()
	s := &w.state
	p := Plan{Places: s.Places, Spare: s.Spare, Recipe: s.Recipe, Joins: make([]PlannedJoin, len(s.Joins))}
	for number := range p.Joins {
		w.planJoin(&p, number)
		planned := &p.Joins[number]
		if planned.Fault != nil {
			planned.Fault = planned.Fault.InStep(number)
		}
		planned.Lines, planned.basis = linesOf(s, number, planned), p.basisOf(number)
	}
	whole := p.job(len(p.Joins)).Options
	whole.Step(len(p.Joins) - 1).Keep = nil
	p.signature = p.sign(whole)
	return p
}

func (w *Workspace) planJoin(p *Plan, number int) {
	planned, chosen := &p.Joins[number], &w.state.Joins[number]
	for _, side := range spec.Sides {
		if place := PlaceOf(number, side); place >= 0 {
			look := w.LookAt(place, "")
			planned.Tables[side] = look.heading
			planned.waiting = planned.waiting || look.Stale
		} else {
			planned.Tables[side] = p.Joins[number-1].given
		}
	}
	left := p.leftSources(number)
	if left != nil {
		chosen.follow(atLeftTable, planned.Tables[spec.Left], left)
	}
	if left != nil && number == 0 {
		// A table's own names cannot shift, and a key such as "1" must outlast a change of its header.
		chosen.meant[atLeftTable] = nil
	}
	planned.Options = w.state.stepOf(number)
	planned.Pairs = pairsOf(&planned.Options, chosen.Line, planned.Tables[spec.Left])
	if left == nil || planned.Tables[spec.Right] == nil {
		return
	}
	w.settleKey(p, number)
	planned.settleVerdicts(chosen.Verdicts)
	planned.values = engine.KindOf(w.firstCells(p, number, spec.Left, planned.Options.Condition().Left))
	// A recipe is a promise about the result, so none of its steps may be passed over.
	planned.outline(chosen, left, PlaceOf(number, spec.Right), p.Recipe != "")
}

// leftSources is nil while the columns of a join's left table are not known.
func (p *Plan) leftSources(number int) (sources []source) {
	left := p.Joins[number].Tables[spec.Left]
	if left == nil {
		return nil
	}
	if number == 0 {
		return tableSources(left, 0)
	}
	before := &p.Joins[number-1]
	for _, index := range before.Shown() {
		sources = append(sources, before.sources[index])
	}
	return sources
}
