package workbench_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/runner"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

const (
	parcels  = "zone,kg\na,0.5\na,3\nb,3\n"
	bands    = "zone,from,to,price\na,0,1,4\na,2,5,9\nb,0,2,6\n"
	contacts = "name,phone\nANN LEE,+49 (30) 1234\nBo Ek,555-01\n"
	members  = "first,last,tel,club\nAnn,Lee,0301234,chess\nBo,Ek,55502,golf\n"
)

func (r *rig) wantTerms(want string) {
	r.t.Helper()
	if r.Finish(); r.joinAt(0).Terms() != want {
		r.t.Fatalf("the join reads %q, want %q", r.joinAt(0).Terms(), want)
	}
}

func (r *rig) setRules(index int, rules ...spec.Rule) {
	r.editPair(index, func(p *key.Pair) { p.Rules = rules })
}

func exampleRig(t *testing.T, example examples.Example) *rig {
	r := emptyRig(t)
	r.OfferExample(example)
	r.join()
	return r
}

func TestAConditionStaysOnItsLineAndTakesItsDetailsAlong(t *testing.T) {
	r := newRig(t, parcels, bands)
	r.Change(r.joinAt(0).FirstPass().SetKey([]key.Pair{{}, {Left: "zone", Right: "zone"}}))
	r.setRelation(key.Between)
	r.wantTerms("where ? lies between ? and ? and zone = zone, all left rows")
	r.pickKeyColumn(spec.Left, "kg")
	r.pickKeyColumn(spec.Right, "from")
	if r.Plan.Ready() {
		t.Fatal("a range without an upper end can run")
	}
	r.pickKeyColumn(spec.Right, "to")
	r.choose(func(o *spec.Options) { o.ExcludeHigh = true })
	r.wantResult("zone,kg,from,to,price\na,0.5,0,1,4\na,3,2,5,9\nb,3,,,\n")

	r.setRelation(key.Latest)
	r.choose(func(o *spec.Options) { o.Within = "1" })
	r.wantTerms("where kg is at or above the highest from (within 1) and zone = zone, all left rows")
	r.wantShown("zone,kg,from,to,price\na,0.5,0,1,4\na,3,2,5,9\nb,3,,,\n")

	r.setRelation(key.Equal)
	if chosen := r.joinAt(0).Options; !reflect.DeepEqual(chosen, spec.Options{On: []spec.KeyPair{{Left: "kg", Right: "from"}, {Left: "zone", Right: "zone"}}}) {
		t.Fatalf("the condition has left %+v", chosen)
	}
}

func TestEachPairHasItsOwnRules(t *testing.T) {
	r := newRig(t, contacts, members)
	r.Change(r.joinAt(0).FirstPass().SetKey(pair("phone", "tel")))
	r.setRules(0, spec.Digits, spec.Last(6))
	r.wantLines("Compare keys by digits alone and by the last 6 characters")
	samples := r.joinAt(0).Samples(spec.Left, "phone", r.pass(0).Pairs[0].Rules)
	if samples[0].Cell != "+49 (30) 1234" || samples[0].Forms[0] != "301234" {
		t.Fatalf("the samples are %q", samples)
	}

	r.editPair(1, func(p *key.Pair) { p.Left = "name" })
	r.Change(r.joinAt(0).FirstPass().Combine(1, spec.Right, []string{"first", "last"}))
	r.setRules(1, spec.IgnoreCase)
	r.join()
	r.download()
	r.Downloads.AnswerHazard(spec.CSV) // A spreadsheet would run the phone number.
	r.Finish()
	const want = "name,phone,first,last,club\nANN LEE,+49 (30) 1234,Ann,Lee,chess\nBo Ek,555-01,,,\n"
	if got := string(r.files["left-joined.csv"]); got != want {
		t.Fatalf("got %q", got)
	}
	if samples := r.joinAt(0).Samples(spec.Right, "first + last", []spec.Rule{spec.IgnoreCase}); samples[0].Cell != "Ann Lee" || samples[0].Forms[0] != "ann lee" {
		t.Fatalf("the samples are %q", samples)
	}

	r.swap()
	r.wantResult("first,last,tel,club\nAnn,Lee,0301234,chess\nBo,Ek,55502,golf\n")
	if matched := r.Runs.Outcome.Step(r.joinAt(0).ID).Left.Matched; matched != 1 {
		t.Fatalf("after the swap, %d rows match", matched)
	}
	r.Change(r.joinAt(0).FirstPass().SetKey(r.joinAt(0).Key.Pairs()[:1]))
	r.wantLines("Compare keys by digits alone and by the last 6 characters")
}

