// Package source makes a table from files. It has each file decoded, finds its
// layout, and stacks the files. All guessing about how a table is saved ends here.
package source

import (
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Given is a table as the user gave it.
type Given struct {
	Name    string
	Side    spec.Side
	Files   []File
	SkipBad bool
}

// Table is a table whose files are ready to be split.
type Table struct {
	*table.Table
	// Opened has the files that hold rows.
	Opened []*Opened
}

// Opened is a file and its text.
type Opened struct {
	File File
	Text
}

// Open opens tables, with all their files at once, and says in log how they were read.
func Open(r *task.Runner, log *remark.Log, given ...*Given) ([]*Table, error) {
	var calls []*task.Call
	files := make([][]*Opened, len(given))
	for i, g := range given {
		for _, file := range g.Files {
			opened := &Opened{File: file}
			files[i] = append(files[i], opened)
			calls = append(calls, prepareOp.Call(task.Named(report.Prepare, "open "+g.Side.String()), task.Kept, file, &opened.Text))
		}
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	tables := make([]*Table, len(given))
	for i, g := range given {
		t, err := g.stack(files[i])
		if err != nil {
			return nil, err
		}
		t.sayHowRead(log)
		if err := t.settleWidth(r); err != nil {
			return nil, err
		}
		t.setOrigins()
		tables[i] = t
	}
	return tables, nil
}

// setOrigins makes each column its own origin.
func (t *Table) setOrigins() {
	for column := range t.Count {
		t.Origins = append(t.Origins, []table.Origin{{Table: t.Table, Column: column}})
	}
}

// isEmpty reports a table without any row. last is its last file.
func (g *Given) isEmpty(last *Text) *fault.Error {
	if last.Sheet == "" {
		return fault.New(fault.Input, "the file is empty: it has no rows to read").In(g.Name).About(g.Side.Table()).
			Try("Check that its export finished, and that not too many lines are skipped.")
	}
	another := g.Files[len(g.Files)-1].Member.AimAtAll(fault.Ask("Choose another sheet", "sheet"))
	return fault.New(fault.Input, "the sheet %s is empty", human.Quote(last.Sheet)).In(g.Name).
		Try("Choose another of its sheets: " + human.List(last.Sheets) + ".").Offer(another).About(g.Side.Table())
}

// stack checks that the files have the same columns, and gives them one width.
func (g *Given) stack(files []*Opened) (*Table, error) {
	last := &Text{}
	if len(files) > 0 {
		last = &files[len(files)-1].Text
	}
	files = slices.DeleteFunc(files, func(file *Opened) bool { return file.Empty })
	if len(files) == 0 {
		return nil, g.isEmpty(last)
	}
	widest := slices.MaxFunc(files, func(a, b *Opened) int { return a.Layout.Columns - b.Layout.Columns })
	t := &Table{Opened: files, Table: &table.Table{Columns: widest.Columns(g.Name, g.Side)}}
	for _, file := range files {
		if !sameColumns(file, widest) {
			return nil, file.File.Member.Blame(otherColumns(file, widest)).About(t.Role)
		}
		size := file.Size - file.Layout.Start
		t.Margin, t.Size, t.Rows = min(t.Margin, file.Margin), t.Size+size, t.Rows+size/int64(max(file.RowSize, 1))
	}
	t.widen(t.Count)
	return t, nil
}

// Columns describes the table of a name and a side that has this text.
func (t *Text) Columns(name string, side spec.Side) *table.Columns {
	return &table.Columns{Label: name, Role: side.Table(), Names: t.Names, Count: t.Layout.Columns, Margin: t.Margin,
		NamesLookLikeData: t.NamesLookLikeData, RivalHeader: t.Layout.RivalHeader}
}

func sameColumns(file, widest *Opened) bool {
	if file.Names == nil {
		return file.Layout.Columns+file.Layout.Unnamed >= widest.Layout.Columns
	}
	for i, name := range widest.Names {
		other := ""
		if i < len(file.Names) {
			other = file.Names[i]
		}
		if !strings.EqualFold(strings.TrimSpace(name), strings.TrimSpace(other)) {
			return false
		}
	}
	return true
}

func otherColumns(file, widest *Opened) *fault.Error {
	err := fault.New(fault.Input, "its columns are not those of %s", widest.File.Name).In(file.File.Name)
	if widest.Names == nil {
		return err.Try("One has " + human.Count(file.Layout.Columns, "column") + ", the other " + human.Number(widest.Layout.Columns) + ".")
	}
	return err.Try("It has " + human.List(file.Names) + " instead of " + human.List(widest.Names) + ". The files of one table need the same header, or none.")
}
