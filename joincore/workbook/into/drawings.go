package into

import (
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/xmledit"
	"mrjoin/joincore/internal/format/xmlzip"
	"mrjoin/joincore/internal/text/scan"
)

// A drawing measures in EMU. A digit is taken to have the 7 pixels of Excel's usual font.
const (
	emuPerPoint = 12_700
	emuPerDigit = 7 * 9_525
)

// checkDrawings refuses a chart, a picture or a shape that would cover added cells.
func (s *sheet) checkDrawings() error {
	drawings, err := s.book.openRelated(s.book.tabPart, "drawing")
	if err != nil {
		return err
	}
	for _, drawing := range drawings {
		for _, kind := range []string{"twoCellAnchor", "oneCellAnchor", "absoluteAnchor"} {
			for _, anchor := range drawing.Root.All(kind) {
				if area := s.areaUnder(anchor); overlaps(area, s.zone) {
					return s.inTheWay(describeDrawing(anchor), area)
				}
			}
		}
	}
	return nil
}

func describeDrawing(anchor xmledit.Element) string {
	what := "the shape"
	switch {
	case anchor.All("chart") != nil:
		what = "the chart"
	case anchor.All("pic") != nil:
		what = "the picture"
	}
	if names := anchor.All("cNvPr"); names != nil && names[0].Get("name") != "" {
		what += " " + human.Quote(names[0].Get("name"))
	}
	return what
}

// areaUnder takes the rows below a drawing that states only its size to have the usual height.
func (s *sheet) areaUnder(anchor xmledit.Element) scan.Area {
	from := anchor.Child("from")
	area := scan.Area{Top: numberIn(from, "row"), Left: numberIn(from, "col")}
	if to := anchor.Child("to"); to.Exists() {
		// One that ends at a cell's edge does not cover that cell.
		area.Bottom = max(area.Top, numberIn(to, "row")+min(numberIn(to, "rowOff"), 1)-1)
		area.Right = max(area.Left, numberIn(to, "col")+min(numberIn(to, "colOff"), 1)-1)
		return area
	}
	x := float64(numberIn(from, "colOff")) + measure(anchor.Child("pos"), "x", 0)
	y := float64(numberIn(from, "rowOff")) + measure(anchor.Child("pos"), "y", 0)
	const excelsHeight = 15
	height := max(measure(s.section("sheetFormatPr"), "defaultRowHeight", excelsHeight), 1) * emuPerPoint
	return scan.Area{
		Top:    area.Top + int(y/height),
		Left:   s.columnAt(area.Left, x),
		Bottom: area.Top + int((y+measure(anchor.Child("ext"), "cy", 0)-1)/height),
		Right:  s.columnAt(area.Left, x+measure(anchor.Child("ext"), "cx", 0)-1),
	}
}

// columnAt returns the column that lies so far from another's left edge.
func (s *sheet) columnAt(column int, distance float64) int {
	for ; column < book.MaxColumns-1; column++ {
		distance -= s.columns.width(column) * emuPerDigit
		if distance < 0 {
			break
		}
	}
	return column
}

func numberIn(e xmledit.Element, child string) int {
	if number, ok := xmlzip.ParseIndex(e.Child(child).Content()); ok {
		return number
	}
	return 0
}
