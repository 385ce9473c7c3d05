package workspace_test

import (
	"reflect"
	"strings"
	"testing"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/workspace"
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
	if r.Finish(); r.Plan.Joins[0].Terms() != want {
		r.t.Fatalf("the join reads %q, want %q", r.Plan.Joins[0].Terms(), want)
	}
}

func (r *rig) setRules(index int, rules ...spec.Rule) {
	r.EditPair(0, index, func(p *workspace.Pair) { p.Rules = rules })
}

func exampleRig(t *testing.T, example examples.Example) *rig {
	r := emptyRig(t)
	r.OfferExample(example)
	r.join()
	return r
}

func TestAConditionStaysOnItsLineAndTakesItsDetailsAlong(t *testing.T) {
	r := newRig(t, parcels, bands)
	r.SetKey(0, []workspace.Pair{{}, {Left: "zone", Right: "zone"}})
	r.SetRelation(0, 0, workspace.Between)
	r.wantTerms("where ? lies between ? and ? and zone = zone, all left rows")
	r.PickKeyColumn(0, spec.Left, "kg")
	r.PickKeyColumn(0, spec.Right, "from")
	if r.Plan.Ready() {
		t.Fatal("a range without an upper end can run")
	}
	r.PickKeyColumn(0, spec.Right, "to")
	r.Choose(0, func(o *spec.Options) { o.ExcludeHigh = true })
	r.wantResult("zone,kg,from,to,price\na,0.5,0,1,4\na,3,2,5,9\nb,3,,,\n")

	r.SetRelation(0, 0, workspace.Latest)
	r.Choose(0, func(o *spec.Options) { o.Within = "1" })
	r.wantTerms("where kg is at or above the highest from (within 1) and zone = zone, all left rows")
	r.wantShown("zone,kg,from,to,price\na,0.5,0,1,4\na,3,2,5,9\nb,3,,,\n")

	r.SetRelation(0, 0, workspace.Equal)
	if chosen := r.Chosen(0); !reflect.DeepEqual(chosen, spec.Options{On: []spec.KeyPair{{Left: "kg", Right: "from"}, {Left: "zone", Right: "zone"}}}) {
		t.Fatalf("the condition has left %+v", chosen)
	}
}

func TestEachPairHasItsOwnRules(t *testing.T) {
	r := newRig(t, contacts, members)
	r.SetKey(0, pair("phone", "tel"))
	r.setRules(0, spec.Digits, spec.Last(6))
	r.wantLines("Compare keys by digits alone and by the last 6 characters")
	if samples := r.Samples(0, spec.Left, "phone", r.Plan.Joins[0].Pairs[0].Rules); samples[0].Cell != "+49 (30) 1234" || samples[0].Forms[0] != "301234" {
		t.Fatalf("the samples are %q", samples)
	}

	r.EditPair(0, 1, func(p *workspace.Pair) { p.Left = "name" })
	r.Combine(0, 1, spec.Right, []string{"first", "last"})
	r.setRules(1, spec.IgnoreCase)
	r.join()
	r.download()
	r.AnswerHazard(spec.CSV) // A spreadsheet would run the phone number.
	r.Finish()
	const want = "name,phone,first,last,club\nANN LEE,+49 (30) 1234,Ann,Lee,chess\nBo Ek,555-01,,,\n"
	if got := string(r.Downloads["left-joined.csv"]); got != want {
		t.Fatalf("got %q", got)
	}
	if samples := r.Samples(0, spec.Right, "first + last", []spec.Rule{spec.IgnoreCase}); samples[0].Cell != "Ann Lee" || samples[0].Forms[0] != "ann lee" {
		t.Fatalf("the samples are %q", samples)
	}

	r.Swap()
	r.wantResult("first,last,tel,club\nAnn,Lee,0301234,chess\nBo,Ek,55502,golf\n")
	if matched := r.Outcome.Step(0).Left.Matched; matched != 1 {
		t.Fatalf("after the swap, %d rows match", matched)
	}
	r.SetKey(0, r.Plan.Joins[0].Pairs[:1])
	r.wantLines("Compare keys by digits alone and by the last 6 characters")
}

