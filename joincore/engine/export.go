package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// Output is a file made of blobs, one after another.
type Output struct {
	// Name is set for the files of a folder.
	Name  string
	Blobs []string
	// Warnings say what the format could not hold: a column's name or type or, in a workbook, some of the unmatched rows.
	Warnings []string
	// Remedies has, by their index in Warnings, the changes that take the advice of some warnings.
	Remedies map[int][]fault.Remedy
	// Incomplete lists the tables whose unmatched rows those warnings are about.
	Incomplete []StepSide
}

// warn adds a warning, unless the output has it already.
func (o *Output) warn(text string, remedies ...fault.Remedy) {
	for i, known := range o.Warnings {
		if known == text && reflect.DeepEqual(o.Remedies[i], remedies) {
			return
		}
	}
	o.Warnings = append(o.Warnings, text)
	if remedies == nil {
		return
	}
	if o.Remedies == nil {
		o.Remedies = map[int][]fault.Remedy{}
	}
	o.Remedies[len(o.Warnings)-1] = remedies
}

// AddWarningsTo puts the output's warnings in a report, each after prefix and with its remedies.
func (o Output) AddWarningsTo(told *report.Report, prefix string) {
	for i, warning := range o.Warnings {
		told.Warn(prefix+warning, o.Remedies[i]...)
	}
}

// StepSide is one table of one stage's join, counted from 0.
type StepSide struct {
	Step int
	Side spec.Side
}

// Save writes an output to w.
func (r *RowSet) Save(w io.Writer, output Output) error {
	for _, name := range output.Blobs {
		if err := storage.Copy(w, r.engine.Store, name); err != nil {
			return err
		}
	}
	return nil
}

// Export puts the result into a format. keep picks and orders its columns; nil keeps all. The format "" is CSV.
// Only spec.Hadoop gives more than one output.
func (r *RowSet) Export(ctx context.Context, name spec.Format, keep []int) ([]Output, error) {
	options, err := spec.Options{Format: name}.Resolved()
	if err != nil {
		return nil, err
	}
	chosen := format.Named(string(options.Format))
	switch {
	case chosen.Typed:
		return r.export(ctx, chosen, keep, r.exportTyped)
	case chosen.Text != nil:
		return r.export(ctx, chosen, keep, r.exportText)
	}
	return r.export(ctx, chosen, keep, r.exportEncoded)
}

// exporter writes the result's sheet in one family of formats.
type exporter func(*task.Runner, *format.Format, codec.Sheet) ([]Output, error)

func (r *RowSet) export(ctx context.Context, chosen *format.Format, keep []int, write exporter) ([]Output, error) {
	if err := cmp.Or(r.checkKeep(keep), r.checkRowsAreKept()); err != nil {
		return nil, err
	}
	runner := r.newRunner(ctx)
	outputs, err := write(runner, chosen, r.sheet("Result", keep))
	if err != nil {
		runner.Remove(task.Everything)
		return nil, forCaller(ctx, fault.InStep(r.lineage.lastStep().Stage, err))
	}
	return outputs, nil
}

func (r *RowSet) exportText(runner *task.Runner, chosen *format.Format, sheet codec.Sheet) ([]Output, error) {
	parts, err := sink.Lines(runner, sheet, r.rows.Parts, chosen.Text)
	if refused, ok := errors.AsType[*sink.LineBreak](err); ok {
		return nil, r.refuseLineBreak(runner, sheet, refused)
	}
	if err != nil {
		return nil, err
	}
	if !chosen.Folder {
		header, err := runner.Put("header", sink.Header(sheet.Header, chosen.Text))
		return []Output{{Blobs: append([]string{header}, table.BlobsOf(parts...)...)}}, err
	}
	// As in Hadoop, a part's name tells whether a mapper or a reducer wrote it.
	writer := 'r'
	if r.isMapSide {
		writer = 'm'
	}
	var outputs []Output
	for i, part := range parts {
		outputs = append(outputs, Output{Name: fmt.Sprintf("part-%c-%05d", writer, i), Blobs: table.BlobsOf(part)})
	}
	return append(outputs, Output{Name: "_SUCCESS"}), nil
}

// refuseLineBreak names the cell's place in its file, or else in the result.
func (r *RowSet) refuseLineBreak(runner *task.Runner, sheet codec.Sheet, at *sink.LineBreak) error {
	var place locate.Place
	if origins := r.rows.Origins[sheet.Keep[at.Column]]; len(origins) > 0 && !origins[0].Table.IsStored {
		var err error
		if place, err = locate.First(runner, origins, at.Cell, nil); err != nil {
			return err
		}
	}
	cell := human.Quote(string(at.Cell.Start)) + " in the column " + human.Quote(Names(r.Kept(sheet.Keep))[at.Column])
	if place.Line == 0 {
		cell += " of row " + human.Number(at.Row+1)
	}
	return fault.New(fault.Value, "the cell %s has a line break, which would end its row in Hadoop's format", cell).
		In(place.File).At(place.Line).Try("Choose a format that can hold it, such as CSV or Parquet, or leave that column out.")
}

func (r *RowSet) hasColumn(index int) bool { return index >= 0 && index < len(r.Columns) }

func (r *RowSet) checkKeep(keep []int) error {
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

func (r *RowSet) sheet(name string, keep []int) codec.Sheet {
	if keep == nil {
		keep = table.Every(len(r.Columns))
	}
	sheet := codec.Sheet{Name: name, Blobs: table.BlobsOf(r.rows.Parts...), Columns: len(r.Columns), Keep: keep, Rows: r.rows.Rows, Changes: r.changes}
	if r.HasHeader {
		sheet.Header = Names(r.Kept(keep))
	}
	return sheet
}

// Kept returns the columns that keep picks. An index out of range, which Export refuses, picks none.
func (r *RowSet) Kept(keep []int) []Column {
	kept := make([]Column, 0, len(keep))
	for _, index := range keep {
		if r.hasColumn(index) {
			kept = append(kept, r.Columns[index])
		}
	}
	return kept
}

// Zip packs named outputs into one archive.
func (r *RowSet) Zip(ctx context.Context, outputs []Output) (Output, error) {
	var members []sink.Member
	for _, output := range outputs {
		if output.Name == "" {
			return Output{}, fault.New(fault.Usage, "an output has no name to take in the archive").Try("Set its Name.")
		}
		members = append(members, sink.Member{Name: output.Name, Blobs: output.Blobs})
	}
	runner := r.newRunner(ctx)
	blob, err := sink.Zip(runner, members)
	if err != nil {
		runner.Remove(task.Everything)
		return Output{}, err
	}
	return Output{Blobs: []string{blob}}, nil
}
