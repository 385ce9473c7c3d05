package grid_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// gridOf shows all columns of a table whose first is "k".
func gridOf(t *testing.T, table string) (*grid.Grid, *hosttest.Stepper) {
	h, stepper := hosttest.NewStepped(t)
	job := engine.Job{Options: spec.Options{On: []spec.KeyPair{{Left: "k", Right: "k"}}}}
	var err error
	if job.Left, err = h.TextTable("left.csv", table); err != nil {
		t.Fatal(err)
	}
	if job.Right, err = h.TextTable("right.csv", "k\n0\n"); err != nil {
		t.Fatal(err)
	}
	result, err := h.Engine.Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	g := grid.New(h, result.RowSet, func(err error) { t.Error(err) })
	var columns []int
	for column := range result.Columns {
		columns = append(columns, column)
	}
	g.Show(columns, 0)
	stepper.Finish()
	return g, stepper
}

func numbered(rows int) string {
	var table strings.Builder
	table.WriteString("k,name\n")
	for i := range rows {
		fmt.Fprintf(&table, "%d,n%d.\n", i, i)
	}
	return table.String()
}

func TestEveryRowOfALongResultIsReached(t *testing.T) {
	const rows = 300_000
	g, stepper := gridOf(t, numbered(rows))
	for _, row := range []int64{0, 123_457, rows - g.InView()} {
		g.Go(row)
		g.TakeJump()
		g.Scroll(float64(g.Offset()), 0)
		if stepper.Finish(); g.First != row || g.Row(row).Cells[0] != strconv.FormatInt(row, 10) {
			t.Errorf("went to %d, and see row %d as %v", row, g.First, g.Row(g.First))
		}
	}
	for part := range 5 {
		g.Scroll(float64(g.Travel())*float64(part)/4, 0)
	}
	if stepper.Finish(); !g.Compressed() || g.Row(rows-1) == nil {
		t.Errorf("the end of the scroll bar shows row %d", g.First)
	}
}

func TestTheHitsOfAnEarlierSearchNeverShow(t *testing.T) {
	g, stepper := gridOf(t, numbered(500))
	g.Search("n4")
	stepper.Work()
	g.Search("N499.")
	if stepper.Answer(); g.Len() != 0 || !g.Searching() {
		t.Errorf("it has %d rows before the search has run", g.Len())
	}
	if stepper.Finish(); g.Len() != 1 || g.Row(0).Cells[0] != "499" {
		t.Errorf("it has %d rows", g.Len())
	}
}

func TestRowsThatWereOnTheirWayAreNotTakenForHits(t *testing.T) {
	g, stepper := gridOf(t, numbered(500))
	g.Go(400)
	stepper.Work()
	g.Search("n7.")
	if stepper.Answer(); g.Len() != 0 {
		t.Errorf("it has %d hits before the search has run", g.Len())
	}
	if stepper.Finish(); g.Row(0) == nil || g.Row(0).Cells[0] != "7" {
		t.Errorf("the first row is %v", g.Row(0))
	}
}

func TestASearchLooksOnlyInTheColumnsThatAreShown(t *testing.T) {
	g, stepper := gridOf(t, numbered(20))
	g.Search("n1")
	stepper.Finish()
	before := g.Len()
	g.Show([]int{0}, 0)
	if stepper.Finish(); before != 11 || g.Len() != 0 {
		t.Errorf("%d hits, and then %d", before, g.Len())
	}
}

func TestCopiedCellsStayTextInASpreadsheet(t *testing.T) {
	g, _ := gridOf(t, "k,v\n1,=1+1\n2,-5\n3,\"a\tb\"\n")
	var copied string
	g.SelectAll()
	g.Copy(func(cells, _ string) { copied = cells })
	if want := "k\tv\n1\t'=1+1\n2\t-5\n3\t\"a\tb\""; copied != want {
		t.Errorf("got %q, want %q", copied, want)
	}
}

func TestRowsOutOfViewAreCopiedUpToALimit(t *testing.T) {
	g, stepper := gridOf(t, numbered(100_001))
	var copied, said string
	done := func(cells, news string) { copied, said = cells, news }
	g.Select(grid.Cell{Row: 999}, false)
	g.Select(grid.Cell{Row: 1000, Column: 1}, true)
	g.Copy(done)
	if stepper.Finish(); copied != "999\tn999.\n1000\tn1000." {
		t.Errorf("got %q", copied)
	}
	g.SelectAll()
	if g.Copy(done); said != grid.TooMuchToCopy {
		t.Errorf("it says %q", said)
	}
}

