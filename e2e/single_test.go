//go:build !wasm

package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/shell"
)

// oneFile has the command write the page as one file, alone in a folder.
func oneFile(t *testing.T) (path string) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "Ann's ö #1")
	noError(t, os.Mkdir(dir, 0o777))
	shell.Run(t, dir, browser.Command(), "site", "--single", "mrjoin.html")
	return filepath.Join(dir, "mrjoin.html")
}

func addressOf(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

// watchRequests returns a function that lists what a tab has asked for, without its own blobs and data.
func watchRequests(p *browser.Page) func() []string {
	var mu sync.Mutex
	var addresses []string
	events := chromedp.Events(p.Ctx, network.RequestWillBeSent)
	go func() {
		for event, err := range events {
			if err != nil {
				return
			}
			if address := event.Request.URL; !strings.HasPrefix(address, "blob:") && !strings.HasPrefix(address, "data:") {
				mu.Lock()
				addresses = append(addresses, address)
				mu.Unlock()
			}
		}
	}()
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		return addresses
	}
}

func TestOneFileJoinsAWorkbookWithParquetAndChecksAnExercise(t *testing.T) {
	t.Parallel()
	w := &workbench{browser.StartFull(t), t, t.TempDir(), addressOf(oneFile(t))}
	requests := watchRequests(w.Page)
	w.Open(w.address)
	wantIn(t, w.Text(browser.ID("one-file")), "private window")
	w.parquet("orders.parquet", typedOrders)
	w.workbook("customers.xlsx", "Customers", "customer,city c1,Ulm c2,Hof")
	w.load("orders.parquet", "customers.xlsx")
	w.Join()
	w.wantGrid("order,customer,amount,city\n1,c1,10.5,Ulm\n2,c9,200,\n3,c2,0.1,Hof\n")
	wantIn(t, contentOf(t, w.SaveAs("xlsx")), "xl/workbook.xml")

	w.Click(browser.ID("lesson"))
	w.Click(browser.ID("lesson-write"))
	w.Click(browser.ID("exercise-2"))
	w.Click(browser.ID("code-check"))
	w.WaitText(browser.ID("verdict"), "Not yet.")
	w.Click(browser.ID("code-answer"))
	w.Click(browser.ID("code-check"))
	w.WaitText(browser.ID("verdict"), "Passed.")

	w.Click(browser.ID("help"))
	w.Click(`.help-body nav a[href="#help/guide"]`)
	w.Until(shownInHelp("Guide"))
	w.Until(`[...document.querySelectorAll("dialog.help img")].some((picture) => picture.naturalWidth > 0)`)
	w.Exec(`document.querySelector("dialog.help").close()`)

	if asked := requests(); len(asked) != 1 || !strings.HasSuffix(asked[0], "/mrjoin.html") {
		t.Errorf("the page asked for %q, want only itself", asked)
	}
	if said := w.Console(); len(said) > 0 {
		t.Errorf("the console has %q", said)
	}
	opened := chromedp.WaitNewTarget(w.Ctx, func(tab *target.Info) bool { return strings.HasPrefix(tab.URL, "blob:") })
	w.Click(`footer a[href^="blob:"]`)
	select {
	case tab := <-opened:
		notices, closeTab := chromedp.NewContext(w.Ctx, chromedp.WithTargetID(tab))
		defer closeTab()
		noError(t, chromedp.Do(notices))
		(&browser.Page{T: t, Ctx: notices, Patience: w.Patience}).WaitText("pre", "The Go Authors")
	case <-time.After(w.Patience):
		t.Error("the licence notices did not open")
	}
}

func TestOneFileGivesTheCommandsSparkJob(t *testing.T) {
	t.Parallel()
	dir := salesAndShops(t)
	p := browser.Start(t)
	p.Open(addressOf(oneFile(t)))
	p.Load(filepath.Join(dir, "sales.csv"), filepath.Join(dir, "shops.csv"))
	p.Join()
	wantTheCommandsSparkJob(t, p, dir)
}

