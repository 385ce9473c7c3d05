package engine_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// formulaJob gives just the answers, under the name x.
func (r *rig) formulaJob(text, formula string) engine.Job {
	return engine.NewJob(spec.Options{NoJoin: true, Add: []spec.Addition{{Name: "x", Formula: formula}}, Keep: []string{"x"}}, r.table("t.csv", text))
}

func TestFormulasGiveTheirAnswers(t *testing.T) {
	const row = "n,price,none,word,day,later,Unit price,at\n3,$1.50,, Ünal  Öz ,2024-02-28,1 Mar 2024,(2),2024-02-28T23:30:00-05:00\n"
	for formula, want := range map[string]string{
		"=n * price": "4.50", "n + price + [unit price]": "2.50", "0.1 + 0.2": "0.3", "1 + 2 * -n": "-5", "(1 + 2) * 50%": "1.50",
		"1 / n": "0.3333333333", "price / 0.5": "3.00", "99999999999 * 99999999999": "9999999999800000000001", "-1 / -0.08": "12.5",
		"ROUND(2.5)": "3", "round(-2.345; 2)": "-2.35", "ROUND(n, 2)": "3.00", "ROUND(1250, -2)": "1300", "ROUND(-0.001, 2)": "0.00",
		"none + n": "3", "none - none": "", "none * n": "", "n / none": "", "ROUND(none)": "", "MIN(none, n, 7)": "3", "MAX(none, none)": "",
		"ABS([Unit price])": "2", `VALUE("1,234.5")`: "1234.5", `n & "-" & none & 1.0`: "3-1.0",

		"n > 10": "FALSE", "n = 3.0": "TRUE", `TRIM(word) = "ünal öz"`: "TRUE", `none = ""`: "TRUE", "none = 0": "FALSE", "none < 1": "FALSE",
		`IF(n > 2, price, 0)`: "1.50", `IF(n > 2, price, "no")`: "$1.50", "IF(n < 2, 1)": "FALSE", "IF(TRUE, 1, 1 / 0)": "1",
		"AND(n, NOT(ISBLANK(word)))": "TRUE", "OR(none, 0)": "FALSE", `IFERROR(word * 2, "?")`: "?", "IFERROR(1 / 0, n)": "3", "COALESCE(none, n)": "3",

		"LEFT(TRIM(word), 2)": "Ün", "RIGHT(TRIM(word))": "z", "MID(word, 2, 4)": "Ünal", "MID(word, 99, 1)": "", "LEN(word)": "10",
		"UPPER(TRIM(word))": "ÜNAL ÖZ", `SUBSTITUTE(day, "-", "")`: "20240228", `SUBSTITUTE(day, "-", "/", 2)`: "2024-02/28",
		`TEXTBEFORE(day, "-")`: "2024", `TEXTAFTER(day, "-", -1)`: "28", `TEXTAFTER(day, "#")`: "", `REGEXEXTRACT(price, "[0-9]+\.5")`: "1.5",
		`"a""b"`: `"a""b"`, `TEXT(n, "00000")`: "00003", `TEXT(1234.565, "#,##0.00")`: `"1,234.57"`, `TEXT(later, "yyyy-mm")`: "2024-03",

		"day + 2": "2024-03-01", "2 + day": "2024-03-01", "later - 1": "2024-02-29", "later - day": "2", "DAYS(day, later)": "-2",
		"day - DATE(2024, 1, 1)": "58", "day + 2 > DATE(2024, 2, 29)": "TRUE", `later > "2024-02-29"`: "TRUE", "later > day": "TRUE",
		"MAX(day, later)": "2024-03-01", "DATE(2024, 14, 0)": "2025-01-31", "DAY(at)": "28", `MONTH("Jan 2025") & YEAR("2025-01")`: "12025",
		"day + 0.5": "2024-02-28 12:00:00", "YEAR(none)": "", `TEXT("Feb-25", "yyyy-mm")`: "2025-02",
	} {
		r := newRig(t)
		result, err := r.Run(t.Context(), r.formulaJob(row, formula))
		if err != nil {
			t.Errorf("%s: %v", formula, err)
			continue
		}
		got := strings.TrimSuffix(strings.TrimPrefix(r.export(result, spec.CSV), "x\n"), "\n")
		if got != want && got+want != `""` {
			t.Errorf("%s: got %s, want %s", formula, got, want)
		}
	}
}

