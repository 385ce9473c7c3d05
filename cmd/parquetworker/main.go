//go:build js

// Command parquetworker is a Web Worker with the Parquet code, which the page loads on first need.
// It has the xlsx code too, as one task may look into a file of each kind.
package main

import (
	_ "mrjoin/joincore/parquet"
	_ "mrjoin/joincore/workbook"
	"mrjoin/web/inworker"
)

func main() { inworker.Serve() }
