package xlsx

import (
	"bufio"
	"encoding/binary"
	"io"
	"strings"
	"unicode/utf16"
)

const saveAsXLSX = "Open it in Excel and save it as an Excel Workbook (.xlsx) or as CSV."

// Files that look like a workbook from outside and cannot be read as one.
var (
	errLocked = &Error{"the workbook is locked with a password",
		"Open it in Excel, remove the password or protection under File > Info > Protect Workbook, and save it again."}
	errOldExcel     = &Error{"the file is an old Excel workbook (.xls)", saveAsXLSX}
	errBinaryExcel  = &Error{"the file is a binary Excel workbook (.xlsb)", saveAsXLSX}
	errOpenDocument = &Error{"the file is an OpenDocument file (.ods or similar)",
		"Open it in LibreOffice or Excel and save it as .xlsx or as CSV."}
	errNumbers = &Error{"the file is an Apple Numbers document",
		"Open it in Numbers and choose File > Export To > Excel or CSV."}
	errOtherOffice = &Error{"the file is an Office document but not a workbook",
		"Copy its table into a spreadsheet and save that as .xlsx or as CSV."}
	errPlainZip = &Error{"the file is a zip archive, not a workbook",
		"Unzip it and use the CSV or .xlsx file inside."}
	errNotWorkbook = &Error{"the file is not an .xlsx workbook", saveAsXLSX}
)

// refuseZip names a zip file that has no workbook part.
func refuseZip(parts archive) error {
	switch {
	case parts.has("xl/workbook.bin"):
		return errBinaryExcel
	case parts.has("mimetype") && parts.has("content.xml"):
		return errOpenDocument
	case parts.has("word/document.xml"), parts.has("ppt/presentation.xml"):
		return errOtherOffice
	}
	for name := range parts {
		if strings.HasSuffix(name, "index/document.iwa") || strings.HasSuffix(name, ".numbers/index.zip") {
			return errNumbers
		}
	}
	if parts.has("[Content_Types].xml") || parts.has(relationshipsPart("")) {
		return damaged("its list of sheets is missing")
	}
	return errPlainZip
}

const (
	oleMagic      = "\xD0\xCF\x11\xE0"
	oleEntryBytes = 128
)

var refusalByOLEStream = map[string]*Error{
	"EncryptedPackage":    errLocked,
	"EncryptionInfo":      errLocked,
	"Workbook":            errOldExcel,
	"WORKBOOK":            errOldExcel,
	"Book":                errOldExcel,
	"WordDocument":        errOtherOffice,
	"PowerPoint Document": errOtherOffice,
}

// refuseOLE names an OLE container by the streams in its directory. Entries
// are aligned, so a scan finds them without following the allocation table;
// starting at the directory's first sector usually ends it at once.
func refuseOLE(file *io.SectionReader) error {
	var header [oleEntryBytes]byte
	if _, err := file.ReadAt(header[:], 0); err != nil {
		return explain("header", err)
	}
	sectorShift := min(max(binary.LittleEndian.Uint16(header[30:]), 9), 12)
	directory := min((int64(binary.LittleEndian.Uint32(header[48:]))+1)<<sectorShift, file.Size()&^(oleEntryBytes-1))
	entries := bufio.NewReaderSize(io.MultiReader(
		io.NewSectionReader(file, directory, (file.Size()-directory)&^(oleEntryBytes-1)),
		io.NewSectionReader(file, 0, directory),
	), sourceReadBytes)
	entry := make([]byte, oleEntryBytes)
	for {
		if _, err := io.ReadFull(entries, entry); err == io.EOF {
			return &Error{"the file is an old or damaged Office file, not an .xlsx workbook", saveAsXLSX}
		} else if err != nil {
			return explain("directory", err)
		}
		if refusal := refusalByOLEStream[oleStreamName(entry)]; refusal != nil {
			return refusal
		}
	}
}

// oleStreamName returns "" unless entry is the directory entry of a stream.
func oleStreamName(entry []byte) string {
	const streamType = 2
	nameBytes := int(binary.LittleEndian.Uint16(entry[64:]))
	if entry[66] != streamType || nameBytes < 2 || nameBytes > 64 {
		return ""
	}
	units := make([]uint16, nameBytes/2-1)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(entry[2*i:])
	}
	return string(utf16.Decode(units))
}
