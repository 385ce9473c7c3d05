package spark

import (
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func refusal(d *engine.Description) *fault.Error {
	switch o := &d.Options; {
	case o.Format != spec.CSV:
		return fault.New(fault.Usage, "a Spark job writes CSV parts, so it cannot do --format %s", o.Format).Try("Choose CSV.")
	case o.Order == spec.KeyOrder:
		return fault.New(fault.Usage, "a Spark job writes its rows in any order, so it cannot do --order key").Try("Leave the order out.")
	}
	for side, table := range d.Tables {
		for _, file := range table.Files {
			if err := fileRefusal(file, table.Files[0], d.Options.Reading(spec.Side(side))); err != nil {
				return err.In(file.Name)
			}
		}
	}
	return nil
}

func fileRefusal(file, first engine.FileDescription, reading *spec.Reading) *fault.Error {
	differs := func(what string) *fault.Error {
		return fault.New(fault.Usage, "a Spark job reads all files of a table alike, but this one differs from %s in its %s", first.Name, what).
			Try("Save the files the same way.")
	}
	switch {
	case file.Sheet != "":
		return fault.New(fault.Usage, "Spark cannot read an xlsx workbook").Try("Save the sheet as CSV.")
	case file.Gzip && !strings.HasSuffix(file.Name, ".gz"):
		return fault.New(fault.Usage, "Spark knows a gzip file only by its name").Try("End the name in .gz.")
	case codec(file.Encoding) == "":
		return fault.New(fault.Usage, "Spark's Python does not read the encoding %s as mrjoin does", file.Encoding).Try("Save the file as UTF-8.")
	case file.Encoding != first.Encoding:
		return differs("encoding")
	case file.Separator != first.Separator || file.SpaceAfter != first.SpaceAfter:
		return differs("separator")
	case linesToSkip(file, reading) != linesToSkip(first, reading):
		return differs("lines above the header")
	}
	return nil
}
