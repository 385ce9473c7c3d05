package engine

import (
	"context"
	"slices"

	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Description is a job with everything settled that depends on its files. It
// is what another system needs to do the same job.
type Description struct {
	// Options have their defaults filled in, and the key pair if it was left out.
	Options spec.Options
	// Tables and Columns are those of the first step, and Then has the right table of each further one.
	Tables  [2]TableDescription
	Then    []TableDescription
	Columns []Column
	// HasHeader says that the result has one; see Names.
	HasHeader bool
	// DistinctNames are those of the whole job's result, if its format is JSON or Parquet.
	DistinctNames []string
	// Notes say what is in doubt about how the files were read, and what was decided for the user.
	Notes []string
}

// TableDescription says how a table is read and what its key is.
type TableDescription struct {
	Name    string
	Columns []Column
	Files   []FileDescription
	// Copies names the files that were left out, as each has the rows of another in a second format.
	Copies []string
	// FolderColumns says that name=value folders give it columns.
	FolderColumns bool
	// ParquetColumns has the different columns of its files of Parquet.
	ParquetColumns []ParquetColumn
	// Margin counts the first columns that the result leaves out for having no name and no value.
	Margin int
	// Key lists the key's columns by index.
	Key []int
	// DateOrders has the settled order of each key column under the date rule. "" means that no value needed one.
	DateOrders []spec.DateOrder
}

// ParquetColumn is a column as a file has it. Type is JSON, with the Kind, Scale, Precision and inner Fields of its values.
type ParquetColumn struct{ Name, Type string }

// FileDescription says how one file of a table is read. Files without rows have none.
type FileDescription struct {
	Name      string
	Separator string
	// SpaceAfter says that a space after each separator belongs to it.
	SpaceAfter bool
	HasHeader  bool
	// Skipped counts the lines above the header or the first row.
	Skipped int
	// TotalRows and SkippedLast count the total rows, and the lines below the table, that were left out.
	TotalRows, SkippedLast int
	// Unnamed counts the last columns that were dropped for having no name and no value.
	Unnamed  int
	Encoding string
	Gzip     bool
	// Sheet is set for a workbook.
	Sheet string
	// DropsHeaders says that a row that repeats the header is left out.
	DropsHeaders bool
	// Format is "" for a file without types. InArray says that its objects of JSON stand in an array.
	Format  spec.Format
	InArray bool
	// Layout names how its rows of JSON are written, unless they are objects on lines or in one array.
	Layout string
	// Zipped says that it lies in a zip file.
	Zipped bool
	// Rearranged says that it does not have its table's columns in their order.
	Rearranged bool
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
	d := &Description{Options: *first.Options, Columns: publish(first.Listed), HasHeader: first.Columns().HasHeader()}
	d.Options.On, d.Options.Then, d.Options.Format = first.Join.On, slices.Clone(job.Options.Then), c.last().Options.Format
	for _, side := range spec.Sides {
		key := settled[side].Key
		d.Tables[side] = describeTable(c.opened[side], side, first.Options, &key)
		for _, form := range key.Forms {
			if slices.Contains(d.Options.Keys, spec.Date) {
				d.Tables[side].DateOrders = append(d.Tables[side].DateOrders, form.DateOrder)
			}
		}
	}
	for i, s := range c.stages[1:] {
		d.Options.Then[i].On = s.Join.On
		d.Then = append(d.Then, describeTable(c.opened[i+2], spec.Right, s.Options, &s.Join.Outline().Inputs[spec.Right].Key))
	}
	var remarks report.Report
	for _, s := range c.stages {
		c.addRemarks(&remarks, s)
	}
	d.Notes = slices.Concat(remarks.Warnings, remarks.Notes)
	if format.Named(string(d.Options.Format)).Typed {
		names, warnings := distinctNames(Names(publish(c.last().Listed)))
		d.DistinctNames, d.Notes = names, append(d.Notes, warnings...)
	}
	return d, nil
}

func describeTable(opened *source.Table, side spec.Side, options *spec.Options, key *keys.Spec) TableDescription {
	table := TableDescription{Name: opened.Label, Columns: publish(opened.List(side)), Key: key.Columns}
	if len(options.Select) == 0 || options.How == spec.Compare || slices.Contains(options.Select, side.String()+".*") {
		table.Margin = min(opened.Margin, slices.Min(key.AllColumns()))
	}
	table.Copies = opened.Copies
	isRearranged := map[int]bool{}
	for _, file := range opened.Files {
		isRearranged[file.Position] = isRearranged[file.Position] || file.Layout.Arrangement != nil
	}
	for position, f := range opened.Opened {
		table.FolderColumns = table.FolderColumns || f.HasFolderColumns()
		table.Files = append(table.Files, describeFile(f, opened, isRearranged[position]))
		if f.Format() == spec.Parquet {
			table.addParquetColumns(f)
		}
	}
	return table
}

func describeFile(f *source.Opened, of *source.Table, isRearranged bool) FileDescription {
	d := FileDescription{
		Name: f.File.Name, Separator: f.Layout.Separator, SpaceAfter: f.Layout.Space, HasHeader: f.Names != nil, Skipped: f.Skipped,
		Unnamed: f.Layout.Unnamed, Encoding: f.Encoding, Gzip: f.Gzip, Sheet: f.Sheet, DropsHeaders: f.Layout.Header != "" && of.Count > 1,
		TotalRows: f.Tidied.Totals.Count, SkippedLast: f.Tidied.SmallPrint.Count,
		Format: f.Format(), Zipped: f.File.Entry != nil, Rearranged: isRearranged,
	}
	if f.JSON != nil {
		d.InArray = f.JSON.Brackets > 0
		d.Layout = f.JSON.Layout()
	}
	return d
}

func (t *TableDescription) addParquetColumns(f *source.Opened) {
	for i, name := range f.Names {
		for _, described := range f.Types[i].Parquet {
			if column := (ParquetColumn{name, described}); !slices.Contains(t.ParquetColumns, column) {
				t.ParquetColumns = append(t.ParquetColumns, column)
			}
		}
	}
}
