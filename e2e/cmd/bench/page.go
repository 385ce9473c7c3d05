//go:build linux

package main

import (
	"embed"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"time"

	"github.com/chromedp/chromedp"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/workload"
)

//go:embed peer
var peerFiles embed.FS

func (b *bench) startBrowser() {
	mux := http.NewServeMux()
	mux.Handle("/peer/", http.FileServerFS(peerFiles))
	mux.Handle("/node_modules/", http.StripPrefix("/node_modules", http.FileServer(http.Dir(browser.Package(b, ".")))))
	peer := httptest.NewServer(mux)
	b.Cleanup(peer.Close)
	b.site, b.peer = browser.Serve(b, browser.SiteDir(), "/").URL+"/", peer.URL+"/peer/"
	b.page = browser.Start(b)
	// The page would bring back the last round's choices.
	b.page.Prepare("try { sessionStorage.clear() } catch {}")
}

// pause is how long a person takes to reach the button.
const pause = 500 * time.Millisecond

// open loads the page afresh, so that no round gains from the one before, and waits as a person would.
func (b *bench) open(t tables, plan ...string) {
	b.page.Open(b.site)
	b.page.Load(t.left, t.right)
	for i := 0; i < len(plan); i += 2 {
		b.page.Plan(plan[i], plan[i+1])
	}
	time.Sleep(pause)
}

// joinInPage lets the page delete its temporary files, which would otherwise burden whoever runs next.
func (b *bench) joinInPage() time.Duration {
	defer time.Sleep(1200 * time.Millisecond)
	return b.page.Join()
}

func (b *bench) inPage(t tables, plan ...string) func() time.Duration {
	return func() time.Duration {
		b.open(t, plan...)
		return b.joinInPage()
	}
}

func (b *bench) inPeer(tables []string, call string) time.Duration {
	b.page.Do(chromedp.Navigate(b.peer))
	b.page.Until("window.onlyReadAndWrite")
	b.page.Choose("#tables", tables...)
	return time.Duration(browser.Eval[float64](b.page, call) * float64(time.Millisecond))
}

func (b *bench) savePeersResult() string {
	return b.page.Download(func() { b.page.Exec("saveDuckResult()") })
}

// entrant is one way to run a job in the page, and the ratio to DuckDB-Wasm that it must reach.
type entrant struct {
	label  string
	target float64
	join   func() time.Duration
}

// race sets joins in the page against a query in DuckDB-Wasm. It returns the size of the result.
func (b *bench) race(f files, query string, entrants ...entrant) (outputSize int64) {
	var ours, theirs string
	turns := []func() time.Duration{func() time.Duration {
		took := b.inPeer([]string{f.left, f.right}, "duckJoin("+browser.Quote(query)+")")
		if theirs == "" {
			theirs = b.savePeersResult()
		}
		return took
	}}
	for _, e := range entrants {
		isChecked := false
		turns = append(turns, func() time.Duration {
			took := e.join()
			if !isChecked {
				if ours != "" {
					b.agree(f, ours)
				}
				isChecked, ours = true, b.page.Save("download")
			}
			return took
		})
	}
	times := medians(turns...)
	outputSize = b.size(ours)
	b.agree(f, ours, theirs)
	for i, e := range entrants {
		b.compare(b.describe(f)+", "+e.label, times[1+i], times[0], e.target)
	}
	return outputSize
}

func (b *bench) comparePage(t tables) {
	target, isMain := targets[t.Name]
	if !isMain {
		b.race(t.files, query(""), entrant{"page", 1, b.inPage(t)})
		if t.Hot {
			shuffled := medians(b.inPage(t, "Strategy", "Reduce", "Hot keys", "Spread"), b.inPage(t, "Strategy", "Reduce", "Hot keys", "Keep"))
			b.note("hot, page, reduce-side: hot key spread, and kept on one reducer", "%s, %s", seconds(shuffled[0]), seconds(shuffled[1]))
		}
		return
	}
	outputSize := b.race(t.files, query(""), entrant{"page", target.page, b.inPage(t)},
		entrant{"page, reduce-side", target.shuffled, b.inPage(t, "Strategy", "Reduce")})
	more := medians(func() time.Duration {
		return b.inPeer([]string{t.left, t.right}, fmt.Sprintf("onlyReadAndWrite(%d)", outputSize))
	},
		b.inPage(t, "Mappers", "1"), b.inPage(t, "Mappers", "2"))
	b.note(t.Name+", page: only reading and writing the same bytes", "%s", seconds(more[0]))
	b.note(t.Name+", page: one worker, and two", "%s, %s (%.1f×)", seconds(more[1]), seconds(more[2]), more[1].Seconds()/more[2].Seconds())
}

func (b *bench) scale() {
	for _, w := range []workload.Workload{workload.Lookup, workload.Big} {
		for _, factor := range []float64{0.1, 1, 10} {
			b.peakInPage(fmt.Sprintf("%g×", factor), b.generate(w.Scaled(factor)))
		}
		b.peakInPage("8 workers,", b.generate(w), `Object.defineProperty(navigator, "hardwareConcurrency", { value: 8 })`)
	}
}

// peakInPage joins in a new browser, which holds nothing over from other runs.
func (b *bench) peakInPage(label string, t tables, prepare ...string) {
	script := &browser.Script{}
	b.Cleanup(script.Close)
	page := browser.Start(script)
	page.Patience = 3 * time.Minute
	for _, patch := range prepare {
		page.Prepare(patch)
	}
	page.Open(b.site)
	page.Load(t.left, t.right)
	var took time.Duration
	peak := page.PeakMemory(func() { took = page.Join() })
	result := page.Save("download")
	b.must(t.Check(result))
	b.must(os.Remove(result))
	script.Close()
	b.note(fmt.Sprintf("%s %s, page: time and peak memory", label, b.describe(t.files)), "%s, %d MB", seconds(took), peak.Page>>20)
}
