package engine_test

import (
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// oneCell is a table whose only row has that key.
func oneCell(key string) string { return delimited([][]string{{"k", "v"}, {key, "x"}}, ",") }

func TestLooserRules(t *testing.T) {
	for rules, c := range map[string]struct{ equal, different []string }{
		"ignore-accents": {
			[]string{"Curaçao|Curacao", "Łódź|Lodz", "Ａ|A", "e\u0301|e", "Tromsø|Tromso", "Nguyễn Đức|Nguyen Duc", "ﬁn|fin", "Αθήνα|Αθηνα", "ｶﾞ|ガ", "a\u00a0b|a b"},
			[]string{"É|e", "が|か", "कि|क", "a-b|ab", "한|하"}},
		"ignore-accents,ignore-case": {[]string{"İSTANBUL|istanbul", "ıI|ii", "STRASSE|Straße", "ŁÓDŹ|lodz"}, []string{"a b|ab"}},
		"ignore-punctuation": {
			[]string{"d’Ivoire|d'Ivoire", `="0042"|0042`, "a b|ab", "a\u200bb|ab", "\ufeffa|a", "co\u00adop|coop", "Hawaiʻi|Hawaii", "a\x00b|ab", "é.|e\u0301"},
			[]string{"é|e", "A|a", "0042|42", "कि|क", "-|-"}},
		"ignore-punctuation,number": {[]string{`="0042"|42`, "1.50|1.5"}, []string{"1.5|15", "-1|1"}},
		"digits":                    {[]string{"+1 (415) 555-0100|14155550100", "No. ٤٢|42", "４２|42"}, []string{"042|42", "abc|abc", "12|21"}},
		"digits,number":             {[]string{"INV-0042|42"}, []string{"INV-420|42"}},
		"digits,last:9":             {[]string{"+33 6 12 34 56 78|06.12.34.56.78", "12|1-2"}, []string{"0612345678|0712345678", "12|012"}},
		"last:2":                    {[]string{"x北京|y北京", "xe\u0301a|yéa", "ab |cab"}, []string{"ab|bb", "b|ab"}},
		"last:2,ignore-case":        {[]string{"xAB|yab"}, []string{"xAB|abx"}},
		"amount": {
			[]string{"$1,200.50|1.200,5 USD", "1 200.5|$1,200.50", "(12.00)|12-", "12-|-12", "-0.00|0", "1'200.50|1200.5", "−5|-5", "1.200|1.2", "USD 5|5", "n/a|n/a",
				"12345678901234567890.10|12345678901234567890.1"},
			[]string{"(12)|12", "1.5|15", "12345678901234567890|12345678901234567891", "5%|5"}},
		"instant": {
			[]string{"2025-01-31T10:00:00Z|2025-01-31 10:00", "2025-01-31T12:00:00+02:00|2025-01-31 10:00:00", "2025-01-31|31/01/2025 00:00",
				"2025-01-31T23:30-01:00|2025-02-01 00:30", "31 Jan 2025 1:05 PM|2025-01-31 13:05:00.000"},
			[]string{"2025-01-31 10:00|2025-01-31", "2025-01-31 10:00:00.5|2025-01-31 10:00:00", "2025-01-31T10:00+01:00|2025-01-31 10:00"}},
	} {
		for _, pair := range slices.Concat(c.equal, c.different) {
			left, right, _ := strings.Cut(pair, "|")
			r := newRig(t)
			told := r.run(r.chain("on:k keys:"+rules, oneCell(left), oneCell(right))).Report
			if isEqual := told.Left.Matched == 1; isEqual != slices.Contains(c.equal, pair) {
				t.Errorf("under %s, %q and %q are equal: %t", rules, left, right, isEqual)
			}
		}
	}
}

func TestRulesAndBlankWordsChooseThePairs(t *testing.T) {
	const left, right = "a,b\nAnn,07\nann,7\nNULL,1\nn/a,1\n", "a,b,w\nANN,7,x\nNULL,1,y\nN/A,1,z\n"
	for choices, want := range map[string]string{
		"on:a on:b":                                               "--y-",
		"on:a on:b keys:ignore-case":                              "-xyz",
		"on:a on:b keys:ignore-case rule:b=number":                "xxyz",
		"on:a on:b keys:ignore-case,number rule:a=":               "--y-",
		"on:a on:b keys:exact rule:1=ignore-case":                 "-xyz",
		"on:a on:b blank-keys:NULL":                               "----",
		"on:a on:b blank-keys:null":                               "--y-",
		"on:a on:b blank-keys:null keys:ignore-case":              "-x-z",
		"on:a blank-keys:NULL,n/a match-blank:true":               "--yy",
		"on:a blank-keys:NULL keys:last:2":                        "----",
		"contains:a blank-keys:NULL rule:a=ignore-case":           "xx-z",
		"on:a nearest:b blank-keys:07 keys:ignore-case":           "-xyz",
		"on:a between:b=b,b blank-keys:7 keys:exact":              "--y-",
		"on:a between:b=b,b blank-keys:7 keys:last:1,ignore-case": "x-yz",
	} {
		r := newRig(t)
		got := r.export(r.run(r.chain(choices+" select:right.w null:-", left, right)), spec.CSV)
		if got = strings.ReplaceAll(got[1:], "\n", ""); got != want {
			t.Errorf("%s: got %s, want %s", choices, got, want)
		}
	}
}

func TestMatchingIsRefusedWithItsCause(t *testing.T) {
	const amounts, days = "k,v\n5,a\n7,b\n", "k,v\n2025-01-01,a\n2025-02-01,b\n"
	for _, c := range []struct {
		choices, left, right string
		kind                 fault.Kind
		words                string
	}{
		{"nearest:k", amounts + "soon,c\n", amounts, fault.Value, `left.csv, line 4: "soon" in the column "k" is not an amount`},
		{"between:k=k,v", days, days, fault.Value, `right.csv, line 2: "a" in the column "v" is not a date`},
		{"nearest:k", amounts, days, fault.Value, `The column "k" of left.csv holds amounts.`},
		{"nearest:v", amounts, amounts, fault.Value, "neither an amount nor a date"},
		{"nearest:k", oneCell("1,200"), amounts, fault.Decimal, `"1,200"`},
		{"on:k keys:amount", amounts, oneCell("1,200"), fault.Decimal, "right.csv"},
		{"nearest:k", oneCell("03/02/2025"), days, fault.DateOrder, `"03/02/2025"`},
		{"on:k keys:instant", oneCell("03/02/2025 10:00"), days, fault.DateOrder, "left.csv"},
		{"on:k=id rule:id=digits", amounts, "id\n5\n", fault.Column, "A pair goes by its left column."},
		{"on:k rule:k=digits rule:1=number", amounts, amounts, fault.Usage, "given rules twice"},
		{"contains:v rule:v=last:2", amounts, amounts, fault.Usage, "leave out the rules that read a whole cell"},
		{"nearest:k rule:k=digits", amounts, amounts, fault.Usage, "cannot follow the rules digits"},
		{"on:k how:compare ignore:gone", amounts, amounts, fault.Column, `no column "gone" to ignore`},
	} {
		r := newRig(t)
		r.refuses(r.chain(c.choices, c.left, c.right), c.kind, c.words)
	}
}

func TestWarningsOnMatching(t *testing.T) {
	const plain, bands = "k,v\n1,a\n5,b\n", "from,to\n0,5\n5,9\n"
	stamped := func(stamp string) string {
		return lines("k,v,made", 10, func(i int) string { return string(rune('a'+i)) + ",x," + stamp })
	}
	// want is part of the only warning, or "" for none.
	for _, c := range []struct{ choices, left, right, want string }{
		{"on:k", plain + "NULL,c\n", plain + "NULL,d\n", `The key "NULL" paired 1 left row with 1 right row`},
		{"on:k nearest:v", "k,v\nN/A,1\n", "k,v\nN/A,1\n", `The key "N/A + 1" paired`},
		{"on:k blank-keys:NULL", plain + "NULL,c\n", plain + "NULL,d\n", ""},
		{"on:k", plain + "NULL,c\n", plain, ""},
		{"on:k keys:digits", plain + "none,c\n ,d\n", plain, `left.csv, line 4: the key "none" has nothing left under its rules, and so counts as blank (1 row in all)`},
		{"on:k keys:digits blank-keys:none", plain + "none,c\nnone,d\n", plain, ""},
		{"on:k keys:amount", plain + "free,c\n", plain, `the key "free" cannot be read as an amount`},
		{"on:k keys:amount", plain + "1.00,c\n", plain + "1,d\n", "pair them off"},
		{"on:k keys:amount match:once", plain + "1.00,c\n", plain + "1,d\n", ""},
		{"nearest:k", plain, plain + "5,c\n", "If another column tells those rows apart, add it to the key."},
		{"nearest:k", "k\n1.200\n", plain, "was read with a decimal point"},
		{"between:k=from,to", plain, bands, "leave the upper ends out"},
		{"between:k=from,to exclude-high:true", plain, bands, ""},
		{"between:k=from,to exclude-high:true", plain, bands + "0,9\n", "ranges overlap in right.csv. If another column"},
		{"between:k=to,from", plain, bands, `right.csv, line 2: the key "5" starts a range that ends before it`},
		{"contains:k", "k\nINV-1\n", "k\npaid INV-1\n", "swap the two tables"},
		{"contains:k", "k\npaid INV-2\n", "k\nINV-1\n", ""},
		{"on:k how:compare", plain + ",c\n", plain, ""},
		{"on:k how:compare", plain + "1,c\n", plain, `The key "1" is on 2 rows of left.csv`},
		{"on:k how:compare", plain, "k,w\n1,a\n", "no column has the same name"},
		{"on:k how:compare", stamped("May"), stamped("June"), `differ in "made"`},
		{"on:k how:compare ignore:v", stamped("May"), stamped("June"), ""},
	} {
		r := newRig(t)
		got := r.run(r.chain(c.choices, c.left, c.right)).Report.Warnings
		if len(got) != min(len(c.want), 1) || !strings.Contains(strings.Join(got, ""), c.want) {
			t.Errorf("%s: got %q, want %q", c.choices, got, c.want)
		}
	}
}

func TestComparingPairsColumnsByName(t *testing.T) {
	const old = "id,Name,price,day,gone\n1,Ann,1.50,31/01/2025,x\n2,Bo,2,31/01/2025,x\n"
	const current = "DAY,ID,price,name,fresh\n2025-01-31,1,1.5, Ann,y\n2025-02-01,2,2,BO,y\n"
	for choices, want := range map[string]string{
		"":                                 "1,price; day\n2,Name; day\n",
		"keys:amount":                      "1,price; day\n2,Name; day\n",
		"rule:price=amount rule:day=date":  "2,Name; day\n",
		"ignore:DAY rule:name=ignore-case": "1,price\n",
		"ignore:day,fresh changed:name":    "2,Name\n",
	} {
		r := newRig(t)
		if got := r.export(r.run(r.chain("on:id how:compare keep:id,changed_columns "+choices, old, current)), spec.CSV); got != "id,changed_columns\n"+want {
			t.Errorf("%s: got %q, want %q", choices, got, want)
		}
	}
	r := newRig(t)
	got := r.run(r.chain("on:id how:compare", old, current)).Report.Compare.Sentences()
	want := []string{"0 rows added, 0 removed, 2 changed, 0 the same.", `Changed: "Name" in 1 row, "price" in 1 row, "day" in 2 rows.`,
		`Not compared, as only in the old table: "gone".`, `Not compared, as only in the new table: "fresh".`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
