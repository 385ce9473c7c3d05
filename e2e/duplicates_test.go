//go:build !wasm

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"mrjoin/e2e/internal/browser"
)

const contactList = `id,name,street,town,updated
c1,Katherine Whitfield,12 Mill Lane,Ely,2024-03-01
c2,Omar Haddad,7 Harbour Road,Dover,2024-01-15
c3,Katherine Whitfeld,12 Mill Lane,Ely,2025-06-30
c4,Priya Raman,3 Castle Street,York,2023-11-02
c5,Omar Haddad,7 Harbour Road,Dover,2023-02-20
c6,Katherine Whitfield,12 Mill Ln,Ely,2022-08-09
c7,Jonas Berg,41 Station Road,Hull,2024-05-05
c8,Greta Berg,41 Station Road,Hull,2024-05-06
`

func TestFromOneListThroughItsDuplicatesToACleanOne(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"contacts.csv": contactList})
	w.dropAnywhere("contacts.csv")
	w.Wait(browser.ID("download"))
	w.Press("Find duplicates")
	w.submit()
	w.waitView("Review")
	w.wantGroups("1", "1", "1", "0")
	w.WaitText(browser.ID("group-in-hand"), "2024-05-06")
	w.waitEqual(w.textsOf(".group-rows mark"), []string{"Jonas", "Greta"})
	if faults := w.Audit(); len(faults) > 0 {
		t.Errorf("the review has faults: %q", faults)
	}

	w.Keys("y")
	w.wantGroups("0", "1", "1", "1")
	w.Keys("un" + kb.ArrowRight)
	w.wantGroups("0", "1", "1", "1")
	w.WaitText(browser.ID("group-in-hand"), "Whitfeld")
	w.waitEqual(w.textsOf(`.group-rows [data-differs="true"]`), []string{"Katherine Whitfield", "Katherine Whitfeld", "12 Mill Ln"})
	w.Keys("3")
	w.WaitText(browser.ID("group-in-hand"), "Kept apart by a verdict")
	w.selectIn(browser.ID("keeping"), "The newest by updated")
	w.WaitText(browser.ID("steps"), `Sort by "updated"`)

	wantFile(t, w.Download(func() { w.Press("Save the map") }), `row,id,kept_row,kept_id
1,c1,3,c3
2,c2,2,c2
3,c3,3,c3
4,c4,4,c4
5,c5,2,c2
6,c6,6,c6
7,c7,7,c7
8,c8,8,c8
`)
	noError(t, os.Rename(w.Download(func() { w.Press("Save the pairs") }), w.path("pairs.csv")))
	w.Press("See the result")
	w.wantResult(`id,name,street,town,updated
c2,Omar Haddad,7 Harbour Road,Dover,2024-01-15
c3,Katherine Whitfeld,12 Mill Lane,Ely,2025-06-30
c4,Priya Raman,3 Castle Street,York,2023-11-02
c6,Katherine Whitfield,12 Mill Ln,Ely,2022-08-09
c7,Jonas Berg,41 Station Road,Hull,2024-05-05
c8,Greta Berg,41 Station Road,Hull,2024-05-06
`)
	w.show("Do this again")
	downloadAsTheCommandWrites(t, w.Page, w.dir, "contacts-prepared.csv")
}

func TestTheReviewWarnsThatTheNewestWasPickedByText(t *testing.T) {
	t.Parallel()
	contacts := contactList + strings.Repeat("c9,Ida Wolff,9 Weir Walk,Bath,2024-07-01\n", 200) + "c10,Omar Haddad,7 Harbour Road,Dover,never\n"
	w := openWorkbench(t, map[string]string{"contacts.csv": contacts})
	w.dropAnywhere("contacts.csv")
	w.Wait(browser.ID("download"))
	w.Press("Find duplicates")
	w.submit()
	w.waitView("Review")
	w.selectIn(browser.ID("keeping"), "The newest by updated")
	w.WaitText(browser.ID("review-notices"), `"never"`)
	w.Click(browser.ID("review-notices") + " button")
	w.waitGone(browser.ID("review-notices") + " .warn")
	wantIn(t, contentOf(t, w.Download(func() { w.Press("Save the map") })), "c10,2,c2\n")
}
