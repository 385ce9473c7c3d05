// Package task runs pieces of work on an executor's workers.
//
// An operation is defined once, with the types of its arguments and its result.
// Both are plain values that name blobs and never hold a table's rows, so they
// can travel to a Web Worker, and a task whose worker is lost can run again.
package task

import (
	"encoding/json"
	"fmt"
	"time"

	"mrjoin/joincore/fault"
)

// Args are an operation's arguments.
type Args interface {
	// Reads lists the blobs that the task may open.
	Reads() []string
}

// Op is an operation with arguments A and result R.
type Op[A Args, R any] struct{ name string }

// operations holds all that the program defines, by name.
var operations = map[string]func(*Env, json.RawMessage) (any, error){}

// Define makes an operation known to the workers. It is for a package's variables, as names must not repeat.
func Define[A Args, R any](name string, do func(*Env, *A, *R) error) Op[A, R] {
	op := Declare[A, R](name)
	op.Implement(do)
	return op
}

// Declare names an operation whose code only some programs have.
func Declare[A Args, R any](name string) Op[A, R] { return Op[A, R]{name} }

// Implement gives this program's workers an operation's code. It is for a package's init.
func (op Op[A, R]) Implement(do func(*Env, *A, *R) error) {
	if operations[op.name] != nil {
		panic("two operations are named " + op.name)
	}
	operations[op.name] = func(env *Env, encoded json.RawMessage) (any, error) {
		args, result := new(A), new(R)
		if err := json.Unmarshal(encoded, args); err != nil {
			return nil, err
		}
		return result, do(env, args, result)
	}
}

// Call prepares a task whose main output goes to folder. The attempt that counts fills in result, even if it has a fault.
func (op Op[A, R]) Call(label Label, folder Folder, args A, result *R) *Call {
	return &Call{label: label, folder: folder, op: op.name, args: args, result: result}
}

// Task is an attempt as it travels to a worker.
type Task struct {
	Op string
	Blobs
	// Memory is the task's share of the budget in bytes, or 0 for a task that holds next to nothing.
	Memory int64 `json:",omitempty"`
	// Pace holds the task back before its output counts, so that a learner can kill it there.
	Pace time.Duration `json:",omitempty"`
	Args json.RawMessage
}

// Blobs start the names of all that an attempt writes. Each attempt has its own.
type Blobs struct {
	// Out is its main output. Scratch lasts until its step ends, and Kept as long as the job's result.
	Out, Scratch, Kept string
}

// Result is what a worker answers.
type Result struct {
	// Fault is bad data or a full disk: running the task again would not help.
	Fault *fault.Error `json:",omitempty"`
	// Needs names the program that has the code for the task, if this worker lacks it.
	Needs string `json:",omitempty"`
	// Value is the operation's own result.
	Value json.RawMessage
}

// Do carries the task out. The result counts even with an error, as it can tell whether the error is real.
func (t *Task) Do(env *Env) (any, error) {
	do := operations[t.Op]
	if do == nil {
		return nil, fmt.Errorf("unknown task %q", t.Op)
	}
	return do(env, t.Args)
}
