package engine_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
)

var someChainPlans = []string{"strategy:map", "strategy:reduce", "strategy:map split-size:7 mappers:4", "reducers:7 split-size:20"}

// valuesTable keys the values a, b, c and so on.
func valuesTable(values []string) string {
	return lines("k;v", len(values), func(i int) string { return fmt.Sprintf("%c;%s", 'a'+i, values[i]) })
}

func TestAColumnSettlesItsNotation(t *testing.T) {
	const sum, large, sorted = "total:sum:v", "where:v>100 select:left.k,left.v group-by:k", "group-by:k,v sort:v"
	for _, c := range []struct {
		values, choices string
		// want is the first cell of each row, or the kind of fault.
		want  string
		warns bool
	}{
		{values: "1,200 5", choices: sum, want: "decimal"},
		{values: "1,200 5", choices: large, want: "decimal"},
		{values: "1,200 5", choices: sorted, want: "decimal"},
		{values: "1,200 5", choices: "left-where:v>100", want: "decimal"},
		{values: "1,200 5", choices: "total:distinct:v", want: "2"},
		{values: "1,200 5", choices: "where:v=1,200", want: "a"},
		{values: "1,200 5 x", choices: sorted, want: "a b c"},
		{values: "1,200 5", choices: sum + " decimal:point", want: "1205"},
		{values: "1,200 5", choices: sum + " decimal:comma", want: "6.200"},
		{values: "1,200 5", choices: large + " decimal:point", want: "a"},
		{values: "1,200 5", choices: sorted + " decimal:point", want: "b a"},
		{values: "1,200 5", choices: sorted + " decimal:comma", want: "a b"},

		{values: "1.200 500", choices: sum, want: "decimal"},
		{values: "1.200 500.000", choices: sum + " left-sep:|", want: "501.200", warns: true},
		{values: "1.200 500.000", choices: large + " left-sep:|", want: "b", warns: true},
		{values: "1.200 500.000", choices: sorted + " left-sep:|", want: "a b", warns: true},
		{values: "1.200 500", choices: sum + " left-sep:|", want: "decimal"},
		{values: "1.200 500", choices: large + " left-sep:|", want: "decimal"},
		{values: "1.200 500", choices: sorted + " left-sep:|", want: "decimal"},
		{values: "€1.200 €3.400", choices: sum + " left-sep:|", want: "decimal"},
		{values: "1.200 500", choices: sum + " left-sep:| left-decimal:comma", want: "1700"},
		{values: "1.200 500", choices: sum + " left-decimal:comma decimal:point", want: "1700"},
		{values: "1.200 500", choices: sum + " right-decimal:comma", want: "decimal"},
		{values: "1.200 500", choices: sum + " decimal:point", want: "501.200"},
		{values: "1.200 500", choices: sum + " decimal:comma", want: "1700"},

		{values: "1,200 5 0.5", choices: sum, want: "1205.5"},
		{values: "1,200 5 0,5", choices: sum, want: "6.700"},
		{values: "1.200 5 0,5", choices: sum, want: "1205.5"},
		{values: "1.200 5 1.000.000", choices: sum, want: "1001205"},
		{values: "1.200 5 0,5", choices: sum + " decimal:point", want: "1205.5"},
		{values: "1.200 0.5 0,5", choices: sum, want: "decimal"},
		{values: "1.200 5 0,5", choices: large, want: "a"},
		{values: "1.200 5 0,5", choices: sorted, want: "c b a"},

		// The row that decides is dropped, by a filter or by the join.
		{values: "1.200 5 0,5", choices: sum + " left-where:k!=c", want: "1205"},
		{values: "1.200 5 0,5", choices: sum + " where:k!=c", want: "1205"},
		{values: "1.200 5 0,5", choices: sum + " how:inner", want: "1205"},
		{values: "1,200 5 0.5", choices: large + " how:inner", want: "a"},
		{values: "1,200 5 0.5", choices: "left-where:k!=c left-where:v>100", want: "a"},
		{values: "1.200 5 0,5", choices: sorted + " how:inner", want: "b a"},
		{values: "1.200 5 0,5", choices: "how:inner rename:v=w then on:k total:sum:w", want: "1205"},
		{values: "1.200 5 0,5", choices: "how:inner group-by:k,v then on:k sort:v", want: "b a"},

		// An answer holds for its file's cells in later steps.
		{values: "1.200 500", choices: "decimal:comma then on:k total:sum:v", want: "1700"},
		{values: "03/02/2025 02/03/2025", choices: "date-order:mdy then on:k sort:v", want: "b a"},

		// A total is a plain decimal, whatever its terms were.
		{values: "1,200 5 0,5", choices: "group-by:k total:sum:v sort:sum_v", want: "c a b"},
		{values: "1,200 5", choices: "decimal:comma group-by:k total:max:v then on:k decimal:comma total:sum:max_v", want: "6.200"},

		{values: "03/02/2025 02/03/2025", choices: sorted, want: "date-order"},
		{values: "03/02/2025 02/03/2025", choices: "where:v>2025-03-01", want: "date-order"},
		{values: "03/02/2025 02/03/2025", choices: sorted + " date-order:mdy", want: "b a"},
		{values: "03/02/2025 02/03/2025 31/01/2025", choices: sorted + " how:inner", want: "a b"},
		{values: "03/02/2025 02/03/2025 01/31/2025", choices: "left-where:k!=c where:v>2025-03-01", want: "a"},
	} {
		for _, plan := range someChainPlans {
			r := newRig(t)
			tables := []string{valuesTable(strings.Fields(c.values)), "k,r\na,1\nb,2\n", "k,t\na,1\n"}
			if strings.Contains(c.choices, "left-sep:|") {
				tables[0] = strings.ReplaceAll(tables[0], ";", "|")
			}
			result, err := r.Run(t.Context(), r.chain("on:k left-sep:; "+plan+" "+c.choices, tables[:2+strings.Count(c.choices, "then")]...))
			var got []string
			warns := false
			if err != nil {
				got = []string{string(fault.From(err).Kind)}
			} else {
				for _, row := range must(result.Rows(t.Context(), 0, 9))(t) {
					got = append(got, row[0])
				}
				warns = strings.Contains(strings.Join(result.Report.Warnings, ""), "read with a decimal point")
			}
			if strings.Join(got, " ") != c.want || warns != c.warns {
				t.Errorf("%s with %s %s: got %q, %v and a warning: %t; want %s", c.values, c.choices, plan, got, err, warns, c.want)
			}
		}
	}
}

