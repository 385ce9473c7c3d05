package codec

import (
	"io"

	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
)

// Addition is columns to write into a copy of a workbook.
type Addition struct {
	// Workbook is the blob of the user's file, and Tab names the sheet that was read.
	Workbook, Tab string
	// Text is the blob of that sheet's tidy rows. They end at TextSize.
	Text     string
	TextSize int64
	Layout   scan.Layout
	// HeaderRows is 0 for a table without a header.
	HeaderRows int
	// LeftOut counts the total rows and the repeated headers that the text lacks.
	LeftOut int
	// Left and Right are the sheet's first and last column that belong to the table.
	Left, Right int
	// Added has a row for each of the table's. It has a Header even if the table has none.
	Added Sheet
}

// Adder writes the copy.
type Adder func(*Addition, *shuffle.Files, *scan.Reader, io.Writer) error

var adder Adder

// RegisterAdder is Register for that code, which fewer programs have than the codec of xlsx.
func RegisterAdder(add Adder) { adder = add }

// FindAdder returns it, or Missing.
func FindAdder() (Adder, error) {
	if adder == nil {
		return nil, Missing{format.Named("xlsx")}
	}
	return adder, nil
}
