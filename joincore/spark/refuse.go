package spark

import (
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// knownRecipeVersion is the latest whose options the script does, but for refusedOptions. Of later ones, it does only laterOptions.
const knownRecipeVersion = 4

var (
	refusedOptions = []string{"contains", "left-file", "right-file"}
	laterOptions   = []string{"left-decimal", "right-decimal", "left-date-order", "right-date-order",
		"left-keep-totals", "right-keep-totals"}
)

func (j *job) refusal() *fault.Error {
	for i, s := range j.stages {
		if err := stepRefusal(s.options); err != nil {
			return err.InStep(i)
		}
	}
	if format := j.last().options.Format; !Writes(format) {
		return fault.New(fault.Usage, "a Spark job cannot write the format %s", format).Try("Choose CSV, JSON lines or Parquet.").
			Offer(fault.Set("Write CSV", "format", ""))
	}
	for i, s := range j.stages {
		if s.options.Order == spec.KeyOrder {
			return fault.New(fault.Usage, "a Spark job writes its rows in any order, so it cannot keep the key order").Try("Leave the order out.").
				Offer(fault.Set("Write the rows in any order", "order", "")).InStep(i)
		}
	}
	for i, in := range j.inputs {
		if err := in.folderRefusal(); err != nil {
			return err.In(in.Name)
		}
		for _, file := range in.Files {
			if err := in.fileRefusal(file); err != nil {
				return err.In(file.Name).About(in.side.Table()).InStep(max(i-1, 0))
			}
		}
		if err := in.columnsRefusal(); err != nil {
			return err.In(in.Name)
		}
	}
	return nil
}

func stepRefusal(o *spec.Options) *fault.Error {
	const advice = "Leave it out, or run the job with mrjoin itself."
	if len(o.Similar) > 0 {
		return similarRefusal(o)
	}
	if o.Condition().Kind == spec.InRange && o.Match == spec.MatchOnce {
		return fault.New(fault.Usage, "a Spark job cannot pair rows off under the condition between").
			Try("Take the first match of each row, or run the job with mrjoin itself.")
	}
	for _, option := range spec.AllOptions {
		skipsNothing := option.ForBoth == "skip-last" && slices.Equal(option.Get(o), []string{"0"})
		isUnknown := option.Since > knownRecipeVersion && !slices.Contains(laterOptions, option.Name) && !skipsNothing
		if (isUnknown || slices.Contains(refusedOptions, option.Name)) && option.Get(o) != nil {
			return fault.New(fault.Usage, "a Spark job cannot do the option %q", option.Name).Try(advice).Offer(spec.RemedyFor("Leave it out", &spec.Options{}, option.Name))
		}
	}
	return nil
}

func similarRefusal(o *spec.Options) *fault.Error {
	equal := strings.Join(spellAll((&spec.Options{On: o.Similar}).Args(), spec.ShellQuote), " ")
	replaced := "--similar"
	if o.Confidence != "" {
		replaced += " and --confidence"
	}
	return fault.New(fault.Usage, "a Spark job cannot look for similar keys").
		Try("Review the pairs in mrjoin and hand them over: on equal keys, the job follows each pair that has a yes.").
		With("mrjoin join with --candidates pairs.csv, and then here " + equal + " --pairs pairs.csv in place of " + replaced)
}

func (in input) folderRefusal() *fault.Error {
	switch {
	case in.Files[0].Zipped: // That is the first thing to mend.
		return nil
	case in.Copies != nil:
		return fault.New(fault.Usage, "a Spark job cannot leave out copies of files: %s", human.List(in.Copies)).
			Try("Move them away, or name the files of one format with a pattern.")
	case in.FolderColumns && in.format() == delimited:
		return fault.New(fault.Usage, "a Spark job cannot give text files the columns of their name=value folders").
			Try("Save the table as Parquet or JSON lines, or name just one of those folders.")
	}
	return nil
}

// columnsRefusal is for the tables whose columns the job finds by name.
func (in input) columnsRefusal() *fault.Error {
	if in.format() == delimited {
		return nil
	}
	names := in.columns().Names
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return fault.New(fault.Usage, "a Spark job finds this table's columns by name, but several are named %s", human.Quote(name)).Try("Rename all but one.")
		}
	}
	for _, column := range in.ParquetColumns {
		name := human.Quote(column.Name)
		if !slices.Contains(names, column.Name) {
			return fault.New(fault.Usage, "a Spark job stacks files by exact column names, but only some spell one as %s", name).Try("Spell it alike in all.")
		}
		if what := foreignType(column.Type); what != "" {
			return fault.New(fault.Usage, "Spark does not read the Parquet type of the column %s as mrjoin does: %s", name, what).
				Try("Save it as text, or leave it out of the file.")
		}
	}
	return rangeIndexRefusal(in.ParquetColumns)
}

