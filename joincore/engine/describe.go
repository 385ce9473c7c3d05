package engine

import (
	"context"
	"slices"

	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// Description is a job with everything settled that depends on its files. It
// is what another system needs to do the same job.
type Description struct {
	// Options have each key, also where it was left out.
	Options spec.Options
	// Tables has the job's, in their places.
	Tables []TableDescription
	// DistinctNames are those of the whole job's result, if its format is JSON or Parquet.
	DistinctNames []string
	// Notes say what is in doubt about how the files were read, and what was decided for the user.
	Notes []string
}

// TableDescription says how a table is read.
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

// Describe checks a whole job without running it.
func (e *Engine) Describe(ctx context.Context, job Job) (*Description, error) {
	p, err := e.plan(ctx, &job, nil)
	if err != nil {
		return nil, forCaller(ctx, err)
	}
	defer p.runner.Remove(task.Everything)
	if err := p.settleFirstKey(); err != nil {
		return nil, forCaller(ctx, err)
	}
	d := &Description{Options: settledOptions(&job, p.root)}
	needed := p.root.Needed()
	for _, at := range placesOf(&p.tree.Branch) {
		opened := p.opened[at.Number]
		described := describeTable(opened, at.Side)
		for at.showsAllColumns() && described.Margin < opened.Margin && !needed[opened.ID(described.Margin)] {
			described.Margin++
		}
		d.Tables = append(d.Tables, described)
	}
	remarks := p.remarks(p.log)
	d.Notes = slices.Concat(remarks.Warnings, remarks.Notes)
	if format.Named(string(p.tree.Settings.Format)).Typed {
		names, warnings := distinctNames(p.root.Columns.Pick(p.root.Shown()).Names)
		d.DistinctNames = names
		d.Notes = append(d.Notes, warnings...)
	}
	return d, nil
}

// settleFirstKey puts the questions on the notation of the first join's keys, if it joins two tables as they are read.
func (p *planning) settleFirstKey() error {
	joins := p.root.Joins()
	if joins == nil || joins[0].Step.Stage > 0 {
		return nil
	}
	first := joins[0]
	c := p.context(first.Step)
	c.Log = *p.log(0)
	err := input.Settle(c, first.Join().Tables([2]input.Source{{Table: first.Inputs[spec.Left].Table}, {Table: first.Inputs[spec.Right].Table}}))
	*p.log(0) = c.Log
	return err
}

// showsAllColumns is false if a join picks the table's columns by name, so that its margin makes no difference.
func (p place) showsAllColumns() bool {
	first := p.steps[0]
	return len(first.Select) == 0 || first.How == spec.Compare || slices.Contains(first.Select, p.Side.String()+".*")
}

func describeTable(opened *source.Table, side spec.Side) TableDescription {
	table := TableDescription{Name: opened.Label, Columns: columnsOf(opened.Columns, side)}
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
