package join

import (
	"fmt"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// takeRemarks makes those of a pass the join's, unless an earlier pass has made the same.
func (p *passing) takeRemarks(number int) {
	log := &p.contexts[number].Log
	for _, note := range log.Notes {
		if !slices.Contains(p.Notes, note) {
			p.Notes = append(p.Notes, note)
		}
	}
	for _, warning := range log.Warnings {
		isSame := func(earlier fault.Warning) bool { return earlier.Text == warning.Text }
		if slices.ContainsFunc(p.Warnings, isSame) {
			continue
		}
		for i := range warning.Remedies {
			warning.Remedies[i].Pass = number
		}
		if number > 0 {
			warning.Text = fmt.Sprintf("Pass %d: %s", number+1, warning.Text)
		}
		p.Warnings = append(p.Warnings, warning)
	}
}

// tell reports on the whole. The plan and the trace are those of the first pass.
func (p *passing) tell(whole *Finished) {
	first, last := p.contexts[0], len(p.contexts)-1
	p.Trace = first.Trace
	told := &p.Report
	*told = report.Step{Plan: first.Report.Plan, JoinedRows: whole.Rows, NearMisses: p.contexts[last].Report.NearMisses}
	told.Plan.How = p.Options.How
	for i := range told.NearMisses {
		told.NearMisses[i].Remedy.Pass = last
	}
	for _, side := range spec.Sides {
		all := first.Report.Table(side)
		counts := report.Table{Name: all.Name, Rows: all.Rows, SkippedRows: all.SkippedRows, FilteredRows: all.FilteredRows}
		for _, marks := range p.marks[side] {
			counts.Matched += marks.Matched.Marked
		}
		counts.Unmatched = counts.Rows - counts.Matched
		*told.Table(side) = counts
	}
	for _, c := range p.contexts {
		own := &c.Report
		own.Plan.How = p.Options.How
		told.Passes = append(told.Passes, report.Pass{Left: own.Left, Right: own.Right, Plan: own.Plan})
		told.ExtraRows += own.ExtraRows
		told.Counters.Add(own.Counters)
		if told.Similar == nil {
			told.Similar = own.Similar
		}
	}
	for number := 0; number < last && told.Left.Unmatched > 0; number++ {
		told.NearMisses = append(told.NearMisses, p.hintsAsPasses(number, told.Left.Unmatched)...)
	}
	if none := p.contexts[last].Report.NoMatch; none != nil && told.Left.Matched == 0 {
		none.Remedy.Pass = last
		told.NoMatch = none
	}
}

// hintsAsPasses turns those of an earlier pass into further passes, as a change to that one could take rows from the later ones.
func (p *passing) hintsAsPasses(number int, unmatched int64) (hints []report.NearMiss) {
	for _, hint := range p.contexts[number].Report.NearMisses {
		changed := p.step.passes[number].options.OnlyPass()
		changed.On = p.step.passes[number].on
		if hint.DateOrder != "" || hint.Decimal != "" || changed.Apply(hint.Remedy) != nil {
			continue
		}
		added := changed.Passes()[len(changed.Or)].OnlyPass()
		isThere := func(known pass) bool { return slices.Equal(new(known.options.OnlyPass()).Args(), added.Args()) }
		if slices.ContainsFunc(p.step.passes, isThere) {
			continue
		}
		hint.Keys = min(hint.Keys, unmatched)
		hint.AtMost = true
		hint.IsPass = true
		hint.Remedy = spec.NewPass("Match the rest that way", &added)
		hints = append(hints, hint)
	}
	return hints
}
