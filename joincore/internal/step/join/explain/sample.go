package explain

import (
	"hash/maphash"

	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
)

// Sample writes the cells of each different key of a bucket once, for the task's
// Share of the keys. A fixed hash picks them, so every run tries the same ones.
func Sample(t *task.Task, files *shuffle.Files, buffers *match.Buffers, result *task.Result) {
	out, stream := &buffers.Aside, &buffers.Stream
	out.Reset(files.Create(t.Out), 1, 0, files.Chunk)
	seed, written := maphash.MakeSeed(), map[uint64]bool{}
	var miss shuffle.Record
	for stream.Reset(files, t.Left, files.Chunk); stream.Next(&miss); {
		if float64(word.Hash(0, stream.Buf, int(miss.Key.Start), int(miss.Key.End))) >= t.Share*(1<<32) {
			continue
		}
		if hash := maphash.Bytes(seed, miss.KeyIn(stream.Buf)); !written[hash] {
			written[hash] = true
			out.Add(0, &shuffle.Record{Value: miss.Value}, stream.Buf)
		}
	}
	result.Segments = out.Finish()
}
