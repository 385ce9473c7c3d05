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
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Click(browser.ID("lesson"))
	// The steps take turns among the looks, as an audit of each step in each look would be slow.
	looks := []struct {
		width int64
		dark  bool
	}{{1440, false}, {360, true}, {1440, true}, {360, false}}
	visited := 0
	for i, ending := range []string{"xxx,aaa,null", "null,4,Xian", "the shuffle first won at 2,000 customers", "19,812 records", "four attempts", "A median cannot", "gave a rate to 5 of 6 orders"} {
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
	t.Parallel()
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
	t.Parallel()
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

func TestALessonShowsTheRunThatGaveUp(t *testing.T) {
	t.Parallel()
	p, address := browser.OpenSite(t)
	p.Resize(390, 844)
	p.Open(address + "#lesson=5&step=2&v=1")
	p.Click(browser.ID("guess-3"))
	p.WaitText(browser.ID("worker-task-1"), "map left 0")
	for worker := 1; worker <= 3; worker++ {
		p.Until(inView(browser.ID(fmt.Sprint("kill-", worker))))
	}
	for attempt := 1; attempt <= 4; attempt++ {
		p.WaitText(".drill-worker", fmt.Sprint("attempt ", attempt))
		p.Click(browser.ID("kill-1"))
	}
	p.WaitText(browser.ID("lesson-answer"), "“map left 0” lost its worker 4 times")
	p.WaitText(browser.ID("lesson-run"), "Your run, which gave up")
	if shown := p.Text("main"); strings.Contains(shown, "died yet") || strings.Contains(shown, "The job left in peace") {
		t.Error("the lesson tells of another run:", shown)
	}
}

// inView is the condition that all of an element is within the window.
func inView(selector string) string {
	return `((r) => r && r.top >= 0 && r.left >= 0 && r.bottom <= innerHeight && r.right <= innerWidth)(document.querySelector(` + browser.Quote(selector) + `)?.getBoundingClientRect())`
}

func TestAPhoneShowsTheReplayThatAnswersAPrediction(t *testing.T) {
	t.Parallel()
	p, address := browser.OpenSite(t)
	p.Resize(390, 844)
	p.Open(address + "#lesson=1&step=4&v=1")
	p.Click(browser.ID("guess-1"))
	p.Until(inView(browser.ID("lesson-answer")) + " && " + inView(browser.ID("stage-sentence")))
	p.Until(`document.querySelector('[data-testid="stage"]').getBoundingClientRect().top < innerHeight * 0.6`)
}

func TestTheAddressFollowsTheLesson(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.Prefer(false, true)
	w.Click(browser.ID("lesson"))
	for range 3 {
		w.Click(browser.ID("lesson-next"))
	}
	w.Set("main", "Reducers", "5")
	w.Press("Edit the tables")
	w.Exec(`document.querySelector('[data-testid="cell-left-1-2"]').select()`)
	w.Keys("Edited\t")
	isAt := func(step string, isTurned bool) {
		t.Helper()
		w.WaitText(browser.ID("lesson-position"), "Step "+step+" of")
		w.Until(fmt.Sprintf(`document.querySelector('[data-testid="knob-reducers"]').selectedOptions[0].text === "5" === %t`, isTurned))
		w.WaitText(browser.ID("stage"), "Edited")
	}
	w.Until(`location.hash.includes("Edited")`)
	w.Exec("history.back()")
	isAt("3", false)
	w.Exec("history.forward()")
	isAt("4", true)
	w.Click(browser.ID("lesson-1"))
	isAt("4", true)
	w.Press("Join")
	w.WaitText(browser.ID("grid"), "Ann")
	w.Click(browser.ID("lesson"))
	isAt("4", true)

	w.Exec("history.go(-6)")
	w.WaitText(browser.ID("grid"), "Ann")
	w.Exec("history.go(4)")
	isAt("4", true)
	w.reload()
	isAt("4", true)
}

func TestLessonLinkCarriesKnobsAndEdits(t *testing.T) {
	t.Parallel()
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
	tab.WaitText(browser.ID("lesson-answer"), row)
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
