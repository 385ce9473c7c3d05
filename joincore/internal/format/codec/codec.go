// Package codec is what the code of a format that is not text must offer. Such
// code is large, so a worker may be built without it and name the program that has it.
package codec

import (
	"io"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

// Codec reads and writes one format.
type Codec struct {
	// Read writes one table of a file as plain rows with the notes of a sheet, records what else it finds, and returns the table's width.
	Read  func(blob storage.Blob, sheet string, w io.Writer, found *Contents) (width int, err error)
	Write func(*Task, *shuffle.Files, *scan.Reader, *Result) error
	// Describe and Open take the place of Read in a columnar format, and Pieces that of Write.
	Describe func(storage.Blob) (*Description, error)
	Open     func(storage.Blob, Selection) (scan.Source, error)
	Pieces   Pieces
}

// Description is what a columnar file says of its table.
type Description struct {
	Names []string
	Types []Type
	// Edges has the number of the row after each row group's last.
	Edges []int64
	// RowSize is the mean size of its first rows as text.
	RowSize int
	// Warning tells of the columns that do not read as what they mean.
	Warning string
}

// Selection is the part of a columnar file that a task reads.
type Selection struct {
	First int64
	// Only lists the columns that are needed, or is nil for all. The others are blank, but for the first Whole rows.
	Only  []int
	Whole int
	// Spent, if set, is a source that is read no more, and whose memory may be taken over.
	Spent scan.Source
}

// Contents is what a reader found in a file.
type Contents struct {
	// Sheets lists its tables, and Sheet is the one that was read.
	Sheets []string
	Sheet  string
	// Warning is a doubt about the values.
	Warning string `json:",omitempty"`
	// Styles has those of each column of a sheet.
	Styles [][]StyleUse `json:",omitempty"`
	Shape
}

// Shape is what a sheet declares about its rows and columns. They count from 0.
type Shape struct {
	// Merges are the areas of merged cells, in any order. There may be too many to hand on from the task that reads them.
	Merges []scan.Area `json:"-"`
	// TotalRows are those that a table of the sheet declares as its totals.
	TotalRows []int `json:"-"`
	// HiddenRows counts the hidden rows that hold anything, and HiddenColumns lists the hidden columns that do.
	HiddenRows    int   `json:",omitempty"`
	HiddenColumns []int `json:",omitempty"`
}

// Task is a file to write.
type Task struct {
	Blob   string
	Sheets []Sheet
}

// Result tells of a file that was written.
type Result struct {
	Size int64
	Cuts []Cut `json:",omitempty"`
}

// Cut says that a sheet has cells which the format could not hold whole.
type Cut struct {
	Sheet   int
	Warning string
}

// Missing says that the worker lacks a format's codec. The fault that it wraps is shown only if no worker has it.
type Missing struct{ Format *format.Format }

func (m Missing) Error() string { return m.Unwrap().Error() }

func (m Missing) Unwrap() error {
	return fault.New(fault.Input, "this build of mrjoin has no %s code", m.Format.Name)
}

// registered has the codecs that a program has by importing them.
var registered = map[string]Codec{}

// Register gives every worker of the program a codec. It is for a package's init.
func Register(format string, codec Codec) { registered[format] = codec }

// For returns a format's codec, or Missing.
func For(f *format.Format) (Codec, error) {
	if f.ReadBy != "" {
		f = format.Named(f.ReadBy)
	}
	if codec, ok := registered[f.Name]; ok {
		return codec, nil
	}
	return Codec{}, Missing{f}
}
