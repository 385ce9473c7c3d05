package grid

import (
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// fold shows the two versions of a compared column as one, in the old one's place.
func (g *Grid) fold() {
	g.Shown, g.newOf = g.Kept, map[int]int{}
	if g.Unfolded {
		return
	}
	isKept, isFolded := map[int]bool{}, map[int]bool{}
	for _, column := range g.Kept {
		isKept[column] = true
	}
	for _, v := range g.result.Versions() {
		if isKept[v.Old] && isKept[v.New] {
			g.newOf[v.Old], isFolded[v.New] = v.New, true
		}
	}
	g.Shown = slices.DeleteFunc(slices.Clone(g.Kept), func(column int) bool { return isFolded[column] })
}

// CanFold reports whether the rows are a comparison's.
func (g *Grid) CanFold() bool { return g.result.Versions() != nil }

// Unfold gives each version a column of its own, as a download has, or takes that back.
func (g *Grid) Unfold(on bool) {
	g.Unfolded, g.measures = on, nil
	g.Show(g.Kept, g.Key)
}

// FoldedInto returns the new version that a shown column stands for too.
func (g *Grid) FoldedInto(column int) (newer int, ok bool) {
	newer, ok = g.newOf[column]
	return newer, ok
}

// HasChanged reports whether a cell is one of two versions that differ.
func HasChanged(row *engine.Row, column int) bool {
	return slices.ContainsFunc(row.Changed, func(v engine.Versions) bool { return v.Old == column || v.New == column })
}

// Text is a cell's full value. A folded one has both versions if they differ, and else the one that there is.
func (g *Grid) Text(row *engine.Row, column int) string {
	newer, isFolded := g.newOf[column]
	onlyNew := engine.StepSide{Step: g.result.ComparedIn(), Side: spec.Left}
	switch {
	case isFolded && HasChanged(row, column):
		return row.Cells[column] + changeArrow + row.Cells[newer]
	case isFolded && slices.Contains(row.Lacks, onlyNew):
		return row.Cells[newer]
	}
	return row.Cells[column]
}

const changeArrow = " → "

func (g *Grid) texts(row *engine.Row) []string {
	texts := slices.Clone(row.Cells)
	for column := range g.newOf {
		texts[column] = g.Text(row, column)
	}
	return texts
}

// Display is what a cell shows: a workbook's value as its sheet had it. The full value takes its
// place where the format would hide a change, or what a search has found.
func (g *Grid) Display(row *engine.Row, column int) string {
	text, sought := g.Text(row, column), strings.ToLower(g.Sought())
	if HasChanged(row, column) {
		return text
	}
	if newer, isFolded := g.newOf[column]; isFolded && text != row.Cells[column] {
		column = newer
	}
	shown := g.result.Show(column, text)
	if sought != "" && strings.Contains(strings.ToLower(text), sought) && !strings.Contains(strings.ToLower(shown), sought) {
		return text
	}
	return shown
}
