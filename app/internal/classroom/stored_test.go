package classroom

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/classroom/shelf"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/spec"
)

// The files in testdata stand for what teachers and students have saved. They must open for good.
func stored(t *testing.T, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestStoredAssignmentsAndHandInsGiveTheSameMark(t *testing.T) {
	for _, names := range [][]string{{"assignment-1.json", "hand-in-1.json"}, {"links-3.txt"}} {
		c := open(t, OverviewLink)
		var items []assignment.Item
		for _, name := range names {
			items = append(items, assignment.InFile(name, stored(t, name))...)
		}
		c.TakeClasswork(items)
		if c.class.Summary() != "1 passed." || c.class.Assignment.Demands != (spec.Demands{Combiner: true, MaxShuffled: 6}) {
			t.Fatalf("%s: %s", names, c.class.Summary())
		}
		if row := c.class.Rows[0]; row.Name() != "Zoë" || row.Shuffled() != "4" || c.class.Remark(row) != "" {
			t.Errorf("%s: %s shuffled %s. %s", names, row.Name(), row.Shuffled(), c.class.Remark(row))
		}
	}
}

func TestStoredLinksOpenTheirScreens(t *testing.T) {
	links := strings.Fields(strings.ReplaceAll(string(stored(t, "links-3.txt")), "#", ""))
	if c := open(t, links[0]); c.place.LessonNumber != lesson.Assigned || c.place.Assignment.Title != "Sales" {
		t.Errorf("it opens %s (%s)", c.place.Link(), c.problem)
	}
	if c := open(t, links[1]); len(c.class.Unmarked()) != 1 {
		t.Errorf("it opens %s (%s)", c.place.Link(), c.problem)
	}
	for _, link := range links {
		if c := open(t, link[:len(link)-5]); !strings.Contains(c.problem, "cut short") {
			t.Error("a cut link gets", c.problem)
		}
	}
}

func TestStoredWorkOpens(t *testing.T) {
	var storage hosttest.Storage
	if err := json.Unmarshal(stored(t, "storage-1.json"), &storage); err != nil {
		t.Fatal(err)
	}
	kept := shelf.New(storage)
	titles := slices.Sorted(slices.Values(lists.Map(kept.All(), titleOf)))
	if want := []string{"Exercise 1: Tag and join", "Lesson 1: Reduce-side", "Sales", "Sales"}; !slices.Equal(titles, want) {
		t.Fatalf("it has %q", titles)
	}
	if work := kept.In(lesson.Assigned)[0]; work.Code() != "# second" || *work.LatestCode() != "# first" || work.SetAt == 0 {
		t.Errorf("the work on the assignment is %+v", work.Work)
	}
	if draft := kept.In(lesson.Setting)[0]; draft.Code() != byCity+addsUp+combines || draft.Table(spec.Right) != shop[spec.Right] {
		t.Errorf("the draft is %+v", draft.Work)
	}
}

func TestFilesOfANewerVersionAreRefused(t *testing.T) {
	for _, format := range []string{"assignment", "hand-in", "work"} {
		c := open(t, OverviewLink)
		if c.TakeClasswork(assignment.InFile("x", []byte(`{"format":"mrjoin `+format+`","version":2}`))); !strings.Contains(c.problem, "newer mrjoin") {
			t.Errorf("%s gets %q", format, c.problem)
		}
	}
}
