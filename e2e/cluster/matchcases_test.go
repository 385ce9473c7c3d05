//go:build cluster

package cluster

import "fmt"

func (g generator) below(limit int) func() string {
	return func() string { return fmt.Sprint(g.IntN(limit)) }
}

func passCases() []sparkCase {
	g := newGenerator(20)
	mail := func() string { return g.pick("", g.pick("m", "M")+g.below(60)()) }
	people := files{"left": g.table("mail,phone,at", 120, mail, g.below(150), g.below(300)),
		"right": g.table("mail,tel,low,high", 90, mail, g.below(150), g.below(300), g.below(300))}
	return []sparkCase{
		{name: "passes that pick", sample: people, connects: true, flags: "--on mail --keys ignore-case --how full --match last --null - " +
			"--right-where n!=7 or --on phone=tel --keys digits,last:2 or --between at=low,high --exclude-high"},
		{name: "passes that pair off", sample: people, flags: "--on mail --match once --how full --status found --format jsonl " +
			"or --nearest at=low --within 4 --exclude-equal or --on mail --match-blank"},
		{name: "passes in a chain", sample: people, flags: "--on mail --how right --keep n,mail,phone,tel or --on phone=tel " +
			"then right --on n --how anti or --on tel=low"},
		{name: "passes counted", sample: people, flags: "--on mail or --nearest at=low --within 1 --match first " +
			"--group-by match_pass --total count --format parquet"},
	}
}

func overlapCases() []sparkCase {
	g := newGenerator(21)
	id := g.oneOf("a", "b", "b", "")
	end := func() string { return g.pick("", g.below(9)(), g.below(9)(), g.below(40)(), g.below(40)()+".5") }
	both := func(end func() string) files {
		return files{"left": g.table("id,in,out", 80, id, end, end), "right": g.table("id,from,to", 80, id, end, end)}
	}
	return []sparkCase{
		{name: "overlaps of instants", flags: "--on id --overlaps in,out=from,to --how full", sample: both(g.instant)},
		{name: "overlaps first", flags: "--on id --overlaps in,out=from,to --exclude-high --match first --how full", sample: both(end)},
	}
}

func pairingCases(parquet files) []sparkCase {
	g := newGenerator(22)
	id := g.oneOf("a", "b", "c", "")
	books := files{"left": g.table("id,at", 400, id, g.below(150)), "right": g.table("id,at", 400, id, g.below(150))}
	price := g.oneOf("5", "5.00", "$5", "€5", "5.01", "5.02", "4.99", "05", "x", "")
	version := func() string {
		return g.table("id,part,price,word", 300, id, g.below(9), price, g.oneOf("x", "y", "7", "007"))
	}
	versions := files{"left": version(), "right": version()}
	return []sparkCase{
		{name: "most pairs", sample: books,
			flags: "--on id --nearest at --direction after --exclude-equal --within 3 --match once --how full"},
		{name: "the nearest other", sample: books, flags: "--on id --nearest at --direction either --exclude-equal --within 2 --how full"},
		{name: "same rows compared first", sample: versions, flags: "--on id --on part --how compare --ignore n --rule price=amount"},
		{name: "compared with a tolerance", sample: versions, flags: "--on id --on part --how compare --ignore n --tolerance .01"},
		{name: "typed keys compared", flags: "--on price --how compare --tolerance 1",
			sample: files{"left": parquet["shifts"], "right": "n,price,paid\n2,10.500,TRUE\n9,1.1250,false\n"}},
	}
}
