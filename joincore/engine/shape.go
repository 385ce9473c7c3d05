package engine

import (
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/spec"
)

// chooseColumns lists the result's columns and works out how tasks put a row together.
func (r *run) chooseColumns() error {
	all := [2][]Column{listColumns(spec.Left, &r.tables[spec.Left].Set), listColumns(spec.Right, &r.tables[spec.Right].Set)}
	leftKey, rightKey := r.plan.Keys[spec.Left].Columns, r.plan.Keys[spec.Right].Columns
	// whole has every left column, as a row can then be copied in one piece.
	whole := slices.Clone(all[spec.Left])
	for _, column := range all[spec.Right][r.tables[spec.Right].margin:] {
		if !r.options.How.Filters() && !slices.Contains(rightKey, column.Index) {
			whole = append(whole, column)
		}
	}
	for _, ref := range r.options.Select {
		column, err := r.selected(ref, all)
		if err != nil {
			return err
		}
		r.columns = append(r.columns, column)
	}
	if r.columns == nil {
		r.columns = whole[min(r.tables[spec.Left].margin, slices.Min(leftKey)):]
	}

	shape := task.Shape{Whole: slices.Equal(r.columns, whole), Null: *r.options.Null}
	if r.options.How.KeepsUnmatched(spec.Right) {
		shape.Carry, shape.Lead = slices.Clone(rightKey), len(rightKey)
	}
	for _, column := range r.columns {
		cell := task.Cell{Left: -1, Right: -1}
		if column.Side == spec.Right {
			cell.Right, shape.Carry = len(shape.Carry), append(shape.Carry, column.Index)
		} else if cell.Left = column.Index; shape.Lead > 0 {
			cell.Right = slices.Index(leftKey, column.Index) // A right-only row fills the left key.
		}
		shape.Cells = append(shape.Cells, cell)
	}
	if r.plan.Shape = shape; r.variant.lineage {
		r.plan.Shape = task.Shape{Carry: []int{0}, Cells: []task.Cell{{Left: 0, Right: -1}, {Left: -1, Right: 0}}}
	}
	return nil
}

func (r *run) selected(ref string, all [2][]Column) (Column, error) {
	for side, in := range r.tables {
		name, ok := strings.CutPrefix(ref, in.side.String()+".")
		if !ok {
			continue
		}
		if in.side == spec.Right && r.options.How.Filters() {
			return Column{}, fault.New(fault.Usage, "a %s join gives the left columns only, so %s cannot be selected", r.options.How, human.Quote(ref)).
				Try("Leave it out, or choose another kind of join.")
		}
		column, err := in.Find(name)
		return all[side][column], err
	}
	return Column{}, fault.New(fault.Usage, "%s does not say which table it is from", human.Quote(ref)).
		Try("Write left.NAME or right.NAME, or a position such as right.2.")
}

// Selector is how Options.Select names the column.
func (c Column) Selector() string { return c.Side.String() + "." + c.Ref }

func (r *run) hasHeader() bool {
	return r.tables[spec.Left].Names != nil || r.tables[spec.Right].Names != nil
}
