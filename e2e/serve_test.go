//go:build !wasm

package e2e

import (
	"bufio"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"

	"mrjoin/e2e/internal/browser"
)

// startServe runs `mrjoin serve`, and returns the address that it prints.
func startServe(t *testing.T, command, port string) (address *url.URL, stop func()) {
	t.Helper()
	serve := exec.CommandContext(t.Context(), command, "serve", "--port", port)
	serve.Dir = t.TempDir()
	said, err := serve.StderrPipe()
	noError(t, err)
	noError(t, serve.Start())
	line, err := bufio.NewReader(said).ReadString('\n')
	noError(t, err)
	address, err = url.Parse(regexp.MustCompile(`http://\S+`).FindString(line))
	noError(t, err)
	if address.Host == "" {
		t.Fatalf("serve says %q", line)
	}
	return address, func() {
		noError(t, serve.Process.Signal(os.Interrupt))
		noError(t, serve.Wait())
	}
}

// wantPortFree serves another project where mrjoin was, and expects to see it, with no service worker in between.
func wantPortFree(t *testing.T, p *browser.Page, hostAndPort string) {
	t.Helper()
	listener, err := net.Listen("tcp", hostAndPort)
	noError(t, err)
	project := &httptest.Server{Listener: listener, Config: &http.Server{Handler: content("text/html", "another project")}}
	project.Start()
	defer project.Close()
	p.Do(chromedp.Navigate(project.URL))
	wantIn(t, p.Text("body"), "another project")
	if browser.Eval[bool](p, "!!"+kept) {
		t.Error("a service worker controls the other project")
	}
}

func TestServeLeavesItsPortToOtherProjects(t *testing.T) {
	t.Parallel()
	address, stop := startServe(t, browser.Command(), "0")
	p := browser.Start(t)
	// A lesson writes its link into the address, so this one is spelt as the lesson would spell it.
	const rest = "?q=1#lesson=2&step=1&v=1"
	for _, page := range []string{"/", "/index.html"} {
		p.Open("http://" + address.Host + page + rest)
		wantIn(t, browser.Eval[string](p, "location.href"), address.String()+rest)
	}
	p.Until(kept)
	stop()
	p.Open(address.String())
	joinsAnExample(t, p)
	wantPortFree(t, p, address.Host)
}
