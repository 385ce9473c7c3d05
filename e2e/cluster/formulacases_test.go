//go:build cluster

package cluster

import (
	"fmt"
	"strings"
)

// adding gives the flags for formulas, one to a line. Their columns are f0, f1 and so on.
func adding(formulas string) (flags []string) {
	for i, formula := range strings.Split(strings.TrimSpace(formulas), "\n") {
		flags = append(flags, "--add", fmt.Sprintf("f%d=%s", i, strings.TrimSpace(formula)))
	}
	return flags
}

// preparing is a job on one table, with formulas in its first stage.
func preparing(name, table, formulas, flags string) sparkCase {
	more := append(adding(formulas), strings.Fields(flags)...)
	c := sparkCase{name: "formulas: " + name, tables: "left", sample: files{"left": table}, flags: "prepare left", more: more}
	if _, format, isTyped := strings.Cut(flags, "--format"); isTyped {
		c.flags += " --format" + format
		c.more = more[:len(more)-2]
	}
	return c
}

func formulaCases(parquet files) []sparkCase {
	g := newGenerator(8)
	numbers := g.table("a,b,c", 300,
		g.oneOf("1", "-2.50", "0", "-0.0", "007", "1.200", "0.005", "123456789012.345", "", " ", "$1,200.50", "(3)", "€2", "12%", "x"),
		g.oneOf("3", "-7", "0,00", "0,25", "1.200", "2,5", "", "$4", "n/a"), g.oneOf("0", "1", "2", "-1", "2.9", "", "200"))
	texts := g.table("s,m,k", 300,
		g.oneOf("a-b-c", "aaaa", " Straße  am\u00a0See ", "İΣ ᾀﬁ", "😀x.y😀", "INV-0042\nnext", "", " ", "TRUE", "9", "10", "A-B-C"),
		g.oneOf("-", "aa", ".", "😀", "", "10", "a-b-c"), g.oneOf("1", "2", "-1", "-2", "0", "", "99"))
	dates := g.table("d,e,k", 300,
		g.oneOf("31/01/2025", "03/02/2025", "2024-02-29", "Jan 2025", "Feb-25", "2025-03", "2025-01-31T23:30:00+02:00", "2025-01-31 10:00:00.25", "9999-12-31", "", "soon"),
		g.oneOf("2025-01-31", "2025-02-01 06:00", "2025-01-31T21:30:00Z", "2025-01-31 16:30:00-05:00", "2025-01-31T21:30:00+00:00", "1969-12-31 23:59:59.5", ""),
		g.oneOf("30", "-1", "0.5", "-0.33333", "", "14"))
	shop := g.table("item,price,qty,day", 100, g.oneOf("pen", "ink", ""), g.oneOf("1.5", "1.50", "0.125", "10", ""), g.oneOf("1", "2", "8"),
		g.oneOf("2025-01-31", "2025-02-28", ""))
	const kinds = "price*qty \n qty*2 \n day+1 \n price>1 \n UPPER(item) \n IF(qty>1, price*1, \"few\") \n day+0.5 \n COALESCE(item, qty) \n ROUND(price, 2)"

	later := preparing("later steps", shop, "price*qty \n TEXT(day, \"yyyy-mm\") \n qty>1",
		"--add qty=qty+1 --where f2=true --where f0>0.5 --group-by f0,f1 --total sum:qty --total max:f0 --sort f0:desc,f1")
	later.connects = true
	return append(stoppingFormulas(), later,
		preparing("numbers", numbers, `
			IFERROR(a+b, "!")
			IFERROR(-a-b*c, "!")
			IFERROR(a/b, a)
			IFERROR(ROUND(a, c), "!")
			IFERROR(ABS(MIN(a, b, c)) & MAX(a, 1.0), "!")
			IFERROR(IF(a>=b, "up", IF(a=0, "none")), "!")
			IFERROR(COALESCE(a, b, 0), "!")
			IFERROR(TEXT(a, "$#,##0.00") & TEXT(a, "00000") & TEXT(b, "0.0%"), "!")
			IFERROR(AND(c, OR(a, NOT(ISBLANK(b)))) + 1, "!")
			IF(c=0, "", 1/c)`, "--blank-keys n/a"),
		preparing("texts", texts, `
			IFERROR(LEFT(s, k) & "|" & RIGHT(s, k) & "|" & MID(s, k, 2), "!")
			UPPER(s) & LOWER(s) & TRIM(s) & LEN(s)
			SUBSTITUTE(s, m, "$1\") & IFERROR(SUBSTITUTE(s, m, "+", k), "!")
			TEXTBEFORE(s, m, k) & "|" & TEXTAFTER(s, m, k)
			REGEXEXTRACT(s, "(?i)inv-\d{2,}$|\bS\pL+|(?m)^n.*?t|x.y.") & REGEXEXTRACT(s, "\s[^a]")
			(s=m) & (s<m) & (s<>"")
			IFERROR(VALUE(RIGHT(s, 2)), "'); exit() #")`, ""),
		preparing("dates", dates, `
			IFERROR(d+k, "!")
			IFERROR(e-k, "!")
			IFERROR(d-e, "!")
			IFERROR(DAYS(d, e), "!")
			IFERROR(MAX(d, e), d)
			IFERROR(DATE(YEAR(d), MONTH(d)+k, DAY(d)-31), "!")
			IFERROR(TEXT(d, "ddd, d mmm yy hh:mm:ss") & TEXT(e, "YYYY-MM") & TEXT(e, "dddd dd.mm.yyyy") & TEXT(e, "m/d h:m mmmm"), "!")
			(d<e) & (e>="2025-02-01") & (f1=e)`, ""),
		preparing("eight digits", "d,a\n20250131,20250131\n20250228,7\n", "d+1 \n a+1", ""),
		preparing("as JSON", shop, kinds, "--format jsonl"),
		preparing("as Parquet", shop, kinds, "--format parquet"),
		sparkCase{name: "formulas: from Parquet", tables: "left", sample: files{"left": parquet["shifts"]}, flags: "prepare left --format parquet",
			more: adding("price*cost \n to-from \n IF(paid, day+1, to) \n price=1.125 \n LEFT(price, 5)")},
		sparkCase{name: "formulas: as a key", tables: "left right", sample: files{"left": shop, "right": "cost,note\n3,three\n1,one\n"},
			flags: "join [ left --add sum=price*qty ] [ right --add cost=cost*1 ] --on sum=cost --add note=note&item --keep n,note,item then --drop item"},
		sparkCase{name: "formulas: filled in JSON", tables: "left right", sample: files{"left": shop, "right": "item,cost\npen,3\n"},
			flags: "join left [ right --add cost=cost/2 ] --on item --null 0 --format jsonl"},
		sparkCase{name: "formulas: the real file has the dates", tables: "left", flags: "prepare left --add due=at+30",
			sample: files{"left": "at\n5\n"}, real: files{"left": "at\n2025-01-31\n20250201\n"}},
	)
}

