package engine_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// reportCase reads one file. An anti join with a table of no rows passes it on whole.
type reportCase struct {
	name, file, choices string
	// want has the header and the rows, with a bar between them.
	want string
	// says is part of a note or a warning. Without it, there may be no warning.
	says string
}

func runReportCases(t *testing.T, cases []reportCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			for _, plan := range []string{"", "split-size:9 mappers:3"} {
				r := newRig(t)
				job := r.chain("on:1 how:anti "+plan+" "+c.choices, c.file, "none\nnothing\n")
				result := r.run(job)
				got := strings.ReplaceAll(strings.TrimSuffix(r.export(result, spec.CSV), "\n"), "\n", "|")
				warnings := slices.DeleteFunc(slices.Clone(result.Report.Warnings), func(w string) bool { return !strings.HasPrefix(w, "left.csv") })
				said := strings.Join(slices.Concat(result.Report.Notes, warnings), "\n")
				if got != c.want || !strings.Contains(said, c.says) || c.says == "" && len(warnings) > 0 {
					t.Fatalf("%s: got %q and %q, want %q and %q", plan, got, said, c.want, c.says)
				}
				preview := must(r.Preview(t.Context(), job, spec.Left))(t)
				if rows := strings.Count(c.want, "|"); len(preview.Rows) != min(rows, 8) || preview.Fault != nil {
					t.Errorf("the preview has %q and %v, want %d rows", preview.Rows, preview.Fault, rows)
				}
				result.Close()
				r.wantEmptyStore()
			}
		})
	}
}

// barred spells a file whose rows have a bar between them.
func barred(rows string) string { return strings.ReplaceAll(rows, "|", "\n") + "\n" }

