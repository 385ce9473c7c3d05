package reduce

import (
	"cmp"
	"io"

	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
)

// Weave restores one split's order. Each reducer kept the order of its share,
// and the mapper's route says which reducer got each row, so nothing is compared.
func Weave(t *task.Task, files *shuffle.Files, buffers *match.Buffers, result *task.Result) error {
	reducers := t.Plan.Reducers
	if len(buffers.Lanes) != reducers {
		buffers.Lanes = make([]shuffle.Stream, reducers)
	}
	shares := make([][]shuffle.Segment, reducers)
	for _, segment := range t.Left {
		shares[segment.Part] = append(shares[segment.Part], segment)
	}
	for i := range buffers.Lanes {
		buffers.Lanes[i].Reset(files, shares[i], max(min(int(t.Plan.Memory/8)/reducers, files.Chunk), 1<<10))
	}
	out, route := &buffers.Output, &buffers.Stream
	out.Reset(files.Create(t.Out), files.Chunk, false)
	route.Reset(files, t.Right, files.Chunk)
	for route.Need(2) {
		steps := route.Buf[route.Pos:]
		steps = steps[:min(len(steps)&^1, 4096)]
		if !follow(steps, buffers.Lanes, out) {
			return cmp.Or(files.Err(), io.ErrUnexpectedEOF)
		}
		route.Pos += len(steps)
	}
	result.Part = out.Finish()
	return nil
}

// longRow is the size past which a lane must not keep the room for a row, as there may be a thousand lanes.
const longRow = 32 << 10

func follow(route []byte, lanes []shuffle.Stream, out *match.Output) bool {
	for step := 0; step < len(route); step += 2 {
		lane := &lanes[uint16(word.Load32(route, step))]
		for header := match.More; header&match.More != 0; {
			if !lane.Need(match.FrameSize) {
				return false
			}
			header = word.Load32(lane.Buf, lane.Pos)
			size := int(header &^ match.More)
			if !lane.Need(match.FrameSize + size) {
				return false
			}
			end := len(out.Buf)
			if end+size+word.Slack > cap(out.Buf) {
				out.Drain()
				out.Buf, end = word.Room(out.Buf, size), len(out.Buf)
			}
			word.Copy(out.Buf, end, lane.Buf, lane.Pos+match.FrameSize, size)
			out.Buf = out.Buf[:end+size]
			out.Rows += int64(min(size, 1))
			lane.Pos += match.FrameSize + size
			if size > longRow {
				lane.Shrink()
			}
		}
	}
	out.Drain()
	return true
}
