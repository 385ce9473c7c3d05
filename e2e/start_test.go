//go:build !wasm

package e2e

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"mrjoin/e2e/internal/browser"
)

// wantStopped expects a visible message in place of the page.
func wantStopped(t *testing.T, p *browser.Page, title string, parts ...string) {
	t.Helper()
	p.WaitText(browser.ID("error"), title)
	shown := browser.Eval[string](p, "document.body.innerText")
	wantIn(t, shown, append(parts, title)...)
	if strings.Contains(shown, "…") || p.Has(browser.ID("lesson")) {
		t.Fatalf("the page goes on beside its message: %s", shown)
	}
}

func joinsAnExample(t *testing.T, p *browser.Page) {
	t.Helper()
	p.Press("Employees and salaries")
	p.Join()
	wantIn(t, contentOf(t, p.Save("download")), "tb,lucifer,1800\n")
}

func TestABrowserThatCannotRunThePageIsTold(t *testing.T) {
	t.Parallel()
	address := newHost(t, browser.SiteDir()).URL
	browserOfAllCases := browser.Start(t)
	for _, c := range []struct{ lack, title, detail string }{
		{`delete window.WebAssembly`, "needs WebAssembly", "Lockdown Mode"},
		{`delete window.CSS`, "too old", "Safari 16.4"},
		{`CSS.supports = (feature) => !feature.includes(":has")`, "too old", "Firefox 121"},
		{`WebAssembly.instantiate = () => Promise.reject(new RangeError("out of memory"))`, "could not start", "out of memory"},
		{`delete window.Worker`, "could not start its workers", "Worker is not defined"},
		{`URL.createObjectURL = () => "missing.js"`, "could not start its workers", "could not be loaded"},
		{`Worker.prototype.postMessage = () => { throw new DOMException("no clone", "DataCloneError") }`, "could not start its workers", "no clone"},
	} {
		p := browserOfAllCases.NewTab()
		p.Prepare(c.lack)
		p.Visit(address)
		wantStopped(t, p, c.title, c.detail)
	}
}

func TestWithoutJavaScriptThePageSaysSo(t *testing.T) {
	t.Parallel()
	p := browser.StartBlocking(t, browser.JavaScript)
	p.Do(chromedp.Navigate(newHost(t, browser.SiteDir()).URL))
	shown := p.Text("body")
	wantIn(t, shown, "needs JavaScript")
	if strings.Contains(shown, "Loading") {
		t.Errorf("the page says %q", shown)
	}
}

func TestAFileThatDoesNotArriveIsReportedAndAReloadRecovers(t *testing.T) {
	t.Parallel()
	program := asset(t, browser.SiteDir(), "mrjoin.wasm.gz")
	cutShort := content("application/gzip", contentOf(t, program)[:100_000])
	p := browser.Start(t)
	for _, c := range []struct {
		file          string
		answer        http.HandlerFunc
		title, detail string
	}{
		{"style.css", http.NotFound, "could not be loaded", "style.css"},
		{"wasm_exec.js", http.NotFound, "could not be loaded", "wasm_exec.js"},
		{"boot.js", http.NotFound, "could not be loaded", "boot.js"},
		{"boot.js", indexPage(t), "could not be loaded", "boot.js"},
		{"mrjoin.wasm.gz", http.NotFound, "could not be loaded", "status 404"},
		{"mrjoin.wasm.gz", indexPage(t), "could not be loaded", "a web page instead"},
		{"mrjoin.wasm.gz", cutShort, "could not be loaded", "mrjoin.wasm.gz"},
		{"mrjoin.wasm.gz", content("application/gzip", withAWrongChecksum(t, program)), "could not be loaded", "mrjoin.wasm.gz"},
		{"mrjoin.wasm.gz", content("application/wasm", inflated(t, program)[:100_000]), "could not start", "CompileError"},
		{"worker.js.gz", http.NotFound, "could not be loaded", "worker.js.gz: status 404"},
		{"worker.js.gz", indexPage(t), "could not be loaded", "a web page instead"},
	} {
		h := newHost(t, browser.SiteDir())
		h.answer(c.file, c.answer)
		p.Visit(h.URL)
		wantStopped(t, p, c.title, c.detail, "Reload the page")
		h.answer(c.file, nil)
		p.Exec(`document.querySelector("button").click()`)
		p.Wait(browser.ID("lesson"))
		joinsAnExample(t, p)
	}
}

