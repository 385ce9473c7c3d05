package engine_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// valuesCase is a job on a left folder, whose files' names and texts alternate, and on further tables.
type valuesCase struct {
	name, choices string
	files, others []string
	// want has the result's rows with spaces between them. says is part of a note or a warning.
	want, says string
	// stops is part of the fault or of its flags, if the job has one.
	stops string
}

func (c *valuesCase) job(r *rig, plan string) engine.Job {
	job := r.chain(plan+" "+c.choices, append([]string{""}, c.others...)...)
	job.Left = r.folder("in", c.files...)
	return job
}

func runValuesCases(t *testing.T, cases []valuesCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			for _, plan := range []string{"", "split-size:7 mappers:4", "strategy:reduce reducers:3 split-size:20"} {
				r := newRig(t)
				r.isolate(4096)
				if c.stops != "" {
					_, err := r.Run(t.Context(), c.job(r, plan))
					if err == nil || !strings.Contains(err.Error()+" "+fault.From(err).Flag, c.stops) {
						t.Fatalf("%s: got %v, want a stop with %q", plan, err, c.stops)
					}
					continue
				}
				result := r.run(c.job(r, plan))
				csv := r.export(result, spec.CSV)
				_, rows, _ := strings.Cut(strings.TrimSpace(csv), "\n")
				said := strings.Join(slices.Concat(result.Report.Notes, result.Report.Warnings), "\n")
				if got := strings.ReplaceAll(rows, "\n", " "); got != c.want || !strings.Contains(said, c.says) {
					t.Fatalf("%s: got %q and %q, want %q and %q", plan, got, said, c.want, c.says)
				}
				wantOnlyUsersColumns(t, r, result)
				var streamed strings.Builder
				job := c.job(r, plan)
				job.Stream = &streamed
				if r.run(job); streamed.String() != csv {
					t.Errorf("%s: the stream has %q, and the export %q", plan, streamed.String(), csv)
				}
			}
		})
	}
}

// wantOnlyUsersColumns looks at a result in the ways that run its steps again.
func wantOnlyUsersColumns(t *testing.T, r *rig, result *engine.Result) {
	t.Helper()
	results := []*engine.RowSet{result.RowSet}
	for step := range result.Report.Steps {
		for _, side := range spec.Sides {
			results = append(results, must(result.Pick(t.Context(), step, side, engine.All))(t))
		}
	}
	for _, one := range results {
		for _, row := range must(one.Window(t.Context(), 0, 20))(t) {
			if len(row.Cells) != len(one.Columns) || row.Unmarked != nil {
				t.Errorf("got %+v under %v", row, one.Columns)
			}
		}
		if text := r.export(one, spec.CSV) + r.export(one, spec.JSONL); strings.Contains(text, "as read") {
			t.Errorf("a twin shows in %q", text)
		}
	}
	must(result.ExportWithReport(t.Context(), nil))(t)
}

