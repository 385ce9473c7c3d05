package parquetfile

import (
	"cmp"
	"encoding/json"
	"fmt"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
)

// Pieces writes a sheet whose header has a different name for each column.
var Pieces = codec.Pieces{Begin: begin, Write: writePiece, End: writeFooter}

func begin(env *task.Env, sheet *codec.Sheet) (outline codec.Outline, err error) {
	types, lost, err := settleTypes(sheet, env.Files, env.Reader)
	if err != nil {
		return outline, err
	}
	if lost != nil {
		outline.Warnings = []string{fmt.Sprintf("These columns were written as strings, as not all their cells fit the type that they had in Parquet: %s.", human.List(lost))}
	}
	out := env.Create(env.Out)
	out.Put([]byte(magic))
	outline.Start = codec.Piece{Blob: out.Name, Size: out.Size}
	outline.IsWide = countLeaves(types) > wideFrom
	outline.Columns, err = json.Marshal(types)
	return outline, err
}

func countLeaves(types []dataType) (leaves int) {
	for i := range types {
		leaves += max(countLeaves(types[i].Fields), 1)
	}
	return leaves
}

// groupWriter makes row groups of a sheet's rows.
type groupWriter interface {
	// add takes plain rows, and may overwrite them.
	add(buf []byte, rows []scan.Row) error
	// endGroup writes the rows since the last call, if there are any.
	endGroup() error
}

func writePiece(env *task.Env, sheet *codec.Sheet, columns json.RawMessage) (codec.Piece, error) {
	p := &piece{sheet: sheet, out: env.Create(env.Out), notes: env.Create(env.Scratch), encoder: task.Cached[encoder](env.Own)}
	if err := json.Unmarshal(columns, &p.types); err != nil {
		return codec.Piece{}, err
	}
	// A footer grows with each row group, so those have a size that does not follow the budget all the way down.
	const leastRoom, mostRoom = 8 << 20, 128 << 20
	p.room = int(min(max(env.Memory/3, leastRoom), mostRoom))
	w := p.newWriter()
	err := sheet.EachBatch(env.Files, env.Reader, func() error { return w.add(env.Reader.Buf, env.Reader.Rows) })
	if err == nil {
		err = w.endGroup()
	}
	written := codec.Piece{Blob: p.out.Name, Size: p.out.Size}
	if p.notes.Size > 0 {
		written.Notes = p.notes.Name
	}
	return written, cmp.Or(env.Err(), err)
}
