package workspace

import (
	"context"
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
	// formula is set in place of the output, if that cell calls for the user's word.
	formula *engine.Formula
}

// fileWork makes a file, off the page's loop.
type fileWork func(context.Context) (file, error)

// write makes a download in the background.
func (w *Workspace) write(asked order, work fileWork, saved func(file)) {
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

func export(ctx context.Context, result *engine.RowSet, format spec.Format, shown []int) (file, error) {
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
func (w *Workspace) FileName(format spec.Format) string { return fileName(w.stem(-1), format) }

func fileName(stem string, format spec.Format) string {
	if format.IsFolder() {
		return stem + ".zip"
	}
	return stem + format.Extension()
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
