//go:build !wasm

// Package browser drives the built page in headless Chromium, for tests, benchmarks and pictures.
package browser

import (
	"cmp"
	"context"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// T is the part of testing.TB that this package needs. See Script for use outside a test.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
	TempDir() string
}

// Page is one tab.
type Page struct {
	T   T
	Ctx context.Context
	// Patience is how long a step may take.
	Patience time.Duration
	// Profile is Chromium's data folder.
	Profile   string
	downloads string
	// tabbed is set once TabTo has put the focus somewhere.
	tabbed      bool
	askedToStay atomic.Int64

	mu      sync.Mutex
	console []string
}

// Start opens a new Chromium, with a new profile, on a blank tab 1280 px wide.
// A test gets Chromium's headless shell if that is installed: it lacks the browser's own interface, and so starts far more cheaply.
func Start(t T, options ...chromedp.ExecAllocatorOption) *Page {
	t.Helper()
	if shell, err := exec.LookPath("chromium-headless-shell"); err == nil && testing.Testing() {
		options = append(options, chromedp.ExecPath(shell))
	}
	return StartFull(t, options...)
}

// StartFull is Start with the browser that users have, which also reads a profile's settings.
func StartFull(t T, options ...chromedp.ExecAllocatorOption) *Page {
	t.Helper()
	p := &Page{T: t, Patience: time.Minute, Profile: t.TempDir(), downloads: t.TempDir()}
	options = slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.UserDataDir(p.Profile), chromedp.StartTimeout(time.Minute), chromedp.DisableGPU,
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true), chromedp.Flag("disable-quic", true),
	}, options)
	if path := os.Getenv("MRJOIN_CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	p.attach(allocator)
	t.Cleanup(func() { _ = chromedp.Cancel(p.Ctx) }) // A browser that exits by itself has let go of its profile.
	_, err := chromedp.CallBrowser(p.Ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: cdpbrowser.SetDownloadBehaviorBehaviorAllowAndName, DownloadPath: p.downloads, EventsEnabled: new(true)})
	p.must(err)
	return p
}

// NewTab opens another tab in the same browser.
func (p *Page) NewTab() *Page {
	tab := &Page{T: p.T, Patience: p.Patience, Profile: p.Profile, downloads: p.downloads}
	tab.attach(p.Ctx, chromedp.WithNewWindow(true))
	return tab
}

func (p *Page) attach(parent context.Context, options ...chromedp.ContextOption) {
	ctx, closeTab := chromedp.NewContext(parent, options...)
	p.T.Cleanup(closeTab)
	p.Ctx = ctx
	if err := chromedp.Do(ctx); err != nil {
		p.T.Fatalf("Chromium did not start; `make test` installs it: %v", err)
	}
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			p.mu.Lock()
			p.console = append(p.console, string(message.Type)+": "+message.Text)
			p.mu.Unlock()
		}
	}()
	go p.agreeToLeave(chromedp.Events(ctx, page.JavascriptDialogOpening))
	p.Resize(1280, 900)
}

func (p *Page) agreeToLeave(dialogs iter.Seq2[page.EventJavascriptDialogOpening, error]) {
	for dialog, err := range dialogs {
		if err != nil {
			return
		}
		if dialog.Type == page.DialogTypeBeforeunload {
			p.askedToStay.Add(1)
			// If this fails, so does the step that is leaving.
			_, _ = chromedp.Call(p.Ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		}
	}
}

// AskedToStay counts how often the page has asked before it was left. The answer is always to leave.
func (p *Page) AskedToStay() int { return int(p.askedToStay.Load()) }

// Console returns what the page has logged or thrown.
func (p *Page) Console() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.console)
}

func (p *Page) must(err error) {
	p.T.Helper()
	if err != nil {
		p.T.Fatalf("%v\nconsole: %q", err, p.Console())
	}
}

// Do runs chromedp's own steps.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.T.Helper()
	ctx, stop := context.WithTimeout(p.Ctx, p.Patience)
	defer stop()
	p.must(chromedp.Do(ctx, steps...))
}

// Root is the folder of the checkout.
func Root() string { return root() }

// root is found once, as the benchmark changes its working directory.
var root = sync.OnceValue(func() string {
	dir, _ := os.Getwd()
	for ; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
})

// SiteDir is the built site: $MRJOIN_SITE, or dist/site.
func SiteDir() string { return cmp.Or(os.Getenv("MRJOIN_SITE"), filepath.Join(Root(), "dist", "site")) }

// Command is the built command: $MRJOIN, or dist/mrjoin.
func Command() string { return cmp.Or(os.Getenv("MRJOIN"), filepath.Join(Root(), "dist", "mrjoin")) }
