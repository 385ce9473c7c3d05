package run

import (
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Count returns the number of rows that a node gave.
func (r *Run) Count(node *plan.Node) int64 {
	for node.Step != nil && node.Effect() == 0 {
		node = node.Inputs[0]
	}
	return r.counts[node]
}

// tellOfActions lists each step in the report of its stage.
func (r *Run) tellOfActions() {
	for node := range r.Root.All() {
		if node.Step == nil || r.IsEarlier(node) {
			continue
		}
		outcome := r.Outcome(node.Step.Stage)
		taken := node.Inputs[0]
		told := &outcome.Report
		if told.Actions == nil && node.Join() == nil {
			told.Left = report.Table{Name: taken.Label(), Rows: r.Count(taken)}
			if taken.Step == nil && !taken.Table.IsStored {
				told.Left.SkippedRows = r.Accounts[taken.Table.Number].Skipped
			}
		}
		if node.Join() != nil {
			for _, side := range spec.Sides {
				told.Table(side).IsMade = node.Inputs[side].Step != nil
			}
		}
		told.ResultRows = r.Count(node)
		told.Actions = append(told.Actions, report.Action{Kind: node.Step.Kind, RowsIn: r.Count(taken), RowsOut: told.ResultRows,
			Sentence: outcome.Sentences[node.Step.Kind]})
	}
}

// MayLack reports whether a join wrote rows that have no cells of one side.
func (r *Run) MayLack(joined *plan.Node, side spec.Side) bool {
	alone := side.Other()
	return joined.Step.How.KeepsUnmatched(alone) && r.Outcome(joined.Step.Stage).Report.Table(alone).Unmatched > 0
}

// Fillers lists the joins, of those that made a node's rows, that may have put their null text in place of a table's cells.
func (r *Run) Fillers(node *plan.Node, t *table.Table) (joins []*plan.Node) {
	for _, joined := range node.Joins() {
		for _, side := range spec.Sides {
			if r.MayLack(joined, side) && joined.Inputs[side].Has(t) {
				joins = append(joins, joined)
			}
		}
	}
	return joins
}
