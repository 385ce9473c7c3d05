package workspace_test

import (
	"strconv"
	"strings"
	"testing"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

const (
	orders = "order,who\no1,al\no2,zed\n"
	people = "name,city\nal,Rome\nbo,Oslo\n"
)

type rig struct {
	*workspace.Workspace
	t         *testing.T
	downloads map[string][]byte
	store     *storage.Spill
}

func newRig(t *testing.T, left, right string) *rig {
	h, downloads := hosttest.New(t)
	r := &rig{workspace.New(h), t, downloads, h.Engine.Store.(*storage.Spill)}
	r.PutText(spec.Left, "left.csv", left)
	r.PutText(spec.Right, "right.csv", right)
	return r
}

func (r *rig) wantResult(want string) {
	r.t.Helper()
	r.Run()
	r.wantShown(want)
}

// wantShown checks the result that is there already.
func (r *rig) wantShown(want string) {
	r.t.Helper()
	if r.Outcome == nil {
		r.t.Fatalf("no result: %v", r.Trouble())
	}
	r.Download(spec.CSV)
	if got := string(r.downloads[r.FileName(spec.CSV)]); got != want {
		r.t.Fatalf("got %q, want %q", got, want)
	}
}

func TestTheKeyIsSuggestedAndFollowsASwap(t *testing.T) {
	r := newRig(t, orders, people)
	if !r.Suggested || !r.Ready() {
		t.Fatalf("suggested %v", r.Options.On)
	}
	r.SetKey(r.Options.On)
	r.Options.Expect = spec.ManyToOne
	r.Swap()
	if r.Options.Expect != spec.OneToMany {
		t.Errorf("expects %s after the swap", r.Options.Expect)
	}
	r.wantResult("name,city,order\nal,Rome,o1\nbo,Oslo,\n")
}

func TestOwnFilesDoNotInheritAnExamplesChoices(t *testing.T) {
	r := newRig(t, orders, people)
	r.LoadExample(examples.Employees())
	r.PutText(spec.Left, "left.csv", orders)
	r.PutText(spec.Right, "right.csv", people)
	r.wantResult("order,who,city\no1,al,Rome\no2,zed,\n")
}

func TestARecipesKeyIsNeverReplacedInSilence(t *testing.T) {
	r := newRig(t, orders, people)
	r.OpenRecipe("r.json", []byte(`{"mrjoin_recipe": 1, "on": [{"left": "customer", "right": "name"}]}`))
	if r.Ready() || r.Options.On[0].Left != "customer" {
		t.Fatalf("ready with %v", r.Options.On)
	}
	r.PutText(spec.Left, "next.csv", "CUSTOMER\nbo\n")
	r.wantResult("CUSTOMER,city\nbo,Oslo\n")
}

func TestAVersion1LinkKeepsOpening(t *testing.T) {
	const link = "eyJtcmpvaW5fcmVjaXBlIjoxLCJvbiI6W3sibGVmdCI6IndobyIsInJpZ2h0IjoibmFtZSJ9XSwiaG93IjoiaW5uZXIifQ"
	r := newRig(t, orders, people)
	r.OpenRecipeLink(link)
	r.wantResult("order,who,city\no1,al,Rome\n")
	if got := r.RecipeFragment(); got != "recipe="+link {
		t.Errorf("the link is now %s", got)
	}
	if r.OpenRecipeLink(link[:40]); r.Trouble() == nil || r.Options.How != spec.InnerJoin {
		t.Errorf("a cut link gives %v and leaves %+v", r.Trouble(), r.Options)
	}
}

func TestArrangedColumnsReachTheCommandAndTheNextRun(t *testing.T) {
	r := newRig(t, orders, people)
	r.Run()
	r.Arrange([]int{2, 0})
	if want := "--select right.city,left.order"; r.Outdated() || !strings.Contains(r.CommandLine(), want) {
		t.Fatalf("outdated: %v, command: %s", r.Outdated(), r.CommandLine())
	}
	r.wantResult("city,order\nRome,o1\n,o2\n")
	r.ResetColumns()
	if len(r.Outcome.Grid.Keep) != 3 {
		t.Errorf("kept %v after a reset", r.Outcome.Grid.Keep)
	}
}

func TestChainedResultsAreFreedWithTheirTable(t *testing.T) {
	r := newRig(t, orders, people)
	r.Run()
	r.FindUnmatched(spec.Right)
	r.Chain()
	r.PutText(spec.Right, "cities.csv", "city,country\nRome,Italy\n")
	r.wantResult("order,who,city,country\no1,al,Rome,Italy\no2,zed,,\n")
	r.Clear(spec.Left)
	r.Clear(spec.Right)
	if n := r.store.Len(); n != 0 {
		t.Errorf("%d blobs are left", n)
	}
}

func TestGoingOnWithAnExplosionHoldsForOneRun(t *testing.T) {
	many := "k,v\n" + strings.Repeat("a,1\n", 1001)
	r := newRig(t, many, many)
	r.SetKey([]spec.KeyPair{{Left: "k", Right: "k"}})
	r.Run()
	r.press("Go on anyway")
	if r.Outcome == nil || !strings.Contains(r.CommandLine(), "--allow-large") {
		t.Fatalf("failure: %v, command: %s", r.Failure, r.CommandLine())
	}
	if r.Run(); r.Failure == nil || r.Failure.Kind != fault.Explosion {
		t.Fatalf("the next run gives %v", r.Failure)
	}
}

func TestTheGridReachesEveryRowOfALongResult(t *testing.T) {
	const rows = 300_000
	var left strings.Builder
	for i := range rows {
		left.WriteString(strconv.Itoa(i) + ",al\n")
	}
	r := newRig(t, "n,name\n"+left.String(), people)
	r.Run()
	grid := r.Outcome.Grid
	for _, row := range []int64{0, 123_457, rows - workspace.VisibleRows} {
		grid.Go(row)
		grid.Scroll(float64(grid.Offset()))
		if grid.First != row || grid.Row(row)[0] != strconv.FormatInt(row, 10) {
			t.Errorf("went to %d, and see row %d as %q", row, grid.First, grid.Row(grid.First))
		}
	}
	grid.Scroll(0)
	if grid.Scroll(float64(grid.Travel())); !grid.Compressed() || grid.Row(rows-1) == nil {
		t.Errorf("the end of the scroll bar shows row %d", grid.First)
	}
}

func TestAChainedResultKeepsItsBlankRows(t *testing.T) {
	r := newRig(t, orders, "name,city,zip\nal,Rome,00100\n")
	r.Run()
	r.Arrange([]int{2, 3})
	r.Chain()
	r.PutText(spec.Right, "cities.csv", "city,country\nRome,Italy\n")
	r.ForgetRecipe()
	r.wantResult("city,zip,country\nRome,00100,Italy\n,,\n")
}

func TestAHintBringsTheOrderOfDatesThatItNeeds(t *testing.T) {
	r := newRig(t, "day\n03/02/2025\n", "day,v\n2025-03-02,march\n")
	r.Run()
	r.Take(r.Outcome.Result.Report.NearMisses[0].Remedy)
	r.wantResult("day,v\n03/02/2025,march\n")
}

func TestAKeyWithARivalIsInDoubtUntilItIsChosen(t *testing.T) {
	r := newRig(t, "id,customer_id\n1,2\n2,2\n3,1\n", "id,name\n1,Ann\n2,Bo\n3,Cy\n")
	if !r.KeyInDoubt() || r.Options.On[0].String() != "customer_id=id" {
		t.Fatalf("suggested %+v", r.Candidates)
	}
	if r.SetKey(r.Options.On); r.KeyInDoubt() {
		t.Error("the user's own choice is in doubt")
	}
}

func TestTheCommandIsQuotedForTheUsersShell(t *testing.T) {
	r := newRig(t, "my id\n1\n", "my id\n1\n")
	if r.OnWindows = true; !strings.Contains(r.CommandLine(), `--on "my id"`) {
		t.Errorf("got %s", r.CommandLine())
	}
}

func TestAWorkbookThatCutsACellSaysSo(t *testing.T) {
	r := newRig(t, orders, people+"cy,"+strings.Repeat("x", 40_000)+"\n")
	r.Run()
	if r.Download(spec.XLSX); len(r.Outcome.DownloadWarnings) != 1 || r.downloads["left-joined.xlsx"] == nil {
		t.Errorf("the warnings are %q, and the failure is %v", r.Outcome.DownloadWarnings, r.Failure)
	}
}
