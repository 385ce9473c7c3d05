package task

import (
	"encoding/json"
	"reflect"
	"strconv"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
)

// Call is a task on the scheduler's side, through all its attempts.
type Call struct {
	// Done, if set, takes the task's fault or nil, on the goroutine that called
	// Run. The calls that it returns run next. Without it, a fault ends the run.
	Done func(*fault.Error) ([]*Call, error)

	label  Label
	folder Folder
	op     string
	args   Args
	// result points to where the attempt that counts leaves its own.
	result any
	// blobs are those of the latest attempt.
	blobs Blobs
}

func (c *Call) decode(encoded json.RawMessage) error {
	reflect.ValueOf(c.result).Elem().SetZero()
	return json.Unmarshal(encoded, c.result)
}

// Then has next run once the task has succeeded.
func (c *Call) Then(next func() error) *Call {
	c.Done = func(failure *fault.Error) ([]*Call, error) {
		if failure != nil {
			return nil, failure
		}
		return nil, next()
	}
	return c
}

// Label tells a task apart in the progress and the trace.
type Label struct {
	phase  report.Phase
	name   string
	table  fault.Table
	number int
}

// Named labels a task that needs no number.
func Named(phase report.Phase, name string) Label { return Label{phase: phase, name: name} }

// Numbered labels the task for one split or partition: "map left 0", "reduce 2".
func Numbered(phase report.Phase, verb string, table fault.Table, number int) Label {
	side := map[fault.Table]string{fault.NoTable: " ", fault.LeftTable: " left ", fault.RightTable: " right "}[table]
	return Label{phase, verb + side + strconv.Itoa(number), table, number}
}