func TestWithoutItsFirstScriptThePageSaysSo(t *testing.T) {
	t.Parallel()
	h := newHost(t, browser.SiteDir())
	h.answer("guard.js", http.NotFound)
	p := browser.Start(t)
	p.Do(chromedp.Navigate(h.URL))
	wantIn(t, p.Text("body"), "scripts did not arrive")
}

func TestADownloadThatStallsIsReported(t *testing.T) {
	t.Parallel()
	p := browser.Start(t)
	// The test, not the clock, ends the page's long waits.
	p.Prepare(`{ const waits = new Map(), { setTimeout: set, clearTimeout: clear } = window;
		window.setTimeout = (then, wait, ...rest) => { const id = set(then, wait, ...rest); if (wait > 30000) waits.set(id, then); return id };
		window.clearTimeout = (id) => { waits.delete(id); clear(id) };
		window.endWaits = () => waits.forEach((then) => then()) }`)
	for file, waiting := range map[string]string{"boot.js": "window.Go", "mrjoin.wasm.gz": `document.readyState === "complete"`} {
		h := newHost(t, browser.SiteDir())
		start := contentOf(t, asset(t, browser.SiteDir(), file))[:2000]
		h.answer(file, func(w http.ResponseWriter, r *http.Request) {
			_, _ = w.Write([]byte(start))
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		})
		p.Visit(h.URL)
		p.Until("location.origin === " + browser.Quote(h.URL) + " && " + waiting)
		wantIn(t, p.Text("body"), "Loading…")
		p.Exec("endWaits()")
		wantStopped(t, p, "could not be loaded", file+" stopped arriving")
	}
}

func TestTheDeathOfThePagesGoIsReported(t *testing.T) {
	t.Parallel()
	p, address := browser.OpenSite(t)
	for death, detail := range map[string]string{
		`mrjoin.send = () => { throw new Error("Go panics at this") }`:                         "exit status 2",
		`Object.defineProperty(mrjoin, "update", { get() { throw new Error("through Go") } })`: "through Go",
	} {
		p.Open(address)
		p.Exec(`{ const example = [...document.querySelectorAll("button")].find((b) => b.innerText.startsWith("Employees")); ` + death + `; example.click() }`)
		wantStopped(t, p, "has stopped", "Your files are unchanged", detail)
		for _, finding := range p.Audit() {
			t.Error(finding)
		}
	}
}

func TestAWorkerThatCannotStartLaterKeepsThePage(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	joinsAnExample(t, p)
	p.Exec(`window.realSpawn = mrjoin.spawn; mrjoin.spawn = () => new Worker("missing.js")`)
	p.PickFormat("xlsx") // It takes a new worker, with the xlsx code.
	p.WaitText(browser.ID("error"), "A worker could not start")
	p.Exec("mrjoin.spawn = realSpawn")
	wantIn(t, contentOf(t, p.SaveAs("xlsx")), "xl/workbook.xml")
}

func TestColoursAreTheSameWithoutLightDark(t *testing.T) {
	t.Parallel()
	style := contentOf(t, asset(t, browser.SiteDir(), "style.css"))
	if rest := regexp.MustCompile(`--[\w-]+: light-dark|@supports not \(color: light-dark`).ReplaceAllString(style, ""); strings.Contains(rest, "light-dark(") {
		t.Error("light-dark() is used outside a variable, where it has no fallback")
	}
	if strings.Count(style, "user-select") != 2*strings.Count(style, "-webkit-user-select") {
		t.Error("a user-select lacks the prefix that Safari needs")
	}
	older := newHost(t, browser.SiteDir())
	older.answer("style.css", content("text/css", strings.ReplaceAll(style, "light-dark(", "unknown(")))
	recent := newHost(t, browser.SiteDir())
	var variables []string
	for _, match := range regexp.MustCompile(`(--[\w-]+): light-dark`).FindAllStringSubmatch(style, -1) {
		variables = append(variables, match[1])
	}
	p := browser.Start(t)
	colours := func(h *host) []string {
		p.Open(h.URL)
		return browser.Eval[[]string](p, browser.Quote(strings.Join(variables, " "))+`.split(" ").map((name) => {
			document.body.style.color = "var(" + name + ")";
			return getComputedStyle(document.body).color;
		})`)
	}
	for _, dark := range []bool{false, true} {
		p.Prefer(dark, true)
		if got, want := colours(older), colours(recent); !slices.Equal(got, want) {
			t.Errorf("dark %v: got %q, want %q", dark, got, want)
		}
	}
}