func TestTotalRowsAreNoRows(t *testing.T) {
	const shops = "shop,v|Elm,10|Oak,5"
	const leftOut, odd, oddEnd = "left out 1 total row", "have the label of a total", "may be a total or small print"
	asRead := func(name, rows, says string) reportCase {
		return reportCase{name: name, file: barred(rows), want: rows, says: says}
	}
	runReportCases(t, []reportCase{
		{name: "a total", file: barred(shops + "|Total,15"), want: shops, says: `line 4: left out 1 total row, which would count other rows twice: "Total, 15"`},
		{name: "kept", file: barred(shops + "|Total,15"), choices: "left-keep-totals:true", want: shops + "|Total,15"},
		{name: "below a blank line, without a line end", file: "shop,v\r\nElm,10\r\nOak,5\r\n\r\nGRAND TOTAL:,15", want: shops, says: leftOut},
		{name: "in German", file: barred("Laden;v|Elm;1.000|Oak;500|Summe;1.500"), want: "Laden,v|Elm,1.000|Oak,500", says: leftOut},
		{name: "of a ledger that balances", file: barred("k,v|a,5|b,-5|Total,0"), want: "k,v|a,5|b,-5", says: leftOut},
		{name: "in Chinese", file: barred(shops + "|合计,15"), want: shops, says: leftOut},
		{name: "of rounded amounts", file: barred("k,v|a,$33.33|b,$33.33|c,$33.33|Total,$100.00"), want: "k,v|a,$33.33|b,$33.33|c,$33.33", says: leftOut},
		{name: "beside a mean", file: barred("k,n,price|a,1,3|b,2,5|Total,3,4"), want: "k,n,price|a,1,3|b,2,5", says: leftOut},
		{name: "with other words", file: barred("k,what,v|a,x,1|b,y,2|Total,2 items,3"), want: "k,what,v|a,x,1|b,y,2", says: leftOut},
		{name: "at the top", file: barred("shop,v|Total,15|Elm,10|Oak,5"), want: shops, says: leftOut},
		{name: "above each block", file: barred("y,sex,n|2020,Total,3|2020,m,1|2020,f,2|2021,Total,9|2021,m,4|2021,f,5"),
			want: "y,sex,n|2020,m,1|2020,f,2|2021,m,4|2021,f,5", says: "left out 2 total rows"},
		{name: "of three levels", want: "a,b,c,v|N,x,1,1|N,x,2,2|N,y,3,4|S,z,4,8", says: "left out 6 total rows",
			file: barred("a,b,c,v|N,x,1,1|N,x,2,2|N,x Total,,3|N,y,3,4|N,y Total,,4|Total for N,,,7|S,z,4,8|S,z Total,,8|Total for S,,,8|Total,,,15")},
		{name: "above small print", file: barred(shops + "|Total,15||Source: the tills"), want: shops, says: leftOut},
		{name: "above an average", file: barred(shops + "|Total,15|Average,7.5"), want: shops + "|Average,7.5", says: oddEnd},
		{name: "before a cell of several lines", file: barred("k,v|a,1|b,2|Subtotal,3|\"c\rd\",4|Subtotal,4"), want: "k,v|a,1|b,2|\"c\rd\",4", says: "2 total rows"},
		asRead("balances that fill every column", "day,what,v|Mon,Opening balance,100|Tue,Elm,-5|Wed,Closing balance,95", "look like a balance"),
		asRead("a balance in one word", "day,what,v|Mon,Anfangssaldo,100|Tue,Elm,-5|Wed,Oak,7", "look like a balance"),
		asRead("names like a balance", "day,what,v|Mon,New Balance,100|Tue,Loss,5|Wed,Oak,7", ""),
		asRead("a list of addresses", "ann@example.org|bob@example.org|cy@example.org", "has no header"),
		asRead("a list of codes", "INV-101,Ann|INV-102,Bob", "has no header"),
		asRead("years above numbers like them", "shop,2024,2025|Elm,1200,1300|Oak,1400,1500", ""),
		{name: "after an opening balance", says: "left out 1 total row",
			file: barred("day,who,v|Opening balance,,100|Mon,Elm,1|Tue,Oak,2|Wed,Ash,4|Total Bank,,7"), want: "day,who,v|Opening balance,,100|Mon,Elm,1|Tue,Oak,2|Wed,Ash,4"},
		{name: "without labels, as a grand total proves", says: "left out 3 total rows",
			file: barred("who,no,v|Elm,A1,1|Elm,A2,2|Elm,,3|Oak,A3,4|Oak,A4,5|Oak,A5,1|Oak,,10|,,13"), want: "who,no,v|Elm,A1,1|Elm,A2,2|Oak,A3,4|Oak,A4,5|Oak,A5,1"},
		{name: "in words that are not known", says: "left out 3 total rows",
			file: barred("k,v|a,1|b,2|N alt,3|c,4|d,6|S alt,10|Total,13"), want: "k,v|a,1|b,2|c,4|d,6"},
		{name: "of a compact pivot table", says: "left out 3 total rows",
			file: barred("k,v|North,3|a,1|b,2|South,4|c,4|Grand Total,7"), want: "k,v|a,1|b,2|c,4"},
		{name: "of one with two levels", says: "left out 6 total rows",
			file: barred("k,v|North,8|x,3|a,1|b,2|y,5|c,5|South,9|z,9|d,4|e,5|Grand Total,17"), want: "k,v|a,1|b,2|c,5|d,4|e,5"},
		{name: "beside a firm of that name", says: "left out 2 total rows", want: "no,who,v|A1,BP,5|A2,Esso,3|A3,Esso,6|A4,Total,6|A5,BP,1",
			file: barred("no,who,v|A1,BP,5|A2,Esso,3|Total March,,8|A3,Esso,6|A4,Total,6|A5,BP,1|Total April,,13")},
		asRead("payments to a firm that are sums by chance", "no,who,v|A1,BP,5|A2,Total,5|A3,BP,4|A4,Esso,2|A5,Total,6|A6,BP,3", odd),
		asRead("sums that nothing proves", "who,no,v|Elm,A1,1|Elm,A2,2|Elm,,3|Oak,A3,4|Oak,A4,5|Oak,A5,1|Oak,,10", "subtotals without a label"),
		asRead("balances", "day,who,what,v|Mon,Elm,a,1|Tue,Oak,b,2|Wed,Ash,c,4|Wed,,Endsaldo,107", "look like a balance"),
		asRead("a firm called New Balance", "day,who,what,v|Mon,Elm,a,1|Tue,Oak,b,2|Wed,New Balance,,9|Thu,Ash,c,4", ""),
		asRead("a total of rows that are gone", shops+"|Ash,1|Total,99", "The rows do not add up to it"),
		asRead("a firm as the last row", shops+"|Total,12", oddEnd),
		asRead("a firm among the rows", shops+"|Total,12|Ash,1", odd),
		asRead("a sum without a label", shops+"|,15", oddEnd),
		asRead("a blank key that is no sum", shops+"|,7", ""),
		asRead("a product at the price of the one above", "product,price|Colgate Max,3.99|Colgate Total,3.99|Crest,2.50", ""),
		asRead("a payment that is the sum of those before", "day,payee,v|Mon,Elm,10|Tue,Oak,5|Wed,Total Wine,15|Thu,Ash,1", ""),
		asRead("zeros", "k,v|a,0|b,0|Total Recall,0|c,1", ""),
	})
}

