package join

import (
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// Extras are cells that a rerun adds to each row, in this order.
type Extras struct {
	// Tags asks for the tag of each side's row, which tells the types of its cells.
	Tags   [2]bool
	Status bool
}

// Count is how many they are.
func (e Extras) Count() (count int) {
	for _, isWanted := range []bool{e.Tags[spec.Left], e.Tags[spec.Right], e.Status} {
		if isWanted {
			count++
		}
	}
	return count
}

// RerunWith runs the join and its filter again. wider is its left table with more columns at the end, or nil
// for that table as it is. The rows come as they did, each followed by those further cells and then by the extras.
func (f *Finished) RerunWith(runner *task.Runner, wider *table.Table, extras Extras) ([]table.Part, error) {
	defer runner.Remove(task.Temporary)
	var out table.Collector
	r := f.newRerun(runner, &out)
	r.writing.Where = f.step.Where
	if wider != nil {
		r.widenLeft(wider)
	}
	shape := &r.plan.Shape
	if extras.Tags[spec.Left] {
		r.plan.Inputs[spec.Left].Tagged = true
		shape.Cells, shape.LeftColumns = append(shape.Cells, match.Cell{Left: shape.LeftColumns, Right: -1}), shape.LeftColumns+1
	}
	if extras.Tags[spec.Right] {
		r.plan.Inputs[spec.Right].Tagged = true
		shape.Cells, shape.Carry = append(shape.Cells, match.Cell{Left: -1, Right: len(shape.Carry)}), append(shape.Carry, r.tables[spec.Right].Named.Count)
	}
	if extras.Status {
		shape.Cells = append(shape.Cells, match.Cell{Left: -1, Right: -1, Tells: match.Status})
	}
	shape.Whole = false
	_, err := r.join()
	return out.Parts, err
}

// Tagged returns the same join, but one that ends each row that it picks from a side with that row's tag.
func (f *Finished) Tagged(side spec.Side) *Finished {
	tagged := *f
	tagged.plan.Inputs[side].Tagged = true
	return &tagged
}

// widenLeft moves the hidden columns out of the way of the new ones, and adds those to the result.
func (r *run) widenLeft(wider *table.Table) {
	left, shape := r.tables[spec.Left], &r.plan.Shape
	visible, added := left.Count, wider.Count-left.Count
	moved := func(column int) int {
		if column >= visible {
			return column + added
		}
		return column
	}
	// Its splits hold other rows, so their aliases must be found again.
	left.Table, left.Key, r.aliases = wider, left.Key.Clone(), nil
	move := func(columns []int) {
		for part, column := range columns {
			columns[part] = moved(column)
		}
	}
	move(left.Key.Columns)
	if left.Key.Tail != nil {
		move(left.Key.Tail.Columns)
	}
	r.plan.Inputs[spec.Left] = left.Plan
	for i, cell := range shape.Cells {
		shape.Cells[i].Left = moved(cell.Left)
	}
	for column := visible; column < wider.Count; column++ {
		shape.Cells = append(shape.Cells, match.Cell{Left: column, Right: -1})
	}
	shape.LeftColumns += added
}
