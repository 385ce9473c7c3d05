package engine

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Heading is the columns that a job has at one point, under the names by which its options find them there.
type Heading struct {
	// Columns have the Side and the Index that Result.Columns would have.
	Columns []Column

	columns *table.Columns
	// joins counts those that made it, so that the next gives its columns identities of their own.
	joins int
}

// Heading is the previewed table's, or nil if its columns are not known.
func (p *Preview) Heading() *Heading {
	if len(p.Columns) == 0 {
		return nil
	}
	columns := p.columns.Numbered(0)
	columns.Origins = make([][]table.Origin, columns.Count)
	return &Heading{Columns: p.Columns, columns: columns}
}

// Heading is that of the rows.
func (r *RowSet) Heading() *Heading {
	return &Heading{Columns: slices.Clone(r.Columns), columns: r.rows.Columns}
}

// HasHeader reports whether the columns' names were given, and not made up.
func (h *Heading) HasHeader() bool { return h.columns.HasHeader() }

// Find returns the index of the column that a run would take ref to name, or the fault that the run would have.
func (h *Heading) Find(ref string) (int, *fault.Error) { return h.columns.Find(ref) }

// Index is Find without the fault: it gives -1 instead, also for a nil heading and for no ref.
func (h *Heading) Index(ref string) int {
	if h == nil || ref == "" {
		return -1
	}
	index, failure := h.Find(ref)
	if failure != nil {
		return -1
	}
	return index
}

// Join returns the heading that one stage gives with this as its left table, or the fault that a run would find in the
// stage's choices. It reads nothing, so the stage must name its key. Both must be headings of previews, or of other calls.
func (h *Heading) Join(right *Heading, stage spec.Options) (*Heading, *fault.Error) {
	stage.Then = nil
	tree, err := stage.Tree()
	if err != nil {
		return nil, fault.From(err)
	}
	for step := range tree.AllSteps() {
		step.Stage = h.joins
	}
	node, err := planWithoutRows(&tree, []*table.Table{{Columns: h.columns}, {Columns: right.columns.Numbered(h.joins + 1)}})
	if err != nil {
		return nil, fault.From(err).InStep(0)
	}
	return &Heading{Columns: resultColumns(node, node.Columns), columns: node.Columns, joins: h.joins + 1}, nil
}

// planWithoutRows plans a tree on tables that have only their columns.
func planWithoutRows(tree *spec.Tree, tables []*table.Table) (*plan.Node, error) {
	resolved, err := tree.Resolved()
	if err != nil {
		return nil, err
	}
	return plan.New(&resolved.Branch, tables, plan.NoKey)
}
