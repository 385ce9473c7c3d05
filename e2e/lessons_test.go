//go:build !wasm

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
)

// lessonReady matches once the jobs of the lesson's step have run.
const lessonReady = `[data-testid="lesson-run"][aria-busy="false"]`

func TestLessonsWalkToTheirEnd(t *testing.T) {
	p, _ := browser.OpenSite(t)
	p.Click(browser.ID("lesson"))
	// The steps take turns among the looks, as an audit of each step in each look would be slow.
	looks := []struct {
		width int64
		dark  bool
	}{{1440, false}, {360, true}, {1440, true}, {360, false}}
	visited := 0
	for i, ending := range []string{"xxx,aaa,null", "null,4,Xian", "the shuffle first won at 2,000 customers", "19,812 records", "four attempts"} {
		p.Click(browser.ID(fmt.Sprint("lesson-", i+1)))
		for step := 1; ; step, visited = step+1, visited+1 {
			look := looks[visited%len(looks)]
			p.Resize(look.width, 900)
			p.Prefer(look.dark, true)
			p.WaitText(browser.ID("lesson-position"), fmt.Sprint("Step ", step, " of"))
			p.Wait(lessonReady + " svg")
			if p.Has(browser.ID("guess-1")) {
				p.Click(browser.ID("guess-1"))
				p.Wait(browser.ID("lesson-answer"))
			}
			for _, finding := range p.Audit() {
				t.Errorf("lesson %d, step %d, %+v: %s", i+1, step, look, finding)
			}
			if p.Has(browser.ID("lesson-next") + ":disabled") {
				break
			}
			p.Click(browser.ID("lesson-next"))
		}
		p.WaitText("main", ending)
	}
}

func TestLessonNextWaitsForNothing(t *testing.T) {
	p, _ := browser.OpenSite(t)
	p.Click(browser.ID("lesson"))
	for range 7 {
		p.Click(browser.ID("lesson-next"))
	}
	p.WaitText(browser.ID("way"), "xxx,aaa,null")
	if !p.Has(browser.ID("lesson-next") + ":disabled") {
		t.Error("the last step offers a next one")
	}
}

func TestLessonSurvivesKilledWorkers(t *testing.T) {
	p, address := browser.OpenSite(t)
	p.Open(address + "#lesson=5&step=3&v=1&mappers=2&reducers=2")
	p.Click(browser.ID("guess-1"))
	for _, task := range []string{"map left 0", "reduce 0"} {
		p.WaitText(browser.ID("worker-task-1"), task)
		p.Click(browser.ID("kill-1"))
		p.WaitText(browser.ID("drill-news"), "Worker 1 was killed during “"+task)
	}
	p.WaitText(browser.ID("drill-news"), "finished")
	answer := p.Text(browser.ID("lesson-answer"))
	for _, want := range []string{"Right.", "lost 2 attempts and wrote 9 rows", "are the same"} {
		if !strings.Contains(answer, want) {
			t.Errorf("no %q in the answer %q", want, answer)
		}
	}
}

func TestLessonLinkCarriesKnobsAndEdits(t *testing.T) {
	p, address := browser.OpenSite(t)
	p.Prefer(false, true)
	p.Open(address + "#lesson=1&step=7&v=1")
	p.Click(browser.ID("lesson-reveal"))
	p.Set("main", "Reducers", "5")
	p.Press("Edit the tables")
	p.Exec(`document.querySelector('[data-testid="cell-left-9-2"]').select()`)
	p.Keys("<b>x</b>\t")
	const row = "xxx,<b>x</b>,null"
	p.WaitText(browser.ID("lesson-answer"), row)
	p.Click(browser.ID("lesson-share"))
	if findings := p.Audit(); len(findings) > 0 {
		t.Error(findings)
	}

	tab := p.NewTab()
	tab.Prefer(false, true)
	tab.Open(browser.Eval[string](p, `document.querySelector('[data-testid="lesson-link"]').value`))
	tab.Click(browser.ID("lesson-reveal"))
	tab.WaitText(browser.ID("stage"), row)
	tab.WaitText(browser.ID("stage-sentence"), "9 rows in 5 parts")
	if tab.Has("main b") {
		t.Error("a cell became markup")
	}

	tab.Set("main", "Strategy", "map-side")
	tab.Set("main", "Kind of join", "full")
	tab.WaitText(browser.ID("lesson-failure"), "a map-side join cannot do a full join")
	tab.Open(address + "#lesson=1&v=99")
	tab.WaitText(browser.ID("lesson-problem"), "newer mrjoin")
}
