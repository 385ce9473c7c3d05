//go:build !wasm

package e2e

import (
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
)

func gzipped(text string) string {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text) // A builder takes any write.
	_ = w.Close()
	return packed.String()
}

func inflated(t *testing.T, path string) string {
	t.Helper()
	reader, err := gzip.NewReader(strings.NewReader(contentOf(t, path)))
	noError(t, err)
	data, err := io.ReadAll(reader)
	noError(t, err)
	return string(data)
}

func withAWrongChecksum(t *testing.T, path string) string {
	t.Helper()
	const trailer = 8
	data := []byte(contentOf(t, path))
	data[len(data)-trailer]++
	return string(data)
}

// siteWithWorkerPatch returns a site whose workers first run some JavaScript.
func siteWithWorkerPatch(t *testing.T, patch string) string {
	t.Helper()
	dir := copyOfSite(t)
	script := asset(t, dir, "worker.js.gz")
	noError(t, writeFile(script, gzipped(patch+"\n"+inflated(t, script))))
	return dir
}

func TestWhateverAHostDoesWithGzippedFiles(t *testing.T) {
	t.Parallel()
	asItIs := func(path string) string { return contentOf(t, path) }
	for name, c := range map[string]struct {
		mediaType, encoding string
		body                func(path string) string
	}{
		"it gzips them again":       {"application/gzip", "gzip", func(path string) string { return gzipped(asItIs(path)) }},
		"it calls gzip an encoding": {"application/x-gzip", "gzip", asItIs},
		"it inflates them":          {"application/octet-stream", "", func(path string) string { return inflated(t, path) }},
		"it calls them web pages":   {"text/html", "", asItIs},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t, browser.SiteDir())
			for _, file := range []string{"mrjoin.wasm.gz", "worker.js.gz", "xlsx.wasm.gz"} {
				answer := content(c.mediaType, c.body(asset(t, browser.SiteDir(), file)))
				h.answer(file, func(w http.ResponseWriter, r *http.Request) {
					if c.encoding != "" {
						w.Header().Set("Content-Encoding", c.encoding)
					}
					answer(w, r)
				})
			}
			// The page keeps the first two files, and the service worker the third.
			p := openKept(t, h.URL)
			waitForCode(p, "xlsx.wasm", "assets-")
			h.stop()
			p.ClearCache()
			p.Open(h.URL)
			writesAWorkbook(t, p)
		})
	}
}
