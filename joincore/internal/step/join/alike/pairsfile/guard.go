package pairsfile

import (
	"slices"
	"strings"

	"mrjoin/joincore/internal/text/formula"
)

// A key that a spreadsheet would run is written after an apostrophe. A key may start with one of its own, so the
// line says in a further column that it has guards. That mark outlasts a spreadsheet's sorting and saving.
const (
	guardColumn = "guard"
	guardMark   = "apostrophe"

	apostrophe = string(formula.Guard)
)

// needsGuard includes a phone number such as +4930123, which would come back without its plus.
func needsGuard(cell string) bool {
	return strings.HasPrefix(cell, "+") || formula.NeedsGuard([]byte(cell))
}

// takesGuard is true for the cells of a marked line that get an apostrophe, and so for those that would look as if they had.
func takesGuard(cell string) bool { return needsGuard(strings.TrimLeft(cell, apostrophe)) }

// guarded returns a line's key cells as they are written, and its mark.
func guarded(cells []string) (written []string, mark string) {
	if !slices.ContainsFunc(cells, needsGuard) {
		return cells, ""
	}
	for _, cell := range cells {
		if takesGuard(cell) {
			cell = apostrophe + cell
		}
		written = append(written, cell)
	}
	return written, guardMark
}

// unguarded is the inverse, for one cell. It takes one whose guard a spreadsheet has dropped as it is.
func unguarded(cell, mark string) string {
	if strings.EqualFold(strings.TrimSpace(mark), guardMark) && takesGuard(cell) {
		return strings.TrimPrefix(cell, apostrophe)
	}
	return cell
}
