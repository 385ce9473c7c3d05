package join

import (
	"cmp"
	"io"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/word"
)

// woven is the rows that one split has given, as the reducers wrote them.
type woven struct {
	Reducers int
	// Rows are the split's framed rows, with their reducer for a partition.
	// Route lists the reducer of each of the split's rows, in 16 bits.
	Rows, Route []shuffle.Segment
}

type weaveArgs struct {
	woven
	Fused fused.Steps
}

func (a woven) Reads() []string { return shuffle.BlobsOf(a.Rows, a.Route) }

// weaveOp restores one split's order. Each reducer kept the order of its share,
// and the mapper's route says which reducer got each row, so nothing is compared.
var weaveOp = task.Define("weave", func(env *task.Env, args *weaveArgs, result *fused.Written) error {
	buffers := task.Cached[buffers](env.Own)
	if len(buffers.strands) != args.Reducers {
		buffers.strands = make([]shuffle.Stream, args.Reducers)
	}
	chunk := max(min(int(env.Memory/8)/args.Reducers, env.Chunk), 1<<10)
	for reducer, segments := range shuffle.ByPartition(args.Reducers, args.Rows) {
		buffers.strands[reducer].Reset(env.Files, segments, chunk)
	}
	out, route := buffers.openOutput(env, &args.Fused), &buffers.stream
	route.Reset(env.Files, args.Route, env.Chunk)
	for route.Need(2) {
		steps := route.Buf[route.Pos:]
		steps = steps[:min(len(steps)&^1, 4096)]
		if !follow(steps, buffers.strands, &buffers.output) {
			return cmp.Or(env.Err(), io.ErrUnexpectedEOF)
		}
		route.Pos += len(steps)
	}
	*result = buffers.closeOutput(out)
	return nil
})

// longRow is the size past which a strand must not keep the room for a row, as there may be a thousand strands.
const longRow = 32 << 10

func follow(route []byte, strands []shuffle.Stream, out *match.Output) bool {
	for step := followLoaded(route, 0, strands, out); step < len(route); step = followLoaded(route, step+2, strands, out) {
		if !takeRows(&strands[uint16(word.Load32(route, step))], out) {
			return false
		}
	}
	out.Drain()
	return true
}

// takeRows copies those that one input row has given.
func takeRows(strand *shuffle.Stream, out *match.Output) bool {
	for header := match.More; header&match.More != 0; {
		if !strand.Need(match.FrameSize) {
			return false
		}
		header = word.Load32(strand.Buf, strand.Pos)
		size := int(header &^ match.More)
		if !strand.Need(match.FrameSize + size) {
			return false
		}
		end := len(out.Buf)
		if end+size+word.Slack > cap(out.Buf) {
			out.Drain()
			out.Buf, end = word.Room(out.Buf, size), len(out.Buf)
		}
		word.Copy(out.Buf, end, strand.Buf, strand.Pos+match.FrameSize, size)
		out.Buf = out.Buf[:end+size]
		out.Rows += int64(min(size, 1))
		strand.Pos += match.FrameSize + size
		if size > longRow {
			strand.Shrink()
		}
	}
	return true
}

// followLoaded is the fast path: single short rows that are loaded and have room. It returns the first step that needs more.
func followLoaded(route []byte, step int, strands []shuffle.Stream, out *match.Output) int {
	buf, end, rows := out.Buf, len(out.Buf), 0
	for ; step < len(route); step += 2 {
		strand := &strands[uint16(word.Load32(route, step))]
		from := strand.Pos + match.FrameSize
		if from > len(strand.Buf) {
			break
		}
		header := word.Load32(strand.Buf, strand.Pos)
		size := int(header)
		if header > longRow || from+size > len(strand.Buf) || end+size+word.Slack > cap(buf) {
			break
		}
		word.Copy(buf, end, strand.Buf, from, size)
		strand.Pos, end, rows = from+size, end+size, rows+min(size, 1)
	}
	out.Buf, out.Rows = buf[:end], out.Rows+int64(rows)
	return step
}
