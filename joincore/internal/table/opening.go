package table

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Opening is where a job names a table's files, and what it says there. Whichever step reads them, advice on reading goes there.
// A table that a step has written has the zero Opening.
type Opening struct {
	Stage int
	As    fault.Table
	// Decimal and DateOrder are that stage's answers. They hold for the table's cells in later stages too.
	Decimal   spec.Decimal
	DateOrder spec.DateOrder
	// SkipsBad sets the rows with an extra cell aside.
	SkipsBad bool
}

// Aim makes a remedy on reading hold for this table.
func (o *Opening) Aim(remedy fault.Remedy) fault.Remedy {
	if o.As != fault.NoTable {
		remedy.Table = o.As
		remedy.Step = o.Stage
		remedy.HasOwnStep = true
	}
	return remedy
}

// Blame aims all the remedies of a fault in the table's files.
func (o *Opening) Blame(err *fault.Error) *fault.Error {
	for i, remedy := range err.Remedies {
		err.Remedies[i] = o.Aim(remedy)
	}
	return err
}
