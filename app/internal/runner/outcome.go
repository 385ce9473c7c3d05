package runner

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Outcome is rows on the screen, and what the user has made of them.
type Outcome struct {
	*made
	Grid *grid.Grid
	// Picked is nil unless the rows behind a count are shown in place of these.
	Picked *Picked
	// DownloadWarnings say what the latest download could not hold, and DownloadRemedies are by their index there.
	DownloadWarnings []string
	DownloadRemedies map[int][]fault.Remedy

	env        *Env
	isOutdated bool
	// planned is the heading of the rows, as the plan has it. It is nil until they have been followed.
	planned *engine.Heading
	// hidesColumns says that the user has taken a column out.
	hidesColumns bool
	// before is the grid that this one takes over from, until its columns are known.
	before  *grid.Grid
	picking host.Errand
}

func newOutcome(env *Env, rows *made) *Outcome {
	rows.held.again()
	o := &Outcome{made: rows, env: env, isOutdated: true}
	o.Grid = grid.New(env.Host, rows.Result.RowSet, env.Fail)
	o.Grid.Show(lists.Indexes(len(rows.Result.Columns)), -1)
	return o
}

func (o *Outcome) succeed(old *Outcome) { o.before = old.Grid }

func (o *Outcome) close() {
	o.Unpick()
	o.Grid.Close()
	o.held.release()
}

// follow shows the columns that the plan keeps, if these are still its rows.
func (o *Outcome) follow(p *plan.Plan, rows plan.Rows, isCurrent bool) {
	o.isOutdated = !isCurrent
	if !isCurrent {
		return
	}
	isNew := o.planned == nil
	o.planned = rows.Unhidden().Heading()
	o.hidesColumns = p.HidesColumns()
	shown := lists.Indexes(len(o.Result.Columns))
	if rows.Unhidden() != rows {
		shown = lists.Map(rows.Shown(), o.columnOf)
	}
	if o.isOutdated = slices.Contains(shown, -1); o.isOutdated {
		return
	}
	if isNew || !slices.Equal(shown, o.Grid.Kept) {
		o.Grid.Show(shown, o.columnOf(keyColumn(rows.Unhidden())))
	}
	if isNew {
		o.open(rows.LastJoin())
		o.revealAdded(rows.Unhidden().Last())
	}
	o.followPicked()
}

// open takes over from the grid before, or else brings into view what the last join has added.
func (o *Outcome) open(join *plan.Step) {
	if o.before != nil {
		o.Grid.Succeed(o.before)
		o.before = nil
		return
	}
	// Rows that are paired off are known by their own first columns, such as a bank's date and text.
	if join == nil || join.How == spec.Compare || join.Match == spec.MatchOnce {
		return
	}
	var brought []int
	for index, column := range o.planned.Identities {
		if slices.Contains(join.In[spec.Right].Identities, column) {
			brought = append(brought, o.columnOf(index))
		}
	}
	o.Grid.OpenAt(brought)
}

// revealAdded brings the columns of a last formula into view. last may be nil.
func (o *Outcome) revealAdded(last *plan.Step) {
	if last != nil && last.IsInForce() && last.Kind == spec.AddStep {
		o.Grid.OpenAt(lists.Map(last.Add, func(a spec.Addition) int { return o.Grid.Heading.Index(a.Name) }))
	}
}

// columnOf finds a column of the planned heading in the result, or gives -1.
func (o *Outcome) columnOf(index int) int {
	switch margin := o.planned.Margin(); {
	case index < margin:
		return -1
	case len(o.planned.Columns)-margin == len(o.Result.Columns):
		return index - margin
	}
	return o.Grid.Heading.Index(o.planned.Columns[index].Ref)
}

// Planned is the inverse: it finds a column of the result in the heading of the rows before their last choice of columns.
func (o *Outcome) Planned(column int) int {
	if margin := o.planned.Margin(); len(o.planned.Columns)-margin == len(o.Result.Columns) {
		return column + margin
	}
	return o.planned.Index(o.Result.Columns[column].Ref)
}

// IdentityOf is that of a column of the result. It is the zero one if the plan does not know the column.
func (o *Outcome) IdentityOf(column int) engine.Identity {
	if o.planned == nil || o.Planned(column) < 0 {
		return engine.Identity{}
	}
	return o.planned.Identities[o.Planned(column)]
}

// keyColumn finds the first group of the last totals, or else the first table's key. It may be -1.
func keyColumn(rows plan.Rows) int {
	var column engine.Identity
	for _, s := range rows.Steps() {
		switch {
		case len(s.GroupBy) > 0:
			column = s.Out.Identities[0]
		case s.Right != nil && !s.Key.IsWholeRows && column == (engine.Identity{}):
			if index := s.In[spec.Left].Index(s.FirstPass().Pairs[0].Left); index >= 0 {
				column = s.In[spec.Left].Identities[index]
			}
		}
	}
	return slices.Index(rows.Heading().Identities, column)
}

// ScoreColumns lists the columns of the result that hold a join's scores.
func (o *Outcome) ScoreColumns() []int {
	return lists.Only(lists.Indexes(len(o.Result.Columns)), func(column int) bool { return o.Result.Columns[column].Role == engine.ScoreRole })
}

// Step tells what a step did. It is nil for one that these rows have not been through.
func (o *Outcome) Step(id document.ID) *report.Step {
	if stage := o.Job.StageOf(id); stage >= 0 {
		return &o.Result.Report.Steps[stage]
	}
	return nil
}

// ShownGrid is the grid that is in view. It is nil while a count's rows are being found.
func (o *Outcome) ShownGrid() *grid.Grid {
	if o.Picked != nil {
		return o.Picked.Grid
	}
	return o.Grid
}

// IsUnsaved reports whether the rows are more than a table as it is read, and have not all been downloaded.
func (o *Outcome) IsUnsaved() bool { return !o.isSaved && o.Job.Stages[0].Step != 0 }
