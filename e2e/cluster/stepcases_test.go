//go:build cluster

package cluster

func stepCases() []sparkCase {
	g := newGenerator(4)
	id := g.oneOf("a", "b", " b", "c", "d", "e", "f", "é", "e\u0301", "")
	shop := files{
		"left":  g.table("id,item,amount,day", 400, id, g.oneOf("pen", "Pen", "ink", "STRASSE", "straße", "", "jam"), g.amount(","), g.instant),
		"right": g.table("id,city,a.`b`,City", 12, id, g.oneOf("Oslo", " Oslo", "oslo", "Århus", ""), g.amount("."), g.textKey),
		"items": "item,kind,price\npen,office,1.200\nink,office,\"2,5\"\nink,food,3\njam,,\nmug,home,-0\n",
	}
	const allTotals = " --total count --total sum:amount --total mean:amount --total min:amount --total max:amount --total distinct:item"
	return []sparkCase{
		{name: "columns", sample: shop, flags: "--on id --how full --select right.*,left.*,right.id --right-prefix r. --rename item=day --rename day=item " +
			"--status found --null ? --keep found,r.City,r.city,day,id,r.a.`b`"},
		{name: "tests before the join", sample: shop,
			flags: "--on id --how right --left-where amount>=1,200 --left-where day<05/03/2025 --left-where item!= --right-where city~OS"},
		{name: "tests after the join", sample: shop, flags: "--on id --null 7 --where a.`b`<=12.5 --where item~ß --where id=é --status found"},
		{name: "totals", sample: shop, flags: "--on id --how full --group-by city,id" + allTotals, connects: true},
		{name: "totals of nothing", sample: shop, flags: "--on id --how anti --left-where item=none" + allTotals},
		{name: "sort with ties", sample: shop, flags: "--on id --how full --sort city:desc,amount"},
		{name: "sort by instants", sample: shop, flags: "--on id --how semi --status found --sort day:desc --keep n,found"},
		{name: "chain", sample: shop, connects: true,
			flags: "--on id --match first --sort amount:desc then items --on item --keys ignore-case --match once --how full --where price>1 " +
				"then items --on item --match last --group-by kind,city --total sum:price --total count --sort count:desc"},
		{name: "notation from dropped rows", connects: true, flags: "--on id --how inner --date-order mdy then third --on amount --rule amount=amount --on day --rule day=date --total sum:amount",
			sample: files{"left": "id,amount,day\n1,1.200,03/02/2025\n2,\"2,5\",\n", "right": "id\n1\n", "third": "amount,day\n1200,2025-03-02\n1200,2025-03-02\n"}},
		{name: "combined keys", flags: "--left-combine name=first,last --on name --how full --select left.*,left.name,right.*", sample: files{
			"left": g.table("first,last", 30, g.oneOf("Ann ", "Bo", ""), g.oneOf(" Li", "", " ")), "right": "name,v\nAnn Li,1\nBo,2\nLi,3\nCy,4\n"}},
		{name: "compare", flags: "--on id --how compare --rule amount=amount --ignore n --status found", connects: true, sample: files{
			"left":  g.table("id,amount,change,old", 150, g.textKey, g.oneOf("1.5", "$1.50", ""), g.oneOf("é", "e\u0301 ", "x"), id),
			"right": g.table("Change,AMOUNT,id", 150, g.oneOf("é", "x"), g.oneOf("1,5", ""), g.textKey)}},
		{name: "compare one column", flags: "--on n --how compare --changed id", sample: shop},
		{name: "pairs", flags: "--on id --on item=city --keys ignore-case --how full --pairs wide --pairs narrow --pairs later", connects: true, sample: files{
			"left": shop["left"], "right": g.table("id,city", 40, id, g.oneOf("pen", "ink", "Oslo")),
			"wide":   "left.item,left.id,right.city,right.id,verdict\nPEN,a,oslo,b,yes\nink,b,ink,b,no\njam,c,ink,c,no\npen,d,nowhere,d,yes\n",
			"narrow": "left.item,right.city,verdict\njam,ink,yes\nstrasse,Oslo,yes\npen,pen,no\n",
			"later":  "left.item,right.city,verdict\nstraße,oslo,no\n"}},
	}
}