func TestSmallPrintIsNoRows(t *testing.T) {
	const bank = "day,payee,v|2025-01-14,Elm,10|2025-01-31,Oak,5"
	const people = "name,town,age|Ann Lee,Oslo,31|Bo Ek,Bergen,45"
	const skipped, oddEnd = "taken for small print", "may be a total or small print"
	runReportCases(t, []reportCase{
		{name: "sentences", file: barred(bank + "|||This is no statement.||Printed on 4 February||"), want: bank, says: "skipped 3 lines below the table"},
		{name: "with commas and no quotes", file: barred(bank + "||Our bank, its staff, agents, and heirs, are not liable."), want: bank, says: skipped},
		{name: "padded by a spreadsheet", file: barred(people + "|,,|Source: the census,,|* Ages are rounded,,"), want: people, says: skipped},
		{name: "a label and its value", file: barred(bank + "||Closing balance:,,15.50"), want: bank, says: skipped},
		{name: "brought back", file: barred(bank + "||No statement.,,"), choices: "left-skip-last:0", want: bank + "|No statement.,,"},
		{name: "by choice", file: barred(bank + "|T,2,15|"), choices: "left-skip-last:1", want: bank, says: `skipped the last line, as chosen: "T, 2, 15"`},
		{name: "by choice, with a blank line", file: barred(bank + "||x|y"), choices: "left-skip-last:3", want: bank, says: "as chosen"},
		{name: "by last month's choice", file: barred(bank + "|2025-02-01,Ash,7"), choices: "left-skip-last:1", want: bank, says: "that looks like data"},
		{name: "by choice, where a sparse row stands", file: barred("day,who,no,v|2025-01-14,Elm,A1,1|,Oak,,2"), choices: "left-skip-last:1",
			want: "day,who,no,v|2025-01-14,Elm,A1,1", says: "that looks like data"},
		{name: "a second page", file: barred(bank + "||Cash book,Page 2,|2025-02-01,Ash,7|2025-02-02,Yew,8"), want: bank + "|Cash book,Page 2,|2025-02-01,Ash,7|2025-02-02,Yew,8"},
		{name: "with short lines among it", file: barred(people + "||Staff list|Copyright 2025 by us. All rights reserved.|Acme"), want: people, says: skipped},
		{name: "below a sparse table", file: barred("k,a,b,c|x,1,,|y,,2,||Source: us,,,"), want: "k,a,b,c|x,1,,|y,,2,", says: skipped},
		{name: "a balance", file: barred(bank + "||Balance,,15"), want: bank + "|Balance,,15", says: oddEnd},
		{name: "more than there are", file: barred(bank), choices: "left-skip-last:99", want: "day,payee,v", says: "as chosen"},
		{name: "without a blank line", file: barred(bank + "|End of report,,"), want: bank + "|End of report,,", says: oddEnd},
		{name: "a name alone", file: barred(people + "||Cy Day,,"), want: people + "|Cy Day,,", says: oddEnd},
		{name: "a whole row", file: barred(people + "||Cy Day,Rome,7"), want: people + "|Cy Day,Rome,7"},
		{name: "a list", file: barred("title|It||The Name of the Rose."), want: "title|It|The Name of the Rose."},
		{name: "a blank line in the last cell", file: barred("k,v|1,\"a\r\rThis is no statement.\""), want: "k,v|1,\"a\r\rThis is no statement.\""},
	})
}

