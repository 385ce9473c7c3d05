package runner

import (
	"context"

	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/review"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

func (r *Reviews) startDuplicates(started *Review, from *made) {
	stage := from.Job.StageOf(started.Step)
	if found := from.Result.Report.Steps[stage].Duplicates; found.Groups+found.UnsurePairs > mostReviewed {
		r.env.Fail(fault.New(fault.Limit, "there are %s to look at, and a review holds %s",
			human.Count(found.Groups+found.UnsurePairs, "group"), human.Number(mostReviewed)).
			Try("The result is complete. To check its groups, run the command with --candidates."))
		return
	}
	from.held.again()
	started.loading.Start(r.env.Host, func(ctx context.Context) (keep, drop func()) {
		grouping, err := from.Result.Grouping(ctx, stage)
		if err != nil {
			return r.failure(from, err)
		}
		return func() {
			from.held.release()
			started.Duplicates = review.NewDuplicates(r.env.Host, grouping, r.step.InForce.Pairs, r.step.Least(), r.env.Fail)
			r.fetchSearchedRows(started)
		}, from.held.release
	})
}

// fetchSearchedRows makes them anew, as the result may hold only one of each group.
func (r *Reviews) fetchSearchedRows(started *Review) {
	job := r.step.Before().Job().ForEngine()
	job.Options.Format = ""
	started.loading.Start(r.env.Host, func(ctx context.Context) (keep, drop func()) {
		result, err := r.env.Host.Engine.Run(ctx, job)
		if err != nil {
			return func() { r.env.Fail(err) }, nil
		}
		return func() { started.Duplicates.Adopt(result.RowSet) }, result.Close
	})
}

// DuplicatesMap saves the map from each row of a search to the one that is kept for it. Cells that a spreadsheet would run are guarded.
func (d *Downloads) DuplicatesMap(p *plan.Plan, search *plan.Step) {
	name := plan.FileName(search.Branch.Stem()+"-map", spec.CSV)
	job := search.MapJob()
	asked := job.ForEngine()
	d.write(order{name: name, details: p.Result().Job().Signature()}, job.Stages, func(ctx context.Context) (file, error) {
		result, err := d.env.Host.Engine.Run(ctx, asked)
		if err != nil {
			return file{}, err
		}
		formula, err := result.FirstFormula(ctx, nil)
		if err != nil {
			return file{done: result.Close}, err
		}
		format := spec.CSV
		if formula != nil {
			format = spec.ExcelCSV
		}
		made, err := export(ctx, result.RowSet, format, nil)
		made.done = result.Close
		return made, err
	}, func(made file) { d.env.Host.Download(name, made.Blobs) })
}