func (in input) fileRefusal(file engine.FileDescription) *fault.Error {
	first := in.Files[0]
	differs := func(what string) *fault.Error {
		return fault.New(fault.Usage, "a Spark job reads all files of a table alike, but this one differs from %s in its %s", first.Name, what).
			Try("Save the files the same way.")
	}
	switch {
	case file.Zipped:
		return fault.New(fault.Usage, "Spark cannot read a zip file").Try("Unzip it.")
	case file.Layout != "":
		return fault.New(fault.Usage, "a Spark job cannot read JSON with %s", file.Layout).Try("Save it as JSON lines, with one row's object to a line.")
	case file.InArray:
		return fault.New(fault.Usage, "a Spark job cannot read a JSON array, as that cannot be split").Try("Save it as JSON lines, with one object to a line.")
	case file.Sheet != "":
		return fault.New(fault.Usage, "Spark cannot read a workbook").Try("Save the sheet as CSV.")
	case file.Gzip && file.Format == spec.Parquet:
		return fault.New(fault.Usage, "Spark cannot read Parquet inside a gzip file").Try("Unpack it.")
	case file.Gzip && !strings.HasSuffix(file.Name, ".gz"):
		return fault.New(fault.Usage, "Spark knows a gzip file only by its name").Try("End the name in .gz.")
	case formatOf(file) != in.format():
		return differs("format")
	case file.Format == spec.Parquet:
		return nil
	case file.Format != "" && file.Encoding != "utf-8":
		return fault.New(fault.Usage, "a Spark job cannot read JSON in the encoding %s", file.Encoding).Try("Save the file as UTF-8.")
	case file.Format != "":
		return nil
	case file.TotalRows > 0:
		return fault.New(fault.Usage, "a Spark job cannot leave out total rows, and this file has %s", human.Count(file.TotalRows, "such row")).
			Try("Save it without them, or keep them and filter them out.").Offer(fault.Set("Keep the total rows", "keep-totals", "true"))
	case file.SkippedLast > 0:
		return fault.New(fault.Usage, "a Spark job cannot skip the %s of small print below this table", human.Count(file.SkippedLast, "line")).
			Try("Save it without them, or read them as rows.").Offer(fault.Set("Read the last lines too", "skip-last", "0"))
	case file.Rearranged:
		return fault.New(fault.Usage, "a Spark job cannot stack text files by column name, and this one has other columns than its table, or another order").
			Try("Give all files the same header, or save them as Parquet or JSON lines.")
	case pythonCodec(file.Encoding) == "":
		return fault.New(fault.Usage, "Spark's Python does not read the encoding %s as mrjoin does", file.Encoding).Try("Save the file as UTF-8.")
	case file.Encoding != first.Encoding:
		return differs("encoding")
	case file.Separator != first.Separator || file.SpaceAfter != first.SpaceAfter:
		return differs("separator")
	case in.linesToSkip(file) != in.linesToSkip(first):
		return differs("lines above the header")
	}
	return nil
}
