package workspace

import (
	"cmp"
	"context"
	"fmt"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// savedRows is the rows that a download has, as they were when it was asked for.
type savedRows struct {
	stem string
	from *holding
	// shown lists their columns, and sought is the text that they hold if they are a search's hits.
	shown  []int
	sought string
	// isResult says that they are all of the outcome's result.
	isResult bool
	outcome  *Outcome
}

// Hazard is a CSV download that waits for the user's word, as a spreadsheet would run one of its cells.
type Hazard struct {
	engine.Formula

	rows savedRows
}

// Download saves the result, with the columns that the grid shows. As CSV, it may become a Hazard instead.
func (w *Workspace) Download(format spec.Format) {
	if w.HasResult() {
		o := w.Outcome
		w.saveWithCare(savedRows{stem: w.stem(-1), from: o.held, shown: o.Grid.Kept, isResult: true, outcome: o}, format)
	}
}

var amongInNames = map[engine.Among]string{engine.Matched: "matched", engine.Unmatched: "unmatched",
	engine.BlankKeys: "blank-keys", engine.RepeatedKeys: "repeated-keys"}

// DownloadShown is Download for the rows that the grid has now: those behind a count, or those that a search found.
// The format "" is the job's.
func (w *Workspace) DownloadShown(format spec.Format) {
	o := w.Outcome
	g := o.ShownGrid()
	if g == nil || len(g.Kept) == 0 {
		return
	}
	rows := savedRows{stem: w.stem(-1), from: o.held, shown: g.Kept, sought: g.Sought(), outcome: o}
	if picked := o.Picked; picked != nil {
		rows.from = picked.held
		rows.stem = w.stem(PlaceOf(picked.Join, picked.Side)) + "-" + amongInNames[picked.Among]
	}
	if rows.sought != "" {
		rows.stem += "-found"
	}
	w.saveWithCare(rows, cmp.Or(format, w.jobFormat()))
}

// DownloadSetAside saves the bad rows of one of a join's tables in the job's format. For CSV they stay as they stood in the file.
// It asks first if columns are hidden, as no cell of such a row can be told to be one of those.
func (w *Workspace) DownloadSetAside(number int, side spec.Side) {
	o := w.Outcome
	if !w.hidesColumns() {
		w.saveSetAside(o, number, side)
		return
	}
	save := func() {
		if w.Outcome == o {
			w.saveSetAside(o, number, side)
		}
	}
	const text = "Rows that were set aside do not fit the columns, so they are saved whole, with any cells of hidden columns."
	w.Question = &Question{Text: text, Answers: []Answer{{Label: "Download them whole", Take: save}}}
}

func (w *Workspace) saveSetAside(o *Outcome, number int, side spec.Side) {
	format := w.jobFormat()
	stem := w.stem(PlaceOf(number, side)) + "-skipped"
	if format == spec.CSV {
		w.host.Download(stem+".txt", o.Result.BadRowsOf(number, side).Blobs)
		return
	}
	name := fileName(stem, format)
	w.write(order{name, o.held, fmt.Sprint(number, side)}, func(ctx context.Context) (file, error) {
		skipped, err := o.Result.SkippedOf(ctx, number, side)
		if err != nil {
			return file{}, err
		}
		made, err := export(ctx, skipped, format, nil)
		made.done = skipped.Close
		return made, err
	}, func(made file) { w.host.Download(name, made.Blobs) })
}

// jobFormat is CSV, unless a recipe has named another.
func (w *Workspace) jobFormat() spec.Format { return cmp.Or(w.state.Joins[0].Format, spec.CSV) }

// WithReport reports whether a workbook of the result gets the unmatched rows and the summary.
func (w *Workspace) WithReport() bool { return w.state.Joins[0].WithReport }

// SetWithReport makes that choice. It takes the place of a format that has no room for them.
func (w *Workspace) SetWithReport(on bool) {
	w.Choose(0, func(o *spec.Options) {
		o.WithReport = on
		if on && !o.Format.HasSheets() {
			o.Format = ""
		}
	})
}

// AnswerHazard saves the rows that wait, as spec.ExcelCSV with guards or as spec.CSV without.
func (w *Workspace) AnswerHazard(format spec.Format) {
	if w.Hazard != nil {
		w.save(w.Hazard.rows, format, w.exportWork(w.Hazard.rows, format))
		w.DropHazard()
	}
}

// DropHazard gives up the download that waits, if one does.
func (w *Workspace) DropHazard() {
	if w.Hazard != nil {
		w.Hazard.rows.from.release()
		w.Hazard = nil
	}
}

func (w *Workspace) saveWithCare(rows savedRows, format spec.Format) {
	if format != spec.CSV {
		w.save(rows, format, w.exportWork(rows, format))
		return
	}
	w.save(rows, format, rows.work(func(ctx context.Context, result *engine.RowSet) (file, error) {
		formula, err := result.FirstFormula(ctx, rows.shown)
		if formula != nil || err != nil {
			return file{formula: formula}, err
		}
		return export(ctx, result, format, rows.shown)
	}))
}

func (w *Workspace) save(rows savedRows, format spec.Format, work fileWork) {
	name := fileName(rows.stem, format)
	w.write(order{name, rows.from, fmt.Sprint(format, rows.shown, rows.sought, w.WithReport())}, work, func(made file) {
		if made.formula != nil {
			w.DropHazard()
			rows.from.again()
			w.Hazard = &Hazard{*made.formula, rows}
			return
		}
		rows.outcome.DownloadWarnings = made.Warnings
		rows.outcome.DownloadRemedies = made.Remedies
		rows.outcome.saved = rows.outcome.saved || rows.isResult
		w.host.Download(name, made.Blobs)
	})
}

func (w *Workspace) exportWork(rows savedRows, format spec.Format) fileWork {
	switch {
	case rows.isResult && format == spec.Hadoop:
		return w.hadoopWork()
	case rows.isResult && format.HasSheets() && w.WithReport():
		return func(ctx context.Context) (file, error) {
			outputs, err := rows.outcome.Result.ExportWithReport(ctx, rows.shown)
			if err != nil {
				return file{}, err
			}
			return file{Output: outputs[0]}, nil
		}
	}
	return rows.work(func(ctx context.Context, result *engine.RowSet) (file, error) {
		return export(ctx, result, format, rows.shown)
	})
}

// work hands write a result of just these rows. A search is made again, so that the user may type on while the file is written.
func (rows savedRows) work(write func(context.Context, *engine.RowSet) (file, error)) fileWork {
	return func(ctx context.Context) (file, error) {
		if rows.sought == "" {
			return write(ctx, rows.from.result)
		}
		found, err := rows.from.result.Search(ctx, rows.sought, rows.shown, nil)
		if err != nil {
			return file{}, err
		}
		defer found.Close()
		hits, err := found.Collect(ctx)
		if err != nil {
			return file{}, err
		}
		made, err := write(ctx, hits)
		made.done = hits.Close
		return made, err
	}
}

// hadoopWork runs the job again, as that format has its own order and its own text for missing cells.
func (w *Workspace) hadoopWork() fileWork {
	job := w.sharedJob()
	job.Options.Format = spec.Hadoop
	job.Options.Order = ""
	job.Options.Skew = ""
	return func(ctx context.Context) (file, error) {
		result, err := w.host.Engine.Run(ctx, job)
		if err != nil {
			return file{}, err
		}
		made, err := export(ctx, result.RowSet, spec.Hadoop, nil)
		made.done = result.Close
		return made, err
	}
}