func TestEachFileKeepsItsNotation(t *testing.T) {
	// The same texts mean different things in the two files.
	amounts := []string{"de.csv", "k;v\na;1.200\nb;0,5\n", "us.csv", "k,v\nc,1.200\nd,7.5\n"}
	namesakes := []string{"export.csv", amounts[1], "export.csv", amounts[3]}
	dates := []string{"uk.csv", "k,v\na,03/02/2025\nb,31/01/2025\n", "us.csv", "k,v\nc,03/02/2025\nd,02/14/2025\n"}
	keys := []string{"k,w\na,\nb,1\nc,1\nd,1\n"}
	twice := slices.Concat(keys, keys)
	open := []string{"de.csv", "k;v\na;12,50\n", "us.csv", "k,v\nb,\"1,200\"\n"}
	runValuesCases(t, []valuesCase{
		{name: "a sum", choices: "on:k total:sum:v", files: amounts, others: keys, want: "1209.200"},
		{name: "a sum of two files of one name", choices: "on:k total:sum:v", files: namesakes, others: keys, want: "1209.200"},
		{name: "a key in two files of one name", choices: "on:v keys:amount keep:k,r", files: namesakes,
			others: []string{"v,r\n1200,big\n1.2,small\n"}, want: "a,big b, c,small d,"},
		{name: "a sort", choices: "on:k sort:v", files: amounts, others: keys, want: `b,"0,5",1 c,1.200,1 d,7.5,1 a,1.200,`,
			says: "their cells stay as they were written"},
		{name: "a test before", choices: "on:k left-where:v>100", files: amounts, others: keys, want: "a,1.200,"},
		{name: "a test after", choices: "on:k where:v<2 where:v=1.200 status:s", files: amounts, others: keys, want: "c,1.200,1,both"},
		{name: "a test and a total", choices: "on:k where:v>1 group-by:w total:max:v", files: amounts, others: keys, want: ",1200 1,7.5"},
		{name: "a later step", choices: "on:k keep:v,k then on:k total:sum:v", files: amounts, others: twice, want: "1209.200"},
		{name: "a key", choices: "on:v keys:amount keep:k,r", files: amounts, others: []string{"v,r\n1200,big\n1.2,small\n"},
			want: "a,big b, c,small d,"},
		{name: "a later key", choices: "on:k then nearest:v keep:k,r", files: dates,
			others: []string{keys[0], "v,r\n2025-01-01,jan\n2025-02-01,feb\n2025-03-01,mar\n"}, want: "a,feb b,jan c,mar d,feb"},
		{name: "groups", choices: "on:k group-by:v total:count sort:v", files: dates, others: keys,
			want: "31/01/2025,1 03/02/2025,1 02/14/2025,1 03/02/2025,1"},
		{name: "a comparison", choices: "on:k how:compare rule:v=date keep:k", files: dates,
			others: []string{"k,v\na,2025-02-03\nb,2025-01-31\nc,2025-02-03\nd,2025-02-14\n"}, want: "c"},
		{name: "a key that both tables fill", choices: "on:v how:full keys:date sort:v", files: dates[:2],
			others: []string{"v\n03/01/2025\n02/14/2025\n"}, want: "b,31/01/2025 a,03/02/2025 ,02/14/2025 ,03/01/2025"},
		{name: "a file that is not written alike", choices: "on:k total:sum:v", files: open, others: keys, stops: "--left-file us.csv:decimal=point"},
		{name: "its answer", choices: "on:k total:sum:v left-file:us.csv:decimal=point", files: open, others: keys, want: "1212.50"},
		{name: "a file that is written alike", choices: "on:k total:sum:v", others: keys, says: "as in in/2.csv, which is written alike",
			files: []string{"1.csv", "k;v\na;1.200\n", "2.csv", "k;v\nb;0,5\n"}, want: "1200.5"},
		{name: "an answer against such a file", choices: "on:k total:sum:v left-decimal:point", others: keys,
			files: []string{"1.csv", "k;v\na;1.200\n", "2.csv", "k;v\nb;0,5\n"}, want: "1.700"},
		{name: "an answer for both tables", choices: "on:k total:sum:v decimal:point", others: keys, says: "give it for this file",
			files: []string{"1.csv", "k;v\na;1.200\n", "2.csv", "k;v\nb;0,5\n"}, want: "1200.5"},
		{name: "dates with other zeros", choices: "on:k sort:v", others: keys,
			files: []string{"uk.csv", "k,v\na,09/03/2025\n", "us.csv", "k,v\nb,3/15/2025\n"}, stops: "uk.csv:date-order=dmy"},
		{name: "files that are all open", choices: "on:k total:sum:v", others: keys,
			files: []string{"1.csv", "k;v\na;1.200\n", "2.csv", "k;v\nb;3.400\n"}, stops: "1.csv:decimal=comma or --left-decimal point"},
		{name: "dates with other marks", choices: "on:k sort:v", others: keys,
			files: []string{"1.csv", "k,v\na,31.01.2025\n", "2.csv", "k,v\nb,03/02/2025\n"}, stops: "2.csv:date-order=mdy"},
		{name: "a number beside text in JSON", choices: "on:k total:sum:v", others: keys, want: "1204.625",
			files: []string{"1.json", `[{"k":"a","v":1.125},{"k":"b","v":"1.200"},{"k":"c","v":"3,5"}]`}},
		{name: "a number beside text in a sheet", choices: "on:k total:sum:v", others: keys, want: "1129.625",
			files: []string{"1.xlsx", sheetWith(t, false, 1.125, "1.125", "3,5")}},
		{name: "a value in a test", choices: "on:k where:v>1.000", files: amounts[:2], others: keys, want: "a,1.200,"},
	})
}

func TestAnAnswerFromALaterStepGoesToItsTable(t *testing.T) {
	r := newRig(t)
	job := r.chain("on:k then on:k total:sum:v total:sum:w", "k;v\na;1.200\n", "k\na\n", "k,w\na,\"1,200\"\n")
	for _, answer := range []int{1, 0} {
		_, err := r.Run(t.Context(), job)
		must("", job.Options.Apply(fault.From(err).Remedies[answer]))(t)
	}
	if got := r.export(r.run(job), spec.CSV); got != "sum_v,sum_w\n1200,1200\n" {
		t.Errorf("got %q", got)
	}
}

