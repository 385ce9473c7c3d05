package engine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"mrjoin/joincore/internal/export"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// Output is a file made of blobs, one after another.
type Output struct {
	// Name is set for the files of a Hadoop folder.
	Name  string
	Blobs []string
}

// Save writes an output to w.
func (r *Result) Save(w io.Writer, output Output) error {
	for _, name := range output.Blobs {
		if err := storage.Copy(w, r.engine.Store, name); err != nil {
			return err
		}
	}
	return nil
}

// Export puts the result into a format. keep picks and orders its columns; nil
// keeps all. Only spec.Hadoop gives more than one output.
func (r *Result) Export(ctx context.Context, format spec.Format, keep []int) ([]Output, error) {
	s, sheet := r.subscope(), r.sheet("Result", keep)
	if format == spec.XLSX {
		output, err := r.workbook(ctx, s, sheet)
		return []Output{output}, err
	}
	parts, err := r.convert(ctx, s, sheet, format)
	if err != nil {
		return nil, err
	}
	if format != spec.Hadoop {
		header, err := s.put("header", export.Header(sheet.Header, format))
		return []Output{{Blobs: append([]string{header}, blobsOf(parts...)...)}}, err
	}
	var outputs []Output
	for i, part := range parts {
		outputs = append(outputs, Output{fmt.Sprintf("part-%c-%05d", r.Report.Plan.Strategy[0], i), blobsOf(part)})
	}
	return append(outputs, Output{Name: "_SUCCESS"}), nil
}

func blobsOf(parts ...task.Part) []string {
	var names []string
	for _, part := range parts {
		if part.Size > 0 {
			names = append(names, part.Blob)
		}
	}
	return names
}

func allColumns(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return all
}

func (r *Result) sheet(name string, keep []int) task.Sheet {
	if keep == nil {
		keep = allColumns(len(r.Columns))
	}
	sheet := task.Sheet{Name: name, Blobs: blobsOf(r.parts...), Columns: len(r.Columns), Keep: keep, Rows: r.Report.ResultRows}
	if r.HasHeader {
		sheet.Header = Names(r.Kept(keep))
	}
	return sheet
}

// Kept returns the columns that keep picks.
func (r *Result) Kept(keep []int) []Column {
	kept := make([]Column, len(keep))
	for i, column := range keep {
		kept[i] = r.Columns[column]
	}
	return kept
}

// convert rewrites each part. The parts are CSV already, so that needs no work.
func (r *Result) convert(ctx context.Context, s *scope, sheet task.Sheet, format spec.Format) ([]task.Part, error) {
	if format == spec.CSV && slices.Equal(sheet.Keep, allColumns(sheet.Columns)) {
		return r.parts, nil
	}
	tasks := make([]*task.Task, len(r.parts))
	for i, part := range r.parts {
		sheet.Blobs = blobsOf(part)
		tasks[i] = s.task(task.Task{Op: task.Convert, Sheets: []task.Sheet{sheet}, Format: format}, report.Export, "export", delivered)
	}
	return s.write(ctx, tasks...)
}

// write runs tasks that each make one part. If one fails, none is kept.
func (s *scope) write(ctx context.Context, tasks ...*task.Task) ([]task.Part, error) {
	results, err := s.All(ctx, tasks...)
	if err != nil {
		s.remove("")
		return nil, err
	}
	parts := make([]task.Part, len(results))
	for i, result := range results {
		parts[i] = result.Part
	}
	return parts, nil
}

// put stores a few bytes and returns their blob's name.
func (s *scope) put(name string, data []byte) (string, error) {
	w, err := s.Store.Create(s.prefix + name)
	if err != nil {
		return "", err
	}
	return s.prefix + name, cmp.Or(storage.WriteAll(w, data), w.Close())
}

// sheetRows is xlsx.MaxRows. Importing that would put the xlsx code into the page.
const sheetRows = 1 << 20

func (r *Result) workbook(ctx context.Context, s *scope, result task.Sheet) (Output, error) {
	sheets, lines := []task.Sheet{result}, r.Report.Summary()
	for _, side := range spec.Sides {
		// A result that fits is not refused for the sake of the rows that it leaves out.
		if r.Report.Table(side).Unmatched >= sheetRows {
			lines = append(lines, []string{"Left out", "The unmatched " + side.String() + " rows are more than a sheet holds. Save them as CSV."})
			continue
		}
		unmatched, err := r.Unmatched(ctx, side)
		if err != nil {
			return Output{}, err
		}
		defer unmatched.Close()
		sheets = append(sheets, unmatched.sheet("Unmatched "+side.String(), nil))
	}
	var summary []byte
	for _, row := range lines {
		summary = append(table.AppendRow(summary, append(row, "")[:3]), '\n')
	}
	blob, err := s.put("summary", summary)
	if err != nil {
		return Output{}, err
	}
	sheets = append(sheets, task.Sheet{Name: "Summary", Header: []string{"Summary of the join", "Left", "Right"}, Blobs: []string{blob}, Columns: 3, Keep: allColumns(3)})
	parts, err := s.write(ctx, s.task(task.Task{Op: task.Workbook, Sheets: sheets}, report.Export, "export", delivered))
	return Output{Blobs: blobsOf(parts...)}, err
}

// Zip packs named outputs into one archive.
func (r *Result) Zip(ctx context.Context, outputs []Output) (Output, error) {
	s, t := r.subscope(), task.Task{Op: task.Zip}
	for _, output := range outputs {
		t.Sheets = append(t.Sheets, task.Sheet{Name: output.Name, Blobs: output.Blobs})
	}
	parts, err := s.write(ctx, s.task(t, report.Export, "export", delivered))
	return Output{Blobs: blobsOf(parts...)}, err
}
