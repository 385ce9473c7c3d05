package match

import (
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// Plan is what all tasks of a join share.
type Plan struct {
	// Seed seeds the hashes. Being random, it also tells a worker whether the broadcast table that it holds is this join's.
	Seed   uint64
	Inputs [2]input.Plan
	Shape  Shape
	How    spec.Kind
	Match  spec.Match
	Order  spec.Order
	Reach  partner.Reach `json:",omitzero"`
	// Comparison is set if How is spec.Compare.
	Comparison *Comparison `json:",omitempty"`
	// Reducers is 0 in a map-side join. Partition number Reducers goes to them all.
	Reducers int
	HotKeys  []string `json:",omitempty"`
	// RightTraits are those of the right keys, once that table has been mapped.
	RightTraits keys.Traits `json:",omitempty"`
	// MissBuckets divides the unmatched keys for counting. With 0 they are not kept.
	MissBuckets int
	// IsFramed is set for a pass of several, whose rows are yet to be merged. Defers says that a later one has its unmatched rows.
	IsFramed, Defers bool `json:",omitempty"`
	// Hold is the part of a task's memory that is for right rows.
	Hold    int64
	Tracing Tracing
}

// Tracing chooses the rows whose histories are kept.
type Tracing struct {
	All bool `json:",omitempty"`
	// First is a number of rows at the top of the left table.
	First  int      `json:",omitempty"`
	Follow []uint64 `json:",omitempty"`
	// Lineage swaps each row for its ID, so that a result row names its sources.
	Lineage bool `json:",omitempty"`
}

// MatchBlank reports whether the empty key is a key like any other.
func (p *Plan) MatchBlank() bool { return p.Inputs[spec.Left].Key.EmptyMatches() }

// HasCondition reports whether keys have a tail.
func (p *Plan) HasCondition() bool { return p.Inputs[spec.Left].Key.Tail != nil }

// IsPlain reports whether a row is matched just if the other side has its key.
func (p *Plan) IsPlain() bool { return !p.HasCondition() && p.Match != spec.MatchOnce }

// Rule says which right rows are a left row's partners.
func (p *Plan) Rule() partner.Rule {
	rule := partner.Rule{Key: &p.Inputs[spec.Right].Key, Seed: p.Seed, Match: p.Match, Reach: p.Reach}
	if p.How.Filters() && p.Match == spec.MatchAll {
		rule.Match = spec.MatchFirst
		rule.AnyWillDo = true
	}
	return rule
}

// Narrowed lets a columnar file leave out the columns that the join neither looks at nor writes. Rows that are traced stay whole.
func (p *Plan) Narrowed(side spec.Side, in table.Input) table.Input {
	isSampled := side == spec.Left && in.Number == 0 && p.Tracing.First > 0
	if p.Tracing.All || p.Tracing.Follow != nil || isSampled && p.Inputs[side].Where != nil {
		return in
	}
	if isSampled {
		in.Whole = p.Tracing.First
	}
	if side == spec.Right {
		return in.Needing(append(p.Inputs[side].Reads(), p.Shape.Carry...)...)
	}
	columns := p.Inputs[side].Reads()
	for _, cell := range p.Shape.Cells {
		columns = append(columns, cell.Left)
	}
	return in.Needing(columns...)
}

// Shape says how a result row is put together. A left value is the whole row.
// A right value is its Carry columns, each after a comma.
type Shape struct {
	Carry []int
	// Cells lists the result's cells.
	Cells []Cell
	// Whole says that a result row is the left row, then the right value after its first Lead cells, and then the Ending.
	Whole  bool
	Lead   int
	Ending []Fact `json:",omitempty"`
	// Pass is the number of the pass, as its column has it.
	Pass string `json:",omitempty"`
	Null string
	// LeftColumns is the width of a left row.
	LeftColumns int
	// Scored says that a left value has one more cell, for Score.
	Scored bool `json:",omitempty"`
}

// Cell is where a result cell comes from: a left column, else a position in Carry. -1 is none.
type Cell struct {
	Left, Right int
	// Tells is set for a cell that is in neither row.
	Tells Fact `json:",omitempty"`
}

// Fact is something that a cell says about its row.
type Fact int

// The facts: which of the two rows there are, the same in the words of a comparison, where the two differ,
// how likely they are to belong together, which pass has paired them, and how far apart their places lie.
const (
	Status Fact = iota + 1
	Change
	ChangedColumns
	Score
	Pass
	Distance
)

// RowID names a row by its split's number and its place there. It is never 0.
func RowID(split int, row int64) uint64 { return uint64(split+1)<<40 | uint64(row) }

// SplitOf returns the number of a row's split.
func SplitOf(id uint64) int { return int(id>>40) - 1 }

// PlaceOf returns the place of a row in its split.
func PlaceOf(id uint64) int64 { return int64(id & (1<<40 - 1)) }
