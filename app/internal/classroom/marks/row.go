package marks

import (
	"cmp"
	"strconv"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/joincore/report"
)

// Row is a file or a link that was given as a hand-in.
type Row struct {
	assignment.Item
	// Verdict is nil until its code has run.
	Verdict *report.Verdict
}

// Name is the student's, or else the source's.
func (r *Row) Name() string {
	if r.HandIn == nil {
		return r.Source
	}
	return cmp.Or(r.HandIn.Name, r.Source)
}

// Holds reports whether the row has that name and code.
func (r *Row) Holds(handIn *assignment.HandIn) bool { return r.HandIn != nil && *r.HandIn == *handIn }

const (
	passed   = "Passed"
	failed   = "Failed"
	unread   = "Not read"
	unmarked = "Not marked yet"
)

// Result says in a word or two how it stands.
func (r *Row) Result() string {
	switch {
	case r.HandIn == nil:
		return unread
	case r.Verdict == nil:
		return unmarked
	case r.Verdict.Passed:
		return passed
	}
	return failed
}

// Failure is the first one, in words.
func (r *Row) Failure() string {
	switch {
	case r.Err != nil:
		return "This cannot be marked, as " + r.Err.Error() + "."
	case r.Work != nil:
		return "This is a teacher's own copy. Drop it by itself, and make the assignment from it again."
	case r.HandIn == nil:
		return "This is an assignment, and no hand-in."
	case r.Verdict == nil:
		return ""
	}
	return r.Verdict.Problem
}

// Shuffled is the number of records, or "" if the code did not get that far.
func (r *Row) Shuffled() string {
	if r.Verdict == nil || r.Verdict.Shuffled == nil {
		return ""
	}
	return strconv.FormatInt(*r.Verdict.Shuffled, 10)
}