func treeCases() []sparkCase {
	g := newGenerator(7)
	id := g.oneOf("a", "A", " b", "b", "c", "é", "", "n/a")
	shop := files{
		"left":  g.table("id,item,amount,day", 300, id, g.oneOf("pen", "ink", ""), g.amount(","), g.instant),
		"right": g.table("id,city,since", 20, id, g.oneOf("Oslo", "Rome", ""), g.oneOf("31/01/2025", "03/02/2025", "2025-02-03 00:00", "")),
	}
	return []sparkCase{
		{name: "tree: a total filtered and renamed", tables: "left", sample: shop, connects: true,
			flags: "prepare left --where item!= --group-by id --total count --total max:day --total min:day then --rename count=n --where n>3 --sort n"},
		{name: "tree: the latest of each", tables: "left", sample: shop,
			flags: "prepare left --sort day:desc --unique id,item --rule id=ignore-case --blank-keys n/a --keep n,id"},
		{name: "tree: whole rows", tables: "left", sample: shop, flags: "prepare left --keep item,id then --unique * --format jsonl"},
		{name: "tree: both tables in brackets", tables: "left right", sample: shop, connects: true,
			flags: "join [ left --rename id=who --unique who,amount --rule amount=amount ] [ right --group-by id --total min:since --total max:since ] --on who=id --how full"},
		{name: "tree: a join in brackets", tables: "right left right", sample: shop,
			flags: "join right [ left --keep id,day then right --on id --match first --unique day --rule day=date ] --on city --how inner then --group-by id --total count"},
	}
}

func ruleCases() []sparkCase {
	g := newGenerator(5)
	both := func(rows int, key func() string) files {
		return files{"left": g.table("id", rows, key), "right": g.table("id", rows, key)}
	}
	loose := files{"left": g.table("id,phone", 400, g.looseKey, g.looseKey), "right": g.table("id,phone", 400, g.looseKey, g.looseKey)}
	return []sparkCase{
		{name: "accents and punctuation", flags: "--on id --keys ignore-accents,ignore-punctuation,ignore-case,number --blank-keys N/A", sample: loose},
		{name: "a rule for each pair", flags: "--on id --on phone --keys ignore-punctuation --rule phone=digits,last:2 --match-blank", sample: loose},
		{name: "amounts", flags: "--on id --keys amount --decimal comma --match first", sample: both(3000, g.nearAmount)},
		{name: "instants", flags: "--on id --keys instant --match last", sample: both(3000, g.nearInstant)},
		{name: "paired off", flags: "--on id --match once --how full --keys ignore-case", sample: both(1000, g.textKey)},
	}
}

func conditionCases() []sparkCase {
	g := newGenerator(6)
	id := g.oneOf("a", "b", "b", "c", "")
	amounts := files{"left": g.table("id,at", 500, id, g.amount(",")) + "500,a,NA\n", "right": g.table("id,low,high", 60, id, g.amount("."), g.amount(".")) + "60,b,NA,5\n"}
	instants := files{"left": g.table("id,at", 400, id, g.instant), "right": g.table("id,low,high", 50, id, g.instant, g.instant)}
	const blanks = " --blank-keys NA"
	return []sparkCase{
		{name: "nearest before", flags: "--on id --nearest at=low --how full --match last", sample: instants, connects: true},
		{name: "nearest after", flags: "--on id --nearest at=low --direction after --within 1.5d --rule at=date --how anti --match-blank", sample: instants},
		{name: "nearest either", flags: "--nearest at=low --direction either --within 0.75 --strategy map" + blanks, sample: amounts},
		{name: "nearest paired off", flags: "--on id --nearest at=low --direction either --within 2 --match once --how full" + blanks, sample: amounts, connects: true},
		{name: "nearest compared", flags: "--nearest at=low --how compare", sample: instants},
		{name: "between instants", flags: "--on id --between at=low,high --how full", sample: instants, connects: true},
		{name: "between first", flags: "--between at=low,high --exclude-high --match first --how right --left-where n<40" + blanks, sample: amounts},
	}
}
