// Package locate finds the file and the line of a cell that a step has met, so that a message can name them.
package locate

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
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

// AsBlank returns the remedy that counts the cell's text as blank, unless that text is unfit to be typed.
func (e Excerpt) AsBlank(options *spec.Options) (remedy fault.Remedy, ok bool) {
	word := string(bytes.TrimSpace(e.Start))
	if len(e.Start) < e.Size || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return remedy, false
	}
	return options.AlsoBlank(word), true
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

// First returns the first line on which a column's origins have such a cell. They have none if a step made
// its text. testsOn, if set, gives the tests that the cell's row is known to have passed in a table.
func First(r *task.Runner, origins []table.Origin, cell Excerpt, testsOn func(*table.Table) filter.Filter) (place Place, err error) {
	for i := 0; i < len(origins) && err == nil; i++ {
		splits := origins[i].Table.CutEvenly(&r.Budget)
		var where filter.Filter
		if testsOn != nil {
			where = testsOn(origins[i].Table)
		}
		pass := table.Pass[locateArgs, location]{Op: locateOp, Phase: report.Check, Verb: "search", Folder: task.Scratch,
			Args: func(s *table.Split) locateArgs {
				return locateArgs{s.Needing(append(where.Reads(), origins[i].Column)...), origins[i].Column, cell, where}
			},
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
	Where filter.Filter `json:",omitempty"`
}

type location struct {
	table.Progress
	// Line counts from 1 within the split. It is 0 if the split has no such cell.
	Line int64
}

var locateOp = task.Define("locate", func(env *task.Env, args *locateArgs, found *location) error {
	var unquoter scan.Unquoter
	checker := filter.NewChecker(args.Where)
	return args.EachRow(env, &found.Progress, func(buf []byte, row scan.Row) bool {
		text := unquoter.Text(scan.CellAt(buf, int(row.Start), int(row.End), args.Column))
		if len(text) == args.Size && bytes.HasPrefix(text, args.Start) && checker.Passes(buf, int(row.Start), int(row.End)) {
			found.Line = int64(row.Line) + 1
		}
		return found.Line == 0
	})
})
