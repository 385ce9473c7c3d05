//go:build !wasm

package browser

import (
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Content is something that Chromium's settings can forbid to all sites.
type Content string

// The values are Chromium's own names.
const (
	SiteData   Content = "cookies"
	JavaScript Content = "javascript"
)

// StartBlocking is StartFull with a profile whose user has blocked some content.
func StartBlocking(t T, content Content) *Page {
	t.Helper()
	profile := t.TempDir()
	if err := os.Mkdir(filepath.Join(profile, "Default"), 0o777); err != nil {
		t.Fatalf("%v", err)
	}
	const block = "2"
	preferences := `{"profile": {"default_content_setting_values": {"` + string(content) + `": ` + block + `}}}`
	if err := os.WriteFile(filepath.Join(profile, "Default", "Preferences"), []byte(preferences), 0o666); err != nil {
		t.Fatalf("%v", err)
	}
	p := StartFull(t, chromedp.UserDataDir(profile))
	p.Profile = profile
	return p
}

// Prepare runs JavaScript in every page that the tab opens from now on, before the page's own.
func (p *Page) Prepare(script string) {
	p.T.Helper()
	_, err := chromedp.Call(p.Ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	p.must(err)
}

// Visit goes to an address and, unlike Open, waits for nothing.
func (p *Page) Visit(address string) {
	p.T.Helper()
	_, err := chromedp.Call(p.Ctx, page.Navigate, page.NavigateParams{URL: address})
	p.must(err)
}

// Reload does what the browser's button does, and waits until the old page has gone.
func (p *Page) Reload() {
	p.T.Helper()
	p.Exec("window.beforeReload = true")
	_, err := chromedp.Call(p.Ctx, page.Reload, page.ReloadParams{})
	p.must(err)
	p.Until("!window.beforeReload")
}

// ClearCache empties the HTTP cache.
func (p *Page) ClearCache() {
	p.T.Helper()
	_, err := chromedp.Call(p.Ctx, network.ClearBrowserCache, cdp.Empty{})
	p.must(err)
}
