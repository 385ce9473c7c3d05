package workbench_test

import (
	"strings"
	"testing"

	"mrjoin/app/internal/runner"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

const (
	staff = "name,salary,dept\nal,700,d1\nbo,800,d9\n"
	depts = "dept,floor\nd1,1st\nd2,2nd\n"
)

func withoutSalary(t *testing.T) *rig {
	r := newRig(t, staff, depts)
	r.Change(r.joinAt(0).FirstPass().SetKey(pair("dept", "dept")))
	r.join()
	r.hide("salary")
	return r
}

// picked downloads the unmatched rows of one of a join's tables. It is "" if no file is saved.
func (r *rig) picked(side spec.Side) string {
	r.Finish()
	r.Pick(runner.Count{Join: r.joinAt(0).ID, Side: side, Among: engine.Explained})
	return r.downloadShown()
}

func (r *rig) downloadShown() (text string) {
	r.Finish()
	clear(r.files)
	r.saveShown("")
	r.Finish()
	for _, file := range r.files {
		text += string(file)
	}
	return text
}

func TestNewColumnsAreWithheldWhileAHiddenOneIsMissing(t *testing.T) {
	r := withoutSalary(t)
	r.put(0, "next.csv", "name,Salary (GBP),dept\nal,700,d1\n")
	r.wantResult("name,dept,floor\nal,d1,1st\n")
	r.wantLines(`Hide "Salary (GBP)"`)
	if words := r.Rows().Last().Withholding(); !strings.Contains(words, `"salary"`) || !strings.Contains(words, `"Salary (GBP)"`) {
		t.Errorf("the page says %q", words)
	}
	r.Change(r.Rows().Last().ShowWithheld())
	r.wantResult("name,Salary (GBP),dept,floor\nal,700,d1,1st\n")
	r.wantLines()
}

func TestAHiddenColumnStaysHiddenThroughAFileWithoutIt(t *testing.T) {
	r := withoutSalary(t)
	r.put(0, "next.csv", "name,dept\nal,d1\n")
	r.wantLines(`(Hide "salary")`)
	r.hide("floor")
	r.put(0, "later.csv", staff)
	r.wantResult("name,dept\nal,d1\nbo,d9\n")
}

func TestNothingIsJoinedOnceEveryShownColumnHasGone(t *testing.T) {
	r := withoutSalary(t)
	r.hide("dept", "floor")
	r.put(0, "next.csv", "salary,dept\n700,d1\n")
	if r.join(); r.HasResult() || r.Plan.Fault() == nil {
		t.Fatalf("the result is %q", r.download())
	}
	r.arrange([]int{1})
	r.wantResult("dept\nd1\n")
}

func TestTheRowsBehindACountLackTheHiddenColumns(t *testing.T) {
	whole := "name,salary,dept,reason\nbo,800,d9," + notIn("d9", "right.csv") + "\n"
	without := "name,dept,reason\nbo,d9," + notIn("d9", "right.csv") + "\n"
	for name, prepare := range map[string]func(*rig){
		"hidden after the join":  func(*rig) {},
		"hidden before the join": (*rig).join,
		"hidden in a chain":      func(r *rig) { r.lookUp("floors.csv", "floor,lift\n1st,no\n"); r.join() },
		"hidden by a recipe": func(r *rig) {
			r.Downloads.Recipe(r.Plan)
			r.openRecipe(string(r.files["mrjoin-recipe.json"]))
			r.join()
		},
	} {
		r := withoutSalary(t)
		prepare(r)
		if got := r.picked(spec.Left); got != without || r.Runs.Outcome.Picked.Hidden != `"salary"` {
			t.Errorf("%s, the rows are %q, without %s", name, got, r.Runs.Outcome.Picked.Hidden)
		}
		r.Runs.Outcome.Picked.Reveal(true)
		if got := r.downloadShown(); got != whole {
			t.Errorf("%s and revealed, the rows are %q", name, got)
		}
		if got := r.picked(spec.Left); got != without {
			t.Errorf("%s and picked again, the rows are %q", name, got)
		}
	}
}

func TestPickedRowsFollowAHideAndMayHaveNoColumn(t *testing.T) {
	r := withoutSalary(t)
	if got := r.picked(spec.Right); got != "dept,floor,reason\nd2,2nd,"+notIn("d2", "left.csv")+"\n" {
		t.Errorf("the rows are %q", got)
	}
	r.hide("dept", "floor")
	if got := r.downloadShown(); got != "" || r.Failure != nil {
		t.Errorf("the rows are %q, and the failure is %v", got, r.Failure)
	}
}

func TestRowsSetAsideAreSavedWithHiddenCellsOnlyOnRequest(t *testing.T) {
	r := withoutSalary(t)
	r.put(0, "left.csv", staff+"cy,900,d1,extra\n")
	r.Change(r.joinAt(0).SetAside(true))
	r.join()
	r.Downloads.SetAside(r.Plan, r.Runs.Outcome, 0, spec.Left)
	if len(r.files) != 0 {
		t.Fatalf("the files are %q", r.files)
	}
	r.reply("Download them whole")
	if got := string(r.files["left-skipped.txt"]); !strings.Contains(got, "cy,900") {
		t.Errorf("the rows are %q", got)
	}
}

func TestAColumnHiddenBeforeTotalsStaysHidden(t *testing.T) {
	r := withoutSalary(t)
	r.total([]string{"name"}, []spec.Total{{Op: spec.Count}})
	r.wantResult("name,count\nal,1\nbo,1\n")
	if got := r.picked(spec.Left); got != "name\nbo\n" {
		t.Errorf("the unmatched rows are %q", got)
	}
	r.remove(r.Rows().Last())
	r.wantResult("name,dept,floor\nal,d1,1st\nbo,d9,\n")

	r.Undo()
	r.put(0, "next.csv", "who,salary,dept\nal,700,d1\n")
	r.goOnWithoutTheStep()
	r.wantLines(`Hide "salary"`, `(For each "name", give the number of rows)`)
	r.wantResult("who,dept,floor\nal,d1,1st\n")
	r.Change(r.firstLine().Remove)
	r.wantResult("who,salary,dept,floor\nal,700,d1,1st\n")
}

func TestAHiddenColumnOutlastsTheJoinThatHidIt(t *testing.T) {
	r := withoutSalary(t)
	r.lookUp("desks.csv", "name,desk,pin\nal,A,1\nbo,B,2\n")
	r.Change(r.joinAt(1).FirstPass().SetKey(pair("name", "name")))
	r.hide("pin")
	r.removeJoin(0)
	r.wantResult("name,dept,desk\nal,d1,A\nbo,d9,B\n")
}
