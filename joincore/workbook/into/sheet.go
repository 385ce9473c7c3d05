package into

import (
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/xmledit"
	"mrjoin/joincore/internal/text/scan"
)

// sheet is the one that gets the columns.
type sheet struct {
	*xmledit.Document
	book *original
	// zone is the cells that they take.
	zone scan.Area
	// data has the rows, and sections all other children of the root.
	data     xmledit.Element
	sections []xmledit.Element
	columns  columns
}

func openSheet(o *original, zone scan.Area) (*sheet, error) {
	document, err := o.open(o.tabPart)
	if err != nil {
		return nil, err
	}
	s := &sheet{Document: document, book: o, zone: zone}
	for section := range document.Root.Children() {
		if section.Is("sheetData") {
			s.data = section
		} else {
			s.sections = append(s.sections, section)
		}
	}
	s.columns = readColumns(s.section("cols"), s.section("sheetFormatPr"))
	return s, nil
}

// section is Root.Child without another pass over the rows.
func (s *sheet) section(name string) xmledit.Element {
	for _, section := range s.sections {
		if section.Is(name) {
			return section
		}
	}
	return xmledit.Element{}
}

func sharesRows(a, b scan.Area) bool { return a.Top <= b.Bottom && b.Top <= a.Bottom }

func overlaps(a, b scan.Area) bool { return sharesRows(a, b) && a.Left <= b.Right && b.Left <= a.Right }

// nameOf returns a reference such as B7:C9.
func nameOf(area scan.Area) string {
	first, last := book.CellName(area.Left, area.Top+1), book.CellName(area.Right, area.Bottom+1)
	if first == last {
		return first
	}
	return first + ":" + last
}
