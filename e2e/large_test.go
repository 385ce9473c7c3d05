//go:build large && linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/workload"
)

// This needs about 40 GB of free disk in the temporary folder.
func TestLargeJoinInThePageStaysUnder2GB(t *testing.T) {
	w := workload.Workload{Name: "5 GB with 2 GB", LeftRows: 112_000_000, RightRows: 54_000_000}
	left, right := generate(t, w)
	p := browser.StartFull(t)
	p.OpenSite()
	p.Patience = 30 * time.Minute
	p.Load(left, right)
	var took time.Duration
	var download string
	peak := p.PeakMemory(func() { took, download = p.Join(), p.Save("download") })
	noError(t, w.Check(download))
	size := func(path string) float64 {
		info, err := os.Stat(path)
		noError(t, err)
		return float64(info.Size()) / 1e9
	}
	t.Logf("%.1f GB with %.1f GB gave %.1f GB in %s. Peak memory: %d MB for the page and its workers, %d MB for all of Chromium. %s",
		size(left), size(right), size(download), took.Round(time.Second), peak.Page>>20, peak.Browser>>20, p.TextIn(browser.HowItRan, browser.ID("plan")))
	if peak.Page > 2e9 {
		t.Error("the page and its workers took over 2 GB")
	}
}

func TestLargeJoinInTheCommandStaysUnder128MB(t *testing.T) {
	left, right := generate(t, workload.Big)
	out := filepath.Join(t.TempDir(), "out.csv")
	for _, flags := range [][]string{{"--order", "key"}, {"--reducers", "1"}, nil} {
		command := exec.Command(browser.Command(), append([]string{"join", left, right, "--on", "key", "--memory", "64MB", "-o", out}, flags...)...)
		noError(t, command.Run())
		peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
		if t.Logf("%q: %d MB", flags, peak); peak > 128 {
			t.Errorf("%q took over 128 MB", flags)
		}
	}
	noError(t, workload.Big.Check(out))
}
