package engine

import (
	"fmt"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Heading is the columns that a job has at one point, under the names by which its options find them there.
type Heading struct {
	Columns []Column
	// Identities has one for each column. It is nil in the heading of a RowSet.
	Identities []Identity

	columns *table.Columns
}

// Identity tells a column from all others, whatever it is called by then. It is the same in next month's file, wherever it stands there.
type Identity struct {
	// Maker is the caller's number for the table or the step that the column comes from.
	Maker int
	Role  Role   `json:",omitempty"`
	Name  string `json:",omitempty"`
}

// Replaces reports whether a formula has put the column in another's place.
func (i Identity) Replaces(other Identity) bool {
	return i.Role == table.Computed && strings.Contains(i.Name, fmt.Sprint(other))
}

// Heading is the previewed table's, or nil if its columns are not known. maker must be the number of no other table or step.
func (p *Preview) Heading(maker int) *Heading {
	if len(p.Columns) == 0 {
		return nil
	}
	h := &Heading{Columns: p.Columns, columns: p.columns.Numbered(maker)}
	h.columns.Origins = make([][]table.Origin, h.columns.Count)
	for _, column := range p.Columns {
		h.Identities = append(h.Identities, IdentityIn(maker, column.Ref))
	}
	return h
}

// IdentityIn returns that of a table's own column.
func IdentityIn(maker int, ref string) Identity {
	return Identity{Maker: maker, Name: strings.ToLower(strings.TrimSpace(ref))}
}

// Heading is that of the rows.
func (r *RowSet) Heading() *Heading {
	return &Heading{Columns: slices.Clone(r.Columns), columns: r.rows.Columns}
}

// HasHeader reports whether the columns' names were given, and not made up.
func (h *Heading) HasHeader() bool { return h.columns.HasHeader() }

// Margin counts the first columns, which have neither names nor values. No result has them.
func (h *Heading) Margin() int { return h.columns.Margin }

// Find returns the index of the column that a run would take ref to name, or the fault that the run would have.
func (h *Heading) Find(ref string) (int, *fault.Error) { return h.columns.Find(ref) }

// Has reports whether a column has that name, in any case and spacing.
func (h *Heading) Has(name string) bool { return strings.TrimSpace(name) != "" && h.columns.Has(name) }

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

// NextStep is one that is to follow a heading.
type NextStep struct {
	// Step has its Kind, Options and Stage. A join must name its key, and has the heading of its Right table.
	spec.Step
	Right *Heading
	// Settings are the job's, and Maker is the caller's number for the step.
	Settings spec.Options
	Maker    int
}

// After returns the heading that a step gives, or the fault that a run would find in its choices.
// It reads nothing. The headings must be those of previews, or of other calls.
func (h *Heading) After(next NextStep) (*Heading, *fault.Error) {
	inputs := []*Heading{h}
	if next.Right != nil {
		inputs = append(inputs, next.Right)
		next.With = &spec.Branch{Table: spec.Source{Number: 1}}
	}
	var tables []*table.Table
	known := map[table.ID]Identity{}
	for _, input := range inputs {
		tables = append(tables, &table.Table{Columns: input.columns})
		for column, identity := range input.Identities {
			known[input.columns.ID(column)] = identity
		}
	}
	node, err := planWithoutRows(&spec.Tree{Branch: spec.Branch{Steps: []spec.Step{next.Step}}, Settings: next.Settings}, tables)
	if err != nil {
		return nil, fault.From(err)
	}
	after := &Heading{Columns: resultColumns(node, node.Columns), columns: node.Columns}
	for column := range after.Columns {
		identity, isKnown := known[node.Columns.ID(column)]
		if !isKnown {
			identity = h.identityOfNew(node.Columns, column, &next)
		}
		after.Identities = append(after.Identities, identity)
	}
	return after, nil
}

func (h *Heading) identityOfNew(columns *table.Columns, column int, made *NextStep) Identity {
	id := columns.ID(column)
	identity := Identity{Maker: made.Maker, Role: id.Role}
	switch id.Role {
	case table.Combined:
		identity.Name = columns.Name(column)
	case table.Computed:
		identity.Name = fmt.Sprint(id.Index)
		if replaced := h.Index(columns.Name(column)); replaced >= 0 && h.Has(columns.Name(column)) {
			identity.Name += fmt.Sprint(h.Identities[replaced])
		}
	case table.Unpivoted:
		identity.Name = fmt.Sprint(id.Index)
	case table.Total:
		total := made.Totals[id.Index]
		identity.Name = string(total.Op)
		if source := h.Index(total.Column); source >= 0 {
			identity.Name += fmt.Sprint(h.Identities[source])
		}
	}
	return identity
}

// planWithoutRows plans a tree on tables that have only their columns.
func planWithoutRows(tree *spec.Tree, tables []*table.Table) (*plan.Node, error) {
	resolved, err := tree.Resolved()
	if err != nil {
		return nil, err
	}
	return plan.New(&resolved.Branch, tables, plan.NoKey)
}
