package engine_test

import (
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// spelledKey lists the ways in which people write one of six keys.
type spelledKey func(n int) []string

// keyFamilies are made to collide: rules that mend one spelling also bring different keys together.
var keyFamilies = []spelledKey{
	func(n int) []string {
		name := []string{"Ann Lee", "Zoë Ott", "Bo-Jo", "Ann Leé", "Boj o", "Cy Day"}[n]
		plain := strings.NewReplacer("ë", "e", "é", "e", "-", " ").Replace(name)
		return []string{name, strings.ToUpper(name), strings.ReplaceAll(name, " ", "  "), plain}
	},
	func(n int) []string {
		code := []string{"104", "1045", "10-45", "200", "0200", "31"}[n]
		return []string{"INV-" + code, "inv-" + code, "INV " + code, code, "paid INV-" + code + ", 5 boxes", "for INV." + code}
	},
	func(n int) []string {
		return [][]string{{"5.00", "5", "$5.00"}, {"500", "500.0"}, {"5.00 DR", "-5", "(5.00)"},
			{"1.5 kg"}, {"15 kg", "15kg"}, {"none", "n/a"}}[n]
	},
	func(n int) []string {
		return []string{fmt.Sprintf("2025-03-0%d", n+1), fmt.Sprintf("0%d/03/2025", n+1), fmt.Sprintf("03/0%d/2025", n+1)}
	},
	func(n int) []string {
		return []string{fmt.Sprintf("+44 7700 90010%d", n), fmt.Sprintf("0770090010%d", n), fmt.Sprintf("+33 7700 90010%d", n), "(unknown)"}
	},
}

// adviceSample is a random join whose tables have the key k, a day, and a row's name in l or r. A copied row keeps its name.
func adviceSample(random *rand.Rand) (choices string, tables [2]string) {
	oneOf := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	family := keyFamilies[random.IntN(len(keyFamilies))]
	for side, name := range []string{"l", "r"} {
		spellings, isUnique := 1+random.IntN(6), random.IntN(2) == 0
		var rows []string
		for i, key := range random.Perm(6)[:2+random.IntN(5)] {
			for version := 0; version == 0 || !isUnique && version < 3 && random.IntN(2) == 0; version++ {
				all := family(key)
				cell := all[(side+random.IntN(spellings))%len(all)]
				rows = append(rows, fmt.Sprintf("%q,%s,%s%d%d", cell, dayOfYear(random.IntN(9)), name, i, version))
			}
		}
		if name == "r" && random.IntN(3) == 0 {
			rows = append(rows, rows[0])
		}
		tables[side] = "k,day," + name + "\n" + strings.Join(rows, "\n") + "\n"
	}
	return strings.Join([]string{oneOf("on:k", "on:k", "on:k", "contains:k", "on:k nearest:day direction:either"),
		oneOf("how:left", "how:left", "how:inner", "how:right", "how:full"), oneOf("", "", "", "match:first", "match:last", "match:once"),
		oneOf("", "", "", "keys:ignore-case", "keys:ignore-punctuation", "keys:exact")}, " "), tables
}

// partnersIn lists, for the name of each row in a result, the names of its partners.
func (r *rig) partnersIn(result *engine.Result) map[string][]string {
	rows := must(csv.NewReader(strings.NewReader(r.export(result, spec.CSV))).ReadAll())(r.t)
	partners := map[string][]string{}
	for _, row := range rows[1:] {
		pair := [2]string{row[slices.Index(rows[0], "l")], row[slices.Index(rows[0], "r")]}
		for side, name := range pair {
			known := partners[name]
			if other := pair[1-side]; other != "" && !slices.Contains(known, other) {
				known = append(known, other)
			}
			partners[name] = slices.Sorted(slices.Values(known))
		}
	}
	delete(partners, "")
	return partners
}

// narrowing has the remedies that choose among a row's partners. Each must leave it only those that it had.
var narrowing = []string{"Take the one in force on the date", "Count "}

func TestFollowingAdviceLosesNoPairAndNoRow(t *testing.T) {
	followed := map[string]int{}
	for seed := range uint64(500) {
		r := newRig(t)
		choices, tables := adviceSample(rand.New(rand.NewPCG(seed, 31)))
		job := r.chain(choices, tables[spec.Left], tables[spec.Right])
		if seed%4 == 0 {
			job.Options.Or = []spec.Options{{On: []spec.KeyPair{{Left: "k", Right: "k"}}, Keys: []spec.Rule{spec.IgnoreAccents}}}
		}
		remedies, _, err := r.remarks(job)
		if err != nil {
			t.Fatalf("seed %d, %s: %v", seed, choices, err)
		}
		if remedies == nil {
			continue
		}
		before := r.partnersIn(r.run(job))
		for _, remedy := range remedies {
			advised := job
			if err := advised.Options.Apply(remedy); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			followed[remedy.Label]++
			if harm := harmOf(remedy, &job.Options, before, r.partnersIn(r.run(advised))); harm != "" {
				t.Errorf("seed %d, %s, then %s: %s\n%s\n%s", seed, choices, spec.Flags([]fault.Remedy{remedy}), harm, tables[0], tables[1])
			}
		}
	}
	for _, label := range []string{"Match them too", "Match the rest that way", "Match that way", "Match similar keys",
		"Use the first match only", "Take the one in force on the date"} {
		if followed[label] < 2 {
			t.Errorf("too few jobs offered %q: %v", label, followed)
		}
	}
}

func harmOf(remedy fault.Remedy, o *spec.Options, before, after map[string][]string) string {
	narrows := slices.ContainsFunc(narrowing, func(label string) bool { return strings.HasPrefix(remedy.Label, label) })
	for _, name := range slices.Sorted(maps.Keys(before)) {
		was := before[name]
		now, isThere := after[name]
		side := map[byte]spec.Side{'l': spec.Left, 'r': spec.Right}[name[0]]
		// The first or the last match passes over the other right rows of a key, by the user's own choice.
		isPassedOver := side == spec.Right && len(was) == 0 && (o.Match == spec.MatchFirst || o.Match == spec.MatchLast)
		switch isNew := func(partner string) bool { return !slices.Contains(was, partner) }; {
		case !isThere && !isPassedOver && (!narrows || o.How.KeepsUnmatched(side)):
			return name + " is dropped"
		case side == spec.Right || len(was) == 0:
		case narrows && slices.ContainsFunc(now, isNew), !narrows && !slices.Equal(was, now):
			return fmt.Sprintf("%s had %v, and now has %v", name, was, now)
		}
	}
	return ""
}

func TestNoHintDropsASignOrADecimalMark(t *testing.T) {
	for _, pair := range [][2]string{{"5.00 DR", "500 DR"}, {"1.5 kg", "15 kg"}, {"-7", "7"},
		{"minus: -7", "minus 7"}, {".5 l", "5 l"}, {"(7.50)", "7.50"}} {
		r := newRig(t)
		job := r.chain("on:k", rowsOf("k", "AB-%d")+pair[0]+"\n", rowsOf("k", "AB %d")+pair[1]+"\n")
		if got := r.run(job).Report.NearMisses; got != nil {
			t.Errorf("%q: got %+v", pair, got)
		}
	}
}

func TestAHintBecomesAPassWhereItWouldMovePairs(t *testing.T) {
	for name, c := range map[string]struct{ choices, left, right, want string }{
		"nothing moves":        {"on:k", "k\nann\nBo\n", "k\nann\nBO\n", "--keys ignore-case"},
		"a second partner":     {"on:k", "k\nann\nBo\n", "k\nann\nANN\nBO\n", "or --on k --keys ignore-case"},
		"an earlier rival":     {"on:k match:once", "k\nANN\nann\nBo\n", "k\nann\nBO\n", "or --on k --keys ignore-case"},
		"a longer key":         {"contains:k", "k\nAcme north\nbolt\n", "k\nAcme\nAcme North\nBolt\n", "or --contains k --keys ignore-case"},
		"numbers run together": {"contains:k", "k\n\"INV-104, 5 boxes\"\nINV.200\n", "k\nINV-104\nINV-1045\nINV-200\n", ""},
		"a similar rival":      {"on:k match:once", "k\nAcme Holdings Ltd\nAcme Holdings\n", "k\nAcme Holdings\nBolt and Sons\n", "or --similar k"},
		"a comparison":         {"on:k how:compare", "k\nANN\nann\nBo\n", "k\nann\nBO\n", ""},
	} {
		r := newRig(t)
		var remedies []fault.Remedy
		for _, miss := range r.run(r.chain(c.choices, c.left, c.right)).Report.NearMisses {
			remedies = append(remedies, miss.Remedy)
		}
		if got := spec.Flags(remedies); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAdviceOnRepeatedRows(t *testing.T) {
	orders := lines("k,date", 1001, func(i int) string { return "USD," + dayOfYear(i%300) })
	copies := lines("k,w", 30_000, func(i int) string { return fmt.Sprint(i%15_000, ",w") })
	for name, c := range map[string]struct{ choices, left, right, want string }{
		"copies":              {"on:k", "k\n1\n", "k,w\n1,a\n1,a\n", "--match first"},
		"other rows":          {"on:k", "k\n1\n", "k,w\n1,a\n1,b\n", "--match all"},
		"past memory":         {"on:k memory:1MB", "k\n1\n", copies, "--match first"},
		"one at the end":      {"on:k memory:1MB", "k\n1\n7\n", copies + "7,other\n", "--match all"},
		"rates":               {"on:k", orders, "k,made,day\nUSD,2020-01-01,2025-01-01\nUSD,2020-01-01,2025-01-02\n", "--on k --nearest date=day"},
		"rates, in a guard":   {"on:k", orders, orders, "--on k --nearest date or --allow-large"},
		"others in a guard":   {"on:k", orders, lines("k,w", 1001, func(i int) string { return fmt.Sprint("USD,", i) }), "--allow-large"},
		"ranges that overlap": {"between:k=from,to", "k\n6\n9\n", "from,to\n0,7\n5,9\n", "--match all"},
		"no left date":        {"on:k", "k\nUSD\n", orders, "--match all"},
		"periods": {"on:k", orders, "k,from,to\nUSD,2025-01-01,2025-01-31\nUSD,2025-02-01,2025-02-28\n",
			"--on k --between date=from,to or --on k --nearest date=from"},
		"payments": {"on:k keys:amount", "k,day\n5,2025-01-01\n", "k,day\n5,2025-01-02\n5.00,2025-02-02\n",
			"--on k --nearest day --direction either --match once"},
	} {
		r := newRig(t)
		if remedies, _ := r.offers(r.chain(c.choices, c.left, c.right), false); spec.Flags(remedies) != c.want {
			t.Errorf("%s: got %q, want %q", name, spec.Flags(remedies), c.want)
		}
	}
}

func TestRightKeysOfOtherNamesAreOffered(t *testing.T) {
	r := newRig(t)
	job := r.chain("on:out=Credit on:in=Debit how:full match-blank:true", "out,in\n5,\n", "ref,Debit,Credit\nA,,5\nB,7,\n")
	if err := job.Options.Apply(r.run(job).Report.Remedies[0][0]); err != nil {
		t.Fatal(err)
	}
	result := r.run(job)
	if got := r.export(result, spec.CSV); got != "out,in,ref,Credit,Debit\n5,,A,5,\n,7,B,,7\n" || result.Report.Warnings != nil {
		t.Errorf("got %q, with %q", got, result.Report.Warnings)
	}
	if got := r.run(r.chain("on:customer_id=id how:full", "customer_id\n1\n", "id\n2\n1\n")).Report.Warnings; got != nil {
		t.Errorf("got %q", got)
	}
}
