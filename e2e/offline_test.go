//go:build !wasm

package e2e

import (
	"context"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"mrjoin/e2e/internal/browser"
)

const (
	runsNextVersion = `document.querySelector("link[rel=stylesheet]").href.includes("assets-next")`
	// updateOutcome looks for an update, and is the state in which its installation ends.
	updateOutcome = `navigator.serviceWorker.getRegistration().then(async (registration) => {
		await registration.update();
		const update = registration.installing ?? registration.waiting;
		while (update.state === "installing") await new Promise((changed) => (update.onstatechange = changed));
		return update.state;
	})`
	// busyWorkers makes each worker seem to be in a long task, of which only its heartbeat tells, while busy is true.
	busyWorkers = `window.busy = true;
		window.Worker = class extends Worker {
			constructor(address) {
				super(address);
				setInterval(() => busy && this.dispatchEvent(new MessageEvent("message", {data: {beat: true}})), 500);
			}
		}`
)

// openKept opens a site and waits until it is kept for offline use.
func openKept(t *testing.T, address string) *browser.Page {
	t.Helper()
	p := browser.Start(t)
	p.Open(address)
	p.Until(kept)
	return p
}

// takeUpdate clicks without waiting for a redraw, which the reload may cut short.
func takeUpdate(p *browser.Page) {
	p.Wait(browser.ID("update"))
	p.Exec("document.querySelector(" + browser.Quote(browser.ID("update")) + ").click()")
}

func TestAPageThatArrivesWhileTheSiteIsFirstKeptWorksOffline(t *testing.T) {
	t.Parallel()
	h := newHost(t, browser.SiteDir())
	files := http.FileServer(http.Dir(browser.SiteDir()))
	isAskedFor, askFor := context.WithCancel(t.Context())
	isKept, keep := context.WithCancel(t.Context())
	defer askFor()
	defer keep()
	h.answer("sw.js", func(w http.ResponseWriter, r *http.Request) {
		<-isAskedFor.Done()
		files.ServeHTTP(w, r)
	})
	first := browser.Start(t)
	first.Open(h.URL)
	h.answer("/", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery == "late" {
			askFor()
			<-isKept.Done()
		}
		files.ServeHTTP(w, r)
	})
	late := first.NewTab()
	late.Exec("void setTimeout(() => location.assign(" + browser.Quote(h.URL+"/?late") + "))")
	first.Until(kept)
	keep()

	late.Wait(browser.ID("lesson"))
	late.Until(kept)
	waitForCode(late, "xlsx.wasm", "assets-")
	h.stop()
	late.ClearCache()
	writesAWorkbook(t, late)
}

func TestAReloadBringsAnUpdateIn(t *testing.T) {
	t.Parallel()
	for name, noticed := range map[string]bool{"that is waiting": true, "that is not known yet": false} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t, browser.SiteDir())
			p := openKept(t, h.URL)
			other := p.NewTab()
			other.Open(h.URL)
			other.Press("Employees and salaries")
			other.Join()
			h.publish(nextVersion(t))
			if noticed {
				wantIn(t, browser.Eval[string](p, updateOutcome), "installed")
			}
			p.Reload()
			p.Until(runsNextVersion)
			joinsAnExample(t, p)
			if p.Has(browser.ID("update")) {
				t.Error("the newest version offers an update")
			}

			wantIn(t, contentOf(t, other.Save("download")), "tb,lucifer,1800\n")
			takeUpdate(other)
			other.Until(runsNextVersion)
		})
	}
}

func TestAnUpdateThatComesLateLeavesTheUsersWorkAlone(t *testing.T) {
	t.Parallel()
	h := newHost(t, browser.SiteDir())
	p := openKept(t, h.URL)
	p.Reload()
	p.Press("Employees and salaries")
	h.publish(nextVersion(t))
	wantIn(t, browser.Eval[string](p, updateOutcome), "installed")
	p.Wait(browser.ID("update"))
	p.Join()
	if !browser.Eval[bool](p, "navigator.serviceWorker.getRegistration().then((r) => !!r.waiting)") {
		t.Error("the update was taken unasked")
	}
}

func TestABucketWithAListingAndNoWasmType(t *testing.T) {
	t.Parallel()
	h := newHost(t, browser.SiteDir())
	h.answer("/", content("application/xml", "<ListBucketResult/>"))
	h.answer("index.html", indexPage(t))
	h.answer("mrjoin.wasm.gz", content("application/octet-stream", contentOf(t, asset(t, browser.SiteDir(), "mrjoin.wasm.gz"))))
	p := openKept(t, h.URL+"/index.html")
	h.stop()
	for _, page := range []string{"/index.html", "/"} {
		p.Open(h.URL + page)
		joinsAnExample(t, p)
	}
}

