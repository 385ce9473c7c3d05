package engine

import (
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Column is a column of a table or a result.
type Column struct {
	// Side and Index, from 0, are its place in the two tables of the last join.
	// Index is -1 for one that the join or a later step has worked out, and for all columns of totals.
	Side  spec.Side
	Index int
	// Name is the header's text, or a made-up one, and Ref is how spec.Options names the column at this point.
	Name, Ref string
	Role      Role
}

// Role is what a column holds.
type Role = table.Role

// The roles of the columns that a join works out.
const (
	StatusRole         = table.Status
	ChangeRole         = table.Change
	ChangedColumnsRole = table.ChangedColumns
	ScoreRole          = table.Score
	PassRole           = table.PassNumber
	DistanceRole       = table.Distance
	ReasonRole         = table.Reason
)

// Names lists those of some columns.
func Names(columns []Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

// NamesCombined reports whether a run would take ref for one of a side's combined columns, which no Preview has.
func NamesCombined(options *spec.Options, side spec.Side, ref string) bool {
	var names []string
	for _, combination := range options.Combinations(side) {
		names = append(names, combination.Name)
	}
	return table.Named(names).Has(ref)
}

// columnsOf lists a table's as those of one side.
func columnsOf(columns *table.Columns, side spec.Side) []Column {
	listed := make([]Column, columns.Shown())
	for i := range listed {
		listed[i] = Column{Side: side, Index: i, Name: columns.Name(i), Ref: columns.Ref(i), Role: columns.ID(i).Role}
	}
	return listed
}

// resultColumns lists some that a node gives, each with its place in the last join.
func resultColumns(node *plan.Node, columns *table.Columns) []Column {
	last, since := node.LastJoin()
	joined := map[table.ID]table.Column{}
	if last != nil {
		for _, column := range last.Join().Listed {
			joined[column.ID] = column
		}
	}
	listed := columnsOf(columns, spec.Left)
	for i := range listed {
		switch id := columns.ID(i); {
		case since.Has(spec.Merges), isMadeSince(id, joined):
			listed[i].Index = table.WorkedOut
		case last == nil:
			listed[i].Index = id.Index
		default:
			listed[i].Side = joined[id].Side
			listed[i].Index = joined[id].Index
		}
	}
	return listed
}

// isMadeSince reports whether a formula or unpivoting has made a column after the last join.
func isMadeSince(id table.ID, joined map[table.ID]table.Column) bool {
	_, wasJoined := joined[id]
	return !wasJoined && (id.Role == table.Computed || id.Role == table.Unpivoted)
}
