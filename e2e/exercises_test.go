//go:build !wasm

package e2e

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
)

const (
	editor   = `document.querySelector('[data-testid="code"]')`
	tagsRows = `def map(table, row):
    emit(row["company"], (table, row.values()[1]))

`
	innerReducer = `def reduce(key, values):
    pay = [cell for tag, cell in values if tag == "salaries"]
    for tag, name in values:
        if tag == "employees":
            for salary in pay:
                write(key, name, salary)
`
)

func TestAWrongReducerIsMendedOffline(t *testing.T) {
	t.Parallel()
	h := newHost(t, browser.SiteDir())
	p := openKept(t, h.URL)
	waitForCode(p, "starlark.wasm", "assets-")
	h.stop()
	p.ClearCache()
	p.Open(h.URL)
	p.Prefer(false, true)
	p.Click(browser.ID("lesson"))
	p.Click(browser.ID("lesson-write"))
	p.Click(browser.ID("exercise-2"))
	p.Fill("code", tagsRows+innerReducer)
	p.Click(browser.ID("code-check"))
	p.WaitText(browser.ID("verdict"), "xxx has no salary row, and your reducer wrote nothing for it")
	wantIn(t, p.Text(browser.ID("failing-input")), "xxx,aaa", "xxx,aaa,null", "(no row)")
	p.WaitText(browser.ID("run-note"), "smallest input")
	p.WaitText(browser.ID("stage-sentence"), "0 rows")
	if findings := p.Audit(); len(findings) > 0 {
		t.Error(findings)
	}

	p.Exec(`{ const box = ` + editor + `, at = box.value.indexOf('"salaries"]') + 11; box.focus(); box.setSelectionRange(at, at) }`)
	p.Keys("\rif not pay:\rpay = [None]")
	p.Click(browser.ID("code-check"))
	p.WaitText(browser.ID("verdict"), "Passed.")
	p.WaitText(browser.ID("stage"), "xxx,aaa,null")
	p.Press("Map")
	p.WaitText(".editor-lines .lit", "")
	p.Until(`document.querySelector(".editor-lines .lit").textContent.includes("emit(")`)
}

func TestRunawayCodeIsStoppedAndThePageLivesOn(t *testing.T) {
	t.Parallel()
	p, address := browser.OpenSite(t)
	p.Open(address + "#lesson=write&step=1&v=2")
	for body, want := range map[string]string{
		"while True:\n        pass":                           "line 2: your code was stopped here, as one call ran for more than",
		"while True:\n        write('x' * 100)":               "put out more than the limit",
		"a = 'x'\n    while True:\n        a += a":            "of memory",
		"write(len(('x' * 30000).replace('x', 'y' * 30000)))": "out of memory",
		"write(row['nope'])":                                  `which is line 2 of employees.csv`,
	} {
		p.Fill("code", "def map(table, row):\n    "+body)
		p.Click(browser.ID("code-run"))
		p.WaitText(browser.ID("code-problem"), want)
	}
	p.Fill("code", tagsRows+"def reduce(key, values):\n    while True:\n        key = key")
	p.Click(browser.ID("code-check"))
	p.WaitText(browser.ID("verdict"), "a loop that never ends")
	p.Fill("code", tagsRows+innerReducer)
	p.Click(browser.ID("code-check"))
	p.WaitText(browser.ID("verdict"), "Passed.")
	p.Press("Join")
	joinsAnExample(t, p)
}

func TestStopEndsCodeThatNoStepLimitReaches(t *testing.T) {
	t.Parallel()
	p, address := browser.OpenSite(t)
	p.Open(address + "#lesson=write&step=1&v=2")
	// Comparing these takes 2^60 turns of one built-in function.
	p.Fill("code", "def map(table, row):\n    a = ()\n    for i in range(60):\n        a = (a, a)\n    write({a: 1}[a])")
	p.Click(browser.ID("code-run"))
	p.Click(browser.ID("code-stop"))
	p.Wait(browser.ID("code-waiting"))
	p.Fill("code", tagsRows+innerReducer)
	p.Click(browser.ID("code-run"))
	p.WaitText(browser.ID("stage"), "jd,david,1600")
}

func TestAnAnswerIsHandedInAsALink(t *testing.T) {
	t.Parallel()
	p, address := browser.OpenSite(t)
	p.Open(address + "#lesson=write&step=1&v=2&right=" + url.QueryEscape("company,salary\nxxx,<b>7</b>\n"))
	p.Fill("code", tagsRows+innerReducer)
	p.Until(`location.hash.includes("salary+in+pay")`)
	p.Click(browser.ID("exercise-3"))
	p.Reload()
	p.WaitText(browser.ID("lesson-position"), "Exercise 3")
	p.Exec("history.back()")
	p.Until(editor + `?.value === ` + browser.Quote(tagsRows+innerReducer))
	p.Click(browser.ID("lesson-share"))

	tab := p.NewTab()
	tab.Open(browser.Eval[string](p, `document.querySelector('[data-testid="lesson-link"]').value`))
	tab.Wait(browser.ID("code-waiting"))
	tab.Set("main", "Reducers", "2")
	tab.Wait(browser.ID("code-waiting"))
	tab.Click(browser.ID("code-run"))
	tab.WaitText(browser.ID("stage"), "xxx,aaa,<b>7</b>")
}

func TestTheOpenExerciseTakesALargeFile(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	text.WriteString("town;name\n")
	for i := range 20_000 {
		fmt.Fprintf(&text, "town%d;person%d\n", i%2, i)
	}
	p, address := browser.OpenSite(t)
	p.Open(address + "#lesson=write&step=5&v=2&reducers=1")
	p.Wait(browser.ID("stage"))
	p.Choose(browser.ID("exercise-left-file"), fileOf(t, "people.csv", text.String()))
	p.WaitText(browser.ID("lesson-run"), "town1,10000")
	if got := contentOf(t, p.Save("code-download")); got != "town0,10000\ntown1,10000\n" {
		t.Errorf("the result is %q", got)
	}
	p.Click(browser.ID("code-answer"))
	p.Click(browser.ID("code-check"))
	p.WaitText(browser.ID("verdict"), "Passed.")
	if findings := p.Audit(); len(findings) > 0 {
		t.Error(findings)
	}
}
