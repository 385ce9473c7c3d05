// Package follow finds the rows that one row came from, or went into, at each step of a job that has run.
//
// The steps run again, one by one. Each takes its rows with their numbers in a carried column, so that the rows which it
// gives lead back to them. A step that merges rows carries nothing, and its group's key serves instead.
package follow

import (
	"cmp"
	"slices"
	"strconv"

	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// MostRows is how many rows of one step are followed further.
const MostRows = 100

// Visit is the rows of one table or step that lie on a row's way.
type Visit struct {
	Node *plan.Node
	Rows []sink.Row
	// Count is how many they are in all. IsCut says that a step in between had more than MostRows, so that there may be others.
	Count int64
	IsCut bool
	// Took is set for a join: the followed row as the join counts it or, on the way back, those that made the first of Rows.
	Took []report.InputRow
}

// Follower holds the rows of each step for as long as its runner's blobs last.
type Follower struct {
	run    *run.Run
	runner *task.Runner
	// numbered has a node's rows as the next step takes them, and given as its own step gave them.
	numbered, given map[*plan.Node]*table.Table
	folders         int
}

// New returns a follower that has yet to run anything.
func New(finished *run.Run, runner *task.Runner) *Follower {
	return &Follower{run: finished, runner: runner, numbered: map[*plan.Node]*table.Table{}, given: map[*plan.Node]*table.Table{}}
}

// Back follows a row of the result to the tables. The visits are in the order in which the steps ran.
func (f *Follower) Back(row int64) ([]Visit, error) {
	if err := f.replay(f.run.Root); err != nil {
		return nil, err
	}
	return f.back(found{Numbers: []int64{row}, Count: 1}, f.run.Root)
}

func (f *Follower) back(rows found, node *plan.Node) (visits []Visit, err error) {
	own, err := f.visit(node, rows)
	if err != nil {
		return nil, err
	}
	for side, input := range node.Inputs {
		in, out, isLinked := f.link(node, side)
		if !isLinked {
			continue
		}
		taken, err := find(f.runner, f.numbered[input], in, keysOf(own.Rows, out))
		if err != nil {
			return nil, err
		}
		if taken.Count == 0 {
			continue
		}
		if source, ok := numberIn(own.Rows[0], out); ok {
			if err := f.noteTaken(&own, spec.Side(side), source); err != nil {
				return nil, err
			}
		}
		taken.isCut = rows.isCut || rows.Count > MostRows
		earlier, err := f.back(taken, input)
		if err != nil {
			return nil, err
		}
		visits = append(visits, earlier...)
	}
	return append(visits, own), nil
}

// Forward follows a row of a table to the result. The last visit has no rows if its step dropped the row.
func (f *Follower) Forward(from *table.Table, row int64) ([]Visit, error) {
	if err := f.replay(f.run.Root); err != nil {
		return nil, err
	}
	return f.forward(f.run.Root, func(node *plan.Node) bool { return node.Table == from }, row)
}

// Through follows a row that a join took back to the tables, and on to the result.
func (f *Follower) Through(join *plan.Node, row report.InputRow) ([]Visit, error) {
	if err := f.replay(f.run.Root); err != nil {
		return nil, err
	}
	input := join.Inputs[row.Side]
	given, err := f.filterOf(join, row.Side).given(row.Row)
	if err != nil {
		return nil, err
	}
	before, err := f.back(found{Numbers: []int64{given}, Count: 1}, input)
	if err != nil {
		return nil, err
	}
	after, err := f.forward(f.run.Root, func(node *plan.Node) bool { return node == input }, given)
	if err != nil {
		return nil, err
	}
	return append(before, after[1:]...), nil
}

// noteTaken adds to the visit of a join one of the rows that were given to it, unless its own tests dropped that.
func (f *Follower) noteTaken(visit *Visit, side spec.Side, given int64) error {
	if visit.Node.Join() == nil {
		return nil
	}
	row, isKept, err := f.filterOf(visit.Node, side).kept(given)
	if isKept {
		visit.Took = append(visit.Took, report.InputRow{Side: side, Row: row})
	}
	return err
}

func (f *Follower) filterOf(join *plan.Node, side spec.Side) ownFilter {
	return ownFilter{f.runner, f.run.Joins[join.Step.Stage].Tables[side]}
}

func (f *Follower) forward(node *plan.Node, isStart func(*plan.Node) bool, row int64) ([]Visit, error) {
	if isStart(node) {
		first, err := f.visit(node, found{Numbers: []int64{row}, Count: 1})
		return []Visit{first}, err
	}
	side := slices.IndexFunc(node.Inputs, func(input *plan.Node) bool { return slices.ContainsFunc(slices.Collect(input.All()), isStart) })
	visits, err := f.forward(node.Inputs[side], isStart, row)
	if err != nil {
		return nil, err
	}
	last := visits[len(visits)-1]
	if last.Count == 0 {
		return visits, nil
	}
	var made found
	if in, out, isLinked := f.link(node, side); isLinked {
		taken, err := read(f.runner, f.numbered[last.Node], numbersOf(last.Rows))
		if err != nil {
			return nil, err
		}
		if made, err = find(f.runner, f.given[node], out, keysOf(taken, in)); err != nil {
			return nil, err
		}
	}
	made.isCut = last.IsCut || last.Count > MostRows
	own, err := f.visit(node, made)
	if err != nil {
		return nil, err
	}
	err = f.noteTaken(&own, spec.Side(side), last.Rows[0].Number)
	return append(visits, own), err
}

func numbersOf(rows []sink.Row) (numbers []int64) {
	for _, row := range rows {
		numbers = append(numbers, row.Number)
	}
	return numbers
}

func (f *Follower) visit(node *plan.Node, rows found) (Visit, error) {
	cells, err := read(f.runner, cmp.Or(f.given[node], f.numbered[node]), rows.Numbers)
	return Visit{Node: node, Rows: cells, Count: rows.Count, IsCut: rows.isCut}, err
}

// link returns the keys by which the rows that a step took on one side lead to those that it gave. A semi or anti join gives no right ones.
func (f *Follower) link(node *plan.Node, side int) (in, out keys.Spec, isLinked bool) {
	if merger, ok := node.Planned.(step.Merger); ok {
		in, out = merger.GroupKeys()
		return in, out, true
	}
	taken := f.numbered[node.Inputs[side]]
	place, isLinked := f.given[node].Places()[taken.ID(taken.Count-1)]
	return keys.Spec{Columns: []int{taken.Count - 1}}, keys.Spec{Columns: []int{place}}, isLinked
}

// replay runs a node's steps, each by itself.
func (f *Follower) replay(node *plan.Node) error {
	if node.Step == nil {
		return nil
	}
	for side, input := range node.Inputs {
		if err := f.replay(input); err != nil {
			return err
		}
		id := table.ID{Role: table.RowNumber, Maker: node.Step.Stage, Index: side}
		numbered, err := number(f.folder(), cmp.Or(f.given[input], input.Table), id)
		if err != nil {
			return err
		}
		f.numbered[input] = numbered
	}
	again, err := node.Again(plan.Variation{Table: func(input *plan.Node) *table.Table {
		if input == node {
			return nil
		}
		return f.numbered[input]
	}})
	if err != nil {
		return err
	}
	if _, isMerger := node.Planned.(step.Merger); !isMerger && again.Columns.Carried() == nil {
		return plan.Unknown(node, "follow a row through")
	}
	f.given[node], err = f.run.Replay(f.folder(), node, again, table.Every(again.Columns.Count))
	return err
}

func (f *Follower) folder() *task.Runner {
	f.folders++
	return f.runner.Within(strconv.Itoa(f.folders))
}
