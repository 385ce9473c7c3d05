package classroom

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/joincore/spec"
)

// reopened shares only the browser's storage with c.
func (c *Classroom) reopened(t *testing.T, address Address) *Classroom {
	h, _ := hosttest.New(t)
	h.Lasting = c.host.Lasting
	next := New(h)
	t.Cleanup(next.Close)
	next.Open(address)
	return next
}

func (c *Classroom) inNewTab(t *testing.T, link string) *Classroom {
	return c.reopened(t, Address{Fragment: link})
}

func (c *Classroom) reloaded(t *testing.T) *Classroom { return c.reopened(t, c.Address()) }

func (c *Classroom) hasVersion(code string) bool {
	return slices.ContainsFunc(c.place.Versions, func(v lesson.Version) bool { return v.Code != nil && *v.Code == code })
}

const firstExercise = "lesson=write&step=1&v=2"

func TestReplacedCodeOutlastsOtherExercisesAndTheTab(t *testing.T) {
	for _, replacement := range []string{lesson.Exercises[0].Exercise.Answer, lesson.Exercises[0].Exercise.Start} {
		c := open(t, firstExercise)
		c.desk.write("# mine")
		c.desk.swapIn(replacement)
		c.visit(len(lesson.All) + 1)
		c.visit(len(lesson.All))
		for _, later := range []*Classroom{c, c.reloaded(t), c.inNewTab(t, firstExercise)} {
			if replaced := later.desk.replaced(); later.place.Code() != replacement || replaced == nil || *replaced != "# mine" {
				t.Errorf("the work is %+v", later.place.Work)
			}
		}
	}
}

func TestVersionsAreKeptOfCodeThatRanOrWasPastedOver(t *testing.T) {
	c := open(t, firstExercise)
	long := "# " + strings.Repeat("long ", 20)
	c.desk.write("# ran")
	c.desk.run()
	c.desk.write(long)
	c.desk.write("x")
	c.restore(c.place.Versions[0])
	if c = c.reloaded(t); c.place.Code() != "# ran" || !c.hasVersion(long) || !c.hasVersion("x") {
		t.Errorf("the work is %+v", c.place.Work)
	}
}

func TestBackLeadsToTheWorkAsItNowStands(t *testing.T) {
	c := open(t, firstExercise)
	c.desk.write("# old")
	before := c.Address()
	c.desk.write("# new")
	if c.Open(before); c.place.Code() != "# new" {
		t.Errorf("the code is %q", c.place.Code())
	}

	c = open(t, "lesson=1&step=3&v=1")
	before = c.Address()
	c.goTo(3)
	c.edit(spec.Left, func(rows [][]string) [][]string { return rows[:3] })
	if c.Open(before); c.place.StepNumber != 2 || len(c.place.Table(spec.Left).Cells()) != 3 {
		t.Errorf("the place is %s", c.place.Link())
	}
}

func TestALessonsLinkGivesItsOwnTablesAndKeepsTheLearners(t *testing.T) {
	c := open(t, "lesson=1&v=1")
	c.edit(spec.Left, func(rows [][]string) [][]string { return rows[:3] })
	c = c.inNewTab(t, "lesson=1&v=1")
	if c.place.HasOwnTables() {
		t.Error("the link gives another picture")
	}
	if c.restore(c.place.Versions[0]); len(c.place.Table(spec.Left).Cells()) != 3 {
		t.Error("the edit is lost")
	}
}

func TestATeachersExerciseKeepsItsTablesAndStarter(t *testing.T) {
	link := "lesson=write&step=5&v=2&right=&right-name=&left-name=towns.csv&left=town%0AUlm%0A&code=" + url.QueryEscape("# theirs")
	c := open(t, link)
	c.desk.write("# mine")
	c.Put(spec.Left, lesson.Table{Name: "towns.csv", Text: "town\nHof\n"})
	c.turn(lesson.Mappers, "3")
	if c.resetKnobs(); c.place.IsTurned() || c.place.Table(spec.Left).Text != "town\nHof\n" {
		t.Errorf("the place is %s", c.place.Link())
	}
	for _, later := range []*Classroom{c.reloaded(t), c.inNewTab(t, link)} {
		if later.place.Code() != "# mine" || later.place.Starter() != "# theirs" {
			t.Errorf("the work is %+v", later.place.Work)
		}
	}
	if c.resetTables(); c.place.Table(spec.Left).Text != "town\nUlm\n" || c.place.Table(spec.Right).Name != "" {
		t.Errorf("the place is %s", c.place.Link())
	}
	if plain := c.inNewTab(t, "lesson=write&step=5&v=2"); plain.place.Code() != plain.place.Lesson().Exercise.Start {
		t.Error("the plain exercise has", plain.place.Code())
	}
}

