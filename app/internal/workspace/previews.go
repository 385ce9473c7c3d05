package workspace

import (
	"context"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Look is what is known of a table's head, or of that of one of its files.
type Look struct {
	// Preview is nil at first. While Stale, it is that of the same files as they were read before.
	Preview *engine.Preview
	Stale   bool

	heading *engine.Heading
	// job is the one that it was read with, and completing says that the whole table is being read for its columns.
	job        engine.Job
	completing bool
}

// previews files each answer under its question, so that a late one cannot be taken for another's.
type previews struct {
	looks map[lookKey]*Look
	// latest is by the blob of a table's first file.
	latest map[string]*engine.Preview
}

type lookKey struct {
	table  int
	member string
	aside  bool
}

func newPreviews() previews {
	return previews{looks: map[lookKey]*Look{}, latest: map[string]*engine.Preview{}}
}

// LookAt returns the head of the table in a place, or of one of its files. It is read if need be.
func (w *Workspace) LookAt(place int, member string) Look {
	return *w.lookAt(place, member)
}

func (w *Workspace) lookAt(place int, member string) *Look {
	table := w.state.Places[place]
	if !table.Filled() {
		return &Look{}
	}
	number, side := Locate(place)
	step := w.state.stepOf(number)
	key := lookKey{table.id, member, step.BadRows == spec.SkipBadRows}
	if w.previews.looks[key] == nil {
		w.read(key, previewJob(table, member, &step, side))
	}
	return w.previews.looks[key]
}

// previewJob has the table on the left, wherever it stands. The key's names help to find its header.
func previewJob(table *Table, member string, step *spec.Options, side spec.Side) engine.Job {
	job := engine.Job{Left: table.Table, Options: spec.Options{Left: table.All, LeftFiles: table.Own, BadRows: step.BadRows}}
	for _, pair := range pairsOf(step, conditionLine{}, nil) {
		job.Options.On = append(job.Options.On, spec.KeyPair{Left: pair.Of(side)[0]})
	}
	if member != "" {
		job.Left.Files = only(table.Files, func(file engine.File) bool { return table.MemberName(file) == member })
		job.Options.Left = table.Of(member)
		job.Options.Left.FileColumn = table.All.FileColumn
		job.Options.LeftFiles = nil
	}
	return job
}

func (w *Workspace) read(key lookKey, job engine.Job) {
	var blob string
	if len(job.Left.Files) > 0 {
		blob = job.Left.Files[0].Blob
	}
	look := &Look{Preview: w.previews.latest[blob], Stale: true}
	w.previews.looks[key] = look
	w.host.Background(func() func() {
		preview, err := w.host.Engine.Preview(context.Background(), job, spec.Left)
		if err != nil {
			preview = &engine.Preview{Fault: fault.From(err)}
		}
		return func() {
			*look = Look{Preview: preview, heading: preview.Heading(), job: job}
			w.previews.latest[blob] = preview
			w.settle()
		}
	})
}

func (l *Look) isPartial() bool { return !l.Stale && l.Preview != nil && l.Preview.IsPartial }

func (l *Look) complete(names []string) {
	l.Preview, l.completing = l.Preview.Completed(names), false
	l.heading = l.Preview.Heading()
}

// learnColumns takes the columns that a result of the present tables found past their heads.
func (w *Workspace) learnColumns(result *engine.Result) {
	for place := range w.state.Places {
		if look := w.lookAt(place, ""); look.isPartial() {
			look.complete(result.ColumnNames(place))
		}
	}
}

// seekColumns reads tables through when the choices name a column that their heads do not have, as it may come later.
func (w *Workspace) seekColumns() {
	if failure := w.Plan.Fault(); failure == nil || failure.Kind != fault.Column {
		return
	}
	for place := range w.state.Places {
		if look := w.lookAt(place, ""); look.isPartial() && !look.completing {
			look.completing = true
			w.host.Background(func() func() {
				names, _ := w.host.Engine.ColumnNames(context.Background(), look.job, spec.Left) // A run will report what is wrong.
				return func() { look.complete(names); w.settle() }
			})
		}
	}
}
