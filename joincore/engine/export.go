package engine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// Output is a file made of blobs, one after another.
type Output struct {
	// Name is set for the files of a Hadoop folder.
	Name  string
	Blobs []string
	// Warnings say what a workbook could not hold of the unmatched rows. Its summary sheet says the same.
	Warnings []string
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
// keeps all. The format "" is CSV. Only spec.Hadoop gives more than one output.
func (r *Result) Export(ctx context.Context, format spec.Format, keep []int) ([]Output, error) {
	format = cmp.Or(format, spec.CSV)
	_, unknownFormat := spec.Options{Format: format}.Resolved()
	if err := cmp.Or(unknownFormat, r.checkKeep(keep), r.checkRowsAreKept()); err != nil {
		return nil, err
	}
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
		header, err := s.put("header", sink.Header(sheet.Header, format))
		return []Output{{Blobs: append([]string{header}, blobsOf(parts...)...)}}, err
	}
	var outputs []Output
	for i, part := range parts {
		outputs = append(outputs, Output{Name: fmt.Sprintf("part-%c-%05d", r.Report.Plan.Strategy[0], i), Blobs: blobsOf(part)})
	}
	return append(outputs, Output{Name: "_SUCCESS"}), nil
}

func (r *Result) hasColumn(index int) bool { return index >= 0 && index < len(r.Columns) }

func (r *Result) checkKeep(keep []int) error {
	if keep != nil && len(keep) == 0 {
		return fault.New(fault.Usage, "no column is kept").Try("Keep at least one.")
	}
	for _, index := range keep {
		if !r.hasColumn(index) {
			return fault.New(fault.Usage, "the result has no column with the index %d", index).
				Try("It has " + human.Count(len(r.Columns), "column") + ", counted from 0.")
		}
	}
	return nil
}

func (r *Result) checkRowsAreKept() error {
	if r.Report.ResultRows > 0 && len(blobsOf(r.parts...)) == 0 {
		return fault.New(fault.Usage, "the result's rows went to Job.Stream, and none were kept").Try("Run the job without a stream.")
	}
	return nil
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

// Kept returns the columns that keep picks. An index out of range, which Export refuses, picks none.
func (r *Result) Kept(keep []int) []Column {
	kept := make([]Column, 0, len(keep))
	for _, index := range keep {
		if r.hasColumn(index) {
			kept = append(kept, r.Columns[index])
		}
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

// Zip packs named outputs into one archive.
func (r *Result) Zip(ctx context.Context, outputs []Output) (Output, error) {
	s, t := r.subscope(), task.Task{Op: task.Zip}
	for _, output := range outputs {
		if output.Name == "" {
			return Output{}, fault.New(fault.Usage, "an output has no name to take in the archive").Try("Set its Name.")
		}
		t.Sheets = append(t.Sheets, task.Sheet{Name: output.Name, Blobs: output.Blobs})
	}
	parts, err := s.write(ctx, s.task(t, report.Export, "export", delivered))
	return Output{Blobs: blobsOf(parts...)}, err
}
