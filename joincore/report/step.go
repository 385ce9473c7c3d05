package report

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Step describes one stage of a job: its join, and what was done to the rows.
// Without a join, Left has only the name, the rows and the skipped rows of what it took.
type Step struct {
	Left  Table `json:"left"`
	Right Table `json:"right,omitzero"`
	// JoinedRows counts the rows that the join made, and ResultRows those that the whole step gave.
	JoinedRows int64 `json:"joined_rows"`
	ResultRows int64 `json:"result_rows"`
	// ExtraRows counts the joined rows that repeat a left row, where a warning tells of them.
	ExtraRows int64 `json:"extra_rows,omitempty"`
	// OneEach has that warning's ways to give each left row its own partner.
	OneEach []fault.Remedy `json:"-"`
	// SharedKeys counts the right keys that several left rows matched.
	SharedKeys int64      `json:"-"`
	Plan       Plan       `json:"plan,omitzero"`
	Counters   Counters   `json:"counters"`
	NearMisses []NearMiss `json:"near_misses,omitempty"`
	NoMatch    *NoMatch   `json:"no_match,omitempty"`
	// Reasons has the first few unmatched left rows, under a condition or where rows are paired off.
	Reasons []Reason    `json:"reasons,omitempty"`
	Compare *Comparison `json:"compare,omitempty"`
	Similar *Similar    `json:"similar,omitempty"`
	// Passes is set for a join that has several. Plan is then that of the first.
	Passes []Pass `json:"passes,omitempty"`
	// Actions has all that the stage did, in order. The next four tell more of some.
	Actions    []Action    `json:"actions"`
	Where      *Filter     `json:"where,omitempty"`
	Duplicates *Duplicates `json:"duplicates,omitempty"`
	Totals     *Totals     `json:"totals,omitempty"`
	Sort       *Sorting    `json:"sort,omitempty"`
}

// Pass is one try at the rows that were still free. Its tables count only those.
type Pass struct {
	Left  Table `json:"left"`
	Right Table `json:"right"`
	Plan  Plan  `json:"plan"`
}

// HasJoin reports whether the stage took a second table.
func (s *Step) HasJoin() bool { return s.Plan.How != "" }

// Pairs counts the joined rows that have both a left and a right row.
// It holds for a join that writes every pair and every row that it keeps.
func (s *Step) Pairs() int64 {
	pairs := s.JoinedRows
	for _, side := range spec.Sides {
		if s.Plan.How.KeepsUnmatched(side) {
			pairs -= s.Table(side).Unmatched
		}
	}
	return pairs
}

// Action is one step of the job's tree, as it ran. The rows in of a join are its left ones.
type Action struct {
	Kind    spec.StepKind `json:"do"`
	RowsIn  int64         `json:"rows_in"`
	RowsOut int64         `json:"rows_out"`
	// Sentence is "" for a join, and for a step that changes no row.
	Sentence string `json:"-"`
}

// Table returns one side's counts.
func (s *Step) Table(side spec.Side) *Table { return [2]*Table{&s.Left, &s.Right}[side] }

// Filter tells of the tests on the rows.
type Filter struct {
	Tests    []spec.Test `json:"tests"`
	KeptRows int64       `json:"kept_rows"`
}

// Totals tells of the totals of a step. The counters carry Hadoop's names.
type Totals struct {
	GroupBy  []string `json:"group_by,omitempty"`
	Groups   int64    `json:"groups"`
	Reducers int      `json:"reducers"`
	// CombineInputRecords counts the rows that the mappers took, and CombineOutputRecords what they shuffled in their place.
	CombineInputRecords  int64 `json:"COMBINE_INPUT_RECORDS"`
	CombineOutputRecords int64 `json:"COMBINE_OUTPUT_RECORDS"`
	ReduceShuffleBytes   int64 `json:"REDUCE_SHUFFLE_BYTES"`
	SpilledRecords       int64 `json:"SPILLED_RECORDS"`
}

// Sorting tells of the sort of a step.
type Sorting struct {
	By                 []SortedColumn `json:"by"`
	Reducers           int            `json:"reducers"`
	ReduceShuffleBytes int64          `json:"REDUCE_SHUFFLE_BYTES"`
	SpilledRecords     int64          `json:"SPILLED_RECORDS"`
}

// SortedColumn is a sort key, and what its values turned out to be.
type SortedColumn struct {
	spec.SortKey
	As ValueKind `json:"as"`
}

// ValueKind is what cells are compared as.
type ValueKind string

// The kinds of value.
const (
	Amounts  ValueKind = "amounts"
	Instants ValueKind = "instants"
	// Times are times of day or durations, and Addresses are IP addresses.
	Times     ValueKind = "times"
	Addresses ValueKind = "addresses"
	Text      ValueKind = "text"
	// Places are pairs of a latitude and a longitude.
	Places ValueKind = "places"
)