func TestAMistakeInAFormulaIsShownAtItsPlace(t *testing.T) {
	for formula, want := range map[string]string{
		"2 * prise":             `at character 5 (prise): there is no column "prise". Did you mean price?`,
		"RUOND(price)":          "there is no function RUOND. Did you mean ROUND?",
		"VLOOKUP(price)":        "join the other table",
		"unit price":            "[unit price]",
		"price *":               "at its end: a value is missing",
		"ROUND(price * 1,5; 2)": "both , and ;",
		"0 < price < 9":         "AND(0 < x", "MIN(price,1,000)": "no grouping", "MAX(price)": "use totals", "31/03/2025 - price": "DATE(2025, 1, 31)",
		`TEXT(price, "TT.MM.JJJJ")`: "cannot follow", "price > 0 AND price < 9": "AND(test, …)", "D2 * 2": "in place of a cell", "EOMONTH(price)": "last day",
		"MID(price)":                     "MID(text, start, count)",
		`REGEXEXTRACT(price, "(")`:       "the pattern is not valid",
		`TEXT(price, "# ?/?")`:           "TEXT cannot follow this pattern",
		strings.Repeat("(", 70) + "1":    "nested more than 64 deep",
		strings.Repeat("1+", 1000) + "1": "the limit is 2,000",
	} {
		r := newRig(t)
		if _, err := r.Run(t.Context(), r.formulaJob("price\n1\n", formula)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", formula, err, want)
		}
	}
}

func TestTheFirstRowWithoutAValueStopsTheJob(t *testing.T) {
	rows := lines("k,a,b", 300, func(i int) string {
		return fmt.Sprint(i, map[bool]string{true: ",1,0", false: ",1,2"}[i == 170 || i == 290])
	})
	for _, choices := range []string{"alone add:x=a/b", "alone add:x=a/b total:sum:x", "on:k add:x=a/b", "on:k add:x=a/b strategy:reduce"} {
		r := newRig(t)
		job := r.chain(choices+" split-size:200", []string{rows, "k\n1\n"}[:1+strings.Count(choices, "on:k")]...)
		_, err := r.Run(t.Context(), job)
		if failure := fault.From(err); failure.File != "left.csv" || failure.Line != 172 || !strings.Contains(failure.Problem, "a/b divides by zero") {
			t.Errorf("%s: got %v", choices, err)
		}
		r.wantEmptyStore()
	}
}

func TestFormulasRefuseWhatWouldBeWrong(t *testing.T) {
	r := newRig(t)
	r.refuses(r.formulaJob("a,b\n$5,€3\n", "a - b"), fault.Value, "mixes amounts")
	r.refuses(r.formulaJob("a\n03/02/2025\n", "MONTH(a)"), fault.DateOrder, "day or the month first")
	r.refuses(r.formulaJob("a\n03/02/2025\n", `IFERROR(MONTH(a), "")`), fault.DateOrder, "day or the month first")
	r.refuses(r.formulaJob("a\nno 1.200\n", `VALUE(TEXTAFTER(a, " "))`), fault.Decimal, "decimal mark")
	r.refuses(r.chain("alone add:x=RIGHT(a,5) total:sum:x", "a\nno 1.200\n"), fault.Decimal, "decimal mark")
	r.refuses(r.formulaJob("a\n"+strings.Repeat("a", 200)+"\n", `SUBSTITUTE(a, "a", a)`), fault.Value, "32,767")
}

func TestEightDigitsAreDatesUnlessAmountsStandAmongThem(t *testing.T) {
	r := newRig(t)
	r.gives(r.formulaJob("a\n20250131\n20250228\n", "a + 1"), spec.CSV, "x\n2025-02-01\n2025-03-01\n", "")
	r.gives(r.formulaJob("a\n20250131\n7\n", "a + 1"), spec.CSV, "x\n20250132\n8\n", "")
}

func TestWhatAFormulaPassesOverIsCounted(t *testing.T) {
	const rows = "a,b,c\n2,,1\n2,4,x\n"
	r := newRig(t)
	r.gives(r.formulaJob(rows, `IFERROR(c * 2, "")`), spec.CSV, "x\n2\n\"\"\n", "In 1 of 2 rows, IFERROR")
	r.gives(r.formulaJob(rows, `IFERROR(a / 0, 0)`), spec.CSV, "x\n0\n0\n", "fails in every row")
	r.gives(r.formulaJob(rows, "a * b - 1"), spec.CSV, "x\n-1\n7\n", "In 1 row, the formula for \"x\" took a figure for 0")
	r.gives(r.formulaJob(rows, "b - a"), spec.CSV, "x\n-2\n2\n", "")
}

func TestADashIsFirstOfferedAsABlank(t *testing.T) {
	r := newRig(t)
	job := r.formulaJob("in,out\n-,4.50\n12,-\n", "in - out")
	_, err := r.Run(t.Context(), job)
	must("", job.Options.Apply(fault.From(err).Remedies[0]))(t)
	r.gives(job, spec.CSV, "x\n-4.50\n12\n", "")
}

// The rows before the one that raises the question have been streamed by then.
func TestAFormulaTakesItsNotationFromTheWholeColumn(t *testing.T) {
	cells := append(strings.Fields(strings.Repeat("7 ", 200)), "1.200", "2,5")
	want := "x\n" + strings.Repeat("14\n", 200) + "2400\n5.0\n"
	r := newRig(t)
	job := r.formulaJob(lines("k;a", len(cells), func(i int) string { return "k;" + cells[i] }), "a * 2")
	job.Options.SplitSize = 100
	var stream bytes.Buffer
	job.Stream = &stream
	r.run(job).Close()
	if stream.String() != want {
		t.Errorf("got %s", stream.String())
	}
	r.wantEmptyStore()
}

