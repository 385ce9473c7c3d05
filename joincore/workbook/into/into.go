// Package into gives every worker of a program that imports it the code that adds columns to a copy of a workbook.
// It stands apart from package workbook, as excelize is large.
//
// excelize makes the new cells and their styles. It is not given the user's sheets, as it would write them anew and
// change what it does not model: a sheet's protection, or a formula's empty result. Its XML is put into theirs instead.
package into

import (
	"io"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
)

func init() { codec.RegisterAdder(add) }

func add(a *codec.Addition, files *shuffle.Files, reader *scan.Reader, w io.Writer) error {
	return book.AsFault(writeCopy(a, files, reader, w), fault.Input)
}

func writeCopy(a *codec.Addition, files *shuffle.Files, reader *scan.Reader, w io.Writer) error {
	original, err := openOriginal(a, files)
	if err != nil {
		return err
	}
	rows, err := findRows(a, original, files, reader)
	if err != nil {
		return err
	}
	zone := scan.Area{Top: rows.top, Left: a.Right + 1, Bottom: rows.bottom, Right: a.Right + len(a.Added.Keep)}
	if zone.Right >= book.MaxColumns {
		return refuse(fault.Limit, "", "the added columns would lie past Excel's last one")
	}
	s, err := openSheet(original, zone)
	if err != nil {
		return err
	}
	if err := s.growRanges(a, rows); err != nil {
		return err
	}
	if err := s.checkObstacles(); err != nil {
		return err
	}
	if err := s.fill(&a.Added, rows, files, reader); err != nil {
		return err
	}
	return original.writeCopy(w)
}

// refuse adds the way out that every refusal has to its own advice.
func refuse(kind fault.Kind, advice, problem string, args ...any) error {
	if advice == "" {
		advice = "Save just the rows."
	} else {
		advice += ", or save just the rows."
	}
	return fault.New(kind, problem, args...).Try(advice).Offer(spec.JustTheRows())
}
