package workspace_test

import (
	"strings"
	"testing"

	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

func TestCancelDropsARunAtAnyPointAndLeavesNothing(t *testing.T) {
	for name, beforeCancel := range map[string]func(*rig){"before it starts": func(*rig) {}, "once it is done": (*rig).Work} {
		r := newRig(t, orders, people)
		blobs := r.blobs()
		r.Join()
		beforeCancel(r)
		r.Cancel()
		if r.Busy() {
			t.Errorf("%s: it is still busy", name)
		}
		r.Finish()
		if r.Outcome != nil || r.Failure != nil || r.View != workspace.TablesView || r.blobs() != blobs {
			t.Errorf("%s: outcome %v, failure %v, view %d, %d more blobs", name, r.Outcome, r.Failure, r.View, r.blobs()-blobs)
		}
		r.wantResult(leftJoin)
	}
}

func TestCancelDropsADownloadAndKeepsTheResult(t *testing.T) {
	r := joinedRig(t, orders, people)
	r.Download(spec.TSV)
	r.Work()
	r.Cancel()
	if r.Finish(); len(r.Downloads) != 0 || r.Busy() || r.Failure != nil {
		t.Fatalf("%d files were saved, and the failure is %v", len(r.Downloads), r.Failure)
	}
	r.wantShown(leftJoin)
}

func TestTheResultOfReplacedTablesIsNeverShown(t *testing.T) {
	r := newRig(t, orders, people)
	r.Join()
	r.Work()
	r.put(1, "next.csv", "name,phone\nal,555\n")
	if r.Outcome != nil || r.Run != nil {
		t.Fatal("the old tables' result has arrived")
	}
	r.wantResult("order,who,phone\no1,al,555\no2,zed,\n")
}

func TestASlowRunDoesNotOvertakeTheOneThatReplacedIt(t *testing.T) {
	r := newRig(t, orders, people)
	r.Join()
	r.Work()
	r.keepRows(spec.InnerJoin)
	r.Work()
	r.AnswerBackwards()
	r.wantShown(innerJoin)
}

func TestTheFailureOfAReplacedRunIsNotShown(t *testing.T) {
	r := newRig(t, orders, people+"al,Bern\n")
	r.Choose(0, func(o *spec.Options) { o.Expect = spec.ManyToOne })
	r.Finish()
	r.Join()
	r.Work()
	r.put(1, "right.csv", people)
	if r.Failure != nil {
		t.Errorf("the failure is %v", r.Failure)
	}
}

func TestASlowPreviewDoesNotReplaceALaterOne(t *testing.T) {
	r := newRig(t, orders, people)
	r.Put(1, r.table("first.csv", "name,phone\nal,555\n"))
	r.Put(1, r.table("second.csv", "name,age\nal,30\n"))
	r.Work()
	r.AnswerBackwards()
	r.wantResult("order,who,age\no1,al,30\no2,zed,\n")
	if got := r.Plan.Last().Final.Columns[2].Name; got != "age" {
		t.Errorf("the plan has the column %q", got)
	}
}

func TestASlowSuggestionIsNotTakenForOtherTables(t *testing.T) {
	r := newRig(t, orders, people)
	r.Put(1, r.table("first.csv", "name,code\nal,x\nzed,y\n"))
	r.Work()
	r.Answer()
	r.Put(1, r.table("second.csv", "name,code\nx,o1\ny,o2\n"))
	r.Work()
	r.Answer()
	if r.Plan.Ready() {
		t.Errorf("the key is %s before one was looked for", r.key(0))
	}
	if r.Finish(); r.key(0) != "order = code" {
		t.Errorf("the key is %s", r.key(0))
	}
}

func TestASlowRateIsNotShownForAnotherKey(t *testing.T) {
	r := newRig(t, "a,b\n1,1\n2,7\n", "k\n1\n2\n")
	r.SetKey(0, pair("b", "k"))
	r.Work()
	r.SetKey(0, pair("a", "k"))
	r.Answer()
	if rated, _ := r.RatedKeys(); rated[0].Rate != nil && rated[0].Rate.Share != 1 {
		t.Errorf("the rate is %v at first", rated[0].Rate.Share)
	}
	r.Finish()
	if rated, pending := r.RatedKeys(); pending || rated[0].Rate.Share != 1 || rated[1].Rate.Share != 0.5 {
		t.Errorf("the rates are %+v", rated)
	}
}

func TestARateThatIsNoLongerWantedIsNotWaitedFor(t *testing.T) {
	for name, next := range map[string]func(*rig){
		"the join starts":        func(r *rig) { r.Join() },
		"a known key comes back": func(r *rig) { r.SetKey(0, pair("a", "k")) },
	} {
		r := newRig(t, "a,b\n1,1\n2,7\n", "k\n1\n2\n")
		r.SetKey(0, pair("a", "k"))
		r.Finish()
		r.SetKey(0, pair("b", "k"))
		next(r)
		if _, pending := r.RatedKeys(); pending {
			t.Errorf("the files are still sampled when %s", name)
		}
	}
}

func TestTheRowsOfAnEarlierCountAreNotShownForALaterOne(t *testing.T) {
	r := joinedRig(t, orders, people)
	r.Pick(workspace.Count{Side: spec.Left, Among: engine.Unmatched})
	r.Work()
	r.Pick(workspace.Count{Side: spec.Right, Among: engine.Unmatched})
	r.Work()
	r.AnswerBackwards()
	r.Finish()
	r.DownloadShown("")
	if r.Finish(); string(r.Downloads["right-unmatched.csv"]) != "name,city\nbo,Oslo\n" {
		t.Errorf("the files are %q", r.Downloads)
	}
}

func TestDownloadsOutlastTheirResultAndADoubleClickMakesOne(t *testing.T) {
	r := joinedRig(t, orders, people)
	r.Download(spec.CSV)
	r.Download(spec.CSV)
	r.Download(spec.TSV)
	if len(r.Writing) != 2 {
		t.Errorf("%d files are being written", len(r.Writing))
	}
	r.StartAfresh()
	r.Finish()
	if string(r.Downloads["left-joined.csv"]) != leftJoin || string(r.Downloads["left-joined.tsv"]) != strings.ReplaceAll(leftJoin, ",", "\t") {
		t.Errorf("the files are %q, and the failure is %v", r.Downloads, r.Failure)
	}
}

func TestAResultIsFreedWithAllThatWasMadeOfIt(t *testing.T) {
	r := newRig(t, orders, people)
	blobs := r.blobs()
	r.join()
	r.Outcome.Grid.Search("rome")
	r.Finish()
	r.Download(spec.TSV)
	r.Pick(workspace.Count{Side: spec.Left, Among: engine.Matched})
	r.Finish()
	r.Pick(workspace.Count{Side: spec.Right, Among: engine.Unmatched})
	r.Work()
	r.StartAfresh()
	if r.Finish(); r.blobs() != blobs {
		t.Errorf("%d blobs are left", r.blobs()-blobs)
	}
}

func TestAColumnThatIsShownAgainDuringANarrowedRunIsInTheResult(t *testing.T) {
	r := newRig(t, orders, people)
	r.Arrange(0, []int{0})
	r.Join()
	r.Work()
	r.Arrange(0, []int{0, 2})
	r.wantShown("order,city\no1,Rome\no2,\n")
}
