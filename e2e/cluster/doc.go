//go:build !wasm

// Package cluster checks the built mrjoin against real Spark and Hadoop. Its
// tests are behind the build tag "cluster"; `make test-cluster` runs them.
package cluster
