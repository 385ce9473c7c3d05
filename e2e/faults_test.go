//go:build !wasm

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/workload"
)

// interceptTasks makes the page call hook(op, worker, send) for each task, instead of sending it.
// A first join comes before that, after which the page's warming sends no more tasks of its own.
func interceptTasks(p *browser.Page, hook string) {
	p.Join()
	p.Exec(`{ window.realSend ??= mrjoin.send; const hook = ` + hook + `;
		mrjoin.send = (worker, body, names) =>
			hook(JSON.parse(new TextDecoder().decode(body)).Op, worker, () => realSend(worker, body, names)) }`)
}

func TestAWorkerDiesInEachPhase(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Load(generate(t, medium))
	p.Exec("window.killed = new Set()")
	// The worker dies with its files written and its reply unread. The page has to notice by itself.
	interceptTasks(p, `(op, worker, send) => {
		if (killed.has(op) || op === "rows") return send();
		killed.add(op);
		const listener = worker.onmessage;
		worker.onmessage = (event) => event.data.body ? worker.terminate() : listener(event);
		send();
	}`)
	for strategy, ops := range map[string][]string{
		"Map-side":    {"prepare", "map", "probe", "count-hits", "count-misses"},
		"Reduce-side": {"find-hot", "map", "reduce", "weave"},
	} {
		p.Plan("Strategy", strategy)
		// Deaths in the tasks behind the match rate must not count for the join.
		p.WaitText(browser.ID("match-rate"), "of the left rows match")
		p.Exec("killed.clear()")
		joinsRight(t, p, medium)
		wantIn(t, browser.Eval[string](p, "[...killed].join()"), ops...)
	}
	// Only untidy keys are tried under other rules.
	p.Load(fileOf(t, "zeros.csv", "key\n007\n"), fileOf(t, "plain.csv", "key\n7\n"))
	p.Join()
	wantIn(t, p.Text(browser.ID("near-miss")), "007 ≈ 7")
	wantIn(t, browser.Eval[string](p, "[...killed].join()"), "sample-misses", "try-rules")
	waitForEmptyStorage(p)
}

func TestATaskGetsFourAttempts(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Press("Companies and addresses")
	p.Wait(browser.ID("run"))
	p.Exec("window.attempts = 0")
	interceptTasks(p, `(op, worker, send) => op === "probe" ? (attempts++, setTimeout(() => worker.terminate(), 300)) : send()`)
	failsWith(t, p, "lost its worker 4 times")
	if attempts := browser.Eval[int](p, "attempts"); attempts != 4 {
		t.Errorf("the task had %d attempts", attempts)
	}
}

func TestWorkersThatRunOutOfMemory(t *testing.T) {
	t.Parallel()
	w := workload.Workload{Name: "too much", LeftRows: 1000, RightRows: 2_000_000}
	// 1,536 pages are 96 MB: too little for the broadcast table.
	p := browser.Start(t, chromedp.Flag("js-flags", "--wasm-max-mem-pages=1536"))
	p.OpenSite()
	p.Load(generate(t, w))
	p.Plan("Strategy", "Map-side")
	p.Plan("Memory budget", "4GB")
	failsWith(t, p, "ran out of memory", "memory budget")
	p.Plan("Strategy", "Automatic")
	p.Plan("Memory budget", "32MB")
	joinsRight(t, p, w)
}

func TestCancelLeavesNothingAndTheNextRunWorks(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Load(generate(t, medium))
	p.Plan("Strategy", "Reduce-side")
	// The reducers never answer, so only Cancel can end the job.
	interceptTasks(p, `(op, worker, send) => op === "reduce" ? (window.stuck = true) : send()`)
	p.Click(browser.ID("run"))
	p.Until("window.stuck && " + storedFiles + " > 0")
	p.WaitText(browser.ID("progress"), "Worker 2")
	p.Click(browser.ID("cancel"))
	p.Wait(browser.ID("run"))
	if p.Has(browser.ID("download")) || p.Has(browser.ID("error")) {
		t.Fatalf("after Cancel the page says %s", p.Text("main"))
	}
	p.Until(storedFiles + " === 0")
	p.Exec("mrjoin.send = realSend")
	joinsRight(t, p, medium)
}

// openWithWorkerPatch serves a site whose workers first run some JavaScript.
func openWithWorkerPatch(t *testing.T, patch string, options ...chromedp.ExecAllocatorOption) *browser.Page {
	t.Helper()
	site := siteWithWorkerPatch(t, patch)
	p := browser.Start(t, options...)
	p.Open(browser.Serve(t, site, "/").URL)
	return p
}

