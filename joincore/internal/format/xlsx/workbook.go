package xlsx

import (
	"archive/zip"
	"io"
	"path"
	"strings"
)

// Sheet is a worksheet. Chart, dialog and macro sheets are not listed as one.
type Sheet struct {
	Name   string
	Hidden bool
}

// tab is a sheet of any kind.
type tab struct {
	Sheet
	kind string
	part string
}

const worksheetKind = "worksheet"

// Workbook is an open workbook. Its methods may be called concurrently.
type Workbook struct {
	parts    archive
	tabs     []tab
	styles   []*cellFormat
	shared   *zip.File // nil if there are no shared strings
	date1904 bool
	// uncalculated says that the writer left the formulas for a spreadsheet to calculate.
	uncalculated bool
}

// Open reads a workbook's list of sheets and its styles, but no cells. It
// refuses other zip and OLE files by name.
func Open(r io.ReaderAt, size int64) (*Workbook, error) {
	// The section keeps the wild offsets of a damaged directory away from r.
	file := io.NewSectionReader(source{r}, 0, size)
	var magic [len(oleMagic)]byte
	if _, err := file.ReadAt(magic[:], 0); err != nil && err != io.EOF {
		return nil, explain("header", err)
	}
	if string(magic[:]) == oleMagic {
		return nil, refuseOLE(file)
	}
	if string(magic[:2]) != "PK" {
		return nil, errNotWorkbook
	}
	parts, err := openArchive(file)
	if err != nil {
		return nil, err
	}
	main, err := findWorkbookPart(parts)
	if err != nil {
		return nil, err
	}
	workbook := &Workbook{parts: parts}
	if err := workbook.load(main); err != nil {
		return nil, err
	}
	return workbook, nil
}

func findWorkbookPart(parts archive) (string, error) {
	main := "xl/workbook.xml"
	if parts.has(relationshipsPart("")) {
		related, err := parts.relationshipsOf("")
		if err != nil {
			return "", err
		}
		main = related.targetOf("officeDocument", main)
	}
	key := partKey(main)
	if !parts.has(main) || path.Ext(key) == ".bin" || strings.HasPrefix(key, "word/") || strings.HasPrefix(key, "ppt/") {
		return "", refuseZip(parts)
	}
	return main, nil
}

func (w *Workbook) load(main string) error {
	related, err := w.parts.relationshipsOf(main)
	if err != nil {
		return err
	}
	if err := w.loadTabs(main, related); err != nil {
		return err
	}
	// Some writers list shared strings that they neither use nor write.
	if name := related.targetOf("sharedStrings", path.Join(path.Dir(main), "sharedStrings.xml")); w.parts.has(name) {
		w.shared, err = w.parts.find(name, "the workbook's shared text", MaxSharedStringsBytes)
		if err != nil {
			return err
		}
	}
	if name := related.targetOf("styles", path.Join(path.Dir(main), "styles.xml")); w.parts.has(name) {
		w.styles, err = readStyles(w.parts, name)
	}
	return err
}

func (w *Workbook) loadTabs(main string, related relationships) error {
	byID := make(map[string]relationship, len(related))
	for _, link := range related {
		byID[link.id] = link
	}
	isWorkbook := false
	err := w.parts.walk(main, func(e element) {
		switch {
		case e.depth == 1:
			isWorkbook = e.Name.Local == "workbook"
		case e.is("workbookPr", "workbookPr"):
			w.date1904 = isTrue(e.attribute("date1904"))
		case e.is("calcPr", "calcPr"):
			w.uncalculated = leavesUncalculated(e)
		case e.is("sheets", "sheet") && e.attribute("name") != "":
			name := string(decodeEscapes([]byte(e.attribute("name"))))
			hidden := e.attribute("state") == "hidden" || e.attribute("state") == "veryHidden"
			link, linked := byID[e.attribute("id")]
			// A hidden tab without a part is a macro module. A visible one is a
			// lost worksheet, and the next sheet must not silently take its place.
			if !linked && !hidden {
				link.kind = worksheetKind
			}
			w.tabs = append(w.tabs, tab{Sheet{name, hidden}, link.kind, link.target})
		}
	})
	if err == nil && !isWorkbook {
		return errOtherOffice
	}
	return err
}

func isTrue(xmlBoolean string) bool {
	return xmlBoolean == "1" || strings.EqualFold(xmlBoolean, "true")
}

// Sheets lists the worksheets, hidden ones included, in the order of their tabs.
func (w *Workbook) Sheets() []Sheet {
	var sheets []Sheet
	for _, t := range w.tabs {
		if t.kind == worksheetKind {
			sheets = append(sheets, t.Sheet)
		}
	}
	return sheets
}
