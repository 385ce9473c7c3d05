//go:build !wasm

package e2e

import (
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"mrjoin/e2e/internal/browser"
)

const kept = "navigator.serviceWorker.controller"

func TestTheSiteFitsAnyHostAndCarriesItsNotices(t *testing.T) {
	t.Parallel()
	const cloudflaresLimit = 25 << 20
	noError(t, filepath.WalkDir(browser.SiteDir(), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && len(contentOf(t, path)) > cloudflaresLimit {
			t.Errorf("%s is larger than Cloudflare takes", entry.Name())
		}
		return err
	}))
	wantIn(t, contentOf(t, filepath.Join(browser.SiteDir(), "licences.txt")), "go-app", "golang.org/x/text", "cobra", "The Go Authors")
}

// countingListener adds up the bytes that a server sends, headers included.
type countingListener struct {
	net.Listener
	sent *atomic.Int64
}

func (l countingListener) Accept() (net.Conn, error) {
	connection, err := l.Listener.Accept()
	return countingConn{connection, l.sent}, err
}

type countingConn struct {
	net.Conn
	sent *atomic.Int64
}

func (c countingConn) Write(p []byte) (int, error) {
	c.sent.Add(int64(len(p)))
	return c.Conn.Write(p)
}

func TestAFirstJoinTakesAtMost6MBFromThePlainestHost(t *testing.T) {
	t.Parallel()
	files := http.FileServer(http.Dir(browser.SiteDir()))
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		files.ServeHTTP(w, r)
	}))
	var sent atomic.Int64
	server.Listener = countingListener{server.Listener, &sent}
	server.Start()
	defer server.Close()

	p := browser.StartFull(t)
	p.Prepare(busyWorkers) // An idle page goes on to fetch the extras.
	p.Prepare(`Object.defineProperty(navigator, "hardwareConcurrency", { value: 8 })`)
	p.Open(server.URL)
	p.Until(kept)
	joinsAnExample(t, p)
	const limit = 6_000_000
	t.Logf("the host sent %d bytes", sent.Load())
	if sent.Load() > limit {
		t.Errorf("that is over the limit of %d", limit)
	}

	server.CloseClientConnections()
	server.Close()
	p.Open(server.URL)
	joinsAnExample(t, p)
}

func TestUnderASubPathAndOffline(t *testing.T) {
	t.Parallel()
	server := browser.Serve(t, browser.SiteDir(), "/tools/join it/")
	address := server.URL + "/tools/join%20it/"
	p := browser.Start(t)
	p.Open(address)
	p.Until(kept)
	p.Exec(`caches.open("another app")`)
	if browser.Eval[bool](p, `performance.getEntriesByType("resource").some(r => !r.name.startsWith(`+browser.Quote(address)+`) || r.name.includes("xlsx"))`) {
		t.Error("the first visit loads the xlsx code, or something outside the site")
	}
	wantIn(t, browser.Eval[string](p, `document.querySelector("meta[http-equiv]").content`), "default-src 'self'")
	book := stockWorkbook(t)
	p.Choose(browser.ID("left-file"), book)
	p.WaitText(browser.ID("left-preview"), "Notes")
	p.Until(`(await (await caches.open((await caches.keys()).find(k => k.startsWith("mrjoin")))).keys()).some(r => r.url.includes("xlsx"))`)

	server.CloseClientConnections()
	server.Close()
	for _, page := range []string{"index.html?q=1", ""} {
		p.Open(address + page)
		p.Drop(browser.ID("left-zone"), book, fileOf(t, "prices.csv", "sku,price\n0042,3\n"))
		p.Set(browser.ID("left-zone"), "Sheet", "Stock")
		p.Join()
		p.Click(browser.ID("download"))
		wantIn(t, contentOf(t, p.Save("download-plain")), "0042,=mug,3\n")
	}
}

