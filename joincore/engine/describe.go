package engine

import (
	"context"
	"slices"

	"mrjoin/joincore/internal/format/litter"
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

// Describe settles a job without running it.
func (e *Engine) Describe(ctx context.Context, job Job) (*Description, error) {
	r, err := e.newRun(ctx, job, variant{})
	if err != nil {
		return nil, err
	}
	defer r.remove("")
	if err := r.describe(); err != nil {
		return nil, err
	}
	d := &Description{Options: r.options, Columns: r.columns, HasHeader: r.hasHeader(), Notes: slices.Concat(r.report.Warnings, r.report.Notes)}
	d.Options.On = r.report.Plan.On
	for side, in := range r.tables {
		key := r.plan.Keys[side]
		table := TableDescription{Name: in.File, Columns: listColumns(in.side, &in.Set), Key: key.Columns, DateOrders: key.DateOrders}
		if r.options.Select == nil {
			table.Margin = min(in.margin, slices.Min(key.Columns))
		}
		for _, f := range in.files {
			table.Files = append(table.Files, FileDescription{f.source.Name, f.Layout.Separator, f.Layout.Space,
				f.Names != nil, f.Skipped, f.Layout.Unnamed, f.Encoding, f.Gzip, f.Sheet, f.Layout.Header != "" && in.Count > 1})
		}
		d.Tables[side] = table
	}
	return d, nil
}

// IsPartOfTable reports whether a file in a folder belongs to its table. As in Hadoop, one whose
// name starts with "_" or "." does not. Nor does what systems and editors leave, such as Thumbs.db.
func IsPartOfTable(name string) bool { return name != "" && !litter.Is(name) }
