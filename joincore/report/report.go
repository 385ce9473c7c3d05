// Package report holds what a run tells about itself: exact counts, the plan,
// warnings, hints on why rows did not match, and a bounded trace.
package report

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Report describes one finished job. Its JSON form is what --report writes. The counts,
// the plan and the hints are the last join's, and Steps has them for all. Without a join, Left is the job's table.
type Report struct {
	Left  Table `json:"left"`
	Right Table `json:"right,omitzero"`
	// ResultRows counts the rows of the final result.
	ResultRows int64 `json:"result_rows"`
	// ExtraRows counts the result rows that repeat a left row, where a warning tells of them.
	ExtraRows int64    `json:"extra_rows,omitempty"`
	Plan      Plan     `json:"plan,omitzero"`
	Counters  Counters `json:"counters"`
	// Notes say what was decided for the user; warnings, what may be wrong.
	Notes    []string `json:"notes,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// Remedies has, by their index in Warnings, the changes that take the advice of some warnings.
	Remedies   map[int][]fault.Remedy `json:"-"`
	NearMisses []NearMiss             `json:"near_misses,omitempty"`
	NoMatch    *NoMatch               `json:"no_match,omitempty"`
	Reasons    []Reason               `json:"reasons,omitempty"`
	Compare    *Comparison            `json:"compare,omitempty"`
	Similar    *Similar               `json:"similar,omitempty"`
	Passes     []Pass                 `json:"passes,omitempty"`
	Steps      []Step                 `json:"steps"`
	Seconds    float64                `json:"seconds"`
}

// Lead gives the report the counts, the plan and the hints of one of its steps.
func (r *Report) Lead(s Step) {
	r.Left = s.Left
	r.Right = s.Right
	r.ResultRows = s.ResultRows
	r.ExtraRows = s.ExtraRows
	r.Plan = s.Plan
	r.Counters = s.Counters
	r.NearMisses = s.NearMisses
	r.NoMatch = s.NoMatch
	r.Reasons = s.Reasons
	r.Compare = s.Compare
	r.Similar = s.Similar
	r.Passes = s.Passes
}

// Warn adds a warning, with the changes that take its advice.
func (r *Report) Warn(text string, remedies ...fault.Remedy) {
	r.Warnings = append(r.Warnings, text)
	if len(remedies) == 0 {
		return
	}
	if r.Remedies == nil {
		r.Remedies = map[int][]fault.Remedy{}
	}
	r.Remedies[len(r.Warnings)-1] = remedies
}

// Table returns one side's counts.
func (r *Report) Table(side spec.Side) *Table { return [2]*Table{&r.Left, &r.Right}[side] }

// Table counts the rows of one input. All counts are exact.
type Table struct {
	Name string `json:"name"`
	// IsMade says that earlier steps gave its rows, and no file.
	IsMade bool  `json:"-"`
	Rows   int64 `json:"rows"`
	// Matched counts the rows that have a partner, also where Options.Match passes them over for another with the same key.
	Matched   int64 `json:"matched"`
	Unmatched int64 `json:"unmatched"`
	// BlankKeys counts rows. They are among the unmatched unless blanks may match.
	BlankKeys int64 `json:"blank_keys"`
	// RepeatedKeys counts the different keys that are on more than one row. A left table has none under a condition.
	RepeatedKeys int64 `json:"repeated_keys"`
	// SkippedRows counts bad rows that were set aside. They are not among Rows.
	SkippedRows int64 `json:"skipped_rows"`
	// FilteredRows counts the rows that failed a test before the join. They are not among Rows.
	FilteredRows int64 `json:"filtered_rows,omitempty"`
	// Amounts is set where a key is compared as an amount. It has an entry for each such column, and for each of its currencies.
	Amounts []AmountSums `json:"amounts,omitempty"`
}

// AmountSums adds up one column's amounts over the matched rows and over the unmatched ones, as plain decimals.
type AmountSums struct {
	Column string `json:"column"`
	// Currency is set only if the column has several.
	Currency  string `json:"currency,omitempty"`
	Matched   string `json:"matched"`
	Unmatched string `json:"unmatched"`
}

// Plan is how the join was run.
type Plan struct {
	On        []spec.KeyPair `json:"on"`
	Condition *Condition     `json:"condition,omitempty"`
	Similar   []spec.KeyPair `json:"similar,omitempty"`
	How       spec.Kind      `json:"how"`
	// PairsOff says that each row has one partner at most.
	PairsOff bool          `json:"pairs_off,omitempty"`
	Order    spec.Order    `json:"order"`
	Strategy spec.Strategy `json:"strategy"`
	// Why gives the reason for the strategy.
	Why string `json:"why"`
	// Mappers is how many tasks may run at once.
	Mappers int `json:"mappers"`
	// MappersRun counts those that did run: one for each split of a reduce-side
	// join, and in a map-side join one for each worker that probed the right table.
	MappersRun int   `json:"mappers_run"`
	Reducers   int   `json:"reducers"`
	SplitSize  int64 `json:"split_size"`
	Memory     int64 `json:"memory"`
	// HotKeys were spread over all reducers.
	HotKeys []string `json:"hot_keys,omitempty"`
}

// Counters carry Hadoop's names where Hadoop has one.
type Counters struct {
	MapInputRecords     int64 `json:"MAP_INPUT_RECORDS"`
	MapOutputRecords    int64 `json:"MAP_OUTPUT_RECORDS"`
	ReduceInputGroups   int64 `json:"REDUCE_INPUT_GROUPS"`
	ReduceInputRecords  int64 `json:"REDUCE_INPUT_RECORDS"`
	ReduceOutputRecords int64 `json:"REDUCE_OUTPUT_RECORDS"`
	ReduceShuffleBytes  int64 `json:"REDUCE_SHUFFLE_BYTES"`
	// SpilledRecords were sorted on storage because a reducer could not hold them.
	SpilledRecords int64 `json:"SPILLED_RECORDS"`
	// BroadcastBytes is the right table times the mappers that probed it.
	BroadcastBytes int64 `json:"BROADCAST_BYTES"`
	// HeldBytes is the most right rows that one task held in memory.
	HeldBytes int64 `json:"HELD_BYTES"`
	// LostAttempts counts the tasks that ran again because their worker died.
	LostAttempts int64 `json:"LOST_ATTEMPTS"`
}

// Add takes in the counters of another pass.
func (c *Counters) Add(more Counters) {
	c.MapInputRecords += more.MapInputRecords
	c.MapOutputRecords += more.MapOutputRecords
	c.ReduceInputGroups += more.ReduceInputGroups
	c.ReduceInputRecords += more.ReduceInputRecords
	c.ReduceOutputRecords += more.ReduceOutputRecords
	c.ReduceShuffleBytes += more.ReduceShuffleBytes
	c.SpilledRecords += more.SpilledRecords
	c.BroadcastBytes += more.BroadcastBytes
	c.HeldBytes = max(c.HeldBytes, more.HeldBytes)
}

// NearMiss says that unmatched left keys would match under other key rules, or under a condition.
type NearMiss struct {
	// Rules is the whole list to use, with those already in force.
	Rules []spec.Rule `json:"rules"`
	// PairRules is likewise the whole list of the rules for single pairs. If it is empty, no pair is to have any.
	PairRules []spec.PairRules `json:"pair_rules,omitempty"`
	// Condition, if set, is to take the place of the equal pair that has its left column.
	Condition *Condition `json:"condition,omitempty"`
	// Similar, if set, has the equal pairs that are to be similar ones. Keys then counts those with a likely partner.
	Similar []spec.KeyPair `json:"similar,omitempty"`
	// DateOrder and Decimal must be given with them, where the values do not settle that.
	DateOrder spec.DateOrder `json:"date_order,omitempty"`
	Decimal   spec.Decimal   `json:"decimal,omitempty"`
	// Ignoring says in words what the new rules overlook.
	Ignoring string `json:"ignoring"`
	// Keys counts the different unmatched left keys that match under Rules. It is an estimate if Sampled.
	Keys    int64 `json:"keys"`
	Sampled bool  `json:"sampled"`
	// AtMost says that rows are paired off, so that some of those keys may find their partner taken.
	AtMost bool `json:"at_most,omitempty"`
	// IsPass says that all this is for a further pass, as it could otherwise change the partners of matched rows.
	IsPass   bool   `json:"is_pass,omitempty"`
	Examples []Pair `json:"examples"`
	// Preparation, if set, says which step a table needs before the join. Rows then counts all
	// the left rows that have a partner after it, and Keys is 0.
	Preparation string `json:"preparation,omitempty"`
	Rows        int64  `json:"rows,omitempty"`
	// Remedy puts all that in force.
	Remedy fault.Remedy `json:"-"`
}

// Pair is a left and a right key as they stand in the files.
type Pair struct {
	Left  string `json:"left"`
	Right string `json:"right"`
}

// NoMatch helps when no row found a partner.
type NoMatch struct {
	LeftKeys  []string `json:"left_keys"`
	RightKeys []string `json:"right_keys"`
	// Better is a pair of columns whose values do overlap.
	Better *spec.KeyPair `json:"better,omitempty"`
	// Blank names, in a sentence, a column of the key that is blank in a table's first rows.
	Blank string `json:"blank,omitempty"`
	// Remedy joins on Better if that is set, and else may get round the blank column.
	Remedy fault.Remedy `json:"-"`
}

// Candidate is a pair of columns that could be the key, judged on a sample.
type Candidate struct {
	Pair spec.KeyPair `json:"pair"`
	// Score ranks candidates; higher is better.
	Score float64 `json:"score"`
	// Overlap is the share of the sampled left values that the right sample has.
	Overlap  float64 `json:"overlap"`
	SameName bool    `json:"same_name"`
	// Doubt says in words why the pair may be no key, however well it ranks.
	Doubt string `json:"doubt,omitempty"`
}
