//go:build !wasm

// Command mrjoin joins two tables, and serves the page that does the same in a browser.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"mrjoin/cmd/internal/cli"
)

// version is set by the Makefile.
var version string

func main() {
	// Asking for SIGPIPE turns a closed pipe into an error, so that temporary files still go.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	status := cli.Run(ctx, os.Args[1:], cli.Host{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Site: site(), Version: version})
	stop()
	os.Exit(status)
}