func TestStorageFillsUp(t *testing.T) {
	t.Parallel()
	left, right := generate(t, medium)
	for name, failure := range map[string]string{
		"with an exception":  `throw new DOMException("full", "QuotaExceededError")`,
		"with a wrong count": `return 4294967288`,
		"with a short write": `return write.call(this, bytes.subarray(1))`,
	} {
		t.Run(name, func(t *testing.T) {
			p := openWithWorkerPatch(t, `{ const write = FileSystemSyncAccessHandle.prototype.write; let room = 3e6;
				FileSystemSyncAccessHandle.prototype.write = function (bytes) {
					if ((room -= bytes.length) < 0) { `+failure+` }
					return write.call(this, bytes);
				} }`)
			p.Load(left, right)
			failsWith(t, p, "no room")
			p.Until(storedFiles + " === 0")
		})
	}
}

func TestAnInputChangesOrVanishesDuringTheRun(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	for _, spoil := range []func(string) error{os.Remove, func(path string) error { return os.Truncate(path, 1<<20) }} {
		left, right := generate(t, medium)
		p.Load(left, right)
		interceptTasks(p, `(op, worker, send) => op === "probe" && window.held ? held.push(send) : send()`)
		p.Exec("window.held = []")
		p.Click(browser.ID("run"))
		p.Until("held.length > 0")
		noError(t, spoil(left))
		p.Exec("{ const waiting = held; held = null; waiting.forEach((send) => send()) }")
		p.WaitText(browser.ID("error"), "left.csv: the file changed or vanished")
		p.Until(storedFiles + " === 0")
	}
}

func TestWithoutOPFS(t *testing.T) {
	t.Parallel()
	// Any name but localhost is an insecure origin over http, with no OPFS, service worker or locks.
	p := browser.Start(t, chromedp.Flag("host-resolver-rules", "MAP plain.test 127.0.0.1"), chromedp.Flag("no-proxy-server", true))
	p.Open(strings.Replace(browser.Serve(t, browser.SiteDir(), "/").URL, "127.0.0.1", "plain.test", 1))
	if browser.Eval[bool](p, "isSecureContext") {
		t.Fatal("the origin is secure, so it has OPFS")
	}
	joinsInMemory(t, p, "https")
}

func TestTwoTabsAndACrashedOne(t *testing.T) {
	t.Parallel()
	left, right := generate(t, medium)
	first, address := browser.OpenSite(t)
	first.Load(left, right)
	first.Join()

	second := first.NewTab()
	second.Open(address)
	second.Load(left, right)
	second.Join()
	noError(t, medium.Check(first.Save("download")))
	noError(t, medium.Check(second.Save("download")))

	// Leaving runs no clean-up, any more than a crash does.
	second.Do(chromedp.Navigate(address + "icon.svg"))
	noError(t, chromedp.Cancel(second.Ctx))
	first.Until(storedFiles + " > 0")
	first.Do(chromedp.Reload())
	first.Wait(browser.ID("lesson"))
	first.Until(storedFiles + " === 0")
}

func TestFiftyJoinsLeaveMemoryAndStorageFlat(t *testing.T) {
	t.Parallel()
	w := workload.Workload{Name: "repeated", LeftRows: 100_000, RightRows: 20_000}
	p, _ := browser.OpenSite(t)
	p.Load(generate(t, w))
	p.Plan("Split size", "2MB")
	// What grows with a leak: the page's handles, its files, its workers and their wasm memory.
	interceptTasks(p, `(op, worker, send) => {
		window.heaps ??= new Map();
		if (!heaps.has(worker)) worker.addEventListener("message", ({data}) => data.memory && heaps.set(worker, data.memory));
		heaps.set(worker, heaps.get(worker) ?? 0);
		send();
	}`)
	type usage struct{ Blobs, Files, Heap int }
	after := func(joins int) usage {
		for i := range joins {
			p.Plan("Strategy", []string{"Map-side", "Reduce-side"}[i%2])
			p.Join()
		}
		p.Until(storedFiles + " <= 3")
		return browser.Eval[usage](p, "(async () => ({Blobs: mrjoin.blobs.size, Files: "+storedFiles+", Heap: Math.max(...heaps.values())}))()")
	}
	early, late := after(10), after(40)
	if late.Blobs > early.Blobs || late.Heap > early.Heap*3/2 {
		t.Errorf("after 10 joins: %+v; after 50: %+v", early, late)
	}
	noError(t, w.Check(p.Save("download")))
}
