// Package localsite serves the site on a port that other projects use at other times.
// A service worker outlives its server and answers for its whole folder, so the site has a folder of its own.
package localsite

import (
	"io/fs"
	"net/http"
	"net/url"
	"strings"
)

// Path is where the page is.
const Path = "/mrjoin/"

// Handler serves the site under Path, and sends visitors of the root there.
func Handler(site fs.FS) http.Handler {
	files := http.FileServerFS(site)
	routes := http.NewServeMux()
	routes.Handle(Path, http.StripPrefix(strings.TrimSuffix(Path, "/"), files))
	routes.HandleFunc("/{$}", redirectToPage)
	routes.HandleFunc("/index.html", redirectToPage)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The browser's cache must not answer for the port's next user either.
		w.Header().Set("Cache-Control", "no-cache")
		routes.ServeHTTP(w, r)
	})
}

func redirectToPage(w http.ResponseWriter, r *http.Request) {
	page := url.URL{Path: Path, RawQuery: r.URL.RawQuery}
	http.Redirect(w, r, page.String(), http.StatusFound)
}
