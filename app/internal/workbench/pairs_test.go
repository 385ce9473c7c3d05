package workbench_test

import (
	"reflect"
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
	r.Change(r.joinAt(0).SetKey([]key.Pair{{}, {Left: "zone", Right: "zone"}}))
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
	r.Change(r.joinAt(0).SetKey(pair("phone", "tel")))
	r.setRules(0, spec.Digits, spec.Last(6))
	r.wantLines("Compare keys by digits alone and by the last 6 characters")
	if samples := r.joinAt(0).Samples(spec.Left, "phone", r.joinAt(0).Key.Pairs[0].Rules); samples[0].Cell != "+49 (30) 1234" || samples[0].Forms[0] != "301234" {
		t.Fatalf("the samples are %q", samples)
	}

	r.editPair(1, func(p *key.Pair) { p.Left = "name" })
	r.Change(r.joinAt(0).Combine(1, spec.Right, []string{"first", "last"}))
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
	r.Change(r.joinAt(0).SetKey(r.joinAt(0).Key.Pairs[:1]))
	r.wantLines("Compare keys by digits alone and by the last 6 characters")
}

func TestRulesForAColumnThatHasGoneArePausedInSight(t *testing.T) {
	r := newRig(t, contacts, members)
	r.Change(r.joinAt(0).SetKey([]key.Pair{{Left: "phone", Right: "tel", Rules: []spec.Rule{spec.Digits}}, {Left: "name", Is: key.Contains, Right: "last"}}))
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
	r.Change(r.joinAt(0).SetKey([]key.Pair{{Left: "n", Is: key.Latest, Right: "n"}}))
	r.choose(func(o *spec.Options) { o.Within = "2" })
	r.join()
	r.Pick(runner.Count{Join: r.joinAt(0).ID, Among: engine.Unmatched})
	if r.Finish(); !r.Runs.Outcome.Picked.HasReasons() {
		t.Fatal("the rows have no reasons")
	}
	for row, want := range map[int64]string{0: "is 4 lower, and the limit is 2", 120: "is 8 lower, and the limit is 2"} {
		r.Runs.Outcome.Picked.Reason(row)
		if r.Finish(); !strings.HasSuffix(r.Runs.Outcome.Picked.Reason(row).Why, want) {
			t.Errorf("row %d: %q, want %q", row, r.Runs.Outcome.Picked.Reason(row).Why, want)
		}
	}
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
