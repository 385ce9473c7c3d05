// Package book is what the readers of xlsx, xls and ods share: sheets, rows, the reading of a cell, and errors.
//
// A fault in a workbook is an [*Error]. An error of the underlying reader is returned as it is.
package book

import "mrjoin/joincore/internal/format/codec"

// Workbook is an open workbook of any format.
type Workbook interface {
	Sheets() []Sheet
	Find(name string) (Sheet, error)
	// Rows calls each for every row of sheet, which is valid only during the call. An error from
	// each ends the reading and is returned as it is, with the merged cells if they are in reach.
	Rows(sheet Sheet, each func(*Row) error) (Findings, error)
}

// Row is a row of a sheet that holds anything.
type Row struct {
	// Number is the one that Excel shows.
	Number int
	// Cells start at column A and end at the last that is not empty. Styles has an entry for each.
	Cells  [][]byte
	Styles []codec.Style
}

// Findings is what a sheet says beside its cells.
type Findings struct {
	codec.Shape
	// Warning is about formulas that may never have been calculated.
	Warning string
}
