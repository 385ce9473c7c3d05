//go:build js

// Command starlarkworker is a Web Worker that runs users' code and writes Spark jobs, which the page loads on first need.
package main

import (
	_ "mrjoin/joincore/spark"
	_ "mrjoin/joincore/starlark"
	"mrjoin/web/inworker"
)

func main() { inworker.Serve() }
