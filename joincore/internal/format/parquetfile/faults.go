// Package parquetfile reads Parquet as plain rows, and writes plain rows as Parquet.
//
// The metadata, the types and the rarer encodings are parquet-go's. Pages are walked and made here, as its reader
// allocates whatever a damaged file asks for, and both it and the writer make an object of each value.
//
// A file is read where it lies. A split is a range of rows that ends with a row group if one is near,
// and a task inflates one page at a time of each column that it needs.
//
// A file is written in pieces. One task settles the types, several write row groups, and a last one
// the footer. A batch of rows is cut into columns, and a dictionary spares most of a column's cells their parsing.
//
// In both directions, a loop over a batch takes the usual values, and leaves each other one to the general function.
package parquetfile

import (
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// The limits on a file.
const (
	MaxFooter = 64 << 20
	// MaxPage is for one inflated page, and MaxHeld for those of all the columns that are read at once.
	MaxPage = 256 << 20
	MaxHeld = 1 << 30
	// Past ratioFrom, the rows as text may take MaxRatio times the file's size.
	MaxRatio  = 10_000
	ratioFrom = 1 << 30
)

const rewrite = "Write it again, for example with DuckDB or pyarrow, "

// damaged says what is wrong in mrjoin's own words, as those of a library are about its code.
func damaged(what string) *fault.Error {
	return fault.New(fault.Input, "the Parquet file is damaged or cut short (%s)", what).Try("Copy or download it again, or check that the job which writes it has finished.")
}

func unreadablePage() error { return damaged("a page cannot be read") }

// miscounted allows for a file that is whole, as older versions of fastparquet append rows without counting them.
func miscounted(stated, found int64) error {
	return damaged("its footer counts " + human.Count(stated, "row") + ", but its row groups have " + human.Number(found)).
		Try("Copy or download it again. If you know that the row groups are complete, write it again, for example with DuckDB.")
}

func tooFewValues() error { return damaged("a column has fewer values than its footer says") }

func tooManyValues() error { return damaged("a column has more values than its footer says") }

func textTooLarge() error { return tooLarge("the text of a page of the Parquet file takes", MaxHeld) }

func unknownEncoding(encoding format.Encoding) error {
	return fault.New(fault.Input, "the Parquet file has an encoding that mrjoin lacks (number %d)", int(encoding)).Try(rewrite + "with its default settings.")
}

func encrypted() *fault.Error {
	return fault.New(fault.Input, "the Parquet file is encrypted").Try("Decrypt it with the program that wrote it.")
}

func tooLarge(what string, limit int64) *fault.Error {
	return fault.New(fault.Limit, "%s more than the limit of %s", what, human.Size(limit)).Try(rewrite + "with smaller row groups or fewer columns.")
}

func checkInflated(text float64, fileSize int64) error {
	if text <= ratioFrom || text <= MaxRatio*float64(fileSize) {
		return nil
	}
	return fault.New(fault.Limit, "the Parquet file inflates past the limit of %s times its size", human.Number(MaxRatio)).
		Try("If it really is a table, save it as CSV.")
}

// survive turns a library's panic over bad bytes into a fault. Defer it.
func survive(err *error, what string) {
	if recover() != nil {
		*err = damaged(what)
	}
}
