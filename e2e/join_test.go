//go:build !wasm

package e2e

import (
	"archive/zip"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
)

func TestDropAndDownloadWithEachStrategy(t *testing.T) {
	t.Parallel()
	left, right := generate(t, medium)
	p, _ := browser.OpenSite(t)
	p.Drop(browser.ID("right-zone"), left, right)
	p.Wait(browser.ID("run"))
	p.Exec("window.tasks = new Set()")
	interceptTasks(p, `(op, worker, send) => (op === "probe" || op === "reduce" ? tasks.add(worker) : 0, send())`)
	for _, strategy := range []string{"Map-side", "Reduce-side"} {
		p.Exec("tasks.clear()")
		p.Plan("Strategy", strategy)
		joinsRight(t, p, medium)
		wantIn(t, p.TextIn(browser.HowItRan, browser.ID("plan")), strategy)
		if workers := browser.Eval[int](p, "tasks.size"); workers < 2 {
			t.Errorf("%s: %d workers joined rows", strategy, workers)
		}
	}
	for _, line := range p.Console() {
		if !strings.HasPrefix(line, "info") {
			t.Errorf("the console says %s", line)
		}
	}
}

func TestClassicExamplesAndTheirExports(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Press("Companies and addresses")
	p.Join()
	wantIn(t, contentOf(t, p.SaveAs("tsv")), "company\taddress_id\tcity\nBeijing Red Star\t1\tBeijing\n")
	wantIn(t, contentOf(t, p.SaveAs("excel-csv")), "\ufeffcompany,address_id,city\r\n")

	p.Press("Employees and salaries")
	p.Join()
	wantIn(t, contentOf(t, p.Save("download")), "company,employee,salary\njd,david,1600\n", "xxx,aaa,null\n")
	archive, err := zip.OpenReader(p.SaveAs("hadoop"))
	noError(t, err)
	defer archive.Close()
	for name, want := range map[string]string{"part-r-00001": "xxx\taaa,null\n", "part-r-00002": "tb\tmike,1800\ntb\tlucifer,1800\n", "_SUCCESS": ""} {
		if got, err := fs.ReadFile(archive, name); err != nil || string(got) != want {
			t.Errorf("%s is %q (%v), want %q", name, got, err, want)
		}
	}
	p.Show(browser.DoThisAgain)
	wantIn(t, contentOf(t, p.Save("spark")), "pyspark")
}

func TestAnErrorKeepsFilesAndChoicesForAGoodRun(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Load(fileOf(t, "left.csv", "id,v\n1,a\n2,\"b\n3,c\n"), fileOf(t, "right.csv", "id,w\n1,x\n"))
	p.Click(browser.ID("kind-inner"))
	failsWith(t, p, "left.csv", "line 3", "quote")
	p.Choose(browser.ID("left-file"), fileOf(t, "mended.csv", "id,v\n1,a\n2,b\n"))
	p.Join()
	wantFile(t, p.Save("download"), "id,v,w\n1,a,x\n")
}

func TestAClickOnAResultThatHasJustGoneDoesNothing(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Press("Employees and salaries")
	p.Join()
	p.Exec(`['[data-testid="run"]', '[data-testid="download"]', '[data-testid="report"] button']
		.map((selector) => document.querySelector(selector)).forEach((button) => button.click())`)
	p.Redraw()
	p.WaitText(browser.ID("grid"), "xxxaaanull")
	wantIn(t, contentOf(t, p.Save("download")), "xxx,aaa,null\n")
}

func TestMarkupStaysText(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror=alert(1)>`
	p, _ := browser.OpenSite(t)
	p.Load(fileOf(t, markup+".csv", "id,"+markup+"\n"+markup+","+markup+"\n1,a,extra\n"), fileOf(t, "right.csv", "id,w\n"+markup+",x\n"))
	failsWith(t, p, markup+".csv", "line 3")
	p.Press("Set such rows aside")
	p.WaitText(browser.ID("grid"), markup+markup+"x")
	wantIn(t, p.TextIn(browser.DoThisAgain, browser.ID("command")), "'"+markup+".csv'")
	wantFile(t, p.Download(func() { p.Click(`[aria-label="Save the left rows set aside: 1"]`) }), "1,a,extra\n")
	for _, view := range []browser.View{browser.Result, browser.Tables, browser.HowItRan, browser.DoThisAgain} {
		p.Show(view)
		if p.Has("img") {
			t.Errorf("%s: a cell or a file name became an element", view)
		}
	}
}

func TestAnOpenQuoteCanBeReadAsText(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Load(fileOf(t, "left.tsv", "id\ttitle\n1\tAlien\n2\t\"Weird Al\n"), fileOf(t, "right.csv", "id,w\n2,\"x,y\"\n"))
	failsWith(t, p, "left.tsv", "line 3")
	p.Press("Read its quotes as text")
	p.WaitText(browser.ID("left-preview"), "quotes as text")
	p.Join()
	wantFile(t, p.Save("download"), "id,title,w\n1,Alien,\n2,\"\"\"Weird Al\",\"x,y\"\n")
}

func TestSwapAndAFolderOfParts(t *testing.T) {
	t.Parallel()
	folder := filepath.Dir(fileOf(t, "part-00000", "id,v\n1,a\n"))
	for name, content := range map[string]string{"part-00001": "id,v\n2,b\n", "_SUCCESS": "", ".part-00000.crc": "\xff\x00\x00"} {
		noError(t, writeFile(filepath.Join(folder, name), content))
	}
	p, _ := browser.OpenSite(t)
	p.Drop(browser.ID("right-zone"), folder)
	p.Drop(browser.ID("left-zone"), fileOf(t, "lookup.csv", "id,w\n2,y\n"))
	p.Wait(browser.ID("run"))
	p.Click(browser.ID("swap"))
	p.Join()
	wantFile(t, p.Save("download"), "id,v,w\n1,a,\n2,b,y\n")
}

func TestAChoiceOutlivesARedrawThatComesBeforeItsHandler(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Exec(`for (const type of ["click", "input", "change"]) addEventListener(type, mrjoinSettle, true)`)
	p.Load(fileOf(t, "l.csv", "id,v\nA,1\nb,2\n"), fileOf(t, "r.csv", "id,w\na,x\na,y\n"))
	p.Press("How keys compare")
	p.Press("Ignore upper and lower case")
	p.Set("main", "If a key repeats on the right", "Use the last")
	p.Set("main", "Fill missing cells", "none")
	p.Join()
	wantFile(t, p.Save("download"), "id,v,w\nA,1,y\nb,2,none\n")
}
