//go:build !wasm

package e2e

import (
	"os"
	"testing"

	"github.com/chromedp/chromedp"

	"mrjoin/e2e/internal/browser"
)

// joinsInMemory expects a right result from a shuffle, and a refusal of what only a disk could hold.
func joinsInMemory(t *testing.T, p *browser.Page, refusal ...string) {
	t.Helper()
	left, right := generate(t, medium)
	p.Load(left, right)
	p.Plan("Strategy", "Reduce-side")
	joinsRight(t, p, medium)
	wantIn(t, p.Text(browser.ID("result-rows")), "300,000 rows")

	// The file is sparse, and the refusal comes before its rows are read.
	noError(t, os.Truncate(left, 3<<30))
	p.Load(left, right)
	failsWith(t, p, append([]string{"without storage on disk"}, refusal...)...)
}

func TestWithSiteDataBlocked(t *testing.T) {
	t.Parallel()
	p := browser.StartBlocking(t, browser.SiteData)
	p.OpenSite()
	for _, use := range []string{"sessionStorage.length", "navigator.storage.getDirectory()", `navigator.locks.request("a", () => {})`,
		`caches.open("a")`, `navigator.serviceWorker.register("sw.js")`} {
		if !browser.Eval[bool](p, "(async () => "+use+")().then(() => false, () => true)") {
			t.Fatalf("%s is not blocked", use)
		}
	}
	joinsInMemory(t, p)
}

func TestWhenThePageIsRefusedStorage(t *testing.T) {
	t.Parallel()
	const refuse = `const refuse = () => { throw new DOMException("denied", "SecurityError") };`
	for name, patch := range map[string]string{
		"getters throw": `for (const name of ["storage", "locks", "serviceWorker"]) Object.defineProperty(navigator, name, { get: refuse });
			Object.defineProperty(window, "localStorage", { value: null, configurable: true })`,
		"OPFS throws":        `navigator.storage.getDirectory = refuse`,
		"OPFS never answers": `navigator.storage.getDirectory = () => new Promise(() => {})`,
		"locks reject":       `navigator.locks.request = async () => refuse()`,
	} {
		t.Run(name, func(t *testing.T) {
			p := browser.Start(t)
			p.Prepare("{" + refuse + patch + "}")
			p.OpenSite()
			joinsInMemory(t, p)
		})
	}
}

func TestWhenWorkersCannotWriteToOPFS(t *testing.T) {
	t.Parallel()
	for name, patch := range map[string]string{
		"no sync handles":     `delete FileSystemFileHandle.prototype.createSyncAccessHandle;`,
		"sync handles reject": `FileSystemFileHandle.prototype.createSyncAccessHandle = () => Promise.reject(new DOMException("no", "InvalidStateError"));`,
		"no OPFS or locks":    `navigator.storage.getDirectory = navigator.locks.request = () => { throw new DOMException("denied", "SecurityError") };`,
	} {
		t.Run(name, func(t *testing.T) {
			p := openWithWorkerPatch(t, patch)
			joinsInMemory(t, p)
			p.Until(storedFiles + " === 0")
		})
	}
}

// Safari has sync handles, which the WebKit of `make test-webkit` lacks. It cannot share them, nor post any handle.
func TestOPFSAsInSafari(t *testing.T) {
	t.Parallel()
	site := siteWithWorkerPatch(t, "delete FileSystemSyncAccessHandle.prototype.mode;")
	p := browser.Start(t)
	p.Prepare(`{ const post = Worker.prototype.postMessage;
		const refuseHandles = (_, value) => { if (value instanceof FileSystemHandle) throw new DOMException("a handle", "DataCloneError"); return value };
		Worker.prototype.postMessage = function (message, transfer) { JSON.stringify(message, refuseHandles); post.call(this, message, transfer) } }`)
	p.Open(browser.Serve(t, site, "/").URL)
	p.Load(generate(t, medium))
	p.Plan("Strategy", "Reduce-side")
	joinsRight(t, p, medium)
	if !browser.Eval[bool](p, "[...mrjoin.blobs.values()].some(({file}) => file)") {
		t.Error("the result is not in OPFS")
	}
	waitForEmptyStorage(p)
}

// Chromium never answers if a file's handle is collected while it opens. The worker then counts as dead, and its task runs again.
func TestFilesOpenWhileGarbageIsCollected(t *testing.T) {
	t.Parallel()
	p := openWithWorkerPatch(t, `{ const open = FileSystemFileHandle.prototype.createSyncAccessHandle;
		FileSystemFileHandle.prototype.createSyncAccessHandle = function (options) {
			setTimeout(gc);
			return open.call(this, options);
		} }`, chromedp.Flag("js-flags", "--expose-gc"))
	p.Exec(`{ const end = Worker.prototype.terminate;
		Worker.prototype.terminate = function () { window.hasEndedAWorker = true; end.call(this) } }`)
	p.Load(generate(t, medium))
	p.Plan("Strategy", "Reduce-side")
	joinsRight(t, p, medium)
	if browser.Eval[bool](p, "'hasEndedAWorker' in window") {
		t.Error("a worker was given up for dead")
	}
}

func TestTheBudgetFollowsWhatIsKnownOfTheDevice(t *testing.T) {
	t.Parallel()
	address := browser.Serve(t, browser.SiteDir(), "/").URL
	browserOfAllCases := browser.Start(t)
	for _, c := range []struct {
		gigabytes, handheld string
		budget              int
		capacity            string
	}{
		{"8", "false", 1 << 30, "only 1 GB"},
		{"1", "true", 256 << 20, "only 256 MB"},
		{"undefined", "false", 512 << 20, "only 1 GB"},
		{"undefined", "true", 256 << 20, "only 512 MB"},
	} {
		p := browserOfAllCases.NewTab()
		p.Prepare(`Object.defineProperties(navigator, { deviceMemory: { value: ` + c.gigabytes + ` }, hardwareConcurrency: { value: 2 }, storage: { value: undefined } });
			{ const match = matchMedia; window.matchMedia = (query) => query.includes("coarse") ? { matches: ` + c.handheld + ` } : match(query) }`)
		p.Open(address)
		left, right := fileOf(t, "left.csv", "id,a\n1,x\n2,y\n"), fileOf(t, "right.csv", "id,b\n1,z\n2,w\n")
		p.Load(left, right)
		p.Exec(`{ const send = mrjoin.send; mrjoin.send = (worker, body, names) => {
			const task = JSON.parse(new TextDecoder().decode(body));
			if (task.Op === "probe") window.share = task.Memory;
			send(worker, body, names);
		} }`)
		p.Join()
		// Two workers share three quarters of the budget.
		if share := browser.Eval[int](p, "share"); share != c.budget*3/8 {
			t.Errorf("%+v: a worker has %d bytes", c, share)
		}
		joinsInMemory(t, p, c.capacity)
	}
}
