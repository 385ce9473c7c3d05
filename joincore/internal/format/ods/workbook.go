// Package ods reads OpenDocument spreadsheets one row at a time.
//
// All sheets lie in one part, so opening a workbook goes through all of it to list them.
package ods

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/cellfmt"
	"mrjoin/joincore/internal/format/xmlzip"
)

const (
	contentPart  = "content.xml"
	stylesPart   = "styles.xml"
	manifestPart = "META-INF/manifest.xml"
	// lockedPart holds all the others in a file that is encrypted as a whole.
	lockedPart = "encrypted-package"
)

var errLocked = &book.Error{Problem: book.ErrLocked.Problem,
	Advice: `Open it in LibreOffice, choose File > Save As, and save it without "Save with password".`}

var otherDocuments = map[string]string{"text": "text (.odt)", "presentation": "presentation (.odp)", "drawing": "drawing (.odg)"}

func notSpreadsheet(body string) error {
	return &book.Error{
		Problem: "the file is an OpenDocument " + cmp.Or(otherDocuments[body], "file") + ", not a spreadsheet",
		Advice:  book.ErrOtherOffice.Advice,
	}
}

// IsOpenDocument reports whether a zip file is one for Open to read or to name.
func IsOpenDocument(parts xmlzip.Archive) bool {
	return (parts.Has("mimetype") || parts.Has(manifestPart)) && (parts.Has(contentPart) || parts.Has(lockedPart))
}

// Workbook is an open workbook. Its methods may be called concurrently.
type Workbook struct {
	book.Tabs
	parts xmlzip.Archive
	// places says which of the file's tables each tab is.
	places   []int
	formats  map[string]*cellfmt.Format // by the name of a cell style
	date1904 bool
}

// Open reads a workbook's styles and lists its sheets. It refuses a locked file and other documents by name.
func Open(parts xmlzip.Archive) (*Workbook, error) {
	if err := refuseLocked(parts); err != nil {
		return nil, err
	}
	w := &Workbook{parts: parts}
	styles := newStyleSheet()
	if parts.Has(stylesPart) {
		if err := w.readPart(stylesPart, xmlzip.MaxSmallPartBytes, styles); err != nil {
			return nil, book.Explain(stylesPart, err)
		}
	}
	if err := w.readPart(contentPart, book.MaxSheetBytes, styles); err != nil {
		return nil, book.Explain(contentPart, err)
	}
	w.formats = styles.formats()
	return w, nil
}

func refuseLocked(parts xmlzip.Archive) error {
	isLocked := parts.Has(lockedPart)
	if !isLocked && parts.Has(manifestPart) {
		err := parts.Walk(manifestPart, func(e xmlzip.Element) { isLocked = isLocked || e.Name.Local == "encryption-data" })
		if err != nil {
			return err
		}
	}
	if isLocked {
		return errLocked
	}
	return nil
}

// enterPart returns a tokenizer inside a part's root.
func (w *Workbook) enterPart(name string, limit uint64) (*xmlzip.Tokenizer, error) {
	part, err := w.parts.Find(name, "the part "+name, limit)
	if err != nil {
		return nil, err
	}
	text, err := xmlzip.Inflate(part)
	if err != nil {
		return nil, err
	}
	tokens := xmlzip.NewTokenizer(text)
	_, err = tokens.NextChild()
	return tokens, err
}

// readPart reads a part to its end, and so verifies its checksum.
func (w *Workbook) readPart(name string, limit uint64, styles *styleSheet) error {
	tokens, err := w.enterPart(name, limit)
	if err != nil {
		return err
	}
	err = eachChild(tokens, func(name string) error {
		switch name {
		case "styles", "automatic-styles":
			return styles.read(tokens)
		case "body":
			return eachChild(tokens, func(kind string) error {
				if kind != "spreadsheet" {
					return notSpreadsheet(kind)
				}
				return w.readSpreadsheet(tokens, styles)
			})
		}
		return tokens.Skip()
	})
	if err != nil {
		return err
	}
	return tokens.Drain()
}

func (w *Workbook) readSpreadsheet(tokens *xmlzip.Tokenizer, styles *styleSheet) error {
	place := 0
	return eachChild(tokens, func(name string) error {
		switch name {
		case "calculation-settings":
			return tokens.EachChild(func(attributes []byte) {
				w.date1904 = w.date1904 || bytes.HasPrefix(attribute(attributes, "date-value"), []byte("1904"))
			})
		case "table":
			if err := w.addTab(tokens.Body(), place, styles); err != nil {
				return err
			}
			place++
		}
		return tokens.Skip()
	})
}

func (w *Workbook) addTab(attributes []byte, place int, styles *styleSheet) error {
	name, err := xmlzip.AppendValue(nil, attribute(attributes, "name"))
	if err != nil {
		return err
	}
	sheet := book.Sheet{Name: cmp.Or(string(name), fmt.Sprint("Sheet", place+1))}
	sheet.Hidden = styles.hidesTable[string(attribute(attributes, "style-name"))]
	// A table named 'file'#sheet only keeps what formulas took from another file.
	if sheet.Hidden && strings.HasPrefix(sheet.Name, "'") && strings.Contains(sheet.Name, "'#") {
		return nil
	}
	w.Tabs = append(w.Tabs, book.Tab{Sheet: sheet, Kind: book.Worksheet})
	w.places = append(w.places, place)
	return styles.keep(len(name))
}