func TestTheEndsOfALargeFileAreSearched(t *testing.T) {
	const rows = 20_000
	note := `"` + strings.Repeat("A line of a long note.\n\n", 4_000) + `The end of it."`
	body := lines("k,v,note", rows, func(i int) string { return fmt.Sprint("k", i, ",2,") })
	for end, want := range map[string]int{
		"Total,40000,\n":                      rows,
		"Total,40000,\n\nSource: the tills\n": rows,
		"\nAll figures are provisional.\n":    rows,
		"last,2," + note + "\n":               rows + 1,
		"last,2," + note + "\n\nSource: us\n": rows + 1,
	} {
		r := newRig(t)
		result := r.run(r.chain("on:k total:count total:sum:v", body+end, "k\nk1\n"))
		if got := r.export(result, spec.CSV); got != fmt.Sprintf("count,sum_v\n%d,%d\n", want, 2*want) {
			t.Errorf("%.40q: got %q, want %d rows", end, got, want)
		}
		if said := strings.Join(result.Report.Warnings, "\n"); strings.HasPrefix(end, "Total") && !strings.Contains(said, "line 20002: left out 1 total") {
			t.Errorf("%q: the warnings are %q", end, said)
		}
	}
}

func TestAHeaderHasSeveralRows(t *testing.T) {
	const two = "left-header-rows:2"
	const units, groups = "shop,weight,length|,kg,cm|Elm,1,2|Oak,3,4", ",Q1,,Q2,|shop,Units,Sales,Units,Sales|Elm,1,2,3,4|Oak,5,6,7,8"
	const withUnits, withGroups = "shop,weight kg,length cm|Elm,1,2|Oak,3,4", "shop,Q1 Units,Q1 Sales,Q2 Units,Q2 Sales|Elm,1,2,3,4|Oak,5,6,7,8"
	const notes = "early,May,,only|Name,Job,Age,Born|Ann,cook,31,1994-01-08|Bo,clerk,45,1980-02-03"
	const years, three = "shop,Sales,|,2024,2025|Elm,1,2|Oak,3,4", "shop,May,|,Staff,Sales|,persons,EUR|Elm,1,2|Oak,3,4"
	const advice = "looks like labels or units"
	runReportCases(t, []reportCase{
		{name: "units", file: barred(units), choices: two, want: withUnits},
		{name: "units get advice", file: barred(units), want: units, says: "line 2: this row " + advice},
		{name: "units below a title", file: barred("Sizes in May 2025||" + units), choices: two, want: withUnits},
		{name: "groups", file: barred(groups), choices: two, want: withGroups},
		{name: "groups below a title", file: barred("Sales in 2025,,,,|" + groups), choices: two, want: withGroups},
		{name: "groups get advice", file: barred(groups), want: groups, says: "line 2: this row " + advice},
		{name: "groups below titles get advice", file: barred("Sales by shop|Period: 2025||" + groups), want: groups, says: "line 5: this row " + advice},
		{name: "groups below a padded title get advice", file: barred("Sales in 2025,,,,|" + groups), want: groups, says: "line 3: this row " + advice},
		{name: "scattered notes may be none", file: barred("Staff,,,|as,,of,|" + notes), want: notes, says: "line 4 could be one too"},
		{name: "years get advice", file: barred(years), want: years, says: "read 2 header rows"},
		{name: "three rows get advice", file: barred(three), want: three, says: "read 3 header rows"},
		{name: "groups after skipping", file: barred("a,b,c,d,e|" + groups), choices: two + " left-skip:1", want: withGroups},
		{name: "three", file: barred(",2025,,,|" + groups), choices: "left-header-rows:3", want: strings.ReplaceAll(withGroups, "Q", "2025 Q")},
		{name: "on each page", file: barred(units + "|shop,weight,length|,kg,cm|Ash,5,6"), choices: two, want: withUnits + "|Ash,5,6", says: "header comes again"},
		{name: "a missing number", file: barred("k,a,b|x,NA,-|y,1,2|z,3,4"), want: "k,a,b|x,NA,-|y,1,2|z,3,4"},
	})
}

