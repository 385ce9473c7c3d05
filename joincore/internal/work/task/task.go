// Package task defines the plain values that pass between the scheduler and a
// worker. A task names blobs and never holds rows, so it can be run again.
package task

import (
	"slices"
	"time"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Op is what a task does.
type Op string

// The operations, along the way of the data.
const (
	Preview      Op = "preview"       // Sources[0]: show how its head reads
	Suggest      Op = "suggest"       // Sources[0] and [1]: rank key pairs
	Prepare      Op = "prepare"       // Sources[0]: make it UTF-8 text and find its layout
	Survey       Op = "survey"        // Input: see what only the whole file can settle
	FindHot      Op = "find-hot"      // Input: sample it for keys that would overload a reducer
	Map          Op = "map"           // Input: tag and partition its rows
	Probe        Op = "probe"         // Input: join its rows with the broadcast Right
	Reduce       Op = "reduce"        // join Left and Right
	Weave        Op = "weave"         // merge Left, by reducer, along the route in Right
	CountHits    Op = "count-hits"    // tally the broadcast Right by the hits in Left
	CountMisses  Op = "count-misses"  // tally the unmatched keys in Left
	SampleMisses Op = "sample-misses" // write the Share of the different keys in Left
	Explain      Op = "explain"       // Stretches: try the sample in Left under each of Trials
	Rows         Op = "rows"          // Input: return the Page of a result
	Convert      Op = "convert"       // write Sheets[0] in Format
	Workbook     Op = "workbook"      // write Sheets as xlsx
	Zip          Op = "zip"           // write each of Sheets as a member
)

// Task is one piece of work.
type Task struct {
	Op Op
	// Phase and Label are for progress and the trace.
	Phase report.Phase `json:"-"`
	Label string       `json:"-"`
	// Out, Aside and Bad name the blobs to write. Each attempt has its own.
	Out, Aside, Bad string

	Plan        *Plan             `json:",omitempty"`
	Sources     []Source          `json:",omitempty"`
	Input       *Input            `json:",omitempty"`
	Left, Right []shuffle.Segment `json:",omitempty"`
	// Unguarded lets the task write however many rows it makes.
	Unguarded bool `json:",omitempty"`
	// Quota is how many rows to return after Skip.
	Quota, Skip int64 `json:",omitempty"`

	// Share is the part of the keys to take, from 0 to 1.
	Share     float64 `json:",omitempty"`
	Stretches []Input `json:",omitempty"`
	Trials    []Trial `json:",omitempty"`

	Sheets []Sheet     `json:",omitempty"`
	Format spec.Format `json:",omitempty"`
}

// Reads lists the blobs that the task may open.
func (t *Task) Reads() []string {
	var names []string
	for _, source := range t.Sources {
		names = append(names, source.Blob)
	}
	if t.Input != nil {
		names = append(names, t.Input.Blob)
	}
	for _, stretch := range t.Stretches {
		names = append(names, stretch.Blob)
	}
	for _, segment := range slices.Concat(t.Left, t.Right) {
		names = append(names, segment.Blob)
	}
	for _, sheet := range t.Sheets {
		names = append(names, sheet.Blobs...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Source is a file as the user gave it.
type Source struct {
	Blob, Name string
	Reading    spec.Reading
	// Keys are its key columns as the user named them.
	Keys []string `json:",omitempty"`
	// Known is set for a file that mrjoin wrote, so that nothing about it is guessed.
	Known *scan.Head `json:",omitempty"`
}

// Trial is other key rules for the job, with all that a run under them would settle.
type Trial struct {
	Rules []spec.Rule
	// DateOrder is the answer that such a run would have to be given, if any.
	DateOrder spec.DateOrder `json:",omitempty"`
	// DateOrders has the order of each key column, by side, under the date rule.
	DateOrders [2][]spec.DateOrder
}

// Includes reports whether t has all the rules of another trial, and reads dates as that one does, if it reads them.
func (t *Trial) Includes(other *Trial) bool {
	lacks := func(rule spec.Rule) bool { return !slices.Contains(t.Rules, rule) }
	return !slices.ContainsFunc(other.Rules, lacks) && (other.DateOrder == "" || other.DateOrder == t.DateOrder)
}

// Input is a split of a prepared file.
type Input struct {
	Blob   string
	Side   spec.Side
	Layout scan.Layout
	Split  scan.Split
	// Number counts the job's splits from 0, left ones first.
	Number int
}

// Sheet is plain rows on their way out.
type Sheet struct {
	Name   string
	Header []string
	Blobs  []string
	// Columns is the width of the rows; Keep picks and orders the columns to write.
	Columns int
	Keep    []int
	Rows    int64
	// WholeCells is the advice on where to get a cell that is too long for a workbook.
	// If it is set, such a cell is cut; if not, it is refused.
	WholeCells string `json:",omitempty"`
}

// Plan is what all tasks of a job share.
type Plan struct {
	// Seed seeds the hashes. Being random, it also tells a worker whether the broadcast table that it holds is this job's.
	Seed    uint64
	Keys    [2]keys.Spec
	Shape   Shape
	How     spec.Kind
	Match   spec.Match
	Order   spec.Order
	SkipBad bool
	// Reducers is 0 in a map-side join. Partition number Reducers goes to them all.
	Reducers int
	HotKeys  []string `json:",omitempty"`
	// RightTraits are those of the right keys, once that table has been mapped.
	RightTraits keys.Traits `json:",omitempty"`
	// MissBuckets divides the unmatched keys for counting. With 0 they are not kept.
	MissBuckets int
	// Memory is one task's share in bytes, and Hold the part of it for right rows.
	Memory, Hold int64

	// TraceAll, TraceFirst (of split 0) and Follow choose the rows to trace.
	TraceAll   bool     `json:",omitempty"`
	TraceFirst int      `json:",omitempty"`
	Follow     []uint64 `json:",omitempty"`
	// Lineage swaps each row for its ID, so that a result row names its sources.
	Lineage bool `json:",omitempty"`
	// Pace slows each task down, for a lesson.
	Pace time.Duration `json:",omitempty"`
}

// MatchBlank reports whether the empty key is a key like any other.
func (p *Plan) MatchBlank() bool { return p.Keys[spec.Left].MatchBlank }

// Shape says how a result row is put together. A left value is the whole row.
// A right value is its Carry columns, each after a comma.
type Shape struct {
	Carry []int
	// Cells lists the result's cells.
	Cells []Cell
	// Whole says that a result row is the left row, then the right value after its first Lead cells.
	Whole bool
	Lead  int
	Null  string
}

// Cell is where a result cell comes from: a left column, else a position in Carry. -1 is none.
type Cell struct{ Left, Right int }

// RowID names a row by its split's number and its place there. It is never 0.
func RowID(split int, row int64) uint64 { return uint64(split+1)<<40 | uint64(row) }

// SplitOf undoes RowID.
func SplitOf(id uint64) (split int, row int64) { return int(id>>40) - 1, int64(id & (1<<40 - 1)) }
