package workbench_test

import (
	"strings"
	"testing"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

func TestCancelDropsARunAtAnyPointAndLeavesNothing(t *testing.T) {
	for name, beforeCancel := range map[string]func(*rig){"before it starts": func(*rig) {}, "once it is done": (*rig).Work} {
		r := newRig(t, orders, people)
		blobs := r.blobs()
		r.Run()
		beforeCancel(r)
		r.Cancel()
		if r.Busy() {
			t.Errorf("%s: it is still busy", name)
		}
		r.Finish()
		if r.Runs.Outcome != nil || r.Failure != nil || r.View != workbench.TablesView || r.blobs() != blobs {
			t.Errorf("%s: outcome %v, failure %v, view %d, %d more blobs", name, r.Runs.Outcome, r.Failure, r.View, r.blobs()-blobs)
		}
		r.wantResult(leftJoin)
	}
}

func TestCancelDropsADownloadAndKeepsTheResult(t *testing.T) {
	r := joinedRig(t, orders, people)
	r.save(spec.TSV)
	r.Work()
	r.Cancel()
	if r.Finish(); len(r.files) != 0 || r.Busy() || r.Failure != nil {
		t.Fatalf("%d files were saved, and the failure is %v", len(r.files), r.Failure)
	}
	r.wantShown(leftJoin)
}

func TestTheResultOfReplacedTablesIsNeverShown(t *testing.T) {
	r := newRig(t, orders, people)
	r.Run()
	r.Work()
	r.put(1, "next.csv", "name,phone\nal,555\n")
	if r.Runs.Outcome != nil || r.Runs.Run != nil {
		t.Fatal("the old tables' result has arrived")
	}
	r.wantResult("order,who,phone\no1,al,555\no2,zed,\n")
}

func TestASlowRunDoesNotOvertakeTheOneThatReplacedIt(t *testing.T) {
	r := newRig(t, orders, people)
	r.Run()
	r.Work()
	r.keepRows(spec.InnerJoin)
	r.Work()
	r.AnswerBackwards()
	r.wantShown(innerJoin)
}

func TestTheFailureOfAReplacedRunIsNotShown(t *testing.T) {
	r := newRig(t, orders, people+"al,Bern\n")
	r.choose(func(o *spec.Options) { o.Expect = spec.ManyToOne })
	r.Finish()
	r.Run()
	r.Work()
	r.put(1, "right.csv", people)
	if r.Failure != nil {
		t.Errorf("the failure is %v", r.Failure)
	}
}

func TestASlowPreviewDoesNotReplaceALaterOne(t *testing.T) {
	r := newRig(t, orders, people)
	r.offer(1, r.table("first.csv", "name,phone\nal,555\n"))
	r.offer(1, r.table("second.csv", "name,age\nal,30\n"))
	r.Work()
	r.AnswerBackwards()
	r.wantResult("order,who,age\no1,al,30\no2,zed,\n")
	if got := r.Rows().Heading().Columns[2].Name; got != "age" {
		t.Errorf("the plan has the column %q", got)
	}
}

func TestASlowSuggestionIsNotTakenForOtherTables(t *testing.T) {
	r := newRig(t, orders, people)
	r.offer(1, r.table("first.csv", "name,code\nal,x\nzed,y\n"))
	r.Work()
	r.Answer()
	r.offer(1, r.table("second.csv", "name,code\nx,o1\ny,o2\n"))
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
	r.Change(r.joinAt(0).FirstPass().SetKey(pair("b", "k")))
	r.Work()
	r.Change(r.joinAt(0).FirstPass().SetKey(pair("a", "k")))
	r.Answer()
	if rated, _ := r.Estimates.Keys(r.Edited()); rated[0].Rate != nil && rated[0].Rate.Share != 1 {
		t.Errorf("the rate is %v at first", rated[0].Rate.Share)
	}
	r.Finish()
	if rated, pending := r.Estimates.Keys(r.Edited()); pending || rated[0].Rate.Share != 1 || rated[1].Rate.Share != 0.5 {
		t.Errorf("the rates are %+v", rated)
	}
}

func TestARateThatIsNoLongerWantedIsNotWaitedFor(t *testing.T) {
	for name, next := range map[string]func(*rig){
		"the join starts":        func(r *rig) { r.Run() },
		"a known key comes back": func(r *rig) { r.Change(r.joinAt(0).FirstPass().SetKey(pair("a", "k"))) },
	} {
		r := newRig(t, "a,b\n1,1\n2,7\n", "k\n1\n2\n")
		r.Change(r.joinAt(0).FirstPass().SetKey(pair("a", "k")))
		r.Finish()
		r.Change(r.joinAt(0).FirstPass().SetKey(pair("b", "k")))
		next(r)
		if _, pending := r.Estimates.Keys(r.Edited()); pending {
			t.Errorf("the files are still sampled when %s", name)
		}
	}
}

func TestTheRowsOfAnEarlierCountAreNotShownForALaterOne(t *testing.T) {
	r := joinedRig(t, orders, people)
	r.Pick(runner.Count{Join: r.joinAt(0).ID, Side: spec.Left, Among: engine.Explained})
	r.Work()
	r.Pick(runner.Count{Join: r.joinAt(0).ID, Side: spec.Right, Among: engine.Explained})
	r.Work()
	r.AnswerBackwards()
	r.Finish()
	r.saveShown("")
	if r.Finish(); string(r.files["right-unmatched.csv"]) != "name,city,reason\nbo,Oslo,"+notIn("bo", "left.csv")+"\n" {
		t.Errorf("the files are %q", r.files)
	}
}

func TestDownloadsOutlastTheirResultAndADoubleClickMakesOne(t *testing.T) {
	r := joinedRig(t, orders, people)
	r.save(spec.CSV)
	r.save(spec.CSV)
	r.save(spec.TSV)
	if len(r.Downloads.Writing) != 2 {
		t.Errorf("%d files are being written", len(r.Downloads.Writing))
	}
	r.Change((*document.Document).Reset)
	r.Finish()
	if string(r.files["left-joined.csv"]) != leftJoin || string(r.files["left-joined.tsv"]) != strings.ReplaceAll(leftJoin, ",", "\t") {
		t.Errorf("the files are %q, and the failure is %v", r.files, r.Failure)
	}
}

func TestAResultIsFreedWithAllThatWasMadeOfIt(t *testing.T) {
	r := newRig(t, orders, people)
	blobs := r.blobs()
	r.join()
	r.Runs.Outcome.Grid.Search("rome")
	r.Finish()
	r.save(spec.TSV)
	r.Pick(runner.Count{Join: r.joinAt(0).ID, Side: spec.Left, Among: engine.Matched})
	r.Finish()
	r.Pick(runner.Count{Join: r.joinAt(0).ID, Side: spec.Right, Among: engine.Explained})
	r.Work()
	r.Change((*document.Document).Reset)
	if r.Finish(); r.blobs() != blobs {
		t.Errorf("%d blobs are left", r.blobs()-blobs)
	}
}

func TestAColumnThatIsShownAgainDuringANarrowedRunIsInTheResult(t *testing.T) {
	r := newRig(t, orders, people)
	r.arrange([]int{0})
	r.Run()
	r.Work()
	r.arrange([]int{0, 2})
	r.wantShown("order,city\no1,Rome\no2,\n")
}
