// Package input reads a table as a step sees it: only the rows that pass
// its tests, each with its combined columns at the end, and with a key.
package input

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// Plan says how the table's rows are taken.
type Plan struct {
	Where filter.Filter `json:",omitempty"`
	// Combine lists, for each combined column, the columns that it is made of.
	Combine [][]int `json:",omitempty"`
	Key     keys.Spec
	// Compared has the columns that a comparison looks at, pair by pair.
	Compared keys.Spec `json:",omitzero"`
	SkipBad  bool      `json:",omitempty"`
}

// Reads lists the columns that the plan looks at.
func (p *Plan) Reads() []int {
	return slices.Concat(p.Where.Reads(), slices.Concat(p.Combine...), p.Key.AllColumns(), p.Compared.Columns)
}

// ForKeys returns the arguments of a task that looks at no columns but the plan's and some others.
func (p *Plan) ForKeys(in table.Input, others ...int) Args {
	return Args{in.Needing(append(p.Reads(), others...)...), p}
}

// Table is a step's table on the scheduler's side.
type Table struct {
	*table.Table
	Plan
	// Named is its columns with the combined ones.
	Named *table.Columns
	// Splits are those that the step reads.
	Splits []*table.Split
	// earlier counts the first tests, which are those of earlier steps.
	earlier int
}

// Source is a table, and the tests of earlier steps that are made while it is read.
type Source struct {
	*table.Table
	Where filter.Filter
}

// Under returns the table as a step reads it.
func (s Source) Under(plan Plan, named *table.Columns) *Table {
	plan.Where = slices.Concat(s.Where, plan.Where)
	plan.SkipBad = s.SkipsBad
	return &Table{Table: s.Table, Plan: plan, Named: named, earlier: len(s.Where)}
}

// Args are the arguments of a task that needs nothing but a split.
type Args struct {
	table.Input
	Plan *Plan
}

// Reader yields batches of the rows that the plan keeps. Its Stats count only those.
type Reader struct {
	*scan.Reader
	Keys *keys.Extractor
	// Checker is nil without tests.
	Checker *filter.Checker
	// BadRows, if set, takes the rows that are set aside.
	BadRows *shuffle.File

	files    *shuffle.Files
	combine  [][]int
	unquoter scan.Unquoter
	combined []byte
	// gone is the input's Gone, of which so many bits have passed. If it is set, places has that of each of Rows.
	gone   []byte
	passed int64
	places []int64
}

// Open starts on a split.
func (p *Plan) Open(env *task.Env, in table.Input) (*Reader, error) {
	rows, err := in.Open(env, p.SkipBad)
	if err != nil {
		return nil, err
	}
	r := &Reader{Reader: rows, Keys: keys.NewExtractor(p.Key), files: env.Files, combine: p.Combine}
	r.Keys.Width = in.Width() + len(p.Combine)
	if len(p.Where) > 0 {
		r.Checker = filter.NewChecker(p.Where)
	}
	if in.Gone.Size > 0 {
		r.gone = make([]byte, in.Gone.Size)
		env.ReadAt(r.gone, in.Gone.Blob, 0)
	}
	return r, nil
}

// Place counts one of Rows from 0 among those of its split that pass the tests, with those that are gone.
func (r *Reader) Place(row int) int64 {
	if r.gone != nil {
		return r.places[row]
	}
	return r.Stats.Rows - int64(len(r.Rows)-row)
}

// Next loads the next batch into Rows. After false, see Err.
func (r *Reader) Next() bool {
	for {
		more := r.Reader.Next() && r.files.Err() == nil
		if r.BadRows != nil {
			r.BadRows.Put(r.Bad)
		}
		r.Bad = r.Bad[:0]
		if !more {
			return false
		}
		if r.Checker != nil {
			r.dropFailing()
		}
		if r.gone != nil {
			r.dropGone()
		}
		if len(r.Rows) > 0 {
			r.addCombinedCells()
			return true
		}
	}
}

func (r *Reader) dropFailing() {
	kept := r.Rows[:0]
	for _, row := range r.Rows {
		if r.Checker.Passes(r.Buf, int(row.Start), int(row.End)) {
			kept = append(kept, row)
		}
	}
	r.Stats.Rows -= int64(len(r.Rows) - len(kept))
	r.Rows = kept
}

func (r *Reader) dropGone() {
	kept := r.Rows[:0]
	r.places = r.places[:0]
	for _, row := range r.Rows {
		if at := r.passed >> 3; at >= int64(len(r.gone)) || r.gone[at]>>(r.passed&7)&1 == 0 {
			kept = append(kept, row)
			r.places = append(r.places, r.passed)
		}
		r.passed++
	}
	r.Stats.Rows -= int64(len(r.Rows) - len(kept))
	r.Rows = kept
}

func (r *Reader) addCombinedCells() {
	if len(r.combine) == 0 {
		return
	}
	for i, row := range r.Rows {
		start := len(r.Buf)
		r.Buf = word.Room(append(r.Buf, r.Bytes(row)...), 0)
		for _, columns := range r.combine {
			text := r.joinCells(row, columns)
			r.Buf = word.Room(scan.AppendCell(append(r.Buf, ','), text, ','), 0)
		}
		r.Rows[i].Start, r.Rows[i].End = uint32(start), uint32(len(r.Buf))
	}
}

func (r *Reader) joinCells(row scan.Row, columns []int) []byte {
	r.combined = r.combined[:0]
	for _, column := range columns {
		text := bytes.TrimSpace(r.unquoter.Text(scan.CellAt(r.Buf, int(row.Start), int(row.End), column)))
		if len(text) > 0 && len(r.combined) > 0 {
			r.combined = append(r.combined, ' ')
		}
		r.combined = append(r.combined, text...)
	}
	return r.combined
}
