// Package totals makes one row of each group of rows, in order of first appearance.
//
// Its mappers are the tasks that make or read its rows. Each holds a combiner, which adds
// rows up as they are made and shuffles one record for each group that it saw.
// One that meets few repeats stops looking for them, and shuffles a record for each row.
// Reducers add those up. A second shuffle puts the groups back in order.
// If all rows are one group, its distinct values are spread over the reducers, and one more adds up their counts.
// All sums are exact decimals, so the result does not depend on who added what.
package totals

import (
	"cmp"
	"slices"

	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// Plan is what the combiners and the reducers share.
type Plan struct {
	// GroupBy ends with so many Twins of its other columns. In a finished row, those follow the totals.
	GroupBy []int
	Twins   int `json:",omitempty"`
	// GroupRules has the rules by which the cells of each such column are told apart.
	GroupRules [][]spec.Rule
	// BlankWords count as blank cells.
	BlankWords []string `json:",omitempty"`
	Totals     []Total
	// Each of the Reducers gets its records in so many Slices.
	Reducers, Slices int
	Seed             uint64
	// Traced has the combiners and the reducers tell what they did with each record.
	Traced bool `json:",omitempty"`
}

// Total is a spec.Total with its column found.
type Total struct {
	Op     spec.Operation
	Column int
	// Twin, if not 0, is the column whose cells are read in place of its own.
	Twin int `json:",omitempty"`
	// Rules tell the values of a distinct total apart.
	Rules []spec.Rule `json:",omitempty"`
	// Decimal is "" until a value has been met that needs it.
	Decimal spec.Decimal `json:",omitempty"`
	// FirstDate is set once a min or a max has met one. Its column is then read as dates, with DateOrder settled as Decimal is.
	FirstDate string         `json:",omitempty"`
	DateOrder spec.DateOrder `json:",omitempty"`
}

func (t *Total) isExtreme() bool { return t.Op == spec.Min || t.Op == spec.Max }

func (t *Total) readsAmounts() bool { return t.Op != spec.Count && t.Op != spec.Distinct }

// spreads reports whether the values of the only group go to several reducers.
func (p *Plan) spreads() bool { return len(p.GroupBy) == 0 && p.Reducers > 1 }

// Reads lists the columns that the combiners read.
func (p *Plan) Reads() []int {
	columns := slices.Clone(p.GroupBy)
	for _, total := range p.Totals {
		if total.Op != spec.Count {
			columns = append(columns, total.Column, cmp.Or(total.Twin, total.Column))
		}
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}

// Moved returns the plan for rows in which each column stands at its place in places.
func (p Plan) Moved(places []int) *Plan {
	p.GroupBy = slices.Clone(p.GroupBy)
	for i, column := range p.GroupBy {
		p.GroupBy[i] = places[column]
	}
	p.Totals = slices.Clone(p.Totals)
	for i := range p.Totals {
		total := &p.Totals[i]
		if total.Op != spec.Count {
			total.Column = places[total.Column]
		}
		if total.Twin != 0 {
			total.Twin = places[total.Twin]
		}
	}
	return &p
}

// Step is planned totals.
type Step struct {
	// Plan has the columns of rows, which the step takes.
	Plan    Plan
	rows    *table.Columns
	groupBy []string
	columns *table.Columns
}

// New checks a step's groups and totals against the columns of the rows.
func New(chosen *spec.Step, rows *table.Columns) (*Step, error) {
	s := &Step{rows: rows, columns: rows.Derive(), Plan: Plan{BlankWords: chosen.BlankKeys}}
	for _, ref := range chosen.GroupBy {
		column, err := rows.FindFor(ref, "to group by")
		if err != nil {
			return nil, err
		}
		s.Plan.GroupBy = append(s.Plan.GroupBy, column)
		s.groupBy = append(s.groupBy, rows.Ref(column))
		s.columns.AddFrom(rows, column)
	}
	for i, total := range chosen.Totals {
		if err := s.addTotal(table.ID{Role: table.Total, Maker: chosen.Stage, Index: i}, total); err != nil {
			return nil, err
		}
	}
	// Cells that are spelled alike but mean different things are different groups.
	for place, column := range s.Plan.GroupBy {
		if twin := rows.TwinOf(column); twin != 0 {
			s.Plan.GroupBy = append(s.Plan.GroupBy, twin)
			s.Plan.Twins++
			s.columns.AddFrom(rows, twin)
			s.columns.SetTwin(place, s.columns.Count-1)
		}
	}
	for _, column := range s.Plan.GroupBy {
		s.Plan.GroupRules = append(s.Plan.GroupRules, rulesFor(rows, column))
	}
	return s, nil
}

// rulesFor makes 10.50 and 10.5 one value in a column of numbers.
func rulesFor(rows *table.Columns, column int) []spec.Rule {
	if !rows.IsVaried(column) {
		return nil
	}
	return table.ValueRules(rows.KindsOf(column))
}

func (s *Step) addTotal(id table.ID, total spec.Total) error {
	rows := s.rows
	planned := Total{Op: total.Op}
	name := string(total.Op)
	if total.Op != spec.Count {
		column, err := rows.FindFor(total.Column, "to total")
		if err != nil {
			return err
		}
		planned.Column = column
		planned.Rules = rulesFor(rows, column)
		name += "_" + rows.Name(column)
	}
	if planned.readsAmounts() {
		planned.Twin = rows.TwinOf(planned.Column)
		if !rows.KindsOf(planned.Column).Has(kind.Text) {
			planned.Decimal = spec.DecimalPoint
		}
	}
	s.Plan.Totals = append(s.Plan.Totals, planned)
	s.columns.Add(id, name, nil)
	return nil
}

// Columns implements step.Step.
func (s *Step) Columns() *table.Columns { return s.columns }

// GroupKeys implements step.Merger.
func (s *Step) GroupKeys() (in, out keys.Spec) {
	in = keys.Spec{Columns: s.Plan.GroupBy, MatchBlank: true, BlankWords: s.Plan.BlankWords}
	for _, rules := range s.Plan.GroupRules {
		in.Forms = append(in.Forms, keys.Form{Rules: rules})
	}
	out = in
	out.Columns = s.columns.WithHidden(table.Every(len(s.groupBy)))
	return in, out
}
