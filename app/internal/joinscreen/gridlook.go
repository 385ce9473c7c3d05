//go:build js

package joinscreen

import (
	"cmp"
	"slices"
	"strconv"

	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// dressGrid tells the grid what the steps make of its columns and rows.
func (s *Screen) dressGrid(g *grid.Grid) {
	o, v := s.Outcome, &s.rows
	v.Menu, v.Follow, v.Lacking, v.LackingClass = nil, nil, s.lacking, s.lackingClass
	v.IsMissing = func(column int, lacks []engine.StepSide) bool {
		return s.HasResult() && slices.ContainsFunc(s.sourcesOf(g.Heading.Columns[column]), func(from engine.StepSide) bool { return slices.Contains(lacks, from) })
	}
	scores := s.ScoreColumns()
	v.IsSimilar = func(row *engine.Row) bool {
		isShort := func(column int) bool {
			score, err := strconv.ParseFloat(row.Cells[column], 64)
			return err == nil && score < 1
		}
		return o.Picked == nil && slices.ContainsFunc(scores, isShort)
	}
	if picked := o.Picked; picked != nil {
		v.Header = func(int) (class, sorted string) { return picked.Side.String(), "" }
		return
	}
	v.Header = func(column int) (class, sorted string) {
		class, sorted = s.headerLook(g.Heading.Columns[column])
		if newer, isFolded := g.FoldedInto(column); isFolded {
			newClass, newSorted := s.headerLook(g.Heading.Columns[newer])
			class, sorted = class+" "+newClass+" folded", cmp.Or(sorted, newSorted)
		}
		return class, sorted
	}
	if !s.HasResult() {
		return
	}
	v.Menu = func(column int, at string) { s.openHeaderMenu(g, column, at) }
	// The explorer waits for the first rows, which come first.
	if g.Row(g.First) != nil && s.exploring().FollowsRows() {
		v.Follow = func(row int64) {
			s.Show(workspace.HowView)
			s.exploring().FollowOutput(row)
			s.reveal = "#how-it-ran"
		}
	}
}

// sourcesOf follows a column of the result back through the joins, to the side that it came from in each.
func (s *Screen) sourcesOf(column engine.Column) (sources []engine.StepSide) {
	for number := len(s.Plan.Joins) - 1; number >= 0 && column.Index >= 0; number-- {
		planned := &s.Plan.Joins[number]
		left := planned.Tables[spec.Left]
		isKey := func(pair spec.KeyPair) bool { return left.Index(pair.Left) == column.Index }
		// A right row without a partner fills the left key with its own.
		if column.Side == spec.Left && planned.Options.How.KeepsUnmatched(spec.Right) && slices.ContainsFunc(planned.Options.On, isKey) {
			break
		}
		sources = append(sources, engine.StepSide{Step: number, Side: column.Side})
		if column.Side == spec.Right || left == nil || column.Index >= len(left.Columns) {
			break
		}
		column = left.Columns[column.Index]
	}
	return sources
}

func (s *Screen) headerLook(column engine.Column) (class, sorted string) {
	last := s.Plan.Last()
	// One that is worked out has neither side's colour.
	if column.Index >= 0 {
		class = column.Side.String()
	}
	if sources := s.sourcesOf(column); s.HasResult() && len(sources) > 0 {
		class = sources[len(sources)-1].Side.String()
	}
	if at := last.Joined.Index(column.Ref); slices.ContainsFunc(last.Options.Where, func(test spec.Test) bool { return last.Joined.Index(test.Column) == at }) && at >= 0 {
		class += " filtered"
	}
	for _, key := range last.Options.Sort {
		if at := last.Final.Index(column.Ref); at >= 0 && last.Final.Index(key.Column) == at {
			sorted = map[bool]string{false: "ascending", true: "descending"}[key.Descending]
		}
	}
	return class, sorted
}

// lackingClass tells a comparison's added and removed rows apart.
func (s *Screen) lackingClass(lacks []engine.StepSide) string {
	if last := lacks[len(lacks)-1]; s.Outcome.Step(last.Step).Compare != nil {
		return [2]string{spec.Added, spec.Removed}[last.Side]
	}
	return "unmatched"
}

func (s *Screen) lacking(lacks []engine.StepSide) string {
	var names []string
	for _, lack := range lacks {
		names = append(names, s.Outcome.Step(lack.Step).Table(lack.Side).Name)
	}
	return "No partner in " + human.List(names)
}
