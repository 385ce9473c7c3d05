package engine

import (
	"fmt"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/keys"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func (r *run) candidates() ([]report.Candidate, error) {
	return r.suggest(r.ctx, r.tables[spec.Left].files[0].source, r.tables[spec.Right].files[0].source)
}

func (r *run) chooseKeys() error {
	pairs := r.options.On
	if len(pairs) == 0 {
		candidates, err := r.candidates()
		if err != nil {
			return err
		}
		if !report.Obvious(candidates) {
			return r.noObviousKey(candidates)
		}
		pairs = []spec.KeyPair{candidates[0].Pair}
		r.note("Joined on %s = %s, the one obvious pair of key columns.", human.Quote(pairs[0].Left), human.Quote(pairs[0].Right))
	}
	r.plan.Keys[spec.Left] = keys.Spec{Rules: r.options.Keys, MatchBlank: r.options.MatchBlank}
	r.plan.Keys[spec.Right] = r.plan.Keys[spec.Left]
	for _, pair := range pairs {
		var refs [2]string
		for side, in := range r.tables {
			column, err := in.Find(pair.Of(in.side))
			if err != nil {
				return err
			}
			r.plan.Keys[side].Columns, refs[side] = append(r.plan.Keys[side].Columns, column), in.Ref(column)
		}
		r.report.Plan.On = append(r.report.Plan.On, spec.KeyPair{Left: refs[spec.Left], Right: refs[spec.Right]})
	}
	return nil
}

func (r *run) noObviousKey(candidates []report.Candidate) error {
	err := fault.New(fault.Column, "no one pair of columns is clearly the key").With("--on LEFT=RIGHT")
	if len(candidates) == 0 {
		var lists []string
		for _, in := range r.tables {
			lists = append(lists, in.File+" has "+human.List(in.Refs()))
		}
		return err.Try("There are no candidates by name or by value: " + strings.Join(lists, "; ") + ".")
	}
	var listed []string
	for _, c := range candidates {
		listed = append(listed, fmt.Sprintf("--on %s (%.0f%% of sampled values match)", spec.ShellQuote(c.Pair.String()), 100*c.Overlap))
	}
	return err.Try("The candidates are: " + strings.Join(listed, ", ") + ".")
}

// chooseColumns lists the result's columns and works out how tasks put a row together.
func (r *run) chooseColumns() error {
	all := [2][]Column{listColumns(spec.Left, &r.tables[spec.Left].Set), listColumns(spec.Right, &r.tables[spec.Right].Set)}
	leftKey, rightKey := r.plan.Keys[spec.Left].Columns, r.plan.Keys[spec.Right].Columns
	standard := slices.Clone(all[spec.Left])
	for _, column := range all[spec.Right] {
		if !r.options.How.Filters() && !slices.Contains(rightKey, column.Index) {
			standard = append(standard, column)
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
		r.columns = standard
	}

	shape := task.Shape{Whole: slices.Equal(r.columns, standard), Null: *r.options.Null}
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

// Names returns the header of a result with these columns. A right name that is taken gets "_right" until it is free.
func Names(columns []Column) []string {
	names, taken := make([]string, len(columns)), map[string]bool{}
	for _, side := range spec.Sides {
		for i, column := range columns {
			if column.Side != side {
				continue
			}
			for names[i] = column.Name; side == spec.Right && taken[names[i]]; {
				names[i] += "_right"
			}
			taken[names[i]] = true
		}
	}
	return names
}

// Selector is how Options.Select names the column.
func (c Column) Selector() string { return c.Side.String() + "." + c.Ref }

func (r *run) hasHeader() bool {
	return r.tables[spec.Left].Names != nil || r.tables[spec.Right].Names != nil
}