func TestLabelsAreFilledDown(t *testing.T) {
	const paid = "out,in|4.50,|,20.00|,7.00|12.00,|,3.10"
	const teams = "area,team,v|N,Red,1|,,2|,Blue,3|,,4|S,,5|,,6"
	const blocks, filled = "area,shop|North,Elm|,Oak|South,Ash|,Yew", "area,shop|North,Elm|North,Oak|South,Ash|South,Yew"
	runReportCases(t, []reportCase{
		{name: "by name", file: barred(blocks), choices: "left-fill-down:Area", want: filled},
		{name: "advice", file: barred(blocks), want: blocks, says: `in the column "area", a label seems to stand once`},
		{name: "no advice for amounts", file: barred(paid), want: paid},
		{name: "from headings", file: barred("who,no,v|Elm,,|,A1,1|,A2,2|Oak,,|,A3,3"), choices: "left-fill-down:who",
			want: "who,no,v|Elm,,|Elm,A1,1|Elm,A2,2|Oak,,|Oak,A3,3", says: "may be the headings of blocks"},
		{name: "no advice across blocks", file: barred(teams), choices: "left-fill-down:area", want: "area,team,v|N,Red,1|N,,2|N,Blue,3|N,,4|S,,5|S,,6"},
		{name: "with the separator in it", file: barred(`a;b|"x;""y";1|;2`), choices: "left-fill-down:1", want: `a,b|"x;""y",1|"x;""y",2`},
		{name: "in a dump", file: barred("a\tb|x\\ty\t1|\\N\t2"), choices: "left-fill-down:a left-escape:backslash", want: "a,b|x\ty,1|x\ty,2"},
		{name: "into a short row", file: barred("a,b|1,x|2"), choices: "left-fill-down:b", want: "a,b|1,x|2,x"},
		{name: "not from a total or the header", file: barred("a,b,v|x,p,1|,q,2|Total,,3|a,b,v|,r,4"), choices: "left-fill-down:a",
			want: "a,b,v|x,p,1|x,q,2|x,r,4", says: "1 total row"},
	})
}

// reportSheet makes a workbook of rows as barred takes them. dress may merge or hide its cells.
func reportSheet(t *testing.T, rows string, dress ...func(*excelize.File) error) string {
	book := excelize.NewFile()
	var errs []error
	for i, row := range strings.Split(rows, "|") {
		for column, text := range strings.Split(row, ",") {
			var cell any = text
			if number, err := strconv.ParseFloat(text, 64); err == nil {
				cell = number
			}
			if text != "" {
				errs = append(errs, book.SetCellValue("Sheet1", must(excelize.CoordinatesToCellName(column+1, i+1))(t), cell))
			}
		}
	}
	for _, change := range dress {
		errs = append(errs, change(book))
	}
	file, err := book.WriteToBuffer()
	return must(file, errors.Join(append(errs, err)...))(t).String()
}

func merged(areas string) func(*excelize.File) error {
	return func(book *excelize.File) (err error) {
		for area := range strings.FieldsSeq(areas) {
			first, last, _ := strings.Cut(area, ":")
			err = errors.Join(err, book.MergeCell("Sheet1", first, last))
		}
		return err
	}
}

