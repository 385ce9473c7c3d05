package into

import (
	"fmt"

	"mrjoin/joincore/internal/format/xlsx"
	"mrjoin/joincore/internal/format/xmledit"
	"mrjoin/joincore/internal/format/xmlzip"
	"mrjoin/joincore/internal/text/scan"
)

// slot is the place for one row's added cells in the sheet's text.
type slot struct {
	row int
	// start and end enclose the empty cells that give way, if there are any.
	start, end int
	// style is that of the neighbour.
	style int
}

// findSlots has one for each row of the zone that has cells. It refuses a cell there that holds anything.
func (s *sheet) findSlots(neighbour int) (slots []slot, _ error) {
	columnStyle := s.columns.style(neighbour)
	number := 0
	for row := range s.data.Children() {
		number = row.Index("r", number+1)
		if number-1 < s.zone.Top || number-1 > s.zone.Bottom || len(row.Content()) == 0 {
			continue
		}
		found := slot{row: number - 1, start: row.ContentStart(), end: row.ContentStart(), style: columnStyle}
		if xmlzip.IsTrue(row.Get("customFormat")) {
			found.style = row.Index("s", 0)
		}
		last, err := s.placeAmongCells(&found, row, neighbour)
		if err != nil {
			return nil, err
		}
		if len(row.Raw("spans")) > 0 {
			s.Set(row, "spans", fmt.Sprint("1:", max(last, s.zone.Right)+1))
		}
		slots = append(slots, found)
	}
	return slots, nil
}

// placeAmongCells returns the column of the row's last cell.
func (s *sheet) placeAmongCells(found *slot, row xmledit.Element, neighbour int) (last int, _ error) {
	column := -1
	for cell := range row.Children() {
		if !cell.Is("c") {
			continue
		}
		column++
		if reference := cell.Raw("r"); len(reference) > 0 {
			column = xlsx.ParseColumn(reference)
		}
		if column == neighbour {
			found.style = cell.Index("s", 0)
		}
		switch {
		case column < s.zone.Left:
			found.start = cell.End
			found.end = cell.End
		case column > s.zone.Right:
		case holdsAnything(cell):
			return 0, s.inTheWay("the cell", scan.Area{Top: found.row, Left: column, Bottom: found.row, Right: column})
		default:
			found.end = cell.End
		}
	}
	return column, nil
}

func holdsAnything(cell xmledit.Element) bool {
	for child := range cell.Children() {
		if !child.Is("v") || len(child.Content()) > 0 {
			return true
		}
	}
	return false
}