func TestRulesForAColumnThatHasGoneArePausedInSight(t *testing.T) {
	r := newRig(t, contacts, members)
	r.SetKey(0, []workspace.Pair{{Left: "phone", Right: "tel", Rules: []spec.Rule{spec.Digits}}, {Left: "name", Is: workspace.Contains, Right: "last"}})
	r.put(0, "other.csv", "club,room\nchess,1\n")
	r.wantTerms("where club = club, all left rows")
	r.wantLines(`(Compare "phone" by digits alone)`)
	r.wantResult("club,room,first,last,tel\nchess,1,Ann,Lee,0301234\n")
}

func TestPairingOffOutlastsNextMonthsFilesAndAReload(t *testing.T) {
	r := newRig(t, "k\n1\n1\n", "k,v\n1,a\n")
	r.Choose(0, func(o *spec.Options) { o.Match = spec.MatchOnce })
	r.put(1, "next.csv", "k,v\n1,b\n")
	r.wantResult("k,v\n1,b\n1,\n")

	bank, again := exampleRig(t, examples.Bank()), emptyRig(t)
	again.Restore(bank.Keepsake())
	again.wantResult(bank.download())
}

func TestEachUnmatchedRowSaysWhy(t *testing.T) {
	r := newRig(t, "n\n"+strings.Repeat("5\n1\n", 120)+"9\n", "n\n1\n")
	r.SetKey(0, []workspace.Pair{{Left: "n", Is: workspace.Latest, Right: "n"}})
	r.Choose(0, func(o *spec.Options) { o.Within = "2" })
	r.join()
	r.Pick(workspace.Count{Among: engine.Unmatched})
	if r.Finish(); !r.Outcome.HasReasons() {
		t.Fatal("the rows have no reasons")
	}
	for row, want := range map[int64]string{0: "is 4 lower, and the limit is 2", 120: "is 8 lower, and the limit is 2"} {
		r.Reason(row)
		if r.Finish(); !strings.HasSuffix(r.Reason(row).Why, want) {
			t.Errorf("row %d: %q, want %q", row, r.Reason(row).Why, want)
		}
	}
}

func TestTheCountsOfAComparisonFilterIt(t *testing.T) {
	const header = "change,changed_columns,sku,product,price,supplier,product_right,price_right,supplier_right\n"
	r := exampleRig(t, examples.Months())
	if !r.Plan.Joins[0].HasSameColumns() {
		t.Fatal("two months of a list do not have the same columns")
	}
	r.FocusOn(0, workspace.Focus{Change: spec.Added})
	r.wantShown(header + "added,,P7,,,,Mirror,48.00,South\n")
	r.FocusOn(0, workspace.Focus{Column: "supplier"})
	r.wantShown(header + "changed,supplier,P4,Wall clock,18.00,West,Wall clock,18.00,South\n")
	r.wantLines(`Keep rows where "supplier" changed`)

	r.SetIgnored(0, "supplier", true)
	r.wantLines(`Overlook changes in "supplier"`, `(Keep rows where "supplier" changed)`)
	r.FocusOn(0, workspace.Focus{Change: spec.Changed})
	r.SetComparedRules(0, "price", []spec.Rule{spec.Last(2)})
	r.wantShown(header + "changed,product,P5,Stool,35.00,East,Bar stool,39.00,East\n")

	r.SetKind(0, spec.InnerJoin)
	r.wantLines()
}

func TestTheGridFoldsTwoVersionsIntoOneColumn(t *testing.T) {
	r := exampleRig(t, examples.Months())
	shown := func() (text string) {
		r.Finish()
		g := r.Outcome.Grid
		g.SelectAll()
		g.Copy(func(cells, _ string) { text = strings.ReplaceAll(cells, "\t", ",") })
		return text
	}
	r.Hide("changed_columns", "supplier", "supplier_right")
	if got, want := shown(), "change,sku,product,price\nchanged,P1,Desk lamp,24.00 → 26.00\nremoved,P3,Floor mat,12.50\nchanged,P4,Wall clock,18.00\n"+
		"changed,P5,Stool → Bar stool,35.00 → 39.00\nadded,P7,Mirror,48.00"; got != want {
		t.Fatalf("the grid shows %q, want %q", got, want)
	}
	r.Outcome.Grid.Unfold(true)
	if got, want := shown()+"\n", r.download(); got != want {
		t.Fatalf("unfolded, the grid shows %q, and the download has %q", got, want)
	}
}
