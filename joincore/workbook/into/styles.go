package into

import (
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/xlsx"
	"mrjoin/joincore/internal/format/xmledit"
)

const scratchStyles = "xl/styles.xml"

// styles adds to those of the workbook. excelize works on a copy, from which only the new entries are taken.
type styles struct {
	document *xmledit.Document
	scratch  *excelize.File
	// own counts the workbook's styles.
	own     int
	numbers map[dress]int
}

// dress is a neighbour's style with another number format.
type dress struct {
	neighbour int
	code      string
	builtIn   int
	// isQuoted keeps text such as =1+1 from becoming a formula when it is edited.
	isQuoted bool
}

func openStyles(o *original) (*styles, error) {
	documents, err := o.openRelated(o.MainPart(), "styles")
	if err != nil {
		return nil, err
	}
	unfit := refuse(fault.Input, saveAsXLSX, "the workbook's styles are missing or cannot be added to")
	if len(documents) == 0 {
		return nil, unfit
	}
	s := &styles{document: documents[0], scratch: excelize.NewFile(), numbers: map[dress]int{}}
	s.scratch.Pkg.Store(scratchStyles, slices.Clone(s.document.Root.Bytes()))
	s.scratch.Styles = nil
	// Asking for a style has them read.
	if _, err := s.scratch.GetStyle(0); err != nil {
		return nil, unfit
	}
	s.own = len(s.scratch.Styles.CellXfs.Xf)
	if s.own != len(slices.Collect(s.document.Root.Child("cellXfs").Children())) {
		return nil, unfit
	}
	return s, nil
}

// like returns the number of the style for a cell beside one with another.
func (s *styles) like(neighbour int, cell *xlsx.Cell) (int, error) {
	if neighbour >= s.own {
		neighbour = 0
	}
	wanted := dress{neighbour, string(cell.Code), cell.BuiltIn, cell.LooksLikeFormula()}
	if number, isKnown := s.numbers[wanted]; isKnown {
		return number, nil
	}
	formatID, err := s.formatID(wanted)
	if err != nil {
		return 0, err
	}
	list := s.scratch.Styles.CellXfs
	const mostStyles = 64_000
	if len(list.Xf) >= mostStyles {
		return 0, refuse(fault.Limit, "", "the added cells would take the workbook past Excel's %s styles", human.Number(mostStyles))
	}
	style := list.Xf[neighbour]
	style.NumFmtID = &formatID
	style.ApplyNumberFormat = new(true)
	style.QuotePrefix = &wanted.isQuoted
	style.PivotButton = nil
	s.numbers[wanted] = len(list.Xf)
	list.Xf = append(list.Xf, style)
	return s.numbers[wanted], nil
}

func (s *styles) formatID(d dress) (int, error) {
	if d.builtIn != 0 || d.code == "" {
		return d.builtIn, nil
	}
	// excelize registers a format only along with a style, which is not wanted. It would also search all others for that.
	list := s.scratch.Styles.CellXfs
	all := list.Xf
	list.Xf = nil
	defer func() { list.Xf = all }()
	number, err := s.scratch.NewStyle(&excelize.Style{CustomNumFmt: &d.code})
	if err != nil {
		return 0, err
	}
	return *list.Xf[number].NumFmtID, nil
}

// save puts the new entries into the workbook.
func (s *styles) save() error {
	written, err := partOf(s.scratch, scratchStyles)
	if err != nil {
		return err
	}
	s.extend(written, "cellXfs")
	root := s.document.Root
	if root.Child("numFmts").Exists() {
		s.extend(written, "numFmts")
	} else {
		s.document.Replace(root.ContentStart(), root.ContentStart(), xmledit.Prefixed(written.Child("numFmts").Bytes(), root.Prefix()))
	}
	return nil
}

// extend appends to one of the workbook's lists what excelize has added to it.
func (s *styles) extend(written xmledit.Element, name string) {
	list := s.document.Root.Child(name)
	own := len(slices.Collect(list.Children()))
	all := slices.Collect(written.Child(name).Children())
	if len(all) <= own {
		return
	}
	var added strings.Builder
	for _, entry := range all[own:] {
		added.WriteString(xmledit.Prefixed(entry.Bytes(), list.Prefix()))
	}
	s.document.Set(list, "count", strconv.Itoa(len(all)))
	s.document.Append(list, added.String())
}