func TestTwinsAreFoundAfterRowsHaveBeenStreamed(t *testing.T) {
	plain := lines("v", 400, func(int) string { return "2025-01-15" })
	runValuesCases(t, []valuesCase{{name: "late dates", choices: "nearest:v split-size:1000 where:r!=jan",
		files:  []string{"1.csv", plain + "2025-02-02\n", "2.csv", "v\n03/02/2025\n31/01/2025\n", "3.csv", "v\n03/02/2025\n01/31/2025\n"},
		others: []string{"v,r\n2025-01-01,jan\n2025-02-01,feb\n2025-03-01,mar\n"},
		want:   "2025-02-02,2025-02-01,feb 03/02/2025,2025-02-01,feb 03/02/2025,2025-03-01,mar"}})
}

func oneFile(text string) []string { return []string{"left.csv", text} }

func TestCurrenciesAreToldApart(t *testing.T) {
	prices, keys := oneFile("k,v\na,$5\nb,€5\nc,7\nd,5 USD\n"), []string{"k,g\na,us\nb,eu\nc,eu\nd,us\n"}
	runValuesCases(t, []valuesCase{
		{name: "keys", choices: "on:v keys:amount keep:k,r", files: prices, others: []string{"v,r\nUSD 5.00,x\n£7,y\n€7,z\n"},
			want: "a,x b, c,y c,z d,x"},
		{name: "a bare right key", choices: "on:v keys:amount keep:k,r", files: prices, others: []string{"v,r\n5,x\n£9,y\n"}, want: "a,x b,x c, d,x"},
		{name: "bare beside another", choices: "on:v keys:amount keep:k,r", files: oneFile("k,v\na,$5\nb,5\n"), others: []string{"v,r\n€5,x\n"},
			want: "a, b,x"},
		{name: "no way to tell", choices: "on:v keys:amount", files: prices, others: []string{"v\n5\n€5\n"}, stops: "the amount 5 stands"},
		{name: "a sign of two currencies", choices: "on:v keys:amount keep:k,r", files: oneFile("k,v\na,¥5\nb,$5\n"), others: []string{"v,r\n5円,x\n"},
			want: "a,x b,"},
		{name: "a comparison", choices: "on:k how:compare rule:v=amount keep:k", files: prices, others: []string{"k,v\na,€5\nb,5\nc,$7\nd,$5.0\n"},
			want: "a"},
		{name: "a sum", choices: "on:k total:sum:v", files: prices, others: keys, stops: `line 3: "€5" in the column "v" is in EUR`},
		{name: "a group", choices: "on:k group-by:g total:max:v", files: prices, others: []string{"k,g\na,x\nb,x\n"}, stops: `USD and in EUR for "x"`},
		{name: "groups of one currency", choices: "on:k group-by:g total:sum:v", files: prices, others: keys, want: "us,10 eu,12"},
		{name: "a test", choices: "on:k where:v>$4", files: prices, others: keys, stops: `line 3: "€5"`},
		{name: "a test before", choices: "on:k left-where:v>$4", files: prices, others: keys, stops: `line 3: "€5"`},
		{name: "a test of one currency", choices: "on:k where:v>$4 where:g=us keep:k", files: prices, others: keys, want: "a d"},
		{name: "a test of none", choices: "on:k where:v<6 keep:k", files: prices, others: keys, want: "a b d"},
		{name: "a sort", choices: "on:k sort:v keep:k", files: prices, others: keys, want: "a b d c", says: "by their numbers alone"},
		{name: "a condition", choices: "nearest:v", files: prices, others: []string{"v\n$1\n"}, stops: "cannot weigh"},
		{name: "a condition on one", choices: "nearest:v left-where:k!=b keep:k,r", files: prices, others: []string{"v,r\n$1,x\n"}, want: "a,x c,x d,x"},
		{name: "a condition beside a key", choices: "on:k nearest:v keep:r", files: oneFile("k,v\na,$5\na,€5\n"),
			others: []string{"k,v,r\na,$1,x\na,€4,y\n"}, want: "x y"},
	})
}

