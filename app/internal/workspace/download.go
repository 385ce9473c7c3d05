package workspace

import (
	"context"
	"fmt"
	"slices"

	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spark"
	"mrjoin/joincore/spec"
)

// Writing is a download that is being made. Any number may be, and each outlasts the result's time on the screen.
type Writing struct {
	Name string

	order  order
	errand host.Errand
}

// order tells downloads apart, so that a double click makes one file and any other click its own.
type order struct {
	name string
	// from is the result that is read, or nil, and details are the other things that the file depends on.
	from    *holding
	details string
}

// file is what a download's work has made. done, which may be nil, frees what it is made of.
type file struct {
	engine.Output
	done func()
}

// write makes a download in the background.
func (w *Workspace) write(asked order, work func(context.Context) (file, error), saved func(file)) {
	if slices.ContainsFunc(w.Writing, func(other *Writing) bool { return other.order == asked }) {
		return
	}
	writing, from := &Writing{Name: asked.name, order: asked}, asked.from
	w.Writing, w.Failure = append(w.Writing, writing), nil
	if from != nil {
		from.again()
	}
	writing.errand.Start(w.host, func(ctx context.Context) (keep, drop func()) {
		made, err := work(ctx)
		drop = func() {
			if made.done != nil {
				made.done()
			}
			if from != nil {
				from.release()
			}
		}
		return func() {
			defer drop()
			w.Writing = without(w.Writing, slices.Index(w.Writing, writing))
			if err != nil {
				w.Fail(err)
			} else {
				saved(made)
			}
		}, drop
	})
}

func export(ctx context.Context, result *engine.Result, format spec.Format, shown []int) (file, error) {
	outputs, err := result.Export(ctx, format, shown)
	if err != nil {
		return file{}, err
	}
	if !format.IsFolder() {
		return file{Output: outputs[0]}, nil
	}
	archive, err := result.Zip(ctx, outputs)
	return file{Output: archive}, err
}

// stem names the table in a place, or for -1 a result, in the name of a file.
func (w *Workspace) stem(place int) string {
	if place < 0 {
		return w.stem(0) + "-joined"
	}
	if table := w.state.Places[place]; table != nil && table.Name != "" {
		return table.Stem()
	}
	return "table"
}

// FileName is what the result is saved as.
func (w *Workspace) FileName(format spec.Format) string {
	if format.IsFolder() {
		return w.stem(-1) + ".zip"
	}
	return w.stem(-1) + format.Extension()
}

// Download saves the result, with the columns that the grid shows.
func (w *Workspace) Download(format spec.Format) {
	if !w.HasResult() {
		return
	}
	o, name, shown := w.Outcome, w.FileName(format), w.Outcome.Grid.Kept
	work := func(ctx context.Context) (file, error) { return export(ctx, o.Result, format, shown) }
	if format == spec.Hadoop {
		work = w.hadoopWork()
	}
	w.write(order{name, o.held, fmt.Sprint(format, shown)}, work, func(made file) {
		o.DownloadWarnings, o.saved = made.Warnings, true
		w.host.Download(name, made.Blobs)
	})
}

// hadoopWork runs the job again, as that format has its own order and its own text for missing cells.
func (w *Workspace) hadoopWork() func(context.Context) (file, error) {
	job := w.sharedJob()
	job.Options.Format, job.Options.Order, job.Options.Skew = spec.Hadoop, "", ""
	return func(ctx context.Context) (file, error) {
		result, err := w.host.Engine.Run(ctx, job)
		if err != nil {
			return file{}, err
		}
		made, err := export(ctx, result, spec.Hadoop, nil)
		made.done = result.Close
		return made, err
	}
}

var amongInNames = map[engine.Among]string{engine.Matched: "matched", engine.Unmatched: "unmatched",
	engine.BlankKeys: "blank-keys", engine.RepeatedKeys: "repeated-keys"}

// DownloadShown saves the rows that the grid has now: those behind a count, or those that a search found.
func (w *Workspace) DownloadShown() {
	o := w.Outcome
	g, from, name := o.ShownGrid(), o.held, w.stem(-1)
	if g == nil {
		return
	}
	if picked := o.Picked; picked != nil {
		from, name = picked.held, w.stem(PlaceOf(picked.Join, picked.Side))+"-"+amongInNames[picked.Among]
	}
	text, shown := g.Sought(), g.Kept
	if text != "" {
		name += "-found"
	}
	name += spec.CSV.Extension()
	w.write(order{name, from, fmt.Sprint(shown, text)}, func(ctx context.Context) (file, error) {
		if text == "" {
			return export(ctx, from.result, spec.CSV, shown)
		}
		return exportFound(ctx, from.result, text, shown)
	}, func(made file) { w.host.Download(name, made.Blobs) })
}

// exportFound searches again, so that the user may type on while the file is written.
func exportFound(ctx context.Context, result *engine.Result, text string, shown []int) (file, error) {
	found, err := result.Search(ctx, text, shown, nil)
	if err != nil {
		return file{}, err
	}
	defer found.Close()
	rows, err := found.Collect(ctx)
	if err != nil {
		return file{}, err
	}
	made, err := export(ctx, rows, spec.CSV, shown)
	made.done = rows.Close
	return made, err
}

// DownloadSetAside saves the bad rows of one of a join's tables.
func (w *Workspace) DownloadSetAside(number int, side spec.Side) {
	w.host.Download(w.stem(PlaceOf(number, side))+"-skipped.txt", w.Outcome.Result.BadRowsOf(number, side).Blobs)
}

// DownloadSpark saves the job for PySpark.
func (w *Workspace) DownloadSpark() {
	const name = "job.py"
	job := w.sharedJob()
	if !spark.Writes(job.Options.Format) {
		job.Options.Format = ""
	}
	var script []byte
	w.write(order{name: name, details: w.Plan.sign(job.Options)}, func(ctx context.Context) (file, error) {
		description, err := w.host.Engine.Describe(ctx, job)
		if err == nil {
			script, err = spark.Job(description)
		}
		return file{}, err
	}, func(file) { w.downloadText(name, string(script)) })
}

func (w *Workspace) downloadText(name, text string) {
	if err := w.host.DownloadText(name, text); err != nil {
		w.Fail(err)
	}
}