func TestOnlyTheKeyAndTheColumnsNearTheViewAreDrawn(t *testing.T) {
	header := "k"
	for i := range 2000 {
		header += ",c" + strconv.Itoa(i)
	}
	g, _ := gridOf(t, header+"\n1"+strings.Repeat(",x", 2000)+"\n")
	g.Move(grid.Cell{Column: 1500}, false)
	lanes, total := g.Lanes()
	width := g.NumberWidth()
	for _, lane := range lanes {
		width += lane.Width
	}
	hasCursor := slices.ContainsFunc(lanes, func(lane grid.Lane) bool { return lane.Place == 1500 })
	if len(lanes) > 40 || !lanes[0].Pinned || !hasCursor || width != total {
		t.Errorf("the lanes take %d of %d pixels: %+v", width, total, lanes)
	}
}

func TestAColumnWidensForLaterRowsAndStaysSo(t *testing.T) {
	g, stepper := gridOf(t, numbered(5000)+"5000,"+strings.Repeat("x", 30)+"\n")
	widthAt := func(row int64) int {
		g.Go(row)
		stepper.Finish()
		lanes, _ := g.Lanes()
		return lanes[1].Width
	}
	if first, last, again := widthAt(0), widthAt(5000), widthAt(0); last <= first || again != last {
		t.Errorf("the widths are %d, %d and %d", first, last, again)
	}
}

func TestTickingAColumnInThePickerDoesNotMoveIt(t *testing.T) {
	p := grid.NewPicker([]engine.Column{{Name: "id"}, {Name: "City"}, {Name: "old city"}, {Name: "n"}}, []int{3, 0})
	listed := p.Found()
	p.Sought = "city"
	p.Tick(p.Found(), true)
	if p.Sought = ""; !slices.Equal(p.Found(), listed) || !slices.Equal(p.Shown(), []int{3, 1, 2, 0}) {
		t.Errorf("it lists %v and shows %v", p.Found(), p.Shown())
	}
	p.Tick([]int{2}, false)
	if p.Move(0, -1); !slices.Equal(p.Shown(), []int{3, 0, 1}) || p.CanMove(3, -1) {
		t.Errorf("it shows %v", p.Shown())
	}
}

func TestAClearedSearchLeavesEveryRow(t *testing.T) {
	g, stepper := gridOf(t, numbered(500))
	g.Search("n499.")
	stepper.Work()
	g.Search("")
	stepper.Finish()
	g.Go(400)
	stepper.Work()
	if stepper.Answer(); g.Len() != 500 || g.Row(400) == nil || g.Row(400).Cells[0] != "400" {
		t.Errorf("it has %d rows, and the top one is %v", g.Len(), g.Row(400))
	}
}

func TestASlowCopyDoesNotTakeTheClipboardLater(t *testing.T) {
	for name, next := range map[string]func(*grid.Grid){
		"a search": func(g *grid.Grid) { g.Search("n1") },
		"another copy": func(g *grid.Grid) {
			g.Select(grid.Cell{}, false)
			g.Copy(func(_, _ string) {})
		},
	} {
		g, stepper := gridOf(t, numbered(500))
		g.SelectAll()
		g.Copy(func(_, _ string) { t.Errorf("the cells were copied after %s", name) })
		stepper.Work()
		next(g)
		stepper.Finish()
	}
}

func TestAClosedGridTakesNoMoreRows(t *testing.T) {
	g, stepper := gridOf(t, numbered(500))
	g.Go(400)
	g.Close()
	if stepper.Finish(); g.Row(400) != nil {
		t.Error("the rows have arrived")
	}
}

func TestASidewaysScrollHoldsWhileTheRowsJump(t *testing.T) {
	g, _ := gridOf(t, "k"+strings.Repeat(",column", 40)+"\n1"+strings.Repeat(",x", 40)+"\n")
	g.OpenAt([]int{40})
	g.TakeJump()
	g.Go(0)
	g.Scroll(0, 0)
	g.Fit(10, 800)
	if g.Left != 0 {
		t.Errorf("the grid went back to %d", g.Left)
	}
}
