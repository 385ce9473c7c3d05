package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func dayOfYear(i int) string {
	return time.Date(2025, 1, 1+i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

// rowsOf is a table of 30 rows, each the format with its number.
func rowsOf(header, format string) string {
	return lines(header, 30, func(i int) string { return fmt.Sprintf(format, i+10) })
}

// everyThirdDay has a figure for 10 of the first 30 days.
func everyThirdDay(header string, figure func(i int) string) string {
	return lines(header, 10, func(i int) string { return dayOfYear(3*i) + "," + figure(i) })
}

func TestHintsLeadToTheMatch(t *testing.T) {
	days := lines("k,shop", 30, func(i int) string { return dayOfYear(i) + ",A" })
	// No two left rows have the same key, so each promised key is a row.
	for _, c := range []struct{ choices, left, right, want string }{
		{"on:k", rowsOf("k", "Zoë %d"), rowsOf("k", "Zoe %d"), "--keys ignore-accents"},
		{"on:k", rowsOf("k", "d’Or %d"), rowsOf("k", "d'Or %d"), "--keys ignore-punctuation"},
		{"on:k", rowsOf("k", "AB\u200b%d"), rowsOf("k", "AB%d"), "--keys ignore-punctuation"},
		{"on:k", rowsOf("k", `"=""00%d"""`), rowsOf("k", "%d"), "--keys ignore-punctuation,number"},
		{"on:k", rowsOf("k", "Côte-d’Or %d"), rowsOf("k", "COTE D'OR %d"), "--keys ignore-case,ignore-accents,ignore-punctuation"},
		{"on:k", rowsOf("k", "CUST-10%d"), rowsOf("k", "10%d"), "--keys digits"},
		{"on:k", rowsOf("k", "(415) 555-01%d"), rowsOf("k", "415.555.01%d"), "--keys digits"},
		{"on:k", rowsOf("k", "+33 6 12 34 56 %d"), rowsOf("k", "06123456%d"), "--keys digits,last:9"},
		{"on:k", rowsOf("k", `"$1,2%d.50"`), rowsOf("k", "12%d.5"), "--keys amount"},
		{"on:k", rowsOf("k", "(%d.00)"), rowsOf("k", "-%d"), "--keys amount"},
		{"on:k", rowsOf("k,v", `"1,2%d",x`), rowsOf("k", "12%d"), "--keys amount --decimal point"},
		{"on:k", rowsOf("k", "2025-01-31T10:%d:00Z"), rowsOf("k", "2025-01-31 12:%d+02:00"), "--keys instant"},
		{"on:k keys:exact", rowsOf("k", "$%d"), rowsOf("k", "%d.0"), "--keys amount"},
		{"on:k on:p", rowsOf("k,p", "Ann,+44 7700 9001%d"), rowsOf("k,p", "ANN,07700 9001%d"), "--keys ignore-case --rule p=digits,last:10"},
		{"on:k on:p", rowsOf("k,p", "31/01/2025,$%d"), rowsOf("k,p", "2025-01-31,%d.00"), "--keys date --rule p=amount"},
		{"on:k on:p rule:p=number", rowsOf("k,p", "Ann,0%d"), rowsOf("k,p", "ANN,%d"), "--keys ignore-case"},
		{"on:k on:p rule:k=collapse-space", rowsOf("k,p", "Ann,%d"), rowsOf("k,p", "ANN,%d"), "--rule k=ignore-case,collapse-space"},
		{"on:k on:p", rowsOf("k,p", "ann%d,-") + "x,a.b\n", rowsOf("k,p", "ANN%d,-"), "--keys ignore-case"},
		{"on:k nearest:p", rowsOf("k,p", "Ann,%d"), "k,p\nANN,20\n", "--keys ignore-case"},
		{"on:k between:p=p,q", rowsOf("k,p", "007,%d"), "k,p,q\n7,15,20\n", "--keys number"},
		{"contains:k", rowsOf("k", "paid inv %d/25"), rowsOf("k", "INV-%d"), "--keys ignore-case,ignore-punctuation"},

		{"on:k", days, everyThirdDay("k,rate", func(i int) string { return fmt.Sprint(1 + i%3) }), "--nearest k"},
		{"on:k", days, everyThirdDay("k,USD", func(i int) string { return fmt.Sprint("1.0", 40+i%3) }), "--nearest k"},
		{"on:k on:shop", days, everyThirdDay("k,shop,price", func(i int) string { return fmt.Sprint("A,", i, ".50") }), "--on shop --nearest k"},
		{"on:k=valid_from", days, everyThirdDay("valid_from,boss", func(i int) string { return fmt.Sprint("B", i) }), "--nearest k=valid_from"},
		{"on:k", rowsOf("k", "%d317"), "k,tax\n0,none\n12570,low\n30270,high\n", "--nearest k"},
		{"on:k=from", rowsOf("k", "%d.5"), "from,to\n0,20\n20,30\n30,35\n", "--between k=from,to --exclude-high"},
		{"on:k=MaxKg", rowsOf("k", "%d.5"), "MinKg,MaxKg\n0,19.9\n20,29.9\n30,\n", "--between k=MinKg,MaxKg"},
		{"on:k=start", days, "start,end\n2025-01-03,2025-01-12\n2025-01-20,2025-01-25\n", "--between k=start,end"},
		{"on:k", rowsOf("k", "paid INV-%d in full"), rowsOf("k", "INV-%d"), "--contains k"},
		{"on:k", rowsOf("k", "paid inv-%d in full"), rowsOf("k", "INV-%d"), "--contains k --keys ignore-case"},
		{"on:k", rowsOf("k", "paid inv%d in full"), rowsOf("k", "INV-%d"), "--contains k --keys ignore-case,ignore-punctuation"},
	} {
		for _, plan := range []string{" strategy:map", " strategy:reduce split-size:200"} {
			r := newRig(t)
			job := r.chain(c.choices+plan, c.left, c.right)
			before := r.run(job).Report
			var offered []string
			for _, miss := range before.NearMisses {
				offered = append(offered, spec.Flags([]fault.Remedy{miss.Remedy}))
			}
			if !slices.Equal(offered, []string{c.want}) {
				t.Errorf("%.40q and %.40q: got %q, want %s", c.left, c.right, offered, c.want)
				continue
			}
			miss := before.NearMisses[0]
			if err := job.Options.Apply(miss.Remedy); err != nil {
				t.Fatal(err)
			}
			if after := r.run(job).Report; after.Left.Matched != before.Left.Matched+miss.Keys || miss.Examples == nil {
				t.Errorf("%s%s: %d rows matched and then %d, after the hint %+v", c.want, plan, before.Left.Matched, after.Left.Matched, miss)
			}
		}
	}
}

func TestNoHintWhereTheDataCallsForNone(t *testing.T) {
	days := lines("k", 30, dayOfYear)
	rates := everyThirdDay("k,rate", func(i int) string { return fmt.Sprint("1.1", i) })
	for name, c := range map[string]struct{ choices, left, right string }{
		"other names":      {"on:k", rowsOf("k", "Ann Lee %d"), rowsOf("k", "Bo O'Neil %d")},
		"other numbers":    {"on:k", rowsOf("k", "1%d"), rowsOf("k,total", "%d,9.50")},
		"other prefixes":   {"on:k", rowsOf("k", "ORD-10%d"), rowsOf("k", "CUS-10%d")},
		"other phones":     {"on:k", rowsOf("k", "+44 7700 9001%d"), rowsOf("k", "07911 1234%d")},
		"other signs":      {"on:k", rowsOf("k", "-%d.50"), rowsOf("k", "%d.50")},
		"a point":          {"on:k", rowsOf("k", "%d.5"), rowsOf("k", "%d5")},
		"a day or a month": {"on:k", "k\n1/11/2025\n13/1/2025\n", "k\n11/1/2025\n14/1/2025\n"},
		"addresses":        {"on:k", "k\n10.2.9.11\n10.1.25.7\nno host\n", "k\n10.29.1.1\n10.12.5.7\n"},
		"sections":         {"on:k", "k\n1.2.1\n1.1.1\n2.1.1\n", "k\n12.1\n1.11\n3.1.5\n"},
		"other texts":      {"on:k", rowsOf("k", "card payment number %d"), rowsOf("k", "INV-%d")},
		"holidays":         {"on:k", days, everyThirdDay("k,name", func(i int) string { return fmt.Sprint("Feast ", i) })},
		"refunds":          {"on:k", days, everyThirdDay("k,refund", func(i int) string { return fmt.Sprint(5+i*37%90, ".25") })},
		"two measures":     {"on:k=width", rowsOf("k", "%d.5"), "width,height\n5,40\n8,35\n12,60\n"},
		"key order":        {"on:k order:key", days, rates},
		"a comparison":     {"on:k how:compare", days, rates},
		"no free partner":  {"on:k match:once", "k\nann\nANN\n", "k\nann\n"},
		"a taken partner":  {"on:k match:once", "k\nann\nann\nBo\n", "k\nann\nCy\n"},
	} {
		r := newRig(t)
		if got := r.run(r.chain(c.choices, c.left, c.right)).Report.NearMisses; got != nil {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAHintPromisesNoMoreThanItKnows(t *testing.T) {
	fewKeys := lines("k,v", 9000, func(i int) string { return fmt.Sprint("ann,", i%10) })
	for want, c := range map[string]struct{ choices, left, right string }{
		"Up to 1 unmatched left key would match": {"on:k match:once", "k\nann\nAnn\naNN\n", "k\nANN\n"},
		"Up to 1 unmatched left key would match on": {"on:k match:once", "k\n" + strings.Repeat("2025-01-01\n", 9) + "2025-01-03\n2025-01-04\n",
			"k,rate\n2025-01-01,1\n2025-01-02,2\n"},
		"About 10 unmatched left keys would match": {"on:k nearest:v mappers:1", fewKeys, "k,v\nANN,0\n"},
	} {
		r := newRig(t)
		if got := r.run(r.chain(c.choices, c.left, c.right)).Report.NearMisses; len(got) != 1 || !strings.HasPrefix(got[0].Sentence(), want) {
			t.Errorf("%s: got %+v, want %s", c.choices, got, want)
		}
	}
}

func TestRangesAreShownAsRanges(t *testing.T) {
	r := newRig(t)
	const bands = "from,to\n2,4\n5,\n"
	if got := r.run(r.chain("between:k=from,to", "k\n1\n", bands)).Report.NoMatch.RightKeys; !slices.Equal(got, []string{"2 to 4", "5 to …"}) {
		t.Errorf("got the keys %q", got)
	}
	got := r.run(r.chain("on:k=from", "k\n3\n7\n", bands)).Report.NearMisses
	if len(got) != 1 || !slices.Equal(got[0].Examples, []report.Pair{{Left: "3", Right: "2 to 4"}, {Left: "7", Right: "5 to …"}}) {
		t.Errorf("got %+v", got)
	}
}
