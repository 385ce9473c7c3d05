package workspace

import (
	"context"
	"path"
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spark"
	"mrjoin/joincore/spec"
)

// Outcome is a finished join, and what the user has made of it.
type Outcome struct {
	Result *engine.Result
	Grid   *Grid
	// Unmatched holds each side's rows without a partner, once they were asked for.
	Unmatched [2]*Grid
	// DownloadWarnings say what the latest download could not hold.
	DownloadWarnings []string

	// options are those that it ran with.
	options spec.Options
	// chained says that the result lives on as a table.
	chained bool
}

func (o *Outcome) close() {
	if !o.chained {
		o.Result.Close()
	}
	for _, grid := range o.Unmatched {
		if grid != nil {
			grid.result.Close()
		}
	}
}

// Step tells of the join, and of what was done to its rows.
func (o *Outcome) Step() *report.Step { return &o.Result.Report.Steps[0] }

// isReshaped reports whether a filter, totals or a sort came after the join.
func (o *Outcome) isReshaped() bool { return len(o.Step().AfterJoin()) > 0 }

// CanArrange reports whether Options.Select could give any arrangement of the result's
// columns. It takes effect first, so it cannot name a later column or drop one that is needed later.
func (o *Outcome) CanArrange() bool {
	return !o.isReshaped() && o.options.Status == "" && len(o.options.Rename) == 0
}

// stem is a table's name without its folder and extensions.
func (w *Workspace) stem(side spec.Side) string {
	name := strings.TrimSuffix(path.Base(w.Slots[side].Table.Name), ".gz")
	return strings.TrimSuffix(name, path.Ext(name))
}

// FileName is what the result is saved as.
func (w *Workspace) FileName(format spec.Format) string {
	extension := format.Extension()
	if format.IsFolder() {
		extension = ".zip"
	}
	return w.stem(spec.Left) + "-joined" + extension
}

// Choices are those that give the result as it is shown now, with its columns.
func (w *Workspace) Choices() spec.Options {
	if w.Outcome == nil {
		return w.Options
	}
	choices := w.Outcome.options
	choices.Select, choices.Format = w.Options.Select, w.Options.Format
	return choices
}

// Arrange picks and orders the result's columns, for the grid, the exports and the recipe.
func (w *Workspace) Arrange(keep []int) {
	if len(keep) == 0 || !w.Outcome.CanArrange() {
		return
	}
	o := w.Outcome
	o.Grid.Keep, w.Options.Select = keep, o.options.Select
	if len(keep) < len(o.Result.Columns) || !slices.IsSorted(keep) {
		w.Options.Select = nil
		for _, column := range o.Result.Kept(keep) {
			w.Options.Select = append(w.Options.Select, column.Selector())
		}
	}
}

// ResetColumns brings back every column, running again if the last run left some out.
func (w *Workspace) ResetColumns() {
	w.Options.Select = nil
	if w.Outcome.options.Select != nil {
		w.Run()
	} else {
		w.Outcome.Grid.keepAll()
	}
}

// Download saves the result.
func (w *Workspace) Download(format spec.Format) {
	if format == spec.Hadoop {
		w.downloadHadoop()
	} else {
		w.save(w.Outcome.Grid, format, w.FileName(format))
	}
}

func (w *Workspace) save(grid *Grid, format spec.Format, name string) {
	o, keep := w.Outcome, grid.Keep
	w.do("Writing "+name, func(ctx context.Context, _ *Activity) (func(), func(), error) {
		outputs, err := grid.result.Export(ctx, format, keep)
		return func() {
			o.DownloadWarnings = outputs[0].Warnings
			w.host.Download(name, outputs[0].Blobs)
		}, nil, err
	})
}

// downloadHadoop runs the join again, as that format has its own order and its own text for missing cells.
func (w *Workspace) downloadHadoop() {
	job, name := w.job(), w.FileName(spec.Hadoop)
	job.Options = w.Choices()
	job.Options.Format, job.Options.Order, job.Options.Skew = spec.Hadoop, "", ""
	w.do("Writing "+name, func(ctx context.Context, activity *Activity) (func(), func(), error) {
		job.Observe = w.observer(activity)
		result, err := w.host.Engine.Run(ctx, job)
		if err != nil {
			return nil, nil, err
		}
		var archive engine.Output
		parts, err := result.Export(ctx, spec.Hadoop, nil)
		if err == nil {
			archive, err = result.Zip(ctx, parts)
		}
		if err != nil {
			result.Close()
		}
		return func() { w.host.Download(name, archive.Blobs); result.Close() }, result.Close, err
	})
}

// FindUnmatched fills Outcome.Unmatched for a side.
func (w *Workspace) FindUnmatched(side spec.Side) {
	o := w.Outcome
	if o.Unmatched[side] != nil {
		return
	}
	w.do("Finding the unmatched rows", func(ctx context.Context, _ *Activity) (func(), func(), error) {
		unmatched, err := o.Result.Unmatched(ctx, side)
		return func() { o.Unmatched[side] = newGrid(w, unmatched) }, func() { unmatched.Close() }, err
	})
}

// DownloadUnmatched saves the rows that FindUnmatched found.
func (w *Workspace) DownloadUnmatched(side spec.Side) {
	w.save(w.Outcome.Unmatched[side], spec.CSV, w.stem(side)+"-unmatched.csv")
}

// DownloadSkipped saves the bad rows that were set aside.
func (w *Workspace) DownloadSkipped(side spec.Side) {
	w.host.Download(w.stem(side)+"-skipped.txt", w.Outcome.Result.BadRows(side).Blobs)
}

// Chain makes the result the left table of the next join.
func (w *Workspace) Chain() {
	o, name := w.Outcome, w.FileName(spec.CSV)
	keep := o.Grid.Keep
	w.do("Writing "+name, func(ctx context.Context, _ *Activity) (func(), func(), error) {
		outputs, err := o.Result.Export(ctx, spec.CSV, keep)
		return func() {
			blob := w.host.NewName()
			w.host.Compose(blob, outputs[0].Blobs)
			o.chained, w.fromExample, w.Suggested = true, false, false
			w.Clear(spec.Right)
			// The page needs none of these choices, but the equal command reads the result from a download.
			w.Options = spec.Options{Left: spec.Reading{Separator: ",", Skip: new(0), NoHeader: !o.Result.HasHeader}}
			w.Recipe = ""
			w.retired = append(w.retired, w.Slots[spec.Left])
			w.Slots[spec.Left] = Slot{Table: engine.Table{Name: name, Files: []engine.File{o.Result.AsFile(name, blob, keep)}}, source: o.Result}
			w.read(spec.Left)
		}, nil, err
	})
}

// DownloadSpark saves the join as a PySpark job.
func (w *Workspace) DownloadSpark() {
	job := w.job()
	job.Options = w.Choices()
	job.Options.Format = ""
	w.do("Writing job.py", func(ctx context.Context, _ *Activity) (func(), func(), error) {
		var script []byte
		description, err := w.host.Engine.Describe(ctx, job)
		if err == nil {
			script, err = spark.Job(description)
		}
		return func() { w.downloadText("job.py", string(script)) }, nil, err
	})
}

func (w *Workspace) downloadText(name, text string) {
	if err := w.host.DownloadText(name, text); err != nil {
		w.Fail(err)
	}
}
