package program

import (
	"fmt"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Package interpret has the code of the first three, and package marking that of the others.
var (
	LoadOp   = task.Declare[LoadArgs, LoadResult]("load-code")
	MapOp    = task.Declare[MapArgs, Result]("map-code")
	ReduceOp = task.Declare[ReduceArgs, Result]("reduce-code")
	CheckOp  = task.Declare[CheckArgs, report.Verdict]("check-code")
	RubricOp = task.Declare[RubricArgs, RubricResult]("make-rubric")
)

// Plan is what all tasks of a program share.
type Plan struct {
	spec.Program
	// Reducers is 0 for code without reduce.
	Reducers int
	Traced   bool
}

// LoadArgs is code whose top level is to be run.
type LoadArgs struct{ Code string }

// Reads implements task.Args.
func (LoadArgs) Reads() []string { return nil }

// LoadResult lists the functions that the code defines.
type LoadResult struct {
	Functions []report.Function
	Mistake   *Mistake `json:",omitempty"`
}

// Source is a table as the code sees it.
type Source struct {
	Name    string
	Columns []string
}

// MapArgs is a split, and the table for setup if there is one.
type MapArgs struct {
	table.Input
	Plan   *Plan
	Source Source
	Cache  []table.Input `json:",omitempty"`
	Cached Source
}

// Reads implements task.Args.
func (a MapArgs) Reads() []string {
	blobs := a.Input.Reads()
	for _, in := range a.Cache {
		blobs = append(blobs, in.Reads()...)
	}
	return blobs
}

// ReduceArgs is one partition.
type ReduceArgs struct {
	Plan     *Plan
	Segments []shuffle.Segment
}

// Reads implements task.Args.
func (a ReduceArgs) Reads() []string { return shuffle.BlobsOf(a.Segments) }

// Result is what a mapper or a reducer did.
type Result struct {
	table.Progress
	Segments []shuffle.Segment `json:",omitempty"`
	Part     table.Part
	// Width is that of the rows in Part, the first of which WidthLine wrote.
	Width, WidthLine int
	// Emitted counts the records of map, and Groups the calls of reduce.
	Emitted, Groups int64
	// CachedRows and CachedBytes measure what setup got.
	CachedRows, CachedBytes int64
	Printed                 []string `json:",omitempty"`
	// Log is nil unless it is whole.
	Log     *Log     `json:",omitempty"`
	Mistake *Mistake `json:",omitempty"`
}

// Log is a task's own trace. In a reducer's, Call.Took has the numbers that RecordID gives.
type Log struct {
	report.Calls
	// Rows are those of its split, and Cache those that setup got.
	Rows, Cache []report.Record
}

// RecordID numbers a traced record by its mapper and its place in that one's Log.Made.
func RecordID(mapper, made int) int { return mapper*report.MaxCalls + made }

// Mistake is an error in the user's code.
type Mistake struct {
	Line    int
	Problem string
	Advice  string `json:",omitempty"`
	// IsLimit says that the code was stopped.
	IsLimit bool `json:",omitempty"`
	// Function was running, with what Given shows. For map, that stood on RowLine of the split.
	Function report.Function `json:",omitempty"`
	Given    string          `json:",omitempty"`
	RowLine  int64           `json:",omitempty"`
}

// InCache makes a mistake of a fault in the table for setup, so that it is not blamed on the mapper's split.
func InCache(err error, name string, linesBefore int64) *Mistake {
	known := fault.From(err)
	return &Mistake{Problem: fmt.Sprintf("line %d of %s cannot be read: %s", linesBefore+known.Line, name, known.Problem)}
}

// CheckArgs is the answer to an exercise or, if there is a Rubric, to an assignment.
type CheckArgs struct {
	Code     string
	Exercise spec.Exercise
	// Tables are the learner's. IsCut says that they are only a part of them.
	Tables []report.Sample `json:",omitempty"`
	IsCut  bool            `json:",omitempty"`
	Rubric *report.Rubric  `json:",omitempty"`
}

// Reads implements task.Args.
func (CheckArgs) Reads() []string { return nil }

// RubricArgs is what a teacher gives.
type RubricArgs struct {
	Solution string
	Tables   []report.Sample
	Demands  spec.Demands
}

// Reads implements task.Args.
func (RubricArgs) Reads() []string { return nil }

// RubricResult has a Rubric if the solution passed.
type RubricResult struct {
	Verdict report.Verdict
	Rubric  *report.Rubric `json:",omitempty"`
}
