package engine

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/spec"
)

// checkRowForRow names the first step after which the rows are no longer those of the first table, in their order.
func (r *Result) checkRowForRow() (first *fault.Error) {
	for node := r.run.Root; node.Step != nil; node = node.Inputs[0] {
		why, remedies := r.changeToRows(node)
		if why == "" {
			continue
		}
		first = fault.New(fault.Usage, "the workbook needs one result row for each of its own, in order, but %s", why).
			Try("Change that, or save just the rows.").Offer(remedies...).Offer(spec.JustTheRows()).InStep(node.Step.Stage)
	}
	return first
}

// changeToRows returns "" if a step gives one row for each, in their order.
func (r *Result) changeToRows(node *plan.Node) (why string, _ []fault.Remedy) {
	step := "the step " + human.Quote(string(node.Step.Kind))
	switch effect := node.Effect(); {
	case node.Join() != nil:
		return r.changeByJoin(node)
	case effect.Has(spec.Merges):
		return step + " makes one row of several", nil
	case effect.Has(spec.Multiplies):
		return step + " makes several rows of one", nil
	case effect.Has(spec.Reorders):
		return step + " changes their order", nil
	case effect.Has(spec.Drops):
		return step + " leaves rows out", nil
	}
	return "", nil
}

// changeByJoin goes by the run's counts. Once no row is lost, equal counts show that none is repeated.
func (r *Result) changeByJoin(node *plan.Node) (why string, _ []fault.Remedy) {
	step, left := node.Step, r.Report.Steps[node.Step.Stage].Left
	keepAll := []fault.Remedy{fault.Set("Keep just the rows of the first table", "how", string(spec.LeftJoin))}
	extra := r.run.Count(node) - left.Rows
	switch {
	case step.How == spec.Compare:
		return "a comparison lists changes", nil
	case step.How == spec.SemiJoin, step.How == spec.AntiJoin:
		return "the join only picks rows", keepAll
	case step.How == spec.RightJoin, step.How == spec.FullJoin:
		return "the join keeps the rows of the other table too", keepAll
	case step.How == spec.InnerJoin && left.Unmatched > 0:
		return "the join leaves out " + human.Count(left.Unmatched, "row") + " without a partner", keepAll
	case left.FilteredRows > 0:
		return "a test before the join leaves out " + human.Count(left.FilteredRows, "row"), nil
	case step.Order == spec.KeyOrder:
		return "the join puts them in the order of its key", []fault.Remedy{fault.Set("Keep the input order", "order", string(spec.InputOrder))}
	case extra != 0:
		return "rows with several partners make " + human.Count(extra, "more row"), r.Report.Steps[step.Stage].OneEach
	}
	return "", nil
}
