package xlsx

import (
	"archive/zip"
	"cmp"
	"path"
	"strings"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/cellfmt"
	"mrjoin/joincore/internal/format/xmlzip"
)

// Workbook is an open workbook. Its methods may be called concurrently.
type Workbook struct {
	book.Tabs
	parts xmlzip.Archive
	// main names the part that lists the tabs.
	main string
	// tabParts names the part of each tab.
	tabParts []string
	styles   cellfmt.Styles
	shared   *zip.File // nil if there are no shared strings
	date1904 bool
	// uncalculated says that the writer left the formulas for a spreadsheet to calculate.
	uncalculated bool
}

// Open reads a workbook's list of sheets and its styles, but no cells. It refuses other zip files by name.
func Open(parts xmlzip.Archive) (*Workbook, error) {
	main, err := findWorkbookPart(parts)
	if err != nil {
		return nil, err
	}
	workbook := &Workbook{parts: parts, main: main}
	if err := workbook.load(main); err != nil {
		return nil, err
	}
	return workbook, nil
}

func findWorkbookPart(parts xmlzip.Archive) (string, error) {
	main := "xl/workbook.xml"
	if parts.Has(relationshipsPart("")) {
		related, err := relationshipsOf(parts, "")
		if err != nil {
			return "", err
		}
		main = related.targetOf("officeDocument", main)
	}
	key := xmlzip.Key(main)
	if !parts.Has(main) || path.Ext(key) == ".bin" || strings.HasPrefix(key, "word/") || strings.HasPrefix(key, "ppt/") {
		return "", refuseZip(parts)
	}
	return main, nil
}

func (w *Workbook) load(main string) error {
	related, err := relationshipsOf(w.parts, main)
	if err != nil {
		return err
	}
	if err := w.loadTabs(main, related); err != nil {
		return err
	}
	// Some writers list shared strings that they neither use nor write.
	if name := related.targetOf("sharedStrings", path.Join(path.Dir(main), "sharedStrings.xml")); w.parts.Has(name) {
		w.shared, err = w.parts.Find(name, "the workbook's shared text", MaxSharedStringsBytes)
		if err != nil {
			return err
		}
	}
	if name := related.targetOf("styles", path.Join(path.Dir(main), "styles.xml")); w.parts.Has(name) {
		w.styles, err = readStyles(w.parts, name)
	}
	return err
}

var tabKinds = map[string]book.TabKind{"worksheet": book.Worksheet, "chartsheet": book.ChartSheet, "dialogsheet": book.DialogSheet}

func (w *Workbook) loadTabs(main string, related relationships) error {
	byID := make(map[string]relationship, len(related))
	for _, link := range related {
		byID[link.id] = link
	}
	isWorkbook := false
	err := w.parts.Walk(main, func(e xmlzip.Element) {
		switch {
		case e.Depth == 1:
			isWorkbook = e.Name.Local == "workbook"
		case e.Is("workbookPr", "workbookPr"):
			w.date1904 = xmlzip.IsTrue(e.Attribute("date1904"))
		case e.Is("calcPr", "calcPr"):
			w.uncalculated = leavesUncalculated(e)
		case e.Is("sheets", "sheet") && e.Attribute("name") != "":
			name := string(decodeEscapes([]byte(e.Attribute("name"))))
			hidden := e.Attribute("state") == "hidden" || e.Attribute("state") == "veryHidden"
			link, linked := byID[e.Attribute("id")]
			// A hidden tab without a part is a macro module. A visible one is a
			// lost worksheet, and the next sheet must not silently take its place.
			if !linked && !hidden {
				link.kind = "worksheet"
			}
			kind := cmp.Or(tabKinds[link.kind], book.MacroSheet)
			w.Tabs = append(w.Tabs, book.Tab{Sheet: book.Sheet{Name: name, Hidden: hidden}, Kind: kind})
			w.tabParts = append(w.tabParts, link.target)
		}
	})
	if err == nil && !isWorkbook {
		return book.ErrOtherOffice
	}
	return err
}
