package workbench_test

import (
	"slices"
	"strings"
	"testing"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/spec"
)

func TestOneTableOpensAtOnceAndFollowsItsSteps(t *testing.T) {
	r := emptyRig(t)
	r.put(anywhere, "sales.csv", sales)
	r.wantShown(sales)
	r.sortBy(spec.SortKey{Column: "amount", Descending: true})
	r.addStep(spec.UniqueStep, spec.Options{Unique: []string{"who"}})
	r.wantShown("who,amount\nal,10\nzed,7\nbo,5\n")
	if command := r.command(); r.View != workbench.TablesView || command != "mrjoin prepare sales.csv --sort amount:desc --unique who -o sales-prepared.csv" {
		t.Errorf("in view %d, the command is %s", r.View, command)
	}
	r.put(anywhere, "people.csv", people)
	r.wantResult("who,amount,city\nal,10,Rome\nzed,7,\nbo,5,Oslo\n")
}

func TestEachTableIsPreparedAndItsRowsAreSaved(t *testing.T) {
	r := newRig(t, sales, people)
	r.LookAt(r.joinAt(0).Input(spec.Left).Point())
	r.total([]string{"who"}, []spec.Total{{Op: spec.Sum, Column: "amount"}})
	if got := r.downloadShown(); got != "who,sum_amount\nal,12.50\nbo,4\nzed,7\n" || r.HasResult() {
		t.Fatalf("the left rows are %q", got)
	}
	r.LookAt(r.joinAt(0).Input(spec.Right).Point())
	r.filter(spec.Test{Column: "city", Is: spec.Equal, Value: "Oslo"})
	r.wantResult("who,sum_amount,city\nal,12.50,\nbo,4,Oslo\nzed,7,\n")
	r.swap()
	r.wantShown("name,city,sum_amount\nbo,Oslo,4\n")
}

func TestAStepIsMoved(t *testing.T) {
	r := joinedRig(t, sales, people)
	r.addStep(spec.UniqueStep, spec.Options{Unique: []string{"who"}})
	r.filter(spec.Test{Column: "amount", Is: spec.Less, Value: "6"})
	r.wantShown("who,amount,city\nbo,5,Oslo\n")
	filter := r.Rows().Last().ID
	r.Change(func(d *document.Document) { d.Move(filter, -1) })
	r.wantShown("who,amount,city\nbo,5,Oslo\nal,2.50,Rome\n")
}

func TestAChangeRunsOnlyWhatFollowsIt(t *testing.T) {
	r := joinedRig(t, sales, people)
	// Another join would find no files.
	for _, table := range r.Document().Tables() {
		r.Host.Release(table.Table)
	}
	r.filter(spec.Test{Column: "city", Is: spec.Equal, Value: "Oslo"})
	r.wantShown("who,amount,city\nbo,5,Oslo\nbo,-1,Oslo\n")
	r.sortBy(spec.SortKey{Column: "amount"})
	if failure := r.rename("city", "town"); failure != nil {
		t.Fatal(failure)
	}
	r.wantShown("who,amount,town\nbo,-1,Oslo\nbo,5,Oslo\n")
	r.Change(r.firstLine().Remove)
	r.wantShown("who,amount,town\nbo,-1,Oslo\nal,2.50,Rome\nbo,5,Oslo\nzed,7,\nal,10,Rome\n")
	if unmatched := r.Runs.Outcome.Step(r.joinAt(0).ID).Left.Unmatched; unmatched != 1 {
		t.Errorf("the join's report has %d unmatched rows", unmatched)
	}
}

func TestASwapTurnsAConditionAndKeepsARangesEnds(t *testing.T) {
	r := newRig(t, "day\n5\n", "since,v\n1,a\n9,b\n")
	r.Change(r.joinAt(0).FirstPass().SetKey([]key.Pair{{Left: "day", Is: key.Latest, Right: "since"}}))
	r.swap()
	r.wantResult("since,v,day\n1,a,5\n9,b,\n")

	ranged := newRig(t, parcels, bands)
	ranged.Change(ranged.pass(0).SetKey([]key.Pair{{Left: "kg", Is: key.Between, Right: "from", Second: [2]string{spec.Right: "to"}}}))
	if ranged.swap(); ranged.Plan.Ready() {
		t.Error("a range on the left can run")
	}
	ranged.swap()
	ranged.wantTerms("where kg lies between from and to, all left rows")
}

func TestTheFormCountsRowsAndBringsColumns(t *testing.T) {
	r := newRig(t, sales, "name,city,phone\nal,Rome,555\n")
	if rows, isKnown := r.Estimates.Rows(r.tableAt(0)); rows != 5 || !isKnown {
		t.Errorf("the left table has %d rows", rows)
	}
	r.Change(r.joinAt(0).Bring([]int{2}))
	r.wantLines(`Bring only "phone"`)
	r.wantResult("who,amount,phone\nal,10,555\nbo,5,\nal,2.50,555\nzed,7,\nbo,-1,\n")
}

func TestARecipeSaysWhichPausedStepItLeavesOut(t *testing.T) {
	r := joinedRig(t, orders, people)
	r.filter(spec.Test{Column: "city", Is: spec.Equal, Value: "Rome"})
	r.put(1, "next.csv", "name,phone\nal,555\n")
	r.goOnWithoutTheStep()
	if left := r.Plan.LeftOut(); !slices.Equal(left, []string{`Keep rows where "city" is "Rome"`}) || strings.Contains(r.savedRecipe(), "Rome") {
		t.Errorf("%q is left out of %s", left, r.savedRecipe())
	}
}

func TestLaterStepsFollowAColumnThatAFormulaReplaces(t *testing.T) {
	r := emptyRig(t)
	r.drop("sales.csv", "who,amount\nal,5\nbo,20\n")
	r.addStep(spec.FilterStep, spec.Options{Where: []spec.Test{{Column: "amount", Is: spec.Greater, Value: "10"}}})
	r.Change(r.Plan.Steps[0].Before().Add(spec.AddStep, spec.Options{Add: []spec.Addition{{Name: "amount", Formula: "100 / amount"}}}))
	r.wantShown("who,amount\nal,20\n")
	r.Change(func(d *document.Document) { d.Remove(d.Steps()[0].ID) })
	r.wantShown("who,amount\nbo,20\n")
}

func TestGoingBackToTheFormAtOnceJoinsNothing(t *testing.T) {
	r := newRig(t, sales, people)
	r.LookAt(r.joinAt(0).Input(spec.Left).Point())
	r.total([]string{"who"}, []spec.Total{{Op: spec.Sum, Column: "amount"}})
	r.Edit(r.joinAt(0).ID)
	if r.Finish(); r.View != workbench.TablesView || r.HasResult() {
		t.Errorf("the view is %d, and the join has run: %v", r.View, r.HasResult())
	}
}
