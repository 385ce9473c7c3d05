package engine

import (
	"context"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/inspect/follow"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Visit is the rows of one table or step that lie on a row's way.
type Visit struct {
	// Kind is the step's, and Stage counts from 0. For a table, Kind is "" and Table has its number.
	Kind         spec.StepKind
	Stage, Table int
	// Title is the table's name, or what the step does.
	Title   string
	Columns []string
	// Rows has the first hundred, numbered among all that the table has or the step gives. Count is how many they are.
	Rows  []Row
	Count int64
	// IsCut says that a step in between had more than a hundred, so that other rows may lie on the way too.
	IsCut bool
	// Took is set for a join, as FollowOf counts rows: the first one on the way that it took or, on the way back, those that made the first of Rows.
	Took []report.InputRow
}

// WayBack follows a row of the result, counted from 0, through every step to the rows of the tables that made it.
// The visits are in the order in which the steps ran. Each step runs again, and all their rows are stored meanwhile.
func (r *Result) WayBack(ctx context.Context, row int64) ([]Visit, error) {
	if row < 0 || row >= r.Count {
		return nil, noSuchRow(row, r.Count)
	}
	visits, err := r.follow(ctx, func(f *follow.Follower) ([]follow.Visit, error) { return f.Back(row) })
	return publishVisits(visits), err
}

// WayForward follows a row of a table to its group or its final place. Both count from 0, the tables as Job.Tables has them.
// If a step dropped the row, its visit is the last and has no rows. It costs as much as WayBack.
func (r *Result) WayForward(ctx context.Context, table int, row int64) ([]Visit, error) {
	account := r.run.Accounts[table]
	if account == nil {
		return nil, fault.New(fault.Usage, "there is no table %d", table).
			Try("The job has " + human.Count(len(r.planned.opened), "table") + ", counted from 0.")
	}
	from := r.planned.opened[table].Table
	if row < 0 || row >= account.AllRows() {
		return nil, noSuchRow(row, account.AllRows()).In(from.Label)
	}
	visits, err := r.follow(ctx, func(f *follow.Follower) ([]follow.Visit, error) { return f.Forward(from, row) })
	return publishVisits(visits), err
}

// WayThrough follows a row that the join of a stage took both ways: back to the tables, and on to the result. It costs as much as WayBack.
func (r *Result) WayThrough(ctx context.Context, stage int, row report.InputRow) ([]Visit, error) {
	join, err := r.joinThatTook(stage, row)
	if err != nil {
		return nil, err
	}
	visits, err := r.follow(ctx, func(f *follow.Follower) ([]follow.Visit, error) { return f.Through(join, row) })
	return publishVisits(visits), err
}

// TableRows counts the sound rows of one of Tables, before any filter.
func (r *Result) TableRows(table int) int64 {
	if account := r.run.Accounts[table]; account != nil {
		return account.AllRows()
	}
	return 0
}

func (r *Result) joinThatTook(stage int, row report.InputRow) (*plan.Node, error) {
	join, err := r.joined(stage, row.Side)
	if err != nil {
		return nil, err
	}
	if table := r.Report.Steps[stage].Table(row.Side); row.Row < 0 || row.Row >= table.Rows {
		return nil, noSuchRow(row.Row, table.Rows).In(table.Name)
	}
	return join, nil
}

func (r *Result) follow(ctx context.Context, ask func(*follow.Follower) ([]follow.Visit, error)) ([]follow.Visit, error) {
	r.engine.running.Lock()
	defer r.engine.running.Unlock()
	runner := r.rerunner(ctx)
	defer runner.Remove(task.Everything)
	visits, err := ask(follow.New(r.run, runner))
	if err != nil {
		return nil, forCaller(ctx, err)
	}
	return visits, nil
}

func publishVisits(visits []follow.Visit) (published []Visit) {
	for _, visit := range visits {
		node := visit.Node
		own := Visit{Table: node.Columns.Number, Title: node.Label(), Count: visit.Count, IsCut: visit.IsCut, Took: visit.Took}
		if node.Step != nil {
			own.Kind = node.Step.Kind
			own.Stage = node.Step.Stage
			own.Title = node.Step.Sentence()
		}
		own.Columns = node.Columns.Pick(node.Shown()).Names
		for _, row := range visit.Rows {
			own.Rows = append(own.Rows, Row{Number: row.Number, Cells: row.Cells[node.Columns.Margin:node.Columns.Shown()]})
		}
		published = append(published, own)
	}
	return published
}

// Follow returns what the tasks of the last join did with one input row, counted from 0 among
// the rows that it took. Unless the trace has it already, that join runs again with the row traced.
func (r *Result) Follow(ctx context.Context, side spec.Side, row int64) (report.Record, error) {
	return r.FollowOf(ctx, r.lastJoin(), side, row)
}

// FollowOf is Follow for the join of any stage, counted from 0.
func (r *Result) FollowOf(ctx context.Context, stage int, side spec.Side, row int64) (report.Record, error) {
	records, err := r.FollowRows(ctx, stage, []report.InputRow{{Side: side, Row: row}})
	if err != nil {
		return report.Record{}, err
	}
	return records[0], nil
}

// FollowRows is FollowOf for several different rows at once. The left ones come first, and each table's are in its order.
func (r *Result) FollowRows(ctx context.Context, stage int, rows []report.InputRow) ([]report.Record, error) {
	for _, row := range rows {
		if _, err := r.joinThatTook(stage, row); err != nil {
			return nil, err
		}
	}
	if traced := among(r.Trace.Of(stage).Records, rows); len(traced) == len(rows) {
		return traced, nil
	}
	r.engine.running.Lock()
	defer r.engine.running.Unlock()
	records, err := follow.Records(r.rerunner(ctx), r.run.Joins[stage], rows)
	return records, forCaller(ctx, err)
}

func among(records []report.Record, rows []report.InputRow) []report.Record {
	return slices.DeleteFunc(slices.Clone(records), func(record report.Record) bool { return !slices.Contains(rows, record.Input()) })
}

// FollowOutput is Follow for the one or two input rows that made a result row, counted from 0. For a group, they are those of its first row.
func (r *Result) FollowOutput(ctx context.Context, row int64) ([]report.Record, error) {
	last, since := r.run.Root.LastJoin()
	if last == nil {
		return nil, noSuchJoin(r.lastJoin(), len(r.Report.Steps))
	}
	if row < 0 || row >= r.Count {
		return nil, noSuchRow(row, r.Count)
	}
	if since != 0 {
		visits, err := r.follow(ctx, func(f *follow.Follower) ([]follow.Visit, error) { return f.Back(row) })
		at := slices.IndexFunc(visits, func(visit follow.Visit) bool { return visit.Node == last })
		if at < 0 {
			return nil, err // Without an error, it is a total of no rows.
		}
		row = visits[at].Rows[0].Number
	}
	r.engine.running.Lock()
	defer r.engine.running.Unlock()
	records, err := follow.RecordsOf(r.rerunner(ctx), r.run.Joins[last.Step.Stage], row)
	return records, forCaller(ctx, err)
}

func noSuchRow(row, rows int64) *fault.Error {
	return fault.New(fault.Usage, "there is no row %s", human.Number(row+1)).Try("Choose one from 1 to " + human.Number(rows) + ".")
}
