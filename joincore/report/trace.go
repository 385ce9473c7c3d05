package report

import (
	"time"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Bounds on a trace. They hold however large the job.
const (
	// SmallTable is the size in bytes up to which every row is traced.
	SmallTable = 16 << 10
	// SampledRows is how many of a larger left table's first rows are traced.
	SampledRows = 12
	// MaxMeetings is how many meetings are kept for one record.
	MaxMeetings = 32
	// MaxSpans is how many attempts are kept.
	MaxSpans = 2048
	// MaxLanes is how many splits of a side, or reducers, are told apart.
	// Beyond that, neighbours are added together.
	MaxLanes = 32
	// HeavyKeys is how many of the heaviest keys are kept.
	HeavyKeys = 12
)

// Trace is what the tasks of a real run did. In a chain it is the last step's, but for Spans and Earlier.
type Trace struct {
	// Columns names each side's columns, and KeyColumns picks its key among them.
	Columns    [2][]string `json:"columns"`
	KeyColumns [2][]int    `json:"key_columns"`
	// Unsent lists, in order, the right columns that no mapper sent on, as nothing needs them.
	Unsent []int `json:"unsent,omitempty"`
	// Carried lists the right columns that a left row's PartnerCells are from.
	Carried  []int     `json:"carried,omitempty"`
	Splits   []Split   `json:"splits"`
	Reducers []Reducer `json:"reducers,omitempty"`
	Flows    []Flow    `json:"flows,omitempty"`
	// Heavy lists the keys with the most rows, heaviest first.
	Heavy []KeyCount `json:"heavy,omitempty"`
	// Spans lists attempts in the order they ended.
	Spans []Span `json:"spans"`
	// Records holds left rows, then right rows, each in file order.
	Records []Record `json:"records,omitempty"`
	// Complete says that Records holds every row of both tables.
	Complete bool `json:"complete"`
	// Swept says that the reducers found the partners under a condition by a secondary sort.
	Swept bool `json:"swept,omitempty"`
	// Calls is set for a small program, and for small totals of a map-side join.
	Calls *Calls `json:"calls,omitempty"`
	// Totals and Sort are the shuffles that followed the join, if any did.
	Totals *Shuffle `json:"totals,omitempty"`
	Sort   *Shuffle `json:"sort,omitempty"`
	// Earlier has the traces of a chain's other steps, without their spans.
	Earlier []Trace `json:"earlier,omitempty"`
}

// Of returns the trace of one step of a chain, counted from 0. Only the last has Spans.
func (t *Trace) Of(step int) *Trace {
	if step < len(t.Earlier) {
		return &t.Earlier[step]
	}
	return t
}

// Shuffle is how records went from mappers to reducers. The mappers of totals take rows that were never stored, so their splits have no Bytes.
type Shuffle struct {
	Splits   []Split   `json:"splits"`
	Reducers []Reducer `json:"reducers"`
	Flows    []Flow    `json:"flows"`
}

// Split is what one map task read, or the Count tasks from number First.
type Split struct {
	Side  spec.Side `json:"side"`
	First int       `json:"first"`
	Count int       `json:"count"`
	Bytes int64     `json:"bytes"`
	Rows  int64     `json:"rows"`
	// Output counts the rows that a map-side join made of it. Only a JoinSample has it.
	Output int64 `json:"-"`
}

// Reducer is the load of one reducer, or of the Count from number First.
type Reducer struct {
	First   int   `json:"first"`
	Count   int   `json:"count"`
	Records int64 `json:"records"`
	Bytes   int64 `json:"bytes"`
	Output  int64 `json:"output"`
}

// Flow is what went from Trace.Splits[From] to Trace.Reducers[To].
type Flow struct {
	From    int   `json:"from"`
	To      int   `json:"to"`
	Records int64 `json:"records"`
	Bytes   int64 `json:"bytes"`
}

// KeyCount is a key with its rows on each side.
type KeyCount struct {
	Key   string `json:"key"`
	Left  int64  `json:"left"`
	Right int64  `json:"right"`
	// Reducer is where the key went; see Record.Reducer.
	Reducer int `json:"reducer"`
}

// Values of a Reducer field that name no single reducer.
const (
	NoReducer   = -1 // a map-side join
	AllReducers = -2 // a hot key
)

// Phase is a stage of a job.
type Phase string

// The phases, in the order they can occur.
const (
	Prepare   Phase = "prepare"   // unpack and decode a file, or survey its values
	Broadcast Phase = "broadcast" // read the right table for all mappers
	Map       Phase = "map"
	Reduce    Phase = "reduce"
	Merge     Phase = "merge" // weave the reducers' rows back into input order
	Check     Phase = "check" // finish the counts and look for near misses
	Total     Phase = "total" // add up what the mappers have combined
	Sort      Phase = "sort"
	Export    Phase = "export"
)

// Span is one attempt at a task.
type Span struct {
	// Step is the stage that it belongs to, from 0.
	Step  int   `json:"step,omitempty"`
	Phase Phase `json:"phase"`
	// Task names it for people: "map left 0", "reduce 2". Table and Number say the same to programs.
	Task    string      `json:"task"`
	Table   fault.Table `json:"table,omitempty"`
	Number  int         `json:"number,omitempty"`
	Attempt int         `json:"attempt"` // from 1
	Worker  int         `json:"worker"`  // from 0
	// Start and End count from the start of the job. End is 0 while it runs.
	Start time.Duration `json:"start"`
	End   time.Duration `json:"end"`
	// Lost says that the worker died, and the attempt's output did not count.
	Lost bool `json:"lost,omitempty"`
}

// Record is the way of one input row.
type Record struct {
	Side spec.Side `json:"side"`
	// Row counts the table's rows from 0; Line counts the file's lines from 1.
	Row   int64    `json:"row"`
	Line  int64    `json:"line"`
	Split int      `json:"split"`
	Cells []string `json:"cells"`
	// Key is the hidden copy that was compared. A Blank key matches nothing.
	Key   string `json:"key"`
	Blank bool   `json:"blank,omitempty"`
	// EqualKey is set under a condition: the part of Key that the equal pairs make, and that is hashed.
	EqualKey string `json:"equal_key,omitempty"`
	// Rank is set under a condition. It counts the traced keys that sort before this one, by their equal part and then by value.
	Rank int `json:"rank,omitempty"`
	// Hash is Hadoop's. Its remainder chose the reducer unless the row was Spread.
	Hash    int32 `json:"hash"`
	Reducer int   `json:"reducer"`
	Spread  bool  `json:"spread,omitempty"`
	// Matched says that it has a partner.
	Matched bool `json:"matched"`
	// Why is the Reason of an unmatched left row, under a condition or where rows are paired off.
	Why string `json:"why,omitempty"`
	// Met counts the rows of the other side that it was paired with, and
	// Wrote the result rows that it is part of.
	Met   int64 `json:"met"`
	Wrote int64 `json:"wrote"`
	// Meetings holds the first few of them.
	Meetings []Meeting `json:"meetings,omitempty"`
}

// Meeting is one decision of the join about a record.
type Meeting struct {
	// Alone says that there was no partner.
	Alone bool `json:"alone,omitempty"`
	// Partner is the other row's number, or -1 if that row is not traced.
	Partner int64 `json:"partner"`
	// PartnerCells are the other row's cells, as far as they were sent.
	PartnerCells []string `json:"partner_cells,omitempty"`
	// Output is the result row. It is nil if the kind of join wrote none.
	Output []string `json:"output,omitempty"`
}

// Progress is the state of a running job.
type Progress struct {
	// Phases lists those begun so far; the last is the current one.
	Phases []PhaseProgress
	// Running holds each worker's attempt. An idle worker's Task is "".
	Running []Span
	// Finished counts each worker's tasks.
	Finished []int
	// Lost lists the attempts whose worker died.
	Lost []Span
	// Ended is Trace.Spans so far, which a job that fails does not give. It must not be changed.
	Ended []Span
}

// PhaseProgress counts a phase's tasks.
type PhaseProgress struct {
	Phase       Phase
	Done, Total int
	// Step is the stage that it belongs to, from 0.
	Step int
}
