package totals

import (
	"encoding/binary"
	"slices"
	"strconv"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// figure is one total of one group, so far.
type figure struct {
	amount value.Amount
	// date takes the amount's place in a column of dates.
	date *date
	// cells counts those that went into it.
	cells int64
	// currency is that of its amounts. clash is set to another once they differ in theirs.
	currency, clash value.Currency
}

// add takes in the figure of other cells. The order in which they come makes no difference.
func (f *figure) add(op spec.Operation, other *figure) {
	if other.currency != 0 {
		f.addCurrency(other)
	}
	switch {
	case other.cells == 0:
	case other.date != nil:
		f.addDate(op, other.date)
	case f.cells == 0:
		f.amount = other.amount
	case op == spec.Sum || op == spec.Mean:
		f.amount = f.amount.Add(other.amount)
	default:
		f.keepExtreme(op, other.amount)
	}
	f.cells += other.cells
}

func (f *figure) addCurrency(other *figure) {
	switch {
	case f.clash != 0:
	case other.clash != 0:
		f.currency = other.currency
		f.clash = other.clash
	case f.currency.GoesWith(other.currency):
		f.currency = f.currency.With(other.currency)
	default:
		f.clash = other.currency
	}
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
	if f.date != nil {
		return f.date.encode(append(dst, startOfDate))
	}
	dst = f.amount.Append(dst)
	if f.currency == 0 {
		return append(dst, endOfAmount)
	}
	dst = binary.BigEndian.AppendUint64(append(dst, startOfCurrencies), uint64(f.currency))
	return binary.BigEndian.AppendUint64(dst, uint64(f.clash))
}

// One of the first two follows an encoded amount.
const endOfAmount, startOfCurrencies, startOfDate = ' ', '$', 'd'

// decode reads a figure, and returns what follows it.
func (f *figure) decode(src []byte) (rest []byte) {
	cells, size := binary.Uvarint(src)
	*f = figure{cells: int64(cells)}
	src = src[size:]
	if cells == 0 {
		return src
	}
	if src[0] == startOfDate {
		f.date, rest = decodeDate(src[1:])
		return rest
	}
	end := slices.IndexFunc(src, func(c byte) bool { return c == endOfAmount || c == startOfCurrencies })
	f.amount = value.ParsePlain(src[:end])
	rest = src[end+1:]
	if src[end] == endOfAmount {
		return rest
	}
	f.currency = value.Currency(binary.BigEndian.Uint64(rest))
	f.clash = value.Currency(binary.BigEndian.Uint64(rest[8:]))
	return rest[16:]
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
	case f.date != nil:
		return scan.AppendCell(dst, f.date.text, ',')
	case op == spec.Mean:
		return f.amount.Mean(f.cells).Append(dst)
	}
	return f.amount.Append(dst)
}
