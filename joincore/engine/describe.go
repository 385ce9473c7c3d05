package engine

import (
	"context"
	"slices"

	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Description is a join with everything settled that depends on its files. It
// is what another system needs to do the same join.
type Description struct {
	// Options have their defaults filled in, and the key pair if it was left out.
	Options spec.Options
	Tables  [2]TableDescription
	Columns []Column
	// HasHeader says that the result has one; see Names.
	HasHeader bool
	// Notes say what is in doubt about how the files were read, and what was decided for the user.
	Notes []string
}

// TableDescription says how a table is read and what its key is.
type TableDescription struct {
	Name    string
	Columns []Column
	Files   []FileDescription
	// Margin counts the first columns that the result leaves out for having no name and no value.
	Margin int
	// Key lists the key's columns by index.
	Key []int
	// DateOrders has the settled order of each key column under the date rule. "" means that no value needed one.
	DateOrders []spec.DateOrder
}

// FileDescription says how one file of a table is read. Files without rows have none.
type FileDescription struct {
	Name      string
	Separator string
	// SpaceAfter says that a space after each separator belongs to it.
	SpaceAfter bool
	HasHeader  bool
	// Skipped counts the lines above the header or the first row.
	Skipped int
	// Unnamed counts the last columns that were dropped for having no name and no value.
	Unnamed  int
	Encoding string
	Gzip     bool
	// Sheet is set for a workbook.
	Sheet string
	// DropsHeaders says that a row that repeats the header is left out.
	DropsHeaders bool
}

// Describe checks a whole job without running it, and settles its first join.
func (e *Engine) Describe(ctx context.Context, job Job) (*Description, error) {
	c, err := e.planChain(ctx, &job)
	if err != nil {
		return nil, forCaller(ctx, err)
	}
	defer c.runner.Remove(task.Everything)
	first := c.stages[0]
	settled, err := first.Join.Tables(first.Context, c.opened[0].Table)
	if err != nil {
		return nil, forCaller(ctx, err)
	}
	var remarks report.Report
	c.addRemarks(&remarks, first)
	d := &Description{Options: *first.Options, Columns: publish(first.Listed), HasHeader: first.Columns().HasHeader(),
		Notes: slices.Concat(remarks.Warnings, remarks.Notes)}
	d.Options.On, d.Options.Then = first.Join.On, job.Options.Then
	for _, side := range spec.Sides {
		opened, key := c.opened[side], settled[side].Key
		table := TableDescription{Name: opened.Label, Columns: publish(opened.List(side)), Key: key.Columns}
		for _, form := range key.Forms {
			if slices.Contains(d.Options.Keys, spec.Date) {
				table.DateOrders = append(table.DateOrders, form.DateOrder)
			}
		}
		if len(d.Options.Select) == 0 {
			table.Margin = min(opened.Margin, slices.Min(key.AllColumns()))
		}
		for _, f := range opened.Opened {
			table.Files = append(table.Files, FileDescription{f.File.Name, f.Layout.Separator, f.Layout.Space,
				f.Names != nil, f.Skipped, f.Layout.Unnamed, f.Encoding, f.Gzip, f.Sheet, f.Layout.Header != "" && opened.Count > 1})
		}
		d.Tables[side] = table
	}
	return d, nil
}
