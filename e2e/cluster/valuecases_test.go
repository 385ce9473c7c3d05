//go:build cluster

package cluster

// ids is a right table that changes no left row.
const ids = "n\n0\n"

func kindCases() []sparkCase {
	g := newGenerator(8)
	clock := g.oneOf("0:00", "00:00:00", "8:00", "8:00 AM", "4:00 pm", "16:00", "16:00:00.25", "23:59:59",
		"12:00 a.m.", "36:00:00", "-0:30", "")
	address := g.oneOf("10.0.0.9", "10.0.0.10", "192.168.100.200", "::ffff:10.0.0.9", "9.255.255.255", "10.0.1.0", "")
	word := g.oneOf("Évry", "evry", "Evry", "Zug", "chr2", "chr10", "Chr02", "chr", "chr2a", "chr-", "chr:", "Œuf", "oeuf", "Łódź", "lodz",
		"ｃhr３", "0", "00", "\u0301", "NA", " ")
	zoned := g.oneOf("2025-03-02 00:00+01:00", "2025-03-01T23:30:00-0500", "2025-03-01T23:30:00Z", "2025-03-03", "20250304")
	days := g.oneOf("20250301", "20250302", "20250303", "20250228", "99991231", "")
	anyAddress := g.oneOf("::1", "2001:db8::1", "10.0.0.9", "NA")
	amount := g.oneOf("12%", "0.12", "(1.5%)", "4.10 DR", "4.10CR", "3 S", "$2", "2 USD", "NA", "9999")
	left := g.table("at,ip,any,word,zoned,day,amount", 200, clock, address, anyAddress, word, zoned, days, amount)
	tables := files{"left": left, "right": g.table("at,end,ip,last,day,zoned", 12, clock, clock, address, address, days, zoned)}
	return []sparkCase{
		{name: "times between", sample: tables, flags: "--between at=at,end --how full --sort at:desc,ip"},
		{name: "times nearest, and as keys", sample: tables,
			flags: "--nearest at=end --direction either --within 250ms --match first then right --on at --keys instant --match last"},
		{name: "addresses between", sample: tables, flags: "--between ip=ip,last --left-where any>::1 --blank-keys NA --sort any"},
		{name: "own calendar days", sample: tables, flags: "--nearest zoned=day --within 1w --match first --where zoned>=2025-03-02 " +
			"then right --on zoned=day --keys instant --match last"},
		{name: "compact dates", sample: tables, flags: "--nearest day --direction either --match first --where day<2025-03-03 " +
			"then right --on day=zoned --keys date --match last"},
		{name: "rounded keys", flags: "--on id --how full", sample: files{
			"left": "id,a\n5.01235E+12,1\n1.5E+03,2\n7,3\n", "right": "id,b\n5.01235E+12,4\n1.5E+03,5\n7,6\n"}},
		{name: "text in order", sample: tables, flags: "--on n --blank-keys NA --where at>8:00 --sort word:desc --keep n,word"},
		{name: "blank words", sample: tables, flags: "--on n --blank-keys NA,9999,Zug --left-where word!=chr --left-where any!= " +
			"--group-by word --total sum:amount --total distinct:amount --sort sum_amount,word"},
		{name: "amounts in order", sample: tables, flags: "--on n --blank-keys 9999 --where amount>=-2% --sort amount"},
		{name: "IPv6 between", sample: tables, flags: "--between ip=ip,last",
			real: files{"right": "n,at,end,ip,last,day,zoned\n0,,,2001:db8::,,,\n"}, stop: "IPv6 addresses"},
		{name: "a word among compact dates", flags: "--on id --keys date",
			sample: files{"left": "id\n20250131\nnone\n", "right": "id\n2025-01-31\n"},
			stop:   "holds 'none' among the likes of 20250131"},
	}
}

