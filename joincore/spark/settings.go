package spark

import (
	"strconv"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/internal/format/filename"
	"mrjoin/joincore/internal/format/lake"
	"mrjoin/joincore/internal/format/litter"
	"mrjoin/joincore/spec"
)

// constants writes those that make the script this job.
func (j *job) constants(needed features) (string, error) {
	steps, err := j.branch(needed)
	if err != nil {
		return "", err
	}
	lines := []string{
		"TABLES = " + block("[", few.Map(j.inputs, func(in input) string { return in.setting(needed) }), "]"),
		"JOB = " + steps,
	}
	if needed["writes-typed"] {
		lines = append(lines, "RESULT_NAMES = "+literals(j.names))
	} else {
		lines = append(lines, "WRITES_HEADER = "+map[bool]string{false: "False", true: "True"}[j.root.Columns.HasHeader()])
	}
	if needed["reducers"] {
		lines = append(lines, "REDUCERS = "+strconv.Itoa(j.settings.Reducers))
	}
	if needed["auto"] {
		lines = append(lines, "SMALL_TABLE = 10 << 20  # A right table of up to so many bytes is broadcast. For others, Spark chooses.")
	}
	lines = append(lines, "LITTER = "+literals(litter.Patterns)+"  # No part of a folder's table.")
	lines = append(lines, "QUIET = "+literals(litter.Quiet)+"  # Not worth a word.")
	lines = append(lines, "EXTENSIONS = "+literals(filename.Extensions()))
	lines = append(lines, "LAKE_PARTS = "+literals(lake.PartEndings))
	lines = append(lines, "LAKES = "+block("[", few.Map(lake.Kinds, lakeSetting), "]")+"  # Tables that keep old rows: their marks, and what to say.")
	return strings.Join(lines, "\n") + "\n", nil
}

func lakeSetting(kind lake.Kind) string {
	return "(" + literal("{"+strings.Join(kind.Marks, ",")+"}") + ", " + literal(kind.Trouble()+". "+kind.Advice("FOLDER")) + ")"
}

func (in input) setting(needed features) string {
	file := in.Files[0]
	skip := in.linesToSkip(in.Files[0])
	a := arguments{list(few.Map(in.Columns, func(c engine.Column) string { return literal(c.Name) }))}
	if needed["survey"] {
		a.addText("date_order", string(in.reading().DateOrder))
		a.addText("decimal", string(in.reading().Decimal))
	}
	if in.format() != delimited {
		a.addText("format", in.format())
		return a.call("Table")
	}
	a.add(!file.HasHeader, "header", "False")
	a.add(file.Separator != ",", "separator", literal(file.Separator))
	a.add(file.SpaceAfter, "spaced", "True")
	a.add(in.reading().NoQuotes, "quoted", "False")
	a.add(file.Encoding != "utf-8", "encoding", literal(pythonCodec(file.Encoding)))
	a.add(!file.DropsHeaders, "drops_headers", "False")
	a.add(skip > 0, "skip", strconv.Itoa(skip))
	a.add(in.Margin > 0, "margin", strconv.Itoa(in.Margin))
	a.add(in.source.BadRows == spec.SkipBadRows, "skips_bad_rows", "True")
	return a.call("Table")
}
