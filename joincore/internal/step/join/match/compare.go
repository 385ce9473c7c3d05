package match

import (
	"bytes"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/respelled"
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
	// Tolerance is a plain decimal, or "". MayBeCodes marks the columns that are read as amounts only for its sake.
	Tolerance  string `json:",omitempty"`
	MayBeCodes []bool
}

// Differences counts the pairs of a comparison.
type Differences struct {
	Changed, Same int64
	// Columns counts the changed pairs by compared column, and Spellings tells of those that a rule would explain.
	Columns   []int64
	Spellings []respelled.Findings
}

// Add takes in the pairs of another task.
func (d *Differences) Add(more Differences) {
	d.Changed += more.Changed
	d.Same += more.Same
	if d.Columns == nil {
		d.Columns = make([]int64, len(more.Columns))
		d.Spellings = make([]respelled.Findings, len(more.Columns))
	}
	for i, count := range more.Columns {
		d.Columns[i] += count
		d.Spellings[i].Add(&more.Spellings[i])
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
	tolerance value.Amount
	judge     respelled.Judge

	// changed names the columns in which the latest pair differs.
	changed []byte
	// rows and cells are those of the latest pair, and compared has the forms of its latest cells.
	rows     [2][]byte
	cells    [2][]keys.Span
	compared [2][]byte
	unquoter scan.Unquoter
}

func newDiffer(plan *Plan) *differ {
	old, current := &plan.Inputs[spec.Left].Compared, &plan.Inputs[spec.Right].Compared
	d := &differ{Comparison: plan.Comparison, columns: [2][]int{old.CellColumns(), current.CellColumns()}, rowsAlike: true,
		Differences: Differences{Columns: make([]int64, len(old.Columns)), Spellings: make([]respelled.Findings, len(old.Columns))}}
	if d.Tolerance != "" {
		d.tolerance = value.ParsePlain([]byte(d.Tolerance))
	}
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

// load cuts one row of a pair into its cells.
func (d *differ) load(side spec.Side, row Row) {
	span := row.Value
	span.Start += uint32(side) // A right value starts with a comma.
	d.rows[side] = row.Buf
	d.cells[side] = appendSpans(d.cells[side][:0], row.Buf, span)
}

func (d *differ) cell(side spec.Side, column int) []byte {
	span := d.cells[side][d.columns[side][column]]
	return d.rows[side][span.Start:span.End]
}

// keeps compares a pair, and reports whether it is to be written.
func (d *differ) keeps(left, right Row) bool {
	d.load(spec.Left, left)
	d.load(spec.Right, right)
	isChanged, isKept := false, false
	d.changed = d.changed[:0]
	for i := range d.Names {
		if !d.differs(i) {
			continue
		}
		d.judge.See(&d.Spellings[i], &d.normalizers[spec.Left][i].Form, d.compared)
		if isChanged {
			d.changed = append(d.changed, spec.ChangedColumnsGap...)
		}
		d.changed = append(d.changed, d.Names[i]...)
		isChanged = true
		isKept = isKept || d.Only < 0 || d.Only == i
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
		cells = append(cells, keys.Span{Start: uint32(start), End: uint32(end)})
		start = end + 1
	}
	return cells
}

// differs looks at one column of the loaded pair. If it does, compared has the two forms.
func (d *differ) differs(column int) bool {
	if d.readAlike[column] && string(d.cell(spec.Left, column)) == string(d.cell(spec.Right, column)) {
		return false
	}
	old, current := d.normalize(spec.Left, column), d.normalize(spec.Right, column)
	if d.MayBeCodes[column] && d.tellCodesApart(column) || !old.Currency.GoesWith(current.Currency) {
		return true
	}
	if bytes.Equal(d.compared[spec.Left], d.compared[spec.Right]) {
		return false
	}
	return d.Tolerance == "" || !old.ReadNumber() || !current.ReadNumber() || !d.areClose()
}

func (d *differ) normalize(side spec.Side, column int) *keys.Normalizer {
	normalizer := d.normalizers[side][column]
	d.compared[side] = normalizer.Append(d.compared[side][:0], d.unquoter.Text(d.cell(side, column)))
	return normalizer
}

// tellCodesApart reports whether two cells differ of which one is digits with a leading zero, and so is no amount.
func (d *differ) tellCodesApart(column int) bool {
	isCode := func(cell []byte) bool {
		return len(cell) > 1 && cell[0] == '0' && len(bytes.TrimLeft(cell, "0123456789")) == 0
	}
	old, current := bytes.TrimSpace(d.cell(spec.Left, column)), bytes.TrimSpace(d.cell(spec.Right, column))
	return (isCode(old) || isCode(current)) && !bytes.Equal(old, current)
}

// areClose takes the compared forms of two numbers.
func (d *differ) areClose() bool {
	old, first := value.ReadAmount(d.compared[spec.Left], spec.DecimalPoint)
	current, second := value.ReadAmount(d.compared[spec.Right], spec.DecimalPoint)
	gap := old.Minus(current)
	return first == value.Read && second == value.Read && gap.Compare(d.tolerance) <= 0 && gap.Negated().Compare(d.tolerance) <= 0
}

// AreSame reports whether a comparison would find no change between two rows. It counts nothing.
func (j *Joiner) AreSame(left, right Row) bool {
	d := j.differ
	d.load(spec.Left, left)
	d.load(spec.Right, right)
	for column := range d.Names {
		if d.differs(column) {
			return false
		}
	}
	return true
}

// AppendCompared appends the compared forms of a row's cells, each with a comma, and with or without those that are numbers.
func (j *Joiner) AppendCompared(dst []byte, side spec.Side, row Row, withNumbers bool) []byte {
	d := j.differ
	d.load(side, row)
	for column := range d.Names {
		if isNumber := d.normalize(side, column).ReadNumber(); withNumbers || !isNumber {
			dst = append(dst, d.compared[side]...)
		}
		dst = append(dst, ',')
	}
	return dst
}

// keepsAlone reports whether a row without a partner is written, as far as a comparison has a say. A nil differ has none.
func (d *differ) keepsAlone() bool { return d == nil || d.Only < 0 }