func currencyCases() []sparkCase {
	g := newGenerator(9)
	price := g.oneOf("$5", "5 USD", "€5", "5", "¥5", "JPY 5", "5元", "$5 CAD", "C$5", "6 €", "kr.5", "5 SEK", "R$5", "Rs. 5", "₹5", "5円")
	prices := files{"left": g.table("price", 800, price), "right": g.table("price", 800, price)}
	sales := files{"left": "n,land,price\n0,us,$5\n1,us,7 USD\n2,us,1\n3,de,€5\n4,jp,¥5\n5,jp,JPY 6\n", "right": "n,price\n0,5 USD\n1,7\n"}
	return []sparkCase{
		{name: "currencies compared", sample: prices, flags: "--on n --how compare --rule price=amount"},
		{name: "a currency for each group", sample: sales, flags: "--on n --group-by land --total sum:price"},
		{name: "one currency kept", sample: sales, flags: "--on price --keys amount --left-where price>$2 --left-where land=us"},
		{name: "two currencies in a total", sample: sales, flags: "--on n --total max:price", stop: "has amounts in EUR and JPY"},
		{name: "two currencies in a test", sample: sales, flags: "--on n --where price>$9 --where land=de", stop: "holds '€5'"},
		{name: "two currencies as keys", sample: sales, flags: "--on price --keys amount", stop: "which a Spark job cannot match"},
		{name: "two currencies in a condition", sample: files{"left": "n\n$1\n", "right": ids}, flags: "--nearest n",
			real: files{"right": "n\n€1\n"}, stop: "amounts in EUR and USD"},
	}
}

func notationCases(parquet files) []sparkCase {
	const numbers = `{"n":1,"price":10.50,"paid":true,"day":"2025-03-01"}` + "\n" + `{"n":2,"price":1.125,"paid":false,"day":"x"}` + "\n"
	prices := `{"n":1,"word":"NA","v":8}` + "\n"
	for _, price := range []string{"10.50", "10.5", "1.125", "1125", "7"} {
		prices += `{"n":1,"word":"A","v":` + price + "}\n"
	}
	lost := func(name string) sparkCase {
		return sparkCase{name: "a " + name + " in a real file", flags: "--on id=n", sample: files{"left": parquet["text-id"], "right": ids},
			real: files{"left": parquet[name]}, stop: "the Parquet type of the column 'id' as mrjoin does"}
	}
	return []sparkCase{
		{name: "an answer for each table", flags: "--on a --on day --keys amount,date --left-decimal comma --decimal point " +
			"--left-date-order dmy --right-date-order mdy --total sum:a --total count --how inner",
			sample: files{"left": "a;day\n1.200;03/02/2025\n", "right": "a,day\n\"1,200\",02/03/2025\n"}},
		{name: "a file follows those like it", flags: "--on n --date-order mdy --where a>1.100 --sort day", sample: files{"right": ids,
			"left/a": "n;a;day\n0;1.200;03.02.2025\n", "left/b": "n;a;day\n1;2,5;13.02.2025\n2;2000;13.02.2025\n",
			"left/c": "n;a;day\n3;1.300;\n"}},
		{name: "a file does not follow others", flags: "--on n --date-order mdy --left-decimal point --where a<5 --sort day",
			sample: files{"right": ids, "left/a": "n;a;day\n0;1.200;3/2/2025\n", "left/b": "n;a;day\n1;2,5;13/02/2025\n"}},
		{name: "kinds tested and grouped", sample: files{"left": prices, "right": parquet["shifts"]},
			flags: "--on n --how inner --right-where paid=TRUE --right-where to!=02/03/2025 --right-where to=2025-03-02T00:00Z " +
				"--left-where v!=700% --left-where v!=1,125 --left-where word~a --blank-keys na " +
				"--group-by v --total distinct:v --total count"},
		{name: "number cells", flags: "--on price --decimal comma --where price>1 --total sum:price --total sum:cost --how inner",
			sample: files{"left": numbers, "right": parquet["shifts"]}, connects: true},
		{name: "kinds compared", flags: "--on n --how compare --decimal comma",
			sample: files{"left": parquet["shifts"],
				"right": "n,price,paid,from\n1,\"10,5\",TRUE,1 Mar 2025 16:00\n2,1.125,no,2 March 2025\n"}},
		{name: "midnight is a moment", flags: "--between at=from,to then right --between at=from,day",
			sample: files{"left": "at\n2025-03-02 00:00\n2025-03-02 06:00\n2025-03-02 09:00\n", "right": parquet["shifts"]}},
		{name: "points among semicolons", flags: "--on n --total sum:a", sample: files{"left": "n;a\n0;1.200\n", "right": ids},
			stop: "--left-decimal"},
		{name: "parts in two notations", flags: "--on n --total sum:a", stop: "write such values differently",
			sample: files{"left/a": "n;a\n0;1.200\n0;1,5\n", "left/b": "n;a\n0;1.200\n0;1.5\n", "right": ids}},
		lost("zone"), lost("duration"), lost("period"),
	}
}
