package classroom

import (
	"fmt"
	"regexp"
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
	c.Open(Address{Fragment: link})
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
		{"", "By size, whatever the keys", "It could not", "Reducer 2", "13 records", "5 calls", "The row, with null", ""},
		{"", "All of them", "0 rows", "An address can be written twice, or though it is used", ""},
		{"The map-side join", "The reduce-side join", "The map-side join", "Those of one key", ""},
		{"10 records", "10 records", "To every reducer", "11 rows", ""},
		{"", "open", "open", ""},
		{"", "5 records", "Those means do not tell", "100 records"},
		{"", "The currency alone", "3 rates", "Only those of the last day that it passed"},
	} {
		c := open(t, fmt.Sprintf("lesson=%d&v=2", number+1))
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
		"lesson=3&step=4&v=1&reducers=1":                          "Those of one key",
		"lesson=4&step=1&v=1&reducers=1":                          "14 records",
	} {
		if c := open(t, link); c.problem != "" || c.rightChoice() != want {
			t.Errorf("%s answers %q, want %q %s", link, c.rightChoice(), want, c.problem)
		}
	}
}

func TestEveryStepStandsAnyKnobsAndTables(t *testing.T) {
	c := open(t, "")
	refusal := regexp.MustCompile("a map-side join cannot|nearest cannot place it|is not an amount")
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
				place.Edit(side, append(rows[:1], rapid.SliceOfN(rapid.SliceOfN(cell, len(rows[0]), len(rows[0])), 0, lesson.MaxRows).Draw(t, "rows")...))
			}
		}
		c.enter(place)
		if c.failure != nil && !refusal.MatchString(c.failure.Error()) {
			t.Fatal(c.failure)
		}
		if q := c.question(); q != nil && (len(q.Choices) < 2 || q.Right < lesson.Open || q.Right >= len(q.Choices)) {
			t.Fatalf("a question without a right choice among several: %+v", q)
		}
		c.place.Predict(lesson.NoGuess)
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

func TestEditsOutlastOtherLessonsTheJoinScreenAndAReload(t *testing.T) {
	c := open(t, "lesson=1&step=4&v=1")
	c.turn(lesson.Reducers, "5")
	c.edit(spec.Left, func(rows [][]string) [][]string { return rows[:4] })
	want := c.place.Link()
	for what, leaveAndReturn := range map[string]func(){
		"its own button":  func() { c.visit(0) },
		"another lesson":  func() { c.visit(3); c.visit(0) },
		"the join screen": func() { c.Close(); c.Open(Address{}) },
		"a reload in another lesson": func() {
			c.visit(1)
			kept := c.Keepsake()
			c.place, c.left = lesson.Place{}, map[int]lesson.Place{}
			c.Restore(kept)
			c.visit(0)
		},
	} {
		if leaveAndReturn(); c.place.Link() != want {
			t.Errorf("after %s the place is %s", what, c.place.Link())
		}
	}
}

func TestATableOfOneRowStaysOnTheStage(t *testing.T) {
	for _, number := range []int{1, 2, 4} {
		c := open(t, fmt.Sprintf("lesson=%d&v=1&mappers=3", number))
		c.edit(spec.Left, func(rows [][]string) [][]string { return rows[:2] })
		if script := c.explorer.Script(); script == nil || len(script.Mappers) > 4 {
			t.Errorf("lesson %d has the splits %+v", number, c.outcome.Trace.Splits)
		}
	}
}

func TestTheSameLinkGivesTheSamePicture(t *testing.T) {
	for _, link := range []string{"lesson=1&step=8&v=1&mappers=3&split=24", "lesson=2&step=3&v=1&mappers=3&split=24", "lesson=4&step=4&v=1&mappers=4",
		"lesson=6&step=3&v=2&mappers=4", "lesson=7&step=4&v=2&mappers=4", "lesson=write&step=1&v=2&mappers=4"} {
		pictureOf := func() string {
			c := open(t, link)
			var all strings.Builder
			for _, frame := range c.explorer.Script().Frames {
				fmt.Fprintf(&all, "%+v\n", frame)
			}
			return fmt.Sprintf("%s %+v %+v", &all, c.explorer.Script().Mappers, c.explorer.Script().Reducers)
		}
		for first, again := pictureOf(), 0; again < 10; again++ {
			if got := pictureOf(); got != first {
				t.Fatalf("%s gave\n%s\nand then\n%s", link, first, got)
			}
		}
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
