package runner

import (
	"cmp"
	"context"
	"fmt"

	"mrjoin/app/internal/alert"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Downloads saves rows and texts as files.
type Downloads struct {
	Writing []*Writing
	// Hazard is nil unless a download waits for the user's word.
	Hazard *Hazard

	env *Env
}

// Hazard is a CSV download that waits, as a spreadsheet would run one of its cells.
type Hazard struct {
	engine.Formula

	rows savedRows
}

// savedRows is the rows that a download has, as they were when it was asked for.
type savedRows struct {
	stem    string
	from    *holding
	outcome *Outcome
	// shown lists their columns, and sought is the text that they hold if they are a search's hits.
	shown  []int
	sought string
	// whole is the plan whose result they are, if they are all of that.
	whole *plan.Plan
	// intoWorkbook says that they go into a copy of the first table's.
	intoWorkbook bool
}

// NewDownloads has none under way.
func NewDownloads(env *Env) *Downloads { return &Downloads{env: env} }

// Result saves a plan's, with the columns that the grid shows. As CSV, it may become a Hazard instead.
func (d *Downloads) Result(p *plan.Plan, o *Outcome, format spec.Format) {
	d.saveWithCare(savedRows{stem: p.Result().Stem(), from: o.held, outcome: o, shown: o.Grid.Kept, whole: p}, format)
}

// IntoWorkbook saves a copy of the first table's workbook, with the added columns that the grid shows.
func (d *Downloads) IntoWorkbook(p *plan.Plan, o *Outcome) {
	rows := savedRows{stem: p.Result().Stem(), from: o.held, outcome: o, shown: o.Grid.Kept, whole: p, intoWorkbook: true}
	d.save(rows, spec.XLSX, func(ctx context.Context) (file, error) {
		outputs, err := o.Result.ExportIntoWorkbook(ctx, rows.shown)
		if err != nil {
			return file{}, err
		}
		return file{Output: outputs[0]}, nil
	})
}

var amongInNames = map[engine.Among]string{engine.Matched: "matched", engine.Explained: "unmatched",
	engine.BlankKeys: "blank-keys", engine.RepeatedKeys: "repeated-keys"}

// Shown saves the rows that the grid has now: those at a step, those behind a count, or those that a search found.
// The format "" is the job's.
func (d *Downloads) Shown(p *plan.Plan, at plan.Rows, o *Outcome, format spec.Format) {
	g := o.ShownGrid()
	if g == nil || len(g.Kept) == 0 {
		return
	}
	rows := savedRows{stem: at.Stem(), from: o.held, outcome: o, shown: g.Kept, sought: g.Sought()}
	if steps := at.Steps(); !at.IsResult() && steps != nil {
		rows.stem += fmt.Sprint("-step-", steps[len(steps)-1].Number+1)
	}
	if picked := o.Picked; picked != nil {
		rows.from = picked.held
		rows.stem = stemOf(p.Step(picked.Join), picked.Side) + "-" + amongInNames[picked.Among]
	}
	if rows.sought != "" {
		rows.stem += "-found"
	}
	d.saveWithCare(rows, cmp.Or(format, formatOf(p)))
}

// stemOf names one of a join's tables in the name of a file.
func stemOf(join *plan.Step, side spec.Side) string {
	if rows := join.Input(side); rows.LastJoin() != nil {
		return rows.Stem()
	}
	return join.Input(side).Branch.Stem()
}

// formatOf is CSV, unless the job names another.
func formatOf(p *plan.Plan) spec.Format { return cmp.Or(p.Document.Settings.Format, spec.CSV) }

// SetAside saves the bad rows of the table that a stage has read on one side, in the job's format. For CSV they stay as they stood in the file.
// It asks first if columns are hidden, as no cell of such a row can be told to be one of those.
func (d *Downloads) SetAside(p *plan.Plan, o *Outcome, stage int, side spec.Side) {
	save := func() {
		// The outcome has let go of its rows if it has left the screen.
		if o.held.holders > 0 {
			d.saveSetAside(p, o, stage, side)
		}
	}
	if !p.HidesColumns() {
		save()
		return
	}
	d.env.Ask("Rows that were set aside do not fit the columns, so they are saved whole, with any cells of hidden columns.",
		alert.Answer{Label: "Download them whole", Take: save})
}

func (d *Downloads) saveSetAside(p *plan.Plan, o *Outcome, stage int, side spec.Side) {
	format := formatOf(p)
	stem := p.Branch(o.Job.Stages[stage].Places[side]).Stem() + "-skipped"
	if format == spec.CSV {
		d.env.Host.Download(stem+".txt", o.Result.BadRowsOf(stage, side).Blobs)
		return
	}
	name := plan.FileName(stem, format)
	d.write(order{name, o.held, fmt.Sprint(stage, side)}, o.Job.Stages, func(ctx context.Context) (file, error) {
		skipped, err := o.Result.SkippedOf(ctx, stage, side)
		if err != nil {
			return file{}, err
		}
		made, err := export(ctx, skipped, format, nil)
		made.done = skipped.Close
		return made, err
	}, func(made file) { d.env.Host.Download(name, made.Blobs) })
}

// AnswerHazard saves the rows that wait, as spec.ExcelCSV with guards or as spec.CSV without.
func (d *Downloads) AnswerHazard(format spec.Format) {
	if d.Hazard != nil {
		d.save(d.Hazard.rows, format, d.exportWork(d.Hazard.rows, format))
		d.DropHazard()
	}
}

// DropHazard gives up the download that waits, if one does.
func (d *Downloads) DropHazard() {
	if d.Hazard != nil {
		d.Hazard.rows.from.release()
		d.Hazard = nil
	}
}

func (d *Downloads) saveWithCare(rows savedRows, format spec.Format) {
	if format != spec.CSV {
		d.save(rows, format, d.exportWork(rows, format))
		return
	}
	d.save(rows, format, rows.work(func(ctx context.Context, found *engine.RowSet) (file, error) {
		formula, err := found.FirstFormula(ctx, rows.shown)
		if formula != nil || err != nil {
			return file{formula: formula}, err
		}
		return export(ctx, found, format, rows.shown)
	}))
}

func (d *Downloads) save(rows savedRows, format spec.Format, work fileWork) {
	name, o := plan.FileName(rows.stem, format), rows.outcome
	d.write(order{name, rows.from, fmt.Sprint(format, rows.shown, rows.sought, rows.hasReport(), rows.intoWorkbook)}, o.Job.Stages, work, func(made file) {
		if made.formula != nil {
			d.DropHazard()
			rows.from.again()
			d.Hazard = &Hazard{*made.formula, rows}
			return
		}
		o.DownloadWarnings = made.Warnings
		o.DownloadRemedies = made.Remedies
		o.isSaved = o.isSaved || rows.whole != nil
		d.env.Host.Download(name, made.Blobs)
	})
}

func (rows savedRows) hasReport() bool {
	return rows.whole != nil && rows.whole.Document.Settings.WithReport
}

func (d *Downloads) exportWork(rows savedRows, format spec.Format) fileWork {
	switch {
	case rows.whole != nil && format == spec.Hadoop:
		return d.hadoopWork(rows.whole)
	case rows.hasReport() && format.HasSheets():
		return func(ctx context.Context) (file, error) {
			outputs, err := rows.outcome.Result.ExportWithReport(ctx, rows.shown)
			if err != nil {
				return file{}, err
			}
			return file{Output: outputs[0]}, nil
		}
	}
	return rows.work(func(ctx context.Context, found *engine.RowSet) (file, error) {
		return export(ctx, found, format, rows.shown)
	})
}

// work hands write just these rows. A search is made again, so that the user may type on while the file is written.
func (rows savedRows) work(write func(context.Context, *engine.RowSet) (file, error)) fileWork {
	return func(ctx context.Context) (file, error) {
		if rows.sought == "" {
			return write(ctx, rows.from.rows)
		}
		found, err := rows.from.rows.Search(ctx, rows.sought, rows.shown, nil)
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
func (d *Downloads) hadoopWork(p *plan.Plan) fileWork {
	job := p.Result().Job().ForEngine()
	job.Options.Format = spec.Hadoop
	job.Options.Skew = ""
	for _, stage := range job.Options.Stages() {
		stage.Order = ""
	}
	return func(ctx context.Context) (file, error) {
		result, err := d.env.Host.Engine.Run(ctx, job)
		if err != nil {
			return file{}, err
		}
		made, err := export(ctx, result.RowSet, spec.Hadoop, nil)
		made.done = result.Close
		return made, err
	}
}

// Spark saves the job for PySpark.
func (d *Downloads) Spark(p *plan.Plan) {
	const name = "job.py"
	stepwise := p.Result().Job()
	// A refusal must lead back to its step, and the script be the one that the command writes.
	jobs := []engine.Job{stepwise.ForEngine(), p.Shared().Job()}
	var script []byte
	d.write(order{name: name, details: stepwise.Signature()}, stepwise.Stages, func(ctx context.Context) (_ file, err error) {
		for i := 0; i < len(jobs) && err == nil; i++ {
			script, err = d.script(ctx, jobs[i])
		}
		return file{}, err
	}, func(file) { d.Text(name, string(script)) })
}

func (d *Downloads) script(ctx context.Context, job engine.Job) ([]byte, error) {
	if !job.Options.Format.IsForSpark() {
		job.Options.Format = ""
	}
	return d.env.Host.Engine.SparkJob(ctx, job)
}

// Recipe saves a plan's steps.
func (d *Downloads) Recipe(p *plan.Plan) { d.Text("mrjoin-recipe.json", string(p.Shared().Recipe())) }

// Text saves a text.
func (d *Downloads) Text(name, text string) {
	if err := d.env.Host.DownloadText(name, text); err != nil {
		d.env.Fail(err)
	}
}
