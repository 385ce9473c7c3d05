package runner

import (
	"context"
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Writing is a download that is being made. Any number may be, and each outlasts its rows' time on the screen.
type Writing struct {
	Name string

	order  order
	errand host.Errand
}

// order tells downloads apart, so that a second click on one that is under way makes no second file.
type order struct {
	name string
	// from is the rows that are read, or nil, and details are the other things that the file depends on.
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

// write makes a download in the background. stages are those that the remedies of a failure are for.
func (d *Downloads) write(asked order, stages []document.Stage, work fileWork, saved func(file)) {
	if slices.ContainsFunc(d.Writing, func(other *Writing) bool { return other.order == asked }) {
		return
	}
	writing, from := &Writing{Name: asked.name, order: asked}, asked.from
	d.Writing = append(d.Writing, writing)
	d.env.Failure = nil
	if from != nil {
		from.again()
	}
	writing.errand.Start(d.env.Host, func(ctx context.Context) (keep, drop func()) {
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
			d.Writing = lists.Without(d.Writing, slices.Index(d.Writing, writing))
			if err != nil {
				d.env.FailIn(stages, err)
			} else {
				saved(made)
			}
		}, drop
	})
}

// Stop gives up all that are being made.
func (d *Downloads) Stop() {
	for _, writing := range d.Writing {
		writing.errand.Stop()
	}
	d.Writing = nil
}

func export(ctx context.Context, rows *engine.RowSet, format spec.Format, shown []int) (file, error) {
	outputs, err := rows.Export(ctx, format, shown)
	if err != nil {
		return file{}, err
	}
	if !format.IsFolder() {
		return file{Output: outputs[0]}, nil
	}
	archive, err := rows.Zip(ctx, outputs)
	return file{Output: archive}, err
}
