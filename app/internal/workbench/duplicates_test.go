package workbench_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/review"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/spec"
)

const contactList = `id,name,street,town,updated
c1,Katherine Whitfield,12 Mill Lane,Ely,2024-03-01
c2,Omar Haddad,7 Harbour Road,Dover,2024-01-15
c3,Katherine Whitfeld,12 Mill Lane,Ely,2025-06-30
c4,Priya Raman,3 Castle Street,York,2023-11-02
c5,Omar Haddad,7 Harbour Road,Dover,2023-02-20
c6,Katherine Whitfield,12 Mill Ln,Ely,2022-08-09
c7,Jonas Berg,41 Station Road,Hull,2024-05-05
c8,Greta Berg,41 Station Road,Hull,2024-05-06
`

func duplicatesRig(t *testing.T) *rig {
	r := emptyRig(t)
	r.put(0, "contacts.csv", contactList)
	if got := fmt.Sprint(r.Rows().TellingColumns()); got != "[name street town]" {
		t.Errorf("the columns on offer are %s", got)
	}
	r.FindDuplicates(r.Rows(), spec.Options{Duplicates: []string{"name", "street", "town"}})
	return r
}

func (r *rig) search() *plan.Step { return r.Plan.Reviewed()[0] }

func (r *rig) duplicates() *review.Duplicates {
	r.t.Helper()
	r.Finish()
	r.OpenReview(r.search().ID)
	if r.Finish(); r.Reviews.Review.Cursor() == nil {
		r.t.Fatalf("there is no review: %v", r.Failure)
	}
	return r.Reviews.Review.Duplicates
}

func (r *rig) regroup(pairs spec.Pairs) {
	r.Change(func(d *document.Document) { d.Step(r.search().ID).Give(document.Verdicts{Pairs: pairs}) })
}

// wantDuplicates has the counts of the four kinds, and then the rows of the group in hand.
func (r *rig) wantDuplicates(want string) {
	r.t.Helper()
	d := r.duplicates()
	var got []any
	for group := range review.Groups {
		got = append(got, d.Len(group))
	}
	if g := d.InHand(); g != nil {
		for _, member := range g.Members {
			got = append(got, fmt.Sprint("c", member.Row+1))
		}
	}
	if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
		r.t.Fatalf("the duplicates are %q, want %q", text, want)
	}
}

// wantClean checks that the result is just these rows of the contacts, with no other column.
func (r *rig) wantClean(ids string) {
	r.t.Helper()
	r.Show(workbench.ResultView)
	r.wantShown(strings.Join(lists.Only(strings.SplitAfter(contactList, "\n"), func(line string) bool {
		id, _, _ := strings.Cut(line, ",")
		return id == "id" || slices.Contains(strings.Fields(ids), id)
	}), ""))
}

func (r *rig) savedMap() string {
	r.Downloads.DuplicatesMap(r.Plan, r.search())
	if r.Finish(); r.Failure != nil {
		r.t.Fatal(r.Failure)
	}
	return string(r.files["contacts-map.csv"])
}

func TestTheFirstTheLastOrTheNewestIsKeptAndMapped(t *testing.T) {
	r := duplicatesRig(t)
	first := r.duplicates()
	for _, c := range []struct{ highest, clean, kept string }{
		{"row", "c4 c5 c6 c7 c8", "65645678"},
		{"updated", "c2 c3 c4 c7 c8", "32342378"},
		{"", "c1 c2 c4 c7 c8", "12142178"},
	} {
		keeping := plan.Keeping{OnlyOne: true, Highest: c.highest}
		r.Change(r.search().SetKeeping(keeping))
		r.wantClean(c.clean)
		want := "row,id,kept_row,kept_id\n"
		for i, kept := range c.kept {
			want += fmt.Sprintf("%d,c%[1]d,%c,c%[2]c\n", i+1, kept)
		}
		if got := r.savedMap(); got != want {
			t.Errorf("by %q, the map is %s", c.highest, got)
		}
		if got, _ := r.search().Keeping(); got != keeping || r.duplicates() != first {
			t.Errorf("by %q, the steps keep %v, or the groups were read again", c.highest, got)
		}
	}
	r.Show(workbench.ResultView)
	r.hide("id")
	if got := r.savedMap(); !strings.HasPrefix(got, "row,kept_row\n1,1\n2,2\n3,1\n") {
		t.Errorf("without the first column, the map is %s", got)
	}
	r.Undo()
	r.Change(r.search().SetKeeping(plan.Keeping{}))
	if got := r.download(); !strings.Contains(got, "2022-08-09,6,1\nc7,Jonas Berg,41 Station Road,Hull,2024-05-05,7,7\n") {
		t.Errorf("all rows are %s", got)
	}
	if got := r.savedMap(); !strings.Contains(got, "6,c6,1,c1\n") {
		t.Errorf("with all rows, the map is %s", got)
	}
}

