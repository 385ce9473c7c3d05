// Package xls reads the workbooks of Excel 97 to 2003, whose format is called BIFF8.
//
// A workbook is held in memory while it is read, as its cells may come in any order.
package xls

import (
	"errors"
	"fmt"
	"io"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/cellfmt"
	"mrjoin/joincore/internal/format/ole"
)

// MaxFileBytes bounds a file, and so the memory that reading it takes.
const MaxFileBytes = 256 << 20

var (
	errTooLarge   = &book.Error{Problem: fmt.Sprintf("the .xls workbook is larger than the limit of %d MB", MaxFileBytes>>20), Advice: book.SaveAsXLSX}
	errNoWorkbook = &book.Error{Problem: "the file is an old or damaged Office file without a workbook", Advice: book.SaveAsXLSX}
)

func tooOld(version string) error {
	return &book.Error{Problem: "the file is a workbook of Excel " + version + ", and only those of Excel 97 and later are read", Advice: book.SaveAsXLSX}
}

// Workbook is an open workbook. Its methods may be called concurrently.
type Workbook struct {
	book.Tabs
	stream []byte
	// starts says where in the stream each tab's records begin.
	starts   []int
	styles   cellfmt.Styles
	shared   sharedStrings
	date1904 bool
	// namesCalculator says that the program that calculated it has left its mark.
	namesCalculator bool
}

// Open reads all but the sheets. It refuses locked and older workbooks, and other Office files, by name.
func Open(file *io.SectionReader) (*Workbook, error) {
	stream, err := readStream(file)
	if err != nil {
		return nil, book.Explain("the file", err)
	}
	w := &Workbook{stream: stream}
	if err := w.readGlobals(); err != nil {
		return nil, book.Explain("the workbook's settings and shared text", err)
	}
	return w, nil
}

// readStream returns the workbook's records, which some programs save without a container.
func readStream(file *io.SectionReader) ([]byte, error) {
	var start [len(ole.Signature)]byte
	if _, err := file.ReadAt(start[:], 0); err != nil {
		return nil, err
	}
	if string(start[:]) != ole.Signature {
		if file.Size() > MaxFileBytes {
			return nil, errTooLarge
		}
		stream := make([]byte, file.Size())
		_, err := io.ReadFull(file, stream)
		return stream, err
	}
	container, err := ole.Open(file)
	switch {
	case err != nil:
		return nil, err
	case container.Has("EncryptedPackage"):
		return nil, book.ErrLocked
	case container.Has("WordDocument"), container.Has("PowerPoint Document"):
		return nil, book.ErrOtherOffice
	case file.Size() > MaxFileBytes:
		return nil, errTooLarge
	case container.Has("Workbook"):
		return container.Read("Workbook")
	case container.Has("Book"):
		return container.Read("Book")
	}
	return nil, errNoWorkbook
}

// checkVersion reads the first record.
func checkVersion(r *records) error {
	const biff8 = 0x0600
	if !r.next() {
		return r.err
	}
	switch r.id {
	case 0x0009:
		return tooOld("2")
	case 0x0209:
		return tooOld("3")
	case 0x0409:
		return tooOld("4")
	case recordBOF:
		if r.uint16() != biff8 {
			return tooOld("5 or 95")
		}
		return nil
	}
	return errors.New("their first record is missing")
}

func (w *Workbook) readGlobals() error {
	r := &records{stream: w.stream}
	if err := checkVersion(r); err != nil {
		return err
	}
	var formats cellfmt.List
	for r.next() && r.id != recordEOF {
		switch r.id {
		case recordFilePass:
			return book.ErrLocked
		case recordDate1904:
			w.date1904 = r.uint16() != 0
		case recordRecalcID:
			w.namesCalculator = true
		case recordFormat:
			id := r.uint16()
			formats.Define(id, string(r.appendString(nil, r.uint16())))
		case recordXF:
			r.skip(2)
			formats.AddStyle(r.uint16())
		case recordBoundSheet:
			w.readTab(r)
		case recordSST:
			w.shared.read(r)
		}
	}
	w.styles = formats.Styles()
	return r.err
}

func (w *Workbook) readTab(r *records) {
	const worksheetOrDialog, chart = 0, 2
	start := r.uint32()
	tab := book.Tab{Kind: book.MacroSheet}
	tab.Hidden = r.uint8()&3 != 0
	switch kind := r.uint8(); {
	case kind == chart:
		tab.Kind = book.ChartSheet
	case kind == worksheetOrDialog && w.isDialog(start):
		tab.Kind = book.DialogSheet
	case kind == worksheetOrDialog:
		tab.Kind = book.Worksheet
	}
	tab.Name = string(r.appendString(nil, r.uint8()))
	w.Tabs = append(w.Tabs, tab)
	w.starts = append(w.starts, start)
}

// isDialog looks among the settings with which a sheet begins.
func (w *Workbook) isDialog(start int) bool {
	const settings, dialogFlag = 32, 0x10
	r := records{stream: w.stream, end: start}
	for i := 0; i < settings && r.next() && r.id != recordEOF; i++ {
		if r.id == recordWsBool {
			return r.uint8()&dialogFlag != 0
		}
	}
	return false
}
