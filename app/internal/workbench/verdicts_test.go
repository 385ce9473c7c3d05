package workbench_test

import (
	"fmt"
	"strings"
	"testing"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/review"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/spec"
)

var similarFirms = []key.Pair{{Left: "payee", Is: key.Similar, Right: "firm"}}

func (r *rig) openReview() {
	r.Finish()
	r.OpenReview(r.joinAt(0).ID)
}

func (r *rig) reloadedWithBills() *rig {
	again := r.reloaded()
	again.put(0, "left.csv", bills)
	again.put(1, "right.csv", firms)
	return again
}

func yes(left, right string) spec.Verdict {
	return spec.Verdict{Left: []string{left}, Right: []string{right}, Yes: true}
}

func (r *rig) acceptMany(count int) {
	pairs := spec.Pairs{Columns: r.joinAt(0).On}
	for i := range count {
		pairs.Verdicts = append(pairs.Verdicts, yes(fmt.Sprint("Harbour Trading Company ", i), fmt.Sprint("Harbour Trading Co. ", i)))
	}
	r.give(pairs)
}

func TestAReloadKeepsVerdictsOrSaysBeforehandThatItCannot(t *testing.T) {
	r := newRig(t, bills, firms)
	r.Change(r.joinAt(0).FirstPass().SetKey(pair("payee", "firm")))
	r.give(spec.Pairs{Columns: r.joinAt(0).On, Verdicts: []spec.Verdict{yes("Big Blue", "International Machines")}})
	r.acceptMany(5579)
	r.reloadedWithBills().wantLines("Follow 5,580 verdicts" + verdictsLine)
	if count := r.Reviews.AtRisk(r.Document()); count != 0 {
		t.Errorf("%d verdicts are said to be at risk", count)
	}

	r.acceptMany(30000)
	if count := r.Reviews.AtRisk(r.Document()); count != 30000 {
		t.Errorf("%d verdicts are said to be at risk", count)
	}
	again := r.reloadedWithBills()
	again.wantLines("Follow 5,580 verdicts"+verdictsLine, "(Follow 30,000 verdicts"+verdictsLine+")")
	again.hide("payee")
	again.join()
	again.wantNumbers(",,,4,5")
	r.wantLines("Follow 35,580 verdicts" + verdictsLine)
	r.Reviews.SavePairs(r.Plan, r.joinAt(0), r.Downloads)
	if count := r.Reviews.AtRisk(r.Document()); count != 0 {
		t.Errorf("%d saved verdicts are said to be at risk", count)
	}
}

func TestVerdictsCanBeAppliedToAColumnWithAnotherHeader(t *testing.T) {
	r := newRig(t, strings.Replace(bills, "payee", "vendor", 1), firms)
	r.Change(r.joinAt(0).FirstPass().SetKey([]key.Pair{{Left: "vendor", Is: key.Similar, Right: "firm"}}))
	r.LoadPairs(r.joinAt(0).ID, r.table("pairs.csv", "left.payee,right.firm,verdict\nBig Blue,International Machines,yes\n"))
	r.openReview()
	r.wantGroups("1 1 1 0 Delta Foods")
	offers := r.firstLine().Offers
	if len(offers) != 1 || offers[0].Label != "Apply them to vendor ≈ firm" {
		t.Fatalf("the offers are %v", offers)
	}
	r.Change(offers[0].Take)
	r.wantGroups("1 1 0 1 Delta Foods")
	r.wantLines("Follow 1 verdict on vendor ≈ firm")
	r.hide("vendor", "firm", spec.ScoreColumn)
	r.wantNumbers("1,,,4,5")
}

func TestRenamedPairsAreKnownByTheColumnThatStayed(t *testing.T) {
	r := newRig(t, bills, firms)
	r.Change(r.joinAt(0).FirstPass().SetKey([]key.Pair{{Left: "bill", Right: "no"}, similarFirms[0]}))
	r.LoadPairs(r.joinAt(0).ID, r.table("pairs.csv", "left.a,left.b,right.firm,right.no,verdict\nBig Blue,b4,Cedar Joinery,5,yes\n"))
	if offers := r.firstLine().Offers; len(offers) != 1 || offers[0].Label != "Apply them to payee ≈ firm and bill ≈ no" {
		t.Errorf("the offers are %v", offers)
	}
}

func TestARejectionHoldsInAnotherLetterCase(t *testing.T) {
	r := reviewRig(t)
	r.list().Open(review.Sure)
	r.give(r.list().Reject())
	r.put(0, "left.csv", "bill,payee\nb9,borealis shiping gmbh\n")
	r.openReview()
	r.wantGroups("0 0 0 1 borealis shiping gmbh")
	r.wantNumbers("")
}

func TestAKeyIsToCheckAgainOnceItsPartnerHasGone(t *testing.T) {
	r := reviewRig(t)
	r.chooseFirm("south")
	r.list().Open(review.NoCandidate)
	r.chooseFirm("machines")
	nextMonth := strings.NewReplacer("Delta Foods South,3\n", "", "International Machines", "INTERNATIONAL MACHINES")
	r.put(1, "right.csv", nextMonth.Replace(firms))
	r.openReview()
	r.list().Open(review.ToCheck)
	r.wantGroups("1 1 0 1 Delta Foods")
	if gone := r.list().GonePartner(r.list().InHand()); fmt.Sprint(gone) != "[Delta Foods South]" {
		t.Errorf("the partner that has gone is %v", gone)
	}
	r.wantNumbers("1,,,4,5")

	r.openReview()
	r.give(r.list().Reject())
	r.wantGroups("0 1 0 2")
	r.Undo()
	r.give(r.list().Accept())
	r.wantNumbers("1,2,2,4,5")
}

