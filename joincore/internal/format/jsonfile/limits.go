package jsonfile

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/text/scan"
)

const (
	// MaxHeld is the limit for a file whose rows are read whole.
	MaxHeld = 128 << 20
	// maxNameSize is the limit for a column's name, with those of the objects around it, and maxNamesSize that for all together.
	maxNameSize  = 4 << 10
	maxNamesSize = 8 << 20
	// Past sparseColumns, a file with a new name for every few rows needs a value in one of sparseCells.
	sparseColumns = 4096
	sparseCells   = 250
)

func (p *parser) tooDeep() error {
	return p.failure(fault.Limit, "this value is nested deeper than the limit of %d levels", codec.MaxDepth).Try("Flatten it, or leave it out of the file.")
}

func (p *parser) tooWide() error {
	return p.failure(fault.Limit, "%s", tooManyNames().Problem).Try(tooManyNames().Advice)
}

// tooManyNames reports objects that have too many different names.
func tooManyNames() *fault.Error {
	return fault.New(fault.Limit, "the objects have more different names than the limit of %s", human.Count(scan.MaxColumns, "column")).
		Try("If the names are data, such as IDs, save the file with one object for each of them.")
}

// checkNames keeps the names within their limits. Each repeats those above it, so a small file can spell out gigabytes.
func (p *parser) checkNames(latest *field) error {
	switch {
	case p.columns.fields > 4*scan.MaxColumns:
		return p.tooWide()
	case len(latest.path) > maxNameSize:
		return p.nameTooLong(latest.path)
	case p.columns.namesSize > maxNamesSize:
		return namesTooLong().At(p.lines + 1)
	}
	return nil
}

func (p *parser) nameTooLong(name string) error {
	return p.failure(fault.Limit, "the name %s is longer than the limit of %s for a column",
		human.Quote(human.Clip(name, 40)), human.Count(maxNameSize, "byte")).Try("Shorten it. The names of the objects around it count too.")
}

// namesTooLong reports columns whose names are too long together.
func namesTooLong() *fault.Error {
	return fault.New(fault.Limit, "the names of the columns are together longer than the limit of %s", human.Size(maxNamesSize)).
		Try("Shorten them. The name of an object counts again for each column within it.")
}

// CheckColumns holds the pieces of a file together to the limits that each has alone.
func CheckColumns(names []string, rows, values int64) *fault.Error {
	size := 0
	for _, name := range names {
		size += len(name)
	}
	switch {
	case len(names) > scan.MaxColumns:
		return tooManyNames()
	case size > maxNamesSize:
		return namesTooLong()
	}
	return checkSparse(rows, len(names), values)
}

// checkSparse refuses names that grow with the rows. Every row has a cell in every column, so the work would grow with their square.
func checkSparse(rows int64, columns int, values int64) *fault.Error {
	if columns <= sparseColumns || rows > 4*int64(columns) || rows*int64(columns) <= sparseCells*values {
		return nil
	}
	return fault.New(fault.Limit, "the rows keep bringing names of their own, past the limit of %s for that", human.Count(sparseColumns, "column")).
		Try(`Such names are data, as IDs and dates are. Save each as a value, as in {"name": "a17", "value": 5}, or leave them out.`)
}

func (p *parser) rowTooLong() error {
	return fault.New(fault.Limit, "this row is longer than the limit of %s for a row", human.Size(scan.MaxRowSize)).At(p.startLine + 1).
		Try("Check that its brackets and quotes close, and that the file has an object for each row.")
}

func (r *Rows) checkHeldSize() error {
	if r.End-r.Start <= MaxHeld {
		return nil
	}
	return fault.New(fault.Limit, "JSON with %s is read whole, and this file is larger than the limit of %s for that",
		map[bool]string{true: "its labels apart from its rows", false: r.Layout()}[r.Shape == Labelled], human.Size(MaxHeld)).
		Try(`Save it with an object to a line. In pandas that is reset_index().to_json(path, orient="records", lines=True).`)
}