func TestRulesForAColumnThatHasGoneArePausedInSight(t *testing.T) {
	r := newRig(t, contacts, members)
	r.Change(r.joinAt(0).FirstPass().SetKey([]key.Pair{{Left: "phone", Right: "tel", Rules: []spec.Rule{spec.Digits}},
		{Left: "name", Is: key.Contains, Right: "last"}}))
	r.put(0, "other.csv", "club,room\nchess,1\n")
	r.wantTerms("where club = club, all left rows")
	r.wantLines(`(Compare "phone" by digits alone)`)
	r.wantResult("club,room,first,last,tel\nchess,1,Ann,Lee,0301234\n")
}

func TestPairingOffOutlastsNextMonthsFilesAndAReload(t *testing.T) {
	r := newRig(t, "k\n1\n1\n", "k,v\n1,a\n")
	r.choose(func(o *spec.Options) { o.Match = spec.MatchOnce })
	r.put(1, "next.csv", "k,v\n1,b\n")
	r.wantResult("k,v\n1,b\n1,\n")

	bank, again := exampleRig(t, examples.Bank()), emptyRig(t)
	again.Restore(bank.Keepsake())
	again.wantResult(bank.download())
}

func TestEachUnmatchedRowSaysWhy(t *testing.T) {
	r := newRig(t, "n\n"+strings.Repeat("5\n1\n", 120)+"9\n", "n\n1\n")
	r.Change(r.joinAt(0).FirstPass().SetKey([]key.Pair{{Left: "n", Is: key.Latest, Right: "n"}}))
	r.choose(func(o *spec.Options) { o.Within = "2" })
	r.join()
	r.Pick(runner.Count{Join: r.joinAt(0).ID, Among: engine.Explained})
	r.Finish()
	lines := strings.Split(r.downloadShown(), "\n")
	for line, want := range map[int]string{0: "n,reason", 1: "is 4 lower, and the limit is 2", 121: "is 8 lower, and the limit is 2"} {
		if !strings.Contains(lines[line], want) {
			t.Errorf("line %d is %q, want %q", line, lines[line], want)
		}
	}
}

func TestEachRelationTakesItsColumnsAndDetailsAndOutlastsASwap(t *testing.T) {
	for _, c := range []struct {
		name, left, right string
		is                key.Relation
		columns           [2][]string
		details           func(*spec.Options)
		terms, want       string
	}{
		{"overlaps", "in,out\n1,3\n", "from,to\n2,5\n3,9\n", key.Overlaps, [2][]string{{"in", "out"}, {"from", "to"}},
			func(o *spec.Options) { o.ExcludeHigh = true }, "in to out overlaps from to to (the upper end left out)",
			"in,out,from,to\n1,3,2,5\n"},
		{"place", "y,x\n0,0\n50,9\n", "lat,lon\n0,1\n0,3\n", key.NearestPlace, [2][]string{{"y", "x"}, {"lat", "lon"}},
			func(o *spec.Options) { o.Within = "100mi" }, "y, x has the nearest place lat, lon (within 100 mi)",
			"y,x,lat,lon,distance_km\n0,0,0,1,111.195\n50,9,,,\n"},
		{"before", "day\n2025-01-05\n", "seen\n2025-01-02\n2025-01-05\n", key.Latest, [2][]string{{"day"}, {"seen"}},
			func(o *spec.Options) { o.ExcludeEqual = true }, "day takes the row in force since seen (an equal one passed over)",
			"day,seen\n2025-01-05,2025-01-02\n"},
		{"each key", "note\nA1 and B22\n", "code\nB22\nA1\n", key.Contains, [2][]string{{"note"}, {"code"}},
			func(o *spec.Options) { o.EachKey = true }, "note contains code (each one that it has)",
			"note,code\nA1 and B22,A1\nA1 and B22,B22\n"},
		{"sum", "paid\n1026.10\n", "due\n120.10\n906\n", key.AddsUp, [2][]string{{"paid"}, {"due"}},
			func(*spec.Options) {}, "paid is the sum of several due", "paid,due\n1026.10,120.10\n1026.10,906\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newRig(t, c.left, c.right)
			r.Change(r.joinAt(0).FirstPass().SetKey([]key.Pair{{Is: c.is}}))
			for _, side := range spec.Sides {
				for _, ref := range c.columns[side] {
					r.pickKeyColumn(side, ref)
				}
			}
			r.choose(c.details)
			r.wantTerms("where " + c.terms + ", all left rows")
			r.wantResult(c.want)
			r.swap()
			if turned := r.joinAt(0).Key.Pairs()[0]; !slices.Equal(turned.Of(spec.Left), c.columns[spec.Right]) || !r.Plan.Ready() {
				t.Fatalf("swapped, the pair is %+v and the fault %v", turned, r.Plan.Fault())
			}
			r.swap()
			r.wantResult(c.want)
			r.setRelation(key.Equal)
			if args := r.joinAt(0).OnlyPass(); len(args.Args()) != 2 {
				t.Errorf("the relation has left %q", args.Args())
			}
		})
	}
}

