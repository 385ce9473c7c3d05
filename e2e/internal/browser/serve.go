//go:build !wasm

package browser

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
)

// Serve hosts a site as a plain static host would, under a path that starts and ends with "/".
func Serve(t T, dir, path string) *httptest.Server {
	t.Helper()
	if _, err := os.Stat(filepath.Join(dir, "index.html")); err != nil {
		t.Fatalf("the site is not built; run `make build` first: %v", err)
	}
	server := httptest.NewServer(http.StripPrefix(path[:len(path)-1], http.FileServer(http.Dir(dir))))
	t.Cleanup(server.Close)
	return server
}

// OpenSite serves the built site and opens it in a new browser. It also returns the site's address.
func OpenSite(t T) (*Page, string) {
	t.Helper()
	p := Start(t)
	return p, p.OpenSite()
}

// OpenSite serves the built site at an origin of its own, opens it, and returns its address.
func (p *Page) OpenSite() string {
	p.T.Helper()
	address := Serve(p.T, SiteDir(), "/").URL + "/"
	p.Open(address)
	return address
}
