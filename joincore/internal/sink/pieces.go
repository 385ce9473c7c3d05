package sink

import (
	"encoding/json"

	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// InPieces writes a sheet with these parts in a format whose codec has Pieces. It returns the blobs of the file.
func InPieces(r *task.Runner, f *format.Format, sheet codec.Sheet, parts []table.Part) (blobs, warnings []string, err error) {
	defer r.Remove(task.Temporary)
	label := task.Named(report.Export, "export")
	var outline codec.Outline
	if err := r.Run(beginOp.Call(label, task.Rows, pieceArgs{Format: f.Name, Sheet: sheet}, &outline)); err != nil {
		return nil, nil, err
	}
	shares := [][]table.Part{parts}
	if !outline.IsWide {
		shares = shareOut(parts, r.Workers)
	}
	pieces := make([]codec.Piece, 1+len(shares))
	pieces[0] = outline.Start
	calls := make([]*task.Call, len(shares))
	for i, share := range shares {
		sheet.Blobs = table.BlobsOf(share...)
		sheet.Rows, _ = measure(share)
		calls[i] = pieceOp.Call(label, task.Rows, pieceArgs{Format: f.Name, Sheet: sheet, Columns: outline.Columns}, &pieces[1+i])
	}
	if err := r.Run(calls...); err != nil {
		return nil, nil, err
	}
	for _, piece := range pieces {
		if piece.Size > 0 {
			blobs = append(blobs, piece.Blob)
		}
	}
	var end string
	err = r.Run(endOp.Call(label, task.Rows, pieceArgs{Format: f.Name, Columns: outline.Columns, Pieces: pieces}, &end))
	return append(blobs, end), outline.Warnings, err
}

// shareOut gathers neighbouring parts into shares of about a row group, and the same number of those for each worker.
// A share is never much smaller than leastRows or leastSize, as small row groups make a file large.
func shareOut(parts []table.Part, workers int) (shares [][]table.Part) {
	const leastRows, leastSize = 1 << 16, 32 << 20
	rows, size := measure(parts)
	rounds := rows/(codec.GroupRows*int64(workers)) + 1
	count := max(min(rounds*int64(workers), max(rows/leastRows, size/leastSize)), 1)
	var first int
	var passed int64
	for i, part := range parts {
		// A part goes to the share in which its middle lies.
		if i > first && part.Rows > 0 && (passed+part.Rows/2)*count > int64(len(shares)+1)*rows {
			shares = append(shares, parts[first:i])
			first = i
		}
		passed += part.Rows
	}
	return append(shares, parts[first:])
}

func measure(parts []table.Part) (rows, size int64) {
	for _, part := range parts {
		rows += part.Rows
		size += part.Size
	}
	return rows, size
}

type pieceArgs struct {
	Format  string
	Sheet   codec.Sheet
	Columns json.RawMessage `json:",omitempty"`
	Pieces  []codec.Piece   `json:",omitempty"`
}

func (a pieceArgs) Reads() []string {
	blobs := a.Sheet.Blobs
	for _, piece := range a.Pieces {
		blobs = append(blobs, piece.Notes)
	}
	return blobs
}

var beginOp = task.Define("begin-file", func(env *task.Env, args *pieceArgs, outline *codec.Outline) error {
	code, err := codec.For(format.Named(args.Format))
	if err != nil {
		return err
	}
	*outline, err = code.Pieces.Begin(env, &args.Sheet)
	return err
})

var pieceOp = task.Define("write-piece", func(env *task.Env, args *pieceArgs, piece *codec.Piece) error {
	code, err := codec.For(format.Named(args.Format))
	if err != nil {
		return err
	}
	*piece, err = code.Pieces.Write(env, &args.Sheet, args.Columns)
	return err
})

var endOp = task.Define("end-file", func(env *task.Env, args *pieceArgs, blob *string) error {
	code, err := codec.For(format.Named(args.Format))
	if err != nil {
		return err
	}
	*blob = env.Out
	return code.Pieces.End(env, args.Columns, args.Pieces)
})
