package workspace

import (
	"fmt"
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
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
	Key           Key
	// Fault is what a run would find wrong with the choices.
	Fault *fault.Error
	// Lines are the choices that are not the default, but for the key and the kind.
	Lines []Line

	// waiting says that a preview or a suggestion is on its way.
	waiting bool
	// unnamed is Joined before any column is renamed, and given is what the next join gets.
	unnamed, given *engine.Heading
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

// job is the plan's first joins.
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
	return fmt.Sprint(ids) + string(options.Recipe())
}

func (w *Workspace) derive() Plan {
	s := &w.state
	p := Plan{Places: s.Places, Spare: s.Spare, Recipe: s.Recipe, Joins: make([]PlannedJoin, len(s.Joins))}
	for number := range p.Joins {
		planned := &p.Joins[number]
		planned.Options = s.stepOf(number)
		for _, side := range spec.Sides {
			if place := PlaceOf(number, side); place >= 0 {
				look := w.LookAt(place, "")
				planned.Tables[side], planned.waiting = look.heading, planned.waiting || look.Stale
			} else {
				planned.Tables[side] = p.Joins[number-1].given
			}
		}
		if planned.Tables[spec.Left] != nil && planned.Tables[spec.Right] != nil {
			w.settleKey(&p, number)
			// A recipe is a promise about the result, so none of its steps may be passed over.
			planned.outline(s.Joins[number].Seen, s.Recipe != "")
		}
		if planned.Fault != nil {
			planned.Fault.InStep(number)
		}
		planned.Lines = linesOf(s, number, planned)
	}
	whole := p.job(len(p.Joins)).Options
	whole.Step(len(p.Joins) - 1).Keep = nil
	p.signature = p.sign(whole)
	return p
}

// outline finds the columns at each point. Unless strict, it pauses a choice whose column is not there.
func (j *PlannedJoin) outline(seen []string, strict bool) {
	o := &j.Options
	if len(o.On) == 0 || j.waiting || slices.ContainsFunc(o.On, isHalf) {
		return
	}
	if o.How.Filters() {
		o.Select = only(o.Select, func(selector string) bool {
			side, ref, _ := spec.CutSide(selector)
			return side == spec.Left || ref == "*"
		})
	}
	// soFar gets the choices one point after another.
	soFar := *o
	soFar.Rename, soFar.Where, soFar.GroupBy, soFar.Totals, soFar.Sort, soFar.Keep = nil, nil, nil, nil, nil, nil
	reach := func(point **engine.Heading) bool {
		*point, j.Fault = j.Tables[spec.Left].Join(j.Tables[spec.Right], soFar)
		return j.Fault == nil
	}
	fits := func(point *engine.Heading, ref string) bool { return strict || point.Index(ref) >= 0 }
	if !reach(&j.unnamed) {
		return
	}

	o.Rename = only(o.Rename, func(r spec.Renaming) bool { return fits(j.unnamed, r.From) })
	soFar.Rename = o.Rename
	if !reach(&j.Joined) {
		return
	}

	o.Where = only(o.Where, func(test spec.Test) bool { return fits(j.Joined, test.Column) })
	if slices.ContainsFunc(totalledColumns(o), func(ref string) bool { return !fits(j.Joined, ref) }) {
		o.GroupBy, o.Totals = nil, nil
	}
	soFar.Where, soFar.GroupBy, soFar.Totals = o.Where, o.GroupBy, o.Totals
	if !reach(&j.Final) {
		return
	}

	o.Sort = only(o.Sort, func(key spec.SortKey) bool { return fits(j.Final, key.Column) })
	if seen != nil {
		o.Keep = arranged(j.Final, o.Keep, seen)
	}
	soFar.Sort, soFar.Keep = o.Sort, o.Keep
	reach(&j.given)
}

func totalledColumns(o *spec.Options) []string {
	refs := slices.Clone(o.GroupBy)
	for _, total := range o.Totals {
		if total.Column != "" {
			refs = append(refs, total.Column)
		}
	}
	return refs
}
