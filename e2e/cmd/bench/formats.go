//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/workload"
)

// inFormats saves both tables as Parquet, with DuckDB's settings and their natural types, and as JSON lines.
func (b *bench) inFormats(t tables) (parquet, jsonl tables) {
	parquet, jsonl = t, t
	none := filepath.Join(b.dir, "none.csv")
	b.must(os.WriteFile(none, []byte("key\n"), 0o600))
	convert := func(csv, types string) (parquet, jsonl string) {
		parquet, jsonl = csv+".parquet", csv+".jsonl"
		b.timed(parquet, *duckCLI, "-c", fmt.Sprintf("COPY (FROM read_csv('%s', types={%s})) TO '%s'", csv, types, parquet))
		// DuckDB's JSON would drop the zero of 10.50.
		b.timed(jsonl, browser.Command(), "join", parquet, none, "--on", "key", "-o", jsonl)
		return parquet, jsonl
	}
	parquet.left, jsonl.left = convert(t.left, "'amount': 'DECIMAL(9,2)'")
	parquet.right, jsonl.right = convert(t.right, "'account': 'BIGINT'")
	return parquet, jsonl
}

func (b *bench) scaleFormats() {
	for _, factor := range []float64{1, 10} {
		parquet, jsonl := b.inFormats(b.generate(workload.Lookup.Scaled(factor)))
		b.peakInPage(fmt.Sprintf("%g× Parquet", factor), parquet)
		b.peakInPage(fmt.Sprintf("%g× JSON lines", factor), jsonl)
	}
}