func TestTextInATotalIsPlacedAlikeUnderEveryPlan(t *testing.T) {
	// Each row has two lines, so row i starts on line 2i+2.
	prices := lines("k,note,price", 60, func(i int) string {
		price := map[int]string{20: "n/a", 30: "free", 50: "n/a"}[i]
		return fmt.Sprintf("%d,\"two\nlines\",%s", i, cmp.Or(price, "1.5"))
	})
	backwards := lines("k,x", 60, func(i int) string { return fmt.Sprint(59-i, ",x") })
	keys := lines("k,y", 60, func(i int) string { return fmt.Sprint(i, ",y") })
	for _, c := range []struct {
		choices string
		tables  []string
		want    string
	}{
		{"total:sum:price", []string{prices, keys}, `left.csv, line 42: "n/a"`},
		{"group-by:k total:max:price", []string{keys, prices}, `right.csv, line 42: "n/a"`},
		{"where:price!=n/a total:mean:price", []string{prices, keys}, `left.csv, line 62: "free"`},
		{"rename:price=cost sort:k then on:k total:min:cost", []string{prices, keys, backwards}, `step 2: left.csv, line 42: "n/a"`},
		{"then on:k total:sum:price", []string{keys, backwards, prices}, `step 2: third.csv, line 42: "n/a"`},
	} {
		for _, plan := range someChainPlans {
			r := newRig(t)
			r.refuses(r.chain("on:k "+plan+" "+c.choices, c.tables...), fault.Value, c.want)
		}
	}
}

// Mending a row that is not totalled would not help.
func TestTextInATotalIsNotPlacedInAFilteredRow(t *testing.T) {
	for _, choices := range []string{"left-where:k>1", "where:k>1"} {
		r := newRig(t)
		r.refuses(r.chain("on:k total:sum:price "+choices, "k,price\n1,n/a\n2,n/a\n", "k\n2\n"), fault.Value, "left.csv, line 3")
	}
}