func TestASumPairsRowsOffAndMayHaveAReach(t *testing.T) {
	r := newRig(t, "paid,day\n1026.10,2025-03-09\n", "due,date\n120.10,2025-03-08\n906,2025-03-01\n")
	sum := key.Pair{Left: "paid", Is: key.AddsUp, Right: "due"}
	if got := key.RelationsFor([]key.Pair{sum}, 1); !slices.Equal(got, []key.Relation{key.Equal, key.Latest, key.Earliest, key.Nearest}) {
		t.Fatalf("beside a sum there may be %v", got)
	}
	r.Change(r.joinAt(0).FirstPass().SetKey([]key.Pair{sum, {Is: key.Nearest}}))
	r.wantTerms("where paid is the sum of several due and ? is near ?, all left rows")
	r.pickKeyColumn(spec.Left, "day")
	r.pickKeyColumn(spec.Right, "date")
	r.choose(func(o *spec.Options) { o.Within = "3d" })
	r.wantTerms("where paid is the sum of several due and day is near date (within 3 days), all left rows")
	r.wantLines("Use each row in one pair or one sum")
	r.wantResult("paid,day,due,date\n1026.10,2025-03-09,,\n")
	r.choose(func(o *spec.Options) { o.Within = "8d" })
	r.wantResult("paid,day,due,date\n1026.10,2025-03-09,120.10,2025-03-08\n1026.10,2025-03-09,906,2025-03-01\n")
}

func TestTheCountsOfAComparisonFilterIt(t *testing.T) {
	const header = "change,changed_columns,sku,product,price,supplier,product_right,price_right,supplier_right\n"
	r := exampleRig(t, examples.Months())
	if !r.comparison().HasSameColumns() {
		t.Fatal("two months of a list do not have the same columns")
	}
	r.Change(r.comparison().FocusOn(plan.Focus{Change: spec.Added}))
	r.wantShown(header + "added,,P7,,,,Mirror,48.00,South\n")
	r.Change(r.comparison().FocusOn(plan.Focus{Column: "supplier"}))
	r.wantShown(header + "changed,supplier,P4,Wall clock,18.00,West,Wall clock,18.00,South\n")
	r.wantLines(`Keep rows where "supplier" changed`)

	r.Change(r.comparison().SetIgnored("supplier", true))
	r.wantLines(`Overlook changes in "supplier"`, `(Keep rows where "supplier" changed)`)
	r.Change(r.comparison().FocusOn(plan.Focus{Change: spec.Changed}))
	r.Change(r.comparison().SetRules("price", []spec.Rule{spec.Last(2)}))
	r.wantShown(header + "changed,product,P5,Stool,35.00,East,Bar stool,39.00,East\n")

	r.Change(r.joinAt(0).SetKind(spec.InnerJoin))
	r.wantLines()
}

func TestAComparisonWithoutAnObviousKeyGoesByWholeRows(t *testing.T) {
	const same = "day,shop,sum\n2025-01-02,Deli,4.50\n2025-01-02,Kiosk,4.50\n"
	r := newRig(t, same+"2025-01-03,Deli,9.00\n", same+"2025-01-03,Deli,9.10\n")
	r.Change(r.joinAt(0).SetKind(spec.Compare))
	r.wantTerms("by whole rows, what changed")
	r.wantResult("change,changed_columns,day,shop,sum\nremoved,,2025-01-03,Deli,9.00\nadded,,2025-01-03,Deli,9.10\n")
	if strings.Contains(r.command(), "--on") {
		t.Fatalf("the command is %s", r.command())
	}

	const header = "change,changed_columns,day,shop,sum,sum_right\n"
	r.Change(r.pass(0).SetKey(slices.Concat(pair("day", "day"), pair("shop", "shop"))))
	r.wantResult(header + "changed,sum,2025-01-03,Deli,9.00,9.10\n")
	r.choose(func(o *spec.Options) { o.Tolerance = "0.1" })
	r.wantResult(header)
}

func TestTheGridFoldsTwoVersionsIntoOneColumn(t *testing.T) {
	r := exampleRig(t, examples.Months())
	shown := func() (text string) {
		r.Finish()
		g := r.Runs.Outcome.Grid
		g.SelectAll()
		g.Copy(func(cells, _ string) { text = strings.ReplaceAll(cells, "\t", ",") })
		return text
	}
	r.hide("changed_columns", "supplier", "supplier_right")
	if got, want := shown(), "change,sku,product,price\nchanged,P1,Desk lamp,24.00 → 26.00\nremoved,P3,Floor mat,12.50\nchanged,P4,Wall clock,18.00\n"+
		"changed,P5,Stool → Bar stool,35.00 → 39.00\nadded,P7,Mirror,48.00"; got != want {
		t.Fatalf("the grid shows %q, want %q", got, want)
	}
	r.Runs.Outcome.Grid.Unfold(true)
	if got, want := shown()+"\n", r.download(); got != want {
		t.Fatalf("unfolded, the grid shows %q, and the download has %q", got, want)
	}
}
