//go:build cluster

package cluster

import "strings"

const (
	broadcast = "BroadcastHashJoin"
	shuffled  = "SortMergeJoin"
	fast      = "left: read the fast way"
	careful   = "left: read the careful way"
)

// sparkCase is a job that is made from the tables "left" and "right", and those that its flags name after "then".
type sparkCase struct {
	name, flags string
	// tables, if set, lists all that the job takes, and flags is then its whole command line.
	tables string
	// more holds flags with spaces in them.
	more   []string
	sample files
	// real replaces some of the sample's files before the job runs.
	real files
	// join is the operator that the plan must have.
	join       string
	headerless bool
	// says is part of what the job prints.
	says string
	// connects has the job run through Spark Connect, whose client does not see the plan.
	connects bool
	// host makes Spark stricter or older than it is.
	host host
	// stop is part of the message of a job that must not finish.
	stop string
}

func joinCases() []sparkCase {
	g := newGenerator(1)
	text := func() files { return g.pair(300, g.textKey, g.textKey) }
	broken := func() files { return g.withBreaks().pair(300, g.textKey, g.textKey) }
	dates := g.pair(1500, g.dateKey(true), g.dateKey(false))
	const odd = `id,a.b,a.b,A.B,,` + "`x`" + `,"""""""); raise SystemExit #","two` + "\n#end\n" + `lines",\,{0} %s, key ,note_right,note` + "\n"
	return []sparkCase{
		{name: "left map-side", flags: "--on id --strategy map --null NA", sample: text(), join: broadcast, says: fast},
		{name: "inner map-side", flags: "--on id --strategy map --how inner --keys exact", sample: text(), join: broadcast},
		{name: "semi map-side", flags: "--on id --strategy map --how semi --keys collapse-space", sample: text(), join: broadcast},
		{name: "anti map-side", flags: "--on id --on part --strategy map --how anti", sample: text(), join: broadcast},
		{name: "last map-side", flags: "--on id --strategy map --match last --match-blank", sample: broken(), join: broadcast, says: careful},
		{name: "left reduce-side", flags: "--on id --strategy reduce --keys ignore-case", sample: text(), join: shuffled},
		{name: "inner reduce-side", flags: "--on id --on part --strategy reduce --how inner --match-blank --keys ignore-case,collapse-space", sample: broken(), join: shuffled},
		{name: "semi reduce-side", flags: "--on id --strategy reduce --how semi --match last --select left.note", sample: text(), join: shuffled},
		{name: "anti reduce-side", flags: "--on id --strategy reduce --how anti --match-blank --keys exact", sample: text(), join: shuffled},
		{name: "right first", flags: "--on id --on part --how right --match first --null -", sample: text(), join: shuffled},
		{name: "full select", flags: "--on id --how full --null ? --select right.note,left.id,right.id,left.note,right.note", sample: text(), join: shuffled},
		{name: "auto with a small table", flags: "--on id", sample: text(), join: broadcast},
		{name: "numbers", flags: "--on id --how full --keys number", sample: g.pair(1000, g.numberKey, g.numberKey)},
		{name: "dates settled by the real files", flags: "--on id --how full --keys date,number,ignore-case", real: dates,
			sample: files{"left": "id,part,n,note\n1/13/2025,,,\n", "right": "ID,part,n,note\n2025-01-13,,,\n"}},
		{name: "date order named", flags: "--on id --keys date --date-order mdy --expect 1:1",
			sample: files{"left": "id\n03/02/2025\n", "right": "id,v\n2025-03-02,march\n2025-02-03,february\n"}},
		{name: "parts never run together", flags: "--on a --on b --how full",
			sample: files{"left": "a,b\nab,c\nx,x\n", "right": "b,a,v\nx,x,1\nbc,a,2\n"}},
		{name: "user text stays data", flags: "--on id --how full", more: []string{"--null", "\"\"\"'\\\n#if x\nraise SystemExit"},
			sample: files{"left": odd + "1,2,3,4,5,6,7,8,9,10,11,12,13\n", "right": odd + "2,2,3,4,5,6,7,8,9,10,11,12,13\n"}},
		{name: "empty result", flags: "--on id --how inner", sample: files{"left": "id,a\n", "right": "id,b\n1,2\n"}},
	}
}