func stoppingFormulas() (cases []sparkCase) {
	for _, c := range [][3]string{
		{"a\n1\nx\n", "a*2", "'x' in the column 'a'"},
		{"a\n1\n0\n", "1/a", "divides by zero"},
		{"a\n03/02/2025\n", `IFERROR(YEAR(a), "")`, "day or the month first"},
		{"a\n" + strings.Repeat("9", 20) + "\n", `IFERROR(a*a, "")`, "more digits than Spark's decimals hold"},
	} {
		stopping := preparing("stop at "+c[1], c[0], c[1], "")
		stopping.stop = c[2]
		cases = append(cases, stopping)
	}
	cut := preparing("stop at a cut amount", "a\n\"no 1,200\"\n", "RIGHT(a, 5)", "--total sum:f0")
	cut.stop = "read in two ways"
	return append(cases, cut)
}

func unpivotCases(parquet files) []sparkCase {
	g := newGenerator(9)
	cell := g.oneOf("1", "2,5", "1.200", "", " ", "n/a")
	wide := files{"left": g.table("id,Jan 2025,Feb 2025,2025-03", 100, g.oneOf("a", "b", ""), cell, cell, cell)}
	return []sparkCase{
		{name: "unpivot: rows", tables: "left", sample: wide, connects: true, flags: "prepare left --unpivot-except id,n --format jsonl"},
		{name: "unpivot: later steps", tables: "left", sample: wide, flags: "prepare left --unpivot-except id,n --into month,amount --blank-keys n/a " +
			"--add month=MONTH(month) --group-by id,month --total sum:amount --sort id"},
		{name: "unpivot: days as names", tables: "left", sample: files{"left": "id,2025-01-01,2025-02-01\na,1,2\n"},
			flags: "prepare left --unpivot-except id --add end=name-1 --format parquet"},
		{name: "unpivot: Parquet", tables: "left", sample: files{"left": parquet["shifts"]},
			flags: "prepare left --keep n,price,from,to then --unpivot-except price,n --format parquet"},
	}
}
