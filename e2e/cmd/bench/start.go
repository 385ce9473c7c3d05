//go:build linux

package main

import (
	_ "embed"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/chromedp/chromedp"

	"mrjoin/e2e/internal/browser"
)

//go:embed ready.js
var noteWhenReady string

const (
	bitsPerSecond = 20_000_000
	roundTrip     = 20 * time.Millisecond
)

// line is the one connection to the internet that all of a browser's requests share.
type line struct {
	mu     sync.Mutex
	freeAt time.Time
}

// carry waits until the line has carried so many bytes, after those before them.
func (l *line) carry(bytes int) {
	// A sleep that ends late must not count as time in which the line stood idle.
	const slack = 10 * time.Millisecond
	l.mu.Lock()
	if time.Since(l.freeAt) > slack {
		l.freeAt = time.Now()
	}
	l.freeAt = l.freeAt.Add(time.Duration(bytes) * 8 * time.Second / bitsPerSecond)
	arrival := l.freeAt
	l.mu.Unlock()
	time.Sleep(time.Until(arrival))
}

type slowWriter struct {
	http.ResponseWriter
	line *line
}

func (w slowWriter) Write(p []byte) (int, error) {
	w.line.carry(len(p))
	return w.ResponseWriter.Write(p)
}

// slowHost compresses nothing and lets nothing be cached.
func slowHost() *httptest.Server {
	files := http.FileServer(http.Dir(browser.SiteDir()))
	shared := &line{}
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(roundTrip)
		w.Header().Set("Cache-Control", "no-store")
		files.ServeHTTP(slowWriter{w, shared}, r)
	}))
}

// inNewBrowser measures in a browser with a new profile, once that has finished starting.
func inNewBrowser(measure func(page *browser.Page) time.Duration) time.Duration {
	script := &browser.Script{}
	defer script.Close()
	page := browser.Start(script)
	page.Prepare(noteWhenReady)
	time.Sleep(4 * pause)
	return measure(page)
}

func milliseconds(page *browser.Page, expression string) time.Duration {
	return time.Duration(browser.Eval[float64](page, expression) * float64(time.Millisecond))
}

func timeToReady(page *browser.Page, address string) time.Duration {
	page.Open(address)
	page.Until("window.readyAt")
	return milliseconds(page, "readyAt")
}

func (b *bench) firstResult() {
	times := medians(func() time.Duration {
		return inNewBrowser(func(page *browser.Page) time.Duration {
			page.Open(b.site)
			page.Press("Employees and salaries")
			page.Join()
			return milliseconds(page, "performance.now()")
		})
	})
	b.note("From a first visit on localhost to the result of the employee example", "%s", seconds(times[0]))
}

func (b *bench) visits() {
	const firstTarget, secondTarget = 4 * time.Second, time.Second
	host := slowHost()
	defer host.Close()
	var again []time.Duration
	first := medians(func() time.Duration {
		return inNewBrowser(func(page *browser.Page) time.Duration {
			took := timeToReady(page, host.URL)
			page.Until("navigator.serviceWorker.controller")
			page.Do(chromedp.Navigate("about:blank"), chromedp.Sleep(pause))
			// A new tab cannot be given the page that the old one left.
			tab := page.NewTab()
			tab.Prepare(noteWhenReady)
			again = append(again, timeToReady(tab, host.URL))
			return took
		})
	})[0]
	second := median(again)
	b.note("Until a first visit is ready, at 20 Mbit/s without compression", "%s; under %v, %s", seconds(first), firstTarget, verdict(first < firstTarget))
	b.note("Until a second visit is ready", "%s; under %v, %s", seconds(second), secondTarget, verdict(second < secondTarget))
}

func (b *bench) oneFile() {
	path := filepath.Join(b.dir, "mrjoin.html")
	b.must(exec.Command(browser.Command(), "site", "--single", path).Run())
	times := medians(func() time.Duration {
		return inNewBrowser(func(page *browser.Page) time.Duration { return timeToReady(page, "file://"+path) })
	})
	b.note("Until the page as one file is ready, and its size", "%s, %d MB", seconds(times[0]), b.size(path)/1e6)
}
