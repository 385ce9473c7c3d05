package engine

import (
	"context"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/sink/typing"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/spec"
)

// Preview shows how the head of a table reads.
type Preview struct {
	// Columns is empty if the table cannot be read at all.
	Columns []Column
	Rows    [][]string
	// Fault is the first trouble in the head. Columns and Rows hold what came before it.
	Fault *fault.Error
	// Notes name the files that are left out of the table, or may be.
	Notes []string

	Separator string
	// SpaceAfter says that a space after each separator belongs to it.
	SpaceAfter bool
	HasHeader  bool
	// HeaderLooksLikeData says that the first row may be no header.
	HeaderLooksLikeData bool
	// Skipped counts the lines above the header, and SkippedText shows the first hundred that hold anything.
	Skipped     int
	SkippedText []string
	// SkippedInDoubt says that they were taken for a title, but could be data.
	SkippedInDoubt bool
	// RivalHeader is a later line that could be the real header, or 0.
	RivalHeader int
	// Report tells how a report was made a plain table.
	Report   ReportPreview
	Encoding string
	Gzip     bool
	// IsPartial says that the table may have further columns, in later files or later objects of JSON.
	IsPartial bool
	// Format is set for JSON and Parquet, to which nothing about separators and headers applies. Zip says that the file lies in a zip file.
	Format spec.Format
	Zip    bool
	// RowsAreArrays says that the first row of its JSON may be a header all the same.
	RowsAreArrays bool
	// LooksEscaped says that the file may be a database's dump, whose backslashes are escapes.
	LooksEscaped bool
	// Sheets lists the tables that the file holds, and Sheet is the one that was read, or "" for all. SheetNoun is "sheet", "array" or "file".
	Sheets           []string
	Sheet, SheetNoun string

	columns *table.Columns
	// pathColumns counts the last of them, which come from the paths of the files.
	pathColumns int
	// looks has an entry for each column of a sheet.
	looks []*typing.Look
}

// FirstRows reads more of the head of a job's first table than a preview has: up to some thousand rows, with the preview's columns.
func (e *Engine) FirstRows(ctx context.Context, job Job) ([][]string, error) {
	given, err := job.firstTable(spec.Left)
	if err != nil {
		return nil, err
	}
	read, _, err := given.Preview(e.newRunner(ctx), source.ManyRows)
	if err != nil {
		return nil, err
	}
	return read.Rows, nil
}

// Preview reads the head of one of the first join's tables. Trouble in the file is in the preview, not in the error.
func (e *Engine) Preview(ctx context.Context, job Job, side spec.Side) (*Preview, error) {
	given, err := job.firstTable(side)
	if err != nil {
		return nil, err
	}
	read, _, err := given.Preview(e.newRunner(ctx), source.FewRows)
	if err != nil {
		return nil, err
	}
	p := &Preview{Rows: read.Rows, Fault: read.Fault, Separator: read.Layout.Separator, SpaceAfter: read.Layout.Space,
		HasHeader: read.Names != nil && !read.Headerless, Notes: read.Notes, pathColumns: read.PathColumns, HeaderLooksLikeData: read.NamesLookLikeData, Skipped: read.Skipped,
		SkippedText: read.SkippedText, SkippedInDoubt: read.TitlesInDoubt, RivalHeader: int(read.Layout.RivalHeader),
		Encoding: read.Encoding, Gzip: read.Gzip, Sheets: read.Sheets, Sheet: read.Sheet, SheetNoun: read.SheetNoun(),
		Format: read.Format(), Zip: read.Archive != nil, LooksEscaped: read.LooksEscaped, IsPartial: read.IsPartial,
		Report:  reportOf(&read.Text),
		columns: read.Columns(given.Name, side)}
	p.RowsAreArrays = read.JSON != nil && (read.JSON.Header != nil || read.JSON.IsByPosition())
	p.Columns = columnsOf(p.columns, side)
	for column := range read.Styles {
		p.looks = append(p.looks, typing.LookOf(read.StylesOf(column)))
	}
	if p.Fault != nil {
		p.Fault.Flag = spec.Flags(p.Fault.Remedies)
	}
	return p, nil
}

// ColumnNames reads as much of one of the first join's tables as it takes to know all its columns.
func (e *Engine) ColumnNames(ctx context.Context, job Job, side spec.Side) ([]string, error) {
	runner := e.newRunner(ctx)
	defer runner.Remove(task.Everything)
	given, err := job.firstTable(side)
	if err != nil {
		return nil, err
	}
	opened, err := source.Open(runner, &remark.Log{}, given)
	if err != nil {
		return nil, forCaller(ctx, err)
	}
	return opened[0].Names, nil
}

// ColumnNames is Engine.ColumnNames for a table of the job, by its place in Job.Tables. It is nil if there is none.
func (r *Result) ColumnNames(table int) []string {
	if table < 0 || table >= len(r.planned.opened) {
		return nil
	}
	return slices.Clone(r.planned.opened[table].Names)
}

// Completed returns a partial preview with the further columns that there are among all its table's names.
func (p *Preview) Completed(names []string) *Preview {
	if !p.IsPartial {
		return p
	}
	whole := *p
	whole.IsPartial, whole.Rows = false, nil
	own := p.columns.Count - p.pathColumns
	whole.columns = &table.Columns{Label: p.columns.Label, Role: p.columns.Role, Names: slices.Clone(p.columns.Names[:own]), Count: own,
		Margin: p.columns.Margin, Headerless: p.columns.Headerless}
	whole.columns.Unite(names, false)
	places := append(table.Every(own), whole.columns.Unite(p.columns.Names[own:], false)...)
	whole.Columns = columnsOf(whole.columns, p.Columns[0].Side)
	for _, row := range p.Rows {
		whole.Rows = append(whole.Rows, source.Spread(row, places, whole.columns.Count))
	}
	return &whole
}

// Find returns the index of the column that a run would take ref to name, or the fault that the run would have.
func (p *Preview) Find(ref string) (int, *fault.Error) {
	if p.columns == nil {
		return 0, fault.New(fault.Column, "the table has not been read")
	}
	return p.columns.Find(ref)
}
