// Package source makes a table from files. It has each file decoded, finds its
// layout, and stacks the files. All guessing about how a table is saved ends here.
package source

import (
	"cmp"
	"slices"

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
	Name  string
	Side  spec.Side
	Files []File
	// Number and Opening are those that the table gets.
	Number int
	table.Opening
	// Tests are those that its rows must pass first, and TestOption is the option that has them.
	Tests      []spec.Test
	TestOption string
	// IsTurned says that its columns become rows, so that years and dates are to be expected among their names.
	IsTurned bool
	// Hidden has the files and folders that were passed over for their names, but could hold rows.
	Hidden []string
	// Refusal is set if the files must not be read as a table.
	Refusal *fault.Error
}

// Table is a table whose files are ready to be split.
type Table struct {
	*table.Table
	// Opened has the files that hold rows.
	Opened []*Opened
	// Copies names those that were left out for having the rows of another.
	Copies []string
}

// Opened is a file and its text.
type Opened struct {
	File File
	Text
	// entries are the files that were read from a zip file, and pieces the rows of a file of JSON.
	entries []*Opened
	pieces  []piece
	jsonCounts
}

// piece is some of a file's rows. places has the file's column for each of its own.
type piece struct {
	table.File
	places []int
	rows   int64
}

// Open opens tables, with all their files at once, and says in log how they were read.
func Open(r *task.Runner, log *remark.Log, given ...*Given) ([]*Table, error) {
	var calls []*task.Call
	files := make([][]*Opened, len(given))
	for i, g := range given {
		if g.Refusal != nil {
			return nil, g.Refusal.About(g.Side.Table())
		}
		opened, more := g.prepare(g.Files)
		files[i] = opened
		calls = append(calls, more...)
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	tables := make([]*Table, len(given))
	for i, g := range given {
		t, err := g.assemble(r, log, files[i])
		if err != nil {
			return nil, err
		}
		t.place(g)
		tables[i] = t
	}
	return tables, nil
}

// prepare returns the calls that fill in some files, and then those in each zip file among them.
func (g *Given) prepare(files []File) (all []*Opened, calls []*task.Call) {
	for _, file := range files {
		opened := &Opened{File: file}
		call := prepareOp.Call(task.Named(report.Prepare, "open "+g.Side.String()), task.Kept, file, &opened.Text)
		call.Done = func(failure *fault.Error) (next []*task.Call, _ error) {
			if failure != nil {
				return nil, failure
			}
			if opened.Archive != nil {
				opened.entries, next = g.prepare(file.entries(opened.Archive))
			}
			return next, nil
		}
		all = append(all, opened)
		calls = append(calls, call)
	}
	return all, calls
}

func (g *Given) assemble(r *task.Runner, log *remark.Log, given []*Opened) (*Table, error) {
	files := unzipped(given)
	if err := g.convertJSON(r, log, files); err != nil {
		return nil, err
	}
	last := &Text{}
	if len(files) > 0 {
		last = &files[len(files)-1].Text
	}
	files = slices.DeleteFunc(files, isEmpty)
	if len(files) == 0 {
		return nil, g.isEmpty(last)
	}
	for _, file := range given {
		if err := file.checkEntries(); err != nil {
			return nil, err
		}
		file.sayWhatIsLeftInside(log)
	}
	if warning := hiddenWarning(g.Name, g.Hidden); warning != "" {
		log.Warn("%s", warning)
	}
	t := &Table{Opened: files, Table: &table.Table{Columns: &table.Columns{Label: g.Name, Role: g.Side.Table()}}}
	if err := t.dropCopies(r, log); err != nil {
		return nil, err
	}
	if err := t.dropRepeats(r, log); err != nil {
		return nil, err
	}
	t.sayHowRead(log, g)
	t.sayHowTidied(log, g)
	return t, t.stack(r, log)
}

func isEmpty(file *Opened) bool { return file.Empty }

// place gives the table its place in the job, and makes each column its own origin.
func (t *Table) place(g *Given) {
	t.Number = g.Number
	t.Opening = g.Opening
	for column := range t.Count {
		t.Origins = append(t.Origins, []table.Origin{{Table: t.Table, Column: column}})
	}
}

// isEmpty reports a table without any row. last is its last file.
func (g *Given) isEmpty(last *Text) *fault.Error {
	name := g.Name
	if len(g.Files) == 1 {
		name = g.Files[0].Name
	}
	if last.Sheet == "" || last.SheetWidth == 0 {
		return fault.New(fault.Input, "the file is empty: it has no rows to read").In(name).About(g.Side.Table()).
			Try(cmp.Or(hiddenWarning(g.Name, g.Hidden), "Check that its export finished, and that not too many lines are skipped."))
	}
	another := g.Files[len(g.Files)-1].Member.AimAtAll(fault.Ask("Choose another sheet", "sheet"))
	return fault.New(fault.Input, "the sheet %s is empty", human.Quote(last.Sheet)).In(name).
		Try("Choose another of its sheets: " + human.List(last.Sheets) + ".").Offer(another).About(g.Side.Table())
}

// Columns describes the table of a name and a side that has this text.
func (t *Text) Columns(name string, side spec.Side) *table.Columns {
	return t.describeAs(name, side.Table())
}

func (t *Text) describeAs(name string, role fault.Table) *table.Columns {
	return &table.Columns{Label: name, Role: role, Names: t.Names, Count: t.Layout.Columns, Margin: t.Margin, Headerless: t.Headerless,
		NamesAreSure: t.hasSureNames(), NamesLookLikeData: t.NamesLookLikeData, RivalHeader: t.Layout.RivalHeader, Labels: t.Labels}
}
