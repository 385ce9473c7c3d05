package spark

import (
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func refusal(d *engine.Description) *fault.Error {
	if err := stepsRefusal(&d.Options); err != nil {
		return err
	}
	switch o := &d.Options; {
	case o.Format != spec.CSV:
		return fault.New(fault.Usage, "a Spark job writes CSV parts, so it cannot write the format %s", o.Format).Try("Choose CSV.").
			Offer(fault.Set("Write CSV", "format", ""))
	case o.Order == spec.KeyOrder:
		return fault.New(fault.Usage, "a Spark job writes its rows in any order, so it cannot keep the key order").Try("Leave the order out.").
			Offer(fault.Set("Write the rows in any order", "order", ""))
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

// stepsRefusal names the first choice that goes beyond one join of columns picked by name.
func stepsRefusal(o *spec.Options) *fault.Error {
	const advice = "Leave it out, or run the job with mrjoin itself."
	if len(o.Then) > 0 {
		return fault.New(fault.Usage, `a Spark job does one join, so it cannot do a chain with "then"`).Try(advice)
	}
	if what := newerChoice(o); what != "" {
		return fault.New(fault.Usage, "a Spark job cannot %s", what).Try(advice)
	}
	if len(o.Pairs) > 0 {
		return fault.New(fault.Usage, "a Spark job cannot follow a list of pairs").Try(advice)
	}
	for _, option := range spec.AllOptions {
		if option.Since > spec.RecipeVersion && option.Get(o) != nil {
			return fault.New(fault.Usage, "a Spark job cannot do the option %q", option.Name).Try(advice).Offer(spec.RemedyFor("Leave it out", &spec.Options{}, option.Name))
		}
	}
	if o.Version() > spec.RecipeVersion {
		return fault.New(fault.Usage, "a Spark job cannot select columns with a star").Try("Name the columns.")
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

// newerChoice words a value that the options of the first release have gained since, or is "".
func newerChoice(o *spec.Options) string {
	switch {
	case o.How == spec.Compare:
		return "compare two versions"
	case o.Match == spec.MatchOnce:
		return "pair rows off"
	}
	for _, rule := range o.Keys {
		if alone := (spec.Options{Keys: []spec.Rule{rule}}); alone.Version() > spec.RecipeVersion {
			return "follow the key rule " + string(rule)
		}
	}
	return ""
}
