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

// tell reports on the whole. The plan and the trace are those of the first pass, and the hints those of the last.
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
	if none := p.contexts[last].Report.NoMatch; none != nil && told.Left.Matched == 0 {
		none.Remedy.Pass = last
		told.NoMatch = none
	}
}