func TestStepsAroundAFormulaSeeItsColumn(t *testing.T) {
	const orders, rates = "id,cur,sum\n1,usd,10\n2,gbp,4\n3,usd,0\n4,xxx,1\n", "cur,rate\nusd,2\ngbp,0.5\n"
	for choices, want := range map[string]string{
		"on:cur add:eur=sum/rate add:twice=eur*2 where:twice>9 keep:twice,id":                  "twice,id\n10,1\n16,2\n",
		"on:cur add:sum=sum*rate group-by:cur total:sum:sum":                                   "cur,sum_sum\nusd,20\ngbp,2.0\nxxx,\n",
		"on:cur where:sum>0 then alone add:x=1/sum where:x<1 then alone add:y=x*4 total:sum:y": "sum_y\n1.40\n",
		"on:cur add:one=1 keep:one": "one\n1\n1\n1\n1\n",
		"alone add:key=UPPER(cur) then [ add:key=UPPER(cur) keep:key,rate ] on:key keep:id,rate": "id,rate\n1,2\n2,0.5\n3,2\n4,\n",
	} {
		for _, strategy := range []string{" strategy:map", " strategy:reduce"} {
			r := newRig(t)
			r.gives(r.chain(choices+strategy, orders, rates), spec.CSV, want, "")
		}
	}
}

func TestHadoopsNullDoesNotReachAFormula(t *testing.T) {
	r := newRig(t)
	r.gives(r.chain("on:k add:x=a-b format:hadoop reducers:1", "k,a\n1,2\n2,3\n", "k,b\n1,5\n"), spec.CSV, "k,a,b,x\n1,2,5,-3\n2,3,,3\n", "")
}

func TestANewColumnHasItsKind(t *testing.T) {
	const choices = "alone add:n=a*1.5 add:d=day-1 add:t=a>1 add:s=LEFT(day,4) keep:n,d,t,s"
	const want = `{"n":3.0,"d":"2025-01-30","t":true,"s":"2025"}` + "\n" + `{"n":null,"d":null,"t":false,"s":null}` + "\n"
	r := newRig(t)
	result := r.run(r.chain(choices, "k,a,day\n1,2,2025-01-31\n2,,\n"))
	if got := r.export(result, spec.JSONL); got != want {
		t.Errorf("as JSON: %s", got)
	}
	saved := r.table("saved.parquet", r.export(result, spec.Parquet))
	if got := r.export(r.run(engine.NewJob(spec.Options{NoJoin: true}, saved)), spec.JSONL); got != want {
		t.Errorf("as Parquet: %s", got)
	}
	for formula, want := range map[string]string{"a*1.5": "3.0 0.0", "day-1": "45687 yyyy-mm-dd", "a>1": "truth 1", "LEFT(day,4)": "'2025"} {
		if cells, _ := cellsOf(t, r.run(r.chain("alone add:v="+formula, "a,day\n2,2025-01-31\n")), "Result"); cells[0] != want {
			t.Errorf("in a workbook, %s is %s", formula, cells[0])
		}
	}
}

func TestAFormulasNumbersShareTheirPlacesInParquet(t *testing.T) {
	r := newRig(t)
	const rows = "k,a\n1,12.00\n2,0.125\n3,-7\n"
	for choices, want := range map[string]string{
		"alone add:x=a*1 keep:x decimal:point":          `{"x":12.000} {"x":0.125} {"x":-7.000}`,
		"[ add:x=k*2 where:k<2 ] on:k null:none keep:x": `{"x":"2"} {"x":"none"} {"x":"none"}`,
	} {
		result := r.run(r.chain(choices, []string{rows, rows}[:1+strings.Count(choices, "on:k")]...))
		saved := r.table("saved.parquet", r.export(result, spec.Parquet))
		if got := r.export(r.run(engine.NewJob(spec.Options{NoJoin: true}, saved)), spec.JSONL); strings.Join(strings.Fields(got), " ") != want {
			t.Errorf("%s: got %s", choices, got)
		}
	}
}

func TestASampleShowsEachRowsAnswerOrProblem(t *testing.T) {
	r := newRig(t)
	sample := must(r.run(r.chain("alone", "a;day\n1,5;2025-01-31\nx;2025-02-01\n1.200;\n")).Sample(t.Context()))(t)
	trial := sample.Try(spec.Options{Add: []spec.Addition{{Name: "b", Formula: "a*2"}, {Name: "x", Formula: "day+b"}}})
	const want = `{[day b] [{1 [2025-01-31 3.0] 2025-02-03  false} {2 [2025-02-01 ] 2025-02-01 "x" in the column "a" is not an amount false} {3 [ 2400]   false}]}`
	if got := fmt.Sprint(*trial); got != want || !sample.IsWhole {
		t.Errorf("got %s", got)
	}
}
