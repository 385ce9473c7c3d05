package typing

import (
	"errors"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// Doubt says which texts in doubt a column has.
type Doubt struct{ Blanks, Lookalikes bool }

// Doubts has an entry for each kept column of a sheet with these parts. It reads the rows only until it has found all that their types allow of.
func Doubts(r *task.Runner, sheet codec.Sheet, parts []table.Part) ([]Doubt, error) {
	doubts := make([]Doubt, len(sheet.Keep))
	blobs := table.BlobsOf(parts...)
	var survey func(count int) []*task.Call
	survey = func(count int) (calls []*task.Call) {
		for ; len(calls) < count && len(blobs) > 0 && len(undecided(sheet.Types, doubts)) > 0; blobs = blobs[1:] {
			var found []Doubt
			sheet.Blobs = blobs[:1]
			call := doubtsOp.Call(task.Named(report.Export, "survey"), task.Scratch, doubtsArgs{sheet, slices.Clone(doubts)}, &found)
			call.Done = func(failure *fault.Error) ([]*task.Call, error) {
				if failure != nil {
					return nil, failure
				}
				for i, doubt := range found {
					doubts[i] = Doubt{doubts[i].Blanks || doubt.Blanks, doubts[i].Lookalikes || doubt.Lookalikes}
				}
				return survey(1), nil
			}
			calls = append(calls, call)
		}
		return calls
	}
	if calls := survey(r.Workers); calls != nil {
		return doubts, r.Run(calls...)
	}
	return doubts, nil
}

// undecided lists the columns that may have a doubt which has not been found.
func undecided(types []codec.Typing, found []Doubt) (columns []int) {
	for i, t := range types {
		if t.Nulls && t.Empties && !found[i].Blanks || t.Literals && t.Lookalikes && !found[i].Lookalikes {
			columns = append(columns, i)
		}
	}
	return columns
}

type doubtsArgs struct {
	Sheet codec.Sheet
	Known []Doubt
}

func (a doubtsArgs) Reads() []string { return a.Sheet.Blobs }

var errDecided = errors.New("all doubts have been found")

var doubtsOp = task.Define("survey-types", func(env *task.Env, args *doubtsArgs, doubts *[]Doubt) error {
	*doubts = args.Known
	types := args.Sheet.Types
	columns := undecided(types, *doubts)
	err := args.Sheet.EachRow(env.Files, env.Reader, func(cells [][]byte) error {
		hasFound := false
		for _, i := range columns {
			found := &(*doubts)[i].Lookalikes
			if len(cells[i]) == 0 {
				found = &(*doubts)[i].Blanks
			}
			if !*found && types[i].IsInDoubt(cells[i]) {
				*found = true
				hasFound = true
			}
		}
		if hasFound {
			columns = undecided(types, *doubts)
		}
		if columns == nil {
			return errDecided
		}
		return nil
	})
	if errors.Is(err, errDecided) {
		return nil
	}
	return err
})
