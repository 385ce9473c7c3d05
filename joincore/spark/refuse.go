package spark

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// doneOptions are those that the script follows, or that make no difference to its rows. It refuses any other by name.
// One for a table goes by its name for both.
var doneOptions = strings.Fields(`on nearest direction within exclude-equal between overlaps exclude-high
	how match ignore changed tolerance keys rule blank-keys match-blank
	date-order decimal expect left-where right-where left-combine right-combine select null right-prefix rename status order
	unpivot-except into add where group-by total sort unique keep drop format sep encoding skip no-header no-quotes sheet keep-totals bad-rows allow-large
	strategy skew mappers reducers split-size memory`)

const (
	leaveItOut    = "Leave it out, or run the job with mrjoin itself."
	runItHere     = "Run the job with mrjoin itself."
	noSimilarKeys = "a Spark job cannot look for similar keys"
)

func (j *job) refusal(options *spec.Options) *fault.Error {
	for stage, o := range options.Stages() {
		if err := stageRefusal(o); err != nil {
			return err.InStep(stage)
		}
	}
	if format := j.settings.Format; !format.IsForSpark() {
		return fault.New(fault.Usage, "a Spark job cannot write the format %s", format).Try("Choose CSV, JSON lines or Parquet.").
			Offer(fault.Set("Write CSV", "format", ""))
	}
	for _, joined := range j.root.Joins() {
		if joined.Step.Order == spec.KeyOrder {
			return fault.New(fault.Usage, "a Spark job writes its rows in any order, so it cannot keep the key order").Try("Leave the order out.").
				Offer(fault.Set("Write the rows in any order", "order", "")).InStep(joined.Step.Stage)
		}
	}
	for _, in := range j.inputs {
		if err := in.folderRefusal(); err != nil {
			return err.In(in.Name)
		}
		for _, file := range in.Files {
			if err := in.fileRefusal(file); err != nil {
				return err.In(file.Name).About(in.source.Side.Table()).InStep(in.source.Stage)
			}
		}
		if err := in.columnsRefusal(); err != nil {
			return err.In(in.Name)
		}
	}
	return nil
}

func stageRefusal(o *spec.Options) *fault.Error {
	passes := o.Passes()
	for number := range passes {
		if err := passRefusal(&passes[number], number); err != nil {
			return err.InPass(number, len(passes))
		}
	}
	return optionRefusal(o, false)
}

func passRefusal(o *spec.Options, number int) *fault.Error {
	pairsOff := o.Match == spec.MatchOnce || o.How == spec.Compare
	kind := o.Condition().Kind
	switch {
	case len(o.Similar) > 0 && number == 0:
		return similarRefusal(o)
	case len(o.Similar) > 0: // Verdicts on equal keys count only in the first pass, so there are none to hand over.
		return fault.New(fault.Usage, noSimilarKeys).Try(runItHere)
	case pairsOff && kind.HasRanges():
		return fault.New(fault.Usage, "a Spark job cannot pair rows off under the condition %s", kind).Try(runItHere)
	case pairsOff && kind == spec.NearestValue && o.ExcludeEqual && o.Direction == spec.Either:
		return fault.New(fault.Usage, "a Spark job cannot pair rows off under exclude-equal in either direction").
			Try("Choose one direction, or run the job with mrjoin itself.")
	}
	return optionRefusal(o, true)
}

// optionRefusal looks at the options of a pass, or at all others.
func optionRefusal(o *spec.Options, forPass bool) *fault.Error {
	var refused []string
	for _, option := range spec.AllOptions {
		skipsNothing := option.ForBoth == "skip-last" && slices.Equal(option.Get(o), []string{"0"})
		isDone := skipsNothing || slices.Contains(doneOptions, cmp.Or(option.ForBoth, option.Name))
		if option.ForPass == forPass && option.Get(o) != nil && !isDone {
			refused = append(refused, option.Name)
		}
	}
	if refused == nil {
		return nil
	}
	named := strings.Join(few.Map(refused, strconv.Quote), " with ")
	return fault.New(fault.Usage, "a Spark job cannot do the option %s", named).Try(leaveItOut).
		Offer(spec.RemedyFor("Leave it out", &spec.Options{}, refused...))
}

func similarRefusal(o *spec.Options) *fault.Error {
	equal := strings.Join(few.Map((&spec.Options{On: o.Similar}).Args(), spec.ShellQuote), " ")
	replaced := "--similar"
	if o.Confidence != "" {
		replaced += " and --confidence"
	}
	return fault.New(fault.Usage, noSimilarKeys).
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
