package report

import "mrjoin/joincore/spec"

// JoinSample is a few rows of one join, among the volumes of all its tasks.
type JoinSample struct {
	Step Step
	// Trace has those rows as its Records. Its Splits and Reducers have an entry for each task, and it has no Flows.
	Trace Trace
	// Keys is empty if the rows were not chosen by key.
	Keys []SampledKey
}

// InputRow is one of the rows that a join took, counted from 0 in its table.
type InputRow struct {
	Side spec.Side
	Row  int64
}

// Input names the record's row.
func (r *Record) Input() InputRow { return InputRow{r.Side, r.Row} }

// SampledKey is a key as the join compared it. Under a condition that includes the condition's value, so it is of one table.
type SampledKey struct {
	Key string
	// Roles says why it was chosen.
	Roles []KeyRole
	// Rows counts all the rows that have it, by side.
	Rows [2]int64
	// Traced lists those that are in the sample, starting with any that earned it a role.
	Traced []InputRow
}

// KeyRole is a reason to show a key.
type KeyRole string

// The roles. Where rows are paired off, matched and unmatched are said of one of a key's traced rows.
const (
	NamedKey     KeyRole = "named"
	MatchedKey   KeyRole = "matched"
	UnmatchedKey KeyRole = "unmatched"
	RepeatedKey  KeyRole = "repeated"
	HeaviestKey  KeyRole = "heaviest"
)
