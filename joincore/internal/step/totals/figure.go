package totals

import (
	"bytes"
	"encoding/binary"
	"strconv"

	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// figure is one total of one group, so far.
type figure struct {
	amount value.Amount
	// cells counts those that went into it.
	cells int64
}

// add takes in the figure of other cells. The order in which they come makes no difference.
func (f *figure) add(op spec.Operation, other figure) {
	switch {
	case other.cells == 0:
	case f.cells == 0:
		f.amount = other.amount
	case op == spec.Sum || op == spec.Mean:
		f.amount = f.amount.Add(other.amount)
	default:
		f.keepExtreme(op, other.amount)
	}
	f.cells += other.cells
}

// keepExtreme takes the longer of equal amounts, such as 5 and 5.00.
func (f *figure) keepExtreme(op spec.Operation, other value.Amount) {
	order := other.Compare(f.amount)
	if order < 0 && op == spec.Min || order > 0 && op == spec.Max || order == 0 && other.Places() > f.amount.Places() {
		f.amount = other
	}
}

// encode appends the figure as decode reads it.
func (f *figure) encode(dst []byte) []byte {
	dst = binary.AppendUvarint(dst, uint64(f.cells))
	if f.cells == 0 {
		return dst
	}
	return append(f.amount.Append(dst), ' ')
}

// decode reads a figure, and returns what follows it.
func (f *figure) decode(src []byte) (rest []byte) {
	cells, size := binary.Uvarint(src)
	*f, src = figure{cells: int64(cells)}, src[size:]
	if cells == 0 {
		return src
	}
	text, rest, _ := bytes.Cut(src, []byte{' '})
	f.amount = value.ParsePlain(text)
	return rest
}

// appendCell writes the finished total of a group that has so many rows.
func (f *figure) appendCell(dst []byte, op spec.Operation, rows int64) []byte {
	switch {
	case op == spec.Count:
		return strconv.AppendInt(dst, rows, 10)
	case f.cells == 0:
		return dst
	case op == spec.Distinct:
		return strconv.AppendInt(dst, f.cells, 10)
	case op == spec.Mean:
		return f.amount.Mean(f.cells).Append(dst)
	}
	return f.amount.Append(dst)
}
