//go:build !wasm

package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/e2e/internal/browser"
)

func TestThePageShowsValuesAsTheirSheetDid(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	noError(t, book.SetSheetRow("Sheet1", "A1", &[]any{"sku", "revenue", "margin", "price", "since"}))
	noError(t, book.SetSheetRow("Sheet1", "A2", &[]any{"a", 0, 0.12549, 5, 45688}))
	noError(t, book.SetSheetRow("Sheet1", "A3", &[]any{"b", -3, 1, 1200.5, 45691}))
	noError(t, book.SetCellDefault("Sheet1", "B2", "11290.189999999999")) // As a float, excelize would cut it.
	for column, code := range map[string]string{"B": "#,##0.00", "C": "0.0%", "D": `#,##0.00\ "€"`, "E": "d mmm yyyy"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
		noError(t, err)
		noError(t, book.SetCellStyle("Sheet1", column+"2", column+"3", style))
	}
	path := filepath.Join(t.TempDir(), "sales.xlsx")
	noError(t, book.SaveAs(path))
	shown := []string{"11,290.19", "12.5%", "5.00 €", "31 Jan 2025"}

	p, _ := browser.OpenSite(t)
	p.Load(path, fileOf(t, "items.csv", "sku,item\na,kettle\nb,mug\n"))
	p.Show(browser.Tables)
	p.WaitText(browser.ID("left-preview"), "31 Jan 2025")
	wantIn(t, p.Text(browser.ID("left-preview")), shown...)
	p.Join()
	p.WaitText(browser.ID("grid"), "kettle")
	wantIn(t, p.Text(browser.ID("grid")), shown...)
	saved, err := os.ReadFile(p.Save("download"))
	noError(t, err)
	wantIn(t, string(saved), "a,11290.19,0.12549,5,2025-01-31,kettle")
}
