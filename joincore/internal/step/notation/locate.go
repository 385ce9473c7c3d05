package notation

import (
	"bytes"
	"errors"
	"fmt"

	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// Excerpt is enough of a cell to show it, and to find it again.
type Excerpt struct {
	// Start is how the cell begins, and Size is its length.
	Start []byte `json:",omitempty"`
	Size  int    `json:",omitempty"`
}

// NewExcerpt copies the start of a cell's text.
func NewExcerpt(text []byte) Excerpt {
	const enoughToFind = 512
	return Excerpt{bytes.Clone(text[:min(len(text), enoughToFind)]), len(text)}
}

// Place is a line of a file. The zero Place is none.
type Place struct {
	File string
	Line int64
}

// Prefix starts a sentence about the place.
func (p Place) Prefix() string {
	if p.Line == 0 {
		return ""
	}
	return fmt.Sprintf("%s, line %d: ", p.File, p.Line)
}

var errFound = errors.New("the cell was found")

// Locate returns the first line on which a column's origins have such a cell. They have none if a step made its text.
func Locate(r *task.Runner, origins []table.Origin, cell Excerpt) (place Place, err error) {
	for i := 0; i < len(origins) && err == nil; i++ {
		splits := origins[i].Table.CutEvenly(&r.Budget)
		pass := table.Pass[locateArgs, location]{Op: locateOp, Phase: report.Check, Verb: "search", Folder: task.Scratch,
			Args: func(s *table.Split) locateArgs { return locateArgs{s.Input, origins[i].Column, cell} },
			Proved: func(s *table.Split, found *location) error {
				if found.Line == 0 {
					return nil
				}
				place = Place{s.File.Name, s.Line + found.Line}
				return errFound
			}}
		err = pass.Run(r, splits, make([]location, len(splits)))
	}
	if errors.Is(err, errFound) {
		return place, nil
	}
	return place, err
}

type locateArgs struct {
	table.Input
	Column int
	Excerpt
}

type location struct {
	table.Progress
	// Line counts from 1 within the split. It is 0 if the split has no such cell.
	Line int64
}

var locateOp = task.Define("locate", func(env *task.Env, args *locateArgs, found *location) error {
	var unquoter scan.Unquoter
	return args.EachRow(env, &found.Progress, func(buf []byte, row scan.Row) bool {
		text := unquoter.Text(scan.CellAt(buf, int(row.Start), int(row.End), args.Column))
		if len(text) == args.Size && bytes.HasPrefix(text, args.Start) {
			found.Line = int64(row.Line) + 1
		}
		return found.Line == 0
	})
})