func TestCurrenciesOfNumberFormatsCount(t *testing.T) {
	const dollars, euros = `[$$-409]#,##0.00`, `#,##0.00\ "€"`
	inDollars := []string{"us.xlsx", sheetWith(t, false, formatted{5, dollars}, formatted{1.125, dollars})}
	inEuros := sheetWith(t, false, formatted{5, euros}, 1.125)
	both := []string{"both.xlsx", sheetWith(t, false, formatted{5, dollars}, formatted{7, euros})}
	keys := []string{allKeys}
	runValuesCases(t, []valuesCase{
		{name: "a sum of one", choices: "on:k total:sum:v", files: inDollars, others: keys, want: "6.125"},
		{name: "a sum of two", choices: "on:k total:sum:v", files: both, others: keys, stops: "in EUR, and the amounts before it are in USD"},
		{name: "a sum with text", choices: "on:k total:sum:v", files: append(oneFile("k,v\n1,£3\n"), inDollars...), others: keys, stops: "GBP"},
		{name: "groups", choices: "on:k group-by:k total:sum:v", files: both, others: keys, want: "1,5 2,7"},
		{name: "a test", choices: "on:k where:v>$1", files: both, others: keys, stops: "is in EUR"},
		{name: "a sort", choices: "on:k sort:v:desc", files: both, others: keys, want: "2,7 1,5", says: "by their numbers alone"},
		{name: "keys", choices: "on:v how:semi", files: inDollars, others: []string{inEuros}, want: "2,1.125"},
		{name: "keys with a rule for text", choices: "on:v keys:ignore-case how:semi", files: inDollars, others: []string{inEuros}, want: "2,1.125"},
		{name: "a comparison with a rule for text", choices: "on:k how:compare rule:v=ignore-case keep:k", files: inDollars,
			others: []string{inEuros}, want: "1"},
		{name: "keys against text", choices: "on:v keys:amount how:semi", files: both, others: []string{"v\n€5\n7 EUR\n"}, want: "2,7"},
		{name: "a comparison", choices: "on:k how:compare keep:k", files: inDollars, others: []string{inEuros}, want: "1"},
		{name: "a comparison with text", choices: "on:k how:compare keep:k", files: both, others: []string{"k,v\n1,$5\n2,$7\n"}, want: "2"},
		{name: "a percentage", choices: "on:k where:v=112.5%", files: inDollars, others: keys, want: "2,1.125"},
	})
}

type shift struct {
	From time.Time `parquet:"from,timestamp(millisecond)"`
	To   time.Time `parquet:"to,timestamp(millisecond)"`
}

func TestMomentsKeepTheirMeaning(t *testing.T) {
	at := func(day, hour int) time.Time { return time.Date(2025, 3, day, hour, 0, 0, 0, time.UTC) }
	shifts := parquetOf(t, []shift{{at(1, 16), at(2, 0)}, {at(2, 8), at(2, 9)}})
	days := parquetOf(t, []shift{{at(1, 0), at(2, 0)}})
	visits := oneFile("t\n2025-03-01 23:00\n2025-03-02 11:00\n")
	zoned := oneFile("t\n2025-03-04T00:30:00+01:00\n2025-03-04T23:30:00-05:00\n")
	rates := []string{"day,r\n2025-03-03,3\n2025-03-04,4\n2025-03-05,5\n"}
	const within = "between:t=from,to how:semi"
	runValuesCases(t, []valuesCase{
		{name: "a shift in Parquet", choices: within, files: visits, others: []string{shifts}, want: "2025-03-01 23:00"},
		{name: "a shift in a sheet", choices: "between:t=k,v how:semi blank-keys:1,2", files: visits, want: "2025-03-01 23:00",
			others: []string{sheetWith(t, false, at(2, 0), at(1, 9))}},
		{name: "only midnights", choices: within, files: visits, others: []string{days}, want: "2025-03-01 23:00 2025-03-02 11:00"},
		{name: "shifts beside days", choices: within, files: oneFile("t\n2025-03-02 11:00\n2025-03-09 11:00\n"), want: "2025-03-09 11:00",
			others: []string{zipOf(t, "a.parquet", shifts, "b.csv", "from,to\n2025-03-08,2025-03-09\n")}},
		{name: "a time that ends the day", choices: within, files: oneFile("t\n11:30 PM\n9:00\n"), others: []string{"from,to\n16:00,00:00\n"},
			want: "11:30 PM"},
		{name: "the day before", choices: "nearest:t=day keep:r", files: zoned, others: rates, want: "4 4"},
		{name: "the nearest day", choices: "nearest:t=day direction:either keep:r", files: zoned, others: rates, want: "4 4"},
		{name: "an equal day", choices: "on:t=day keys:instant keep:r", files: zoned, others: rates, want: "4 4"},
		{name: "a test on the day", choices: "nearest:t=day where:t>=2025-03-04 where:t<2025-03-05 keep:r", files: zoned, others: rates, want: "4 4"},
		{name: "another instant", choices: "nearest:t keep:r", files: zoned, others: []string{"t,r\n2025-03-03 12:00,3\n2025-03-05 01:00,5\n"},
			want: "3 5"},
		{name: "compact dates", choices: "on:t=day keys:date keep:r", files: oneFile("t\n20250303\n20250305\n"), others: rates, want: "3 5"},
		{name: "numbers like them", choices: "on:t keys:date keep:r", files: oneFile("t\n20250303\n"), others: []string{"t,r\n20250303,a\n12345678,b\n"},
			want: "a"},
		{name: "one that is none", choices: "nearest:t keep:r", files: oneFile("t\n20250230\n"), others: []string{"t,r\n20250101,a\n20250201,b\n20250301,c\n"},
			want: "b", says: `"20250230" is no date`},
		{name: "minutes", choices: "nearest:t within:5min direction:either keep:r", files: oneFile("t\n9:04\n9:06\n"), others: []string{"t,r\n09:00:00,a\n"},
			want: `a ""`},
		{name: "weeks", choices: "nearest:t=day within:1w keep:r", files: oneFile("t\n2025-03-12\n2025-03-13\n"), others: rates, want: `5 ""`},
	})
}

