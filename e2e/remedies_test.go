//go:build !wasm

package e2e

import (
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
)

func TestARemedyChangesOnlyItsOwnTableOfTwoWithOneName(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	// The open quote lies far past the preview, so it is the run that fails.
	unquoted := fileOf(t, "export.csv", "id,title\n"+strings.Repeat("1,Alien\n", 200_000)+"2,\"Weird Al\n")
	p.Load(fileOf(t, "export.csv", "id,w\n2,\"x,y\"\n"), unquoted)
	failsWith(t, p, "export.csv", "line 200002")
	p.Press("Read its quotes as text")
	p.WaitText(browser.ID("right-preview"), "quotes as text")
	p.Join()
	wantFile(t, p.Save("download"), "id,w,title\n2,\"x,y\",\"\"\"Weird Al\"\n")
}

func TestAButtonThatASwapHasOvertakenDoesNothing(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Load(fileOf(t, "export.csv", "id,title\n1,Alien\n2,\"Weird Al\n"), fileOf(t, "export.csv", "id,w\n2,\"x,y\"\n"))
	p.Wait(".remedies button")
	p.Exec(`['[data-testid="swap"]', ".remedies button"].map((selector) => document.querySelector(selector)).forEach((button) => button.click())`)
	p.WaitText(browser.ID("right-preview"), "Alien")
	p.Press("Read its quotes as text")
	p.Join()
	wantFile(t, p.Save("download"), "id,w,title\n2,\"x,y\",\"\"\"Weird Al\"\n")
}

func TestADuplicateKeyNameGetsTheCommandsMessage(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Choose(browser.ID("recipe-file"), fileOf(t, "recipe.json", `{"mrjoin_recipe": 1, "on": [{"left": "id", "right": "id"}]}`))
	p.Choose(browser.ID("left-file"), fileOf(t, "twice.csv", "id,id\n1,2\n"))
	p.Choose(browser.ID("right-file"), fileOf(t, "right.csv", "id,w\n1,x\n2,y\n"))
	p.WaitText(browser.ID("key-trouble"), `twice.csv: several columns are named "id". Name one by its position: 1 or 2.`)
	p.Set(browser.ID("key"), "Left", "id (column 2)")
	p.Join()
	wantFile(t, p.Save("download"), "id,id,w\n1,2,y\n")
}
