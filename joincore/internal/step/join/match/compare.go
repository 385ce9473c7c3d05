package match

import (
	"bytes"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// Comparison is the part of a plan that tells two versions of a row apart. Its
// columns are the inputs' Compared, and a right value is then the whole row.
type Comparison struct {
	Names []string
	// Only is the one of them in which a written row must differ, or -1.
	Only int
}

// Differences counts the pairs of a comparison.
type Differences struct {
	Changed, Same int64
	// Columns counts the changed pairs by compared column.
	Columns []int64
}

// Add takes in the pairs of another task.
func (d *Differences) Add(more Differences) {
	d.Changed, d.Same = d.Changed+more.Changed, d.Same+more.Same
	if d.Columns == nil {
		d.Columns = make([]int64, len(more.Columns))
	}
	for i, count := range more.Columns {
		d.Columns[i] += count
	}
}

// differ is a Comparison at work.
type differ struct {
	*Comparison
	Differences
	columns     [2][]int
	normalizers [2][]*keys.Normalizer
	// readAlike says of each column that equal text means the same in both tables, as 03/02/2025 need not.
	readAlike []bool
	// rowsAlike says that this holds for all of them, and that they stand in the same places.
	rowsAlike bool

	// changed names the columns in which the latest pair differs.
	changed  []byte
	cells    [2][]keys.Span
	compared [2][]byte
	unquoter scan.Unquoter
}

func newDiffer(plan *Plan) *differ {
	old, current := &plan.Inputs[spec.Left].Compared, &plan.Inputs[spec.Right].Compared
	d := &differ{Comparison: plan.Comparison, columns: [2][]int{old.CellColumns(), current.CellColumns()}, rowsAlike: true,
		Differences: Differences{Columns: make([]int64, len(old.Columns))}}
	for i, form := range old.Forms {
		other := current.Forms[i]
		d.normalizers[spec.Left] = append(d.normalizers[spec.Left], form.Normalizer(nil))
		d.normalizers[spec.Right] = append(d.normalizers[spec.Right], other.Normalizer(nil))
		d.readAlike = append(d.readAlike, !form.Contradicts(&other.Notation))
		d.rowsAlike = d.rowsAlike && d.readAlike[i] && d.columns[spec.Left][i] == d.columns[spec.Right][i]
	}
	return d
}

// skipSame is the fast path, where rows are alike: pairs with the same bytes. It returns how many it took before one that needs more.
func (j *Joiner) skipSame(buf []byte, records []shuffle.Record, arena []byte, found []uint32) int {
	i := 0
	for ; i < len(records); i++ {
		left, at := &records[i], int(found[i])
		head, size := word.Load(arena, at), int(left.Value.End-left.Value.Start)
		// A right value starts with a comma.
		row := at + shuffle.HeaderSize + int(uint32(head)&shuffle.KeyLength) + 1
		if at == 0 || (uint32(head)|left.Flags)&shuffle.Traced != 0 || int(head>>32) != size+1 || !word.Same(buf, int(left.Value.Start), arena, row, size) {
			break
		}
		j.Out.none()
	}
	j.differ.Same += int64(i)
	return i
}

// keeps compares a pair, and reports whether it is to be written.
func (d *differ) keeps(left, right Row) bool {
	rows := [2]keys.Span{left.Value, {Start: right.Value.Start + 1, End: right.Value.End}} // A right value starts with a comma.
	bufs := [2][]byte{left.Buf, right.Buf}
	for side, row := range rows {
		d.cells[side] = appendSpans(d.cells[side][:0], bufs[side], row)
	}
	isChanged, isKept := false, false
	d.changed = d.changed[:0]
	for i := range d.Names {
		old, current := d.cells[spec.Left][d.columns[spec.Left][i]], d.cells[spec.Right][d.columns[spec.Right][i]]
		if !d.differs(i, [2][]byte{left.Buf[old.Start:old.End], right.Buf[current.Start:current.End]}) {
			continue
		}
		if isChanged {
			d.changed = append(d.changed, spec.ChangedColumnsGap...)
		}
		d.changed, isChanged, isKept = append(d.changed, d.Names[i]...), true, isKept || d.Only < 0 || d.Only == i
		d.Columns[i]++
	}
	if isChanged {
		d.Changed++
	} else {
		d.Same++
	}
	return isKept
}

func appendSpans(cells []keys.Span, buf []byte, row keys.Span) []keys.Span {
	for start := int(row.Start); start <= int(row.End); {
		end := scan.CellEnd(buf, start, int(row.End))
		cells, start = append(cells, keys.Span{Start: uint32(start), End: uint32(end)}), end+1
	}
	return cells
}

func (d *differ) differs(column int, cells [2][]byte) bool {
	if d.readAlike[column] && string(cells[spec.Left]) == string(cells[spec.Right]) {
		return false
	}
	var currencies [2]value.Currency
	for side, cell := range cells {
		normalizer := d.normalizers[side][column]
		d.compared[side] = normalizer.Append(d.compared[side][:0], d.unquoter.Text(cell))
		currencies[side] = normalizer.Currency
	}
	return !bytes.Equal(d.compared[spec.Left], d.compared[spec.Right]) || !currencies[spec.Left].GoesWith(currencies[spec.Right])
}

// keepsAlone reports whether a row without a partner is written, as far as a comparison has a say. A nil differ has none.
func (d *differ) keepsAlone() bool { return d == nil || d.Only < 0 }