func TestAKeyIsToCheckAgainOnceAnotherColumnPartsItFromItsPartner(t *testing.T) {
	r := newRig(t, "payee,town\nBig Blue,Hull\nIBM,Bath\n", "firm,town\nInternational Machines,Bath\nCedar Joinery,Hull\n")
	r.Change(r.joinAt(0).FirstPass().SetKey(similarFirms))
	r.openReview()
	r.chooseFirm("machines")
	r.chooseFirm("machines")
	r.wantGroups("0 0 0 2")
	r.Change(r.joinAt(0).FirstPass().SetKey([]key.Pair{similarFirms[0], {Left: "town", Right: "town"}}))
	r.openReview()
	r.wantGroups("1 0 0 1 Hull")
}

func TestTheConfidenceOutlastsAnotherRelation(t *testing.T) {
	r := reviewRig(t)
	r.Change(r.joinAt(0).SetLeast(900))
	r.Show(workbench.TablesView)
	r.setRelation(key.Equal)
	r.join()
	r.setRelation(key.Similar)
	if r.Finish(); r.joinAt(0).Least() != 900 {
		t.Errorf("the confidence is %v", r.joinAt(0).Least())
	}
}

func TestALoadedFileCountsOnceAndAsksWhereItContradicts(t *testing.T) {
	const file = "left.payee,right.firm,verdict\nDelta Foods,Delta Foods North,yes\nBig Blue,International Machines,yes\n"
	r := reviewRig(t)
	r.chooseFirm("south")
	load := func() { r.LoadPairs(r.joinAt(0).ID, r.table("pairs.csv", file)) }
	want := func(notice, numbers string) {
		t.Helper()
		if line := r.firstLine().Text; r.Notice != notice || line != "Follow 2 verdicts"+verdictsLine {
			t.Errorf("the notice is %q, and the line %q", r.Notice, line)
		}
		r.wantNumbers(numbers)
	}
	load()
	r.Finish()
	const asked = `contradicts 1 of the verdicts so far. It says that "Delta Foods" is "Delta Foods North"`
	if r.Question == nil || !strings.Contains(r.Question.Text, asked) {
		t.Fatalf("the question is %v", r.Question)
	}
	r.reply("Keep mine")
	want("pairs.csv gave 1 new verdict.", "1,3,3,4,5")
	load()
	r.reply("Follow the file")
	want("pairs.csv gave 1 new verdict, and 1 that you had already.", "1,2,2,4,5")
	load()
	want("pairs.csv gave 0 new verdicts, and 2 that you had already.", "1,2,2,4,5")
}

func TestAVerdictIsTakenBackAfterTheConfidenceHasMoved(t *testing.T) {
	r := reviewRig(t)
	r.chooseFirm("south")
	r.Change(r.joinAt(0).SetLeast(spec.Certain))
	r.TakeBack(r.joinAt(0).ID)
	r.wantGroups("2 0 1 0 Delta Foods")
	if r.CanTakeBack(r.joinAt(0).ID) {
		t.Error("there is more to take back")
	}
	r.chooseFirm("north")
	r.Undo()
	r.Undo()
	r.wantNumbers(",3,3,,5")
}

func TestAKeyWithoutCandidatesIsSettledAlsoForNextMonth(t *testing.T) {
	r := reviewRig(t)
	r.list().Open(review.NoCandidate)
	r.give(r.list().Reject())
	r.wantGroups("1 1 0 1")
	r.list().Open(review.Decided)
	if again := r.list().Reject(); again.Verdicts != nil {
		t.Errorf("it is settled twice: %v", again)
	}
	r.Reviews.SavePairs(r.Plan, r.joinAt(0), r.Downloads)

	next := newRig(t, bills, firms)
	next.Change(next.joinAt(0).FirstPass().SetKey(similarFirms))
	next.LoadPairs(next.joinAt(0).ID, next.table("pairs.csv", string(r.files["pairs.csv"])))
	next.openReview()
	next.wantGroups("1 1 0 1 Delta Foods")
}

func TestBothSearchesGoByWordsWithoutAccents(t *testing.T) {
	r := newRig(t, "first,last\nZoé,Côté\nAnn,Lee\n", "given,family\nBo,Ek\nRenée,Côte\nAl,Côte\n")
	r.Change(r.joinAt(0).FirstPass().SetKey([]key.Pair{
		{Left: "first", Is: key.Similar, Right: "given"}, {Left: "last", Is: key.Similar, Right: "family"}}))
	r.openReview()
	l := r.list()
	hits := map[string]string{"cote": "[Renée Côte][Al Côte]", "COTE renee": "[Renée Côte]", "ek bo": "[Bo Ek]", "bo cote": ""}
	for text, want := range hits {
		l.Seek(text)
		r.Finish()
		got := ""
		for _, hit := range l.Search.Hits {
			got += fmt.Sprint(hit.Key)
		}
		if got != want {
			t.Errorf("%q finds %s, want %s", text, got, want)
		}
	}
	l.Find("cote zoe")
	if count := l.Len(review.ToCheck) + l.Len(review.Sure) + l.Len(review.NoCandidate); count != 1 {
		t.Errorf("%d left keys are found", count)
	}
}
