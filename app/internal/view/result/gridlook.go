package result

import (
	"cmp"
	"slices"
	"strconv"

	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// dressGrid tells the grid what the steps make of its columns and rows.
func (v *View) dressGrid(g *grid.Grid) {
	o, look := v.outcome(), &v.rows
	look.Menu = nil
	look.Follow = nil
	look.Lacking = v.lacking
	look.LackingClass = v.lackingClass
	look.IsMissing = func(column int, lacks []engine.StepSide) bool {
		isLacking := func(from engine.StepSide) bool { return slices.Contains(lacks, from) }
		return o.Picked == nil && len(lacks) > 0 && slices.ContainsFunc(o.Result.SidesOf(column), isLacking)
	}
	scores := o.ScoreColumns()
	look.IsSimilar = func(row *engine.Row) bool {
		isShort := func(column int) bool {
			score, err := strconv.ParseFloat(row.Cells[column], 64)
			return err == nil && score < 1
		}
		return o.Picked == nil && slices.ContainsFunc(scores, isShort)
	}
	if picked := o.Picked; picked != nil {
		look.Header = func(column int) (class, sorted string) {
			if g.Heading.Columns[column].Role == engine.ReasonRole {
				return "", ""
			}
			return picked.Side.String(), ""
		}
		return
	}
	look.Header = func(column int) (class, sorted string) {
		class, sorted = v.headerLook(o.IdentityOf(column))
		if newer, isFolded := g.FoldedInto(column); isFolded {
			newClass, newSorted := v.headerLook(o.IdentityOf(newer))
			return class + " " + newClass + " folded", cmp.Or(sorted, newSorted)
		}
		return class, sorted
	}
	if !v.bench.Runs.HasRows() {
		return
	}
	look.Menu = func(column int, at string) { v.openHeaderMenu(g, column, at) }
	if v.bench.HasResult() {
		look.Follow = v.how.ShowRow
	}
}

func (v *View) headerLook(column engine.Identity) (class, sorted string) {
	rows := v.bench.Rows()
	class = v.bench.Plan.SideOf(column)
	filters := func(s *plan.Step) bool {
		return slices.ContainsFunc(s.Where, func(test spec.Test) bool { return s.Meant[spec.Left][test.Column] == column })
	}
	if slices.ContainsFunc(rows.Steps(), filters) {
		class += " filtered"
	}
	if sort := rows.Latest(spec.SortStep); sort != nil {
		for _, by := range sort.Sort {
			if sort.Meant[spec.Left][by.Column] == column {
				sorted = map[bool]string{false: "ascending", true: "descending"}[by.Descending]
			}
		}
	}
	return class, sorted
}

// lackingClass tells a comparison's added and removed rows apart.
func (v *View) lackingClass(lacks []engine.StepSide) string {
	if last := lacks[len(lacks)-1]; v.outcome().Result.Report.Steps[last.Step].Compare != nil {
		return [2]string{spec.Added, spec.Removed}[last.Side]
	}
	return "unmatched"
}

func (v *View) lacking(lacks []engine.StepSide) string {
	steps := v.outcome().Result.Report.Steps
	return "No partner in " + human.List(lists.Map(lacks, func(lack engine.StepSide) string { return steps[lack.Step].Table(lack.Side).Name }))
}
