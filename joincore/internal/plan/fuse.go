package plan

import (
	"cmp"
	"slices"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/compute"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/project"
	"mrjoin/joincore/internal/step/reading"
	"mrjoin/joincore/internal/step/totals"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Unit is steps that run as one, and store only what the last of them gives.
type Unit struct {
	Inputs []Input
	// Head is a join or a standalone step. Where it is nil, the unit just reads its one input.
	Head *Node
	// Join is the head's step, narrowed to the columns that the unit needs.
	Join *join.Step
	// Filters test the rows of a join. Those of a unit without a head are its input's.
	Filters Filters
	// Later has the steps from the first formula on.
	Later []Later
	// Places has, for each column that the unit gives or hands to its totals, its place in the head's rows, which formulas lengthen.
	Places []int
	Totals *Node

	// Last is the node whose rows the unit gives, under these Columns.
	Last    *Node
	Columns *table.Columns
	// first is the step on whose behalf a unit without a head reads.
	first *Node
}

// First returns that step. If the unit only picks the result's columns, it is the last.
func (u *Unit) First() *Node { return cmp.Or(u.first, u.Last) }

// Input is a table that a unit reads.
type Input struct {
	// Node has its rows. They are at hand as Rows, or else From is the unit that makes them.
	Node *Node
	Rows *table.Table
	From *Unit
	// Filters are applied as it is read, and Columns are those that the head was planned with.
	Filters Filters
	Columns *table.Columns
}

// Over returns the input once its node's rows are at hand.
func (in *Input) Over(rows *table.Table) input.Source {
	return input.Source{Table: rows.As(in.Columns), Where: in.Filters.Tests()}
}

// Filters are steps that run as one filter.
type Filters []Filter

// Filter is a step with its tests moved to the rows that it is fused with.
type Filter struct {
	*Node
	Tests filter.Filter
}

// Tests lists those of all the steps.
func (f Filters) Tests() (all filter.Filter) {
	for _, one := range f {
		all = append(all, one.Tests...)
	}
	return all
}

// Later is a step of formulas or tests, with its columns moved likewise.
type Later struct {
	*Node
	fused.Later
}

// Fuse returns the unit that gives some of a node's columns. atHand has the rows of the steps that need not run.
func Fuse(node *Node, columns []int, atHand map[*Node]*table.Table) (*Unit, error) {
	u, err := fuse(node, atHand)
	if err != nil {
		return nil, err
	}
	u = u.picking(columns)
	u.Columns = node.Columns.Pick(columns)
	u.narrow()
	return u, nil
}

func fuse(node *Node, atHand map[*Node]*table.Table) (*Unit, error) {
	if rows := cmp.Or(node.Table, atHand[node]); rows != nil {
		return readingOf(Input{Node: node, Rows: rows, Columns: node.Columns}), nil
	}
	inputs := make([]*Unit, len(node.Inputs))
	for i, taken := range node.Inputs {
		made, err := fuse(taken, atHand)
		if err != nil {
			return nil, err
		}
		inputs[i] = made
	}
	var u *Unit
	switch planned := node.Planned.(type) {
	case *filter.Step:
		u = inputs[0].opened()
		u.addFilter(Filter{node, planned.Tests.Moved(u.Places)})
	case *compute.Step:
		u = inputs[0].opened()
		u.addFormulas(node, planned)
	case *project.Step:
		u = inputs[0].picking(planned.Indexes)
	case *totals.Step:
		u = inputs[0].opened()
		u.Totals = node
	case *join.Step:
		u = &Unit{Head: node, Join: planned, Places: table.Every(node.Columns.Count)}
		for _, side := range spec.Sides {
			u.Inputs = append(u.Inputs, inputs[side].asSide(side))
		}
	case reading.Step, step.Standalone:
		u = &Unit{Head: node, Inputs: []Input{inputs[0].asInputOf(node)}}
	default:
		return nil, Unknown(node, "fuse")
	}
	u.first = cmp.Or(u.first, node)
	u.Last = node
	u.Columns = node.Columns
	return u, nil
}

func readingOf(in Input) *Unit {
	return &Unit{Inputs: []Input{in}, Places: table.Every(in.Columns.Count), Last: in.Node, Columns: in.Columns}
}

// opened returns a unit into which the next step can be fused: this one, or one that reads it.
func (u *Unit) opened() *Unit {
	if u.Totals == nil && (u.Head == nil || u.Join != nil) {
		return u
	}
	return readingOf(u.stored())
}

// stored returns the input that has the unit's rows once it has run.
func (u *Unit) stored() Input {
	u.narrow()
	return Input{Node: u.Last, From: u, Columns: u.Columns}
}

// asSide spares a join the storing of a table that is only filtered or renamed.
func (u *Unit) asSide(side spec.Side) Input {
	in := u.Inputs[0]
	if u.Head != nil || u.Totals != nil || u.Later != nil || u.Keeps() != nil {
		in = u.stored()
	}
	in.Columns = u.Last.As(side)
	return in
}

// asInputOf spares a step with tasks of its own the storing of files that no step has touched.
// Columnar ones are stored all the same, as their rows are dear to make and a step may read them twice.
func (u *Unit) asInputOf(node *Node) Input {
	in := u.Inputs[0]
	reader, reads := node.Planned.(reading.Step)
	isColumnar := func(file *table.File) bool { return file.Layout.Columnar != nil }
	if reads && reader.TakesFiles() && u.first == nil && !slices.ContainsFunc(in.Rows.Files, isColumnar) {
		return in
	}
	u.first = cmp.Or(u.first, node)
	return u.stored()
}

func (u *Unit) addFilter(added Filter) {
	switch {
	case u.Later != nil:
		u.Later = append(u.Later, Later{added.Node, fused.Later{Where: added.Tests}})
	case u.Head == nil:
		u.Inputs[0].Filters = append(u.Inputs[0].Filters, added)
	default:
		u.Filters = append(u.Filters, added)
	}
}

func (u *Unit) addFormulas(node *Node, planned *compute.Step) {
	places := slices.Clone(u.Places)
	for i := range planned.Programs {
		places = append(places, u.width()+i)
	}
	u.Later = append(u.Later, Later{node, fused.Later{Programs: planned.Programs.Moved(places)}})
	u.Places = few.Pick(places, planned.Places)
}

// width counts the head's columns, and those that formulas add.
func (u *Unit) width() int {
	width := u.Made().Count
	for _, step := range u.Later {
		width += len(step.Programs)
	}
	return width
}

// picking returns the unit that gives some of this one's columns.
func (u *Unit) picking(columns []int) *Unit {
	if isEvery(columns, u.Columns.Count) {
		return u
	}
	u = u.opened()
	u.Places = few.Pick(u.Places, columns)
	return u
}

func isEvery(columns []int, count int) bool { return slices.Equal(columns, table.Every(count)) }

// ChangesNoRow reports whether the unit gives the stored rows of its input as they are.
func (u *Unit) ChangesNoRow() bool {
	in := &u.Inputs[0]
	return u.Head == nil && u.Totals == nil && u.Later == nil && in.Filters == nil && u.Keeps() == nil && in.Node.Step != nil && in.Rows != nil
}

// Made describes the rows to which Filters and Places refer.
func (u *Unit) Made() *table.Columns {
	if u.Join != nil {
		return u.Join.Columns()
	}
	return u.Inputs[0].Columns
}

// Keeps is Places if the unit must pick them out of its rows, and else nil.
func (u *Unit) Keeps() []int {
	if u.Totals != nil || isEvery(u.Places, u.width()) {
		return nil
	}
	return u.Places
}

// AsRead returns the table and the filters of one side of a join, if its rows are those of files that are at most filtered.
func (n *Node) AsRead(side spec.Side) (_ Input, isAsRead bool, _ error) {
	u, err := fuse(n, nil)
	if err != nil {
		return Input{}, false, err
	}
	in := u.asSide(side)
	return in, in.From == nil, nil
}
