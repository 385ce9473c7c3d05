//go:build !wasm

package e2e

import (
	"context"
	"path/filepath"
	"slices"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"mrjoin/e2e/internal/browser"
)

// downloads returns the contents of the files that trigger saves, sorted.
func (w *workbench) downloads(count int, trigger func()) (contents []string) {
	w.t.Helper()
	ctx, stop := context.WithTimeout(w.Ctx, w.Patience)
	defer stop()
	events := chromedp.BrowserEvents(ctx, cdpbrowser.DownloadProgress)
	folder := filepath.Dir(w.Download(trigger))
	for event, err := range events {
		noError(w.t, err)
		if event.State == "completed" {
			contents = append(contents, contentOf(w.t, filepath.Join(folder, event.GUID)))
		}
		if len(contents) == count {
			break
		}
	}
	slices.Sort(contents)
	return contents
}

func TestClicksWhileAFileIsBeingWrittenAreDoneOrVisiblyWait(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"left.csv": "id,v\n1,a\n2,b\n", "right.csv": "id,w\n1,x\n"})
	w.load("left.csv", "right.csv")
	w.Exec("window.held = []")
	interceptTasks(w.Page, `(op, worker, send) => window.holding ? held.push(send) : send()`)
	// With a hidden column, even a CSV file has to be written anew.
	w.fromMenu("v", "Hide")
	w.wantGrid("id,w\n1,x\n2,\n")

	w.Exec("window.holding = true")
	w.Press("Save as")
	w.Click(browser.ID("download-tsv"))
	w.WaitText(".doing", "Writing left-joined.tsv")
	w.Click(browser.ID("download"))
	w.WaitText(".doing", "Writing left-joined.tsv and left-joined.csv")
	w.show("How it ran")
	w.Wait("#how-it-ran svg")
	w.clickNamed("Unmatched left: 1")
	w.WaitText("#result", "Finding the rows…")

	got := w.downloads(2, func() { w.Exec("holding = false; held.forEach((send) => send())") })
	if want := []string{"id\tw\n1\tx\n2\t\n", "id,w\n1,x\n2,\n"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	w.wantGrid("id,reason\n2," + notIn("2", "right.csv") + "\n")
	w.waitGone(browser.ID("cancel"))
}
