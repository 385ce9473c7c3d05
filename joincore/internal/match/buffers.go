package match

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/table"
)

// Buffers is the memory that a worker reuses from task to task.
type Buffers struct {
	Reader       table.Reader
	Stream       shuffle.Stream
	Parts, Aside shuffle.Writer
	Output       Output
	Records      [table.BatchSize]shuffle.Record
	// Lanes has a stream for each reducer, for the weave.
	Lanes []shuffle.Stream
}