func TestOwnTablesOutlastAReloadOrAreAskedFor(t *testing.T) {
	c := openExercise(t, spec.OpenExercise)
	c.Put(spec.Left, lesson.Table{Name: "pay.csv", Text: "name\nsecret\n", Private: true})
	if got := c.reloaded(t).place.Table(spec.Left); got.Text != "name\nsecret\n" {
		t.Errorf("the table is %+v", got)
	}
	file, _ := c.host.TextTable("big.csv", "a\n1\n")
	c.Put(spec.Left, lesson.Table{Name: "big.csv", IsFile: true, File: &file, Private: true})
	c.visit(0)
	if c.visit(c.latestExercise()); c.failure != nil {
		t.Error(c.failure)
	}
	if later := c.reloaded(t); later.failure == nil || !strings.Contains(later.html(), "Choose this file") {
		t.Errorf("it ran on %+v", later.place.Table(spec.Left))
	}
}

func TestALinkAsksForATableThatItCannotHold(t *testing.T) {
	c := openExercise(t, spec.OpenExercise)
	c.Put(spec.Left, lesson.TableOfText("long.csv", strings.Repeat("row\n", lesson.MaxText)))
	if got := c.reloaded(t).place.Table(spec.Left); len(got.Text) != 4*lesson.MaxText {
		t.Errorf("a reload keeps %d bytes", len(got.Text))
	}
	if got := open(t, c.place.Link()).place.Table(spec.Left); got.Name != "long.csv" || !got.IsMissing() {
		t.Errorf("the link gives %+v", got)
	}
}

func TestTwoTabsLoseNothingOfEachOther(t *testing.T) {
	one := open(t, firstExercise)
	other := one.inNewTab(t, firstExercise)
	one.desk.write("# one")
	other.desk.write("# other")
	one.desk.write("# one more")
	if later := one.inNewTab(t, firstExercise); later.place.Code() != "# one more" || !later.hasVersion("# other") {
		t.Errorf("the work is %+v", later.place.Work)
	}
}

func TestClearingLeavesNothingInTheBrowser(t *testing.T) {
	c := open(t, setAssignment(t, shop, shuffled, spec.Demands{}).Link())
	c.desk.write("# mine")
	c.visit(len(lesson.All))
	c.desk.write("# mine too")
	c.desk.run()
	for _, entry := range c.shelf.All() {
		c.clearWork(entry.Place)
	}
	if names := c.host.Lasting.Names(); len(names) > 0 || strings.Contains(c.Keepsake(), "mine") || c.place.Versions != nil {
		t.Errorf("there are still %q and %s", names, c.Keepsake())
	}
}

func TestABrowserThatStoresNothingSaysSo(t *testing.T) {
	h, _ := hosttest.New(t)
	h.Lasting = hosttest.Storage(nil)
	c := New(h)
	t.Cleanup(c.Close)
	c.Open(Address{Fragment: firstExercise})
	c.desk.write("# mine")
	c.visit(0)
	if c.visit(len(lesson.All)); c.place.Code() != "# mine" || !strings.Contains(c.html(), "full or blocked") {
		t.Errorf("the code is %q", c.place.Code())
	}
}

func TestALinkHoldsTheMomentAndTheAnswers(t *testing.T) {
	c := open(t, "lesson=1&step=4&v=1")
	c.predict(1)
	c.goTo(4)
	c.predict(lesson.NoGuess)
	c.explorer.ShowMoment(5)
	c = open(t, c.Address().Fragment)
	if frame, _ := c.explorer.Moment(); frame != 5 || !c.isRevealed() {
		t.Errorf("the link opens frame %d", frame)
	}
	c.goTo(3)
	if guess, _ := c.place.Guess(); guess != 1 {
		t.Errorf("the guess is %d", guess)
	}
	if c.askAgain(); c.isRevealed() || strings.Contains(c.Address().Fragment, "guess4") {
		t.Error("the question is not asked again")
	}
}
