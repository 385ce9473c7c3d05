//go:build linux

package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"

	"mrjoin/e2e/internal/browser"
)

// dataset is tables that can be written in any size.
type dataset struct {
	name string
	// write puts them in the working directory.
	write func(b *bench, rows int)
}

//go:embed shop.sql
var shopScript string

var (
	shop = dataset{"shop", func(b *bench, rows int) {
		b.timed("orders.csv", *duckCLI, "-c", fmt.Sprintf("SET VARIABLE orders = %d;\n%s", rows, shopScript))
	}}
	shopInExcel = dataset{"shop in Excel", func(b *bench, rows int) {
		shop.write(b, rows)
		b.timed("orders.xlsx", browser.Command(), "prepare", "orders.csv", "-o", "orders.xlsx")
	}}
	companies = dataset{"companies", func(b *bench, rows int) {
		written := b.writeNames(rows)
		b.must(os.Rename(written.left, "typed.csv"))
		b.must(os.Rename(written.right, "listed.csv"))
	}}
	persons = dataset{"people", func(b *bench, rows int) { b.must(os.Rename(b.writePeople(rows).path, "people.csv")) }}
)

// enter makes a dataset's folder the working directory, and writes the tables if they are not there.
func (b *bench) enter(data dataset, rows int) {
	dir := filepath.Join(b.dir, fmt.Sprint(data.name, " ", rows))
	_, missing := os.Stat(dir)
	b.must(os.MkdirAll(dir, 0o755))
	b.must(os.Chdir(dir))
	if missing != nil {
		data.write(b, rows)
	}
}
