// Package local runs the engine on this machine: goroutines for workers, files
// for tables, and memory, then a temporary folder, for what lies between.
package local

import (
	"cmp"
	"runtime"

	"mrjoin/joincore/engine"
	_ "mrjoin/joincore/parquet" // The workers get the Parquet code.
	"mrjoin/joincore/storage"
	_ "mrjoin/joincore/workbook"      // It registers its codec.
	_ "mrjoin/joincore/workbook/into" // It registers its code.
	"mrjoin/joincore/worker"
)

// Machine is an engine with the inputs that have been opened for it.
type Machine struct {
	engine.Engine
	store *storage.Spill
	// tables numbers the inputs' blobs.
	tables int
}

// New returns a machine for jobs with a memory budget in bytes, or 0 for the default.
func New(memory int64) *Machine {
	memory = cmp.Or(memory, engine.DefaultMemory)
	store := storage.NewSpill(memory / 4)
	return &Machine{store: store, Engine: engine.Engine{Executor: worker.NewGoroutines(store), Store: store,
		Workers: runtime.GOMAXPROCS(0), Memory: memory, SharedMemory: true}}
}

// Close removes the temporary files.
func (m *Machine) Close() error { return m.store.Close() }
