//go:build !wasm

package e2e

import (
	"flag"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"mrjoin/e2e/internal/browser"
)

var takesPictures = flag.Bool("pictures", false, "write the guide's pictures anew")

// walkThrough is a section of the guide that has numbered steps.
type walkThrough struct {
	title, picture, result string
	steps                  []string
}

func walkThroughs(t *testing.T) (all []walkThrough) {
	t.Helper()
	for section := range strings.SplitSeq(contentOf(t, filepath.Join(browser.Root(), "docs", "guide.md")), "\n## ") {
		steps := regexp.MustCompile(`(?m)^\d+\. .*`).FindAllString(section, -1)
		if steps == nil {
			continue
		}
		title, _, _ := strings.Cut(section, "\n")
		picture := regexp.MustCompile(`\]\((images/.*)\)`).FindStringSubmatch(section)[1]
		result := regexp.MustCompile("(?s)```csv\n(.*?)```").FindStringSubmatch(section)[1]
		all = append(all, walkThrough{title, picture, result, steps})
	}
	return all
}

// A step starts with what to do. What it puts in quotes must then be on the page.
var (
	pressing = regexp.MustCompile(`^\d+\. Press \*\*(.*?)\*\*`)
	dropping = regexp.MustCompile("^\\d+\\. Drop `(.*?)` on \\*\\*(.*?)\\*\\*")
	quoting  = regexp.MustCompile(`"(.*?)"`)
)

func follow(t *testing.T, p *browser.Page, step string) {
	t.Helper()
	if press := pressing.FindStringSubmatch(step); press != nil {
		p.PressExactly(press[1])
	} else if drop := dropping.FindStringSubmatch(step); drop != nil {
		zone := `[...document.querySelectorAll(".zone")].find(zone => zone.querySelector("h2").innerText === ` + browser.Quote(drop[2]) + ")"
		p.Until(zone)
		p.Drop(browser.ID(browser.Eval[string](p, zone+".dataset.testid")), filepath.Join(browser.Root(), "docs", "examples", "guide", drop[1]))
	} else {
		t.Fatalf("%q says nothing to do", step)
	}
	for _, said := range quoting.FindAllStringSubmatch(step, -1) {
		p.WaitText("main", said[1])
	}
}

func TestEachWalkThroughGivesItsResultInEightClicks(t *testing.T) {
	t.Parallel()
	all := walkThroughs(t)
	for _, walk := range all {
		t.Run(walk.title, func(t *testing.T) {
			t.Parallel()
			p, _ := browser.OpenSite(t)
			if jobs := browser.Eval[int](p, `document.querySelectorAll(".goal").length`); jobs != len(all) || len(walk.steps) > 8 {
				t.Fatalf("%d jobs have %d walk-throughs, and this one has %d steps", jobs, len(all), len(walk.steps))
			}
			p.Resize(1180, 620)
			last := len(walk.steps) - 1
			for _, step := range walk.steps[:last] {
				follow(t, p, step)
			}
			if *takesPictures {
				p.Wait(".result:not(.outdated) .grid td")
				p.Exec("document.activeElement.blur()")
				p.Screenshot(filepath.Join(browser.Root(), "docs", walk.picture))
			}
			wantFile(t, p.Download(func() { follow(t, p, walk.steps[last]) }), walk.result)

			p.Press("Start afresh")
			follow(t, p, walk.steps[0])
			p.Press("Try an example")
			p.Join()
			wantFile(t, p.Save("download"), walk.result)
		})
	}
}

func TestOnAPhoneAJobOpensAtItsTop(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Resize(360, 640)
	p.Press("Match names")
	p.Press("Try an example")
	p.WaitText(browser.ID("goal"), "Payee")
	p.Until("scrollY === 0")
}

// shownInHelp is true once a heading stands at the top of the open manual.
func shownInHelp(heading string) string {
	return `document.querySelector("dialog.help[open] .help-pages").contains(document.activeElement) && document.activeElement.innerText === ` + browser.Quote(heading)
}

func TestHelpOpensAtAParagraphAndLeavesTheWorkAlone(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.Press("Totals")
	w.Click(".panel .help-mark")
	w.Until(shownInHelp("Totals"))
	w.Click(`.help-body nav a[href="#help/guide"]`)
	w.Until(shownInHelp("Guide"))
	w.Until(`[...document.querySelectorAll("article:not([hidden]) img")].filter(picture => picture.naturalWidth > 0).length === 6`)
	w.Click(`.help input[type="search"]`)
	w.Keys("vlookup")
	w.Click(".help-hits a")
	w.Until(shownInHelp("Look up columns (like VLOOKUP)"))
	for width, dark := range map[int64]bool{1280: false, 360: true} {
		w.Resize(width, 800)
		w.Prefer(dark, true)
		for _, finding := range w.Audit() {
			t.Errorf("%d px: %s", width, finding)
		}
	}
	w.Keys(kb.Escape)
	w.Until(`!document.querySelector("dialog.help[open]") && document.querySelector("dialog.panel[open] form") && location.hash === "#result"`)

	tab := w.inNewTab(w.address + "#help/values/currencies")
	tab.Until(shownInHelp("Currencies"))
	tab.Keys(kb.Escape)
	tab.Click(browser.ID("help"))
	tab.WaitText(browser.ID("manual"), "Currencies")
}
