//go:build !wasm

package e2e

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path"
	"path/filepath"
	"sync"
	"testing"

	"mrjoin/e2e/internal/browser"
)

// host is a static host whose site a test can replace, and whose answers it can spoil.
type host struct {
	*httptest.Server
	// endRequests also reaches a request that comes in while the host stops, on which a stalling answer would wait for ever.
	endRequests context.CancelFunc

	mu      sync.Mutex
	site    string
	answers map[string]http.HandlerFunc
}

func newHost(t *testing.T, site string) *host {
	t.Helper()
	serving, endRequests := context.WithCancel(context.Background())
	h := &host{endRequests: endRequests, site: site, answers: map[string]http.HandlerFunc{}}
	h.Server = httptest.NewUnstartedServer(h)
	h.Config.BaseContext = func(net.Listener) context.Context { return serving }
	h.Start()
	t.Cleanup(h.stop)
	return h
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	site, answer := h.site, h.answers[path.Base(r.URL.Path)]
	h.mu.Unlock()
	if answer != nil {
		answer(w, r)
		return
	}
	r.Header.Del("If-Modified-Since") // Two versions may be of the same second.
	http.FileServer(http.Dir(site)).ServeHTTP(w, r)
}

func (h *host) publish(site string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.site = site
}

// answer takes over the requests for a file, by its base name. nil gives them back.
func (h *host) answer(name string, with http.HandlerFunc) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.answers[name] = with
}

func (h *host) stop() {
	h.CloseClientConnections()
	h.endRequests()
	h.Close()
}

// content is an answer with status 200 that browsers may cache for good, as the docs advise for assets.
func content(mediaType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType)
		w.Header().Set("Cache-Control", "max-age=31536000, immutable")
		_, _ = io.WriteString(w, body)
	}
}

// indexPage is how some hosts answer a missing file.
func indexPage(t *testing.T) http.HandlerFunc {
	t.Helper()
	return content("text/html", contentOf(t, filepath.Join(browser.SiteDir(), "index.html")))
}
