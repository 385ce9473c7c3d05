package match

import (
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/shuffle"
)

// Buffers is the memory that a worker reuses from task to task.
type Buffers struct {
	Reader       scan.Reader
	Stream       shuffle.Stream
	Parts, Aside shuffle.Writer
	Output       Output
	Records      [scan.BatchSize]shuffle.Record
	// Lanes has a stream for each reducer, for the weave.
	Lanes []shuffle.Stream
}
