package fault

import (
	"errors"
	"fmt"
)

// Table tells which of a join's tables is meant.
type Table int

// The tables of a join.
const (
	NoTable Table = iota
	LeftTable
	RightTable
)

// Remedy is a change to the choices that answers a fault, a warning or a hint.
// spec.Options.Apply makes it. The command prints it as flags, and the page draws it as a button.
type Remedy struct {
	// Label says what it does, in the words of a button.
	Label string `json:"label"`
	// Step is the join whose choices change, counted from 0.
	Step int `json:"step,omitempty"`
	// HasOwnStep says that Step holds wherever the trouble showed, as it is the one that opened a table.
	HasOwnStep bool `json:"-"`
	// Pass is the one of that join, counted from 0, that gets the changes to keys and conditions. AddsPass gives them to a new last one.
	Pass     int  `json:"pass,omitempty"`
	AddsPass bool `json:"adds_pass,omitempty"`
	// Table is the one meant by a change in how a table is read.
	Table Table `json:"table,omitempty"`
	// File, if set, is the one file of that table that the change is for, named as Error.Member is.
	File    string   `json:"file,omitempty"`
	Changes []Change `json:"changes"`
	// Before has the steps that the join's tables are to go through first. Changes may name the columns that they make.
	Before []Preparation `json:"before,omitempty"`
}

// Preparation is a new step, which one table of a join takes last before it is joined.
type Preparation struct {
	Table Table `json:"table"`
	// Changes ask for that one step.
	Changes []Change `json:"changes"`
}

// Change gives one option a value. A remedy's changes to one list together replace it.
type Change struct {
	// Option is a name in spec.AllOptions. One on reading may leave out its side, which Remedy.Table then gives.
	Option string `json:"option"`
	// Value is spelled as spec.Option.Set takes it.
	Value string `json:"value,omitempty"`
	// Open says that only the user knows the value, as with a separator.
	Open bool `json:"open,omitempty"`
	// Clears takes the choice back where no value can, as an empty key names a column without a name.
	Clears bool `json:"clears,omitempty"`
}

// Set returns the remedy that gives an option a value.
func Set(label, option, value string) Remedy {
	return Remedy{Label: label, Changes: []Change{{Option: option, Value: value}}}
}

// Ask returns the remedy that leaves an option's value to the user.
func Ask(label, option string) Remedy {
	return Remedy{Label: label, Changes: []Change{{Option: option, Open: true}}}
}

// For returns the remedy for one table.
func (r Remedy) For(table Table) Remedy {
	r.Table = table
	return r
}

// InStep says in which stage the trouble showed.
func (r *Remedy) InStep(step int) {
	if !r.HasOwnStep {
		r.Step = step
	}
}

// IsOpen reports whether the remedy needs a value from the user before it can be applied.
func (r Remedy) IsOpen() bool {
	for _, change := range r.Changes {
		if change.Open {
			return true
		}
	}
	return false
}

// Offer adds remedies, the likeliest first.
func (e *Error) Offer(remedies ...Remedy) *Error {
	e.Remedies = append(e.Remedies, remedies...)
	return e
}

// About says which table the error and its remedies are about.
func (e *Error) About(table Table) *Error {
	e.Table = table
	for i := range e.Remedies {
		e.Remedies[i].Table = table
	}
	return e
}

// InStep says which stage the error and its remedies are about, counted from 0.
func (e *Error) InStep(step int) *Error {
	e.Step = step
	for i := range e.Remedies {
		e.Remedies[i].InStep(step)
	}
	return e
}

// InPass says which of a join's passes the error and its remedies are about, counted from 0.
func (e *Error) InPass(pass, passes int) *Error {
	if passes > 1 {
		e.Problem = fmt.Sprintf("in pass %d, %s", pass+1, e.Problem)
	}
	for i := range e.Remedies {
		e.Remedies[i].Pass = pass
	}
	return e
}

// InStep is Error.InStep for any error, or for nil. What wraps the fault stays.
func InStep(step int, err error) error {
	if failure, ok := errors.AsType[*Error](err); ok {
		_ = failure.InStep(step)
	}
	return err
}