func TestGroupsAreSplitAndMerged(t *testing.T) {
	r := duplicatesRig(t)
	r.wantDuplicates("1 1 1 0 c7")
	d := r.duplicates()
	d.Others(6)
	if r.Finish(); fmt.Sprint(d.Others(6)) != "[{id c7} {updated 2024-05-05}]" {
		t.Errorf("the other cells are %v", d.Others(6))
	}
	r.regroup(d.Accept())
	r.wantDuplicates("0 1 1 1")
	r.wantClean("c1 c2 c4 c7")
	r.TakeBack(r.search().ID)
	r.wantDuplicates("1 1 1 0 c7")
	r.regroup(d.Reject())
	d.Open(review.Sure)
	r.regroup(d.Toggle(0))
	r.wantDuplicates("0 1 1 2 c3 c6")
	if lines := fmt.Sprint(r.search().VerdictLines()); !strings.Contains(lines, "Follow 2 verdicts") {
		t.Errorf("two key presses show as %s", lines)
	}
	r.wantClean("c1 c2 c3 c4 c7 c8")
	r.regroup(r.duplicates().Toggle(2))
	r.wantDuplicates("0 0 1 2")

	d.Open(review.Decided)
	r.regroup(d.Mark())
	d.Open(review.Equal)
	r.regroup(d.Mark())
	r.wantClean("c1 c4 c7 c8")
	r.TakeBack(r.search().ID)
	r.duplicates().Open(review.Decided)
	r.regroup(d.Reject())
	r.wantClean("c1 c2 c3 c4 c6 c7 c8")
}

func TestTheRecipeOfACleanListKeepsNextMonthsNewColumn(t *testing.T) {
	recipe := string(duplicatesRig(t).Plan.Shared().Recipe())
	next := emptyRig(t)
	next.put(0, "contacts.csv", strings.ReplaceAll(contactList, "\n", ",opt-out\n"))
	next.openRecipe(recipe)
	next.join()
	header, _, _ := strings.Cut(contactList, "\n")
	if got := strings.Join(plan.RefsOf(next.Rows().Heading(), plan.Every(next.Rows().Heading())), ","); got != header+",opt-out" {
		t.Errorf("the columns are %s", got)
	}
}

func TestVerdictsOnDuplicatesOutlastAReloadARecipeAndAFile(t *testing.T) {
	r := duplicatesRig(t)
	r.regroup(r.duplicates().Accept())
	if command := r.command(); !r.HasUnsavedWork() || !strings.Contains(command, "--pairs pairs.csv") {
		t.Errorf("the verdicts could be lost unasked, or are not in %s", command)
	}
	r.Reviews.SavePairs(r.Plan, r.search(), r.Downloads)

	again := emptyRig(t)
	again.Restore(r.Keepsake())
	again.put(0, "contacts.csv", contactList)
	again.wantDuplicates("0 1 1 1 c1 c3 c6")
	again.openRecipe(string(r.Plan.Shared().Recipe()))
	again.join()
	again.wantClean("c1 c2 c4 c7")

	next := duplicatesRig(t)
	next.LoadPairs(next.search().ID, next.table("pairs.csv", string(r.files["pairs.csv"])))
	next.Finish()
	next.wantClean("c1 c2 c4 c7")
	next.Change((*document.Document).Reset)
	if next.Finish(); next.blobs() != 1 {
		t.Errorf("%d blobs are stored for one table", next.blobs())
	}
}
