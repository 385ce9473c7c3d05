//go:build !wasm

package e2e

import (
	"net/url"
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
)

const (
	visitsByTown = `towns = {}
def setup(people):
    for person in people:
        towns[person["id"]] = person["town"]
def map(name, visit):
    emit(towns[visit["person"]], 1)
def combine(town, counts):
    emit(town, sum(counts))
def reduce(town, counts):
    write(town, sum(n for n in counts))
`
	visits = "person,day\np1,Mon\np2,Mon\np1,Tue\np3,Tue\np4,Wed\np1,Wed\np2,Thu\n"
	people = "id,town\np1,Ulm\np2,Hof\np3,Ulm\np4,Köln\n"
)

func valueOf(p *browser.Page, id string) string {
	p.T.Helper()
	p.Wait(browser.ID(id))
	return browser.Eval[string](p, "document.querySelector("+browser.Quote(browser.ID(id))+").value")
}

func waitForValue(p *browser.Page, id, want string) {
	p.T.Helper()
	p.Until("document.querySelector(" + browser.Quote(browser.ID(id)) + ")?.value === " + browser.Quote(want))
}

func wantNoFindings(t *testing.T, p *browser.Page) {
	t.Helper()
	if findings := p.Audit(); len(findings) > 0 {
		t.Error(findings)
	}
}

func TestAnAssignmentIsSetSolvedAndMarked(t *testing.T) {
	t.Parallel()
	teacher, address := browser.OpenSite(t)
	teacher.DraftAssignment("Visits <by> town", "Write each town with its visits.", visitsByTown, fileOf(t, "visits.csv", visits), fileOf(t, "people.csv", people))
	teacher.Set("main", "Kind of job", "With a combiner")
	teacher.Click(browser.ID("assignment-make"))
	link, file := valueOf(teacher, "assignment-link"), teacher.Save("assignment-save")
	wantNoFindings(t, teacher)
	for line := range strings.Lines(visitsByTown) {
		// JSON spells a quote with a backslash.
		if line = strings.TrimSpace(line); strings.Contains(strings.ReplaceAll(contentOf(t, file), `\"`, `"`), line) {
			t.Errorf("the assignment has the line %q of the solution", line)
		}
	}

	solve := func(p *browser.Page, name, code, verdict string) string {
		p.WaitText(browser.ID("assignment-heading"), "Visits <by> town")
		p.Click(browser.ID("code-check"))
		p.WaitText(browser.ID("verdict"), "Not yet.")
		p.Fill("code", code)
		p.Click(browser.ID("code-check"))
		p.WaitText(browser.ID("verdict"), verdict)
		p.Fill("student-name", name)
		return p.Save("hand-in-save")
	}
	ann := browser.Start(t)
	ann.Open(link)
	right := solve(ann, "Ann", visitsByTown, "Passed.")
	wantNoFindings(t, ann)
	bo := browser.Start(t)
	bo.Open(address)
	bo.Drop("main", fileOf(t, "Visits.mrjoin-assignment (1).json", contentOf(t, file)))
	wrong := solve(bo, "Bo", strings.Replace(visitsByTown, "sum(n for n in counts)", "len(counts)", 1), "is expected")
	bo.Fill("student-name", "Cy")
	bo.Fill("code", "def map(table, row):\n    write(len(('x' * 30000).replace('x', 'y' * 30000)))\ndef combine(k, v):\n    pass\ndef reduce(k, v):\n    pass")
	greedy := valueOf(bo, "hand-in-link")

	teacher.Reload()
	teacher.Click(browser.ID("lesson-assignments"))
	teacher.Click(browser.ID("assignment-mark"))
	teacher.Fill("marking-links", "From Cy: "+greedy+".")
	teacher.Click(browser.ID("marking-add"))
	teacher.Drop("main", right, wrong)
	teacher.WaitText(browser.ID("marking-summary"), "1 passed, 2 failed.")
	wantIn(t, contentOf(t, teacher.Save("marking-save")), "\nAnn,Passed,,5,", "\nBo,Failed,", "wrote “Hof,1” where “Hof,2” is expected", "\nCy,Failed,")
	teacher.Press("Bo")
	teacher.WaitText(browser.ID("run-note"), "smallest input")
	teacher.WaitText(browser.ID("stage"), "Hof,1")
	wantNoFindings(t, teacher)
}

func TestReplacedCodeOutlastsAReloadAndTheTab(t *testing.T) {
	t.Parallel()
	p, address := browser.OpenSite(t)
	p.Open(address + "#lesson=write&step=1&v=2")
	for _, replace := range []string{"code-answer", "code-reset"} {
		p.Fill("code", "# before "+replace)
		p.Click(browser.ID(replace))
		p.Click(browser.ID("exercise-2"))
		p.WaitText(browser.ID("lesson-position"), "Exercise 2")
		p.Reload()
		p.Click(browser.ID("exercise-1"))
		p.Click(browser.ID("code-undo"))
		waitForValue(p, "code", "# before "+replace)
	}
	tab := p.NewTab()
	tab.Open(address + "#lesson=write&step=1&v=2")
	waitForValue(tab, "code", "# before code-reset")
	tab.Press("Earlier versions")
	wantNoFindings(t, tab)
	tab.Click(browser.ID("work-clear"))
	tab.Click(browser.ID("work-clear-for-good"))
	tab.Until(`localStorage.length === 0 && !` + editor + `.value.includes("before")`)
}

func TestBackBringsNoOlderCode(t *testing.T) {
	t.Parallel()
	p, address := browser.OpenSite(t)
	p.Open(address + "#lesson=write&step=1&v=2")
	p.Fill("code", "# older")
	p.Until(`location.hash.includes("older")`)
	p.Click(browser.ID("exercise-2"))
	p.Until(`location.hash.includes("step=2")`)
	p.Click(browser.ID("exercise-1"))
	p.Fill("code", "# newer")
	p.Exec("history.go(-2)")
	p.Until(`navigation.canGoForward && location.hash.includes("newer")`)
	waitForValue(p, "code", "# newer")
}

func TestATeachersExerciseOutlastsResetAndReload(t *testing.T) {
	t.Parallel()
	p, address := browser.OpenSite(t)
	p.Open(address + "#lesson=write&step=5&v=2&reducers=2&left-name=people.csv&left=" + url.QueryEscape(people) + "&code=%23+theirs")
	p.Choose(browser.ID("exercise-right-file"), fileOf(t, "visits.csv", visits))
	waitForValue(p, "exercise-right-text", visits)
	p.Fill("code", "# mine")
	p.Click(browser.ID("lesson-reset"))
	p.Until(`!location.hash.includes("reducers")`)
	p.Reload()
	waitForValue(p, "exercise-left-text", people)
	waitForValue(p, "exercise-right-text", visits)
	waitForValue(p, "code", "# mine")
	p.Click(browser.ID("code-reset"))
	waitForValue(p, "code", "# theirs")
}

func TestALinkThatEndsInsideAnEscapeGetsAMessage(t *testing.T) {
	t.Parallel()
	const cut = "#lesson=write&step=2&v=2&code=def+map%2"
	p, address := browser.OpenSite(t)
	fresh := p.NewTab()
	for _, tab := range []*browser.Page{p, fresh} {
		tab.Open(address + cut)
		tab.WaitText(browser.ID("lesson-problem"), "cut short")
		tab.Reload()
		tab.Wait(browser.ID("stage"))
	}
	p.Open(address + "#recipe=e30%")
	p.WaitText(browser.ID("error"), "cut short")
}
