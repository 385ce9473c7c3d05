package engine

import (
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
}

func newHeading(columns *table.Columns, listed []table.Column) *Heading {
	h := &Heading{Columns: publish(listed), columns: columns}
	for i := range h.Columns {
		h.Columns[i].Name, h.Columns[i].Ref = columns.Name(i), columns.Ref(i)
	}
	return h
}

// Heading is the previewed table's, or nil if its columns are not known.
func (p *Preview) Heading() *Heading {
	if len(p.Columns) == 0 {
		return nil
	}
	columns := *p.columns
	columns.Origins = make([][]table.Origin, columns.Count)
	return &Heading{Columns: p.Columns, columns: &columns}
}

// Heading is the result's.
func (r *Result) Heading() *Heading {
	listed := make([]table.Column, len(r.Columns))
	for i, column := range r.Columns {
		listed[i] = table.Column(column)
	}
	return newHeading(r.rows.Columns, listed)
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

// Join returns the heading that one step gives with this as its left table, or the
// fault that a run would find in the step's choices. It reads nothing, so the step must name its key.
func (h *Heading) Join(right *Heading, step spec.Options) (*Heading, *fault.Error) {
	step.Then = nil
	resolved, err := step.Resolved()
	if err != nil {
		return nil, fault.From(err)
	}
	if !step.NamesKey() {
		return nil, fault.New(fault.Column, "no key is named").Try("Say which columns are to match.")
	}
	stage, err := plan.New(&resolved, &step, h.columns, &table.Table{Columns: right.columns})
	if err != nil {
		return nil, fault.From(err)
	}
	return newHeading(stage.Columns(), stage.Listed), nil
}
