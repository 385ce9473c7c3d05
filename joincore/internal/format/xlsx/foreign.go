package xlsx

import (
	"strings"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/xmlzip"
)

// Files that look like a workbook from outside and cannot be read as one.
var (
	errBinaryExcel = &book.Error{Problem: "the file is a binary Excel workbook (.xlsb)", Advice: book.SaveAsXLSX}
	errNumbers     = &book.Error{Problem: "the file is an Apple Numbers document",
		Advice: "Open it in Numbers and choose File > Export To > Excel or CSV."}
	errPlainZip = &book.Error{Problem: "the file is a zip archive, not a workbook",
		Advice: "Unzip it and use the CSV or .xlsx file inside."}
)

// refuseZip names a zip file that has no workbook part.
func refuseZip(parts xmlzip.Archive) error {
	switch {
	case parts.Has("xl/workbook.bin"):
		return errBinaryExcel
	case parts.Has("word/document.xml"), parts.Has("ppt/presentation.xml"):
		return book.ErrOtherOffice
	}
	for name := range parts {
		if strings.HasSuffix(name, "index/document.iwa") || strings.HasSuffix(name, ".numbers/index.zip") {
			return errNumbers
		}
	}
	if parts.Has("[Content_Types].xml") || parts.Has(relationshipsPart("")) {
		return book.Damaged("its list of sheets is missing")
	}
	return errPlainZip
}