func TestAnUpdateWithAWrongFileIsNotInstalled(t *testing.T) {
	t.Parallel()
	next := nextVersion(t)
	h := newHost(t, browser.SiteDir())
	p := openKept(t, h.URL)
	h.publish(next)
	for _, wrong := range []struct {
		file   string
		answer http.HandlerFunc
	}{
		{"mrjoin.wasm.gz", indexPage(t)},
		{"mrjoin.wasm.gz", content("application/gzip", contentOf(t, asset(t, next, "mrjoin.wasm.gz"))[:100_000])},
		{"mrjoin.wasm.gz", content("application/wasm", inflated(t, asset(t, next, "mrjoin.wasm.gz"))[:100_000])},
		{"worker.js.gz", indexPage(t)},
		{"worker.js.gz", content("application/gzip", withAWrongChecksum(t, asset(t, next, "worker.js.gz")))},
		{"boot.js", indexPage(t)},
		{"index.html", indexPage(t)}, // It is the earlier version's.
	} {
		// A right copy from an earlier round would hide the wrong answer.
		p.ClearCache()
		p.Exec(`caches.keys().then((names) => caches.delete(names.find((name) => name.endsWith("assets-next"))))`)
		h.answer(wrong.file, wrong.answer)
		if state := browser.Eval[string](p, updateOutcome); state != "redundant" {
			t.Fatalf("with a wrong %s the update is %s", wrong.file, state)
		}
		h.answer(wrong.file, nil)
	}
	p.Reload()
	p.Until(runsNextVersion)
	joinsAnExample(t, p)
}

func TestAWrongAnswerForTheXlsxCodeIsNotKept(t *testing.T) {
	t.Parallel()
	h := newHost(t, browser.SiteDir())
	h.answer("xlsx.wasm.gz", indexPage(t))
	p := openKept(t, h.URL)
	joinsAnExample(t, p)
	p.PickFormat("xlsx")
	p.WaitText(browser.ID("error"), "could not be loaded")
	h.answer("xlsx.wasm.gz", nil)
	wantIn(t, contentOf(t, p.SaveAs("xlsx")), "xl/workbook.xml")
}

// waitForCode waits until a program of the version whose assets' folder starts so is kept.
func waitForCode(p *browser.Page, program, folder string) {
	p.T.Helper()
	p.Until(`(await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys())))
		.flat().some(({url}) => url.includes(` + browser.Quote(folder) + `) && url.endsWith(` + browser.Quote("/"+program+".gz") + `))`)
}

// openOffline opens a workbench on some files, once the site and one of its programs are kept and the host is gone.
func openOffline(t *testing.T, program string, files map[string]string) *workbench {
	t.Helper()
	h := newHost(t, browser.SiteDir())
	w := &workbench{openKept(t, h.URL), t, folderOf(t, files), h.URL}
	waitForCode(w.Page, program, "assets-")
	h.stop()
	w.ClearCache()
	w.Open(h.URL)
	return w
}

func writesAWorkbook(t *testing.T, p *browser.Page) {
	t.Helper()
	joinsAnExample(t, p)
	wantIn(t, contentOf(t, p.SaveAs("xlsx")), "xl/workbook.xml")
}

func TestAWorkbookWorksOfflineAfterAVisitThatUsedNone(t *testing.T) {
	t.Parallel()
	writesAWorkbook(t, openOffline(t, "xlsx.wasm", nil).Page)
}

func TestAWorkbookWorksOfflineAfterAnUpdate(t *testing.T) {
	t.Parallel()
	h := newHost(t, browser.SiteDir())
	p := openKept(t, h.URL)
	waitForCode(p, "xlsx.wasm", "assets-")
	h.publish(nextVersion(t))
	wantIn(t, browser.Eval[string](p, updateOutcome), "installed")
	waitForCode(p, "xlsx.wasm", "assets-next")
	if !browser.Eval[bool](p, "navigator.serviceWorker.getRegistration().then((r) => !!r.waiting)") {
		t.Error("asking for the extras made the update take over")
	}
	h.stop()
	p.ClearCache()
	p.Reload()
	p.Until(runsNextVersion)
	writesAWorkbook(t, p)
}

func TestExtrasWaitUntilTheWorkersAreIdle(t *testing.T) {
	t.Parallel()
	h := newHost(t, browser.SiteDir())
	var requests atomic.Int64
	code := content("application/gzip", contentOf(t, asset(t, browser.SiteDir(), "xlsx.wasm.gz")))
	h.answer("xlsx.wasm.gz", func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		code(w, r)
	})
	p := browser.Start(t)
	p.Prepare(busyWorkers)
	p.Open(h.URL)
	p.Until(kept)
	p.Exec("new Promise((done) => setTimeout(done, 2 * mrjoinIdleAfter))")
	if requests.Load() > 0 {
		t.Error("the xlsx code was fetched while the workers were busy")
	}
	p.Exec("busy = false")
	waitForCode(p, "xlsx.wasm", "assets-")
}

func TestAHostWithEverNewVersionsCausesNoReloadLoop(t *testing.T) {
	t.Parallel()
	h := newHost(t, browser.SiteDir())
	p := openKept(t, h.URL)
	script := contentOf(t, filepath.Join(browser.SiteDir(), "sw.js"))
	var requests atomic.Int64
	h.answer("sw.js", func(w http.ResponseWriter, r *http.Request) {
		content("text/javascript", script+strings.Repeat("\n", int(requests.Add(1))))(w, r)
	})
	p.Prepare(`sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1`)
	p.Reload()
	p.Until("sessionStorage.loads >= 2")
	p.Wait(browser.ID("lesson"))
	wantIn(t, browser.Eval[string](p, updateOutcome), "installed")
	p.Wait(browser.ID("update"))
	joinsAnExample(t, p)
	wantIn(t, browser.Eval[string](p, "`${sessionStorage.loads} loads`"), "2 loads")
}
