//go:build !wasm

package e2e

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"mrjoin/e2e/internal/browser"
)

func TestStagePlaysPicksAndSaves(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Click(browser.ID("lesson"))
	p.Wait(".stage-board")
	p.Exec(`document.querySelector(".stage-board").focus()`)
	for _, step := range []struct{ keys, sentence, read string }{
		{kb.ArrowRight + kb.ArrowRight + kb.ArrowRight, "Mapper 0 reads “jd,mike”", "2"},
		{kb.ArrowLeft, "Mapper 0 reads “jd,david”", "1"},
		{kb.End, "The result is 9 rows", "13"},
		{kb.Home, "employees.csv has 9 rows", "0"},
	} {
		p.Keys(step.keys)
		p.WaitText(browser.ID("stage-sentence"), step.sentence)
		if read := p.Text(browser.ID("MAP_INPUT_RECORDS")); read != step.read {
			t.Errorf("at %q the mappers have read %s rows, want %s", step.sentence, read, step.read)
		}
	}
	p.Keys(" ")
	p.WaitText(".internal mark", `emit(key, "a:" + rest)`)
	p.Keys(" ")
	p.Wait(browser.ID("stage-play") + `[aria-label="Play"]`)

	// Tab leads from the stage over the three buttons to the scrubber.
	p.Prefer(false, true)
	p.Keys("\t\t\t\t" + kb.End)
	p.WaitText(browser.ID("stage-sentence"), "The result is 9 rows")
	p.Click(`.chip[data-rows="2 10"]`)
	p.WaitText(".way-left", "4655 mod 3 = 2")
	p.WaitText(".way-right", "It meets 2 left rows")

	saved, err := os.ReadFile(p.Download(func() { p.Click(browser.ID("save-svg")) }))
	if err != nil || xml.Unmarshal(saved, new(struct{})) != nil || !strings.Contains(string(saved), "tb,mike,1800") || strings.Contains(string(saved), "var(") {
		t.Errorf("the saved picture cannot stand alone (%v): %.300s", err, saved)
	}

	p.Resize(1920, 1080)
	p.Click(browser.ID("full-screen"))
	p.Until(`document.fullscreenElement && parseFloat(getComputedStyle(document.querySelector(".stage-sentence")).fontSize) > 18`)
}

func TestStageFollowsARowOfALargeFile(t *testing.T) {
	t.Parallel()
	write := func(name, header string, rows int, row func(int) string) string {
		lines := []string{header}
		for i := 1; i <= rows; i++ {
			lines = append(lines, row(i))
		}
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o666); err != nil {
			t.Fatal(err)
		}
		return path
	}
	p, _ := browser.OpenSite(t)
	p.Choose(browser.ID("left-file"), write("orders.csv", "customer,order", 100_000, func(i int) string { return fmt.Sprintf("c%d,o%d", i%1000, i) }))
	p.Choose(browser.ID("right-file"), write("customers.csv", "customer,city", 900, func(i int) string { return fmt.Sprintf("c%d,city%d", i, i) }))
	p.Click(browser.ID("run"))
	p.Show(browser.HowItRan)
	p.Wait(browser.ID("at-scale"))
	wantIn(t, p.Text(browser.ID("ran")), "made 100,000 rows in", "Map-side join")

	follow := func(table, row string) {
		p.Set(".follow", "Table", table)
		p.Exec(`document.querySelector('[data-testid="follow-row"]').select()`)
		p.Keys(row + "\r")
	}
	follow("orders.csv", "87654")
	p.WaitText(".way-left", "Line 87,655 of orders.csv")
	p.WaitText(".way-left", "c654,o87654,city654")
	follow("The result", "99950")
	p.WaitText(".way-left", "c950,o99950")
	p.WaitText(".way-left", "No right row has its key")
	if findings := p.Audit(); len(findings) > 0 {
		t.Error(findings)
	}
	if shapes := browser.Eval[int](p, `document.querySelectorAll(".picture *").length`); shapes > 1000 {
		t.Errorf("the picture has %d elements", shapes)
	}
}
