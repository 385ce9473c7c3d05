//go:build js

// Command xlsxworker is a Web Worker with the xlsx code, which the page loads on first need.
package main

import (
	_ "mrjoin/joincore/workbook"
	_ "mrjoin/joincore/workbook/into"
	"mrjoin/web/inworker"
)

func main() { inworker.Serve() }
