package workspace_test

import (
	"strings"
	"testing"

	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

const (
	staff = "name,salary,dept\nal,700,d1\nbo,800,d9\n"
	depts = "dept,floor\nd1,1st\nd2,2nd\n"
)

func withoutSalary(t *testing.T) *rig {
	r := newRig(t, staff, depts)
	r.SetKey(0, pair("dept", "dept"))
	r.join()
	r.Hide("salary")
	return r
}

// picked downloads the unmatched rows of one of a join's tables. It is "" if no file is saved.
func (r *rig) picked(number int, side spec.Side) string {
	r.Finish()
	r.Pick(workspace.Count{Join: number, Side: side, Among: engine.Unmatched})
	return r.downloadShown()
}

func (r *rig) downloadShown() (text string) {
	r.Finish()
	clear(r.Downloads)
	r.DownloadShown("")
	r.Finish()
	for _, file := range r.Downloads {
		text += string(file)
	}
	return text
}

func TestNewColumnsAreWithheldWhileAHiddenOneIsMissing(t *testing.T) {
	r := withoutSalary(t)
	r.put(0, "next.csv", "name,Salary (GBP),dept\nal,700,d1\n")
	r.wantResult("name,dept,floor\nal,d1,1st\n")
	r.wantLines(`Hide "Salary (GBP)"`)
	if words := r.Plan.Last().Withholding(); !strings.Contains(words, `"salary"`) || !strings.Contains(words, `"Salary (GBP)"`) {
		t.Errorf("the page says %q", words)
	}
	r.ShowWithheld(0)
	r.wantResult("name,Salary (GBP),dept,floor\nal,700,d1,1st\n")
	r.wantLines()
}

func TestAHiddenColumnStaysHiddenThroughAFileWithoutIt(t *testing.T) {
	r := withoutSalary(t)
	r.put(0, "next.csv", "name,dept\nal,d1\n")
	r.wantLines(`(Hide "salary")`)
	r.Hide("floor")
	r.put(0, "later.csv", staff)
	r.wantResult("name,dept\nal,d1\nbo,d9\n")
}

func TestNothingIsJoinedOnceEveryShownColumnHasGone(t *testing.T) {
	r := withoutSalary(t)
	r.Hide("dept", "floor")
	r.put(0, "next.csv", "salary,dept\n700,d1\n")
	if r.join(); r.HasResult() || r.Plan.Fault() == nil {
		t.Fatalf("the result is %q", r.download())
	}
	r.Arrange(0, []int{1})
	r.wantResult("dept\nd1\n")
}

func TestTheRowsBehindACountLackTheHiddenColumns(t *testing.T) {
	const whole, without = "name,salary,dept\nbo,800,d9\n", "name,dept\nbo,d9\n"
	for name, prepare := range map[string]func(*rig){
		"hidden after the join":  func(*rig) {},
		"hidden before the join": (*rig).join,
		"hidden in a chain":      func(r *rig) { r.lookUp("floors.csv", "floor,lift\n1st,no\n"); r.join() },
		"hidden by a recipe":     func(r *rig) { r.SaveRecipe(); r.openRecipe(string(r.Downloads["mrjoin-recipe.json"])); r.join() },
	} {
		r := withoutSalary(t)
		prepare(r)
		if got := r.picked(0, spec.Left); got != without || r.Outcome.Picked.Hidden != `"salary"` {
			t.Errorf("%s, the rows are %q, without %s", name, got, r.Outcome.Picked.Hidden)
		}
		r.Reveal(true)
		if got := r.downloadShown(); got != whole {
			t.Errorf("%s and revealed, the rows are %q", name, got)
		}
		if got := r.picked(0, spec.Left); got != without {
			t.Errorf("%s and picked again, the rows are %q", name, got)
		}
	}
}

func TestPickedRowsFollowAHideAndMayHaveNoColumn(t *testing.T) {
	r := withoutSalary(t)
	if got := r.picked(0, spec.Right); got != "dept,floor\nd2,2nd\n" {
		t.Errorf("the rows are %q", got)
	}
	r.Hide("dept", "floor")
	if got := r.downloadShown(); got != "" || r.Failure != nil {
		t.Errorf("the rows are %q, and the failure is %v", got, r.Failure)
	}
}

func TestRowsSetAsideAreSavedWithHiddenCellsOnlyOnRequest(t *testing.T) {
	r := withoutSalary(t)
	r.put(0, "left.csv", staff+"cy,900,d1,extra\n")
	r.SetAside(0, true)
	r.join()
	r.DownloadSetAside(0, spec.Left)
	if len(r.Downloads) != 0 {
		t.Fatalf("the files are %q", r.Downloads)
	}
	r.reply("Download them whole")
	if got := string(r.Downloads["left-skipped.txt"]); !strings.Contains(got, "cy,900") {
		t.Errorf("the rows are %q", got)
	}
}

func TestAColumnHiddenBeforeTotalsStaysHidden(t *testing.T) {
	r := withoutSalary(t)
	r.SetTotals(0, []string{"name"}, []spec.Total{{Op: spec.Count}})
	r.wantResult("name,count\nal,1\nbo,1\n")
	if got := r.picked(0, spec.Left); got != "name\nbo\n" {
		t.Errorf("the unmatched rows are %q", got)
	}
	r.SetTotals(0, nil, nil)
	r.wantResult("name,dept,floor\nal,d1,1st\nbo,d9,\n")

	r.Undo()
	r.put(0, "next.csv", "who,salary,dept\nal,700,d1\n")
	r.wantLines(`(For each "name", give the number of rows)`, `Hide "salary"`)
	r.wantResult("who,dept,floor\nal,d1,1st\n")
	r.Remove(r.Plan.Last().Lines[1])
	r.wantResult("who,salary,dept,floor\nal,700,d1,1st\n")
}

func TestAHiddenColumnOutlastsTheJoinThatHidIt(t *testing.T) {
	r := withoutSalary(t)
	r.lookUp("desks.csv", "name,desk,pin\nal,A,1\nbo,B,2\n")
	r.SetKey(1, pair("name", "name"))
	r.Hide("pin")
	r.RemoveJoin(0)
	r.wantResult("name,dept,desk\nal,d1,A\nbo,d9,B\n")
}