func TestOneFileLetsNothingOut(t *testing.T) {
	t.Parallel()
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	p := browser.Start(t)
	p.Open(addressOf(oneFile(t)))
	fetch := `fetch(` + browser.Quote(server.URL) + `, {mode: "no-cors"}).then(() => "sent", () => "blocked")`
	load := func(tag string) string {
		return `new Promise((done) => document.head.append(Object.assign(document.createElement("` + tag + `"),
			{src: ` + browser.Quote(server.URL) + `, onload: () => done("sent"), onerror: () => done("blocked")})))`
	}
	inWorker := `new Promise((done) => {
		const script = new Blob([` + browser.Quote(fetch+".then(postMessage)") + `], {type: "text/javascript"});
		new Worker(URL.createObjectURL(script)).onmessage = ({data}) => done(data);
	})`
	for _, attempt := range []string{fetch, inWorker, load("img"), load("script")} {
		wantIn(t, browser.Eval[string](p, attempt), "blocked")
	}
	if requests.Load() > 0 {
		t.Errorf("%d requests got out", requests.Load())
	}
	// A file without the policy does reach the server.
	p.Do(chromedp.Navigate(addressOf(fileOf(t, "plain.html", "<p>plain"))))
	wantIn(t, browser.Eval[string](p, fetch), "sent")
}

func pasteOnThePage(p *browser.Page, text string) {
	p.Exec(`{ const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", ` + browser.Quote(text) + `);
		document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true})) }`)
}

func TestLinksFromOneFileNameNoFolderAndOpenByPasting(t *testing.T) {
	t.Parallel()
	w := &workbench{browser.Start(t), t, folderOf(t, smallShop), addressOf(oneFile(t))}
	w.Open(w.address)
	linkIn := func(id, start string) string {
		w.WaitText("main", "paste it onto any mrjoin page")
		link := browser.Eval[string](w.Page, "document.querySelector("+browser.Quote(browser.ID(id))+").value")
		if !strings.HasPrefix(link, start) {
			t.Fatalf("the link is %s", link)
		}
		return link
	}
	w.joinSmallShop()
	w.Show(browser.DoThisAgain)
	recipe := linkIn("recipe-link", "#recipe=")
	w.Click(browser.ID("lesson"))
	w.Click(browser.ID("lesson-write"))
	w.Click(browser.ID("lesson-share"))
	lesson := linkIn("lesson-link", "#lesson=")

	onAHost := w.inNewTab(browser.Serve(t, browser.SiteDir(), "/").URL)
	pasteOnThePage(onAHost.Page, recipe)
	onAHost.WaitText("main", "customers.csv")
	onADisk := w.inNewTab(w.address)
	pasteOnThePage(onADisk.Page, "https://school.example/mrjoin/"+lesson+"\n")
	onADisk.Wait(browser.ID("code-check"))
}

func TestALearnersWorkOutlastsAMoveOfTheOneFile(t *testing.T) {
	t.Parallel()
	const exercise, work = "#lesson=write&step=2&v=2", "# my own work"
	p := browser.Start(t)
	p.Open(addressOf(oneFile(t)) + exercise)
	p.Fill("code", work)
	p.Until("JSON.stringify(localStorage).includes(" + browser.Quote(work) + ")")
	moved := p.NewTab()
	moved.Open(addressOf(oneFile(t)) + exercise)
	moved.Until(editor + "?.value === " + browser.Quote(work))
}

func TestAFileOnADiskThatCannotStartSaysWhy(t *testing.T) {
	t.Parallel()
	whole := contentOf(t, oneFile(t))
	const program = `id="mrjoin.wasm.gz">`
	p := browser.Start(t)
	for _, c := range []struct{ path, title, advice string }{
		{fileOf(t, "cut.html", whole[:len(whole)-100_000]), "is damaged", "The end of the file is missing"},
		{fileOf(t, "changed.html", strings.Replace(whole, program, program+"?", 1)), "is damaged", "download it again"},
		{filepath.Join(browser.SiteDir(), "index.html"), "needs a web server", "--single"},
	} {
		p.Do(chromedp.Navigate(addressOf(c.path)))
		wantStopped(t, p, c.title, c.advice)
	}
}

func TestOneFileIsWrittenWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, map[string]string{"orders.csv": "id\n1\n"})
	for path, want := range map[string]string{"orders.csv": "End the name with .html", ".": "this is a folder", "none/a.html": "cannot be written"} {
		command := exec.Command(browser.Command(), "site", "--single", path)
		command.Dir = dir
		said, err := command.CombinedOutput()
		if err == nil {
			t.Errorf("%s was written", path)
		}
		wantIn(t, string(said), want)
	}
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
	wantFile(t, filepath.Join(dir, "orders.csv"), "id\n1\n")
}
