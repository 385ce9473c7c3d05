//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"mrjoin/e2e/internal/browser"
)

const salesByCity = `def map(table, row):
    if table == "orders":
        emit(row["customer"], ("order", int(row["amount"])))
    else:
        emit(row["id"], ("city", row["city"]))

def reduce(key, values):
    for city in [cell for tag, cell in values if tag == "city"]:
        write(key, city, sum(cell for tag, cell in values if tag == "order"))
`

// marking times a class of 100, of whom 80 are right, 14 wrong, 3 loop and 3 flood.
func (b *bench) marking() {
	for _, orders := range []int{40, 4000} {
		p := browser.Start(b)
		p.OpenSite()
		p.DraftAssignment("Sales", "Add them up.", salesByCity, b.shopTables(orders)...)
		p.Click(browser.ID("assignment-make"))
		p.Click(browser.ID("assignment-mark"))
		handIns := b.handIns()
		began := time.Now()
		p.Patience = 10 * time.Minute
		p.Choose(browser.ID("marking-files"), handIns...)
		p.WaitText(browser.ID("marking-summary"), "80 passed, 20 failed.")
		b.note(fmt.Sprintf("Marking 100 hand-ins in the page, on %d rows", orders+orders/4), "%s", seconds(time.Since(began)))
	}
}

func (b *bench) writeText(name, text string) string {
	path := filepath.Join(b.dir, name)
	b.must(os.WriteFile(path, []byte(text), 0o666))
	return path
}

func (b *bench) shopTables(orders int) []string {
	left, right := []string{"order,customer,amount"}, []string{"id,city"}
	for i := range orders {
		left = append(left, fmt.Sprintf("o%d,c%d,%d", i, i*i%(orders/4), 5+i*37%90))
	}
	for i := range orders / 4 {
		right = append(right, fmt.Sprintf("c%d,town %d", i, i%7))
	}
	return []string{b.writeText("orders.csv", strings.Join(left, "\n")), b.writeText("customers.csv", strings.Join(right, "\n"))}
}

func (b *bench) handIns() (paths []string) {
	for i := range 100 {
		code := salesByCity
		switch {
		case i < 3:
			code += "    while True:\n        key = key\n"
		case i < 6:
			code += "    while True:\n        write(key, key, key)\n"
		case i < 20:
			code = strings.Replace(code, "sum(cell", "sum(1", 1)
		}
		name := fmt.Sprint("student ", i*37%100)
		file, _ := json.Marshal(map[string]any{"format": "mrjoin hand-in", "version": 1, "name": name, "code": code + "# " + name}) // It is plain data.
		paths = append(paths, b.writeText(name+".json", string(file)))
	}
	return paths
}
