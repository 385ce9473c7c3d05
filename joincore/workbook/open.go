package workbook

import (
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/ods"
	"mrjoin/joincore/internal/format/xls"
	"mrjoin/joincore/internal/format/xlsx"
	"mrjoin/joincore/internal/format/xmlzip"
	"mrjoin/joincore/storage"
)

// open knows a workbook's format by its content.
func open(blob storage.Blob) (book.Workbook, error) {
	file := book.Section(blob, blob.Size())
	var start [2]byte
	if _, err := file.ReadAt(start[:], 0); err != nil {
		return nil, book.Explain("header", err)
	}
	if string(start[:]) != "PK" {
		return xls.Open(file)
	}
	parts, err := xmlzip.Open(file)
	if err != nil {
		return nil, err
	}
	if ods.IsOpenDocument(parts) {
		return ods.Open(parts)
	}
	return xlsx.Open(parts)
}
