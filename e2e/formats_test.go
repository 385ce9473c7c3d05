//go:build !wasm

package e2e

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"mrjoin/e2e/internal/browser"
)

type order struct {
	Order    int64   `parquet:"order"`
	Customer string  `parquet:"customer"`
	Amount   float64 `parquet:"amount"`
}

var typedOrders = []order{{1, "c1", 10.5}, {2, "c9", 200}, {3, "c2", 0.1}}

const customersJSON = `[{"customer": "c1", "address": {"city": "Ulm"}}, {"customer": "c2", "address": {"city": ""}}]`

func (w *workbench) parquet(name string, orders []order) {
	w.t.Helper()
	noError(w.t, parquet.WriteFile(w.path(name), orders))
}

// zip packs some of the workbench's files.
func (w *workbench) zip(name string, members ...string) {
	w.t.Helper()
	file, err := os.Create(w.path(name))
	noError(w.t, err)
	archive := zip.NewWriter(file)
	for _, member := range members {
		inside, err := archive.Create(member)
		noError(w.t, err)
		_, err = io.WriteString(inside, contentOf(w.t, w.path(member)))
		noError(w.t, err)
	}
	noError(w.t, cmp.Or(archive.Close(), file.Close()))
}

func TestParquetAndJSONJoinOffline(t *testing.T) {
	t.Parallel()
	w := openOffline(t, "parquet.wasm", map[string]string{"customers.json": customersJSON})
	w.parquet("orders.parquet", typedOrders)
	w.Drop(browser.ID("left-zone"), w.path("orders.parquet"))
	w.WaitText(browser.ID("left-zone"), "Read as: Parquet")
	w.Drop(browser.ID("right-zone"), w.path("customers.json"))
	w.Join()
	w.wantGrid("order,customer,amount,address.city\n1,c1,10.5,Ulm\n2,c9,200,\n3,c2,0.1,\n")

	type joined struct {
		order
		City *string `parquet:"address.city"`
	}
	saved := w.SaveAs("parquet")
	got, err := parquet.ReadFile[joined](saved)
	if want := []joined{{typedOrders[0], new("Ulm")}, {typedOrders[1], nil}, {typedOrders[2], new("")}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	// That reader would also take a number from a string.
	file := contentOf(t, saved)
	opened, err := parquet.OpenFile(strings.NewReader(file), int64(len(file)))
	noError(t, err)
	wantIn(t, opened.Schema().String(), "int64 order", "double amount", "address.city (STRING)")
	wantIn(t, contentOf(t, w.SaveAs("jsonl")), `{"order":2,"customer":"c9","amount":200,"address.city":null}`)
}

func TestARecipeIsKnownAmongTablesOfJSON(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"customers.json": customersJSON, "a.json": `{"mrjoin_recipe": 1, "how": "inner", "on": [{"left": "who", "right": "customer"}]}`,
		"bills.json": `{"who": "c1"}` + "\n" + `{"who": "c9"}`})
	w.dropAnywhere("bills.json", "a.json", "customers.json")
	w.joinsTo("who,address.city\nc1,Ulm\n")
}

func TestAColumnThatComesLateInJSONCanBeChosen(t *testing.T) {
	t.Parallel()
	events := linesOfTable(`{"n": -1}`, 60_000, func(i int) string { return fmt.Sprintf(`{"n": %d}`, i) }) + `{"n": 0, "late": "c1"}`
	w := openWorkbench(t, map[string]string{"events.jsonl": events, "customers.json": customersJSON,
		"recipe.json": `{"mrjoin_recipe": 1, "how": "inner", "on": [{"left": "late", "right": "customer"}]}`})
	w.dropAnywhere("recipe.json", "events.jsonl", "customers.json")
	w.WaitText(browser.ID("left-zone"), "late")
	w.joinsTo("n,late,address.city\n0,c1,Ulm\n")
}

func TestOneOfTheTablesInAZipFileOrAnObjectIsChosen(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, smallShop)
	w.zip("shop.zip", "customers.csv", "orders.csv")
	noError(t, writeFile(w.path("all.json"), `{"staff": [{"person": "Ann"}], "customers": `+customersJSON+`}`))
	w.put("left", "shop.zip")
	w.WaitText(browser.ID("left-zone"), "have different columns")
	w.Set(browser.ID("left-zone"), "File", "orders.csv")
	w.put("right", "all.json")
	w.WaitText(browser.ID("right-zone"), "several arrays")
	w.Set(browser.ID("right-zone"), "Array", "customers")
	w.Join()
	w.wantFromCommand("shop-joined.csv", "order,customer,sku,amount,address.city\n1,c1,p1,10.50,Ulm\n2,c2,p2,200,\n3,c9,p1,35,\n4,c1,p2,7,Ulm\n5,c3,p3,99.25,\n")
}

func TestADumpIsReadWithItsEscapesOnRequest(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"dump.tsv": "customer\tnote\nc1\ta\\tb\nc2\t\\N\n", "customers.json": customersJSON})
	w.load("dump.tsv", "customers.json")
	w.Press("Read its escapes")
	w.wantSteps("Read dump.tsv with backslash escapes")
	w.joinsTo("customer,note,address.city\nc1,a\tb,Ulm\nc2,,\n")
}
