package classroom

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
	"pgregory.net/rapid"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/joincore/spec"
)

func open(t *testing.T, link string) *Classroom {
	h, _ := hosttest.New(t)
	c := New(h)
	t.Cleanup(c.Close)
	c.Open(link)
	return c
}

func (c *Classroom) rightChoice() string {
	switch q := c.question(); {
	case q == nil:
		return ""
	case q.Right == lesson.Open:
		return "open"
	default:
		return q.Choices[q.Right]
	}
}

func TestAnswersWithTheFirstKnobs(t *testing.T) {
	for number, want := range [][]string{
		{"", "By size, whatever the keys", "jd → b:1600", "Reducer 2", "13 records", "5 calls", "The row, with null", ""},
		{"", "All of them", "0 rows", "No", ""},
		{"The map-side join", "The reduce-side join", "The map-side join", "The map-side join", ""},
		{"10 records", "10 records", "To every reducer", "11 rows", ""},
		{"", "open", "open", ""},
	} {
		c := open(t, fmt.Sprintf("lesson=%d&v=1", number+1))
		var got []string
		for step := range c.place.Lesson().Steps {
			if c.goTo(step); c.failure != nil {
				t.Fatal(c.failure)
			}
			got = append(got, c.rightChoice())
		}
		if !slices.Equal(got, want) {
			t.Errorf("lesson %d answers %q, want %q", number+1, got, want)
		}
	}
}

func TestAnswersFollowTheKnobsAndTables(t *testing.T) {
	for link, want := range map[string]string{
		"lesson=1&step=4&v=1&reducers=4":                          "Reducer 3",
		"lesson=1&step=7&v=1&kind=inner":                          "Nothing",
		"lesson=1&step=6&v=1&right=company,salary%0Anew,1%0Ajd,2": "6 calls",
		"lesson=1&step=4&v=1&strategy=map":                        "",
		"lesson=3&step=2&v=1&mappers=1":                           "The map-side join",
		"lesson=3&step=4&v=1&reducers=1":                          "Both need the same",
		"lesson=4&step=1&v=1&reducers=1":                          "14 records",
	} {
		if c := open(t, link); c.problem != "" || c.rightChoice() != want {
			t.Errorf("%s answers %q, want %q %s", link, c.rightChoice(), want, c.problem)
		}
	}
}

func TestEveryStepStandsAnyKnobsAndTables(t *testing.T) {
	c := open(t, "")
	cell := rapid.SampledFrom([]string{"jd", "mall", "1", "", " ", `"`, "a,b", "<b>", "北京"})
	rapid.Check(t, func(t *rapid.T) {
		place := lesson.Place{LessonNumber: rapid.IntRange(0, len(lesson.All)-1).Draw(t, "lesson")}
		place.GoTo(rapid.IntRange(0, len(place.Lesson().Steps)-1).Draw(t, "step"))
		for _, dial := range place.Lesson().Dials() {
			if rapid.Bool().Draw(t, "turn") {
				place.Turn(dial.Knob, rapid.SampledFrom(dial.Values).Draw(t, dial.Label))
			}
		}
		for _, side := range spec.Sides {
			if rows := place.Table(side).Cells(); rows != nil && rapid.Bool().Draw(t, "edit") {
				place.Edit(side, append(rows[:1], rapid.SliceOfN(rapid.SliceOfN(cell, 2, 2), 0, lesson.MaxRows).Draw(t, "rows")...))
			}
		}
		c.enter(place)
		if c.failure != nil && !strings.Contains(c.failure.Error(), "a map-side join cannot") {
			t.Fatal(c.failure)
		}
		if q := c.question(); q != nil && (len(q.Choices) < 2 || q.Right < lesson.Open || q.Right >= len(q.Choices)) {
			t.Fatalf("a question without a right choice among several: %+v", q)
		}
		c.revealed = true
		if page := app.HTMLString(c.Render()); strings.Contains(page, "%!") {
			t.Fatal("a sentence is garbled:", page)
		}
	})
}

func TestAnswerStaysHiddenUntilThePrediction(t *testing.T) {
	c := open(t, "lesson=1&step=7&v=1")
	const answer = "finds B empty and writes"
	if strings.Contains(app.HTMLString(c.Render()), answer) {
		t.Error("the answer shows before the prediction")
	}
	if c.predict(0); !strings.Contains(app.HTMLString(c.Render()), answer) || !strings.Contains(app.HTMLString(c.Render()), "Not quite") {
		t.Error("a wrong prediction does not get its answer")
	}
}

func TestAStepOverrulesOnlyTheKnobsThatItSets(t *testing.T) {
	c := open(t, "lesson=4&v=1&reducers=2&mappers=3")
	c.goTo(1)
	if plan := c.outcome.Report.Plan; plan.Reducers != 6 || plan.Mappers != 3 {
		t.Errorf("the plan is %+v", plan)
	}
}

func TestRunsThatEndAfterCloseAreFreed(t *testing.T) {
	c := open(t, "")
	shown := c.runs.kept[c.place.Jobs()[0]].tables[spec.Left].Files[0].Blob
	var late func()
	c.host.Background = func(work func() func()) { late = work() }
	c.turn(lesson.Reducers, "5")
	c.Close()
	late()
	if _, err := c.host.Engine.Store.Open(shown); err == nil || c.outcome != nil || len(c.runs.kept) > 0 {
		t.Errorf("after Close: opening a table gives %v, the outcome is %v, and %d runs are kept", err, c.outcome, len(c.runs.kept))
	}
}
