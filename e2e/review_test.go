//go:build !wasm

package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"mrjoin/e2e/internal/browser"
)

const (
	mayBills = `bill,payee,amount
1,Borealis Shiping GmbH,120
2,Delta Foods,75
3,Delta Foods,31
4,Big Blue,980
5,Cedar & Pine Joinery,260
6,"Whitfield, K.",18
7,Everest Outdoor,44
8,ACME TRADING LTD,12
`
	firms = `firm,town,account
Acme Trading Limited,Leeds,A1
Borealis Shipping GmbH,Kiel,A2
Cedar & Pine Joinery,York,A3
Delta Foods North,Hull,A4
Delta Foods South,Dover,A5
International Machines,Bath,A6
Katherine Whitfield,Ely,A7
Everest Outdoor Supplies,Perth,A8
`
)

// reviewFromTheHint expects the bills and the firms.
func (w *workbench) reviewFromTheHint() {
	w.t.Helper()
	w.relate(line("1"), "payee", "is equal to", "firm")
	w.Join()
	w.WaitText(browser.ID("near-miss"), "A similar right key is the likely partner of about")
	w.Press("Match and review them")
	w.waitView("Review")
	w.Wait(browser.ID("review-keys"))
}

func (w *workbench) searchPartner(text string) {
	w.t.Helper()
	w.strike("s", "s")
	w.Keys(text)
}

func (w *workbench) wantGroups(counts ...string) {
	w.t.Helper()
	w.waitEqual(w.textsOf(browser.ID("groups")+" strong"), counts)
}

func TestFromTheHintThroughAReviewByKeyboardToNextMonth(t *testing.T) {
	t.Parallel()
	w := droppedTogether(t, "may.csv", mayBills, "firms.csv", firms)
	w.reviewFromTheHint()
	w.wantGroups("1", "4", "1", "0")
	w.WaitText(browser.ID("key-in-hand"), "town Dover")
	w.waitEqual(w.textsOf(".candidate mark")+".slice(0, 2)", []string{"South", "North"})

	w.Keys("2")
	w.WaitText(browser.ID("judged"), `"Delta Foods" is "Delta Foods North".`)
	w.Keys("u1" + kb.ArrowRight)
	w.wantGroups("0", "4", "1", "1")
	w.Click(w.named("Find a left key"))
	w.Keys("everest")
	w.wantGroups("0", "1", "0", "0")
	w.Keys(strings.Repeat(kb.Backspace, len("everest")) + kb.Tab + kb.ArrowDown + kb.ArrowDown)
	w.WaitText(".sought", "Everest Outdoor")
	w.Keys("n" + kb.PageUp)
	w.WaitText(".sought", "Borealis")
	w.Keys("y" + kb.ArrowRight)
	w.WaitText(".sought", "Big Blue")
	w.searchPartner("bath")
	w.WaitText(browser.ID("hits"), "International Machines")
	w.Keys(kb.Enter)
	w.wantGroups("0", "2", "0", "4")

	w.show("Result")
	w.WaitText(browser.ID("report"), "by similarity2by a verdict4")
	w.waitEqual(w.textsOf(".grid .similar .number")+".length", 2)
	const result = `bill,payee,amount,firm,town,account,match_score
1,Borealis Shiping GmbH,120,Borealis Shipping GmbH,Kiel,A2,1
2,Delta Foods,75,Delta Foods South,Dover,A5,1
3,Delta Foods,31,Delta Foods South,Dover,A5,1
4,Big Blue,980,International Machines,Bath,A6,1
5,Cedar & Pine Joinery,260,Cedar & Pine Joinery,York,A3,1
6,"Whitfield, K.",18,Katherine Whitfield,Ely,A7,SCORE
7,Everest Outdoor,44,,,,
8,ACME TRADING LTD,12,Acme Trading Limited,Leeds,A1,SCORE
`
	w.show("Do this again")
	pairs := w.Download(func() { w.Press("Save the pairs") })
	if err := os.Rename(pairs, w.path("pairs.csv")); err != nil {
		t.Fatal(err)
	}
	downloaded, err := os.ReadFile(downloadAsTheCommandWrites(t, w.Page, w.dir, "may-joined.csv"))
	if got := regexp.MustCompile(`0\.[6-9]\d*`).ReplaceAllString(string(downloaded), "SCORE"); got != result {
		t.Fatalf("got %s: %v", downloaded, err)
	}

	june := openWorkbench(t, map[string]string{"june.csv": "bill,payee\n9,Big Blue\n10,Delta Foods\n11,Everest Outdoor\n12,Cedar and Pine Joinry\n"})
	june.Drop("main", june.path("june.csv"), w.path("firms.csv"))
	june.WaitText(browser.ID("right-preview"), "Leeds")
	june.relate(line("1"), "payee", "is similar to", "firm")
	june.show("Review")
	june.UseFileDialog("Load pairs…", w.path("pairs.csv"))
	june.wantGroups("0", "1", "0", "3")
	june.Press("Sure")
	june.Press("Accept all 1")
	june.Press("See the result")
	june.wantResult(`bill,payee,firm,town,account,match_score
9,Big Blue,International Machines,Bath,A6,1
10,Delta Foods,Delta Foods South,Dover,A5,1
11,Everest Outdoor,,,,
12,Cedar and Pine Joinry,Cedar & Pine Joinery,York,A3,1
`)
}