// nextVersion is the site as a later release would be: new asset names, and none of the old.
func nextVersion(t *testing.T) string {
	t.Helper()
	site := copyOfSite(t)
	noError(t, os.Rename(filepath.Dir(asset(t, site, "boot.js")), filepath.Join(site, "assets-next")))
	for _, name := range []string{"index.html", "sw.js"} {
		path := filepath.Join(site, name)
		text := regexp.MustCompile(`assets-[0-9a-f]{12}`).ReplaceAllString(contentOf(t, path), "assets-next")
		noError(t, writeFile(path, text))
	}
	return site
}

func TestTheSiteIsUpdatedWhileAJobRuns(t *testing.T) {
	t.Parallel()
	h := newHost(t, browser.SiteDir())
	// The old version must lack its xlsx code, which an idle page would fetch.
	h.answer("xlsx.wasm.gz", http.NotFound)
	p := openKept(t, h.URL)
	p.Exec(`caches.open("another app")`)
	if p.Has(browser.ID("update")) {
		t.Fatal("the first visit offers an update")
	}
	p.Load(generate(t, medium))
	p.Exec("window.held = []")
	interceptTasks(p, `(op, worker, send) => op === "probe" && held ? held.push(worker) : send()`)
	p.Click(browser.ID("run"))
	p.Until("held.length > 0")

	h.publish(nextVersion(t))
	p.Exec("navigator.serviceWorker.getRegistration().then((r) => void r.update())")
	p.Until(`document.querySelector('[data-testid="update"]:disabled')`)
	// Their replacements must come from the old version, which the host no longer has.
	p.Exec("{ const workers = held; held = null; workers.forEach((worker) => worker.terminate()) }")
	noError(t, medium.Check(p.Save("download")))
	p.PickFormat("xlsx")
	p.WaitText(browser.ID("error"), "reload the page")

	takeUpdate(p)
	p.Until(runsNextVersion)
	p.Press("Employees and salaries")
	p.Press("Open the example") // The reload has brought the steps back, so the page asks first.
	p.Join()
	// The old version goes once no page of the site is open. A look that comes too early is such a page.
	for looks := 0; looks < 20 && browser.Eval[int](p, "caches.keys().then((names) => names.length)") > 2; looks++ {
		p.Do(chromedp.Navigate("about:blank"), chromedp.Sleep(500*time.Millisecond))
		p.Open(h.URL)
	}
	p.Until(`(await caches.keys()).length === 2 && await caches.has("another app")`)
}

func TestAxeFindsNothingOnTheJoinScreen(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	audit := func(screen string) {
		t.Helper()
		p.Exec(`document.querySelectorAll("details").forEach((d) => (d.open = true))`)
		for width, dark := range map[int64]bool{1280: false, 770: false, 360: true} {
			p.Resize(width, 800)
			p.Prefer(dark, true)
			p.Redraw()
			for _, finding := range p.Audit() {
				t.Errorf("%s, %d px: %s", screen, width, finding)
			}
		}
	}
	p.Press("Paste cells")
	audit("empty")
	p.Drop(browser.ID("left-zone"), fileOf(t, "latin.csv", "sku,name\n1,caf\xe9\n"), stockWorkbook(t))
	p.WaitText(browser.ID("right-preview"), "Notes")
	audit("unreadable file")
	p.Load(fileOf(t, strings.Repeat("long", 20)+".csv", "id,,v\nA1,x\nb2,y,z\n"), fileOf(t, "r.csv", "id,w\na1,1\nB2,2\n"))
	p.Join()
	p.WaitText(browser.ID("grid"), "b2")
	audit("near miss")
	for _, view := range []browser.View{browser.Tables, browser.HowItRan, browser.DoThisAgain} {
		p.Show(view)
		audit("near miss, " + string(view))
	}
	p.Load(generate(t, medium))
	p.Join()
	p.Click(`[aria-label^="Unmatched left"]`)
	p.Wait(browser.ID("download-unmatched"))
	audit("large result")
	p.Show(browser.HowItRan)
	audit("large result, how it ran")
	p.Show(browser.Result)
	interceptTasks(p, `(op, worker, send) => op === "probe" || send()`)
	p.Click(browser.ID("run"))
	p.WaitText(browser.ID("progress"), "Worker 2")
	audit("running")
}
