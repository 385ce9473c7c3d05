//go:build webkit

package e2e

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// miniBrowser finds WebKitGTK's browser, which is not on the path.
func miniBrowser(t *testing.T) string {
	t.Helper()
	for _, pattern := range []string{"/usr/lib/*/webkit*/MiniBrowser", "/usr/lib*/webkit*/MiniBrowser"} {
		if paths, _ := filepath.Glob(pattern); len(paths) > 0 {
			return paths[0]
		}
	}
	t.Fatal("WebKitGTK's MiniBrowser is not installed; `make test-webkit` installs it")
	return ""
}

// openInWebKit shows an address in a new profile with OPFS on, until the test ends. The context ends if the browser does.
func openInWebKit(t *testing.T, address string) context.Context {
	t.Helper()
	home := t.TempDir()
	command := exec.Command("xvfb-run", "--auto-servernum", miniBrowser(t), "--features=+StorageAPI,+FileSystem,+AccessHandle", address)
	command.Env = append(os.Environ(), "HOME="+home, "TMPDIR="+home, "XDG_DATA_HOME="+home, "XDG_CACHE_HOME="+home, "XDG_CONFIG_HOME="+home, "GDK_BACKEND=x11")
	command.Stdout = t.Output()
	command.Stderr = command.Stdout
	// xvfb-run passes no signal on, so its whole group is ended.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	noError(t, command.Start())
	running, ended := context.WithCancel(context.Background())
	go func() {
		_ = command.Wait() // It ends by a signal.
		ended()
	}()
	t.Cleanup(func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGTERM) // It may have ended already.
		<-running.Done()
	})
	return running
}

func TestWebKit(t *testing.T) {
	site := copyOfSite(t)
	index := filepath.Join(site, "index.html")
	noError(t, writeFile(index, strings.Replace(contentOf(t, index), "</head>", `<script defer src="/test/drive.js"></script></head>`, 1)))
	left, right := generate(t, medium)

	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir(site)))
	for name, path := range map[string]string{"drive.js": "webkit/drive.js", "left.csv": left, "right.csv": right} {
		routes.HandleFunc("/test/"+name, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) })
	}
	said := map[string]chan string{}
	for _, name := range []string{"Map-side", "Reduce-side", "outcome"} {
		bodies := make(chan string, 1)
		said[name] = bodies
		routes.HandleFunc("POST /test/said/"+name, func(_ http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body) // A part fails the checks below.
			bodies <- string(body)
		})
	}
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)

	running, stop := context.WithTimeout(openInWebKit(t, server.URL), 5*time.Minute)
	defer stop()
	select {
	case outcome := <-said["outcome"]:
		// The page makes its folder only where OPFS is on.
		if outcome != "joined, with 1 folder in OPFS" {
			t.Fatal(outcome)
		}
	case <-running.Done():
		t.Fatalf("WebKit ended or did not answer: %v", running.Err())
	}
	for _, strategy := range []string{"Map-side", "Reduce-side"} {
		noError(t, medium.Check(fileOf(t, "joined.csv", <-said[strategy])))
	}
}
