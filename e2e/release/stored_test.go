//go:build !wasm

package release

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/shell"
)

// Each stored format, where its samples are kept, and a commit that writes each version:
//
//   - Recipes, in testdata/recipes: 1 ed1aee9, 2 0257f86, 3 2ecc323, 4 4cc1f20, 5 311039b, 6 and 7 fa71f2b,
//     8 6791cc5, 9 9a135ed, 10 0e8ed48.
//   - Pairs files, in testdata/pairs: 1 4cc1f20.
//   - Lesson links, in app/internal/classroom/lesson/link_test.go: 1 ed1aee9, 2 393e8ac. 3 is an assignment or a hand-in.
//   - Assignments, hand-ins and kept work, in app/internal/classroom/testdata: 1 0e8ed48.

// recipe names NAME.json in testdata/recipes. The commit that saved it gave NAME.want.
type recipe struct {
	name   string
	tables []string
	// format is set if the recipe asks for another than CSV.
	format string
}

var similarRecipe = recipe{name: "v4", tables: []string{"bills.csv", "firms.csv"}}

var recipes = []recipe{
	// The chain is first, as loadTables finds its third place only on an empty page.
	{name: "v2-chain", tables: []string{"orders.csv", "customers.csv", "items.csv"}},
	{name: "v1", tables: []string{"staff.csv", "desks.txt"}, format: "tsv"},
	{name: "v2-folder", tables: []string{"months", "members.csv"}},
	{name: "v3-compare", tables: []string{"prices-may.csv", "prices-june.csv"}},
	{name: "v3-contains", tables: []string{"bank.csv", "ledger.csv"}},
	{name: "v3-nearest", tables: []string{"bank.csv", "ledger.csv"}},
	{name: "v3-ranges", tables: []string{"postage.csv", "postage.csv"}},
	{name: "v3-rules", tables: []string{"spelt.csv", "respelt.csv"}},
	similarRecipe,
	{name: "v5", tables: []string{"dump.tsv", "stock.json"}, format: "jsonl"},
	{name: "v6", tables: []string{"loads.csv", "limits.csv"}},
	{name: "v6-files", tables: []string{"months", "members.csv"}},
	{name: "v7", tables: []string{"quarter.csv", "customers.csv"}},
	{name: "v8", tables: []string{"orders.csv", "customers.csv"}},
	{name: "v9", tables: []string{"orders.csv", "customers.csv"}},
	{name: "v10", tables: []string{"bank.csv", "ledger.csv"}},
}

func (r recipe) path() string { return testdata("recipes", r.name+".json") }

// fragment is the recipe's link, as the page has made it in each of these versions.
func (r recipe) fragment(t *testing.T) string {
	t.Helper()
	var compact bytes.Buffer
	noError(t, json.Compact(&compact, []byte(contentOf(t, r.path()))))
	return "#recipe=" + base64.RawURLEncoding.EncodeToString(compact.Bytes())
}

func (r recipe) runCommand(t *testing.T, flags ...string) string {
	t.Helper()
	args := slices.Concat([]string{"join", "--recipe", r.path()}, r.tables, flags)
	return shell.Run(t, testdata("tables"), browser.Command(), args...)
}

func (r recipe) loadTables(p *browser.Page) {
	const leftZone = `[data-place="0"]`
	if left := r.tables[0]; filepath.Ext(left) == "" {
		// The file input takes no folder.
		p.Drop(leftZone, testdata("tables", left))
		p.WaitText(leftZone, left)
	} else {
		p.Choose(browser.ID("left-file"), testdata("tables", left))
	}
	p.Choose(browser.ID("right-file"), testdata("tables", r.tables[1]))
	for _, table := range r.tables[2:] {
		p.Press("Result + a table")
		p.Choose(browser.ID("right-file"), testdata("tables", table))
	}
}

func (r recipe) download(t *testing.T, p *browser.Page) string {
	t.Helper()
	p.Join()
	if r.format != "" {
		return contentOf(t, p.SaveAs(r.format))
	}
	return contentOf(t, p.Save("download"))
}

func TestRecipesOfEachVersionGiveTheSameRows(t *testing.T) {
	if stored := filesLike(t, testdata("recipes", "*.json")); len(stored) != len(recipes) {
		t.Errorf("%d recipes are stored, and %d are listed", len(stored), len(recipes))
	}
	// One page takes all recipes in turn, as starting it costs more than their joins.
	p := browser.Start(t)
	address := browser.Serve(t, browser.SiteDir(), "/").URL + "/"
	for _, r := range recipes {
		t.Run(r.name, func(t *testing.T) {
			want := contentOf(t, testdata("recipes", r.name+".want"))
			wantSame(t, "the command", r.runCommand(t), want)

			p.T = t
			p.Open(address + r.fragment(t))
			p.Until(`!location.hash.includes("recipe=")`) // The page clears a link that it has taken.
			r.loadTables(p)
			wantSame(t, "the link", r.download(t, p), want)

			p.Press("Forget the recipe")
			p.Until(`!document.body.textContent.includes("Forget the recipe")`)
			p.Choose(browser.ID("recipe-file"), r.path())
			p.WaitText("body", "Forget the recipe")
			wantSame(t, "the file in the page", r.download(t, p), want)
		})
	}
}

// A workbook's bytes may change, so its sheet of unmatched rows is read back.
func TestARecipeOfVersionSixPutsTheReportInAWorkbook(t *testing.T) {
	replay(t, copyOf(t, "tables", "workbook"), testdata("workbook.txt"))
}

// The file is what --candidates wrote, with one verdict changed and one added.
func TestAPairsFileOfVersionOneGivesTheSameRows(t *testing.T) {
	pairs, want := testdata("pairs", "v1.csv"), contentOf(t, testdata("pairs", "v1.want"))
	wantSame(t, "the command", similarRecipe.runCommand(t, "--pairs", pairs), want)

	p := browser.Start(t)
	p.Open(browser.Serve(t, browser.SiteDir(), "/").URL + "/" + similarRecipe.fragment(t))
	similarRecipe.loadTables(p)
	p.Press("Blank, repeated and unclear keys")
	p.UseFileDialog("Load pairs…", pairs)
	p.WaitText(browser.ID("steps"), "verdicts")
	wantSame(t, "the page", similarRecipe.download(t, p), want)
}
