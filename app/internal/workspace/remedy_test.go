package workspace_test

import (
	"strings"
	"testing"

	"mrjoin/app/internal/host/hosttest"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/spec"
)

const ordersWithABadRow = orders + "o3,al,extra\n"

// press takes a remedy of the failure that is shown.
func (r *rig) press(label string) {
	r.t.Helper()
	failure := r.Trouble()
	if failure == nil {
		r.t.Fatal("there is no failure")
	}
	for _, remedy := range failure.Remedies {
		if remedy.Label == label {
			r.Take(remedy)
			return
		}
	}
	r.t.Fatalf("%v offers %+v", failure, failure.Remedies)
}

func TestARemedyFindsItsTableAmongTwoOfOneNameAndAfterASwap(t *testing.T) {
	r := newRig(t, orders, people)
	r.PutText(spec.Left, "export.csv", "id,title\n1,Alien\n2,\"Weird Al\n")
	r.PutText(spec.Right, "export.csv", "id,w\n2,\"x,y\"\n")
	r.Run()
	r.Swap()
	r.press("Read its quotes as text")
	if r.Options.Left.NoQuotes || r.Trouble() != nil || r.Outcome != nil {
		t.Fatalf("the choices are %+v, and the failure is %v", r.Options, r.Trouble())
	}
	r.wantResult("id,w,title\n2,\"x,y\",\"\"\"Weird Al\"\n")
}

func TestBadRowsAreSetAsideWhileTheOtherTableIsMissing(t *testing.T) {
	r := newRig(t, ordersWithABadRow, people)
	r.Clear(spec.Right)
	r.press("Set such rows aside and join")
	if r.Trouble() != nil {
		t.Fatalf("the preview still says %v", r.Trouble())
	}
	r.PutText(spec.Right, "right.csv", people)
	if r.Outcome != nil {
		t.Error("a later table started the join unasked")
	}
	r.wantResult("order,who,city\no1,al,Rome\no2,zed,\n")
}

func TestARemedysRunWaitsForThePreviews(t *testing.T) {
	h, _ := hosttest.New(t)
	var queue []func() func()
	h.Background = func(work func() func()) { queue = append(queue, work) }
	finishWork := func() {
		for ; len(queue) > 0; queue = queue[1:] {
			queue[0]()()
		}
	}
	r := &rig{Workspace: workspace.New(h), t: t}
	r.PutText(spec.Left, "left.csv", ordersWithABadRow)
	r.PutText(spec.Right, "right.csv", people)
	finishWork()
	r.press("Set such rows aside and join")
	finishWork()
	if r.Outcome == nil || r.Outcome.Result.Report.Left.SkippedRows != 1 {
		t.Fatalf("the outcome is %+v, and the failure is %v", r.Outcome, r.Trouble())
	}
}

func TestAWarningsRemedyReadsItsTableAnewAndReplacesTheResult(t *testing.T) {
	r := newRig(t, "id,v\n1,a\n2,b\n", "1,x\n2,y\n")
	r.SetKey([]spec.KeyPair{{Left: "id", Right: "1"}})
	r.Run()
	remedies := r.Outcome.Result.Report.Remedies[0]
	if len(remedies) != 1 {
		t.Fatalf("the warnings are %q", r.Outcome.Result.Report.Warnings)
	}
	r.Take(remedies[0])
	if r.Slots[spec.Right].Preview.HasHeader {
		t.Error("the preview still has a header")
	}
	r.wantShown("id,v,column_2\n1,a,x\n2,b,y\n")
}

func TestARefusedRecipeOffersNoChangeToOtherChoices(t *testing.T) {
	r := newRig(t, orders, people)
	r.OpenRecipe("r.json", []byte(`{"mrjoin_recipe": 1, "how": "full", "strategy": "map"}`))
	if r.Failure == nil || len(r.Failure.Remedies) > 0 {
		t.Errorf("the failure is %#v", r.Failure)
	}
}

func TestADuplicateNameIsAmbiguousAsInTheCommand(t *testing.T) {
	for _, header := range []string{"who,who", "Who,WHO"} {
		r := newRig(t, header+"\nal,bo\n", people)
		r.OpenRecipe("r.json", []byte(`{"mrjoin_recipe": 1, "on": [{"left": "who", "right": "name"}]}`))
		if failure := r.KeyTrouble(); r.Ready() || failure == nil || !strings.Contains(failure.Message(), `several columns are named "who"`) {
			t.Fatalf("%s: ready: %v, failure: %v", header, r.Ready(), failure)
		}
		r.SetKey([]spec.KeyPair{{Left: "2", Right: "name"}})
		r.wantResult(header + ",city\nal,bo,Oslo\n")
	}
}