func TestValuesInTestsTotalsAndSorts(t *testing.T) {
	var cases []valuesCase
	for _, c := range []struct{ cells, choices, want, says string }{
		{"12%|0.5|7,5 %", "total:sum:v", "0.695", ""},
		{"12%|0.5|7%", "where:v>=10%", "12% 0.5", ""},
		{"42.10 DR|50.00 CR|1.00 Dr", "total:sum:v", "6.90", "DR or S makes an amount negative"},
		{"42,10 S|50,00 H|3", "sort:v", `"42,10 S" 3 "50,00 H"`, "DR or S makes an amount negative"},
		{"10:00|9:30|1:05 PM|36:00:00", "sort:v", "9:30 10:00 1:05 PM 36:00:00", ""},
		{"10:00|9:30", "where:v<9:45", "9:30", ""},
		{"10.0.0.10|::1|10.0.0.9|2001:db8::1|192.168.100.200", "sort:v", "::1 10.0.0.9 10.0.0.10 192.168.100.200 2001:db8::1", ""},
		{"10.0.0.10|10.0.0.9", "where:v>10.0.0.9", "10.0.0.10", ""},
		{"3 mrt 2025|1er février 2025|15 de enero de 2025|2. MÄRZ 2025", "sort:v", "15 de enero de 2025 1er février 2025 2. MÄRZ 2025 3 mrt 2025", ""},
		{"5|9999|..|1", "blank-keys:9999,.. total:sum:v total:distinct:v total:count", "6,2,4", ""},
		{"10|NA|9", "blank-keys:NA sort:v:desc", "10 9 NA", ""},
		{"10|-99|9", "blank-keys:-99 where:v<10", "9", ""},
		{"10|NA", "blank-keys:NA where:v=", "NA", ""},
		{"Nat|NA", "blank-keys:NA where:v~na", "Nat", ""},
		{"Zug|œuf|évry|Evry|Ezy|Ohm|a10|a02|a2|A1", "sort:v", "A1 a2 a02 a10 Evry évry Ezy œuf Ohm Zug", ""},
	} {
		cells := strings.Split(c.cells, "|")
		table := lines("k\tv", len(cells), func(i int) string { return "a\t" + cells[i] })
		cases = append(cases, valuesCase{name: c.cells, choices: "on:k select:left.v " + c.choices,
			files: oneFile(table), others: []string{"k\na\n"}, want: c.want, says: c.says})
	}
	runValuesCases(t, cases)
}

func TestIDsThatExcelHasCut(t *testing.T) {
	for ids, isCut := range map[string]bool{
		"1234567890123450000 9876543210987650000": true, "4111111111111110 4222222222222220 17": true,
		"4111111111111110 4222222222222222": false, "123456789012340": false,
	} {
		for _, choices := range []string{"on:k", "on:k keys:number split-size:9"} {
			r := newRig(t)
			result := r.run(r.chain(choices, "k\n"+strings.ReplaceAll(ids, " ", "\n")+"\n", "k\n1\n"))
			if warnings := strings.Join(result.Report.Warnings, ""); strings.Contains(warnings, "rounded to 15 digits") != isCut {
				t.Errorf("%s with %s: got %q", ids, choices, warnings)
			}
		}
	}
}
