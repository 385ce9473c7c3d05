package spec

import (
	"cmp"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/human"
)

// The sentence of each kind of step.

func joinInWords(o *Options) string {
	sentence := "Join (" + string(cmp.Or(o.How, LeftJoin)) + ")"
	if !o.NamesKey() {
		return sentence
	}
	keys := few.Map(o.Passes(), func(pass Options) string { return human.List(pass.KeyColumns(Left)) })
	return sentence + " on " + strings.Join(keys, ", or else on ")
}

func renameInWords(o *Options) string {
	renamings := few.Map(o.Rename, func(r Renaming) string { return human.Quote(r.From) + " to " + human.Quote(r.To) })
	return "Rename " + strings.Join(renamings, " and ")
}

func filterInWords(o *Options) string { return "Keep rows where " + TestsInWords(o.Where) }

func totalsInWords(o *Options) string {
	if len(o.GroupBy) == 0 {
		return "Total all rows"
	}
	return "Total the rows for each " + human.List(o.GroupBy)
}

func sortInWords(o *Options) string {
	return "Sort by " + human.List(few.Map(o.Sort, func(key SortKey) string { return key.Column }))
}

func keepInWords(o *Options) string {
	if len(o.Keep) == 0 {
		return "Leave out the columns " + human.List(o.Drop)
	}
	return "Keep the columns " + human.List(o.Keep)
}

func readInWords(*Options) string { return "Take the rows as they are" }

// TestsInWords lists tests that must all pass.
func TestsInWords(tests []Test) string { return strings.Join(few.Map(tests, testInWords), " and ") }

var comparisonWords = map[Comparison]string{Equal: "is", NotEqual: "is not", Contains: "contains",
	Less: "is below", AtMost: "is at most", Greater: "is above", AtLeast: "is at least"}

func testInWords(test Test) string {
	value := human.Quote(test.Value)
	if test.Value == "" && (test.Is == Equal || test.Is == NotEqual) {
		value = "blank"
	}
	return human.Quote(test.Column) + " " + comparisonWords[test.Is] + " " + value
}
