package workbench_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/review"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/spec"
)

const (
	bills = `bill,payee
b1,Borealis Shiping GmbH
b2,Delta Foods
b3,Delta Foods
b4,Big Blue
b5,Cedar Joinery
`
	firms = `firm,no
Borealis Shipping GmbH,1
Delta Foods North,2
Delta Foods South,3
International Machines,4
Cedar Joinery,5
`
	verdictsLine = " on payee ≈ firm"
)

// reviewRig has come to the review by the hint. Its result has just the bills and the firms' numbers.
func reviewRig(t *testing.T) *rig {
	r := newRig(t, bills, firms)
	r.Change(r.joinAt(0).FirstPass().SetKey(pair("payee", "firm")))
	r.join()
	misses := r.Runs.Outcome.Result.Report.NearMisses
	if len(misses) != 1 || misses[0].Similar == nil {
		t.Fatalf("the hints are %+v", misses)
	}
	r.TakeAndReview(misses[0].Remedy, r.joinAt(0).Stage())
	r.Finish()
	r.hide("payee", "firm", spec.ScoreColumn)
	return r
}

func (r *rig) list() *review.List {
	r.t.Helper()
	if r.Finish(); r.View != workbench.ReviewView || r.Reviews.Review == nil || r.Reviews.Review.List == nil {
		r.t.Fatalf("there is no review, in view %d: %v", r.View, r.Failure)
	}
	return r.Reviews.Review.List
}

// wantGroups has the counts in the order of the groups, and then the key in hand.
func (r *rig) wantGroups(want string) {
	r.t.Helper()
	l, got := r.list(), ""
	for group := range review.Groups {
		got += fmt.Sprint(l.Len(group), " ")
	}
	if p := l.InHand(); p != nil {
		got += p.Cells[0]
	}
	if got = strings.TrimSpace(got); got != want {
		r.t.Fatalf("the groups are %q, want %q", got, want)
	}
}

func (r *rig) wantNumbers(want string) {
	r.t.Helper()
	r.Show(workbench.ResultView)
	var numbers []string
	for _, line := range strings.Fields(r.download())[1:] {
		_, number, _ := strings.Cut(line, ",")
		numbers = append(numbers, number)
	}
	if got := strings.Join(numbers, ","); got != want {
		r.t.Fatalf("the firms are %q, want %q", got, want)
	}
}

func (r *rig) chooseFirm(name string) {
	l := r.list()
	l.Seek(name)
	r.Finish()
	r.give(l.TakeHit())
}

func TestVerdictsMoveKeysAndReachTheResult(t *testing.T) {
	r := reviewRig(t)
	r.wantGroups("1 1 1 0 Delta Foods")
	first := r.Runs.Outcome
	r.chooseFirm("south")
	r.wantGroups("0 1 1 1")
	r.list().Open(review.Sure)
	r.give(r.list().Reject())
	r.list().Open(review.NoCandidate)
	r.chooseFirm("4")
	r.wantGroups("0 0 0 3")
	if r.Runs.Outcome != first {
		t.Error("a verdict ran the job")
	}
	r.wantNumbers(",3,3,4,5")

	r.OpenReview(r.joinAt(0).ID)
	r.Undo()
	r.wantGroups("0 0 1 2 Big Blue")
	r.Undo()
	r.wantGroups("0 1 1 1 Borealis Shiping GmbH")
	r.wantNumbers("1,3,3,,5")
	if columns := r.Runs.Outcome.ScoreColumns(); len(columns) != 1 || r.Runs.Outcome.Grid.Heading.Columns[columns[0]].Name != spec.ScoreColumn {
		t.Errorf("the scores are in the columns %v", columns)
	}
}

func TestTheConfidenceMovesKeysWithoutARun(t *testing.T) {
	r := reviewRig(t)
	l := r.list()
	r.Change(r.joinAt(0).SetLeast(spec.Certain))
	r.wantGroups("2 0 1 0 Delta Foods")
	r.wantNumbers(",,,,5")
	r.Change(r.firstLine().Remove)
	r.OpenReview(r.joinAt(0).ID)
	if r.wantGroups("1 1 1 0 Delta Foods"); r.list() != l {
		t.Error("the list was read again")
	}
}