func TestMergedCellsShowAReportsShape(t *testing.T) {
	const quarters = "shop,Q1 Units,Q1 Sales,Q2 Units,Q2 Sales|Elm,1,2,3,4"
	const twoRows = "the header has 2 rows"
	hide := func(book *excelize.File) error {
		return errors.Join(book.SetRowVisible("Sheet1", 3, false), book.SetColVisible("Sheet1", "B:D", false))
	}
	runReportCases(t, []reportCase{
		{name: "down", file: reportSheet(t, "a,b|x,1|,2|,3|y,4|,5", merged("A2:A4")), want: "a,b|x,1|x,2|x,3|y,4|,5", says: "merged down"},
		{name: "a number", file: reportSheet(t, "a,b|p,9|q", merged("B2:B3")), want: "a,b|p,9|q,9", says: "a sum would count them once for each"},
		{name: "a whole row", file: reportSheet(t, "a,b|x,1||y,2", merged("A2:A3 B2:B3")), want: "a,b|x,1|y,2"},
		{name: "a header", file: reportSheet(t, "shop,Q1,,Q2|,Units,Sales,Units,Sales|Elm,1,2,3,4", merged("A1:A2 B1:C1 D1:E1")), want: quarters, says: twoRows},
		{name: "a header right below a title", want: quarters, says: twoRows,
			file: reportSheet(t, "Sales in 2025|,Q1,,Q2|shop,Units,Sales,Units,Sales|Elm,1,2,3,4", merged("A1:E1 B2:C2 D2:E2"))},
		{name: "a header with years", file: reportSheet(t, "shop,Sales|,2024,2025|Elm,1,2", merged("B1:C1")), want: "shop,Sales 2024,Sales 2025|Elm,1,2", says: twoRows},
		{name: "a header with a column beside its group", file: reportSheet(t, ",May|shop,Units,Sales,Note|Elm,1,2,x", merged("B1:C1")),
			want: "shop,May Units,May Sales,Note|Elm,1,2,x", says: twoRows},
		{name: "a header of three", file: reportSheet(t, "shop,2025|,Q1,,Q2|,Units,Sales,Units,Sales|Elm,1,2,3,4", merged("A1:A3 B1:E1 B2:C2 D2:E2")),
			want: strings.ReplaceAll(quarters, "Q", "2025 Q"), says: "3 rows"},
		{name: "one row by choice", file: reportSheet(t, "shop,May|,Units,Sales|Elm,1,2", merged("A1:A2 B1:C1")), choices: "left-header-rows:1 left-skip:0",
			want: "shop,May,|,Units,Sales|Elm,1,2"},
		{name: "one name over two columns of data", file: reportSheet(t, "name,,town|Ann,Lee,Oslo|Bo,Ek,Rome", merged("A1:B1")),
			want: "name,,town|Ann,Lee,Oslo|Bo,Ek,Rome", says: "could be one too"},
		{name: "a remark among the rows", file: reportSheet(t, "name,am,pm|Ann,away|Bo,desk,till", merged("B2:C2")), want: "name,am,pm|Ann,away,|Bo,desk,till"},
		{name: "hidden", file: reportSheet(t, "a,b|x,1|y,2", hide), want: "a,b|x,1|y,2", says: `1 row and the column "b"`},
	})
}

func TestATotalsLabelGivesItsColumnNoKind(t *testing.T) {
	r := newRig(t)
	left := reportSheet(t, "k,v|10.5,1|2,2|Total,3||Source: the tills")
	result := r.run(r.chain("on:k how:semi", left, `[{"k":10.50}]`))
	if got := r.export(result, spec.CSV); got != "k,v\n10.5,1\n" {
		t.Errorf("got %q", got)
	}
}

func TestAStrangeCellComesWithTheDoubtsOnItsTable(t *testing.T) {
	r := newRig(t)
	job := r.chain("on:1 total:sum:2", barred("shop,weight,length|,kg,cm|Elm,1,2|Oak,3,4"), "k\nElm\n")
	_, err := r.Run(t.Context(), job)
	if err == nil || len(fault.From(err).Warnings) == 0 || job.Options.Apply(fault.From(err).Warnings[0].Remedies[0]) != nil {
		t.Fatalf("got %#v", err)
	}
	r.gives(job, spec.CSV, "sum_weight kg\n4\n", "")
}

func TestRowsWithTextsOfTheirOwnAreNoSubtotals(t *testing.T) {
	// By chance, each row with a blank is a sum of rows above it.
	const text = "team,city,day,note,size,row\nk0,Oslo,Mon,a,0,0\nk5,Rome,Tue,b,1,1\nk0,Ulm,Wed,a,0,2\nk0,Graz,Thu,,0,3\nk0,Bern,Fri,,1,4\n,Linz,Sat,a,1,5\n"
	r := newRig(t)
	r.gives(r.chain("alone", text), spec.CSV, text, "")
}
