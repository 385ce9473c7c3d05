package engine

import (
	"context"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/inspect/pick"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// Among names the rows that one count of report.Table stands for.
type Among string

// The rows that can be picked.
const (
	All       Among = "all"
	Matched   Among = "matched"
	Unmatched Among = "unmatched"
	// Explained is Unmatched with a last column, spec.ReasonColumn, that says why each row has no partner.
	Explained Among = "explained"
	BlankKeys Among = "blank_keys"
	// RepeatedKeys is all rows whose key is on more than one row of their table.
	RepeatedKeys Among = "repeated_keys"
)

var pickers = map[Among]func(pick.Side, *task.Runner) ([]table.Part, error){
	All:          pick.Side.All,
	Matched:      pick.Side.Matched,
	Unmatched:    pick.Side.Unmatched,
	Explained:    pick.Side.Explained,
	BlankKeys:    pick.Side.BlankKeys,
	RepeatedKeys: pick.Side.RepeatedKeys,
}

// Unmatched is UnmatchedOf for the last join.
func (r *Result) Unmatched(ctx context.Context, side spec.Side) (*RowSet, error) {
	return r.UnmatchedOf(ctx, r.lastJoin(), side)
}

// UnmatchedOf picks the rows of one side of a stage's join that have no partner, with their reasons if the job asks for those.
func (r *Result) UnmatchedOf(ctx context.Context, stage int, side spec.Side) (*RowSet, error) {
	if r.planned.tree.Settings.Reasons {
		return r.Pick(ctx, stage, side, Explained)
	}
	return r.Pick(ctx, stage, side, Unmatched)
}

// Pick gives some rows of one table of a stage's join, with that table's columns and in its order. stage counts from 0.
// For RepeatedKeys, the rows of a key all stand where its first one does.
// It reads that table once, and joins nothing. The caller closes the rows.
func (r *Result) Pick(ctx context.Context, stage int, side spec.Side, among Among) (*RowSet, error) {
	join, err := r.joined(stage, side)
	if err != nil {
		return nil, err
	}
	picker := pickers[among]
	if picker == nil {
		return nil, fault.New(fault.Usage, "there are no %s rows to pick", human.Quote(string(among))).
			Try("Choose All, Matched, Unmatched, Explained, BlankKeys or RepeatedKeys.")
	}
	runner := r.engine.newRunner(ctx).InStage(stage)
	if among == RepeatedKeys || among == Explained {
		// Only these picks hold many rows, so they need the job's memory and must not share that with another job.
		r.engine.running.Lock()
		defer r.engine.running.Unlock()
		runner.Budget = r.run.Budget()
	}
	from := pick.Side{Finished: r.run.Joins[stage], Side: side}
	parts, err := picker(from, runner)
	if err != nil {
		runner.Remove(task.Everything)
		return nil, forCaller(ctx, fault.InStep(stage, err))
	}
	rows := from.Stored(parts)
	if among == Explained {
		rows = from.StoredWithReasons(parts)
	}
	picked := r.engine.newRowSet(runner, rows)
	for i, column := range from.Columns() {
		picked.Columns[i].Index = column
	}
	picked.isMapSide = from.Plan.Reducers == 0
	picked.lineage = lineage{run: r.run, node: join.Inputs[side]}
	if !from.Tables[side].IsStored {
		from.Tagged = true
		picked.lineage.tag = func(runner *task.Runner, _ []*table.Table) ([]table.Part, []*table.Table, error) {
			parts, err := picker(from, runner)
			return parts, []*table.Table{r.tableOf(stage, side)}, err
		}
	}
	return picked, nil
}
