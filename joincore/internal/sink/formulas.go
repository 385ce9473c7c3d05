package sink

import (
	"bytes"
	"errors"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/formula"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
)

// errFound ends a reading early.
var errFound = errors.New("the cell was found")

// Formula is a cell that a spreadsheet would run.
type Formula struct {
	// Row counts from 0, and Column among the kept ones. Start is as much of the text as a message shows.
	Row    int64
	Column int
	Start  string
}

// FirstFormula returns the first such cell among the kept ones of a sheet's parts, or nil.
func FirstFormula(r *task.Runner, sheet codec.Sheet, parts []table.Part) (first *Formula, err error) {
	found := make([]*Formula, len(parts))
	var rowsBefore int64
	inOrder := task.NewInOrder(len(parts), func(i int) error {
		if found[i] == nil {
			rowsBefore += parts[i].Rows
			return nil
		}
		first = found[i]
		first.Row += rowsBefore
		return errFound
	})
	calls := make([]*task.Call, len(parts))
	for i, part := range parts {
		sheet.Blobs = table.BlobsOf(part)
		call := formulaOp.Call(task.Named(report.Export, "look for formulas"), task.Scratch, formulaArgs{sheet, part.Size}, &found[i])
		calls[i] = inOrder.After(call, i)
	}
	if err := r.Run(calls...); !errors.Is(err, errFound) {
		return nil, err
	}
	return first, nil
}

type formulaArgs struct {
	// Sheet has one part, of Size bytes.
	Sheet codec.Sheet
	Size  int64
}

func (a formulaArgs) Reads() []string { return a.Sheet.Blobs }

var formulaOp = task.Define("first-formula", func(env *task.Env, args *formulaArgs, found **Formula) error {
	if !args.mayHaveFormula(env) {
		return env.Err()
	}
	var row int64
	err := args.Sheet.EachRow(env.Files, env.Reader, func(cells [][]byte) error {
		for column, cell := range cells {
			if formula.Runs(cell) {
				*found = &Formula{Row: row, Column: column, Start: human.Clip(string(cell), 200)}
				return errFound
			}
		}
		row++
		return nil
	})
	if errors.Is(err, errFound) {
		return nil
	}
	return err
})

// rawRows is a worker's room for the bytes that it looks through.
type rawRows struct{ buf []byte }

func (a *formulaArgs) mayHaveFormula(env *task.Env) bool {
	held := task.Cached[rawRows](env.Own)
	for offset := int64(0); offset < a.Size; {
		size := int(min(int64(env.Chunk), a.Size-offset))
		held.buf = word.Room(held.buf[:0], size)[:size]
		if !env.ReadAt(held.buf, a.Sheet.Blobs[0], offset) {
			return false
		}
		lines := held.buf[:bytes.LastIndexByte(held.buf, '\n')+1]
		if len(lines) == 0 || formula.MayBeIn(lines) {
			return true
		}
		offset += int64(len(lines))
	}
	return false
}