func TestAReviewFollowsTheConfidenceBackAndAReload(t *testing.T) {
	t.Parallel()
	w := droppedTogether(t, "may.csv", mayBills, "firms.csv", firms)
	w.reviewFromTheHint()
	w.Keys("2")
	w.Exec(`(e => { e.value = 100; e.dispatchEvent(new Event("input")) })(document.querySelector('[data-testid="confidence"]'))`)
	w.wantGroups("4", "0", "1", "1")
	w.Set("main", "Sure from", "100")
	w.WaitText(browser.ID("steps"), "Take similar keys from a score of 1")
	w.show("Result")
	w.WaitText(browser.ID("report"), "by similarity0by a verdict2")
	w.Exec("history.back()")
	w.waitView("Review")
	w.wantGroups("4", "0", "1", "1")

	w.reload()
	w.dropAnywhere("may.csv", "firms.csv")
	w.show("Review")
	w.wantGroups("4", "0", "1", "1")
}

func TestADoubleClickGivesOneVerdictWhichUTakesBackAfterTheSlider(t *testing.T) {
	t.Parallel()
	w := droppedTogether(t, "may.csv", mayBills, "firms.csv", firms)
	w.reviewFromTheHint()
	w.Press("Sure")
	w.WaitText(".sought", "Borealis")
	w.doubleClick(browser.ID("key-in-hand") + " .primary")
	w.wantGroups("1", "3", "1", "1")
	w.Exec(`document.querySelector('[data-testid="confidence"]').focus()`)
	w.Keys(kb.End)
	w.wantGroups("4", "0", "1", "1")
	w.Keys("u")
	w.wantGroups("5", "0", "1", "0")
	w.WaitText(browser.ID("steps"), "Take similar keys from a score of 1")
}

func TestAReviewTakesUpVerdictsOfAnotherHeaderAndOfAPartnerThatHasGone(t *testing.T) {
	t.Parallel()
	w := droppedTogether(t, "may.csv", mayBills, "firms.csv", firms)
	w.reviewFromTheHint()
	noError(t, os.WriteFile(w.path("pairs.csv"), []byte("left.vendor,right.firm,verdict\nBig Blue,Blue Holdings,yes\n"), 0o600))
	w.UseFileDialog("Load pairs…", w.path("pairs.csv"))
	w.WaitText(browser.ID("review-notices"), "Apply them to payee ≈ firm")
	w.Click(browser.ID("review-notices") + " button")
	w.wantGroups("2", "4", "0", "0")
	w.Click(".key-line:last-child")
	w.WaitText(browser.ID("key-in-hand"), `You accepted "Blue Holdings", which is not in the right table now.`)
	w.Keys("n")
	w.wantGroups("1", "4", "0", "1")
}
