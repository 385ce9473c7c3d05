//go:build !wasm

package browser

import (
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
)

// Memory is resident memory in bytes. It is read from /proc, so it needs Linux.
type Memory struct {
	// Page is the largest renderer, which holds the page and its workers. Browser is all processes.
	Page, Browser int64
}

// Memory measures the browser now.
func (p *Page) Memory() Memory {
	p.T.Helper()
	return measure(p.processes())
}

func (p *Page) processes() []*systeminfo.ProcessInfo {
	p.T.Helper()
	info, err := chromedp.CallBrowser(p.Ctx, systeminfo.GetProcessInfo, cdp.Empty{})
	p.must(err)
	if measure(info.ProcessInfo).Page == 0 {
		p.T.Fatalf("memory cannot be measured without Linux's /proc")
	}
	return info.ProcessInfo
}

func measure(processes []*systeminfo.ProcessInfo) (memory Memory) {
	for _, process := range processes {
		status, _ := os.ReadFile("/proc/" + strconv.FormatInt(process.ID, 10) + "/status")
		_, rest, _ := strings.Cut(string(status), "VmRSS:")
		kilobytes, _ := strconv.ParseInt(strings.Fields(rest + " 0")[0], 10, 64)
		memory.Browser += kilobytes << 10
		if process.Type == "renderer" {
			memory.Page = max(memory.Page, kilobytes<<10)
		}
	}
	return memory
}

// PeakMemory samples the memory while work runs.
func (p *Page) PeakMemory(work func()) Memory {
	p.T.Helper()
	processes, done, peaks := p.processes(), make(chan struct{}), make(chan Memory, 1)
	go func() {
		var peak Memory
		for {
			now := measure(processes)
			peak = Memory{max(peak.Page, now.Page), max(peak.Browser, now.Browser)}
			select {
			case <-done:
				peaks <- peak
				return
			case <-time.After(100 * time.Millisecond):
			}
		}
	}()
	func() {
		defer close(done)
		work()
	}()
	return <-peaks
}