func TestTheOtherCellsAreAtHand(t *testing.T) {
	r := reviewRig(t)
	l := r.list()
	l.Open(review.Sure)
	for side, want := range []review.Cell{{Column: "bill", Text: "b1"}, {Column: "no", Text: "1"}} {
		row := []int64{l.InHand().Row, l.InHand().Partners[0].Row}[side]
		l.Others(spec.Side(side), row)
		if r.Finish(); !slices.Equal(l.Others(spec.Side(side), row), []review.Cell{want}) {
			t.Errorf("got %v, want %v", l.Others(spec.Side(side), row), want)
		}
	}
}

func TestVerdictsOutlastChoicesAndAreNeverInForceUnseen(t *testing.T) {
	r := reviewRig(t)
	r.chooseFirm("south")
	r.setRelation(key.Equal)
	r.wantNumbers(",3,3,,5")
	r.Change(r.joinAt(0).FirstPass().SetKey(pair("bill", "no")))
	if lines := r.lines(); lines[0] != "(Follow 1 verdict"+verdictsLine+")" {
		t.Errorf("the steps are %q", lines)
	}
	r.openRecipe(`{"mrjoin_recipe": 4, "similar": [{"left": "payee", "right": "firm"}], "keep": ["bill", "no"]}`)
	r.Change((*document.Document).ForgetRecipe)
	r.Undo()
	r.swap()
	r.swap()
	r.join()
	r.wantNumbers("1,3,3,,5")
	if command := r.command(); !strings.Contains(command, "--pairs pairs.csv") {
		t.Errorf("the command is %s", command)
	}
	r.Change(r.firstLine().Remove)
	r.wantNumbers("1,,,,5")
}

func TestSavedPairsLeaveOnlyNewKeysToCheck(t *testing.T) {
	r := reviewRig(t)
	r.chooseFirm("north")
	r.list().Open(review.Decided)
	r.chooseFirm("south")
	r.give(r.list().AcceptSure())
	r.wantNumbers("1,3,3,,5")
	if !r.HasUnsavedWork() {
		t.Error("the verdicts could be lost unasked")
	}
	r.Reviews.SavePairs(r.Plan, r.joinAt(0), r.Downloads)
	saved := string(r.files["pairs.csv"])
	if saved != "left.payee,right.firm,verdict\nDelta Foods,Delta Foods South,yes\nBorealis Shiping GmbH,Borealis Shipping GmbH,yes\n" || r.HasUnsavedWork() {
		t.Fatalf("saved %q", saved)
	}

	next := newRig(t, bills+"b6,Internatonal Machines\n", firms)
	next.Change(next.joinAt(0).FirstPass().SetKey([]key.Pair{{Left: "payee", Is: key.Similar, Right: "firm"}}))
	next.offer(anywhere, next.table("pairs.csv", saved))
	next.reply("Follow its verdicts")
	next.wantLines("Follow 2 verdicts" + verdictsLine)
	next.OpenReview(next.joinAt(0).ID)
	next.wantGroups("0 1 1 2 Internatonal Machines")
}

func TestAReviewGoesWithItsTablesAndLeavesNothingStored(t *testing.T) {
	r := reviewRig(t)
	r.list()
	r.put(0, "left.csv", "bill,payee\nb9,Cedar Joinry\n")
	r.OpenReview(r.joinAt(0).ID)
	r.wantGroups("0 1 0 0 Cedar Joinry")
	r.Change((*document.Document).Reset)
	if r.Finish(); r.Reviews.Review != nil || r.blobs() != 3 {
		t.Errorf("%d blobs are stored for three tables", r.blobs())
	}
}

func TestSimilarPairsKeepTheirLines(t *testing.T) {
	r := newRig(t, bills, firms)
	pairs := []key.Pair{{Left: "payee", Is: key.Similar, Right: "firm"}, {Left: "bill", Right: "no"}, {Is: key.Similar}}
	r.Change(r.joinAt(0).FirstPass().SetKey(pairs))
	if planned := r.joinAt(0); fmt.Sprint(planned.Key.Pairs()) != fmt.Sprint(pairs) || len(key.RelationsFor(planned.Key.Pairs(), 1)) != 2 {
		t.Errorf("the key is %v, and its second pair may be %v", planned.Key.Pairs(), key.RelationsFor(planned.Key.Pairs(), 1))
	}
}
