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
	message := known.Message()
	verdict.Problem = strings.ToUpper(message[:1]) + message[1:]
	if known.File == fault.CodeFile {
		verdict.Line = int(known.Line)
	}
}

func (m *marker) describe(f *failure, verdict *report.Verdict) {
	const shownRows = 12
	verdict.Tables, verdict.Way = f.tables, f.way
	verdict.Want, verdict.Got = f.want[:min(len(f.want), shownRows)], f.got[:min(len(f.got), shownRows)]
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
	return "“" + human.Visible(human.Clip(strings.Join(row, ","), 80)) + "”"
}

func (m *marker) difference(f *failure) string {
	e := m.exercise
	missing, extra := e.compare(f.want, f.got)
	if e.options == nil {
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
	case len(missing) == 0 && slices.ContainsFunc(f.want, func(row []string) bool { return slices.Equal(row, extra[0]) }):
		return fmt.Sprintf("%s, and %s wrote %s too often.", e.facts(f.tables, extra[0][e.key]), writer, quote(extra[0]))
	case len(missing) == 0:
		return fmt.Sprintf("%s, yet %s wrote %s, which is no row of the result.", e.facts(f.tables, extra[0][e.key]), writer, quote(extra[0]))
	}
	due := missing[0]
	facts, wroteSome := e.facts(f.tables, due[e.key]), slices.ContainsFunc(f.got, func(row []string) bool { return row[e.key] == due[e.key] })
	switch {
	case len(extra) > 0 && slices.Equal(slices.Sorted(slices.Values(extra[0])), slices.Sorted(slices.Values(due))):
		return fmt.Sprintf("Your code wrote %s where %s is due. %s", quote(extra[0]), quote(due), shape)
	case len(extra) > 0:
		return fmt.Sprintf("%s, and %s wrote %s where %s is due.", facts, writer, quote(extra[0]), quote(due))
	case wroteSome:
		return fmt.Sprintf("%s, and %s left out %s.", facts, writer, quote(due))
	}
	return fmt.Sprintf("%s, and %s wrote nothing for it. The row %s is due.", facts, writer, quote(due))
}

// cause names what the code leans on, if it is right when it is run in another way.
func (m *marker) cause(f *failure) string {
	const anyOrder = "The result depends on the order of a key's values, and Hadoop promises none."
	switch way := f.way; {
	case way.Values != plainWay.Values:
		return anyOrder
	case way.Reducers != plainWay.Reducers:
		return "The result changes with the number of reducers. Nothing should be kept from one key to the next."
	case way.Combiner == spec.CombineNever:
		return "In this run combine was skipped, as Hadoop may do. So map and combine must emit values of the same shape."
	case way.Combiner == spec.CombineTwice:
		return "In this run combine ran on its own output, as Hadoop may do. So it must take values of the shape that it emits."
	case way.Mappers != plainWay.Mappers && m.exercise.needs[report.CombineFunction] != "":
		return "It is right with one mapper. With several, reduce gets a partial result from each, and those need not stand for equally many rows: a mean of means is not the mean."
	case way.Mappers != plainWay.Mappers:
		return "The result changes with the number of mappers. Each has its own copy of the code's variables, and sees only its own split."
	case f.waste == "" && m.isRight(f, report.Way{Mappers: 1, Reducers: 1, Values: spec.Reversed, Combiner: spec.CombineOnce}):
		return anyOrder
	case f.waste == "" && m.isRight(f, report.Way{Mappers: 1, Reducers: 7, Values: spec.AsEmitted, Combiner: spec.CombineOnce}):
		return "It is right if each key has a reducer to itself. Something is kept from one key to the next, so make your lists inside reduce."
	}
	return ""
}

func (m *marker) isRight(f *failure, way report.Way) bool {
	if m.exercise.options == nil || f.err != nil && fault.From(f.err).Kind == fault.Limit {
		return false
	}
	defer m.store.Remove("input")
	got, _, err := m.run(m.jobFor(f.tables), way)
	missing, extra := m.exercise.compare(f.want, got)
	return err == nil && len(missing)+len(extra) == 0
}
