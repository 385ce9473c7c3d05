//go:build !wasm

package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// ID is the selector for a test id.
func ID(id string) string { return `[data-testid="` + id + `"]` }

// Quote makes a JavaScript string.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // A string always marshals.
	return string(quoted)
}

func element(selector string) string { return "document.querySelector(" + Quote(selector) + ")" }

// Eval returns the value of a JavaScript expression, waiting for it if it is a promise.
func Eval[V any](p *Page, expression string) V {
	p.T.Helper()
	ctx, stop := context.WithTimeout(p.Ctx, p.Patience)
	defer stop()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[V](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		ctx, stop := context.WithTimeout(p.Ctx, 5*time.Second)
		defer stop()
		shown, _ := chromedp.Run(ctx, chromedp.Evaluate[string]("document.body.innerText"))
		p.must(fmt.Errorf("%w\nin: %.100s\npage: %.2500s", err, expression, shown))
	}
	return value
}

// Exec runs JavaScript for its effect.
func (p *Page) Exec(script string) { p.T.Helper(); Eval[chromedp.Void](p, script) }

// Open loads an address and waits until the page has started.
func (p *Page) Open(address string) {
	p.T.Helper()
	p.Do(chromedp.Navigate(address))
	p.Wait(ID("lesson"))
}

// Until waits for a JavaScript expression, which may await, to be true.
func (p *Page) Until(condition string) {
	p.T.Helper()
	ctx, stop := context.WithTimeout(p.Ctx, p.Patience)
	defer stop()
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		// An error is a page in mid-load.
		if met, _ := chromedp.Run(ctx, chromedp.Evaluate[bool]("(async () => !!("+condition+"))()", chromedp.EvalAwaitPromise)); met {
			return
		}
	}
	p.must(fmt.Errorf("gave up waiting for %s\npage: %.1500s", condition, p.Text("body")))
}

// Wait waits for an element that is there and not disabled.
func (p *Page) Wait(selector string) { p.T.Helper(); p.Until(element(selector + ":not(:disabled)")) }

// WaitText waits for an element to hold some text.
func (p *Page) WaitText(selector, text string) {
	p.T.Helper()
	p.Until(element(selector) + "?.textContent.includes(" + Quote(text) + ")")
}

// Has reports whether an element is there now.
func (p *Page) Has(selector string) bool { p.T.Helper(); return Eval[bool](p, "!!"+element(selector)) }

// Text is what an element shows, or "".
func (p *Page) Text(selector string) string {
	p.T.Helper()
	return Eval[string](p, element(selector)+"?.innerText || "+element(selector)+`?.textContent || ""`)
}

// Redraw waits for the page's next frames. The page itself needs none, so a test goes on if Chromium withholds them.
func (p *Page) Redraw() {
	p.T.Helper()
	p.Exec("new Promise(done => { setTimeout(() => requestAnimationFrame(() => setTimeout(done)), 20); setTimeout(done, 5000) })")
}

// Set gives the control under a label a value, or picks the option whose text starts so.
func (p *Page) Set(scope, label, value string) {
	p.T.Helper()
	control := `[...document.querySelectorAll(` + Quote(scope+" label") + `)].find(e => e.textContent.startsWith(` + Quote(label) + `))?.control`
	p.Until(control)
	p.Exec(`((e, v) => { e.value = e.options ? [...e.options].find(o => o.text.startsWith(v)).value : v;
		e.dispatchEvent(new Event("input", {bubbles: true})); e.dispatchEvent(new Event("change", {bubbles: true})) })(` + control + "," + Quote(value) + ")")
	p.Redraw()
}

// Choose picks files in a file input.
func (p *Page) Choose(selector string, paths ...string) {
	p.T.Helper()
	p.Do(chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
	p.Redraw()
}

// Download returns the path of the file that trigger saves.
func (p *Page) Download(trigger func()) string {
	p.T.Helper()
	ctx, stop := context.WithTimeout(p.Ctx, p.Patience)
	defer stop()
	events := chromedp.BrowserEvents(ctx, cdpbrowser.DownloadProgress)
	trigger()
	for event, err := range events {
		p.must(err)
		if event.State == "completed" {
			return filepath.Join(p.downloads, event.GUID)
		} else if event.State == "canceled" {
			break
		}
	}
	p.must(fmt.Errorf("the download did not finish\npage: %.1500s", p.Text("body")))
	return ""
}

// Resize sets the size of the window.
func (p *Page) Resize(width, height int64) {
	p.T.Helper()
	p.Do(chromedp.EmulateViewport(width, height))
}

// Prefer sets the user's colour scheme, and whether they want reduced motion.
func (p *Page) Prefer(dark, still bool) {
	p.T.Helper()
	scheme, motion := map[bool]string{true: "dark", false: "light"}[dark], map[bool]string{true: "reduce", false: "no-preference"}[still]
	_, err := chromedp.Call(p.Ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: motion}}})
	p.must(err)
}

// Screenshot saves the whole page as a PNG.
func (p *Page) Screenshot(path string) {
	p.T.Helper()
	p.Redraw()
	picture, err := chromedp.Run(p.Ctx, chromedp.FullScreenshot(100))
	p.must(err)
	p.must(os.WriteFile(path, picture, 0o666))
}
