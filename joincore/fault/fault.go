// Package fault is the one error type that mrjoin shows to people. It names
// the file and the line, says what is wrong, and ends with what to do.
package fault

import (
	"errors"
	"fmt"
	"strings"
)

// Kind lets a program tell failures apart.
type Kind string

// The kinds of failure.
const (
	Usage     Kind = "usage"      // the options contradict each other or are unknown
	Input     Kind = "input"      // a file cannot be read as a table
	Encoding  Kind = "encoding"   // bytes are not valid text; see Error.Bytes
	Quote     Kind = "quote"      // a quote is never closed
	BadRow    Kind = "bad-row"    // a row has an extra cell
	Column    Kind = "column"     // a column is unknown, or no key pair is obvious
	DateOrder Kind = "date-order" // the values do not settle day or month first
	Decimal   Kind = "decimal"    // the values do not settle point or comma
	Value     Kind = "value"      // a cell is not the amount or the date that it must be
	Repeated  Kind = "repeated"   // a key repeats against Options.Expect
	Explosion Kind = "explosion"  // the result would dwarf the inputs
	Changed   Kind = "changed"    // an input changed or vanished during the run
	Storage   Kind = "storage"    // there is no room for temporary or result files
	Code      Kind = "code"       // a program has a mistake; Error.Line is in its code
	Limit     Kind = "limit"      // a stated limit is passed
	Lost      Kind = "lost"       // a task lost its worker on every attempt
	Internal  Kind = "internal"   // a fault in mrjoin
)

// CodeFile is Error.File where the line is one of a program's code.
const CodeFile = "your code"

// Error is a failure with its place and its remedy.
type Error struct {
	Kind Kind   `json:"kind"`
	File string `json:"file,omitempty"`
	// Line counts from 1, as an editor does. It is 0 where there is none.
	Line    int64  `json:"line,omitempty"`
	Problem string `json:"problem"`
	// Advice is a sentence that holds in the page and in the command.
	Advice string `json:"advice,omitempty"`
	// Remedies are the changes to the choices that take the advice.
	Remedies []Remedy `json:"remedies,omitempty"`
	// Step and Table say which stage, from 0, and which of its tables the error is about.
	Step  int   `json:"step,omitempty"`
	Table Table `json:"table,omitempty"`
	// Member is File's path below its table's folder, with slashes. It is set only if the table has several files.
	Member string `json:"member,omitempty"`
	// Flag is how the command takes the advice, such as "--bad-rows skip". Programs should use Remedies.
	Flag string `json:"flag,omitempty"`
	// Bytes is the start of the offending line, for Kind Encoding.
	Bytes []byte `json:"bytes,omitempty"`
	// Readings shows those bytes in the common encodings.
	Readings []Reading `json:"readings,omitempty"`
	// Warnings are the doubts on how the tables were read, where those may explain a missing column or a strange cell.
	Warnings []Warning `json:"warnings,omitempty"`

	cause error
}

// Warning is a sentence on what may be wrong, and the changes that take its advice.
type Warning struct {
	Text     string   `json:"text"`
	Remedies []Remedy `json:"remedies,omitempty"`
}

// Reading is an offending line as one encoding reads it.
type Reading struct {
	Encoding string `json:"encoding"`
	Text     string `json:"text"`
}

// New returns an error whose problem is formatted as by fmt.Sprintf. An error among args becomes its cause.
func New(kind Kind, format string, args ...any) *Error {
	e := &Error{Kind: kind, Problem: fmt.Sprintf(format, args...)}
	for _, arg := range args {
		if cause, ok := arg.(error); ok {
			e.cause = cause
		}
	}
	return e
}

// Because sets a cause that the problem does not quote.
func (e *Error) Because(cause error) *Error { e.cause = cause; return e }

// Unwrap returns the cause, or nil. Of a worker's fault, only what MarshalJSON keeps is left.
func (e *Error) Unwrap() error { return e.cause }

// In names the file.
func (e *Error) In(file string) *Error { e.File = file; return e }

// At names the line.
func (e *Error) At(line int64) *Error { e.Line = line; return e }

// Try adds the advice.
func (e *Error) Try(advice string) *Error { e.Advice = advice; return e }

// With adds a flag that takes the advice and is no option of a job, such as the command's -o.
func (e *Error) With(flag string) *Error { e.Flag = flag; return e }

// Message is the whole text but for the flag.
func (e *Error) Message() string {
	text := e.Problem + "."
	switch {
	case e.File != "" && e.Line > 0:
		text = fmt.Sprintf("%s, line %d: %s", e.File, e.Line, text)
	case e.File != "":
		text = e.File + ": " + text
	}
	if e.Step > 0 {
		text = fmt.Sprintf("step %d: %s", e.Step+1, text)
	}
	if e.Advice != "" {
		text += " " + e.Advice
	}
	return text
}

// Error is Message, and the flag that With added. How to offer Remedies is up to the caller.
func (e *Error) Error() string {
	if e.Flag == "" || len(e.Remedies) > 0 {
		return e.Message()
	}
	return e.Message() + " Use " + e.Flag + "."
}

// From returns the *Error in err's chain, or wraps err as Internal.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return New(Internal, "%v", err)
}

// InputChanged reports a file that is no longer what it was when the job began.
func InputChanged(file string) *Error {
	return New(Changed, "the file changed or vanished while it was being read").In(file).
		Try("Wait until it is saved, then choose it again.")
}

// StorageFull reports a write that did not fit.
func StorageFull(cause error) *Error {
	return New(Storage, "there is no room for the job's files (%v)", cause).
		Try("Free some disk space and run it again. A private browser window has far less room than a normal one.")
}

// IsInTable reports whether File names one of the user's files, and not their code.
func (e *Error) IsInTable() bool { return e.File != "" && e.File != CodeFile }

// Sentence is Message with a capital at its start, unless a file's name stands there.
func (e *Error) Sentence() string {
	message := e.Message()
	if e.IsInTable() {
		return message
	}
	return strings.ToUpper(message[:1]) + message[1:]
}
