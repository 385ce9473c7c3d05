package marking

import (
	"fmt"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func blame(verdict *report.Verdict, err error) {
	known := fault.From(err)
	verdict.Problem = known.Sentence()
	if known.File == fault.CodeFile {
		verdict.Line = int(known.Line)
	}
}

// problemOf leaves out which call failed.
func problemOf(err error) string {
	problem, _, _ := strings.Cut(fault.From(err).Problem, ". The call of")
	return problem
}

func (m *marker) describe(f *failure, verdict *report.Verdict) {
	const shownRows = 12
	verdict.Tables = f.Tables
	verdict.Way = f.way
	expected, got := f.Expected, f.got
	if len(expected) > shownRows || len(got) > shownRows {
		expected, got = m.exercise.compare(expected, got)
		verdict.OnlyDifferences = true
	}
	verdict.Want = expected[:min(len(expected), shownRows)]
	verdict.Got = got[:min(len(got), shownRows)]
	switch {
	case f.err != nil:
		blame(verdict, f.err)
	case f.waste != "":
		verdict.Problem = f.waste
	default:
		verdict.Problem = m.difference(f)
	}
	if cause := m.cause(f); cause != "" {
		verdict.Problem += " " + cause
	}
}

func quote(row []string) string {
	return "“" + human.Visible(human.Clip(report.Line(row), 80)) + "”"
}

func (m *marker) difference(f *failure) string {
	e := m.exercise
	missing, extra := e.compare(f.Expected, f.got)
	if e.rubric != nil {
		return plainDifference(f, missing, extra)
	}
	if e.isOpen() {
		if len(missing) > 0 {
			return "One run wrote " + quote(missing[0]) + ", and another on the same tables did not."
		}
		return "One run wrote " + quote(extra[0]) + ", and another on the same tables did not."
	}
	writer := "your reducer"
	if e.bars[report.ReduceFunction] != "" {
		writer = "your mapper"
	}
	shape := fmt.Sprintf("A row should have %s, in this order: %s.", human.Count(len(e.columns), "cell"), strings.Join(e.columns, ", "))
	switch {
	case len(extra) > 0 && len(extra[0]) != len(e.columns):
		return fmt.Sprintf("Your code wrote %s. %s", quote(extra[0]), shape)
	case len(missing) == 0 && slices.ContainsFunc(f.Expected, func(row []string) bool { return slices.Equal(row, extra[0]) }):
		return fmt.Sprintf("%s, and %s wrote %s too often.", e.facts(f.Tables, extra[0][e.key]), writer, quote(extra[0]))
	case len(missing) == 0:
		return fmt.Sprintf("%s, yet %s wrote %s, which is no row of the result.", e.facts(f.Tables, extra[0][e.key]), writer, quote(extra[0]))
	}
	expected := missing[0]
	facts, wroteSome := e.facts(f.Tables, expected[e.key]), slices.ContainsFunc(f.got, func(row []string) bool { return row[e.key] == expected[e.key] })
	switch {
	case len(extra) > 0 && slices.Equal(slices.Sorted(slices.Values(extra[0])), slices.Sorted(slices.Values(expected))):
		return fmt.Sprintf("Your code wrote %s where %s is expected. %s", quote(extra[0]), quote(expected), shape)
	case len(extra) > 0:
		return fmt.Sprintf("%s, and %s wrote %s where %s is expected.", facts, writer, quote(extra[0]), quote(expected))
	case wroteSome:
		return fmt.Sprintf("%s, and %s left out %s.", facts, writer, quote(expected))
	}
	return fmt.Sprintf("%s, and %s wrote nothing for it. The row %s is expected.", facts, writer, quote(expected))
}

// plainDifference knows nothing of what the rows mean.
func plainDifference(f *failure, missing, extra [][]string) string {
	var sizes []string
	for _, table := range f.Tables {
		sizes = append(sizes, some(len(table.Rows), "row")+" of "+table.Name)
	}
	given := "Given " + strings.Join(sizes, " and ") + ", your code "
	switch {
	case len(f.got) == 0:
		return given + "wrote nothing. The row " + quote(missing[0]) + " is expected."
	case len(missing) == 0 && len(without(f.Expected, extra[:1])) < len(f.Expected):
		return given + "wrote " + quote(extra[0]) + " too often."
	case len(missing) == 0:
		return given + "wrote " + quote(extra[0]) + ", which is no row of the result."
	case len(extra) == 0:
		return given + "left out " + quote(missing[0]) + "."
	}
	written := nearest(extra, missing[0])
	difference := given + "wrote " + quote(written) + " where " + quote(missing[0]) + " is expected."
	if len(written) != len(missing[0]) {
		difference += " A row should have " + human.Count(len(missing[0]), "cell") + "."
	}
	return difference
}

// cause names what the code leans on, if it is right when it is run in another way.
func (m *marker) cause(f *failure) string {
	const anyOrder = "The result depends on the order of a key's values, and Hadoop promises none."
	const ownSplits = "The result changes with the number of mappers. Each has its own copy of the code's variables, and sees only its own split."
	switch way := f.way; {
	case way.Values != plainWay.Values:
		return anyOrder
	case way.Reducers != plainWay.Reducers:
		return "The result changes with the number of reducers. Nothing should be kept from one key to the next."
	case way.Combiner == spec.CombineNever:
		return "In this run combine was skipped, as Hadoop may do. So map and combine must emit values of the same shape."
	case way.Combiner == spec.CombineTwice:
		return "In this run combine ran on its own output, as Hadoop may do. So it must take values of the shape that it emits."
	case way.Mappers != plainWay.Mappers && m.hasCombiner():
		return ownSplits + " Reduce gets a partial result from each, and must make the whole result of them all. For instance, a mean of means is not the mean."
	case way.Mappers != plainWay.Mappers:
		return ownSplits
	case f.waste == "" && m.isRight(f, report.Way{Mappers: 1, Reducers: 1, Values: spec.Reversed, Combiner: spec.CombineOnce}):
		return anyOrder
	case f.waste == "" && m.isRight(f, report.Way{Mappers: 1, Reducers: 7, Values: spec.AsEmitted, Combiner: spec.CombineOnce}):
		return "It is right if each key has a reducer to itself. Something is kept from one key to the next, so make your lists inside reduce."
	}
	return ""
}

func (m *marker) hasCombiner() bool {
	return slices.ContainsFunc(m.ways, func(way report.Way) bool { return way.Combiner == spec.CombineNever })
}

func (m *marker) isRight(f *failure, way report.Way) bool {
	if m.exercise.isOpen() || f.wasStopped() {
		return false
	}
	got, err := m.run(f.Tables, way)
	return err == nil && m.exercise.agree(f.Expected, got.rows)
}
