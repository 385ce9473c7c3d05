package marking

import (
	"fmt"
	"slices"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/program"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// exercise says what a program must do.
type exercise struct {
	// inputs grow, so that the first one to fail is small already.
	inputs []input
	// The expected rows are the engine's for the oracle, or the rubric's. Without either, any will do that do not depend on the way.
	oracle *spec.Options
	rubric *report.Rubric
	// tolerance is how far a fraction may be off.
	tolerance float64
	// columns names those of the oracle's rows. key is the one that a difference is told by, and facts says what some tables hold for it.
	columns []string
	key     int
	facts   func(tables []report.Sample, key string) string
	// needs and bars say, for a function, why the code must or must not have it.
	needs, bars map[report.Function]string
	// crowds is set if a combiner must shrink the shuffle: two inputs with the same keys, the second with twice the rows.
	crowds *[2][]report.Sample
	// note says what the inputs leave out.
	note string
}

// input is a case to try.
type input struct {
	report.Case
	// isPart says that it has only some of the user's rows. Code may count on the others, so it need not get through.
	isPart bool
	// isWhole says that it has all of a rubric's.
	isWhole bool
}

func exerciseOf(args *program.CheckArgs) *exercise {
	if args.Rubric != nil {
		return assigned(args.Rubric)
	}
	switch args.Exercise {
	case spec.JoinExercise:
		return employees(spec.InnerJoin, args.Tables)
	case spec.LeftExercise:
		return employees(spec.LeftJoin, args.Tables)
	case spec.MapSideExercise:
		return companies(args.Tables)
	case spec.TotalsExercise:
		return sales(args.Tables)
	case spec.OpenExercise:
		return open(args.Tables, args.IsCut)
	}
	return nil
}

func (e *exercise) isOpen() bool { return e.oracle == nil && e.rubric == nil }

// open tries parts of the user's tables, and then all of them.
func open(tables []report.Sample, isCut bool) *exercise {
	e := &exercise{}
	for _, part := range drawParts(tables, report.MaxCases-1) {
		e.inputs = append(e.inputs, input{Case: report.Case{Tables: part}, isPart: true})
	}
	e.inputs = append(e.inputs, input{Case: report.Case{Tables: tables}, isPart: isCut})
	if isCut {
		e.note = fmt.Sprintf("The tables are large, so it took %s of them.", human.Count(report.RowsIn(tables), "row"))
	}
	return e
}

func assigned(rubric *report.Rubric) *exercise {
	e := &exercise{rubric: rubric}
	for i, one := range rubric.Cases {
		e.inputs = append(e.inputs, input{Case: one, isWhole: i == len(rubric.Cases)-1})
	}
	if rubric.Demands.MapOnly {
		e.bars = map[report.Function]string{report.ReduceFunction: "This assignment asks for a map-only job, so the code must do without reduce. Let map write the rows."}
	}
	if rubric.Demands.Combiner {
		e.needs = map[report.Function]string{report.CombineFunction: "This assignment asks for a combiner, so the code needs a function combine."}
		few := rubric.Cases[min(len(rubric.Cases)-1, report.MaxCases/2)].Tables
		e.crowds = &[2][]report.Sample{repeated(few, 24), repeated(few, 48)}
	}
	return e
}

// repeated has the first rows of some tables so many times.
func repeated(tables []report.Sample, times int) []report.Sample {
	const firstRows = 12
	tables = slices.Clone(tables)
	for side, table := range tables {
		tables[side].Rows = slices.Repeat(table.Rows[:min(len(table.Rows), firstRows)], times)
	}
	return tables
}

func (e *exercise) judgeFunctions(defined []report.Function) string {
	for _, function := range []report.Function{report.ReduceFunction, report.SetupFunction, report.CombineFunction} {
		problems := e.needs
		if slices.Contains(defined, function) {
			problems = e.bars
		}
		if problems[function] != "" {
			return problems[function]
		}
	}
	return ""
}

// judgeShuffle takes the counters of a plain run whose rows are right.
func (e *exercise) judgeShuffle(in *input, c report.Counters) string {
	needsCombiner := e.needs[report.CombineFunction] != ""
	switch keys := c.ReduceInputGroups; {
	case keys > 0 && keys < e.fewestKeys(in):
		return fmt.Sprintf("The rows are right, but all records went to %s. One reducer would do all that work, however many there are. "+
			"Choose the key so that only rows that belong together meet.", human.Count(keys, "key"))
	case needsCombiner && e.oracle != nil && c.ReduceInputRecords > keys:
		return fmt.Sprintf("The rows are right, but one mapper sent %s for %s. A combiner should emit one record for each key.",
			human.Count(c.ReduceInputRecords, "record"), human.Count(keys, "key"))
	case needsCombiner && in.isWhole && c.ReduceInputRecords >= c.MapOutputRecords:
		return fmt.Sprintf("The rows are right, but the combiner does not shrink the shuffle: it got %s and sent %s.",
			human.Count(c.MapOutputRecords, "record"), human.Number(c.ReduceInputRecords))
	}
	return ""
}

// fewestKeys is how many a program needs to share an input's work out.
func (e *exercise) fewestKeys(in *input) int64 {
	if in.isWhole && e.rubric.ManyKeys {
		return 2
	}
	if e.oracle == nil {
		return 0
	}
	keys := map[string]bool{}
	for _, row := range in.Expected {
		keys[row[e.key]] = true
	}
	return int64(len(keys))
}
