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
	// Read writes one table of a file as CSV, notes what else it finds, and returns the table's width.
	Read  func(blob storage.Blob, sheet string, w io.Writer, found *Contents) (width int, err error)
	Write func(*Task, *shuffle.Files, *scan.Reader, *Result) error
}

// Contents is what a reader found in a file.
type Contents struct {
	// Sheets lists its tables, and Sheet is the one that was read.
	Sheets []string
	Sheet  string
	// Warning is a doubt about the values.
	Warning string `json:",omitempty"`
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

// Set holds the codecs that a worker has, by the name of their format.
type Set map[string]Codec

// Missing says that the worker lacks a format's codec. The fault that it wraps is shown only if no worker has it.
type Missing struct{ Format *format.Format }

func (m Missing) Error() string { return m.Unwrap().Error() }

func (m Missing) Unwrap() error {
	return fault.New(fault.Input, "this build of mrjoin has no %s code", m.Format.Name)
}

// For returns a format's codec, or Missing.
func (s Set) For(f *format.Format) (Codec, error) {
	if codec := s[f.Name]; codec.Read != nil {
		return codec, nil
	}
	return Codec{}, Missing{f}
}
