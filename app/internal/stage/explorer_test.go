package stage

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
	"pgregory.net/rapid"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/app/internal/stage/chart"
	"mrjoin/app/internal/stage/stagetest"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

func TestExplorerFollowsAnyRowOfALargeRun(t *testing.T) {
	h, _ := hosttest.New(t)
	example := examples.Employees()
	for i := range 3000 {
		example.Tables[spec.Left].Text += fmt.Sprintf("tb,e%d\n", i)
	}
	e := NewExplorer(h, stagetest.Run(t, h, example))
	defer e.Close()
	for _, c := range []struct {
		table       int
		typed, want string
	}{
		{0, "2,010", "<b>1800</b>"},
		{1, "2", "It meets 3,002 left rows"},
		{resultTable, "3009", "Row 2 of the right table"},
		{1, "5", "there is no row 5"},
		{0, "first", "Type the number of a row"},
	} {
		e.follow.table, e.follow.number = c.table, c.typed
		e.followTyped()
		if page := app.HTMLString(e.Render()); !strings.Contains(page, c.want) || !strings.Contains(page, "at-scale") {
			t.Errorf("row %s of table %d: the charts or %q are missing", c.typed, c.table, c.want)
		}
	}
}

func wantShown(t *testing.T, e *Explorer, parts ...string) {
	t.Helper()
	page := html.UnescapeString(app.HTMLString(e.Render()))
	for _, part := range parts {
		if !strings.Contains(page, part) {
			t.Errorf("%q is not shown", part)
		}
	}
}

func TestPassesAndSumsAreToldInWordsAndNotDrawn(t *testing.T) {
	h, _ := hosttest.New(t)
	sums := examples.Bank()
	sums.Options = sums.Options.Passes()[2]
	for _, c := range []struct {
		example examples.Example
		want    []string
	}{
		{examples.Bank(), []string{"Pass 1 matched 3 of 7 left rows.", "Pass 3 matched 1 of 3 left rows.", "The full join made 9 rows"}},
		{sums, []string{"it is not drawn row by row"}},
	} {
		e := NewExplorer(h, stagetest.Run(t, h, c.example))
		wantShown(t, e, c.want...)
		e.FollowOutput(0)
		wantShown(t, e, "Following row 1 of the result", "Through the whole job", "This is row 1 of the result.")
		if e.Script() != nil || strings.Contains(app.HTMLString(e.Render()), "Watch a sample") {
			t.Errorf("rows can be drawn where %s", c.want[0])
		}
		e.Close()
	}
}

// chain filters the employees, looks their salaries up twice, and totals and sorts the rows.
func chain(moreRows int) examples.Example {
	example := examples.Employees()
	example.Tables[spec.Left].Text += strings.Repeat("tb,temp\n", moreRows)
	example.Options = spec.Options{On: example.Options.On, Strategy: spec.ReduceSide,
		LeftWhere: []spec.Test{{Column: "2", Is: spec.NotEqual, Value: "david"}},
		Then: []spec.Options{{On: example.Options.On, GroupBy: []string{"1"}, Totals: []spec.Total{{Op: spec.Count}},
			Sort: []spec.SortKey{{Column: "count"}}}}}
	return example
}

func TestExplorerShowsEachJoinOfAChain(t *testing.T) {
	for view, moreRows := range map[string]int{"stage-board": 0, "at-scale": 3000} {
		t.Run(view, func(t *testing.T) {
			h, _ := hosttest.New(t)
			e := NewExplorer(h, stagetest.Run(t, h, chain(moreRows)))
			defer e.Close()
			e.Follow(spec.Left, 1)
			wantShown(t, e, view, "Reduce-side join with 2 mappers", "Totalled", "The totals’ shuffle", "The sort’s shuffle", ">totals<", ">sort<",
				"From the result of step 1", "That makes 1 joined row. Next: the totals, then the sort.")

			e.turnTo(0)
			e.Follow(spec.Left, int64(moreRows))
			wantShown(t, e, view, "counted after its filter", fmt.Sprintf("Line %s of employees.csv", human.Number(moreRows+3)), "Next: the next join.")
			if page := app.HTMLString(e.Render()); strings.Count(page, `data-testid="plan"`) != 1 || strings.Contains(page, "The totals’ shuffle") {
				t.Error("the first join is shown with another's plan or totals")
			}
		})
	}
}

func TestFollowingAResultRowKeepsItsWayFromJoinToJoin(t *testing.T) {
	h, _ := hosttest.New(t)
	example := chain(0)
	example.Options.Then = []spec.Options{{On: example.Options.On}}
	e := NewExplorer(h, stagetest.Run(t, h, example))
	defer e.Close()
	e.FollowOutput(0)
	wantShown(t, e, "From the result of step 1", "That makes 1 result row.")
	e.turnTo(0)
	wantShown(t, e, "Following row 1 of the result", "Line 3 of employees.csv", "Next: the next join.")
}

func TestARowIsFollowedThroughTheWholeJobInBothDirections(t *testing.T) {
	h, _ := hosttest.New(t)
	job := chain(3000)
	job.Options.SplitSize = 1000
	e := NewExplorer(h, stagetest.Run(t, h, job))
	defer e.Close()

	e.followInput(0, 0)
	wantShown(t, e, "Following row 1 of employees.csv", "<td>david</td>", "dropped it before the join")

	e.turnTo(0)
	e.followInput(0, 2500)
	wantShown(t, e, "Line 2,502 of employees.csv", "Row 2,500 of the left table, counted after its filter", "<td>3002</td>", "This is row 5 of the result.")

	e.followInput(2, 1)
	wantShown(t, e, "Following row 2 of salaries.csv", "It meets 3,002 left rows", "3,002 rows connected with it", "At least 1 row of the result")

	e.FollowOutput(4)
	wantShown(t, e, "Following row 5 of the result", "3,002 rows connected with it", "<td>mike</td>", "stage-board")

	e.turnTo(0)
	e.Follow(spec.Left, 2499)
	if first := e.follow.visits[0]; first.Title != "employees.csv" || first.Rows[0].Number != 2500 {
		t.Errorf("the join's row 2,500 leads back to %+v", first)
	}
	wantShown(t, e, "This is row 5 of the result.")
}

func TestExplorerDrawsAnyChainEvenOfEmptyTables(t *testing.T) {
	h, _ := hosttest.New(t)
	rapid.Check(t, func(t *rapid.T) {
		example := stagetest.SmallJoin(t)
		stagetest.AddSteps(t, &example.Options)
		example.Options.Then = []spec.Options{{On: []spec.KeyPair{{Left: "1", Right: "1"}}}}
		e := NewExplorer(h, stagetest.Run(t, h, example))
		defer e.Close()
		for number := range 2 {
			e.turnTo(number)
			e.Follow(spec.Left, 0)
			page := app.HTMLString(e.Render()) + chart.Sheet(true, chart.AtScale(e.join)...).File()
			if strings.Contains(page, "%!") {
				t.Fatalf("join %d has a broken sentence", number+1)
			}
		}
	})
}