func readingCases() []sparkCase {
	g := newGenerator(2)
	wide := g.withBreaks().pair(200, g.textKey, g.textKey)
	return []sparkCase{
		{name: "titles and sep line", flags: "--on id --how full", says: fast,
			sample: files{"left": "Sales in March\n\nid;a;\n1;\"x;y\";\n2;1,5;\n", "right": "sep=|\r\nid|b\r\n1|z\r\n"}},
		{name: "a title that is also a row", flags: "--on id --left-skip 1", says: careful,
			sample: files{"left": "1,x\nid,a\n1,x\n", "right": "id\n1\nid\n"}},
		{name: "a large file", flags: "--on id", says: fast + ", in the JVM, in 4 pieces",
			sample: files{"left": strings.Repeat("\ufeff\"id\",a\r\n"+strings.Repeat("1,\"x,\"\"y\"\r\n", 1400), 2), "right": "id,b\n1,z\n"}},
		{name: "files put together, and an empty first column", flags: "--on id --how full",
			sample: files{"left": "\"id\",a\r\n1,x\r\n\x1a\ufeff\"id\",a\r\n2,y\x1a\r\n3,z\x1a", "right": ",id,b\n,1,z\n,id,b\n\x1a\n"}},
		{name: "names that need quotes", flags: "--on 1 --how full", says: fast, sample: files{
			"left":  "\"id,1\",\"5\"\" (a+b)\",,\n1,\"$1\\\",\"\"\n\"id,1\",5\" (a+b)\n\"id,1\",5\" (a+b) too\nid,1\n",
			"right": "id,b\n1,\"\"\"\"\"\"\n"}},
		{name: "a doubled quote in a bare cell", flags: "--on id", says: careful, sample: files{"left": "id,a\n1,=\"\"\n2,\"a\"\"b\" c\n", "right": "id\n1\n"}},
		{name: "spaced and named separators", flags: "--on id --right-sep § --right-skip 1", says: fast,
			sample: files{"left": "id, a\n1, \"x, y\"\n2,  z\n", "right": "an \"open quote\nid§b\n1§, z\n"}},
		{name: "quotes as text", flags: "--on id --left-no-quotes", says: fast,
			sample: files{"left": "id\ta\n1\t\"open\n2\t\"x\"\n3\t12\"\n", "right": "id,b\n1,\"x,y\"\n"}},
		{name: "no header", flags: "--no-header --on 1 --how full", headerless: true, says: fast,
			sample: files{"left": "\n1\ta\n", "right": "sep=;\n1;b\n3;c\n"}, real: files{"left": "1\ta\n2\t\n"}},
		{name: "one header", flags: "--left-no-header --on 1=id --bad-rows skip",
			sample: files{"left": "1,a\n2,b,extra\n3,c\n", "right": "id,column_2\n1,x,extra\n1,y\n3,z\n"}},
		{name: "utf-16", flags: "--on id --how full", says: careful, connects: true,
			sample: files{"left": encoded("utf-16le", wide["left"]), "right": encoded("utf-16be", "\ufeff"+wide["right"]+"\n")}},
		{name: "windows-1252 and gbk", flags: "--on id --left-encoding latin1 --right-encoding gbk",
			sample: files{"left": encoded("latin1", "id,€\né,“x”\n"), "right": encoded("gbk", "id,城市\r\né,北京")}},
		{name: "shift_jis and euc-kr", flags: "--on id --left-encoding shift_jis --right-encoding euc-kr",
			sample: files{"left": encoded("shift_jis", "id,a\n1,表①\\～\n"), "right": encoded("euc-kr", "id,b\n1,똠방\n")}},
		{name: "folders and gzip", flags: "--on id --match last --how full", sample: files{
			"left/a.csv.gz": gzipped("id,a\n1,x\n") + gzipped("2,y\n"), "left/b.csv": "\ufeffID,a\n3,z", "left/empty.csv": "", "left/_SUCCESS": "not a table",
			"right/part 1.csv": "id,b\n1,early\n2,early\n" + strings.Repeat("3,filler\n", 50), "right/part!2.csv": "id,b\n1,middle\n1,late\n", "right/.crc": "x"}},
		{name: "litter", flags: "--on id --how full", says: fast, sample: files{
			"left/a b+c.csv": "id,a\n1,x\n", "left/Desktop.INI": "[ViewState]\n", "left/Thumbs.db": "\xd0\xcf", "left/~$a b.csv.gz": "no gzip", "left/a b+c.csv~": "id,a\n1,old\n",
			"left/$RECYCLE.BIN/b.csv": "id,a\n2,deleted\n", "left/_day=1": "x", "left/#a.csv#": "x", "left/Icon\r": "x", "left/b.csv._COPYING_": "x", "right": "id,b\n1,y\n"}},
		{name: "cuts inside quoted cells", flags: "--on id --strategy map", says: careful, sample: files{
			"left": "id,a\n" + strings.Repeat("1,\""+strings.Repeat("2,"+strings.Repeat("x", 500)+"\n", 20)+"\"\n", 5), "right": "id,b\n1,x\n2,y\n"}},
	}
}

