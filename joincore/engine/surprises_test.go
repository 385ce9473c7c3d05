package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func TestTheKeyIsGuessedFromTheRowsThatPass(t *testing.T) {
	people := lines("country,year,value", 300, func(i int) string { return fmt.Sprintf("C%dX,%d,v%d", i/3, 2000+i%3, i) })
	r := newRig(t)
	told := r.run(r.chain("left-where:year=2000 right-where:year>2001", people, people)).Report
	if got := told.Plan.On[0].String(); got != "country" || told.Left.Matched != 100 {
		t.Errorf("joined on %s, and matched %d rows", got, told.Left.Matched)
	}
}

func TestWarningsNameTheLineInTheUsersFile(t *testing.T) {
	const keys = "k\n3\n2\n1\n"
	for choices, c := range map[string]struct{ values, want string }{
		"on:k sort:v":                {"k,v\n1,100\n2,9\n3,n/a\n", `right.csv, line 4: "n/a" is no amount, so the whole column "v" was sorted as text`},
		"on:k sort:v:desc":           {"k,v\n1,2025-01-31\n2,2025-02-31\n3,2025-03-01\n", `right.csv, line 3: "2025-02-31" is no date`},
		"on:k then on:v=k keys:date": {"k,v\n1,2025-01-31\n2,2025-02-01\n3,oops\n", `right.csv, line 4: the key "oops" cannot be read as a date`},
		"on:k where:v>10":            {"k,v\n1,100\n2,n/a\n3,\n", `1 row of the join failed the test that "v" is above "10", for holding other text than amounts, such as "n/a"`},
		"on:k right-where:v=7":       {"k,v\n1,7.0\n", `no row of right.csv where "v" is "7"`},
	} {
		r, tables := newRig(t), []string{keys, c.values}
		if strings.Contains(choices, "then") {
			tables = append(tables, "k\n2025-01-31\n")
		}
		if got := strings.Join(r.run(r.chain(choices, tables...)).Report.Warnings, "\n"); !strings.Contains(got, c.want) {
			t.Errorf("%s: the warnings are %q, want %q", choices, got, c.want)
		}
	}
}

func TestAColumnOfTextSortsWithoutAWarning(t *testing.T) {
	r := newRig(t)
	if got := r.run(r.chain("on:k sort:v", "k\n1\n2\n3\n", "k,v\n1,Ann\n2,7\n3,Bo\n")).Report.Warnings; got != nil {
		t.Errorf("the warnings are %q", got)
	}
}

func TestHadoopsTextForMissingCellsChangesNoRow(t *testing.T) {
	for choices, want := range map[string]string{"sort:v:desc": "1\t100\n2\t9\n3\t\n", "where:v=": "3\t\n", "total:count total:sum:v": "3\t109\n"} {
		r := newRig(t)
		if got := r.export(r.run(r.chain("on:k format:hadoop "+choices, "k\n1\n2\n3\n", "k,v\n1,100\n2,9\n")), spec.Hadoop); got != want {
			t.Errorf("%s: got %q, want %q", choices, got, want)
		}
	}
}

func TestATotalThatStopsGivesOnlyAdviceThatWorks(t *testing.T) {
	for right, want := range map[string]string{
		"k,\n1,5\n2,n/a\n":        "--blank-keys n/a",
		"k,\n1,\"a\nb\"\n":        "",
		"k,\n1,5\n2,2025-01-03\n": "",
		"k,\n1,7:30\n":            "",
	} {
		r := newRig(t)
		_, err := r.Run(t.Context(), r.chain("on:k total:sum:3", "k,x\n1,a\n2,b\n", right))
		if failure := fault.From(err); failure.Kind != fault.Value || failure.Flag != want {
			t.Errorf("%q: got %v with %q, want %q", right, err, failure.Flag, want)
		}
	}
}

func TestAValueInATestIsNotBlamedOnTheFile(t *testing.T) {
	r := newRig(t)
	_, err := r.Run(t.Context(), r.chain("on:k where:v<1,000", "k\n1\n", "k,v\n1,5\n"))
	if err == nil || !strings.HasPrefix(err.Error(), `"1,000" in the test on "v"`) {
		t.Errorf("got %v", err)
	}
}

func TestTotalsAreNumbersInAWorkbook(t *testing.T) {
	r := newRig(t)
	const values = "k,v\n1.50,10.50\n2,1234567890123.5\n3,12345678901234567890\n4,2000000\n4,1\n4,1\n"
	book := must(excelize.OpenReader(strings.NewReader(r.export(r.run(r.chain("on:k group-by:k total:mean:v", values, "k\n1\n")), spec.XLSX))))(t)
	var got []string
	for _, cell := range []string{"A2", "B2", "B3", "B4", "B5"} {
		isText := must(book.GetCellType("Result", cell))(t) == excelize.CellTypeInlineString
		got = append(got, fmt.Sprint(must(book.GetCellValue("Result", cell))(t), " ", isText))
	}
	if want := []string{"1.50 false", "10.50 false", "1234567890123.5 false", "12345678901234567890 true", "666667.333333333 false"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestKeysThatASpreadsheetHasRoundedMatchNothing(t *testing.T) {
	files := []string{"1.csv", barred("code,n|5.01235E+12,1|5.01235E+12,2|7,3")}
	others := []string{barred("code,item,from|5.01235E+12,tea,0|7,jam,0")}
	const apart, paired = "1, 2, 3,jam", "1,tea 2,tea 3,jam"
	var cases []valuesCase
	for choices, want := range map[string]string{"on:code": apart, "on:code keys:number": apart, "on:code keys:digits": apart,
		"on:code match:once": apart, "on:code nearest:n=from": apart, "on:code keys:exact": paired, "on:code keys:amount": paired} {
		cases = append(cases, valuesCase{name: choices, choices: choices + " keep:n,item", files: files, others: others, want: want, says: "has rounded"})
	}
	runValuesCases(t, cases)
}
