// Package match decides what a left row and its partners give, and writes it.
// Mappers of a map-side join and reducers share it, so they cannot disagree.
package match

import (
	"bytes"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/text/globe"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// Row is a record and the buffer that holds it.
type Row struct {
	*shuffle.Record
	Buf []byte
}

// Joiner writes one task's result rows.
type Joiner struct {
	Out *Output
	// Hits and Misses tell, after Probe, which groups were found and which records found none.
	Hits   []byte
	Misses []int
	// Taken counts, where rows are paired off, the left rows that have come to each group. It
	// stands in for Hits. Unpaired then lists the records that came when all its rows were taken.
	Taken    []uint32
	Unpaired []int

	plan *Plan
	rule partner.Rule
	// differ is nil unless two versions are compared.
	differ *differ
	// several counts the left rows with more than one partner, under a range.
	several int64
	null    []byte
	// nulls stands in for a right value.
	nulls []byte
	guard
	log
	results *partner.Results
	cells   [2][][]byte
	// picked is nil unless Out takes columns and the plan lets them be picked. pairs has the rows of a batch that is.
	picked []scan.Column
	pairs  [2][]scan.Cell
	quick  spanned
	// listed has the partners of a left row that has several keys.
	listed []uint32
	// partner would be allocated for each row as a local variable.
	partner shuffle.Record
	// touched keeps the compiler from dropping loads that are made early, so that their cache misses overlap.
	touched uint32
}

// NewJoiner returns a joiner that writes to out. An unguarded one writes however many rows it makes.
func NewJoiner(plan *Plan, out *Output, unguarded bool) *Joiner {
	shape := &plan.Shape
	null := scan.AppendCell(nil, []byte(shape.Null), ',')
	j := &Joiner{Out: out, plan: plan, null: null, rule: plan.Rule(), results: partner.NewResults(),
		Hits: make([]byte, 4*scan.BatchSize), Misses: make([]int, scan.BatchSize),
		nulls: word.Room(bytes.Repeat(append([]byte{','}, null...), len(shape.Carry)-shape.Lead), 0),
		guard: guard{lifted: unguarded}}
	if plan.Comparison != nil {
		j.differ = newDiffer(plan)
	}
	if out.TakeColumns != nil && plan.canPick() {
		j.picked = scan.NewColumns(len(shape.Cells))
		j.pairs = [2][]scan.Cell{make([]scan.Cell, scan.BatchSize), make([]scan.Cell, scan.BatchSize)}
	}
	return j
}

// Summary is what a joiner did.
type Summary struct {
	// Rows counts the rows that it made. If it was HeldBack, it has not written them all.
	Rows      int64
	HeldBack  bool       `json:",omitempty"`
	Histories []*History `json:",omitempty"`
	// Several counts the left rows that lie in more than one range.
	Several int64 `json:",omitempty"`
	// SeveralKeys counts the left texts that hold more than one key.
	SeveralKeys int64       `json:",omitempty"`
	Differences Differences `json:",omitzero"`
}

// Summary reports on the rows so far.
func (j *Joiner) Summary() Summary {
	summary := Summary{Rows: j.Out.Rows + j.unwritten, HeldBack: j.unwritten > 0, Histories: j.histories, Several: j.several,
		SeveralKeys: j.results.SeveralKeys}
	if j.differ != nil {
		summary.Differences = j.differ.Differences
	}
	return summary
}

// Used returns which of a key's n right rows are used: from first up to but not including last.
func (j *Joiner) Used(n int64) (first, last int64) { return j.rule.Used(n) }

// NotePartners takes in how many partners a left row has.
func (j *Joiner) NotePartners(partners int64) {
	if partners > 1 {
		j.several++
	}
}

// NoteSeveralKeys takes in a left text that holds more than one key.
func (j *Joiner) NoteSeveralKeys() { j.results.SeveralKeys++ }

// Pair writes what a left row and one partner give. more says that another partner follows.
func (j *Joiner) Pair(left, right Row, more bool) {
	start := -1
	if j.plan.How == spec.AntiJoin || j.differ != nil && !j.differ.keeps(left, right) {
		j.Out.none()
	} else {
		start = j.write(left, right, more)
	}
	if (left.Flags|right.Flags)&shuffle.Traced != 0 {
		j.logPair(left, right, j.written(start))
	}
}

// LeftAlone writes what a left row without a partner gives.
func (j *Joiner) LeftAlone(left Row) {
	start := -1
	switch {
	case j.plan.Defers:
		j.Out.putOff()
	case j.plan.How.KeepsUnmatched(spec.Left) && j.differ.keepsAlone():
		start = j.write(left, Row{}, false)
	default:
		j.Out.none()
	}
	if left.Flags&shuffle.Traced != 0 {
		j.logAlone(left, j.written(start))
	}
}

// RightDone closes the account of a right row, once no more left rows can
// come. used says that Options.Match does not pass it over.
func (j *Joiner) RightDone(right Row, matched, used bool) {
	start := -1
	if j.plan.How.KeepsUnmatched(spec.Right) && right.Flags&shuffle.Hot == 0 {
		if !matched && used && j.differ.keepsAlone() {
			start = j.write(Row{}, right, false)
		} else {
			j.Out.none()
		}
	}
	switch {
	case right.Flags&shuffle.Traced == 0:
	case matched || right.Flags&shuffle.Hot != 0:
		j.history(right.ID).Matched = true
	default:
		j.logAlone(right, j.written(start))
	}
}

// written returns the row that starts there in the output, without its line end.
func (j *Joiner) written(start int) []byte {
	if start < 0 {
		return nil
	}
	return j.Out.Buf[start : len(j.Out.Buf)-1]
}

// write adds one result row and returns its start. Either row may be missing.
func (j *Joiner) write(left, right Row, more bool) int {
	shape := &j.plan.Shape
	out := j.Out
	start := out.open()
	switch {
	case !shape.Whole || left.Record == nil:
		j.writeCells(left, right)
		out.close(start, more)
		return start
	case right.Record == nil:
		out.Buf = append(append(out.Buf, left.ValueIn(left.Buf)...), j.nulls...)
	default:
		end := int(right.Value.End)
		rest := scan.SkipCells(right.Buf, int(right.Value.Start)+1, end, shape.Lead) - 1
		out.Buf = append(append(out.Buf, left.ValueIn(left.Buf)...), right.Buf[rest:end]...)
	}
	for _, fact := range shape.Ending {
		out.Buf = j.appendFact(append(out.Buf, ','), fact, left, right)
	}
	out.close(start, more)
	return start
}

func (j *Joiner) writeCells(left, right Row) {
	if left.Record != nil {
		j.cells[spec.Left] = scan.Cells(j.cells[spec.Left][:0], left.ValueIn(left.Buf))
	}
	if right.Record != nil {
		j.cells[spec.Right] = scan.Cells(j.cells[spec.Right][:0], right.ValueIn(right.Buf))
	}
	buf := j.Out.Buf
	for i, cell := range j.plan.Shape.Cells {
		if i > 0 {
			buf = append(buf, ',')
		}
		switch {
		case cell.Tells != 0:
			buf = j.appendFact(buf, cell.Tells, left, right)
		case cell.Left >= 0 && left.Record != nil:
			buf = append(buf, j.cells[spec.Left][cell.Left]...)
		case cell.Right >= 0 && right.Record != nil:
			buf = append(buf, j.cells[spec.Right][1+cell.Right]...) // The value starts with a comma.
		default:
			buf = append(buf, j.null...)
		}
	}
	j.Out.Buf = buf
}

func (j *Joiner) appendFact(buf []byte, fact Fact, left, right Row) []byte {
	words := [3]string{spec.LeftOnly, spec.RightOnly, spec.Both}
	switch fact {
	case Change:
		words = [3]string{spec.Removed, spec.Added, spec.Changed}
	case ChangedColumns, Score, Pass, Distance:
		if left.Record == nil || right.Record == nil {
			return buf
		}
		return j.appendFactOfPair(buf, fact, left, right)
	}
	switch {
	case right.Record == nil:
		return append(buf, words[0]...)
	case left.Record == nil:
		return append(buf, words[1]...)
	}
	return append(buf, words[2]...)
}

func (j *Joiner) appendFactOfPair(buf []byte, fact Fact, left, right Row) []byte {
	switch cells := j.cells[spec.Left]; {
	case fact == ChangedColumns:
		return scan.AppendCell(buf, j.differ.changed, ',')
	case fact == Score:
		return append(buf, cells[len(cells)-1]...)
	case fact == Pass:
		return append(buf, j.plan.Shape.Pass...)
	case j.rule.Kind() != spec.NearestPlace:
		return buf
	}
	from, to := globe.PlaceIn(left.KeyIn(left.Buf)).Point(), globe.PlaceIn(right.KeyIn(right.Buf)).Point()
	return globe.AppendKilometres(buf, from.Kilometres(&to))
}