func stoppingCases() []sparkCase {
	small := files{"left": "id,a\n1,x\n", "right": "id,b\n1,y\n"}
	stops := func(name, flags string, real files, stop string) sparkCase {
		return sparkCase{name: name, flags: "--on 1 " + flags, sample: small, real: real, stop: stop}
	}
	repeats := "id,a\n" + strings.Repeat("1,x\n", 1000)
	return []sparkCase{
		stops("extra cell", "", files{"left": "id,a\n\"1\n\",x\n2,y,z\n"}, "left, line 4: this row has 3 cells"),
		stops("value in an unnamed column", "--bad-rows skip", files{"left": "id,a,\n1,x,z\n"}, "left, line 2: this row has 3 cells"),
		{name: "value in an empty first column", flags: "--on id", sample: files{"left": ",id\n,1\n", "right": small["right"]},
			real: files{"left": ",id\nx,1\n"}, stop: "left, line 2: this row has a value in a first column"},
		stops("unclosed quote", "", files{"left": "id,a\n1,\"x\n2,\"y\"\n"}, "left, line 2: a quote"),
		stops("invalid bytes", "", files{"left": "id,a\n1,\xe9\n"}, "left, line 2: these bytes are not valid utf-8"),
		stops("unassigned bytes", "--encoding shift_jis", files{"left": "id,a\n1,\xfd\n"}, "left, line 2: these bytes are not valid"),
		stops("BOM against the encoding", "--encoding latin1", files{"left": "\ufeffid,a\n1,é\n"}, "its BOM says UTF-8"),
		stops("other header", "", files{"left": "a,id\nx,1\n"}, "left, line 1: the header is ['a', 'id']"),
		stops("other separator", "--no-header", files{"left": "1;x\n"}, "no row has the 2 cells"),
		stops("empty file", "", files{"left": ""}, "no rows to read"),
		stops("unsettled dates", "--keys date", files{"left": "id,a\n03/02/2025,x\n"}, "--date-order"),
		stops("repeated right key", "--expect m:1", files{"right": "id,b\n1,y\n 1,z\n"}, "right: the key '1' is on 2 rows"),
		stops("repeated left key", "--expect 1:m", files{"left": repeats}, "left: the key '1' is on 1000 rows"),
		stops("unsettled amounts", "--total sum:a", files{"left": "id,a\n1,\"1,200\"\n"}, "--decimal"),
		stops("sum of text", "--total sum:a", nil, "holds 'x', which is no amount"),
		stops("too many digits", "--sort a", files{"left": "id,a\n1,1e30\n2,1e-30\n"}, "more than Spark's decimals hold"),
		{name: "nearest text", flags: "--nearest id", sample: small, real: files{"left": "id,a\nsoon,x\n"}, stop: "holds 'soon', which is no amount"},
		{name: "overlapping ranges", flags: "--between id=low,high --expect m:1", sample: files{"left": small["left"], "right": "low,high\n0,1\n1,\n"},
			stop: "ranges overlap"},
		stops("explosion", "", files{"left": repeats, "right": "id,b" + repeats[4:]}, "1,000,000 rows"),
	}
}
