package grid

import (
	"context"
	"strings"

	"mrjoin/joincore/human"
)

// The header's row, and the column of row numbers.
const (
	HeaderRow    = -1
	NumberColumn = -1
)

// maxCopy is the most cells that go to the clipboard at once.
const maxCopy = 200_000

// TooMuchToCopy is what Copy says in place of more.
var TooMuchToCopy = "That is too much to copy: the limit is " + human.Count(maxCopy, "cell") + ". Download the rows instead."

// Cell is a place in the grid. Column counts the shown columns.
type Cell struct {
	Row    int64
	Column int
}

// Selection is the block of cells between the cursor and where the selecting began.
type Selection struct {
	Cursor Cell

	anchor Cell
}

// Corners returns the first and the last cell of the block.
func (s *Selection) Corners() (first, last Cell) {
	return Cell{min(s.Cursor.Row, s.anchor.Row), min(s.Cursor.Column, s.anchor.Column)},
		Cell{max(s.Cursor.Row, s.anchor.Row), max(s.Cursor.Column, s.anchor.Column)}
}

// IsBlock reports whether more than the cursor's cell is selected.
func (s *Selection) IsBlock() bool { return s.Cursor != s.anchor }

// Has reports whether a cell is selected.
func (s *Selection) Has(cell Cell) bool {
	first, last := s.Corners()
	return cell.Row >= first.Row && cell.Row <= last.Row && cell.Column >= first.Column && cell.Column <= last.Column
}

func (g *Grid) inside(cell Cell) Cell {
	return Cell{max(min(cell.Row, g.Len()-1), HeaderRow), max(min(cell.Column, len(g.Shown)-1), NumberColumn)}
}

func (g *Grid) keepSelectionInside() { g.Cursor, g.anchor = g.inside(g.Cursor), g.inside(g.anchor) }

// Select moves the cursor to a cell, or as near as it can be. With extend, the block grows to it.
func (g *Grid) Select(cell Cell, extend bool) {
	g.Cursor = g.inside(cell)
	if !extend {
		g.anchor = g.Cursor
	}
}

// Move is Select, and brings the cursor into view.
func (g *Grid) Move(cell Cell, extend bool) {
	g.Select(cell, extend)
	g.opening = nil
	g.reveal(g.Cursor.Column)
	if row := max(g.Cursor.Row, 0); row < g.First || row >= g.First+g.InView() {
		g.Go(min(max(g.First, row-g.InView()+1), row))
	}
}

// SelectAll selects every cell, and the header.
func (g *Grid) SelectAll() {
	g.anchor, g.Cursor = g.inside(Cell{g.Len(), len(g.Shown)}), Cell{HeaderRow, 0}
}

// Copy hands over the selected cells as a spreadsheet takes them, and a sentence on that.
func (g *Grid) Copy(done func(cells, news string)) {
	g.copying.Stop()
	// A search may have found fewer rows than the cursor's.
	g.keepSelectionInside()
	first, last := g.Corners()
	if last.Column == NumberColumn {
		last.Column = len(g.Shown) - 1
	}
	columns := g.Shown[max(first.Column, 0) : last.Column+1]
	from := max(first.Row, 0)
	count := last.Row + 1 - from
	// Whole rows are read for it, so a column of a very wide table counts for more.
	if count*int64(max(len(columns), len(g.Heading.Columns)/20)) > maxCopy {
		done("", TooMuchToCopy)
		return
	}
	var rows [][]string
	if first.Row == HeaderRow {
		var names []string
		for _, column := range g.Heading.Columns {
			names = append(names, column.Name)
		}
		rows = append(rows, names)
	}
	// Browsers open the clipboard only just after a key is pressed, so rows at hand are not read again.
	if count == 0 || g.Row(from) != nil && g.Row(last.Row) != nil {
		for place := range count {
			rows = append(rows, g.texts(g.Row(from+place)))
		}
		done(asBlock(rows, columns))
		return
	}
	read := g.reader()
	g.copying.Start(g.host, func(ctx context.Context) (keep, drop func()) {
		window, err := read(ctx, from, int(count))
		if err != nil {
			return func() { g.fail(err) }, nil
		}
		return func() {
			for i := range window {
				rows = append(rows, g.texts(&window[i]))
			}
			done(asBlock(rows, columns))
		}, nil
	})
}

// asBlock puts tabs between cells. One cell alone, which the user has just seen, is left as it is.
func asBlock(rows [][]string, columns []int) (cells, news string) {
	news = "Copied " + human.Count(len(rows)*len(columns), "cell") + "."
	if len(rows)*len(columns) == 1 {
		return rows[0][columns[0]], news
	}
	var lines []string
	guarded := 0
	for _, row := range rows {
		line := make([]string, len(columns))
		for i, column := range columns {
			cell := row[column]
			if len(cell) > 1 && strings.ContainsRune("=+-@", rune(cell[0])) && !IsNumber(cell) {
				cell, guarded = "'"+cell, guarded+1
			}
			if strings.ContainsAny(cell, "\t\r\n\"") {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			line[i] = cell
		}
		lines = append(lines, strings.Join(line, "\t"))
	}
	if guarded > 0 {
		news += " A spreadsheet would take " + human.Number(guarded) + " for a formula, so there is a ' in front."
	}
	return strings.Join(lines, "\n"), news
}
